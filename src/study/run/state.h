/* A study's insides, shared by the files that make it up: study.c (taking and ending), units.c (running), pace.c,
 * checkpoint.c, lending.c and computing.c. Functions here are called with the lock held, unless a comment says
 * otherwise. */
#ifndef EK_STUDY_RUN_STATE_H
#define EK_STUDY_RUN_STATE_H

#include <pthread.h>

#include "study/run/ledger.h"
#include "study/study.h"
#include "study/tasks/plan.h"

/* A trial that the task has asked for. */
typedef struct ek_slot {
    uint64_t id;
    enum { EK_SLOT_WAITING, EK_SLOT_TAKEN, EK_SLOT_LENT, EK_SLOT_ENDED } state;
    bool kept;    /* not to be lent whole again, mostly since it has too many games for that */
    bool unsaved; /* ended since the last checkpoint */
    uint8_t *record;
    size_t record_size;
} ek_slot;

/* A prepared trial whose games are being played. */
typedef struct ek_simulation {
    uint64_t id;
    size_t slot;
    ek_trial trial;
    ek_ledger ledger;
    unsigned users; /* units at work on it */
    uint64_t saved_blocks;
    double began, cpu_seconds, games_timed; /* for its pace */
    struct ek_simulation *next;
} ek_simulation;

typedef struct {
    uint64_t key;
    const uint8_t *record;
    size_t size;
} ek_restored;

struct ek_study {
    pthread_mutex_t lock;
    ek_request *request;
    const ek_planner *task;
    ek_study_options options;
    ek_account account;

    ek_plan plan; /* only the one running EK_UNIT_PLAN changes it, and no other unit runs meanwhile */
    bool plan_due;
    ek_slot *slots;
    size_t slot_count, first_waiting;
    size_t round_first, round_ended; /* the present round's first slot, and how many of its slots have ended */
    size_t record_bytes;
    ek_simulation *simulations;

    unsigned running, most_running; /* the second falls when the study's own units crowd each other out of memory */
    bool was_crowded;               /* units have run side by side since one last had to be tried alone */
    unsigned long_kinds;            /* a bit for each ek_unit_kind that has been postponed */
    double progress, round_progress_from, round_progress_to, round_cpu_seconds;
    uint64_t games_played;

    ek_arena restored_arena;
    ek_bytes restored; /* of ek_restored */
    bool restored_sorted;

    pthread_mutex_t computing; /* on another machine: held while planning, or preparing a trial for its blocks */

    atomic_bool ended;
    ek_error error; /* EK_OK with a reply */
    const char *kernel;
    uint64_t nodes;
};

/* Needs no lock. */
ek_budget ek_study_budget(const ek_study *study, double postpone_at);

/* Does nothing once the study has ended. */
void ek_study_fail(ek_study *study, const ek_error *error);

/* Ends the study with `plan.reply`. */
void ek_study_finish(ek_study *study);

/* The first waiting slot, or `slot_count`. */
size_t ek_study_waiting_slot(ek_study *study);
void ek_study_reopen_slot(ek_study *study, size_t slot);

/* Ends a slot with a copy of the record of its answer or fault. */
void ek_study_end_slot(ek_study *study, size_t slot, const uint8_t *record, size_t size);

ek_simulation *ek_study_find_simulation(const ek_study *study, uint64_t id);

/* Needs no lock. Opens and prepares a trial; unless that answers it, opens its ledger too. NULL on failure. */
ek_simulation *ek_simulation_prepare(const ek_study *study, uint64_t id, const ek_budget *budget, ek_error *error);
void ek_simulation_free(ek_simulation *simulation);

/* Needs no lock, once the ledger has finished: sets the trial's answer. */
bool ek_simulation_conclude(ek_simulation *simulation, const ek_budget *budget, ek_error *error);

/* The checkpoint's record under this id, or NULL. */
const ek_restored *ek_study_restored(ek_study *study, uint64_t id);

/* Fails the study if its pace, or that of `simulation` (may be NULL), shows that it cannot end in time. */
void ek_study_check_pace(ek_study *study, const ek_simulation *simulation);

#endif
