#include <criterion/criterion.h>
#include <string.h>

#include "classics.h"
#include "live.h"

TestSuite(policies, .fini = toy_forget, .timeout = 120);

#define SAMPLER ((ek_strategy){.player = ek_player_named("mcts"), .setting = 10})

/* The first side waits, or tosses a coin that it wins this many times in four. */
static int wait_or_toss(toy_instance *instance) {
    if (toy_choose(instance, FIRST, 2) == 0) return TOY_PLAYING;
    return toy_happens(instance, *(const uint64_t *)instance->data, 4) ? FIRST : 1;
}

static double unfinished(uint64_t wins_in_four, size_t sides, ek_strategy strategy) {
    return toy_solve((toy){.turn = wait_or_toss, .data = &wins_in_four, .sides = sides}, LINEUP(strategy))->unfinished;
}

Test(policies, best_ends_the_game_when_waiting_is_no_better) {
    cr_expect_eq(unfinished(3, 2, best), 0);
    cr_expect_eq(unfinished(2, 2, best), 0);
    cr_expect_eq(unfinished(0, 1, best), 0, "alone, a loss is worth no less than endless play");
    cr_expect_eq(unfinished(0, 1, worst), 0);
}

Test(policies, best_waits_for_ever_when_that_is_better) {
    cr_expect_eq(unfinished(1, 2, best), 1);
    cr_expect_eq(unfinished(3, 2, worst), 1);
}

static int wait_or_roll_evenly(toy_instance *instance) {
    if (instance->at[0] == 0 && toy_choose(instance, FIRST, 2) == 0) return TOY_PLAYING;
    if (instance->at[0] == 0 && toy_roll(instance, 10) < 3) return FIRST;
    if (instance->at[0]++ == 0) return TOY_PLAYING;
    return toy_roll(instance, 7) < 2 ? FIRST : SECOND;
}

Test(policies, a_tie_that_rounding_blurs_is_still_a_tie) {
    expect_near(toy_solve((toy){.turn = wait_or_roll_evenly}, LINEUP(best))->outcomes[SECOND], 0.5, 1e-15);
}

static int wait_or_hope_for_a_draw(toy_instance *instance) {
    return toy_choose(instance, FIRST, 2) == 1 && toy_happens(instance, 1, INT64_MAX) ? DRAW : TOY_PLAYING;
}

Test(policies, even_a_very_slow_ending_is_preferred_to_none) {
    cr_expect_eq(toy_solve((toy){.turn = wait_or_hope_for_a_draw}, LINEUP(best))->outcomes[DRAW], 1);
}

/* Settle now for 60%, or go round 10^12 times for 60.00001%: a gain of 1e-19 a turn. */
static int settle_or_persist(toy_instance *instance) {
    if (toy_choose(instance, FIRST, 2) == 0) return toy_happens(instance, 6, 10) ? FIRST : SECOND;
    instance->at[0] = toy_roll(instance, 3);
    if (!toy_happens(instance, 1, 1000000000000)) return TOY_PLAYING;
    return toy_happens(instance, 6000001, 10000000) ? FIRST : SECOND;
}

Test(policies, a_gain_too_small_for_a_double_is_found_where_it_adds_up) {
    expect_near(toy_solve((toy){.turn = settle_or_persist}, LINEUP(best))->outcomes[FIRST], 0.6000001, 1e-13);
}

/* Settle for 75%, or try for a run of sixes, which wins. Any other face starts the run again. */
static int settle_or_roll_sixes(toy_instance *instance) {
    if (instance->at[0] == 0 && toy_choose(instance, FIRST, 2) == 0)
        return toy_happens(instance, 3, 4) ? FIRST : SECOND;
    instance->at[0] = toy_roll(instance, 6) == 5 ? instance->at[0] + 1 : 0;
    return instance->at[0] == *(const int *)instance->data ? FIRST : TOY_PLAYING;
}

Test(policies, a_sure_win_is_found_though_it_takes_thirty_sixes_in_a_row) {
    for (int sixes = 10; sixes <= 30; sixes += 10)
        expect_near(toy_solve((toy){.turn = settle_or_roll_sixes, .data = &sixes}, LINEUP(best))->outcomes[FIRST], 1,
                    0);
}

enum { CORRIDOR = 20000 };

static int walk_corridor(toy_instance *instance) {
    instance->at[0] += 2 * toy_choose(instance, FIRST, 2) - 1;
    return instance->at[0] == CORRIDOR ? FIRST : instance->at[0] == -CORRIDOR ? SECOND : TOY_PLAYING;
}

Test(policies, best_crosses_a_long_corridor_of_equal_values) {
    cr_expect_eq(measure_named(toy_solve((toy){.turn = walk_corridor}, LINEUP(best)), EK_TURNS)->max, CORRIDOR);
    cr_expect_eq(toy_solve((toy){.turn = walk_corridor}, LINEUP(worst))->outcomes[SECOND], 1);
}

static int choose_the_winner(toy_instance *instance) { return toy_choose(instance, SECOND, 3); }

Test(policies, a_slip_is_a_random_choice_and_may_be_the_best_one) {
    ek_lineup lineup = LINEUP(at_random, {.player = &ek_best_player, .slips = 30});
    expect_near(toy_solve((toy){.turn = choose_the_winner}, lineup)->outcomes[SECOND], 0.7 + 0.3 / 3, 1e-15);
}

Test(policies, of_three_sides_all_may_be_called_best_if_only_one_chooses) {
    cr_expect_eq(toy_solve((toy){.turn = choose_the_winner, .sides = 3}, LINEUP(best, best, best))->outcomes[SECOND],
                 1);
}

static int two_choose_the_winner(toy_instance *instance) {
    int first = toy_choose(instance, FIRST, 2);
    return first + toy_choose(instance, 2, 2);
}

Test(policies, of_three_sides_two_that_choose_may_not_both_be_best_or_worst) {
    const ek_setup *setup = toy_setup((toy){.turn = two_choose_the_winner, .sides = 3});
    ek_error error = toy_refusal(setup, LINEUP(best, at_random, worst), FOR_SOLVING, &direct_budget);
    cr_expect(error.code == EK_BAD_REQUEST && strcmp(error.field, "strategy") == 0);
    cr_expect(strstr(error.detail, "\"first\"") != NULL && strstr(error.detail, "\"third\"") != NULL);
}

/* The first side takes a draw, or lets the second choose among two losses and a win. */
static int draw_or_dare(toy_instance *instance) {
    if (toy_choose(instance, FIRST, 2) == 0) return DRAW;
    return toy_choose(instance, SECOND, 3) == 2 ? SECOND : FIRST;
}

static size_t opening_pick(ek_lineup lineup) {
    const int32_t state[TOY_SLOTS] = {0};
    ek_error error;
    size_t pick;
    ek_chain_options options = {.uses = EK_CHAIN_PICK};
    const ek_chain *chain =
        toy_try_chain(toy_setup((toy){.turn = draw_or_dare}), lineup, options, &direct_budget, &error);
    cr_assert(
        ek_chain_pick(chain, NULL, &(ek_moment){false, (const uint8_t *)state, sizeof state, NULL, 0}, &pick, &error));
    return pick;
}

Test(policies, best_takes_a_searching_opponent_for_a_perfect_one) {
    cr_expect_eq(opening_pick(LINEUP(best, SAMPLER)), 0);
    cr_expect_eq(opening_pick(LINEUP(best, at_random)), 1);
}

Test(policies, live_play_with_slips_agrees_with_the_solve) {
    static const int goal = 10;
    expect_live_play_to_follow(toy_setup(pig(&goal)), LINEUP({.player = &ek_best_player, .slips = 40}, best));
}

enum { RING = 3000 };

static int ring_step(int place, int option, int face) { return (place * (2 + 5 * option) + face + 1) % RING; }

/* One large component that play soon leaves, so that sweeps evaluate the policies. */
static int steer_round_ring(toy_instance *instance) {
    int option = toy_choose(instance, (size_t)instance->at[0] % 2, 2);
    instance->at[0] = ring_step(instance->at[0], option, toy_roll(instance, 3));
    return toy_happens(instance, 1, 5) ? instance->at[0] / 7 % 2 : TOY_PLAYING;
}

Test(policies, opponents_in_a_large_component_agree_with_value_iteration) {
    static double wins[RING];
    for (int sweep = 0; sweep < 150; sweep++)
        for (int place = 0; place < RING; place++) {
            double worth[2] = {0, 0};
            for (int way = 0; way < 6; way++) {
                int next = ring_step(place, way / 3, way % 3);
                worth[way / 3] += (0.2 * (next / 7 % 2 == FIRST) + 0.8 * wins[next]) / 3;
            }
            wins[place] = worth[(worth[1] > worth[0]) == (place % 2 == FIRST)];
        }
    expect_near(toy_solve((toy){.turn = steer_round_ring}, LINEUP(best, best))->outcomes[FIRST], wins[0], 1e-12);
}
