#include "runtime/jobs/validation.h"

#include <math.h>

/* Of CPU time, so that a busy machine refuses the same jobs. */
static const double TRIAL_SECONDS = 0.02;

/* A study checks a budget of its own, so this stands in for the thread's preemption, to be called at each check. */
typedef struct {
    ek_preemption hook;
    const ek_preemption *scheduler;
    ek_study *study;
    const ek_budget *budget;
    double stop_at;
} supervisor;

static void supervise(void *context) {
    supervisor *self = context;
    ek_error reason;
    ek_set_preemption(self->scheduler);
    bool goes_on = ek_budget_check(self->budget, &reason) &&
                   (ek_thread_seconds() < self->stop_at || ek_fail(&reason, EK_CANCELLED, NULL, "The job may start."));
    ek_set_preemption(&self->hook);
    if (!goes_on) ek_study_cancel(self->study, &reason);
}

static bool run_unit(ek_study *study, ek_error *error) {
    ek_unit unit;
    if (ek_study_take_unit(study, &unit)) ek_study_run_unit(study, &unit);
    return !ek_study_ended(study) || ek_study_result(study, error) != NULL;
}

/* A fault in play is the job's result, and what depends on this machine may pass. */
static bool is_refusal(const ek_error *error) {
    return error->code == EK_BAD_REQUEST || error->code == EK_NOT_APPLICABLE || error->code == EK_BEYOND_LIMIT;
}

bool ek_validate_job(ek_study *study, const ek_budget *budget, ek_error *error) {
    supervisor self = {
        .hook = {.yield = supervise, .context = &self}, .study = study, .budget = budget, .stop_at = INFINITY};
    self.scheduler = ek_set_preemption(&self.hook);
    bool is_sound = run_unit(study, error);
    self.stop_at = ek_thread_seconds() + TRIAL_SECONDS;
    is_sound = is_sound && (run_unit(study, error) || !is_refusal(error));
    ek_set_preemption(self.scheduler);
    return is_sound && ek_budget_check(budget, error);
}
