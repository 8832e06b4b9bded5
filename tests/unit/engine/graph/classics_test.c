#include <criterion/criterion.h>

#include "classics.h"

TestSuite(classics, .fini = toy_forget, .timeout = 120);

static double mean_turns(const ek_figures *figures) { return measure_named(figures, EK_TURNS)->mean; }

Test(classics, craps_is_within_its_bound_of_the_fraction) {
    const ek_figures *figures = toy_solve(craps(), RANDOM_PLAY);
    expect_near(figures->outcomes[FIRST], 244.0 / 495, figures->error_bound);
    expect_near(mean_turns(figures), 557.0 / 165, 1e-13);
    cr_expect_lt(figures->error_bound, 1e-13);
}

Test(classics, hi_ho_cherry_o_ends_for_certain) {
    const ek_figures *figures = toy_solve(cherries(), RANDOM_PLAY);
    cr_expect(figures->outcomes[FIRST] == 1 && figures->unfinished == 0);
    expect_near(mean_turns(figures), 15.801979, 5e-7);
}

Test(classics, chutes_and_ladders_alone) {
    expect_near(mean_turns(toy_solve(chutes_and_ladders(1), RANDOM_PLAY)), 39.225122, 5e-7);
}

Test(classics, chutes_and_ladders_for_two_is_one_large_component) {
    const ek_chain *chain = toy_chain(toy_setup(chutes_and_ladders(2)), RANDOM_PLAY);
    const ek_figures *figures = toy_figures(chain, EK_SOLVE_QUANTILES);
    expect_near(figures->outcomes[FIRST], 0.507911594, 5e-10);
    expect_near(mean_turns(figures), 52.154002, 5e-7);
    double chances[EK_MAX_SIDES];
    ek_error error;
    cr_assert(ek_chain_chances(chain, NULL, chances, &error));
    expect_near(chances[FIRST], figures->outcomes[FIRST], 1e-13);
}

Test(classics, first_orchard_chooses_after_a_roll) {
    expect_near(toy_solve(orchard(), LINEUP(best))->outcomes[FIRST], 0.631357307, 5e-10);
    const ek_figures *figures = toy_solve(orchard(), RANDOM_PLAY);
    expect_near(figures->outcomes[FIRST], 0.596632016, 5e-10);
    expect_near(mean_turns(figures), 21.558013, 5e-7);
}

Test(classics, shut_the_box_has_one_side) {
    expect_near(toy_solve(shut_the_box(), LINEUP(best))->outcomes[FIRST], 0.071431622, 5e-10);
}

enum { SHORT_PIG = 20 };

/* The mover's chance, by plain value iteration. Someone always gains by rolling, so this game never stalls. */
static double plain_pig(void) {
    static double wins[SHORT_PIG][SHORT_PIG][SHORT_PIG];
    for (int sweep = 0; sweep < 200; sweep++)
        for (int mine = SHORT_PIG; mine-- > 0;)
            for (int theirs = SHORT_PIG; theirs-- > 0;)
                for (int stake = SHORT_PIG - mine; stake-- > 0;) {
                    double rolling = 1 - wins[theirs][mine][0], holding = 1 - wins[theirs][mine + stake][0];
                    for (int face = 2; face <= 6; face++)
                        rolling += mine + stake + face >= SHORT_PIG ? 1 : wins[mine][theirs][stake + face];
                    wins[mine][theirs][stake] = stake > 0 && holding > rolling / 6 ? holding : rolling / 6;
                }
    return wins[0][0][0];
}

Test(classics, pig_with_both_sides_best_agrees_with_value_iteration) {
    static const int goal = SHORT_PIG;
    const ek_figures *figures = toy_solve(pig(&goal), LINEUP(best, best));
    expect_near(figures->outcomes[FIRST], plain_pig(), 1e-12);
    cr_expect_eq(figures->unfinished, 0);
}

Test(classics, pig_with_both_sides_worst_never_starts) {
    static const int goal = 12;
    cr_expect_eq(toy_solve(pig(&goal), LINEUP(worst, worst))->unfinished, 1);
}
