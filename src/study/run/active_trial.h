/* A trial that has been opened, and the work on it that takes no lock. The functions that take a const one may run at
 * once on many threads; the others need the trial to themselves. */
#ifndef EK_STUDY_RUN_ACTIVE_TRIAL_H
#define EK_STUDY_RUN_ACTIVE_TRIAL_H

#include "study/run/blocks.h"
#include "study/run/stage.h"
#include "study/storage/checkpoint.h"
#include "study/tasks/plan.h"

typedef enum { EK_PHASE_PREPARING, EK_PHASE_PLAYING } ek_trial_phase;

typedef struct ek_active_trial {
    ek_trial trial;
    ek_span description;

    /* Its holder guards the rest. */
    size_t index;
    ek_trial_phase phase;
    ek_stage_tracker stage;
    ek_block_tracker blocks; /* once it is playing */
    unsigned users;          /* units at work on it */
    double prepared_share;
    ek_bytes players_preview; /* a packed object, or empty */
    ek_bytes unsaved_players; /* a record that awaits the next checkpoint */
    uint64_t saved_blocks;
    struct {
        double began, cpu_seconds, games; /* of the blocks played here */
        uint64_t blocks_per_unit;
    } pace;
    struct ek_active_trial *next;
} ek_active_trial;

/* Opens the trial and takes it as far as one thread must: to its result, to its games, or to the first parts of its
 * players' preparation. `saved` may be NULL. The description is copied. */
ek_active_trial *ek_active_trial_start(const ek_request *request, ek_span description, const ek_saved_records *saved,
                                       bool simd, const ek_budget *budget, ek_error *error);
void ek_active_trial_free(ek_active_trial *active); /* accepts NULL */

/* Once a stage's parts have run: ends it, and goes on likewise. */
bool ek_active_trial_end_stage(ek_active_trial *active, const ek_budget *budget, ek_error *error);

/* After either of those, unless the trial has its result: sets the phase, and opens the stage or the blocks. */
void ek_active_trial_enter_phase(ek_active_trial *active, const ek_saved_records *saved);

/* Runs what is left of the preparation on this thread. */
bool ek_active_trial_prepare_alone(ek_active_trial *active, const ek_budget *budget, ek_error *error);

/* Once the blocks have finished: sets the trial's result. */
bool ek_active_trial_conclude(ek_active_trial *active, const ek_budget *budget, ek_error *error);

#endif
