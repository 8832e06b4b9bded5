# The dashboard is bundled once for all build variants, and assets.c embeds the result.
WEB_TABLE := $(GENERATED)/web/asset_table.h
WEB_SOURCES := $(shell find src/web -type f ! -name '*.[ch]')

$(WEB_TABLE): $(WEB_SOURCES) $(NODE_MODULES)
	@echo "BUNDLE src/web"
	@node src/web/bundle.mjs $(@D)

WEB_TABLE_USERS := $(BUILD)/src/web/assets.o build/lint/src/web/assets.c.ok
$(WEB_TABLE_USERS): $(WEB_TABLE)
$(WEB_TABLE_USERS): LANGUAGE += -I$(GENERATED)

PRETTY_FILES = $(filter-out %.c %.h %.mk %.lua %.svg,$(filter src/web/% tests/browser/%,$(FILES)))
PRETTIER := npx --no-install prettier --print-width 120 --log-level warn

.PHONY: format-web lint-web
format: format-web
lint: lint-web

format-web: $(NODE_MODULES)
	@$(if $(PRETTY_FILES),$(PRETTIER) --write $(PRETTY_FILES))

lint-web: $(NODE_MODULES)
	@$(if $(PRETTY_FILES),$(PRETTIER) --check $(PRETTY_FILES))
