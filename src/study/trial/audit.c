#include "study/trial/audit.h"

#include "engine/restrictions/unused.h"

bool ek_trial_audit(ek_trial *trial, unsigned notices, const ek_budget *budget, ek_error *error) {
    const ek_chain *chain = ek_trial_chain(trial);
    if (chain != NULL) {
        notices |= ek_chain_notices(chain);
        ek_chain_warn(chain, &trial->warnings);
    }
    ek_warn_of_notices(&trial->warnings, notices);
    /* A task's own restriction is on an option that it has seen. */
    return trial->spec.restriction != NULL ||
           ek_warn_of_unused_bans(trial->setup, &trial->lineup, notices, &trial->warnings, budget, error);
}
