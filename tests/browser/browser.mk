# ARGS goes to Node, as in ARGS='--test-name-pattern=sweep'.
.PHONY: check-browser check-firefox
check-all: check-browser check-firefox
check-browser: $(PROGRAM) $(NODE_MODULES)
	TESTED_PROGRAM=$(TESTED_PROGRAM) node --test-reporter=spec $(ARGS) tests/browser/run.mjs

check-firefox: $(PROGRAM) $(NODE_MODULES)
	TESTED_PROGRAM=$(TESTED_PROGRAM) node --test-reporter=spec $(ARGS) tests/browser/firefox.mjs
