#include "games/race/kernel/kernel.h"

static const race_backend *const backends[] = {
#ifdef __x86_64__
    &race_avx512_backend, &race_avx2_backend,
#endif
    &race_pair_backend, &race_word_backend};

const race_backend *race_usable_backend(size_t rank) {
    for (size_t i = 0; i < EK_COUNT(backends); i++) {
        bool usable = backends[i]->usable == NULL || backends[i]->usable();
        if (usable && rank-- == 0) return backends[i];
    }
    return NULL;
}

static const race_backend *backend_for(const race_plan *plan, bool simd) {
    if (plan->scalar) return &race_scalar_backend;
    const race_backend *sliced = simd ? race_usable_backend(0) : &race_word_backend;
    return race_slicing_pays(plan, sliced->words) ? sliced : &race_serial_backend;
}

bool race_play_block(const race_backend *backend, const race_plan *plan, const ek_block *block, ek_tally *tally,
                     const ek_budget *budget, ek_error *error) {
    race_results results = {0};
    bool played = backend->play(plan, block, &results, budget, error);
    if (played) race_results_tally(&results, plan->race, tally);
    race_results_free(&results);
    return played;
}

static uint64_t block_games(const ek_setup *setup, const ek_lineup *lineup, uint64_t max_turns) {
    race_plan plan;
    return race_make_plan(race_setup_of(setup), lineup, &plan) ? race_block_games(&plan, max_turns) : 0;
}

static bool play(const ek_setup *setup, const ek_lineup *lineup, const ek_block *block, ek_tally *tally,
                 const ek_budget *budget, ek_error *error) {
    race_plan plan;
    if (!race_make_plan(race_setup_of(setup), lineup, &plan)) {
        return ek_fail(error, EK_INTERNAL, NULL, "The race's kernel cannot play this strategy.");
    }
    return race_play_block(backend_for(&plan, block->simd), &plan, block, tally, budget, error);
}

static const char *name(const ek_setup *setup, const ek_lineup *lineup, bool simd) {
    race_plan plan;
    return race_make_plan(race_setup_of(setup), lineup, &plan) ? backend_for(&plan, simd)->name : "none";
}

const ek_kernel race_kernel = {.block_games = block_games, .play = play, .name = name};
