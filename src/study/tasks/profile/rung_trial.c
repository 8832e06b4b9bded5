#include "study/tasks/profile/trials.h"
#include "study/trial/odds.h"

static bool find_exactly(ek_trial *trial, ek_figures *figures, const ek_budget *budget, ek_error *error) {
    const ek_prover *prover = trial->setup->game->prover;
    ek_budget allowed = ek_odds_budget(trial, budget);
    if (prover != NULL && prover->proves(trial->setup, &trial->lineup)) {
        ek_proof proof = {0};
        bool proved =
            prover->prove(trial->setup, &trial->lineup, (ek_proof_options){0}, &trial->arena, &proof, &allowed, error);
        figures->outcomes[proof.outcome] = 1;
        return proved;
    }
    bool fits;
    if (!ek_odds_explore(trial, EK_CHAIN_SOLVE, &fits, budget, error)) return false;
    if (!fits) return ek_fail(error, EK_BEYOND_LIMIT, NULL, "No exact solve fits.");
    return ek_chain_solve(trial->chain, EK_SOLVE_OUTCOMES, &trial->arena, figures, &allowed, error);
}

static bool prepare(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    if (trial->spec.method == EK_METHOD_SIMULATION) return ek_trial_choose_engine(trial, true, budget, error);
    ek_figures figures = {0};
    if (!find_exactly(trial, &figures, budget, error)) return false;
    trial->answer = ek_put_object(&trial->arena, NULL, NULL);
    ek_value *probabilities = ek_put_list(&trial->arena, trial->answer, "probabilities");
    for (size_t side = 0; side < trial->setup->side_count; side++)
        ek_put_real(&trial->arena, probabilities, NULL, figures.outcomes[side]);
    return true;
}

static bool conclude(ek_trial *trial, const ek_tally *tally, const ek_budget *budget, ek_error *error) {
    (void)budget, (void)error;
    trial->answer = ek_put_object(&trial->arena, NULL, NULL);
    ek_put_integer(&trial->arena, trial->answer, "games", (int64_t)ek_tally_games(tally));
    ek_value *wins = ek_put_list(&trial->arena, trial->answer, "wins");
    for (size_t side = 0; side < trial->setup->side_count; side++)
        ek_put_integer(&trial->arena, wins, NULL, (int64_t)tally->outcomes[side]);
    return true;
}

const ek_trial_type ek_rung_trial = {.prepare = prepare, .play = ek_trial_play, .conclude = conclude};
