#include "study/trial/trial.h"

#include <string.h>

#include "base/text.h"
#include "study/report/checks.h"

ek_trial_spec ek_trial_spec_of(const ek_request *request) {
    uint64_t default_games = request->precision > 0 ? EK_MAX_GAMES : EK_DEFAULT_GAMES;
    return (ek_trial_spec){
        .type = &ek_report_trial,
        .method = request->method,
        .seed = request->seed,
        .games = request->games > 0 ? request->games : default_games,
        .precision = request->precision,
        .distributions = true,
    };
}

static void overwrite(ek_arena *arena, ek_value *object, const char *name, const ek_value *value) {
    ek_remove(object, name);
    ek_put_copy(arena, object, name, value);
}

static const ek_preset *preset_of(const ek_trial *trial) {
    const ek_game *game = trial->request->game;
    const ek_preset *preset = trial->request->preset;
    for (size_t i = 0; i < trial->spec.change_count; i++) {
        const ek_change *change = &trial->spec.changes[i];
        if (change->kind != EK_CHANGE_PRESET) continue;
        preset = NULL;
        for (size_t k = 0; k < game->preset_count; k++)
            if (strcmp(game->presets[k].name, ek_text(change->value, "")) == 0) preset = &game->presets[k];
    }
    return preset;
}

static const ek_value *given_rules(ek_trial *trial, ek_arena *arena) {
    const ek_preset *preset = preset_of(trial);
    if (preset == NULL && trial->spec.change_count == 0) return trial->request->rules;
    ek_value *rules = ek_put_object(arena, NULL, NULL);
    for (size_t i = 0; preset != NULL && i < preset->rule_count; i++)
        ek_put_copy(arena, rules, preset->rules[i].name, &preset->rules[i]);
    EK_EACH (rule, trial->request->rules) {
        if (rule->kind != EK_NULL) overwrite(arena, rules, rule->name, rule);
    }
    for (size_t i = 0; i < trial->spec.change_count; i++) {
        const ek_change *change = &trial->spec.changes[i];
        if (change->kind == EK_CHANGE_RULE) overwrite(arena, rules, change->name, change->value);
    }
    return rules;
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

static const ek_value *given_strategy(ek_trial *trial, ek_arena *arena) {
    const ek_request *request = trial->request;
    const ek_change *changes = trial->spec.changes;
    const ek_value *strategy = request->strategy;
    if (strategy == NULL && request->task == EK_TASK_SOLVE && request->game->solve_strategy != NULL)
        strategy = ek_put_text(arena, NULL, NULL, request->game->solve_strategy);
    for (size_t i = 0; i < trial->spec.change_count; i++)
        if (changes[i].kind == EK_CHANGE_STRATEGY) strategy = changes[i].value;
    for (size_t i = 0; i < trial->spec.change_count; i++)
        if (changes[i].kind == EK_CHANGE_SIDE_STRATEGY) strategy = with_side_strategy(arena, strategy, &changes[i]);
    return strategy;
}

bool ek_trial_open(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    const ek_request *request = trial->request;
    const ek_value *rules = given_rules(trial, &trial->arena), *strategy = given_strategy(trial, &trial->arena);
    if (trial->arena.failed) return ek_fail_memory(error);
    trial->max_turns = request->max_turns > 0 ? request->max_turns : request->game->max_turns;
    trial->setup = ek_setup_open(request->game, rules, budget, error);
    return trial->setup != NULL && ek_lineup_resolve(trial->setup, strategy, "strategy", &trial->lineup, error) &&
           ek_checks_vet(request, trial->setup, error);
}

bool ek_trial_find_forced_win(ek_trial *trial, const ek_proof **forced, const ek_budget *budget, ek_error *error) {
    const ek_setup *setup = trial->setup;
    *forced = NULL;
    if (setup->game->prover == NULL) return true;
    ek_proof *proof = ek_arena_alloc(&trial->arena, 1, sizeof *proof);
    if (proof == NULL) return ek_fail_memory(error);
    bool known = false;
    if (!setup->game->prover->known_result(setup, trial->spec.heeds_forced_wins, &trial->arena, &known, proof, budget,
                                           error))
        return false;
    if (known && proof->outcome < setup->side_count) *forced = proof;
    return true;
}

void ek_trial_close(ek_trial *trial) {
    if (trial->own != NULL) trial->spec.type->release(trial);
    if (trial->expert != NULL) trial->setup->game->prover->close_expert(trial->expert);
    ek_chain_free(trial->chain);
    ek_setup_free(trial->setup);
    ek_arena_free(&trial->arena);
    *trial = (ek_trial){0};
}
