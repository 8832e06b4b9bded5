#include "engine/players/strategy.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text/text.h"
#include "engine/players/registry.h"

const ek_player *ek_player_of(const ek_strategy *strategy) {
    return strategy->player != NULL ? strategy->player : &ek_random_player;
}

ek_strategy ek_strategy_of(const ek_player *player) {
    return (ek_strategy){.player = player, .setting = player->default_setting};
}

ek_strategy ek_own_strategy_at(size_t index) { return (ek_strategy){.player = &ek_own_player, .own = index}; }

bool ek_strategy_is_random(const ek_strategy *strategy) { return ek_player_of(strategy) == &ek_random_player; }

bool ek_strategy_is_own(const ek_strategy *strategy) { return ek_player_of(strategy) == &ek_own_player; }

bool ek_strategy_is_perfect(const ek_strategy *strategy) {
    return ek_player_of(strategy) == &ek_best_player && strategy->slips == 0;
}

bool ek_parse_setting(const char *text, unsigned min, unsigned max, unsigned *number) {
    char *end;
    double parsed = strtod(text, &end);
    bool plain = end != text && strpbrk(text, "xX") == NULL && end[strspn(end, " \t")] == '\0';
    if (!plain || !(parsed >= min && parsed <= max)) return false;
    *number = (unsigned)parsed;
    return *number == parsed;
}

static bool has_own_named(const ek_game *game, const char *name) {
    for (size_t i = 0; i < game->strategy_count; i++)
        if (strcmp(name, game->strategies[i].name) == 0) return true;
    return false;
}

static bool refuse_unknown(const ek_game *game, const char *typed, const char *field, ek_error *error) {
    const char **names = calloc(ek_player_count() + game->strategy_count, sizeof *names);
    if (names == NULL) return ek_fail_memory(error);
    size_t count = 0;
    for (size_t i = 0; i < ek_player_count(); i++) {
        const ek_player *player = ek_player_at(i);
        if (ek_player_applies(player, game) && !has_own_named(game, player->name)) names[count++] = player->name;
    }
    for (size_t i = 0; i < game->strategy_count; i++) names[count++] = game->strategies[i].name;
    ek_fail(error, EK_BAD_REQUEST, field, "This game has no strategy \"%.80s\".", typed);
    ek_suggest_name(error, typed, names, count);
    free(names);
    return false;
}

static bool refuse_number(const ek_player *player, const char *field, ek_error *error) {
    size_t left = 0;
    for (size_t i = 0; i < ek_player_count(); i++) left += ek_player_at(i)->parse != NULL;
    ek_fail(error, EK_BAD_REQUEST, field, "%s takes no number. Only", player->name);
    for (size_t i = 0; i < ek_player_count(); i++) {
        if (ek_player_at(i)->parse == NULL) continue;
        left--;
        ek_error_append(error, " %s%s", ek_player_at(i)->name, left > 1 ? "," : left == 1 ? " and" : "");
    }
    return ek_error_append(error, " do, as in best:90.");
}

static bool find_own(const ek_game *game, const char *typed, ek_strategy *strategy) {
    size_t matches = 0;
    for (size_t i = 0; i < game->strategy_count; i++) {
        if (!ek_name_matches(typed, game->strategies[i].name)) continue;
        *strategy = ek_own_strategy_at(i);
        if (strcmp(typed, game->strategies[i].name) == 0) return true;
        matches++;
    }
    return matches == 1;
}

bool ek_strategy_parse(const ek_game *game, const ek_value *name, const char *field, ek_strategy *strategy,
                       ek_error *error) {
    if (name->kind != EK_TEXT)
        return ek_fail(error, EK_BAD_REQUEST, field, "A strategy is a name, such as \"random\" or \"best\".");
    const char *typed = name->text, *colon = strchr(typed, ':');
    if (find_own(game, typed, strategy)) return true;
    char head[EK_MAX_NAME + 1];
    snprintf(head, sizeof head, "%.*s", (int)strcspn(typed, ":"), typed);
    const ek_player *player = ek_player_named(head);
    if (player == NULL || (player->offered != NULL && !player->offered(game)))
        return refuse_unknown(game, typed, field, error);
    *strategy = ek_strategy_of(player);
    if (colon != NULL && player->parse == NULL) return refuse_number(player, field, error);
    if (colon != NULL && !player->parse(colon + 1, field, strategy, error)) return false;
    player = ek_player_of(strategy); /* a setting may come to another player, as best:0 does */
    return player->refuses == NULL || !player->refuses(game, field, error);
}

const char *ek_strategy_name(const ek_game *game, const ek_strategy *strategy, ek_arena *arena) {
    if (ek_strategy_is_own(strategy)) return game->strategies[strategy->own].name;
    const ek_player *player = ek_player_of(strategy);
    unsigned number = 0;
    /* Where the game has taken the bare name, only the number tells the two apart. */
    if (player->number != NULL && (player->number(strategy, &number) || has_own_named(game, player->name)))
        return ek_arena_format(arena, "%s:%u", player->name, number);
    return player->name;
}
