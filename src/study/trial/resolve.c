#include "study/trial/resolve.h"

#include <string.h>

#include "base/text/text.h"
#include "base/value/path.h"
#include "engine/restrictions/filter.h"

static void overwrite(ek_arena *arena, ek_value *object, const char *name, const ek_value *value) {
    ek_remove(object, name);
    ek_put_copy(arena, object, name, value);
}

static const ek_preset *preset_of(const ek_request *request, const ek_trial_spec *spec) {
    const ek_game *game = request->game;
    const ek_preset *preset = request->preset;
    for (size_t i = 0; i < spec->change_count; i++) {
        const ek_change *change = &spec->changes[i];
        if (change->kind != EK_CHANGE_PRESET) continue;
        preset = NULL;
        for (size_t k = 0; k < game->preset_count; k++)
            if (strcmp(game->presets[k].name, ek_text(change->value, "")) == 0) preset = &game->presets[k];
    }
    return preset;
}

/* A row may have another table than the one in which the path was found. */
static bool set_path(const ek_game *game, ek_value *rules, const ek_change *change, ek_arena *arena, ek_error *error) {
    const ek_value *given = ek_get(rules, change->name);
    if (given == NULL || given->kind == EK_NULL)
        overwrite(arena, rules, change->name, &ek_game_rule(game, change->name)->initial);
    if (arena->failed) return ek_fail_memory(error);
    return ek_path_set(arena, ek_get_mutable(rules, change->name), change->path, change->value) ||
           ek_fail(error, EK_BAD_REQUEST, change->label, "Under these rules %s has no entry %s.", change->name,
                   change->path);
}

static bool changed_rules(const ek_request *request, const ek_trial_spec *spec, ek_arena *arena,
                          const ek_value **changed, ek_error *error) {
    const ek_preset *preset = preset_of(request, spec);
    *changed = request->rules;
    if (preset == NULL && spec->change_count == 0) return true;
    ek_value *rules = ek_put_object(arena, NULL, NULL);
    for (size_t i = 0; preset != NULL && i < preset->rule_count; i++)
        ek_put_copy(arena, rules, preset->rules[i].name, &preset->rules[i]);
    EK_EACH (rule, request->rules) {
        if (rule->kind != EK_NULL) overwrite(arena, rules, rule->name, rule);
    }
    for (size_t i = 0; i < spec->change_count; i++) {
        const ek_change *change = &spec->changes[i];
        if (change->kind == EK_CHANGE_RULE && change->path == NULL)
            overwrite(arena, rules, change->name, change->value);
    }
    for (size_t i = 0; i < spec->change_count; i++)
        if (spec->changes[i].path != NULL && !set_path(request->game, rules, &spec->changes[i], arena, error))
            return false;
    *changed = rules;
    return true;
}

static const ek_value *with_side_strategy(ek_arena *arena, const ek_value *strategy, const ek_change *change) {
    ek_value *by_side = ek_put_object(arena, NULL, NULL);
    if (strategy != NULL && strategy->kind != EK_OBJECT) ek_put_copy(arena, by_side, "*", strategy);
    for (const ek_value *entry = strategy != NULL && strategy->kind == EK_OBJECT ? strategy->first : NULL;
         entry != NULL; entry = entry->next)
        if (!ek_name_matches(entry->name, change->name)) ek_put_copy(arena, by_side, entry->name, entry);
    ek_put_copy(arena, by_side, change->name, change->value);
    return by_side;
}

static const ek_value *changed_strategy(const ek_request *request, const ek_trial_spec *spec, ek_arena *arena) {
    const ek_change *changes = spec->changes;
    const ek_value *strategy = request->strategy;
    if (strategy == NULL && ek_request_is_solve(request) && request->game->solve_strategy != NULL)
        strategy = ek_put_text(arena, NULL, NULL, request->game->solve_strategy);
    /* Random play has no aim, so it would make the request's pointless. */
    if (strategy == NULL && request->aim != NULL) strategy = ek_put_text(arena, NULL, NULL, "best");
    for (size_t i = 0; i < spec->change_count; i++)
        if (changes[i].kind == EK_CHANGE_STRATEGY) strategy = changes[i].value;
    for (size_t i = 0; i < spec->change_count; i++)
        if (changes[i].kind == EK_CHANGE_SIDE_STRATEGY) strategy = with_side_strategy(arena, strategy, &changes[i]);
    return strategy;
}

/* A script's own measures show only in play, so those keep their spelling. */
static bool resolve_measure(const ek_setup *setup, const char *field, const char **name, ek_error *error) {
    const char *names[EK_MAX_MEASURES + 1] = {EK_TURNS};
    for (size_t i = 0; i < setup->measure_count; i++) names[i + 1] = setup->measures[i];
    int found = ek_name_find(*name, names, setup->measure_count + 1);
    if (found >= 0) *name = names[found];
    if (found >= 0 || (setup->more_measures && strlen(*name) <= EK_MAX_NAME)) return true;
    ek_fail(error, EK_BAD_REQUEST, field, "This game has no measure \"%.80s\".", *name);
    return ek_suggest_name(error, *name, names, setup->measure_count + 1);
}

static bool resolve_objective(const ek_request *request, const ek_setup *setup, ek_objective *objective,
                              ek_error *error) {
    *objective = (ek_objective){request->aim, request->minimises};
    if (request->aim == NULL) return true;
    if (setup->side_count > 2)
        return ek_fail(error, EK_NOT_APPLICABLE, ek_aim_field(request),
                       "%s has one side play for a measure and a second against it, but this game has %zu sides. Leave "
                       "it out, and each plays for the win.",
                       ek_aim_field(request), setup->side_count);
    return resolve_measure(setup, ek_aim_field(request), &objective->measure, error);
}

bool ek_resolve_grouping(const ek_request *request, const ek_setup *setup, const char **by, ek_error *error) {
    *by = request->by;
    if (*by == NULL) return true;
    if (!ek_name_matches(*by, EK_BY_OUTCOME)) return resolve_measure(setup, "by", by, error);
    *by = EK_BY_OUTCOME;
    return true;
}

bool ek_resolve_game(const ek_request *request, const ek_trial_spec *spec, ek_arena *arena, ek_setup **setup,
                     ek_lineup *lineup, const ek_budget *budget, ek_error *error) {
    const ek_value *rules, *strategy = changed_strategy(request, spec, arena);
    if (!changed_rules(request, spec, arena, &rules, error)) return false;
    if (arena->failed) return ek_fail_memory(error);
    const ek_restrictions *restrictions;
    *setup = ek_setup_open(request->game, rules, budget, error);
    if (*setup == NULL || !ek_lineup_resolve(*setup, strategy, "strategy", lineup, error) ||
        !resolve_objective(request, *setup, &lineup->objective, error) ||
        !ek_bans_resolve(*setup, request->ban, "ban", arena, &restrictions, error))
        return false;
    if (spec->restriction != NULL) restrictions = ek_restrictions_with(restrictions, *spec->restriction, arena);
    return arena->failed ? ek_fail_memory(error) : ek_restrict(setup, lineup, restrictions, error);
}
