#include "study/scores/solving.h"

#include <string.h>

#include "study/trial/audit.h"
#include "study/trial/method.h"

enum { TIMES_CHEAP = 4 }; /* exact figures are worth more here than in a row of a sweep */

static bool explore(ek_trial *trial, bool plays_after, const ek_budget *budget, ek_error *error) {
    unsigned uses =
        EK_CHAIN_SOLVE | (plays_after ? EK_CHAIN_PICK : 0) | (ek_audit_chain_uses(trial) & ~(unsigned)EK_CHAIN_TIES);
    if (trial->spec.method == EK_METHOD_EXACT)
        return ek_trial_explore(trial, &(ek_chain_options){.uses = uses, .may_truncate = true}, budget, error);
    ek_budget direct = ek_with_direct_limits(budget);
    ek_chain_options options =
        ek_cheap_options(trial->setup->game, uses, ek_trial_needs_policy(trial) ? TIMES_CHEAP : 1);
    options.may_truncate = true;
    return ek_trial_explore(trial, &options, &direct, error);
}

bool ek_solve_or_prepare(ek_trial *trial, const ek_solving_steps *steps, const ek_budget *budget, ek_error *error) {
    ek_method method = trial->spec.method;
    const ek_player *sampler = ek_lineup_sampler(&trial->lineup);
    if (method == EK_METHOD_EXACT && sampler != NULL)
        return ek_fail(error, EK_BAD_REQUEST, "method",
                       "%s %s, so it has no exact answer. Leave out method, or use best.", sampler->name,
                       sampler->why_inexact);
    /* An exact answer knows no cap on turns. */
    bool plays = method == EK_METHOD_SIMULATION || sampler != NULL ||
                 (method == EK_METHOD_AUTO && trial->request->max_turns > 0);
    trial->must_be_cheap = steps->must_be_cheap;
    if (ek_lineup_solver(trial->setup, &trial->lineup) != NULL)
        return ek_trial_prepare_players(trial, 0, plays ? steps->unsolved : steps->solved, budget, error);
    if (plays && !steps->must_be_cheap) return ek_trial_prepare_players(trial, 0, steps->unsolved, budget, error);
    if (explore(trial, plays || steps->plays_after_solving, budget, error)) {
        if (!plays && !steps->plays_after_solving) return steps->solved(trial, budget, error);
        return ek_trial_prepare_players(trial, 0, plays ? steps->unsolved : steps->solved, budget, error);
    }
    if (error->code != EK_BEYOND_LIMIT || method == EK_METHOD_EXACT || steps->must_be_cheap) return false;
    return ek_trial_prepare_players(trial, 0, steps->unsolved, budget, error);
}

bool ek_trial_figures(ek_trial *trial, ek_figures *figures, const ek_budget *budget, ek_error *error) {
    const ek_restriction *restriction = trial->spec.restriction;
    bool has_measures =
        trial->lineup.objective.measure != NULL || (restriction != NULL && restriction->kind == EK_WATCH);
    for (size_t side = 0; side < trial->setup->side_count && trial->lineup.restrictions != NULL; side++)
        has_measures |= ek_strategy_is_own(&trial->lineup.sides[side]); /* for its overruled picks */
    ek_solve_depth depth = has_measures ? EK_SOLVE_QUANTILES : EK_SOLVE_OUTCOMES;
    *figures = (ek_figures){0};
    return trial->chain != NULL ? ek_chain_solve(trial->chain, depth, &trial->arena, figures, budget, error)
                                : ek_preparation_solve(trial->players, depth, &trial->arena, figures, budget, error);
}

bool ek_audit_scores(ek_trial *trial, unsigned notices, ek_value *details, const ek_budget *budget, ek_error *error) {
    if (trial->spec.is_brief) return true;
    return ek_trial_audit(trial, notices, budget, error) &&
           ek_preparation_report(trial->players, false, &trial->arena, details, &trial->warnings, budget, error) &&
           (!trial->warnings.arena.failed || ek_fail_memory(error));
}

bool ek_is_players_limit(const ek_error *fault) {
    return fault->code == EK_BEYOND_LIMIT || fault->code == EK_NOT_APPLICABLE ||
           (fault->code == EK_BAD_REQUEST && strncmp(fault->field, "strategy", strlen("strategy")) == 0);
}
