# Each tests/fuzz/NAME_fuzz.c is a libFuzzer target, built by clang with sanitizers. Its seeds are in
# tests/fuzz/corpus/NAME/, and its dictionary, if any, is NAME.dict. New inputs and findings go under build/fuzz.
# `make fuzz` runs each target for FUZZ_SECONDS, and FUZZ=NAME picks one. `make check-fuzz` runs each for about two
# seconds, from a fixed seed.
FUZZ ?= $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZ_SECONDS ?= 300

.PHONY: fuzz check-fuzz
ifneq ($(VARIANT),fuzz)
fuzz check-fuzz: $(PROGRAM)
	@$(MAKE) VARIANT=fuzz $@
else
fuzz: $(FUZZ:%=fuzz-%)
check-fuzz: $(FUZZ:%=check-fuzz-%)

.PRECIOUS: $(BUILD)/%_fuzz $(BUILD)/tests/%.o
$(BUILD)/%_fuzz: $(BUILD)/tests/fuzz/%_fuzz.o $(LIBRARY)
	@$(LINK) -fsanitize=fuzzer $^ $(PACKAGE_LIBS) -o $@

# libFuzzer adds what it finds to the first folder that it is given, so the seeds come second.
run_fuzzer = $< -timeout=30 -max_len=4096 -artifact_prefix=$(BUILD)/$*- $(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) \
    $(1) $(2) $(wildcard tests/fuzz/corpus/$*)

fuzz-%: $(BUILD)/%_fuzz
	@mkdir -p $(BUILD)/corpus/$*
	$(call run_fuzzer,-max_total_time=$(FUZZ_SECONDS),$(BUILD)/corpus/$*)

check-fuzz-%: $(BUILD)/%_fuzz
	@echo "FUZZ $*"
	@rm -rf $(BUILD)/brief/$* && mkdir -p $(BUILD)/brief/$*
	@$(call run_fuzzer,-seed=1 -runs=100000 -max_total_time=2,$(BUILD)/brief/$*) > $(BUILD)/$*.log 2>&1 || \
	    { tail -n 60 $(BUILD)/$*.log; exit 1; }
endif
