#include "study/tasks/profile/rung_trial.h"

#include "study/chances/odds.h"
#include "study/trial/audit.h"
#include "study/trial/method.h"

static bool keep(ek_trial *trial, const ek_figures *figures, const ek_budget *budget, ek_error *error) {
    if (!trial->spec.is_brief && !ek_trial_audit(trial, 0, budget, error)) return false;
    ek_rung_result *result = trial->result = ek_arena_alloc(&trial->arena, 1, sizeof *result);
    if (result == NULL) return ek_fail_memory(error);
    *result = (ek_rung_result){.games = figures->games, .unfinished = figures->unfinished_count};
    for (size_t side = 0; side < trial->setup->side_count; side++) {
        result->wins[side] = figures->counts[side];
        result->chances[side] = figures->outcomes[side];
    }
    if (figures->games > 0) ek_warn_of_unfinished(&trial->warnings, figures->unfinished, trial->max_turns);
    result->warnings = trial->warnings.first;
    return true;
}

static bool prove(ek_trial *trial, const ek_budget *allowed, ek_error *error) {
    ek_proof proof = {0};
    ek_figures figures = {0};
    if (!ek_prove(trial->setup, &trial->lineup, (ek_proof_options){0}, &trial->arena, &proof, allowed, error))
        return false;
    figures.outcomes[proof.outcome] = 1;
    return keep(trial, &figures, allowed, error);
}

static bool solve_by_policy(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    ek_figures figures;
    return ek_preparation_solve(trial->players, EK_SOLVE_OUTCOMES, &trial->arena, &figures, budget, error) &&
           keep(trial, &figures, budget, error);
}

static bool start(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    if (trial->spec.method == EK_METHOD_SIMULATION) return ek_trial_start_playing(trial, true, budget, error);
    ek_budget allowed = ek_odds_budget(trial, budget);
    if (ek_is_provable(trial->setup, &trial->lineup)) return prove(trial, &allowed, error);
    if (ek_lineup_solver(trial->setup, &trial->lineup) != NULL)
        return ek_trial_prepare_players(trial, 0, solve_by_policy, budget, error);
    /* A rung gives only chances, which no tie between options can move. */
    unsigned uses = EK_CHAIN_SOLVE | (ek_audit_chain_uses(trial) & ~(unsigned)EK_CHAIN_TIES);
    bool fits;
    ek_figures figures;
    if (!ek_odds_explore(trial, uses, &fits, budget, error)) return false;
    if (!fits) return ek_fail(error, EK_BEYOND_LIMIT, NULL, "No exact solve fits.");
    return ek_chain_solve(trial->chain, EK_SOLVE_OUTCOMES, &trial->arena, &figures, &allowed, error) &&
           keep(trial, &figures, budget, error);
}

static void keep_replicas(const ek_trial *trial, const ek_sample *sample, ek_rung_result *result) {
    size_t replicas = ek_lineup_replicas(&trial->lineup);
    result->replicas = replicas > 1 ? replicas : 0;
    for (size_t i = 0; i < result->replicas; i++) {
        double games = (double)ek_tally_games(&sample->tallies[i]);
        for (size_t side = 0; side < trial->setup->side_count; side++)
            result->replica_chances[side][i] = games > 0 ? (double)sample->tallies[i].outcomes[side] / games : NAN;
    }
}

static bool conclude(ek_trial *trial, const ek_sample *sample, const ek_budget *budget, ek_error *error) {
    ek_tally scratch = {0};
    ek_figures figures;
    ek_outcomes_from_tally(ek_sample_total(sample, &scratch), &figures);
    ek_tally_free(&scratch);
    if (!keep(trial, &figures, budget, error)) return false;
    keep_replicas(trial, sample, trial->result);
    return true;
}

static void code_result(ek_codec *codec, void *coded) {
    ek_rung_result *result = coded;
    result->games = ek_code_count(codec, result->games);
    result->unfinished = ek_code_count(codec, result->unfinished);
    result->replicas = ek_code_below(codec, result->replicas, EK_MOST_TALLIES + 1);
    for (size_t side = 0; side < EK_MAX_SIDES; side++) {
        for (size_t i = 0; i < result->replicas; i++)
            result->replica_chances[side][i] = ek_code_real(codec, result->replica_chances[side][i]);
        result->wins[side] = ek_code_count(codec, result->wins[side]);
        result->chances[side] = ek_code_real(codec, result->chances[side]);
    }
    result->warnings = ek_code_warnings(codec, result->warnings);
}

const ek_trial_type ek_rung_trial = {
    .start = start,
    .play = ek_trial_play,
    .conclude = conclude,
    .result_size = sizeof(ek_rung_result),
    .code_result = code_result,
};
