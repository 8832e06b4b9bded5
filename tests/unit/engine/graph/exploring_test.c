#include <criterion/criterion.h>

#include "live.h"

TestSuite(exploring, .fini = toy_forget, .timeout = 120);

static int first_wins(toy_instance *instance) { return (void)instance, FIRST; }

static int over_half_the_time(toy_instance *instance) { return toy_roll(instance, 2) == 0 ? SECOND : TOY_PLAYING; }

Test(exploring, a_game_over_on_its_first_turn_has_one_turn) {
    const ek_figures *figures = toy_solve((toy){.turn = first_wins}, RANDOM_PLAY);
    const ek_measure_figures *turns = measure_named(figures, EK_TURNS);
    cr_expect(figures->outcomes[FIRST] == 1 && figures->states == 1);
    cr_expect(turns->mean == 1 && turns->stddev == 0 && turns->min == 1 && turns->max == 1 && !turns->unbounded);
    cr_expect(turns->point_count == 1 && turns->points[0].probability == 1 && turns->tail == 0);
}

Test(exploring, a_game_over_as_it_begins_has_no_turns) {
    const ek_figures *figures = toy_solve((toy){.begin = first_wins}, LINEUP(best, best));
    cr_expect(figures->outcomes[FIRST] == 1 && figures->states == 0);
    cr_expect_eq(measure_named(figures, EK_TURNS)->max, 0);
}

Test(exploring, draws_while_beginning_take_no_turn_but_those_already_played) {
    toy game = {.begin = over_half_the_time, .turn = first_wins, .turns_before = 5};
    const ek_measure_figures *turns = measure_named(toy_solve(game, RANDOM_PLAY), EK_TURNS);
    cr_expect(turns->mean == 5.5 && turns->stddev == 0.5 && turns->min == 5 && turns->max == 6);
    cr_expect(turns->point_count == 2 && turns->points[0].value == 5 && turns->points[1].probability == 0.5);
}

static int spin_with_zeros(toy_instance *instance) {
    int index = toy_spin(instance, (const uint64_t[]){0, 3, 0, 0, 1, 0}, 6);
    toy_measure(instance, "index", index + toy_spin(instance, (const uint64_t[]){0, 0, 7}, 3));
    return FIRST;
}

Test(exploring, a_zero_weight_is_never_taken) {
    const ek_measure_figures *index = measure_named(toy_solve((toy){.turn = spin_with_zeros}, RANDOM_PLAY), "index");
    cr_expect(index->min == 3 && index->max == 6 && index->point_count == 2 && index->points[0].probability == 0.75);
}

static int spin_huge(toy_instance *instance) { return toy_happens(instance, 1, INT64_MAX) ? SECOND : FIRST; }

Test(exploring, a_huge_weight_leaves_the_small_one_its_chance) {
    expect_near(toy_solve((toy){.turn = spin_huge}, RANDOM_PLAY)->outcomes[SECOND], 0x1p-63, 1e-33);
}

static int vanishingly_rare(toy_instance *instance) {
    int run = 0;
    while (run < 30 && toy_happens(instance, 1, INT64_MAX)) run++;
    toy_measure(instance, "run", run);
    return FIRST;
}

Test(exploring, a_chance_too_small_for_a_double_still_sets_the_range) {
    const ek_measure_figures *run = measure_named(toy_solve((toy){.turn = vanishingly_rare}, RANDOM_PLAY), "run");
    cr_expect(run->max == 30 && run->point_count == 1);
}

/* Both sides see a roll and name a number in turn. The second wins by making the sum a multiple of 4. */
static int bid_after_roll(toy_instance *instance) {
    int sum = toy_roll(instance, 6);
    sum += toy_choose(instance, FIRST, 2);
    sum += toy_choose(instance, SECOND, 1);
    sum += toy_choose(instance, SECOND, 3);
    return sum % 4 == 0 ? SECOND : FIRST;
}

Test(exploring, each_choice_within_a_turn_sees_what_came_before_it) {
    /* The first side escapes by making 1 or 5, from a roll of 0, 1, 4 or 5. */
    expect_near(toy_solve((toy){.turn = bid_after_roll}, LINEUP(best, best))->outcomes[FIRST], 4.0 / 6, 1e-15);
    expect_live_play_to_follow(toy_setup((toy){.turn = bid_after_roll}), LINEUP(best, best));
}

Test(exploring, a_choice_while_beginning_is_open_too) {
    expect_near(toy_solve((toy){.begin = bid_after_roll}, LINEUP(best, best))->outcomes[FIRST], 4.0 / 6, 1e-15);
    expect_live_play_to_follow(toy_setup((toy){.begin = bid_after_roll}), LINEUP(best, best));
}

static size_t mostly_last(toy_instance *instance, size_t options) {
    return toy_roll(instance, 4) == 0 ? 0 : options - 1;
}

static int last_option_wins(toy_instance *instance) { return toy_choose(instance, FIRST, 3) == 2 ? FIRST : SECOND; }

Test(exploring, an_own_strategy_may_roll) {
    cr_expect_eq(toy_solve((toy){.turn = last_option_wins, .own_strategy = mostly_last}, LINEUP(own))->outcomes[FIRST],
                 0.75);
    expect_live_play_to_follow(toy_setup((toy){.turn = bid_after_roll, .own_strategy = mostly_last}),
                               LINEUP(best, own));
    expect_live_play_to_follow(toy_setup((toy){.turn = bid_after_roll, .own_strategy = mostly_last}),
                               LINEUP(own, best));
}

static int only_second_really_chooses(toy_instance *instance) {
    toy_choose(instance, FIRST, 1);
    return toy_choose(instance, SECOND, 2);
}

Test(exploring, a_choice_of_one_option_makes_no_chooser) {
    cr_expect_eq(ek_chain_choosers(toy_chain(toy_setup((toy){.turn = only_second_really_chooses}), RANDOM_PLAY)), 2);
}

static int decide_until_a_six(toy_instance *instance) {
    if (toy_roll(instance, 2) == 0) toy_choose(instance, SECOND, 2);
    toy_choose(instance, FIRST, 1);
    toy_choose(instance, FIRST, 5);
    return toy_roll(instance, 6) == 5 ? FIRST : TOY_PLAYING;
}

Test(exploring, decisions_are_counted_alike_under_every_strategy) {
    const ek_lineup lineups[] = {RANDOM_PLAY, LINEUP(best, own), LINEUP(own, worst),
                                 LINEUP(best, {.player = &ek_best_player, .slips = 5})};
    const ek_setup *setup = toy_setup((toy){.turn = decide_until_a_six, .own_strategy = mostly_last});
    for (size_t i = 0; i < EK_COUNT(lineups); i++) {
        double mean;
        ek_error error;
        cr_assert(ek_chain_decisions(toy_chain(setup, lineups[i]), &mean, &direct_budget, &error));
        expect_near(mean, 6 * 1.5, 1e-13);
    }
}

static int forgetful(toy_instance *instance) {
    static uint64_t runs;
    return toy_roll(instance, 2 + runs++ % 2) == 0 ? FIRST : SECOND;
}

Test(exploring, a_turn_that_does_not_repeat_is_an_error_not_an_answer) {
    cr_expect_eq(toy_refusal(toy_setup((toy){.turn = forgetful}), RANDOM_PLAY, FOR_SOLVING, &direct_budget).code,
                 EK_INTERNAL);
}
