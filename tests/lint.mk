# `make lint` checks every file, or just those in FILES. `make format` rewrites the C files among them.
FILES ?= $(shell find src tests api deploy .ci -type f 2>/dev/null) eslint.config.mjs
C_FILES = $(filter %.c %.h,$(FILES))
SCRIPT_FILES = $(filter %.ts %.tsx %.mjs,$(FILES))
SHELL_FILES = $(shell grep -lsE '^(.!.*\b(ba)?sh$$|. shellcheck shell=)' $(FILES))

.PHONY: format lint lint-format lint-types lint-scripts lint-shell
lint: lint-format lint-types lint-scripts lint-shell $(patsubst %,build/lint/%.ok,$(filter %.c,$(FILES)))

format:
	@clang-format -i $(C_FILES)

lint-format:
	@$(if $(C_FILES),clang-format --dry-run -Werror $(C_FILES))

lint-types: $(NODE_MODULES)
	@$(if $(filter %.ts %.tsx,$(FILES)),npx --no-install tsc -p src/web)

lint-scripts: $(NODE_MODULES)
	@$(if $(SCRIPT_FILES),npx --no-install eslint --max-warnings 0 $(SCRIPT_FILES))

lint-shell:
	@$(if $(SHELL_FILES),shellcheck $(SHELL_FILES))

# In CI the build itself has warnings as errors, and nothing is linted twice.
CHECK_TYPES = $(CC) $(LANGUAGE) $(TEST_CFLAGS) $(if $(filter src/%,$<),$(WARNINGS) -Werror) -fsyntax-only \
    -MMD -MP -MT $@ -MF $(@:.ok=.d) $<

build/lint/%.ok: % .clang-tidy
	@mkdir -p $(@D)
	@echo "LINT $<"
	@$(if $(CI),,$(CHECK_TYPES))
	@clang-tidy --quiet $< -- $(LANGUAGE) $(TEST_CFLAGS) -fno-caret-diagnostics
	@touch $@

-include $(shell find build/lint -name '*.d' 2>/dev/null)
