# Each folder of *_test.c files is one Criterion program: `make check-unit/engine` or `make check-http` runs one, and
# ARGS goes to Criterion, as in ARGS='--filter "tally/*"'. Other C files in the folder, and tests/support, link in too.
TEST_FOLDERS := $(sort $(patsubst tests/%/,%,$(dir $(shell find tests -name '*_test.c'))))
TEST_CFLAGS := -Itests $(shell pkg-config --cflags criterion libcurl 2>/dev/null)
TEST_LIBS := $(shell pkg-config --libs criterion libcurl 2>/dev/null)
TEST_SUPPORT := $(BUILD)/libsupport.a
# Criterion's own time-outs do not always fire when suites set different ones.
WITHIN_TIME := timeout --verbose 600
objects_in = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/$(1)/*.c))

# Without these, leaks and undefined behaviour would leave the exit status at 0.
export ASAN_OPTIONS := abort_on_error=1
export UBSAN_OPTIONS := halt_on_error=1:print_stacktrace=1
export TSAN_OPTIONS := halt_on_error=1
# The program that the tests start. The thread sanitizer's tests set it apart from the runner, which crashes under it.
TESTED_PROGRAM ?= $(abspath $(PROGRAM))

$(BUILD)/tests/%.o: tests/%.c
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) $(TEST_CFLAGS) $(if $(filter %_test.c,$<),-O0 -U_FORTIFY_SOURCE) -Wall -Wextra -c $< -o $@

$(TEST_SUPPORT): $(call objects_in,support)
	@rm -f $@
	@$(AR) qcsT $@ $^

define test_folder
$(BUILD)/tests/$(1)/run: $(call objects_in,$(1)) $(TEST_SUPPORT) $(LIBRARY)
	@$$(LINK) $$^ $$(TEST_LIBS) $$(PACKAGE_LIBS) -o $$@
.PHONY: check-$(1)
check-$(1): $(BUILD)/tests/$(1)/run $(if $(filter unit/%,$(1)),,$(PROGRAM))
	TESTED_PROGRAM=$$(TESTED_PROGRAM) $(WITHIN_TIME) $$< $$(ARGS)
endef
$(foreach folder,$(TEST_FOLDERS),$(eval $(call test_folder,$(folder))))

# `check` is the quick verdict: it leaves out the tests that wait on servers, browsers and packaging. Other files add
# their steps to it, or to `check-all`.
.PHONY: check check-all check-criterion check-asan check-tsan test
check: $(filter check-unit/% check-cli,$(TEST_FOLDERS:%=check-%))
check-all: check check-criterion
check-criterion: $(TEST_FOLDERS:%=check-%)

check-asan:
	@$(MAKE) VARIANT=asan check-criterion

# Of the cluster's tests, those with faults and strangers keep the most threads busy; all would take too long.
UNDER_TSAN = TESTED_PROGRAM=$(abspath build/tsan/evenkeel) $(WITHIN_TIME)
check-tsan: $(PROGRAM) $(BUILD)/tests/http/run $(BUILD)/tests/cluster/run
	@$(MAKE) VARIANT=tsan program
	$(UNDER_TSAN) $(BUILD)/tests/http/run
	$(UNDER_TSAN) $(BUILD)/tests/cluster/run --filter '@(faults|strangers)/*'

# Every Criterion test runs under the sanitizers. To save time, only these run on the ordinary build too: they pin the
# bits of seeded replies, which the optimiser must not change.
.PHONY: check-signature
check-signature: $(BUILD)/tests/unit/study/run check-unit/games/race check-unit/engine/players/learned
	$(WITHIN_TIME) $< --filter 'signature/*'

# The steps run side by side, with one job more than there are cores, since some tests mostly wait.
test:
	@deploy/install-dependencies test
	@$(MAKE) program
	@MAKEFLAGS= $(MAKE) -j$$(($(JOBS) + 1)) --keep-going --no-print-directory --output-sync=target \
	    check-browser check-asan check-tsan check-api check-docs check-firefox check-package check-fuzz \
	    check-signature lint
	@echo "All checks passed."

-include $(shell find $(BUILD)/tests -name '*.d' 2>/dev/null)
