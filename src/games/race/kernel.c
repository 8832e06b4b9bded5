#include "games/race/kernel.h"

static const race_player *const players[] = {
#ifdef __x86_64__
    &race_avx512_player, &race_avx2_player,
#endif
    &race_pair_player, &race_word_player};

const race_player *race_usable_player(size_t rank) {
    for (size_t i = 0; i < EK_COUNT(players); i++) {
        bool usable = players[i]->usable == NULL || players[i]->usable();
        if (usable && rank-- == 0) return players[i];
    }
    return NULL;
}

static const race_player *player_for(const race_plan *plan, bool simd) {
    if (plan->scalar) return &race_scalar_player;
    return simd ? race_usable_player(0) : &race_word_player;
}

bool race_play_block(const race_player *player, const race_plan *plan, const ek_block *block, ek_tally *tally,
                     const ek_budget *budget, ek_error *error) {
    race_results results = {0};
    bool played = player->play(plan, block, &results, budget, error);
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
    return race_play_block(player_for(&plan, block->simd), &plan, block, tally, budget, error);
}

static const char *name(const ek_setup *setup, const ek_lineup *lineup, bool simd) {
    race_plan plan;
    return race_make_plan(race_setup_of(setup), lineup, &plan) ? player_for(&plan, simd)->name : "none";
}

const ek_kernel race_kernel = {.block_games = block_games, .play = play, .name = name};
