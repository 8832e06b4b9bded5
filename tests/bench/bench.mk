# `make bench` runs every tests/bench/*.bench.mjs; BENCH=race runs one. Each C file in baselines/ is a program of its own.
BENCH_PROGRAMS := $(patsubst tests/bench/baselines/%.c,$(BUILD)/bench/%,$(wildcard tests/bench/baselines/*.c))

# Another race baseline to measure beside ours, if it is there. The faster of the two counts.
OTHER_BASELINE ?= $(wildcard ../shared/race_baseline.c)

$(BUILD)/bench/%: tests/bench/baselines/%.c
	@mkdir -p $(@D)
	@$(CC) -O2 -Wall -Wextra $< -lm -o $@

$(BUILD)/bench/other_baseline: $(OTHER_BASELINE)
	@mkdir -p $(@D)
	@$(CC) -O2 $< -o $@

.PHONY: bench bench-programs
bench-programs: $(PROGRAM) $(BENCH_PROGRAMS) $(if $(OTHER_BASELINE),$(BUILD)/bench/other_baseline)

bench:
	@deploy/install-dependencies bench
	@$(MAKE) bench-programs
	@node tests/bench/run.mjs $(BENCH)
