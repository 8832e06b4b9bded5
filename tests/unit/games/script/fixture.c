#include "fixture.h"

#include <stdio.h>
#include <string.h>

enum { MOST_TURNS = 50, SEED = 7 };

const ek_budget plain_budget = {.limits = {.states = 5000000, .solve_bytes = 512 * EK_MIB}};

/* The defaults of a script that declares just these rules are the values wanted. */
static ek_value *rules_from_lua(const char *rules, ek_arena *arena) {
    const char *source = ek_arena_format(arena, TURN("") " rules = {%s}", rules != NULL ? rules : "");
    ek_error error;
    const ek_game *holder = ek_script_load("script", source, strlen(source), &plain_budget, &error);
    cr_assert_not_null(holder, "%s", error.detail);
    ek_value *given = ek_put_object(arena, NULL, NULL);
    for (size_t i = 0; i < holder->rule_count; i++)
        ek_put_copy(arena, given, holder->rules[i].name, &holder->rules[i].initial);
    ek_game_release(holder);
    return given;
}

ek_setup *try_open(const char *source, const char *rules, ek_error *error) {
    const ek_game *game = ek_script_load("script", source, strlen(source), &plain_budget, error);
    if (game == NULL) return NULL;
    ek_arena arena = {0};
    ek_setup *setup = ek_setup_open(game, rules_from_lua(rules, &arena), &plain_budget, error);
    ek_arena_free(&arena);
    if (setup == NULL) ek_game_release(game);
    return setup;
}

ek_setup *open_script(const char *source, const char *rules) {
    ek_error error;
    ek_setup *setup = try_open(source, rules, &error);
    cr_assert_not_null(setup, "%s", error.detail);
    return setup;
}

ek_setup *open_bundled(const char *name, const char *rules) {
    size_t index = 0;
    while (index < ek_bundled_count() && strcmp(ek_bundled_name(index), name) != 0) index++;
    cr_assert_lt(index, ek_bundled_count(), "%s is not bundled", name);
    return open_script(ek_bundled_source(index), rules);
}

void close_script(ek_setup *setup) {
    const ek_game *game = setup->game;
    ek_setup_free(setup);
    ek_game_release(game);
}

ek_lineup lineup_of(const ek_setup *setup, const char *strategy) {
    const ek_value name = {.kind = EK_TEXT, .text = strategy != NULL ? strategy : "random"};
    ek_lineup lineup;
    ek_error error;
    cr_assert(ek_lineup_resolve(setup, &name, "strategy", &lineup, &error), "%s", error.detail);
    return lineup;
}

static void describe_state(ek_instance *table, played *game) {
    ek_arena arena = {0};
    ek_bytes text = {0};
    ek_value *holder = ek_put_object(&arena, NULL, NULL);
    cr_assert(table->setup->game->show_state(table, &arena, holder, "state", &game->error));
    ek_value_describe(ek_get(holder, "state"), &text);
    snprintf(game->state, sizeof game->state, "%s", ek_bytes_text(&text));
    ek_bytes_free(&text);
    ek_arena_free(&arena);
}

/* Saves the state, lets another table load and save it, and loads that. */
static void pass_through(ek_instance *table, ek_instance *other) {
    const ek_game *game = table->setup->game;
    ek_bytes first = {0}, second = {0};
    ek_error error;
    cr_assert(game->save(table, &first, &error) && game->load(other, first.data, first.size, &error));
    cr_assert(game->save(other, &second, &error) && game->load(table, second.data, second.size, &error));
    ek_bytes_free(&first);
    ek_bytes_free(&second);
}

static played play(const ek_setup *setup, const char *strategy, bool reloading) {
    played game = {0};
    ek_lineup lineup = lineup_of(setup, strategy);
    ek_match *match =
        ek_match_new(&(ek_players){.setup = setup, .lineup = &lineup}, MOST_TURNS, &plain_budget, &game.error);
    ek_instance *other = setup->game->open_instance(setup, &lineup, &plain_budget, &game.error);
    cr_assert(match != NULL && other != NULL, "%s", game.error.detail);
    ek_bytes words = {0};
    ek_ending ending;
    if (!reloading) ek_match_listen(match, &words);
    game.step = ek_match_begin(match, SEED, &ending, &game.error);
    while (game.step == EK_STEP_PLAYING && ek_match_turns(match) < MOST_TURNS) {
        if (reloading) pass_through(ek_match_instance(match), other);
        words.size = 0;
        game.step = ek_match_turn(match, &ending, &game.error);
    }
    game.turns = ek_match_turns(match);
    game.notices = ek_match_instance(match)->notices;
    snprintf(game.words, sizeof game.words, "%s", ek_bytes_text(&words));
    if (game.step == EK_STEP_ENDED) snprintf(game.outcome, sizeof game.outcome, "%s", setup->outcomes[ending.outcome]);
    if (game.step != EK_STEP_FAILED) describe_state(ek_match_instance(match), &game);
    ek_bytes_free(&words);
    setup->game->close_instance(other);
    ek_match_free(match);
    return game;
}

played play_both_ways(const char *source, const char *rules, const char *strategy) {
    played direct = {.step = EK_STEP_FAILED};
    ek_setup *setup = try_open(source, rules, &direct.error);
    if (setup == NULL) return direct;
    direct = play(setup, strategy, false);
    played reloaded = play(setup, strategy, true);
    close_script(setup);
    cr_expect(direct.step == reloaded.step && direct.turns == reloaded.turns, "%s", source);
    cr_expect_str_eq(direct.outcome, reloaded.outcome);
    cr_expect_str_eq(direct.state, reloaded.state);
    cr_expect_str_eq(direct.error.detail, reloaded.error.detail);
    cr_expect_str_eq(direct.error.state, reloaded.error.state);
    return direct;
}

void expect_outcome(const char *source, const char *outcome) {
    played game = play_both_ways(source, NULL, NULL);
    cr_expect_str_eq(game.outcome, outcome, "%s\ngave \"%s\" %s", source, game.outcome, game.error.detail);
}

void expect_fault(const char *source, int line, const char *cause) {
    ek_error error = play_both_ways(source, NULL, NULL).error;
    char prefix[32] = "";
    if (line > 0) snprintf(prefix, sizeof prefix, "line %d: ", line);
    bool as_expected = error.code == EK_BAD_SCRIPT && strcmp(error.field, "script") == 0 && error.line == line &&
                       strncmp(error.detail, prefix, strlen(prefix)) == 0 && strstr(error.detail, cause) != NULL;
    cr_expect(as_expected, "%.300s\nshould fail on line %d with \"%s\", but gave \"%s\"", source, line, cause,
              error.detail);
}
