#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

#include "live.h"

TestSuite(handfuls, .fini = toy_forget, .timeout = 120);

static int tenzi(toy_instance *instance) {
    int64_t faces[10];
    int seen[6] = {0}, most = 0;
    size_t count = 10 - (size_t)instance->at[0];
    toy_handful(instance, (ek_handful){EK_DICE, count, 6, NULL, NULL}, faces);
    for (size_t die = 0; die < count; die++)
        if (++seen[faces[die]] > most) most = seen[faces[die]];
    instance->at[0] += instance->at[0] == 0 ? most : seen[0];
    return instance->at[0] == 10 ? FIRST : TOY_PLAYING;
}

Test(handfuls, tenzi_takes_15_35_rolls_and_a_branch_for_each_distinct_result) {
    ek_chain_options options = {.uses = EK_CHAIN_SOLVE, .max_transitions = 1 + 3003 + 3002};
    const ek_chain *chain = toy_chain_with(toy_setup((toy){.turn = tenzi}), RANDOM_PLAY, options);
    expect_near(ek_find_measure(toy_figures(chain, EK_SOLVE_QUANTILES), EK_TURNS)->mean, 15.34848, 5e-6);
}

static int bet_on_a_hand(toy_instance *instance) {
    int64_t hand[3], faces[2], sum;
    toy_handful(instance, (ek_handful){EK_DEAL, 3, 3, (const uint64_t[]){4, 1, 3}, NULL}, hand);
    toy_handful(instance, (ek_handful){EK_DICE, 2, 3, (const uint64_t[]){1, 2, 1}, NULL}, faces);
    bool bets_high = toy_choose(instance, FIRST, 2) == 1;
    toy_handful(instance, (ek_handful){EK_DICE_SUM, 2, 4, NULL, NULL}, &sum);
    toy_measure(instance, "total", sum += hand[0] + faces[1]);
    return (sum > 8) == bets_high ? FIRST : SECOND;
}

Test(handfuls, live_play_finds_the_choice_that_follows_them) {
    expect_live_play_to_follow(toy_setup((toy){.turn = bet_on_a_hand}), LINEUP(best));
}

/* `data` is the face that rolls again. */
static int roll_on(toy_instance *instance) {
    int total = 0, face;
    do {
        total += face = 1 + toy_roll(instance, 6);
    } while (face == *(const int *)instance->data);
    return total;
}

static int exploding_duel(toy_instance *instance) {
    int first = roll_on(instance), second = roll_on(instance);
    toy_measure(instance, "first", first);
    toy_measure(instance, "close", abs(first - second) < 2);
    toy_count(instance, "loss", -second);
    return first > second ? FIRST : first < second ? SECOND : DRAW;
}

Test(handfuls, dice_that_roll_again_are_followed_until_the_rest_is_within_the_bound) {
    const ek_figures *figures = toy_solve((toy){exploding_duel, .data = &(int){6}}, RANDOM_PLAY);
    expect_near(figures->outcomes[DRAW], 1.0 / 7, figures->error_bound);
    cr_expect(figures->unfinished == 0 && figures->error_bound < 1e-12);
    const ek_measure_figures *first = ek_find_measure(figures, "first"), *close = ek_find_measure(figures, "close");
    const ek_measure_figures *loss = ek_find_measure(figures, "loss");
    expect_near(first->mean, 4.2, 1e-13);
    expect_near(loss->mean, -4.2, 1e-13);
    cr_expect(first->unbounded && !first->unbounded_below && first->min == 1 && first->share == 1);
    cr_expect(!close->unbounded && close->max == 1);
    cr_expect(loss->unbounded_below && !loss->unbounded && loss->max == -1);
    figures = toy_solve((toy){exploding_duel, .data = &(int){1}}, RANDOM_PLAY);
    expect_near(ek_find_measure(figures, "first")->mean, 4.2, 1e-13);
}

static int doubles_roll_again(toy_instance *instance) {
    int64_t faces[2];
    int rolls = 0;
    do {
        toy_handful(instance, (ek_handful){EK_DICE, 2, 6, NULL, NULL}, faces);
        rolls++;
    } while (faces[0] == 5 && faces[1] == 5);
    toy_measure(instance, "rolls", rolls);
    return toy_roll(instance, 100) < 50 ? FIRST : SECOND;
}

Test(handfuls, a_turn_without_end_is_noticed_before_its_thousandth_roll_is_listed) {
    ek_chain_options options = {.uses = EK_CHAIN_SOLVE, .max_transitions = 30000, .may_truncate = true};
    const ek_chain *chain = toy_chain_with(toy_setup((toy){.turn = doubles_roll_again}), RANDOM_PLAY, options);
    expect_near(ek_find_measure(toy_figures(chain, EK_SOLVE_QUANTILES), "rolls")->mean, 36.0 / 35, 1e-14);
}

static int up_to_sixty_sixes(toy_instance *instance) {
    int sixes = 0;
    while (sixes < 60 && toy_roll(instance, 6) == 5) sixes++;
    toy_measure(instance, "sixes", sixes);
    return sixes == 60 ? SECOND : FIRST;
}

Test(handfuls, a_long_run_that_has_an_end_is_followed_to_it) {
    const ek_figures *figures = toy_solve((toy){.turn = up_to_sixty_sixes}, RANDOM_PLAY);
    cr_expect(!ek_find_measure(figures, "sixes")->unbounded && ek_find_measure(figures, "sixes")->max == 60);
    expect_near(figures->outcomes[SECOND] * pow(6, 60), 1, 1e-13);
}

static int wait_for_a_huge_roll(toy_instance *instance) {
    return roll_on(instance) > ((const int *)instance->data)[1] ? FIRST : TOY_PLAYING;
}

Test(handfuls, a_game_that_hangs_on_the_runs_left_out_is_refused) {
    ek_chain_options options = {.uses = EK_CHAIN_SOLVE, .may_truncate = true};
    for (int goal = 100; goal <= 200; goal += 100) {
        const ek_setup *setup = toy_setup((toy){wait_for_a_huge_roll, .data = (int[]){6, goal}});
        cr_expect_not_null(strstr(toy_refusal(setup, RANDOM_PLAY, options, &direct_budget).detail, "rarest runs"));
    }
}

/* A six rolls again in the next turn, and so does a five if the side likes. */
static int one_roll_a_turn(toy_instance *instance) {
    int face = 1 + toy_roll(instance, 6);
    instance->at[0] += face;
    toy_count(instance, "rolls", 1);
    if (face == 6 || (face == 5 && toy_choose(instance, FIRST, 2) == 1)) return TOY_PLAYING;
    toy_measure(instance, "total", instance->at[0]);
    return instance->at[0] > 3 ? FIRST : SECOND;
}

Test(handfuls, states_without_end_are_listed_until_no_choice_could_make_the_rest_matter) {
    const ek_figures *figures = toy_solve((toy){.turn = one_roll_a_turn}, MAXIMISING("total", best));
    expect_near(figures->outcomes[FIRST], 0.5, figures->error_bound);
    expect_near(ek_find_measure(figures, "total")->mean, 3.5 * 1.5, 1e-13);
    expect_near(ek_find_measure(figures, "rolls")->mean, 1.5, 1e-13);
    for (size_t i = 0; i < figures->measure_count; i++)
        cr_expect(figures->measures[i].unbounded && figures->measures[i].min == 1, "%s", figures->measures[i].name);
    cr_expect_eq(figures->unfinished, 0);
}
