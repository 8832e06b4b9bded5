.PHONY: check-package
check: check-package
check-package: $(PROGRAM) $(NODE_MODULES)
	node --test $(ARGS) tests/package/package.test.mjs
