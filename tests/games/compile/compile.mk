# The interpreter's own tests once more, with every script in them compiled. It starts `cc` hundreds of times.
COMPILED_SCRIPTS := $(BUILD)/tests/games/compile/run
SCRIPT_TEST_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/unit/games/script/*.c) tests/games/compile/always.c)

$(COMPILED_SCRIPTS): $(SCRIPT_TEST_OBJECTS) $(BUILD)/libsupport.a $(LIBRARY)
	@$(LINK) $^ $(TEST_LIBS) $(PACKAGE_LIBS) -o $@

.PHONY: check-compiled-scripts
check-compiled-scripts: $(COMPILED_SCRIPTS)
	$(WITHIN_TIME) $< $(ARGS)
