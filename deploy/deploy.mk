PREFIX ?= /usr/local
DESTDIR ?=
VERSION := $(shell sed -n 's/.*define EK_VERSION "\(.*\)"/\1/p' src/base/version.h)

# Debian 12 reads the units of packages from /lib, and local ones from PREFIX/lib.
UNIT_DIR ?= $(PREFIX)/lib/systemd/system

PROGRAM_FILE = $(DESTDIR)$(PREFIX)/bin/evenkeel
MANUAL_FILE = $(DESTDIR)$(PREFIX)/share/man/man1/evenkeel.1
COMPLETION_FILE = $(DESTDIR)$(PREFIX)/share/bash-completion/completions/evenkeel
DOC_DIR = $(DESTDIR)$(PREFIX)/share/doc/evenkeel
UNITS := evenkeel.service evenkeel-worker.service

.PHONY: install install-files uninstall deb
install: all
	@$(MAKE) install-files

install-files: $(PROGRAM)
	install -D -m 755 $(PROGRAM) "$(PROGRAM_FILE)"
	install -D -m 644 deploy/evenkeel.1 "$(MANUAL_FILE)"
	install -D -m 644 deploy/evenkeel.bash "$(COMPLETION_FILE)"
	install -D -m 644 -t "$(DOC_DIR)" README.md $(GENERATED)/notices.txt
	install -D -m 644 -t "$(DOC_DIR)/docs" docs/*
	install -D -m 644 -t "$(DOC_DIR)/deploy" deploy/nginx.conf deploy/compose.yaml deploy/evenkeel.env
	install -D -m 644 -t "$(DESTDIR)$(UNIT_DIR)" $(UNITS:%=deploy/%)
	cd "$(DESTDIR)$(UNIT_DIR)" && sed -i 's|^ExecStart=/usr/bin/|ExecStart=$(PREFIX)/bin/|' $(UNITS)

install-files: $(GENERATED)/notices.txt
$(GENERATED)/notices.txt: deploy/notices.mjs $(NODE_MODULES)
	@mkdir -p $(@D)
	@node $< > $@

uninstall:
	rm -f "$(PROGRAM_FILE)" "$(MANUAL_FILE)" "$(COMPLETION_FILE)" $(UNITS:%="$(DESTDIR)$(UNIT_DIR)/%")
	rm -rf "$(DOC_DIR)"

deb: all
	@deploy/install-dependencies package
	@rm -rf build/package
	@$(MAKE) -s install-files DESTDIR=build/package/debian/evenkeel PREFIX=/usr UNIT_DIR=/lib/systemd/system
	@deploy/debian/make-package build/package $(VERSION) build
