#include "wire/games.h"

#include <math.h>
#include <string.h>

#include "engine/players/registry.h"
#include "games/registry.h"
#include "sheet/schema.h"
#include "wire/read/decode.h"
#include "wire/read/values/scalar.h"

static void put_if_known(ek_arena *arena, ek_value *parent, const char *name, const char *text) {
    if (text != NULL) ek_put_text(arena, parent, name, text);
}

static void put_bound(ek_arena *arena, ek_value *parent, const char *name, double bound) {
    ek_value number = ek_as_number(&(ek_value){.kind = EK_REAL, .real = bound});
    if (isfinite(bound)) ek_put_copy(arena, parent, name, &number);
}

/* `defaults` is NULL for a part of a table, which has none of its own. */
static void put_rule(ek_arena *arena, ek_value *rules, const ek_rule *rule, const ek_value *defaults) {
    static const char *const types[] = {
        [EK_RULE_INTEGER] = "integer", [EK_RULE_REAL] = "real", [EK_RULE_BOOLEAN] = "boolean",
        [EK_RULE_TEXT] = "text",       [EK_RULE_LIST] = "list", [EK_RULE_TABLE] = "table"};
    static const char *const items[] = {[EK_NO_ITEMS] = NULL, [EK_INTEGER_ITEMS] = "integer", [EK_TEXT_ITEMS] = "text"};
    ek_value *entry = ek_put_object(arena, rules, rule->name);
    const ek_value *initial = rule->derived != NULL ? ek_get(defaults, rule->name) : &rule->initial;
    ek_put_text(arena, entry, "type", types[rule->type]);
    if (ek_is_given(initial) && defaults != NULL) ek_put_copy(arena, entry, "default", initial);
    put_if_known(arena, entry, "derived", rule->derived);
    if (rule->type == EK_RULE_INTEGER || rule->type == EK_RULE_REAL || rule->items == EK_INTEGER_ITEMS) {
        put_bound(arena, entry, "min", rule->min);
        put_bound(arena, entry, "max", rule->max);
    }
    ek_value *values = rule->value_count > 0 ? ek_put_list(arena, entry, "values") : NULL;
    for (size_t i = 0; i < rule->value_count; i++) ek_put_copy(arena, values, NULL, &rule->values[i]);
    put_if_known(arena, entry, "items", items[rule->items]);
    put_if_known(arena, entry, "meaning", rule->meaning);
    ek_put_boolean(arena, entry, "tune", !rule->fixed);
    if (ek_holds_records(&rule->initial)) ek_put_boolean(arena, entry, "csv", true);
    ek_value *parts = rule->part_count > 0 ? ek_put_object(arena, entry, "parts") : NULL;
    for (size_t i = 0; i < rule->part_count; i++) put_rule(arena, parts, &rule->parts[i], NULL);
}

static void put_preset_rules(ek_arena *arena, ek_value *object, const ek_preset *preset) {
    for (size_t i = 0; i < preset->rule_count; i++)
        ek_put_copy(arena, object, preset->rules[i].name, &preset->rules[i]);
}

static bool has_own_strategy(const ek_game *game, const char *name) {
    for (size_t i = 0; i < game->strategy_count; i++)
        if (strcmp(game->strategies[i].name, name) == 0) return true;
    return false;
}

static void put_strategies(ek_arena *arena, ek_value *entry, const ek_game *game) {
    ek_value *names = ek_put_list(arena, entry, "strategies");
    for (size_t i = 0; i < ek_player_count(); i++) {
        const ek_player *player = ek_player_at(i);
        if (ek_player_applies(player, game) && !has_own_strategy(game, player->name))
            ek_put_text(arena, names, NULL, player->name);
    }
    for (size_t i = 0; i < game->strategy_count; i++) ek_put_text(arena, names, NULL, game->strategies[i].name);
}

static void put_cast(ek_arena *arena, ek_value *entry, const ek_setup *setup) {
    ek_value *sides = ek_put_list(arena, entry, "sides"), *outcomes = ek_put_list(arena, entry, "outcomes");
    ek_value *choosers = ek_put_list(arena, entry, "choosers"), *measures = ek_put_list(arena, entry, "measures");
    for (size_t i = 0; i < setup->outcome_count; i++) ek_put_text(arena, outcomes, NULL, setup->outcomes[i]);
    for (size_t i = 0; i < setup->side_count; i++) {
        ek_put_text(arena, sides, NULL, setup->outcomes[i]);
        if (((setup->choosers & ~setup->idle_sides) >> i & 1) != 0)
            ek_put_text(arena, choosers, NULL, setup->outcomes[i]);
    }
    ek_put_text(arena, measures, NULL, "turns");
    for (size_t i = 0; i < setup->measure_count; i++) ek_put_text(arena, measures, NULL, setup->measures[i]);
}

static ek_value *put_entry(ek_arena *arena, ek_value *parent, const ek_setup *setup, const ek_value *defaults) {
    const ek_game *game = setup->game;
    ek_value *entry = ek_put_object(arena, parent, NULL);
    put_if_known(arena, entry, "name", game->name);
    put_if_known(arena, entry, "title", game->title);
    put_if_known(arena, entry, "description", game->description);
    put_if_known(arena, entry, "picture", game->picture);
    ek_put_boolean(arena, entry, "hidden", game->traits.has_secrets);
    if (game->traits.has_views) ek_put_boolean(arena, entry, "views", true);
    put_cast(arena, entry, setup);
    put_strategies(arena, entry, game);
    ek_value *presets = ek_put_object(arena, entry, "presets"), *rules = ek_put_object(arena, entry, "rules");
    for (size_t i = 0; i < game->preset_count; i++)
        put_preset_rules(arena, ek_put_object(arena, presets, game->presets[i].name), &game->presets[i]);
    for (size_t i = 0; i < game->rule_count; i++) put_rule(arena, rules, &game->rules[i], defaults);
    put_if_known(arena, entry, "source", game->source);
    return entry;
}

/* `given` holds the rules under which to name the sides, or is NULL. */
static ek_value *put_game(ek_arena *arena, ek_value *parent, const ek_game *game, const ek_value *given,
                          const ek_budget *budget, ek_error *error) {
    ek_setup *setup = ek_setup_open(game, given, budget, error);
    if (setup == NULL) return NULL;
    bool derives = false;
    for (size_t i = 0; i < game->rule_count; i++) derives |= game->rules[i].derived != NULL;
    ek_setup *plain = derives && ek_first(given) != NULL ? ek_setup_open(game, NULL, budget, error) : setup;
    ek_value *entry = plain == NULL ? NULL : put_entry(arena, parent, setup, plain->rules);
    if (plain != setup) ek_setup_free(plain);
    ek_setup_free(setup);
    if (arena->failed) ek_fail_memory(error);
    return arena->failed ? NULL : entry;
}

const ek_value *ek_list_games(const ek_budget *budget, ek_arena *arena, ek_error *error) {
    ek_value *reply = ek_put_object(arena, NULL, NULL), *games = ek_put_list(arena, reply, "games");
    for (size_t i = 0; i < ek_registry_count(); i++) {
        const ek_game *game = ek_registry_open(i, budget, error);
        bool listed = game != NULL && put_game(arena, games, game, NULL, budget, error) != NULL;
        ek_game_release(game);
        if (!listed) return NULL;
    }
    return reply;
}

const ek_value *ek_describe_game(const char *name, const ek_wire_input *input, const ek_budget *budget, ek_arena *arena,
                                 ek_error *error) {
    ek_request *request = ek_decode_game(name, input != NULL ? input : &(ek_wire_input){0}, budget, error);
    if (request == NULL) return NULL;
    ek_value *given = ek_put_object(arena, NULL, NULL);
    if (request->preset != NULL) put_preset_rules(arena, given, request->preset);
    EK_EACH (rule, request->rules) {
        ek_remove(given, rule->name);
        ek_put_copy(arena, given, rule->name, rule);
    }
    const ek_value *entry = put_game(arena, NULL, request->game, given, budget, error);
    ek_request_free(request);
    return entry;
}

static bool write_and_free(const ek_value *reply, ek_arena *arena, ek_bytes *out, ek_error *error) {
    if (reply != NULL) ek_wire_json(reply, out);
    ek_arena_free(arena);
    return reply != NULL && (!out->failed || ek_fail_memory(error));
}

bool ek_wire_list_games(const ek_budget *budget, ek_bytes *out, ek_error *error) {
    ek_arena arena = {0};
    return write_and_free(ek_list_games(budget, &arena, error), &arena, out, error);
}

bool ek_wire_describe_game(const char *name, const ek_wire_input *input, const ek_budget *budget, ek_bytes *out,
                           ek_error *error) {
    ek_arena arena = {0};
    return write_and_free(ek_describe_game(name, input, budget, &arena, error), &arena, out, error);
}
