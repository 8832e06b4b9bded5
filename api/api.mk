$(GENERATED)/openapi.json: api/openapi.yaml api/to-json.mjs $(NODE_MODULES)
	@mkdir -p $(@D)
	@echo "JSON $<"
	@node api/to-json.mjs $< > $@

$(BUILD)/src/wire/openapi.o: $(GENERATED)/openapi.json
