/* Which unit of a study comes next, and what follows from each that has run. It does no long work and takes no lock:
 * one thread at a time, but for `ended`. */
#ifndef EK_STUDY_RUN_DISPATCHER_H
#define EK_STUDY_RUN_DISPATCHER_H

#include "study/run/execute.h"
#include "study/run/options.h"

typedef struct {
    ek_study_options options;
    ek_plan plan;
    ek_trial_list trials;
    ek_active_trial *active; /* oldest first */
    ek_saved_records saved;
    bool plan_is_due;

    unsigned running, most_running; /* the second falls when the study's own units crowd each other out of memory */
    bool was_crowded;               /* units have run side by side since one last had to be tried alone */
    bool is_checkpointed, wants_players_saved;

    double progress, round_progress_from, round_progress_to, round_cpu_seconds;
    uint64_t games_played;
    ek_work_facts facts;
    const ek_value *findings; /* the plan's preview as of its last round */

    atomic_bool ended;
    ek_error error; /* EK_OK with a reply */
} ek_dispatcher;

/* Borrows the request. The dispatcher must not move. */
void ek_dispatcher_open(ek_dispatcher *dispatcher, const ek_request *request, const ek_study_options *options);
void ek_dispatcher_close(ek_dispatcher *dispatcher);

bool ek_dispatcher_has_unit(ek_dispatcher *dispatcher);
bool ek_dispatcher_take(ek_dispatcher *dispatcher, ek_unit *unit);

/* For a unit that was taken: readies an execution of all zeros, and afterwards folds it. Folding gives a trial that has
 * ended, or NULL. Free that before calling ek_dispatcher_retire, so that its memory is back when the next unit runs. */
void ek_dispatcher_assign(ek_dispatcher *dispatcher, const ek_unit *unit, ek_execution *execution);
ek_active_trial *ek_dispatcher_fold(ek_dispatcher *dispatcher, ek_execution *execution);
void ek_dispatcher_retire(ek_dispatcher *dispatcher);

/* Does nothing once the study has ended. */
void ek_dispatcher_fail(ek_dispatcher *dispatcher, const ek_error *error);

/* Ends a trial with the record of its result or its fault. */
void ek_dispatcher_end_trial(ek_dispatcher *dispatcher, size_t index, ek_span record);

/* Whether a record from elsewhere can end this trial. `games` may be NULL. */
bool ek_is_ending_of(const ek_listed_trial *trial, ek_span record, uint64_t *games);

ek_active_trial *ek_dispatcher_find(const ek_dispatcher *dispatcher, uint64_t index); /* or NULL */
ek_unit ek_dispatcher_unit(const ek_dispatcher *dispatcher, ek_unit_kind kind, size_t index);
double ek_dispatcher_progress(ek_dispatcher *dispatcher);

/* Writes the records that changed since the last call. */
void ek_dispatcher_checkpoint(ek_dispatcher *dispatcher, ek_checkpoint_writer *writer);

#endif
