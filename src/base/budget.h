/* Everything that can be large is given a budget, checks it as it goes, and ends in a clear error. */
#ifndef EK_BUDGET_H
#define EK_BUDGET_H

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

#include "base/account.h"
#include "base/error.h"

typedef struct {
    uint64_t states;    /* in one exact solve */
    size_t solve_bytes; /* held by one solve or search */
    uint64_t nodes;     /* in one tree search */
    uint64_t rows;      /* in one sweep or tune */
    size_t reply_bytes;
    unsigned remedies; /* EK_TRY_JOB where a job would have more room */
} ek_limits;

extern const ek_limits ek_direct_limits; /* a request that waits for its reply */
extern const ek_limits ek_job_limits;    /* a job, or the command line */

/* One thread's allowance for one unit. `(ek_budget){.limits = ek_direct_limits}` is valid, and has no clock. */
typedef struct {
    ek_limits limits;
    ek_memory *memory;            /* NULL for no shared limit; it outlives all work */
    const atomic_bool *cancelled; /* may be NULL */
    double max_seconds;           /* of the whole request, for messages */
    double deadline;              /* on ek_now's clock; 0 for none */
    double started_cpu;           /* ek_thread_seconds when the unit began */
    double repeats;               /* how many units like this one each worker has yet to run; 0 counts as 1 */
} ek_budget;

/* A copy of `times`, which has the cancellation and the clock, with these limits and this memory. */
ek_budget ek_budget_within(const ek_budget *times, ek_limits limits, ek_memory *memory);

double ek_now(void);            /* monotonic seconds */
double ek_thread_seconds(void); /* CPU time of the calling thread; a system call */

/* False, with the reason, once the work is cancelled or late. It reads the clock (about 25 ns): call it every 0.1 to
 * 1 ms of work. It may pause the thread while other work has a turn, so hold no lock across it. */
bool ek_budget_check(const ek_budget *budget, ek_error *error);

/* Cooperative preemption: once `at` has passed, ek_budget_check calls `yield`, which returns when the thread may go on.
 * It belongs to a thread rather than a budget, since budgets are copied and handed to other threads. */
typedef struct {
    _Atomic double at; /* on ek_now's clock */
    void (*yield)(void *context);
    void *context;
} ek_preemption;

/* For the calling thread; NULL for none. It is borrowed until the next call. Gives the one that it replaces. */
const ek_preemption *ek_set_preemption(const ek_preemption *preemption);

/* As ek_budget_check, and also refuses work whose pace shows that it cannot end by the deadline. `done` is the share
 * of this unit that is finished; where unsure, overstate it. */
bool ek_budget_pace(const ek_budget *budget, double done, ek_error *error);

/* Fills `error` for work that would take `seconds` (0 if unknown), past the time limit. Returns false. */
bool ek_fail_time(const ek_budget *budget, double seconds, ek_error *error);

/* Ends the detail of an EK_BEYOND_LIMIT error with the ways out: those in `remedies`, and a job where the budget's
 * limits say that one has more room. Returns false. */
bool ek_offer_remedies(const ek_budget *budget, unsigned remedies, ek_error *error);

/* Undoes that, for a caller that knows those ways to be closed. */
void ek_withdraw_remedies(ek_error *error);

/* An account against the budget's shared memory, which may outlive the budget. */
ek_account ek_account_open(const ek_budget *budget, size_t limit, const char *purpose);

#endif
