#include "study/trial/trial.h"

#include "study/report/build.h"
#include "study/trial/changes.h"

bool ek_trial_open(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    const ek_request *request = trial->request;
    const ek_value *rules, *strategy = ek_changed_strategy(request, &trial->spec, &trial->arena);
    if (!ek_changed_rules(request, &trial->spec, &trial->arena, &rules, error)) return false;
    if (trial->arena.failed) return ek_fail_memory(error);
    trial->max_turns = request->max_turns > 0 ? request->max_turns : request->game->max_turns;
    trial->setup = ek_setup_open(request->game, rules, budget, error);
    return trial->setup != NULL && ek_lineup_resolve(trial->setup, strategy, "strategy", &trial->lineup, error) &&
           ek_report_vet(request, trial->setup, error);
}

void ek_trial_close(ek_trial *trial) {
    if (trial->own != NULL) trial->type->release(trial);
    ek_preparation_free(trial->players);
    ek_chain_free(trial->chain);
    ek_setup_free(trial->setup);
    ek_warnings_free(&trial->warnings);
    ek_arena_free(&trial->arena);
    *trial = (ek_trial){0};
}

bool ek_trial_prepare_players(ek_trial *trial, unsigned chain_uses, ek_trial_step *next, const ek_budget *budget,
                              ek_error *error) {
    ek_policy_request request = {
        .setup = trial->setup,
        .lineup = &trial->lineup,
        .seed = trial->spec.seed,
        .max_turns = trial->max_turns,
        .precision = trial->spec.method == EK_METHOD_SIMULATION ? 0 : trial->spec.precision,
        .chain_uses = chain_uses,
        .chain = trial->chain,
    };
    trial->once_prepared = next;
    trial->players = ek_preparation_new(&request, NULL, budget, error);
    if (trial->players == NULL || trial->saved_players.left == 0) return trial->players != NULL;
    if (ek_preparation_restore(trial->players, &trial->saved_players, error)) return true;
    /* A checkpoint that does not fit only costs the work that it would have saved. */
    ek_preparation_free(trial->players);
    trial->players = ek_preparation_new(&request, NULL, budget, error);
    return trial->players != NULL;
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
            return ek_trial_find_fault_seed(trial, budget, error);
        }
    }
    return !trial->arena.failed || ek_fail_memory(error);
}

/* Policies cannot be found for a faulty script, so those sides play at random. */
bool ek_trial_find_fault_seed(const ek_trial *trial, const ek_budget *budget, ek_error *error) {
    enum { TURNS_TO_SEARCH = 1000000 }; /* a second or two */
    if (error->code != EK_BAD_SCRIPT || error->has_seed || error->line == 0) return false;
    ek_lineup lineup = trial->lineup;
    bool is_replaced = false;
    for (size_t side = 0; side < EK_MAX_SIDES; side++) {
        if (ek_strategy_is_own(&lineup.sides[side]) || ek_strategy_is_random(&lineup.sides[side])) continue;
        lineup.sides[side] = (ek_strategy){0};
        is_replaced = !trial->setup->choiceless;
    }
    ek_error met = {0};
    ek_match *match =
        ek_match_new(&(ek_players){.setup = trial->setup, .lineup = &lineup}, trial->max_turns, budget, &met);
    ek_step step = match == NULL ? EK_STEP_FAILED : EK_STEP_ENDED;
    for (uint64_t game = 0, turns = 0; step != EK_STEP_FAILED && turns < TURNS_TO_SEARCH; game++) {
        ek_ending ending;
        step = ek_match_play(match, ek_game_seed(trial->spec.seed, game), &ending, &met);
        turns += ek_match_turns(match) + 1;
    }
    ek_match_free(match);
    if (met.code == EK_CANCELLED || met.code == EK_BAD_SCRIPT) *error = met;
    if (met.code == EK_BAD_SCRIPT && is_replaced)
        ek_error_append(error, " (The seed replays it under the strategy random.)");
    if (met.code == EK_OK) ek_error_append(error, " (This is too rare in play to find a seed for it.)");
    return false;
}

ek_players ek_trial_players(const ek_trial *trial) {
    return (ek_players){.setup = trial->setup, .lineup = &trial->lineup, .prepared = trial->players};
}

const ek_chain *ek_trial_chain(const ek_trial *trial) {
    return trial->chain != NULL ? trial->chain : ek_preparation_chain(trial->players);
}
