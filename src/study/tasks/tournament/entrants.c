#include "study/tasks/tournament/entrants.h"

#include <string.h>

#include "engine/players/registry.h"

static bool add(const ek_game *game, ek_strategy strategy, ek_arena *arena, ek_entrants *entrants, ek_error *error) {
    const char *name = ek_strategy_name(game, &strategy, arena);
    for (size_t i = 0; i < entrants->count; i++)
        if (strcmp(entrants->names[i], name) == 0)
            return ek_fail(error, EK_BAD_REQUEST, "strategies", "The strategy %s is listed twice.", name);
    if (entrants->count == EK_MOST_ENTRANTS)
        return ek_fail(error, EK_BAD_REQUEST, "strategies",
                       "A tournament takes up to %d strategies. List those that should play.", EK_MOST_ENTRANTS);
    entrants->names[entrants->count] = name;
    entrants->strategies[entrants->count++] = strategy;
    return true;
}

static bool add_defaults(const ek_request *request, ek_arena *arena, ek_entrants *entrants, ek_error *error) {
    const ek_game *game = request->game;
    if (!add(game, (ek_strategy){0}, arena, entrants, error)) return false;
    for (size_t own = 0; own < game->strategy_count; own++)
        if (!add(game, ek_own_strategy_at(own), arena, entrants, error)) return false;
    const ek_player *optimum = ek_strongest_player(game, EK_PLAY_OPTIMAL);
    entrants->has_default_optimum =
        optimum != NULL && request->method != EK_METHOD_EXACT && ek_strongest_player(game, EK_PLAY_SAMPLED) != NULL;
    return optimum == NULL || add(game, ek_strategy_of(optimum), arena, entrants, error);
}

bool ek_list_entrants(const ek_request *request, ek_arena *arena, ek_entrants *entrants, ek_error *error) {
    *entrants = (ek_entrants){.count = 0};
    if (request->strategies == NULL && !add_defaults(request, arena, entrants, error)) return false;
    EK_EACH (name, request->strategies) {
        ek_strategy strategy;
        if (!ek_strategy_parse(request->game, name, "strategies", &strategy, error) ||
            !add(request->game, strategy, arena, entrants, error))
            return false;
    }
    if (entrants->count >= 2) return true;
    if (request->strategies != NULL)
        return ek_fail(error, EK_BAD_REQUEST, "strategies", "A tournament takes at least two strategies.");
    return ek_fail(error, EK_NOT_APPLICABLE, "strategies",
                   "This game has hidden information and no strategy but random. Add a function view(state, side), or "
                   "strategies of the script's own.");
}

bool ek_replace_optimum(const ek_request *request, ek_arena *arena, ek_entrants *entrants, ek_error *error) {
    entrants->has_default_optimum = false;
    entrants->count--;
    return add(request->game, ek_strategy_of(ek_strongest_player(request->game, EK_PLAY_SAMPLED)), arena, entrants,
               error);
}
