#include "live.h"

#include <criterion/criterion.h>
#include <math.h>

#include "engine/match.h"
#include "engine/players/preparation.h"

enum { LIVE_GAMES = 20000 };

static void expect_count(uint64_t count, uint64_t games, double chance) {
    double mean = (double)games * chance;
    expect_near(count, mean, 5 * sqrt(mean * (1 - chance)) + (chance > 0 ? 3 : 0));
}

static void expect_measure(const ek_measure_figures *found, const ek_measure_figures *exact) {
    double count = (double)found->count;
    expect_near(found->mean, exact->mean, 5 * exact->stddev / sqrt(count));
    for (size_t i = 0, bin = 0; i < exact->point_count; i++) {
        bool seen = bin < found->point_count && found->points[bin].value == exact->points[i].value;
        expect_count(seen ? found->points[bin++].count : 0, found->count, exact->points[i].probability);
    }
}

void expect_tally_to_match(const ek_tally *tally, const ek_figures *exact) {
    uint64_t games = ek_tally_games(tally);
    expect_count(tally->unfinished, games, exact->unfinished);
    for (size_t i = 0; i < EK_MAX_OUTCOMES; i++) expect_count(tally->outcomes[i], games, exact->outcomes[i]);
    ek_arena arena = {0};
    ek_figures played;
    ek_figures_with_objective(tally, NULL, &arena, &played);
    cr_assert_eq(tally->measure_count, exact->measure_count);
    for (size_t i = 0; i < exact->measure_count; i++) {
        const ek_measure_figures *found = ek_find_measure(&played, exact->measures[i].name);
        expect_count(found->count, games - tally->unfinished, exact->measures[i].share);
        expect_measure(found, &exact->measures[i]);
    }
    ek_arena_free(&arena);
}

static double first_chance(const ek_chain *chain, ek_instance *instance) {
    double chances[EK_MAX_SIDES];
    ek_error error;
    if (!ek_chain_chances(chain, instance, chances, &error)) cr_assert_fail("%s", error.detail);
    return chances[FIRST];
}

void expect_live_play_to_follow(const ek_setup *setup, ek_lineup lineup) {
    const ek_chain *chain = toy_chain(setup, lineup);
    ek_error error = {0};
    ek_preparation *prepared =
        ek_prepare(&(ek_policy_request){.setup = setup, .lineup = &lineup, .chain = chain}, &direct_budget, &error);
    ek_match *match = ek_match_new(&(ek_players){.setup = setup, .lineup = &lineup, .prepared = prepared}, 1000000,
                                   &direct_budget, &error);
    ek_tally tally = {0};
    double chance = 0, decisions = 0, squares = 0, exact_decisions;
    for (uint64_t seed = 0; seed < LIVE_GAMES; seed++) {
        ek_ending ending;
        ek_step step = ek_match_begin(match, seed, &ending, &error);
        for (int turn = 0; turn < 3 && step == EK_STEP_PLAYING; turn++) step = ek_match_turn(match, &ending, &error);
        chance += step == EK_STEP_PLAYING ? first_chance(chain, ek_match_instance(match)) : ending.outcome == FIRST;
        if (step == EK_STEP_PLAYING) step = ek_match_finish(match, &ending, &error);
        if (step != EK_STEP_ENDED) cr_assert_fail("Game %d did not end. %s", (int)seed, error.detail);
        ek_tally_add_game(&tally, &ending, ek_match_turns(match));
        double made = (double)(ek_match_decisions(match, FIRST) + ek_match_decisions(match, SECOND));
        decisions += made;
        squares += made * made;
    }
    ek_match_free(match);
    ek_preparation_free(prepared);
    expect_tally_to_match(&tally, toy_figures(chain, EK_SOLVE_DISTRIBUTIONS));
    ek_tally_free(&tally);
    expect_near(chance / LIVE_GAMES, first_chance(chain, NULL), 5 * 0.5 / sqrt(LIVE_GAMES));
    cr_assert(ek_chain_decisions(chain, &exact_decisions, &direct_budget, &error));
    expect_near(decisions / LIVE_GAMES, exact_decisions, 5 * sqrt(squares) / LIVE_GAMES);
}
