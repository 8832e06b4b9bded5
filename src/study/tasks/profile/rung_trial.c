#include "study/tasks/profile/rung_trial.h"

#include "study/chances/odds.h"
#include "study/report/evidence.h"
#include "study/trial/audit.h"
#include "study/trial/method.h"

static ek_solve_depth depth_for(const ek_trial *trial) {
    return trial->lineup.objective.measure != NULL ? EK_SOLVE_QUANTILES : EK_SOLVE_OUTCOMES;
}

static void keep_mean(const ek_evidence *evidence, ek_rung_result *result) {
    const char *name = evidence->lineup->objective.measure;
    const ek_measure_figures *measure = name != NULL ? ek_find_measure(evidence->figures, name) : NULL;
    result->has_objective = name != NULL;
    result->mean = measure != NULL ? ek_part_estimate(evidence, measure, EK_PART_MEAN) : EK_UNKNOWN;
    result->stddev = measure != NULL ? measure->stddev : NAN;
}

static ek_evidence evidence_of(const ek_trial *trial, const ek_figures *figures) {
    return (ek_evidence){trial->request, trial->setup, &trial->lineup, &trial->spec, .figures = figures};
}

static bool keep(ek_trial *trial, const ek_figures *figures, const ek_budget *budget, ek_error *error) {
    if (!trial->spec.is_brief && !ek_trial_audit(trial, 0, budget, error)) return false;
    ek_rung_result *result = trial->result = ek_arena_alloc(&trial->arena, 1, sizeof *result);
    if (result == NULL) return ek_fail_memory(error);
    *result = (ek_rung_result){.games = figures->games, .unfinished = figures->unfinished_count};
    for (size_t side = 0; side < trial->setup->side_count; side++) {
        result->wins[side] = figures->counts[side];
        result->chances[side] = figures->outcomes[side];
    }
    ek_evidence evidence = evidence_of(trial, figures);
    keep_mean(&evidence, result);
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
    return ek_preparation_solve(trial->players, depth_for(trial), &trial->arena, &figures, budget, error) &&
           keep(trial, &figures, budget, error);
}

static bool start(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    if (trial->spec.method == EK_METHOD_SIMULATION) return ek_trial_start_playing(trial, true, budget, error);
    ek_budget allowed = ek_odds_budget(trial, budget);
    if (ek_is_provable(trial->setup, &trial->lineup)) return prove(trial, &allowed, error);
    if (ek_lineup_solver(trial->setup, &trial->lineup) != NULL)
        return ek_trial_prepare_players(trial, 0, solve_by_policy, budget, error);
    /* A rung gives only what is played for, which no tie between options can move. */
    unsigned uses = EK_CHAIN_SOLVE | (ek_audit_chain_uses(trial) & ~(unsigned)EK_CHAIN_TIES);
    bool fits;
    ek_figures figures;
    if (!ek_odds_explore(trial, uses, &fits, budget, error)) return false;
    if (!fits) return ek_fail(error, EK_BEYOND_LIMIT, NULL, "No exact solve fits.");
    return ek_chain_solve(trial->chain, depth_for(trial), &trial->arena, &figures, &allowed, error) &&
           keep(trial, &figures, budget, error);
}

static void keep_replicas(ek_trial *trial, const ek_sample *sample, const ek_figures *all, ek_rung_result *result) {
    ek_figures *replicas = ek_arena_alloc(&trial->arena, EK_MOST_TALLIES, sizeof *replicas);
    if (replicas == NULL) return;
    for (size_t i = 0; i < EK_MOST_TALLIES && ek_tally_games(&sample->tallies[i]) > 0; i++, result->replicas++) {
        ek_figures_with_objective(&sample->tallies[i], trial->lineup.objective.measure, &trial->arena, &replicas[i]);
        for (size_t side = 0; side < trial->setup->side_count; side++)
            result->replica_chances[side][i] = replicas[i].outcomes[side];
    }
    ek_evidence evidence = evidence_of(trial, all);
    evidence.replicas = replicas;
    evidence.replica_count = result->replicas;
    keep_mean(&evidence, result);
}

static bool conclude(ek_trial *trial, const ek_sample *sample, const ek_budget *budget, ek_error *error) {
    ek_tally scratch = {0};
    ek_figures figures;
    ek_figures_with_objective(ek_sample_total(sample, &scratch), trial->lineup.objective.measure, &trial->arena,
                              &figures);
    ek_tally_free(&scratch);
    if (trial->arena.failed) return ek_fail_memory(error);
    if (!keep(trial, &figures, budget, error)) return false;
    if (ek_lineup_replicas(&trial->lineup) > 1) keep_replicas(trial, sample, &figures, trial->result);
    return !trial->arena.failed || ek_fail_memory(error);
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
    result->has_objective = ek_code_flag(codec, result->has_objective);
    result->mean = ek_code_estimate(codec, result->mean);
    result->stddev = ek_code_real(codec, result->stddev);
    result->warnings = ek_code_warnings(codec, result->warnings);
}

const ek_trial_type ek_rung_trial = {
    .start = start,
    .play = ek_trial_play,
    .conclude = conclude,
    .result_size = sizeof(ek_rung_result),
    .code_result = code_result,
};
