#include "base/budget.h"

#include <math.h>
#include <string.h>
#include <time.h>

#include "base/text/text.h"

const ek_limits ek_direct_limits = {
    .states = 5000000,
    .solve_bytes = 512 * EK_MIB,
    .nodes = 100000000,
    .rows = 2000,
    .reply_bytes = 64 * EK_MIB,
    .remedies = EK_TRY_JOB,
};

const ek_limits ek_job_limits = {
    .states = 20000000,
    .solve_bytes = 2048 * EK_MIB,
    .nodes = 100000000000,
    .rows = 100000,
    .reply_bytes = 256 * EK_MIB, /* that many rows take over 100 MiB */
};

ek_budget ek_budget_within(const ek_budget *times, ek_limits limits, ek_memory *memory) {
    ek_budget budget = *times;
    budget.limits = limits;
    budget.memory = memory;
    return budget;
}

static double read_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

double ek_now(void) { return read_clock(CLOCK_MONOTONIC); }

double ek_thread_seconds(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

static _Thread_local const ek_preemption *thread_preemption;

const ek_preemption *ek_set_preemption(const ek_preemption *preemption) {
    const ek_preemption *replaced = thread_preemption;
    thread_preemption = preemption;
    return replaced;
}

bool ek_budget_check(const ek_budget *budget, ek_error *error) {
    const ek_preemption *preemption = thread_preemption;
    if (preemption != NULL && ek_now() >= atomic_load_explicit(&preemption->at, memory_order_relaxed))
        preemption->yield(preemption->context);
    if (budget->cancelled != NULL && atomic_load_explicit(budget->cancelled, memory_order_relaxed))
        return ek_fail(error, EK_CANCELLED, NULL, "The work was cancelled.");
    return budget->deadline == 0 || ek_now() <= budget->deadline || ek_fail_time(budget, 0, error);
}

bool ek_budget_pace(const ek_budget *budget, double done, ek_error *error) {
    /* One unit is a small sample of the pace, so it is judged only after a while, and with a margin. CPU time keeps
     * a busy moment on the machine from counting against the work. */
    static const double judged_after_seconds = 0.3, margin = 1.5;
    if (!ek_budget_check(budget, error)) return false;
    if (budget->deadline == 0 || done <= 0) return true;
    double spent = ek_thread_seconds() - budget->started_cpu;
    double left = spent / done * fmax(budget->repeats, 1) - spent;
    if (spent < judged_after_seconds || left <= margin * (budget->deadline - ek_now())) return true;
    return ek_fail_time(budget, spent + left, error);
}

static void append_duration(ek_error *error, double seconds) {
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"years", 31557600}, {"days", 86400}, {"hours", 3600}, {"minutes", 60}, {"seconds", 1}};
    size_t unit = 0;
    while (units[unit].seconds > 1 && seconds < 2 * units[unit].seconds) unit++;
    double amount = seconds / units[unit].seconds;
    if (amount < 2) {
        ek_error_append(error, "%.1f %s", amount, units[unit].name);
    } else {
        ek_error_append(error, "%s %s", ek_grouped((uint64_t)fmin(amount + 0.5, 1e18)).text, units[unit].name);
    }
}

bool ek_fail_time(const ek_budget *budget, double seconds, ek_error *error) {
    if (seconds > 0) {
        ek_fail(error, EK_BEYOND_SERVER, NULL, "At its pace this work would take about ");
        append_duration(error, seconds);
        ek_error_append(error, ", past");
    } else {
        ek_fail(error, EK_BEYOND_SERVER, NULL, "This work did not finish within");
    }
    error->remedies = EK_TRY_JOB;
    return ek_error_append(error,
                           " this server's time limit of %g s (--max-seconds). Ask for less, or send it as a job "
                           "(POST /v1/jobs), which has no time limit.",
                           budget->max_seconds);
}

static const char simulate_advice[] = " Use simulate for an estimate instead.";
static const char job_advice[] = " A job (POST /v1/jobs) and the command line have higher limits.";

bool ek_offer_remedies(const ek_budget *budget, unsigned remedies, ek_error *error) {
    unsigned fresh = (remedies | budget->limits.remedies) & ~error->remedies;
    error->remedies |= fresh;
    return ek_error_append(error, "%s%s", fresh & EK_TRY_SIMULATE ? simulate_advice : "",
                           fresh & EK_TRY_JOB ? job_advice : "");
}

static void cut_out(char *text, const char *part) {
    char *place = strstr(text, part);
    if (place != NULL) memmove(place, place + strlen(part), strlen(place + strlen(part)) + 1);
}

void ek_withdraw_remedies(ek_error *error) {
    cut_out(error->detail, simulate_advice);
    cut_out(error->detail, job_advice);
    error->remedies = 0;
}

ek_account ek_account_open(const ek_budget *budget, size_t limit, const char *purpose) {
    return (ek_account){.memory = budget->memory, .limit = limit, .purpose = purpose};
}
