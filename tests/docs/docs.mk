.PHONY: check-docs
check-all: check-docs
check-docs: $(PROGRAM)
	TESTED_PROGRAM=$(TESTED_PROGRAM) node --test $(ARGS) tests/docs/docs.test.mjs
