#include "study/trial/audit.h"

#include "engine/players/leaks/leaks.h"
#include "engine/restrictions/unused.h"

static bool checks_leaks(const ek_trial *trial) {
    return !trial->spec.skips_leak_check && !trial->spec.is_brief && ek_may_leak(trial->setup, &trial->lineup);
}

unsigned ek_audit_chain_uses(const ek_trial *trial) {
    return (trial->spec.is_brief ? 0 : EK_CHAIN_TIES) | (checks_leaks(trial) ? EK_CHAIN_PICK : 0);
}

/* An exact solve has a graph, and has had no need of players. */
static bool warn_of_leaks(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    if (trial->spec.skips_leak_check || trial->spec.is_brief) return true;
    ek_policy_request request = {.setup = trial->setup,
                                 .lineup = &trial->lineup,
                                 .seed = trial->spec.seed,
                                 .max_turns = trial->max_turns,
                                 .chain = trial->chain};
    ek_players players = ek_trial_players(trial);
    ek_preparation *own = NULL;
    if (players.prepared == NULL && checks_leaks(trial)) {
        players.prepared = own = ek_prepare(&request, budget, error);
        if (own == NULL) return false;
    }
    bool checked = ek_warn_of_leaks(&players, trial->max_turns, &trial->warnings, budget, error);
    ek_preparation_free(own);
    return checked;
}

bool ek_trial_audit(ek_trial *trial, unsigned notices, const ek_budget *budget, ek_error *error) {
    const ek_chain *chain = ek_trial_chain(trial);
    if (chain != NULL) {
        notices |= ek_chain_notices(chain);
        ek_chain_warn(chain, &trial->warnings);
    }
    ek_warn_of_notices(&trial->warnings, notices);
    if (!warn_of_leaks(trial, budget, error)) return false;
    /* A task's own restriction is on an option that it has seen. */
    return trial->spec.restriction != NULL ||
           ek_warn_of_unused_bans(trial->setup, &trial->lineup, notices, &trial->warnings, budget, error);
}
