#include <criterion/criterion.h>
#include <math.h>

#include "toy.h"

TestSuite(cycles, .fini = toy_forget, .timeout = 120);

#define TRILLION UINT64_C(1000000000000)

/* Once in `rarity` turns, the game ends: the first side wins a third of those. */
static int end_rarely(toy_instance *instance, uint64_t rarity) {
    return toy_happens(instance, 1, rarity) ? toy_roll(instance, 3) > 0 : TOY_PLAYING;
}

static void expect_rare_ending(const ek_figures *figures, double rarity) {
    const ek_measure_figures *turns = measure_named(figures, EK_TURNS);
    expect_near(figures->outcomes[FIRST], 1.0 / 3, figures->error_bound);
    expect_near(turns->mean / rarity, 1, 1e-10);
    expect_near(turns->stddev / sqrt(rarity * (rarity - 1)), 1, 1e-10);
    cr_expect(figures->unfinished == 0 && turns->unbounded && turns->min == 1);
}

static int stand_still(toy_instance *instance) { return end_rarely(instance, TRILLION); }

Test(cycles, a_state_that_is_left_once_in_a_trillion_turns) {
    const ek_figures *figures = toy_solve((toy){.turn = stand_still}, RANDOM_PLAY);
    expect_rare_ending(figures, TRILLION);
    const ek_measure_figures *turns = measure_named(figures, EK_TURNS);
    cr_expect_eq(turns->point_count, EK_MAX_VALUES);
    expect_near(turns->tail, 1 - 1e-8, 1e-11);
}

typedef struct {
    int side;
    uint64_t rarity;
} torus;

static int wander_on_torus(toy_instance *instance) {
    const torus *shape = instance->data;
    int way = toy_roll(instance, 4);
    instance->at[way / 2] = (instance->at[way / 2] + (way % 2 ? 1 : shape->side - 1)) % shape->side;
    return end_rarely(instance, shape->rarity);
}

Test(cycles, a_torus_of_any_stiffness_has_a_geometric_length) {
    static const torus shapes[] = {{2, INT64_MAX}, {20, TRILLION}, {36, 2000}, {60, 100}, {60, 10}};
    for (size_t i = 0; i < EK_COUNT(shapes); i++) {
        const ek_chain *chain = toy_chain(toy_setup((toy){.turn = wander_on_torus, .data = &shapes[i]}), RANDOM_PLAY);
        expect_rare_ending(toy_figures(chain, EK_SOLVE_QUANTILES), (double)shapes[i].rarity);
    }
}

enum { STAKE = 1000, FORTUNE = 4000 };

static int fair_bets(toy_instance *instance) {
    int purse = STAKE + (instance->at[0] += 2 * toy_roll(instance, 2) - 1);
    return purse == FORTUNE ? FIRST : purse == 0 ? SECOND : TOY_PLAYING;
}

Test(cycles, a_long_gamblers_ruin_is_not_taken_for_settled_while_it_moves_slowly) {
    const ek_figures *figures = toy_solve((toy){.turn = fair_bets}, RANDOM_PLAY);
    const ek_measure_figures *turns = measure_named(figures, EK_TURNS);
    double mean = (double)STAKE * (FORTUNE - STAKE);
    expect_near(figures->outcomes[FIRST], (double)STAKE / FORTUNE, figures->error_bound);
    expect_near(turns->mean / mean, 1, 1e-11);
    expect_near(turns->stddev / sqrt(mean * (pow(STAKE, 2) + pow(FORTUNE - STAKE, 2) - 2) / 3), 1, 1e-11);
    cr_expect(turns->min == STAKE && turns->points[0].value == STAKE && turns->point_count == EK_MAX_VALUES);
}

enum { LAP = 20000 };

static int run_laps(toy_instance *instance) {
    instance->at[0] = (instance->at[0] + 1) % LAP;
    return instance->at[0] == 0 ? end_rarely(instance, 2) : TOY_PLAYING;
}

Test(cycles, a_long_lap_lists_only_the_turns_at_which_it_can_end) {
    const ek_figures *figures = toy_solve((toy){.turn = run_laps}, RANDOM_PLAY);
    const ek_measure_figures *turns = measure_named(figures, EK_TURNS);
    expect_near(figures->outcomes[FIRST], 1.0 / 3, figures->error_bound);
    expect_near(turns->mean, 2 * LAP, 1e-7);
    cr_expect(turns->point_count == 40 && turns->points[2].value == 3 * LAP);
    expect_near(turns->points[2].probability, 0.125, 1e-15);
}

static int circle_for_ever(toy_instance *instance) {
    instance->at[0] = toy_roll(instance, 3);
    return TOY_PLAYING;
}

Test(cycles, a_game_that_never_ends_is_all_unfinished_and_has_no_measures) {
    const ek_figures *figures = toy_solve((toy){.turn = circle_for_ever}, LINEUP(best));
    cr_expect(figures->unfinished == 1 && figures->measure_count == 0);
}

/* Each turn ends the game once in twelve, and falls into a pit twice as often. */
static int end_or_fall(toy_instance *instance) {
    if (instance->at[1] == 1) return circle_for_ever(instance);
    int result = toy_spin(instance, (const uint64_t[]){1, 2, 9}, 3);
    instance->at[1] = result == 1;
    return result == 0 ? FIRST : TOY_PLAYING;
}

Test(cycles, endless_play_keeps_its_share_and_stays_out_of_the_measures) {
    const ek_figures *figures = toy_solve((toy){.turn = end_or_fall}, RANDOM_PLAY);
    const ek_measure_figures *turns = measure_named(figures, EK_TURNS);
    expect_near(figures->unfinished, 2.0 / 3, figures->error_bound);
    expect_near(turns->mean, 4, 1e-14);
    expect_near(turns->points[0].probability, 0.25, 1e-15);
    expect_near(turns->tail, pow(0.75, (double)turns->point_count), 1e-15);
    cr_expect(turns->tail <= 1e-12 && turns->share == 1);
}

static int end_or_fall_at_once(toy_instance *instance) {
    if (instance->at[1] == 1) return circle_for_ever(instance);
    instance->at[1] = 1;
    return toy_happens(instance, 1, TRILLION) ? FIRST : TOY_PLAYING;
}

Test(cycles, a_cycle_that_cannot_end_does_not_make_the_turns_unbounded) {
    const ek_measure_figures *turns =
        measure_named(toy_solve((toy){.turn = end_or_fall_at_once}, RANDOM_PLAY), EK_TURNS);
    cr_expect(!turns->unbounded && turns->max == 1 && turns->points[0].probability == 1);
}

/* Half of the games end at once, and the others wait for forty sixes in a row. */
static int now_or_forty_sixes(toy_instance *instance) {
    if (instance->at[1] == 0 && toy_roll(instance, 2) == 0) return FIRST;
    instance->at[1] = 1;
    instance->at[0] = toy_roll(instance, 6) == 5 ? instance->at[0] + 1 : 0;
    return instance->at[0] == 40 ? SECOND : TOY_PLAYING;
}

Test(cycles, a_very_rare_ending_is_listed_after_a_common_one) {
    const ek_figures *figures = toy_solve((toy){.turn = now_or_forty_sixes}, RANDOM_PLAY);
    const ek_measure_figures *turns = measure_named(figures, EK_TURNS);
    expect_near(figures->outcomes[SECOND], 0.5, figures->error_bound);
    expect_near(turns->mean / (0.5 * 1.2 * pow(6, 40)), 1, 1e-12);
    expect_near(turns->points[EK_MAX_VALUES - 1].probability / (0.5 * 5 * pow(6, -41)), 1, 1e-9);
}

/* It falls into a pit after some 10^12 turns, and ends first only with a chance near the least that a double holds. */
static int fall_slowly(toy_instance *instance) {
    if (instance->at[1] == 1) return TOY_PLAYING;
    if (instance->at[0] == 16) return FIRST;
    instance->at[0] = toy_happens(instance, 1, UINT64_C(1) << 60) ? instance->at[0] + 1 : 0;
    instance->at[1] = toy_happens(instance, 1, TRILLION);
    return TOY_PLAYING;
}

Test(cycles, a_distribution_whose_chances_underflow_does_not_go_on_for_ever) {
    const ek_measure_figures *turns = measure_named(toy_solve((toy){.turn = fall_slowly}, RANDOM_PLAY), EK_TURNS);
    cr_expect(turns->min == 17 && turns->tail > 0.99);
}
