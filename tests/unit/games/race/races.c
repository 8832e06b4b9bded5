#include "races.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "engine/match.h"

const ek_budget no_limits = {0};

static void put_count(ek_arena *arena, ek_value *rules, const char *name, unsigned count) {
    if (count != 0) ek_put_integer(arena, rules, name, count);
}

static void put_keyword(ek_arena *arena, ek_value *rules, const char *name, const char *keyword) {
    if (keyword != NULL) ek_put_text(arena, rules, name, keyword);
}

static ek_value *rules_as_value(ek_arena *arena, const race_rules *rules) {
    ek_value *given = ek_put_object(arena, NULL, NULL);
    put_count(arena, given, "board_length", rules->length);
    put_count(arena, given, "colours", rules->colours);
    put_count(arena, given, "fishers", rules->fishers);
    put_count(arena, given, "fish_start", rules->start);
    ek_value *starts = rules->starts[0] != 0 ? ek_put_list(arena, given, "fish_start") : NULL;
    for (size_t i = 0; i < EK_COUNT(rules->starts); i++) put_count(arena, starts, NULL, rules->starts[i]);
    ek_value *names = rules->names[0] != NULL ? ek_put_list(arena, given, "colours") : NULL;
    for (size_t i = 0; i < EK_COUNT(rules->names); i++) put_keyword(arena, names, NULL, rules->names[i]);
    put_keyword(arena, given, "caught_roll", rules->caught_roll);
    put_keyword(arena, given, "safe_roll", rules->safe_roll);
    put_keyword(arena, given, "tie", rules->tie);
    return given;
}

ek_setup *try_race(const race_rules *rules, ek_error *error) {
    ek_arena arena = {0};
    ek_setup *setup = ek_setup_open(&ek_race_game, rules_as_value(&arena, rules), &no_limits, error);
    ek_arena_free(&arena);
    return setup;
}

ek_setup *open_race(const race_rules *rules) {
    ek_error error = {0};
    ek_setup *setup = try_race(rules, &error);
    cr_assert_not_null(setup, "%s", error.detail);
    return setup;
}

ek_lineup lineup_for(const ek_setup *setup, const char *strategy) {
    ek_value name = {.kind = EK_TEXT, .text = strategy};
    ek_lineup lineup;
    ek_error error = {0};
    cr_assert(ek_lineup_resolve(setup, strategy ? &name : NULL, "strategy", &lineup, &error), "%s", error.detail);
    return lineup;
}

race_plan plan_for(const ek_setup *setup, const char *strategy) {
    ek_lineup lineup = lineup_for(setup, strategy);
    race_plan plan;
    cr_assert(race_make_plan(race_setup_of(setup), &lineup, &plan));
    return plan;
}

static unsigned from_one_to(ek_random *random, unsigned most) { return 1 + (unsigned)ek_random_below(random, most); }

/* Small numbers are as likely as large ones, digit for digit. */
static unsigned of_any_size(ek_random *random, unsigned most) {
    return (unsigned)pow(most + 1, (double)ek_random_below(random, 1000) / 1000);
}

race_rules random_rules(ek_random *random, unsigned max_length, unsigned max_colours) {
    static const char *const ties[] = {"fish", "fishers", "draw"}, *const strategies[] = {"random", "front", "back"};
    race_rules rules = {.length = of_any_size(random, max_length)};
    rules.colours = max_colours - of_any_size(random, max_colours - 1) + 1;
    if (ek_random_below(random, 2)) rules.colours = 1 + of_any_size(random, max_colours - 1);
    rules.fishers = of_any_size(random, rules.colours - 1);
    if (ek_random_below(random, 3) == 0) {
        rules.start = from_one_to(random, rules.length);
    } else {
        for (unsigned i = 0; i < rules.colours - rules.fishers; i++)
            rules.starts[i] = from_one_to(random, rules.length);
    }
    rules.caught_roll = ek_random_below(random, 2) ? "boat" : "nothing";
    rules.safe_roll = ek_random_below(random, 3) ? "any_fish" : "nothing";
    rules.tie = ties[ek_random_below(random, EK_COUNT(ties))];
    rules.strategy = strategies[ek_random_below(random, EK_COUNT(strategies))];
    return rules;
}

const char *describe_rules(const race_rules *rules) {
    static char text[1024];
    ek_arena arena = {0};
    ek_bytes words = {0};
    ek_value_describe(rules_as_value(&arena, rules), &words);
    snprintf(text, sizeof text, "%s, under %s", ek_bytes_text(&words), rules->strategy ? rules->strategy : "random");
    ek_bytes_free(&words);
    ek_arena_free(&arena);
    return text;
}

ek_tally play_by_kernel(const race_rules *rules, const race_backend *backend, ek_block block) {
    ek_setup *setup = open_race(rules);
    ek_lineup lineup = lineup_for(setup, rules->strategy);
    race_plan plan = plan_for(setup, rules->strategy);
    ek_tally tally = {0};
    ek_error error;
    cr_assert(backend != NULL ? race_play_block(backend, &plan, &block, &tally, &no_limits, &error)
                              : ek_race_game.kernel->play(setup, &lineup, &block, &tally, &no_limits, &error));
    ek_setup_free(setup);
    return tally;
}

ek_tally play_by_instance(const race_rules *rules, ek_block block) {
    ek_setup *setup = open_race(rules);
    ek_lineup lineup = lineup_for(setup, rules->strategy);
    ek_tally tally = {0};
    ek_error error;
    cr_assert(
        ek_match_play_block(&(ek_players){.setup = setup, .lineup = &lineup}, &block, &tally, &no_limits, &error));
    ek_setup_free(setup);
    return tally;
}

bool same_tallies(ek_tally left, ek_tally right) {
    ek_bytes packed[2] = {0};
    ek_tally_pack(&left, &packed[0]);
    ek_tally_pack(&right, &packed[1]);
    bool same = packed[0].size == packed[1].size && memcmp(packed[0].data, packed[1].data, packed[0].size) == 0;
    ek_bytes_free(&packed[0]);
    ek_bytes_free(&packed[1]);
    ek_tally_free(&left);
    ek_tally_free(&right);
    return same;
}

uint64_t games_with(const ek_tally *tally, const char *measure, int64_t value) {
    const ek_measure_tally *found = ek_tally_find(tally, measure);
    for (size_t i = 0; found != NULL && i < found->bin_count; i++) {
        if (found->bins[i].value == value) return found->bins[i].count;
    }
    return 0;
}

double misfit(const uint64_t *counts, const double *chances, size_t size) {
    const double fewest = 20; /* expected in a group of neighbours, for the chi-squared law to hold */
    double total = 0, sum = 0, groups = 0, seen = 0, expected = 0;
    for (size_t i = 0; i < size; i++) total += (double)counts[i];
    double unassigned = total;
    for (size_t i = 0; i < size; i++) {
        if (chances[i] == 0 && counts[i] != 0) return INFINITY;
        seen += (double)counts[i];
        expected += chances[i] * total;
        unassigned -= chances[i] * total;
        if (i + 1 < size && (expected < fewest || unassigned < fewest)) continue;
        sum += (seen - expected) * (seen - expected) / expected;
        groups++;
        seen = expected = 0;
    }
    if (groups < 2) return 0;
    double variance = 2 / (9 * (groups - 1)); /* Wilson and Hilferty's cube root */
    return (cbrt(sum / (groups - 1)) - 1 + variance) / sqrt(variance);
}
