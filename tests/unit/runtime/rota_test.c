/* The policy on a clock of our own. Work that has not begun can always take one thread, so it needs no study. */
#include <criterion/criterion.h>

#include "runtime/rota.h"

static ek_slice slices[4];
static ek_rota rota = {.workers = 1, .slices = slices};
static double now;

TestSuite(rota, .timeout = 60);

/* Gives the work that the idle thread took, or NULL. */
static ek_work *take(size_t thread) {
    slices[thread] = ek_rota_choose(&rota, now);
    if (slices[thread].work != NULL) ek_rota_start(&rota, &slices[thread]);
    return slices[thread].work;
}

/* The worker runs one slice. Work whose owner is set has units of that many seconds. */
static ek_work *run_slice(void) {
    ek_work *work = take(0);
    now += work->owner != NULL ? *(double *)work->owner : EK_SLICE_SECONDS;
    ek_rota_stop(&rota, &slices[0], now);
    return work;
}

static void run_for(double seconds) {
    for (double end = now + seconds; now < end;) run_slice();
}

static void join(ek_work *work) {
    work->started = now;
    ek_rota_join(&rota, work);
}

Test(rota, requests_get_equal_time_however_long_their_units) {
    ek_work quick = {0}, slow = {.owner = &(double){0.015}};
    join(&quick);
    join(&slow);
    run_for(10);
    cr_assert_float_eq(quick.state.served, 5, 0.5);
}

Test(rota, a_newcomer_goes_at_once_but_is_owed_nothing_for_the_past) {
    ek_work old = {0}, fresh = {0};
    join(&old);
    run_for(10);
    join(&fresh);
    cr_assert(run_slice() == &fresh || run_slice() == &fresh);
    run_for(1);
    cr_assert_float_eq(fresh.state.served, 0.5, 0.02);
}

Test(rota, jobs_share_a_ninth_while_requests_want_the_worker) {
    ek_work jobs[2] = {{.is_job = true}, {.is_job = true}}, requests[3] = {0};
    for (size_t index = 0; index < 2; index++) join(&jobs[index]);
    run_for(2);
    cr_assert_float_eq(jobs[0].state.served, 1, 0.02);
    for (size_t index = 0; index < 3; index++) join(&requests[index]);
    run_for(18);
    for (size_t index = 0; index < 2; index++) cr_assert_float_eq(jobs[index].state.served, 2, 0.15);
}

Test(rota, a_stream_of_small_requests_starves_neither_a_big_one_nor_a_job) {
    ek_work big = {0}, job = {.is_job = true}, small[4] = {0};
    join(&big);
    join(&job);
    for (size_t index = 0; index < 4; index++) join(&small[index]);
    while (now < 10) {
        ek_work *work = run_slice();
        if (work == &big || work == &job) continue;
        ek_rota_leave(&rota, work);
        *work = (ek_work){0};
        join(work);
    }
    cr_assert_gt(big.state.served, 1);
    cr_assert_gt(job.state.served, 0.5);
}

Test(rota, the_extra_thread_takes_a_newcomer_but_not_a_second_big_request) {
    ek_work first = {0}, second = {0}, fresh = {0};
    join(&first);
    join(&second);
    run_for(1);
    cr_assert(take(0) != NULL && take(1) == NULL);
    join(&fresh);
    cr_assert(take(1) == &fresh && slices[1].lane == EK_LANE_SHORT);
}

Test(rota, postponed_work_gets_two_longer_tries_behind_a_held_worker_and_delays_no_small_request) {
    ek_work holder = {0}, postponed = {0}, small = {0};
    join(&holder);
    take(0);
    join(&postponed);
    postponed.state.begin_is_long = true;
    cr_assert_null(take(1));
    now += 1;
    double last_patience = 0;
    while (take(1) != NULL) {
        cr_assert(slices[1].work == &postponed && slices[1].patience > last_patience);
        last_patience = slices[1].patience;
        join(&small);
        cr_assert(ek_rota_choose(&rota, now).work == &small);
        ek_rota_leave(&rota, &small);
        now += slices[1].patience + 0.001;
        ek_rota_stop(&rota, &slices[1], now);
    }
    cr_assert_eq(postponed.state.medium_tries, 2);
}

Test(rota, a_request_runs_beside_a_job_that_holds_the_worker_and_the_extra_thread_stays_free) {
    ek_work job = {.is_job = true}, solve = {0}, small = {0};
    join(&job);
    take(0);
    now += 1;
    join(&solve);
    cr_assert(take(1) == &solve && slices[1].lane == EK_LANE_WORKER);
    join(&small);
    cr_assert(take(2) == &small && slices[2].lane == EK_LANE_SHORT);
}
