/* A request at work. A study cuts it into deterministic units, folds their results in order, and ends with a reply or
 * an error. It starts no thread: callers take a unit, run it, and come back. Any thread may call any function, at the
 * same time as others, unless a comment says otherwise; those marked "quick" only hold a lock for a moment. */
#ifndef EK_STUDY_STUDY_H
#define EK_STUDY_STUDY_H

#include "study/result.h"
#include "study/run/options.h"
#include "study/run/unit.h"

typedef struct ek_study ek_study;

/* Takes `request`, even on failure. Quick. */
ek_study *ek_study_new(ek_request *request, const ek_study_options *options, ek_error *error);

/* Call once no unit is running. Accepts NULL. */
void ek_study_free(ek_study *study);

/* Whether there is a unit to take now. Quick. More may come whenever a unit has run. */
bool ek_study_has_unit(ek_study *study);

/* Quick. Every unit taken must be run. */
bool ek_study_take_unit(ek_study *study, ek_unit *unit);

/* Runs the unit and folds its result. */
void ek_study_run_unit(ek_study *study, const ek_unit *unit);

/* Ends the study with a copy of `reason`, unless it has ended. Running units stop within a few milliseconds. Quick. */
void ek_study_cancel(ek_study *study, const ek_error *reason);

/* Units may still be running after a failure. Quick. */
bool ek_study_ended(ek_study *study);

/* From 0 to 1; it never falls. Quick. */
double ek_study_progress(ek_study *study);

/* How many games have been played here or accepted from elsewhere. Quick. */
uint64_t ek_study_games_played(ek_study *study);

/* The figures so far, marked `partial`, or NULL if there are none yet: a simulation's report, a training's curve, or
 * what a search has found. It works after a cancellation too. Only a detailed one has distributions and groups. */
const ek_value *ek_study_preview(ek_study *study, bool is_detailed, ek_arena *arena);

/* Once ended: the reply, which the study owns, or NULL and the error. */
const ek_result *ek_study_result(ek_study *study, ek_error *error);

/* Checkpoints. A study's progress is a set of records, each of which replaces the earlier one with its key. */

typedef void ek_record_sink(void *context, uint64_t key, const uint8_t *record, size_t size);

/* Gives the records that changed since the last call. `sink` runs under the study's lock, so it should only copy. */
void ek_study_checkpoint(ek_study *study, ek_record_sink *sink, void *context);

/* Before the first unit is taken: hands back any of the records, in any order. A malformed one gives false, and its
 * work is simply done again. */
bool ek_study_restore(ek_study *study, uint64_t key, const uint8_t *record, size_t size);

/* Other machines. A leased unit stays out until it is accepted or released; the study cannot end before that. */

/* Takes a unit that another process can compute, of up to `blocks` blocks of about 2 ms. Quick. */
bool ek_study_lease(ek_study *study, uint64_t blocks, ek_unit *unit);

/* Makes a leased unit available here again. Quick. */
void ek_study_release_unit(ek_study *study, const ek_unit *unit);

/* The same, for a unit that no other machine can do: a trial is then not leased again. Quick. */
void ek_study_run_locally(ek_study *study, const ek_unit *unit);

/* While the one trial of a simulation is being prepared here: a unit of no blocks, by computing which another machine
 * prepares meanwhile. It is not leased, and its result is not needed. Quick. */
bool ek_study_warm_up_unit(ek_study *study, ek_unit *unit);

/* On the other machine, with a study made from the same request and used for nothing else: appends the unit's result
 * to `result`. An error that every machine would meet is a result too; false means that this one could not do it. */
bool ek_study_compute(ek_study *study, const ek_unit *unit, ek_bytes *result, ek_error *error);

/* Folds what ek_study_compute gave. Safe on any unit and any bytes. It merges a tally, so it is not quite quick. */
ek_acceptance ek_study_accept(ek_study *study, const ek_unit *unit, const uint8_t *result, size_t size);

#endif
