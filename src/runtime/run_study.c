#include "runtime/run_study.h"

#include "runtime/scheduler.h"

enum { PROGRESS_MILLISECONDS = 50 };

typedef struct {
    ek_scheduler *scheduler;
    ek_study *study;
    uv_timer_t timer;
    ek_progress_callback *on_progress;
    void *context;
} lone_run;

static bool hand_over_study(ek_work *work, const ek_budget *budget, ek_study **study, ek_error *error) {
    (void)budget;
    (void)error;
    *study = ((lone_run *)work->owner)->study;
    return true;
}

static bool leave_study_to_caller(ek_work *work, const ek_budget *budget, ek_study *study, ek_error *error) {
    (void)work, (void)budget, (void)study, (void)error;
    return true;
}

static void end_loop(ek_work *work) {
    lone_run *run = work->owner;
    uv_close((uv_handle_t *)&run->timer, NULL);
    ek_scheduler_close(run->scheduler);
}

static void report_progress(uv_timer_t *timer) {
    lone_run *run = timer->data;
    run->on_progress(run->context, run->study);
}

bool ek_run_study(ek_study *study, unsigned workers, ek_progress_callback *on_progress, void *context,
                  ek_error *error) {
    uv_loop_t loop;
    int status = uv_loop_init(&loop);
    if (status != 0) return ek_fail(error, EK_INTERNAL, NULL, "The workers could not start: %s.", uv_strerror(status));
    lone_run run = {.study = study, .on_progress = on_progress, .context = context};
    ek_work work = {.begin = hand_over_study, .conclude = leave_study_to_caller, .done = end_loop, .owner = &run};
    run.scheduler = ek_scheduler_new(&loop, workers, NULL, error);
    if (run.scheduler != NULL) {
        uv_timer_init(&loop, &run.timer);
        run.timer.data = &run;
        if (on_progress != NULL)
            uv_timer_start(&run.timer, report_progress, PROGRESS_MILLISECONDS, PROGRESS_MILLISECONDS);
        ek_scheduler_submit(run.scheduler, &work);
    }
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return run.scheduler != NULL;
}
