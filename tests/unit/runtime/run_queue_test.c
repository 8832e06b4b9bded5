/* The policy for one worker, on a clock of our own. Each piece of work is one endless unit, so it needs no study. */
#include <criterion/criterion.h>

#include "runtime/pool/run_queue.h"

typedef struct {
    ek_work work; /* first, so that the work leads to its slice */
    ek_slice slice;
    double check_seconds; /* between its budget checks, if that is longer than a slice */
} client;

static ek_memory memory = {.capacity = 100};
static ek_run_queue queue;
static double now;

static void open_queue(void) { ek_run_queue_init(&queue, 1, &memory); }

TestSuite(run_queue, .timeout = 60, .init = open_queue);

static void add(client *clients, size_t count) {
    for (size_t index = 0; index < count; index++) {
        clients[index].work.started = now;
        ek_run_queue_add(&queue, &clients[index].work);
    }
}

static client *start_next(void) {
    cr_assert(ek_run_queue_has_free_worker(&queue, now));
    ek_run_choice choice = ek_run_queue_choose(&queue, true);
    client *chosen = (client *)choice.work;
    ek_run_queue_start(&queue, choice, &chosen->slice, now);
    return chosen;
}

static client *run_slice(void) {
    client *chosen = start_next();
    now += chosen->check_seconds > 0 ? chosen->check_seconds : EK_PREEMPT_SECONDS;
    ek_run_queue_pause(&queue, &chosen->slice, now);
    return chosen;
}

static void run_for(double seconds) {
    for (double end = now + seconds; now < end;) run_slice();
}

static void remove_client(client *leaving) {
    ek_run_queue_start(&queue, (ek_run_choice){&leaving->work, &leaving->slice, true}, &leaving->slice, now);
    ek_run_queue_stop(&queue, &leaving->slice, now);
    ek_run_queue_remove(&queue, &leaving->work);
    *leaving = (client){0};
}

static double served(const client *some) { return some->work.state.served; }

/* How long a request takes that needs this much service. */
static double time_to_serve(double seconds) {
    client request = {0};
    double began = now;
    add(&request, 1);
    while (served(&request) < seconds) run_slice();
    remove_client(&request);
    return now - began;
}

Test(run_queue, a_short_requests_wait_does_not_grow_with_the_number_of_long_ones) {
    const double head_starts[] = {0.2, 1, 20};
    for (size_t count = 1; count <= 32; count *= 2) {
        for (size_t index = 0; index < 3; index++) {
            client solves[32] = {0};
            open_queue();
            add(solves, count);
            run_for(head_starts[index]);
            cr_assert_lt(time_to_serve(0.04), 0.07, "behind %zu that began %g s before", count, head_starts[index]);
        }
    }
}

Test(run_queue, a_long_request_that_comes_later_does_not_shut_out_a_short_one) {
    client brief = {0}, solve = {0};
    add(&brief, 1);
    run_for(0.02);
    add(&solve, 1);
    run_for(0.12);
    cr_assert_gt(served(&brief), 0.05);
}

Test(run_queue, requests_have_their_first_slice_in_order) {
    client requests[5] = {0};
    for (size_t index = 0; index < 5; index++) {
        add(&requests[index], 1);
        now += 0.001;
    }
    for (size_t index = 0; index < 5; index++) cr_assert_eq(run_slice(), &requests[index]);
}

Test(run_queue, requests_get_equal_time_however_seldom_they_check_their_budget) {
    client requests[2] = {[1].check_seconds = 0.015};
    add(requests, 2);
    run_for(3.5);
    cr_assert_float_eq(served(&requests[0]), served(&requests[1]), 0.05);
}

Test(run_queue, jobs_get_a_ninth_while_requests_want_the_worker) {
    client jobs[2] = {{.work.is_job = true}, {.work.is_job = true}}, requests[4] = {0};
    add(jobs, 2);
    run_for(1);
    add(requests, 4);
    run_for(7.2);
    for (size_t index = 0; index < 2; index++) cr_assert_float_eq(served(&jobs[index]), 0.5 + 0.4, 0.1);
}

Test(run_queue, a_stream_of_small_requests_starves_neither_a_big_one_nor_a_job) {
    client big = {0}, job = {.work.is_job = true}, small[4] = {0};
    add(&big, 1);
    add(&job, 1);
    add(small, 4);
    while (now < 10) {
        client *ran = run_slice();
        if (ran == &big || ran == &job) continue;
        remove_client(ran);
        add(ran, 1);
    }
    cr_assert_gt(served(&big), 1);
    cr_assert_gt(served(&job), 0.5);
}

static double most_served(const client *clients, size_t count) {
    double most = 0;
    for (size_t index = 0; index < count; index++)
        most = served(&clients[index]) > most ? served(&clients[index]) : most;
    return most;
}

Test(run_queue, long_units_end_one_after_another_rather_than_all_late) {
    client solves[4] = {0};
    add(solves, 4);
    run_for(16);
    cr_assert_gt(most_served(solves, 4), 9);
    for (size_t index = 0; index < 4; index++) cr_assert_gt(served(&solves[index]), 2.05);
}

Test(run_queue, a_unit_that_never_ends_does_not_starve_a_long_one) {
    for (int is_job = 0; is_job <= 1; is_job++) {
        client endless = {.work.is_job = is_job}, solve = {.work.is_job = is_job};
        open_queue();
        add(&endless, 1);
        run_for(5);
        add(&solve, 1);
        run_for(20);
        cr_assert_gt(served(&solve), 7);
    }
}

Test(run_queue, while_memory_is_short_few_units_grow_at_once_but_a_short_request_passes) {
    client solves[8] = {0};
    memory.used = 60;
    add(solves, 8);
    run_for(4);
    cr_assert_gt(most_served(solves, 8), 3);
    cr_assert_lt(time_to_serve(0.04), 0.07);
}

Test(run_queue, paused_work_that_is_cancelled_goes_first) {
    client solves[3] = {0};
    add(solves, 3);
    run_for(10);
    for (size_t index = 0; index < 3; index++) {
        solves[index].work.state.cancelled = true;
        cr_assert_eq(run_slice(), &solves[index]);
        solves[index].work.state.cancelled = false;
    }
}

Test(run_queue, only_a_thread_that_stalls_lets_another_run_beside_it) {
    client requests[2] = {0};
    add(requests, 2);
    start_next();
    cr_assert_not(ek_run_queue_has_free_worker(&queue, now + 0.01));
    now += 1;
    cr_assert_eq(start_next(), &requests[1]);
    cr_assert_not(ek_run_queue_has_free_worker(&queue, now));
}
