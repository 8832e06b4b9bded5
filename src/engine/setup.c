#include <stdlib.h>
#include <string.h>

#include "engine/game.h"

static ek_value *resolve_rules(const ek_game *game, const ek_value *given, ek_arena *arena) {
    ek_value *rules = ek_put_object(arena, NULL, NULL);
    for (size_t i = 0; i < game->rule_count; i++) {
        const ek_rule *rule = &game->rules[i];
        const ek_value *value = ek_get(given, rule->name);
        ek_put_copy(arena, rules, rule->name, value == NULL || value->kind == EK_NULL ? &rule->initial : value);
    }
    return rules;
}

ek_setup *ek_setup_open(const ek_game *game, const ek_value *given, const ek_budget *budget, ek_error *error) {
    ek_setup *setup = calloc(1, game->setup_size);
    if (setup == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    setup->game = game;
    ek_value *rules = resolve_rules(game, given, &setup->arena);
    setup->rules = rules;
    if (!setup->arena.failed && game->open(setup, rules, budget, error)) {
        if (!setup->arena.failed) return setup;
        if (game->close != NULL) game->close(setup);
    }
    if (setup->arena.failed) ek_fail_memory(error);
    ek_arena_free(&setup->arena);
    free(setup);
    return NULL;
}

void ek_setup_free(ek_setup *setup) {
    if (setup == NULL) return;
    if (setup->game->close != NULL) setup->game->close(setup);
    ek_arena_free(&setup->arena);
    free(setup);
}

const ek_rule *ek_game_rule(const ek_game *game, const char *name) {
    for (size_t i = 0; i < game->rule_count; i++)
        if (strcmp(game->rules[i].name, name) == 0) return &game->rules[i];
    return NULL;
}

void ek_game_release(const ek_game *game) {
    if (game != NULL && game->release != NULL) game->release(game);
}
