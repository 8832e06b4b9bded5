#include "engine/players/strategy.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "engine/game.h"

static const char *const common_names[EK_OWN] = {
    [EK_RANDOM] = "random", [EK_BEST] = "best", [EK_WORST] = "worst", [EK_MCTS] = "mcts"};

static bool refuse_unknown(const ek_game *game, const char *typed, const char *field, ek_error *error) {
    const char **names = calloc(EK_OWN + game->strategy_count, sizeof *names);
    if (names == NULL) return ek_fail_memory(error);
    size_t count = game->traits.has_secrets ? 1 : game->traits.suits_search ? EK_OWN : EK_MCTS;
    memcpy(names, common_names, count * sizeof *names);
    for (size_t i = 0; i < game->strategy_count; i++) names[count++] = game->strategies[i].name;
    ek_fail(error, EK_BAD_REQUEST, field, "This game has no strategy \"%.80s\".", typed);
    ek_suggest_name(error, typed, names, count);
    free(names);
    return false;
}

static bool parse_number(const char *text, long min, long max, unsigned *number) {
    char *end;
    double parsed = strtod(text, &end);
    bool plain = end != text && strpbrk(text, "xX") == NULL && end[strspn(end, " \t")] == '\0';
    if (!plain || !(parsed >= (double)min && parsed <= (double)max)) return false;
    *number = (unsigned)parsed;
    return *number == parsed;
}

static bool parse_setting(const char *setting, const char *field, ek_strategy *strategy, ek_error *error) {
    if (strategy->kind == EK_MCTS)
        return parse_number(setting, 1, EK_MAX_PLAYOUTS, &strategy->playouts) ||
               ek_fail(
                   error, EK_BAD_REQUEST, field,
                   "In mcts:N, N is the number of games searched a move: a whole number from 1 to %s, not \"%.40s\".",
                   ek_grouped(EK_MAX_PLAYOUTS).text, setting);
    if (strategy->kind != EK_BEST)
        return ek_fail(error, EK_BAD_REQUEST, field, "%s takes no number. Only best and mcts do, as in best:90.",
                       common_names[strategy->kind]);
    unsigned percent;
    if (!parse_number(setting, 0, 100, &percent))
        return ek_fail(error, EK_BAD_REQUEST, field,
                       "In best:N, N is the percentage of best choices: a whole number from 0 to 100, not \"%.40s\".",
                       setting);
    *strategy =
        percent == 0 ? (ek_strategy){.kind = EK_RANDOM} : (ek_strategy){.kind = EK_BEST, .slips = 100 - percent};
    return true;
}

static bool find_own(const ek_game *game, const char *typed, ek_strategy *strategy) {
    size_t matches = 0;
    for (size_t i = 0; i < game->strategy_count; i++) {
        if (!ek_name_matches(typed, game->strategies[i].name)) continue;
        *strategy = (ek_strategy){.kind = EK_OWN, .own = i};
        if (strcmp(typed, game->strategies[i].name) == 0) return true;
        matches++;
    }
    return matches == 1;
}

static bool parse_strategy(const ek_game *game, const ek_value *value, const char *field, ek_strategy *strategy,
                           ek_error *error) {
    if (value->kind != EK_TEXT)
        return ek_fail(error, EK_BAD_REQUEST, field, "A strategy is a name, such as \"random\" or \"best\".");
    const char *typed = value->text, *colon = strchr(typed, ':');
    if (find_own(game, typed, strategy)) return true;
    char name[EK_MAX_NAME + 1];
    snprintf(name, sizeof name, "%.*s", (int)(colon == NULL ? strlen(typed) : (size_t)(colon - typed)), typed);
    int kind = ek_name_find(name, common_names, EK_OWN);
    if (kind < 0 || (kind == EK_MCTS && !game->traits.suits_search)) return refuse_unknown(game, typed, field, error);
    *strategy = (ek_strategy){.kind = (ek_strategy_kind)kind, .playouts = kind == EK_MCTS ? EK_DEFAULT_PLAYOUTS : 0};
    if (colon != NULL && !parse_setting(colon + 1, field, strategy, error)) return false;
    if (game->traits.has_secrets && strategy->kind != EK_RANDOM)
        return ek_fail(error, EK_NOT_APPLICABLE, field,
                       "This game has hidden information, and %s would see it. Use random, or one of the script's own "
                       "strategies.",
                       common_names[kind]);
    return true;
}

static bool resolve_side(const ek_setup *setup, const ek_value *entry, const char *field, unsigned *named,
                         ek_lineup *lineup, ek_error *error) {
    int side = ek_name_find(entry->name, setup->outcomes, setup->side_count);
    if (side < 0) {
        ek_fail(error, EK_BAD_REQUEST, field, "This game has no side \"%.80s\".", entry->name);
        return ek_suggest_name(error, entry->name, setup->outcomes, setup->side_count);
    }
    if (*named >> side & 1)
        return ek_fail(error, EK_BAD_REQUEST, field, "The strategy of %s is given twice.", setup->outcomes[side]);
    *named |= 1U << side;
    if (!parse_strategy(setup->game, entry, field, &lineup->sides[side], error)) return false;
    if (!(setup->choosers >> side & 1) && lineup->sides[side].kind != EK_RANDOM)
        return ek_fail(error, EK_BAD_REQUEST, field,
                       "The side \"%s\" never makes a choice in this game, so it takes no strategy. Leave it out.",
                       setup->outcomes[side]);
    return true;
}

bool ek_lineup_resolve(const ek_setup *setup, const ek_value *choice, const char *field, ek_lineup *lineup,
                       ek_error *error) {
    *lineup = (ek_lineup){0};
    if (choice == NULL || choice->kind == EK_NULL) return true;
    ek_strategy others = {.kind = EK_RANDOM};
    unsigned named = 0;
    if (choice->kind != EK_OBJECT && !parse_strategy(setup->game, choice, field, &others, error)) return false;
    EK_EACH (entry, choice) {
        char side_field[sizeof error->field];
        snprintf(side_field, sizeof side_field, "%s.%s", field, entry->name);
        if (entry->kind == EK_NULL) continue;
        bool resolved = ek_name_matches(entry->name, "*")
                            ? parse_strategy(setup->game, entry, side_field, &others, error)
                            : resolve_side(setup, entry, side_field, &named, lineup, error);
        if (!resolved) return false;
    }
    for (size_t side = 0; side < setup->side_count; side++)
        if ((setup->choosers & ~named) >> side & 1) lineup->sides[side] = others;
    return true;
}

bool ek_lineup_has(const ek_lineup *lineup, ek_strategy_kind kind) {
    for (size_t side = 0; side < EK_MAX_SIDES; side++)
        if (lineup->sides[side].kind == kind) return true;
    return false;
}

bool ek_lineup_has_policy(const ek_lineup *lineup) {
    return ek_lineup_has(lineup, EK_BEST) || ek_lineup_has(lineup, EK_WORST);
}

const char *ek_strategy_name(const ek_game *game, const ek_strategy *strategy, ek_arena *arena) {
    if (strategy->kind == EK_OWN) return game->strategies[strategy->own].name;
    if (strategy->kind == EK_BEST && strategy->slips > 0)
        return ek_arena_format(arena, "best:%u", 100 - strategy->slips);
    if (strategy->kind == EK_MCTS && strategy->playouts != EK_DEFAULT_PLAYOUTS)
        return ek_arena_format(arena, "mcts:%u", strategy->playouts);
    return common_names[strategy->kind];
}
