# `make` builds, `make run` serves, `make test` checks everything. docs/development.md lists the other targets.
# VARIANT picks a build with its own folder: asan (with UBSan), tsan or fuzz.
VARIANT ?=
BUILD := build$(if $(VARIANT),/$(VARIANT))
GENERATED := build/generated
PROGRAM := $(BUILD)/evenkeel
LIBRARY := $(BUILD)/libevenkeel.a
NODE_MODULES := node_modules/.package-lock.json
JOBS ?= $(shell nproc)

ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(JOBS) --no-print-directory
endif
.SUFFIXES:
.DELETE_ON_ERROR:
.DEFAULT_GOAL := all

PACKAGES := libmicrohttpd jansson libuv sqlite3 lua5.4 libnats zlib libssl
PACKAGE_CFLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES) 2>/dev/null))
PACKAGE_LIBS := $(shell pkg-config --libs $(PACKAGES) 2>/dev/null) -lcsv -lm

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
# Fused multiply-adds would make exact answers differ between processors.
LANGUAGE := -std=gnu17 -D_GNU_SOURCE -ffp-contract=off -pthread -Isrc $(PACKAGE_CFLAGS)

# Compiling is most of the time that the checks take. So a variant takes the BORROWED folders, which its checks have no
# reason to watch, from the ordinary build.
ifeq ($(VARIANT),asan)
OPTIMIZE := -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
else ifeq ($(VARIANT),tsan)
OPTIMIZE := -O1 -g1 -fsanitize=thread
BORROWED := cli/draw sheet wire/read engine/graph/solve engine/graph/explore engine/graph/policy engine/graph/reward \
    engine/copycat engine/players/equilibrium engine/players/leaks games/colours games/race games/script/declare \
    games/script/diagnose games/script/compile/infer games/script/compile/read games/script/compile/translate
else ifeq ($(VARIANT),fuzz)
CC := clang
OPTIMIZE := -O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
BORROWED := cli http runtime web engine/graph engine/copycat engine/players/equilibrium engine/players/leaks \
    engine/players/learned games/race/kernel games/script/compile study/tasks study/run study/storage study/cluster study/chances \
    study/scores study/report
else
OPTIMIZE := -O2 -g1 -fstack-protector-strong -D_FORTIFY_SOURCE=2
endif

COMPILE = $(CC) $(LANGUAGE) $(OPTIMIZE) $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) $(OPTIMIZE) -pthread -Wl,--as-needed,-z,relro,-z,now $(LDFLAGS)

SOURCES := $(sort $(shell find src -name '*.c'))
BORROWED_SOURCES := $(filter $(addprefix src/,$(addsuffix /%,$(BORROWED))),$(SOURCES))
OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out $(BORROWED_SOURCES),$(SOURCES))) $(BORROWED_SOURCES:%.c=build/%.o)

.PHONY: all program run clean
# Installing comes first and in a make of its own, since pkg-config is asked when this file is read.
all:
	@deploy/install-dependencies build
	@$(MAKE) program

program: $(PROGRAM)

run: all
	$(PROGRAM) serve $(ARGS)

clean:
	rm -rf build

# A newer compiler's new warning should not stop a user's build, so only CI makes warnings errors.
$(BUILD)/src/%.o: src/%.c
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) $(WARNINGS) $(if $(CI),-Werror) -c $< -o $@

$(LIBRARY): $(filter-out $(BUILD)/src/main.o,$(OBJECTS))
	@rm -f $@
	@$(AR) qcsT $@ $^

$(PROGRAM): $(BUILD)/src/main.o $(LIBRARY)
	@echo "LINK $@"
	@$(LINK) $^ $(PACKAGE_LIBS) -o $@

$(NODE_MODULES): package-lock.json
	npm ci --no-audit --no-fund --ignore-scripts
	@touch $@

include $(sort $(shell find src api deploy tests -name '*.mk' 2>/dev/null))
-include $(SOURCES:%.c=$(BUILD)/%.d)
