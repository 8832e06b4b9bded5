#include "study/trial/trial.h"

#include <stdlib.h>

#include "study/report/build.h"
#include "study/trial/resolve.h"

/* The trial without its spec's restriction, whose players are trained first. */
typedef struct ek_warm_start {
    ek_setup *setup;
    ek_lineup lineup;
    ek_preparation *players; /* once they are ready */
    unsigned chain_uses;
    ek_trial_step *next;
} warm_start;

/* All that reads the level of confidence reads it from the request. */
static bool apply_confidence(ek_trial *trial, ek_error *error) {
    if (trial->spec.confidence == 0) return true;
    ek_request *copy = ek_arena_alloc(&trial->arena, 1, sizeof *copy);
    if (copy == NULL) return ek_fail_memory(error);
    *copy = *trial->request;
    copy->confidence = trial->spec.confidence;
    trial->request = copy;
    return true;
}

bool ek_trial_open(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    const ek_request *request = trial->request;
    trial->opened_at = trial->spec.seconds > 0 ? ek_now() : 0;
    trial->max_turns = request->max_turns > 0 ? request->max_turns : request->game->max_turns;
    return apply_confidence(trial, error) &&
           ek_resolve_game(request, &trial->spec, &trial->arena, &trial->setup, &trial->lineup, budget, error) &&
           ek_resolve_grouping(request, trial->setup, &trial->by, error) && ek_report_vet(request, trial->setup, error);
}

void ek_trial_close(ek_trial *trial) {
    if (trial->own != NULL) trial->type->release(trial);
    ek_preparation_free(trial->players);
    ek_chain_free(trial->chain);
    ek_setup_free(trial->setup);
    if (trial->warm_start != NULL) {
        ek_preparation_free(trial->warm_start->players);
        ek_setup_free(trial->warm_start->setup);
        free(trial->warm_start);
    }
    ek_warnings_free(&trial->warnings);
    ek_arena_free(&trial->arena);
    *trial = (ek_trial){0};
}

static ek_policy_request policy_request(const ek_trial *trial, const ek_setup *setup, const ek_lineup *lineup) {
    return (ek_policy_request){
        .setup = setup,
        .lineup = lineup,
        .seed = trial->spec.training_seed,
        .max_turns = trial->max_turns,
        .precision = trial->spec.method == EK_METHOD_SIMULATION ? 0 : trial->spec.precision,
        .by = trial->spec.method == EK_METHOD_SIMULATION ? NULL : trial->by,
        .must_be_cheap = trial->must_be_cheap,
    };
}

static bool open_players(ek_trial *trial, unsigned chain_uses, ek_trial_step *next, const ek_budget *budget,
                         ek_error *error) {
    const ek_preparation *neighbour = trial->warm_start != NULL ? trial->warm_start->players : NULL;
    ek_policy_request request = policy_request(trial, trial->setup, &trial->lineup);
    request.chain_uses = chain_uses;
    request.chain = trial->chain;
    trial->once_prepared = next;
    trial->players = ek_preparation_new(&request, neighbour, budget, error);
    if (trial->players == NULL || trial->saved_players.left == 0) return trial->players != NULL;
    if (ek_preparation_restore(trial->players, &trial->saved_players, error)) return true;
    /* A checkpoint that does not fit only costs the work that it would have saved. */
    ek_preparation_free(trial->players);
    trial->players = ek_preparation_new(&request, neighbour, budget, error);
    return trial->players != NULL;
}

static bool start_from_unrestricted(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    warm_start *start = trial->warm_start;
    start->players = trial->players;
    return open_players(trial, start->chain_uses, start->next, budget, error);
}

bool ek_trial_prepare_players(ek_trial *trial, unsigned chain_uses, ek_trial_step *next, const ek_budget *budget,
                              ek_error *error) {
    if (trial->spec.restriction == NULL || ek_lineup_replicas(&trial->lineup) == 1)
        return open_players(trial, chain_uses, next, budget, error);
    warm_start *start = trial->warm_start = calloc(1, sizeof *start);
    if (start == NULL) return ek_fail_memory(error);
    *start = (warm_start){.chain_uses = chain_uses, .next = next};
    ek_trial_spec unrestricted = trial->spec;
    unrestricted.restriction = NULL;
    if (!ek_resolve_game(trial->request, &unrestricted, &trial->arena, &start->setup, &start->lineup, budget, error))
        return false;
    ek_policy_request request = policy_request(trial, start->setup, &start->lineup);
    trial->once_prepared = start_from_unrestricted;
    trial->players = ek_preparation_new(&request, NULL, budget, error);
    return trial->players != NULL;
}

bool ek_trial_has_own_players(const ek_trial *trial) {
    return trial->warm_start == NULL || trial->warm_start->players != NULL;
}

bool ek_trial_advance(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    while (trial->once_prepared != NULL) {
        if (ek_preparation_ready(trial->players)) {
            ek_trial_step *next = trial->once_prepared;
            trial->once_prepared = NULL;
            if (!next(trial, budget, error)) return false;
        } else if (ek_preparation_parts(trial->players) > 0) {
            break;
        } else if (!ek_preparation_end_stage(trial->players, budget, error)) {
            return ek_find_fault_seed(ek_trial_diagnosis(trial), budget, error);
        }
    }
    return !trial->arena.failed || ek_fail_memory(error);
}

ek_players ek_trial_players(const ek_trial *trial) {
    return (ek_players){.setup = trial->setup, .lineup = &trial->lineup, .prepared = trial->players};
}

ek_diagnosis ek_trial_diagnosis(const ek_trial *trial) {
    return (ek_diagnosis){ek_trial_players(trial), trial->spec.seed, trial->max_turns};
}

const ek_chain *ek_trial_chain(const ek_trial *trial) {
    return trial->chain != NULL ? trial->chain : ek_preparation_chain(trial->players);
}
