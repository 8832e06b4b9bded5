$(GENERATED)/openapi.json: api/openapi.yaml api/to-json.mjs $(NODE_MODULES)
	@mkdir -p $(@D)
	@echo "JSON $<"
	@node api/to-json.mjs $< > $@

# Runs api/examples against the real server, and holds both the requests and the replies to the specification.
.PHONY: check-api
check: check-api
check-api: $(PROGRAM) $(NODE_MODULES)
	TESTED_PROGRAM=$(TESTED_PROGRAM) node tests/api/openapi.test.mjs
