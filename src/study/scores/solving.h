/* The start that trials of scores share: solve the lineup where the spec's method allows, and otherwise ready its
 * players for live play. */
#ifndef EK_STUDY_SCORES_SOLVING_H
#define EK_STUDY_SCORES_SOLVING_H

#include "study/trial/trial.h"

typedef struct {
    bool must_be_cheap; /* where solving is not, it fails rather than play */
    bool plays_after_solving;
    ek_trial_step *solved; /* which may call ek_trial_figures */
    ek_trial_step *unsolved;
} ek_solving_steps;

bool ek_solve_or_prepare(ek_trial *trial, const ek_solving_steps *steps, const ek_budget *budget, ek_error *error);

/* Of a trial that was solved. They have measures only where the lineup plays for one, or the spec watches an option. */
bool ek_trial_figures(ek_trial *trial, ek_figures *figures, const ek_budget *budget, ek_error *error);

/* Adds the warnings about the game and its players, unless the spec is brief. `details` gets the players' members. */
bool ek_audit_scores(ek_trial *trial, unsigned notices, ek_value *details, const ek_budget *budget, ek_error *error);

/* Whether a fault says only that a player cannot play this game at this size, so that another may be tried. */
bool ek_is_players_limit(const ek_error *fault);

#endif
