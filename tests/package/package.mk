.PHONY: check-package
check-all: check-package
check-package: $(PROGRAM) $(NODE_MODULES)
	node --test $(ARGS) tests/package/package.test.mjs
