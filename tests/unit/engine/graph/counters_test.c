#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "live.h"
#include "rooms.h"

TestSuite(counters, .fini = toy_forget, .timeout = 120);

static int64_t value_of(const game_end *end, const char *name) {
    if (name[0] == 'p') return end->prize == NO_PRIZE ? EK_NO_VALUE : end->prize;
    return name[0] == 'o' ? end->outcome : name[0] == 't' ? end->turns : end->gold;
}

static void expect_measure_of(const game_end *ends, size_t count, const ek_figures *figures, const char *name) {
    enum { OFFSET = 256 };
    double chances[2 * OFFSET] = {0}, total = 0, mean = 0, variance = 0;
    for (size_t i = 0; i < count; i++)
        if (value_of(&ends[i], name) != EK_NO_VALUE) chances[OFFSET + value_of(&ends[i], name)] += ends[i].chance;
    for (int i = 0; i < 2 * OFFSET; i++) total += chances[i];
    const ek_measure_figures *found = ek_find_measure(figures, name);
    expect_near(found != NULL, total > 0, 0);
    if (found == NULL) return;
    for (int i = 0; i < 2 * OFFSET; i++) mean += chances[i] / total * (i - OFFSET);
    for (int i = 0; i < 2 * OFFSET; i++) variance += chances[i] / total * (i - OFFSET - mean) * (i - OFFSET - mean);
    expect_near(found->mean, mean, 1e-8);
    expect_near(found->stddev * found->stddev, variance, 1e-7);
    double listed = found->tail;
    for (const ek_point *point = found->points; point < found->points + found->point_count; point++) {
        expect_near(point->probability, chances[OFFSET + point->value] / total, 1e-9);
        listed += point->probability;
    }
    expect_near(listed, 1, 3e-12);
    expect_near(found->tail, 0, 1e-12);
    if (!found->unbounded_below)
        expect_near(chances[OFFSET + found->min] > 0 && chances[OFFSET + found->min - 1] == 0, 1, 0);
    if (!found->unbounded) expect_near(chances[OFFSET + found->max] > 0 && chances[OFFSET + found->max + 1] == 0, 1, 0);
}

static void expect_figures_of(const game_end *ends, size_t count, const ek_figures *figures) {
    double total = 0, first = 0;
    for (size_t i = 0; i < count; i++) {
        total += ends[i].chance;
        first += ends[i].outcome == FIRST ? ends[i].chance : 0;
    }
    expect_near(figures->outcomes[FIRST], first / total, 1e-9);
    expect_measure_of(ends, count, figures, "gold");
    expect_measure_of(ends, count, figures, "prize");
    expect_measure_of(ends, count, figures, EK_TURNS);
}

static void expect_groups_of(const game_end *ends, size_t count, const ek_figures *figures, const char *by) {
    game_end *members = malloc(count * sizeof *members);
    double shares = 0;
    for (const ek_group_figures *group = figures->groups; group < figures->groups + figures->group_count; group++) {
        shares += group->share;
        if (group->share < 1e-4) continue;
        size_t member_count = 0;
        double share = 0;
        for (size_t i = 0; i < count; i++) {
            if (value_of(&ends[i], by) != (group->missing ? EK_NO_VALUE : group->value)) continue;
            members[member_count++] = ends[i];
            share += ends[i].chance;
        }
        expect_near(group->share, share, 1e-12);
        expect_figures_of(members, member_count, &group->figures);
    }
    expect_near(shares, 1, 1e-12);
    free(members);
}

Test(counters, random_games_have_the_figures_of_a_plain_count_as_a_whole_and_in_groups) {
    const char *const groupings[] = {EK_BY_OUTCOME, "prize", "gold", EK_TURNS};
    for (uint64_t seed = 0; seed < 12; seed++) {
        rooms plan = random_rooms(seed);
        size_t count;
        const game_end *ends = list_game_ends(&plan, &count);
        for (size_t i = 0; i < EK_COUNT(groupings); i++) {
            ek_chain_options options = {.uses = EK_CHAIN_SOLVE, .by = groupings[i]};
            const ek_figures *figures =
                toy_figures(toy_chain_with(toy_setup(rooms_game(&plan)), RANDOM_PLAY, options), EK_SOLVE_DISTRIBUTIONS);
            expect_near(figures->states, ROOMS / 2.0, ROOMS / 2.0);
            if (i == 0) expect_figures_of(ends, count, figures);
            expect_groups_of(ends, count, figures, groupings[i]);
        }
        toy_forget();
    }
}

Test(counters, walks_through_the_graph_count_and_group_as_the_solver_does) {
    rooms plan = random_rooms(3);
    ek_chain_options options = {.uses = EK_CHAIN_SOLVE | EK_CHAIN_PLAY, .by = EK_BY_OUTCOME};
    const ek_chain *chain = toy_chain_with(toy_setup(rooms_game(&plan)), LINEUP(best), options);
    const ek_figures *exact = toy_figures(chain, EK_SOLVE_DISTRIBUTIONS);
    ek_tally tally = {0};
    ek_tally_group_by(&tally, EK_BY_OUTCOME);
    ek_error error;
    cr_assert(ek_chain_play(chain, &(ek_block){.seed = 1, .games = 50000, .max_turns = 1000}, &tally, &direct_budget,
                            &error));
    cr_assert_eq(tally.group_count, 2);
    expect_tally_to_match(&tally, exact);
    for (size_t i = 0; i < 2; i++) expect_tally_to_match(&tally.groups[i].tally, &exact->groups[i].figures);
    ek_tally_free(&tally);
}

static int score_a_huge_die(toy_instance *instance) {
    toy_measure(instance, "score", toy_roll(instance, 3000) - 1000);
    return FIRST;
}

Test(counters, thousands_of_values_are_grouped_in_the_same_ranges_exactly_and_in_play) {
    ek_chain_options options = {.uses = EK_CHAIN_SOLVE | EK_CHAIN_PLAY, .by = "score"};
    const ek_chain *chain = toy_chain_with(toy_setup((toy){.turn = score_a_huge_die}), RANDOM_PLAY, options);
    const ek_figures *exact = toy_figures(chain, EK_SOLVE_DISTRIBUTIONS);
    cr_expect(exact->group_width == 10 && exact->group_count == 300 && exact->groups[0].value == -1000);
    expect_near(ek_find_measure(&exact->groups[0].figures, "score")->mean, -995.5, 1e-12);
    ek_tally plain = {0}, grouped = {0};
    ek_tally_group_by(&grouped, "score");
    ek_block block = {.seed = 1, .games = 10000, .max_turns = 9};
    ek_error error;
    cr_assert(ek_chain_play(chain, &block, &plain, &direct_budget, &error));
    cr_assert(ek_chain_play(chain, &block, &grouped, &direct_budget, &error));
    cr_expect(grouped.group_width == 10 && grouped.group_count == 300);
    cr_expect(ek_tally_find(&plain, "score")->sum == ek_tally_find(&grouped, "score")->sum);
    ek_tally_free(&plain);
    ek_tally_free(&grouped);
}

static int count_for_ages(toy_instance *instance) {
    instance->at[0] = !instance->at[0];
    if (instance->at[0]) toy_count(instance, "days", 3);
    if (toy_happens(instance, 1, 1000000000)) toy_count(instance, "comets", 1);
    return toy_happens(instance, 1, 1000000000) ? FIRST : TOY_PLAYING;
}

Test(counters, a_game_of_a_billion_turns_has_exact_means_and_rare_counts) {
    const ek_figures *figures = toy_solve((toy){.turn = count_for_ages}, RANDOM_PLAY);
    const ek_measure_figures *days = ek_find_measure(figures, "days"), *comets = ek_find_measure(figures, "comets");
    expect_near(days->mean, 1.5e9 + 0.75, 1e-4);
    cr_expect(days->unbounded && days->min == 3 && days->point_count == EK_MAX_VALUES && days->tail > 0.99);
    expect_near(comets->mean, 1, 1e-12);
    expect_near(comets->points[2].probability, 0.125, 1e-8);
}

static int step_round_a_ring(toy_instance *instance) {
    int next = (instance->at[0] + 1 + toy_roll(instance, 2)) % 5;
    toy_count(instance, "place", next - instance->at[0]);
    instance->at[0] = next;
    return toy_happens(instance, 1, 4) ? FIRST : TOY_PLAYING;
}

Test(counters, circles_that_add_up_to_nothing_leave_the_range_bounded) {
    const ek_measure_figures *place =
        ek_find_measure(toy_solve((toy){.turn = step_round_a_ring}, RANDOM_PLAY), "place");
    cr_expect(!place->unbounded && !place->unbounded_below && place->min == 0 && place->max == 4);
}

static int land_on_a_square(toy_instance *instance) {
    char name[16];
    snprintf(name, sizeof name, "square%d", toy_roll(instance, 300));
    toy_count(instance, name, 1);
    return ++instance->at[0] == 3 ? FIRST : TOY_PLAYING;
}

Test(counters, hundreds_of_them_add_no_states) {
    const ek_figures *figures = toy_solve((toy){.turn = land_on_a_square}, RANDOM_PLAY);
    cr_expect(figures->states == 3 && figures->measure_count == 301);
    expect_near(ek_find_measure(figures, "square299")->mean, 0.01, 1e-15);
}

static int count_a_fortune(toy_instance *instance) {
    toy_count(instance, "gold", EK_MAX_MEASURE_VALUE);
    if (instance->data != NULL) toy_measure(instance, "gold", 1);
    return ++instance->at[0] == 2 ? FIRST : TOY_PLAYING;
}

Test(counters, overflow_a_returned_counter_and_an_unknown_grouping_are_refused_by_name) {
    const ek_setup *setup = toy_setup((toy){.turn = count_a_fortune});
    cr_expect_not_null(
        strstr(toy_refusal(setup, RANDOM_PLAY, FOR_SOLVING, &direct_budget).detail, "\"gold\" overflows"));
    ek_tally tally = {0};
    ek_error error;
    cr_expect_not(ek_chain_play(toy_chain(setup, RANDOM_PLAY), &(ek_block){.games = 1, .max_turns = 9}, &tally,
                                &direct_budget, &error));
    cr_expect_not_null(strstr(error.detail, "\"gold\" overflows"));
    error = toy_refusal(setup, RANDOM_PLAY, (ek_chain_options){EK_CHAIN_SOLVE, .by = "glod"}, &direct_budget);
    cr_expect(strcmp(error.field, "by") == 0 && strstr(error.detail, "\"gold\"") != NULL, "%s", error.detail);
    error =
        toy_refusal(toy_setup((toy){.turn = count_a_fortune, .data = ""}), RANDOM_PLAY, FOR_SOLVING, &direct_budget);
    cr_expect_not_null(strstr(error.detail, "both counts \"gold\""));
}
