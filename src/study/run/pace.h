/* How far along a round is, and how long the rest will take. The clock may refuse an answer, but never changes one. */
#ifndef EK_STUDY_RUN_PACE_H
#define EK_STUDY_RUN_PACE_H

#include "study/run/active_trial.h"

/* What compiling may gain at most, as far as a refusal for time is concerned. */
enum { EK_COMPILED_GAIN = 30 };

typedef struct {
    const ek_trial_list *trials;
    const ek_active_trial *active; /* the first of a list */
    double cpu_seconds;            /* spent on its trials */
    double workers;                /* at least 1 */
} ek_round;

/* From 0 to 1. */
double ek_round_progress(const ek_round *round);

/* The seconds that the round still needs if that is clearly more than `seconds_left`, and otherwise 0. `playing` has
 * just played blocks, or is NULL. */
double ek_round_overrun(const ek_round *round, const ek_active_trial *playing, double max_seconds, double seconds_left);

/* Games that were played while waiting for the compiler say nothing of the rest, so the timing starts again. */
void ek_time_games(ek_active_trial *active, uint64_t games, double cpu_seconds, bool awaited_compiler);

/* Notes that `blocks` took `seconds`, and sets how many the next unit gets. */
void ek_pace_blocks(ek_active_trial *active, uint64_t blocks, double seconds);

#endif
