/* What must hold for every game in the registry, under seeded random rules. A new game is tested once it is listed. */
#include <math.h>

#include "ask.h"
#include "engine/graph/chain.h"
#include "games/registry.h"

TestSuite(conformance, .timeout = 300, .fini = forget_replies);

enum { GAMES = 4000, RULE_SETS = 4, TRIES = 200, MOST_TOO_LARGE = 8, MOST_STATES = 3000 };

static const ek_budget budget = {.limits = {.states = MOST_STATES, .solve_bytes = 64 * EK_MIB, .nodes = 1000000}};

/* Numbers are drawn from the low end of their range, so that exact answers stay cheap. */
static void put_random_rule(const ek_rule *rule, ek_random *random, ek_arena *arena, ek_value *rules) {
    if (rule->value_count > 0) {
        ek_put_copy(arena, rules, rule->name, &rule->values[ek_random_below(random, rule->value_count)]);
    } else if (rule->type == EK_RULE_BOOLEAN) {
        ek_put_boolean(arena, rules, rule->name, ek_random_below(random, 2));
    } else if (rule->type == EK_RULE_INTEGER && isfinite(rule->min)) {
        uint64_t span = (uint64_t)fmin(rule->max - rule->min, 7);
        ek_put_integer(arena, rules, rule->name, (int64_t)rule->min + (int64_t)ek_random_below(random, span + 1));
    }
}

/* A game of real size is small only under a preset, so every second try starts from one. */
static ek_value *random_rules(const ek_game *game, size_t tries, ek_random *random, ek_arena *arena) {
    ek_value *rules = ek_put_object(arena, NULL, NULL);
    const ek_preset *preset =
        tries % 2 == 1 && game->preset_count > 0 ? &game->presets[ek_random_below(random, game->preset_count)] : NULL;
    for (size_t i = 0; preset != NULL && i < preset->rule_count; i++)
        ek_put_copy(arena, rules, preset->rules[i].name, &preset->rules[i]);
    for (size_t i = 0; i < game->rule_count; i++)
        if (ek_get(rules, game->rules[i].name) == NULL) put_random_rule(&game->rules[i], random, arena, rules);
    return rules;
}

static bool is_small(const ek_game *game, const ek_value *rules, const char *strategy, size_t *too_large) {
    ek_lineup lineup;
    ek_error error;
    ek_setup *setup = ek_setup_open(game, rules, &budget, &error);
    ek_chain_options options = {.uses = EK_CHAIN_SOLVE, .max_transitions = 20 * MOST_STATES};
    bool valid =
        setup != NULL && ek_lineup_resolve(setup, &(ek_value){.kind = EK_TEXT, .text = strategy}, "", &lineup, &error);
    ek_chain *chain = valid ? ek_chain_build(setup, &lineup, &options, &budget, &error) : NULL;
    bool small = chain != NULL;
    *too_large += valid && !small && game->traits.has_slow_turns;
    ek_chain_free(chain);
    ek_setup_free(setup);
    return small;
}

static const char *random_strategy(const ek_game *game, size_t round, ek_random *random) {
    static const char *const common[] = {"random", "best", "worst", "best:70"};
    if (round % 2 == 1 && game->strategy_count > 0)
        return game->strategies[ek_random_below(random, game->strategy_count)].name;
    return game->traits.has_secrets || game->traits.has_views ? "random"
                                                              : common[round == 0 ? 0 : 1 + ek_random_below(random, 3)];
}

/* Calls `check` with the members of requests for every game that has small rule sets, as most must. */
static void for_each_request(uint64_t seed, void (*check)(const char *members)) {
    size_t small_games = 0;
    for (size_t index = 0; index < ek_registry_count(); index++) {
        ek_error error;
        const ek_game *game = ek_registry_open(index, &budget, &error);
        cr_assert_not_null(game, "%s", error.detail);
        ek_random random = ek_random_stream(seed, EK_STREAM_DICE, index);
        size_t checked = 0, too_large = 0;
        for (size_t tries = 0; game != NULL && checked < RULE_SETS && tries < TRIES && too_large < MOST_TOO_LARGE;
             tries++) {
            ek_arena arena = {0};
            ek_value *rules = random_rules(game, tries, &random, &arena);
            const char *strategy = random_strategy(game, checked, &random);
            if (is_small(game, rules, strategy, &too_large)) {
                check(ek_arena_format(&arena, "'game': '%s', 'rules': %s, 'strategy': '%s'", game->name, json_of(rules),
                                      strategy));
                checked++;
            }
            ek_arena_free(&arena);
        }
        cr_expect(checked == RULE_SETS || too_large == MOST_TOO_LARGE, "too few valid rule sets for %s",
                  ek_registry_name(index));
        small_games += checked > 0;
        ek_game_release(game);
    }
    cr_expect_geq(3 * small_games, 2 * ek_registry_count());
}

static void expect_whole(const ek_value *report, const char *members) {
    double total = 0;
    EK_EACH (outcome, at(report, "outcomes")) total += number_at(outcome, "probability");
    cr_expect_float_eq(total, 1, 1e-9, "%s", members);
    EK_EACH (measure, at(report, "measures")) {
        total = ek_number(at(measure, "tail"), 0);
        EK_EACH (point, at(measure, "distribution")) total += number_at(point, "probability");
        cr_expect_float_eq(total, 1, 1e-9, "%s of %s", measure->name, members);
    }
}

static void check_agreement(const char *members) {
    const ek_value *exact = ask(EK_TASK_SOLVE, "{%s}", members);
    const ek_value *played =
        ask(EK_TASK_SIMULATE, "{%s, 'games': %d, 'seed': 1, 'confidence': 0.99999}", members, GAMES);
    expect_whole(exact, members);
    expect_whole(played, members);
    EK_EACH (outcome, at(played, "outcomes")) {
        double truth = ek_number(at(ek_get(at(exact, "outcomes"), outcome->name), "probability"), 0);
        cr_expect(number_at(outcome, "interval/0") <= truth + 1e-9 && truth - 1e-9 <= number_at(outcome, "interval/1"),
                  "%s of %s", outcome->name, members);
    }
    EK_EACH (measure, at(exact, "measures")) {
        const ek_value *sampled = ek_get(at(played, "measures"), measure->name);
        double games = GAMES * ek_number(at(measure, "share"), 1);
        if (games < 100) continue;
        cr_expect_float_eq(number_at(sampled, "mean"), number_at(measure, "mean"),
                           5 * number_at(measure, "stddev") / sqrt(games) + 1e-9, "%s of %s", measure->name, members);
        cr_expect_geq(number_at(sampled, "min"), number_at(measure, "min"), "%s of %s", measure->name, members);
        cr_expect_leq(number_at(sampled, "max"), ek_number(at(measure, "max"), INFINITY));
    }
}

Test(conformance, simulation_agrees_with_the_exact_answer_and_both_add_up) { for_each_request(1, check_agreement); }

static bool can_happen(const ek_value *measure, double value) {
    EK_EACH (point, at(measure, "distribution")) {
        if (number_at(point, "value") == value) return number_at(point, "probability") > 0;
    }
    return false;
}

static void check_replay(const char *members) {
    const ek_value *exact = ask(EK_TASK_SOLVE, "{%s}", members),
                   *replay = ask(EK_TASK_REPLAY, "{%s, 'seed': 7}", members);
    expect_same(replay, ask(EK_TASK_REPLAY, "{%s, 'seed': 7}", members));
    cr_expect_gt(number_at(ek_get(at(exact, "outcomes"), text_at(replay, "outcome")), "probability"), 0, "%s", members);
    if (strcmp(text_at(replay, "outcome"), "unfinished") == 0) return;
    cr_expect_eq(count_at(replay, "moves"), number_at(replay, "measures/turns"));
    EK_EACH (move, at(replay, "moves")) cr_expect(*text_at(move, "text") != '\0' && at(move, "state") != NULL);
    EK_EACH (measure, at(exact, "measures")) {
        const ek_value *value = ek_get(at(replay, "measures"), measure->name);
        cr_expect(value == NULL || can_happen(measure, ek_number(value, 0)), "%s of %s", measure->name, members);
    }
}

Test(conformance, a_replay_repeats_and_ends_in_a_way_that_the_rules_allow) { for_each_request(2, check_replay); }
