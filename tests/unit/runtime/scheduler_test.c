/* The scheduler on real threads, with work that only begins: it either returns at once, or waits on its budget. */
#include <criterion/criterion.h>
#include <pthread.h>
#include <unistd.h>

#include "runtime/scheduler.h"

static uv_loop_t loop;
static ek_scheduler *scheduler;
static unsigned unfinished;

static void open_scheduler(void) {
    ek_error error;
    uv_loop_init(&loop);
    scheduler = ek_scheduler_new(&loop, 1, NULL, &error);
}

static void close_scheduler(void) {
    ek_scheduler_close(scheduler);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
}

TestSuite(scheduler, .timeout = 60, .init = open_scheduler, .fini = close_scheduler);

static bool return_at_once(ek_work *work, const ek_budget *budget, ek_study **study, ek_error *error) {
    (void)work, (void)budget, (void)study, (void)error;
    return true;
}

static bool never_end(ek_work *work, const ek_budget *budget, ek_study **study, ek_error *error) {
    (void)work, (void)study;
    while (ek_budget_check(budget, error)) usleep(500);
    return false;
}

static void mark_done(ek_work *work) {
    cr_assert_null(work->owner, "done was called twice");
    work->owner = work;
    unfinished--;
}

static void submit(ek_work *work) {
    work->done = mark_done;
    work->started = ek_now();
    unfinished++;
    ek_scheduler_submit(scheduler, work);
}

static ek_error_code outcome_of(const ek_work *work) {
    while (work->owner == NULL) uv_run(&loop, UV_RUN_ONCE);
    return work->error.code;
}

static void cancel(ek_work *work) {
    ek_scheduler_cancel(scheduler, work, &(ek_error){.code = EK_CANCELLED, .detail = "by the test"});
    cr_assert_eq(outcome_of(work), EK_CANCELLED);
    cr_assert_str_eq(work->error.detail, "by the test");
}

Test(scheduler, short_work_passes_work_that_is_slow_to_begin) {
    ek_work slow[3] = {{.begin = never_end}, {.begin = never_end}, {.begin = never_end}},
            quick = {.begin = return_at_once};
    for (size_t index = 0; index < 3; index++) submit(&slow[index]);
    submit(&quick);
    cr_assert_eq(outcome_of(&quick), EK_OK);
    cr_assert_eq(unfinished, 3);
    for (size_t index = 0; index < 3; index++) cancel(&slow[index]);
}

Test(scheduler, running_work_meets_its_deadline) {
    ek_work slow = {.begin = never_end, .max_seconds = 0.5};
    submit(&slow);
    cr_assert_eq(outcome_of(&slow), EK_BEYOND_SERVER);
}

Test(scheduler, work_beyond_the_limit_waits_for_a_place_but_not_past_its_deadline) {
    static ek_work holders[EK_MAX_REQUESTS_AT_WORK];
    for (size_t index = 0; index < EK_MAX_REQUESTS_AT_WORK; index++) {
        holders[index].begin = never_end;
        submit(&holders[index]);
    }
    ek_work hasty = {.begin = return_at_once, .max_seconds = 0.05}, patient = {.begin = return_at_once};
    submit(&hasty);
    submit(&patient);
    cr_assert_eq(outcome_of(&hasty), EK_FULL);
    cr_assert_eq(ek_scheduler_measure(scheduler).requests_waiting, 1);
    for (size_t index = EK_MAX_REQUESTS_AT_WORK; index-- > 0;) cancel(&holders[index]);
    cr_assert_eq(outcome_of(&patient), EK_OK);
}

Test(scheduler, a_deadline_holds_for_work_that_waits_for_a_worker) {
    ek_work holder = {.begin = never_end}, behind = {.begin = never_end, .max_seconds = 0.5};
    submit(&holder);
    submit(&behind);
    cr_assert_neq(outcome_of(&behind), EK_OK);
    ek_error *error = &behind.error;
    cr_assert(strstr(error->detail, "--max-seconds") != NULL, "%s", error->detail);
    cancel(&holder);
}

static atomic_uint calls;

static bool take_a_while(ek_work *work, const ek_budget *budget, ek_study **study, ek_error *error) {
    (void)work, (void)study;
    calls++;
    for (int steps = 0; steps < 40 && ek_budget_check(budget, error); steps++) usleep(500);
    return true;
}

Test(scheduler, work_that_is_preempted_goes_on_where_it_was) {
    ek_work endless = {.begin = never_end}, finite[2] = {{.begin = take_a_while}, {.begin = take_a_while}};
    submit(&endless);
    for (size_t index = 0; index < 2; index++) submit(&finite[index]);
    for (size_t index = 0; index < 2; index++) cr_assert_eq(outcome_of(&finite[index]), EK_OK);
    cr_assert_eq(calls, 2);
    cancel(&endless);
}

static bool take_a_while_under_a_lock(ek_work *work, const ek_budget *budget, ek_study **study, ek_error *error) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    bool ended = take_a_while(work, budget, study, error);
    pthread_mutex_unlock(&lock);
    return ended;
}

Test(scheduler, a_lock_that_paused_work_holds_is_no_deadlock) {
    ek_work rivals[3] = {0};
    for (size_t index = 0; index < 3; index++) {
        rivals[index].begin = take_a_while_under_a_lock;
        submit(&rivals[index]);
    }
    for (size_t index = 0; index < 3; index++) cr_assert_eq(outcome_of(&rivals[index]), EK_OK);
}
