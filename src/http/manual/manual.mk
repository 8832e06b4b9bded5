# The manual is rendered once for all build variants, and manual.c embeds the result.
MANUAL_TABLE := $(GENERATED)/manual/table.h
MANUAL_SOURCES := README.md docs $(wildcard docs/* deploy/*.*) src/http/manual/manual.css src/http/manual/render.mjs

$(MANUAL_TABLE): $(MANUAL_SOURCES) $(GENERATED)/openapi.json $(NODE_MODULES)
	@echo "BUNDLE docs"
	@node src/http/manual/render.mjs $(GENERATED)/openapi.json $(@D)

MANUAL_TABLE_USERS := $(BUILD)/src/http/manual/manual.o build/lint/src/http/manual/manual.c.ok
$(MANUAL_TABLE_USERS): $(MANUAL_TABLE)
$(MANUAL_TABLE_USERS): LANGUAGE += -I$(GENERATED)
