#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

#include "rooms.h"

TestSuite(objective, .fini = toy_forget, .timeout = 120);

static double best_mean(toy rules, ek_lineup lineup) {
    const ek_figures *figures = toy_solve(rules, lineup);
    const ek_measure_figures *measure = ek_find_measure(figures, lineup.objective.measure);
    expect_near(figures->objective_bound, 0, 1e-9 * fmax(1, fabs(measure->mean)));
    expect_near(figures->objective_bound > 0 && measure->share == 1, 1, 0);
    return measure->mean;
}

static void expect_refusal(toy rules, ek_lineup lineup, const char *words) {
    ek_error error = toy_refusal(toy_setup(rules), lineup, FOR_SOLVING, &direct_budget);
    cr_expect_not_null(strstr(error.detail, words), "%s", error.detail);
    cr_expect_str_eq(error.field, lineup.objective.minimise ? "minimise" : "maximise");
}

Test(objective, random_games_have_the_optimum_of_value_iteration) {
    const char *const measures[] = {"gold", "prize", EK_TURNS};
    for (uint64_t seed = 0; seed < 60; seed++) {
        rooms plan = random_rooms(seed);
        const char *name = measures[seed % 3];
        toy game = rooms_game(&plan);
        expect_near(best_mean(game, MAXIMISING(name, best, best)), plain_best_mean(&plan, name, +1, -1), 1e-12);
        expect_near(best_mean(game, MINIMISING(name, best, worst)), plain_best_mean(&plan, name, -1, -1), 1e-12);
        expect_near(best_mean(game, MAXIMISING(name, worst, at_random)), plain_best_mean(&plan, name, -1, 0), 1e-12);
        toy_forget();
    }
}

/* `data` says whether the points are counted rather than returned. */
static int one_turn_of_pig(toy_instance *instance) {
    int32_t *total = &instance->at[0];
    if (*total >= 100 || toy_choose(instance, FIRST, 2) == 0) {
        (instance->data != NULL ? toy_count : toy_measure)(instance, "points", *total);
        return FIRST;
    }
    int face = 1 + toy_roll(instance, 6);
    *total += face;
    if (face == 1 && instance->data == NULL) toy_measure(instance, "points", 0);
    return face == 1 ? FIRST : TOY_PLAYING;
}

Test(objective, one_turn_of_pig_is_worth_8_14_points_whether_returned_or_counted) {
    expect_near(best_mean((toy){one_turn_of_pig, .sides = 1}, MAXIMISING("points", best)), 8.1418, 5e-5);
    expect_near(best_mean((toy){one_turn_of_pig, .sides = 1, .data = ""}, MAXIMISING("points", best)), 8.1418, 5e-5);
}

/* at[0] is the rolls so far and at[1] the dice in hand. Those that are kept are counted at once, which is as good as
 * holding them since they would never be rolled again. */
static int chance_box(toy_instance *instance) {
    size_t count = instance->at[0] == 0 ? 5 : (size_t)instance->at[1];
    int64_t faces[5];
    toy_handful(instance, (ek_handful){EK_DICE, count, 6, NULL, NULL}, faces);
    size_t kept = ++instance->at[0] == 3 ? count : (size_t)toy_choose(instance, FIRST, count + 1);
    for (size_t die = 0; die < kept; die++) toy_count(instance, "points", 6 - faces[die]);
    instance->at[1] = (int32_t)(count - kept);
    return kept == count ? FIRST : TOY_PLAYING;
}

Test(objective, the_chance_box_alone_is_worth_seventy_thirds) {
    const ek_figures *figures = toy_solve((toy){chance_box, .sides = 1}, MAXIMISING("points", best));
    expect_near(ek_find_measure(figures, "points")->mean, 70.0 / 3, figures->objective_bound);
    cr_expect_lt(figures->objective_bound, 1e-11);
}

/* Take the die, or pay `data` to roll again. */
static int reroll_at_a_price(toy_instance *instance) {
    int face = 1 + toy_roll(instance, 6);
    bool takes = toy_choose(instance, FIRST, 2) == 1;
    toy_count(instance, "gold", takes ? 2 * face : -*(const int *)instance->data);
    return takes ? FIRST : TOY_PLAYING;
}

Test(objective, a_circle_is_solved_where_it_costs_and_refused_where_it_is_free_or_pays) {
    expect_near(best_mean((toy){reroll_at_a_price, .data = &(int){1}}, MAXIMISING("gold", best)), 9, 1e-13);
    expect_refusal((toy){reroll_at_a_price, .data = &(int){0}}, MAXIMISING("gold", best), "Play may never end");
    expect_refusal((toy){reroll_at_a_price, .data = &(int){-1}}, MAXIMISING("gold", best), "can grow without end");
    expect_refusal((toy){reroll_at_a_price, .data = &(int){1}}, MINIMISING("gold", best), "can grow without end");
    expect_refusal((toy){reroll_at_a_price, .data = &(int){1}}, MAXIMISING(EK_TURNS, best), "can grow without end");
    expect_near(best_mean((toy){reroll_at_a_price, .data = &(int){1}}, MINIMISING(EK_TURNS, best)), 1, 0);
}

/* Each side in turn may pass, or roll for a six to end the game. */
static int pass_or_roll(toy_instance *instance) {
    size_t side = (size_t)instance->at[0];
    instance->at[0] = !side;
    return toy_choose(instance, side, 2) == 1 && toy_roll(instance, 6) == 0 ? (int)side : TOY_PLAYING;
}

Test(objective, one_side_may_stall_where_the_other_can_end_the_game) {
    expect_near(best_mean((toy){.turn = pass_or_roll}, MAXIMISING(EK_TURNS, best, best)), 12, 1e-13);
    expect_near(best_mean((toy){.turn = pass_or_roll}, MINIMISING(EK_TURNS, best, best)), 11, 1e-13);
    expect_refusal((toy){.turn = pass_or_roll}, MAXIMISING(EK_TURNS, best, worst), "can grow without end");
}

Test(objective, slips_lower_the_mean_and_keep_its_bound) {
    ek_strategy careless = {.player = &ek_best_player, .slips = 50};
    expect_near(best_mean((toy){.turn = pass_or_roll}, MINIMISING(EK_TURNS, careless, worst)), 90.0 / 13, 1e-13);
}

static int risk_a_pit(toy_instance *instance) {
    if (instance->at[0] == 0 && toy_choose(instance, FIRST, 2) == 0) return FIRST;
    instance->at[0] = 1;
    return TOY_PLAYING;
}

Test(objective, a_dead_end_three_sides_and_an_unknown_measure_are_refused) {
    expect_refusal((toy){.turn = risk_a_pit}, MINIMISING(EK_TURNS, best), "no game ends");
    expect_refusal((toy){.turn = pass_or_roll, .sides = 3}, MINIMISING(EK_TURNS, best), "this game has 3");
    expect_refusal((toy){.turn = one_turn_of_pig}, MAXIMISING("pionts", best), "Did you mean \"points\"");
}

static bool warns(toy rules, ek_lineup lineup) {
    ek_warnings warnings = {0};
    ek_chain_warn(toy_chain(toy_setup(rules), lineup), &warnings);
    bool found = ek_warnings_have(&warnings, "tie-break");
    ek_warnings_free(&warnings);
    return found;
}

Test(objective, a_score_that_hangs_on_ties_is_warned_of_unless_it_is_played_for) {
    cr_expect(warns((toy){one_turn_of_pig, .sides = 1}, LINEUP(best)));
    cr_expect(warns((toy){one_turn_of_pig, .sides = 1, .data = ""}, LINEUP(best)));
    cr_expect_not(warns((toy){one_turn_of_pig, .sides = 1}, MAXIMISING("points", best)));
    cr_expect_not(warns((toy){one_turn_of_pig, .sides = 1}, RANDOM_PLAY));
}

/* The score has a standard deviation of 100, and a choice that is nothing to the win adds data[0] to it. */
static int tip_the_score(toy_instance *instance) {
    const int *terms = instance->data;
    int tip = terms[0] * toy_choose(instance, FIRST, 2), score = 200 * toy_roll(instance, 2) + tip;
    if (terms[1] || toy_roll(instance, 3) == 0) (terms[1] ? toy_count : toy_measure)(instance, "score", score);
    return FIRST;
}

Test(objective, the_warning_starts_at_a_tenth_of_a_standard_deviation_either_way) {
    for (int counted = 0; counted < 2; counted++)
        for (int tip = -11; tip <= 11; tip += 2)
            cr_expect_eq(warns((toy){tip_the_score, .data = (int[]){tip, counted}}, LINEUP(best)), abs(tip) > 10);
}
