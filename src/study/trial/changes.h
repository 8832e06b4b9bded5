/* A request's rules and strategies, once a trial's changes are laid over them. */
#ifndef EK_STUDY_TRIAL_CHANGES_H
#define EK_STUDY_TRIAL_CHANGES_H

#include "study/trial/spec.h"

/* As ek_setup_open and ek_lineup_resolve take them. Either may be NULL, and what is new lives in `arena`. */
bool ek_changed_rules(const ek_request *request, const ek_trial_spec *spec, ek_arena *arena, const ek_value **changed,
                      ek_error *error);
const ek_value *ek_changed_strategy(const ek_request *request, const ek_trial_spec *spec, ek_arena *arena);

#endif
