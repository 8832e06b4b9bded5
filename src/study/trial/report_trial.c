/* The trial that ends in a report: by a game's own proof, by the exact solver, or by playing games. */
#include "study/report/report.h"
#include "study/trial/trial.h"

/* Past this, an exploration may have ended for want of memory, which depends on what the chain was built for. */
enum { TRANSITIONS_WITHIN_MEMORY = 2000000 };

static bool write_report(ek_trial *trial, const ek_figures *figures, const ek_proof *proof, const ek_budget *budget,
                         ek_error *error) {
    const ek_setup *setup = trial->setup;
    ek_evidence evidence = {
        .request = trial->request,
        .setup = setup,
        .lineup = &trial->lineup,
        .spec = &trial->spec,
        .figures = figures,
        .proof = proof,
        .max_turns = trial->max_turns,
        .choosers = setup->choiceless      ? 0
                    : trial->chain != NULL ? ek_chain_choosers(trial->chain)
                                           : setup->choosers,
    };
    if (!ek_trial_find_forced_win(trial, &evidence.forced_win, budget, error)) return false;
    trial->answer = ek_report_write(&evidence, &trial->arena, error);
    return trial->answer != NULL;
}

static bool prove(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    ek_proof_options options = {trial->request->proof, trial->request->explain};
    ek_proof proof = {0};
    if (!trial->setup->game->prover->prove(trial->setup, &trial->lineup, options, &trial->arena, &proof, budget, error))
        return false;
    ek_figures figures = {0};
    figures.outcomes[proof.outcome] = 1;
    trial->nodes = proof.nodes;
    return write_report(trial, &figures, &proof, budget, error);
}

static bool solve_chain(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    ek_solve_depth depth = trial->spec.distributions ? EK_SOLVE_DISTRIBUTIONS : EK_SOLVE_QUANTILES;
    ek_figures figures;
    return ek_chain_solve(trial->chain, depth, &trial->arena, &figures, budget, error) &&
           write_report(trial, &figures, NULL, budget, error);
}

static bool solve(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    if (ek_lineup_has(&trial->lineup, EK_MCTS))
        return ek_fail(error, EK_BAD_REQUEST, "strategy",
                       "mcts searches at random, so it has no exact answer. Simulate it, or solve with best.");
    if (ek_trial_explore(trial, &(ek_chain_options){.uses = EK_CHAIN_SOLVE}, budget, error))
        return solve_chain(trial, budget, error);
    if (error->code == EK_BEYOND_LIMIT && ek_trial_needs_policy(trial))
        ek_error_append(error, " To simulate, use %s in place of best or worst.",
                        trial->setup->game->traits.suits_search ? "mcts" : "another strategy");
    return false;
}

static bool solve_or_simulate(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    if (ek_lineup_has(&trial->lineup, EK_MCTS)) return ek_trial_choose_engine(trial, true, budget, error);
    ek_budget direct = ek_with_direct_limits(budget);
    ek_chain_options options = ek_trial_cheap_options(trial, EK_CHAIN_SOLVE);
    /* Simulating a policy would take the whole graph anyway. */
    if (ek_trial_needs_graph(trial)) options = (ek_chain_options){.uses = EK_CHAIN_SOLVE};
    bool explored = ek_trial_explore(trial, &options, &direct, error);
    if (explored && solve_chain(trial, &direct, error)) return true;
    if (error->code != EK_BEYOND_LIMIT) return false;
    return ek_trial_choose_engine(trial, explored || options.max_transitions > TRANSITIONS_WITHIN_MEMORY, budget,
                                  error);
}

static bool refuse_proof_fields(const ek_request *request, ek_error *error) {
    const char *field = request->explain ? "explain" : request->proof != EK_PROOF_AUTO ? "proof" : NULL;
    if (field == NULL || request->task != EK_TASK_SOLVE) return true;
    return ek_fail(error, EK_BAD_REQUEST, field,
                   "%s belongs to a solve that proves a winner, which takes a game with a tree search and best play by "
                   "both sides. Leave it out.",
                   field);
}

static bool prepare(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    const ek_prover *prover = trial->setup->game->prover;
    /* An exact answer knows no cap on turns, so a request that sets one, and leaves the method open, is simulated. */
    bool is_capped = trial->spec.method == EK_METHOD_AUTO && trial->request->max_turns > 0;
    if (trial->spec.method == EK_METHOD_SIMULATION || is_capped)
        return ek_trial_choose_engine(trial, true, budget, error);
    if (prover != NULL && prover->proves(trial->setup, &trial->lineup)) return prove(trial, budget, error);
    if (!refuse_proof_fields(trial->request, error)) return false;
    return trial->spec.method == EK_METHOD_EXACT ? solve(trial, budget, error)
                                                 : solve_or_simulate(trial, budget, error);
}

static bool conclude(ek_trial *trial, const ek_tally *tally, const ek_budget *budget, ek_error *error) {
    ek_figures figures;
    ek_figures_from_tally(tally, &trial->arena, &figures);
    if (trial->arena.failed) return ek_fail_memory(error);
    return write_report(trial, &figures, NULL, budget, error);
}

const ek_trial_type ek_report_trial = {.prepare = prepare, .play = ek_trial_play, .conclude = conclude};
