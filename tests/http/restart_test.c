/* Jobs across kills, stops and upgrades. */
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "work.h"

SERVER_SUITE(restart);

#define ONE_WORKER "--workers", "1", NO_TIME_LIMIT

SERVER_TEST(restart, twenty_kills_lose_no_job_and_change_no_result, ONE_WORKER) {
    enum { KILLS = 20 };
    double games = games_lasting(0.3);
    struct {
        const char *task, *fields, *path;
    } jobs[KILLS];
    unsigned short moments[3] = {1, 2, 3};
    for (int round = 0; round < KILLS; round++) {
        bool is_sweep = round % 2 == 1;
        jobs[round].task = is_sweep ? "sweep" : "simulate";
        jobs[round].fields =
            formatted("\"seed\": %d, \"games\": %.0f%s", round, round % 5 == 0 ? games / (1 + 2 * is_sweep) : 1000,
                      is_sweep ? ", \"vary\": {\"board_length\": [9, 11, 13]}, \"method\": \"simulation\"" : "");
        jobs[round].path = post_job(formatted("{\"task\": \"%s\", %s}", jobs[round].task, jobs[round].fields));
        double moment = erand48(moments);
        usleep((unsigned)(moment * moment * 250000)); /* often soon after the 202, and sometimes after a checkpoint */
        kill_server();
        start_server(WORDS(ONE_WORKER));
    }
    for (int round = 0; round < KILLS; round++)
        assert_job_equals_direct(jobs[round].path, jobs[round].task, jobs[round].fields);
}

static bool has_checkpoint(void) { return *run_sql("SELECT key FROM checkpoints") != '\0'; }

/* Ends the server in mid-job, after a checkpoint. A job that finishes too soon for that gives way to a longer one. */
static const char *interrupt_a_job(void (*end_server)(void), double *games) {
    *games = games_lasting(0.2);
    while (true) {
        cr_assert_lt(*games, 1e10, "No job is ever checkpointed");
        const char *job = post_job(formatted(AS_JOB("simulate", "\"games\": %.0f, \"seed\": 1"), *games));
        EVENTUALLY(has_checkpoint() || job_has_status(job, "done"));
        end_server();
        if (has_checkpoint()) return job;
        start_server(WORDS(ONE_WORKER));
        *games *= 2;
    }
}

static void assert_job_resumes(void (*end_server)(void)) {
    double games;
    const char *job = interrupt_a_job(end_server, &games);
    start_server(WORDS(ONE_WORKER));
    await_job(job);
    cr_assert_lt(metric("evenkeel_games_played_total"), games);
    assert_job_equals_direct(job, "simulate", formatted("\"games\": %.0f, \"seed\": 1", games));
}

SERVER_TEST(restart, a_killed_job_plays_only_the_games_after_its_checkpoint, ONE_WORKER) {
    assert_job_resumes(kill_server);
}

SERVER_TEST(restart, a_stopped_job_plays_only_the_games_that_are_left, ONE_WORKER) { assert_job_resumes(stop_server); }

/* Another seed stands in for another engine's streams: if the checkpoint were used, the result would be a mixture. */
SERVER_TEST(restart, a_job_from_another_engine_version_starts_again, ONE_WORKER) {
    double games;
    const char *job = interrupt_a_job(stop_server, &games);
    run_sql("UPDATE checkpoints SET engine = engine + 1;"
            "UPDATE documents SET content = json_set(content, '$.seed', 2) WHERE kind = 'request'");
    start_server(WORDS(ONE_WORKER));
    assert_job_equals_direct(job, "simulate", formatted("\"games\": %.0f, \"seed\": 2", games));
}

static void start_three_long_jobs(void) {
    for (int count = 0; count < 3; count++) post_job(AS_JOB("simulate", LONG_SIMULATION));
    EVENTUALLY(json_array_size(json_at(get("/v1/jobs?status=running"), "jobs")) == 3);
}

SERVER_TEST(restart, after_a_clean_stop_jobs_resume_together, ONE_WORKER) {
    start_three_long_jobs();
    stop_server();
    start_server(WORDS(ONE_WORKER));
    EVENTUALLY(metric("evenkeel_jobs{status=\"running\"}") == 3);
}

static const char *the_one_running_job(void) {
    reply running;
    EVENTUALLY(json_at(running = get("/v1/jobs?status=running"), "jobs.0") != NULL);
    cr_assert(json_at(running, "jobs.1") == NULL, "%s", running.body);
    return formatted("/v1/jobs/%s", text_at(running, "jobs.0.id"));
}

SERVER_TEST(restart, after_a_kill_jobs_resume_one_at_a_time_and_new_ones_do_not_wait, ONE_WORKER) {
    start_three_long_jobs();
    kill_server();
    start_server(WORDS(ONE_WORKER));
    cr_assert_str_eq(text_at(await_job(post_job(AS_JOB("simulate", SMALL_SIMULATION))), "status"), "done");
    const char *first = the_one_running_job();
    cr_assert_eq(metric("evenkeel_jobs{status=\"queued\"}"), 2);
    request("DELETE", first, NULL, NULL);
    cr_assert_str_neq(the_one_running_job(), first);
}

SERVER_TEST(restart, the_job_that_ran_at_the_last_kill_goes_behind_the_others, ONE_WORKER) {
    start_three_long_jobs();
    kill_server();
    start_server(WORDS(ONE_WORKER));
    const char *suspect = the_one_running_job();
    kill_server();
    start_server(WORDS(ONE_WORKER));
    cr_assert_str_neq(the_one_running_job(), suspect);
}

/* A running thread other than the loop's, or 0. */
static pid_t busy_thread(void) {
    glob_t threads;
    cr_assert(glob(formatted("/proc/%d/task/*/stat", server.pid), 0, NULL, &threads) == 0);
    pid_t found = 0;
    for (size_t index = 0; index < threads.gl_pathc; index++) {
        const char *state = read_file(threads.gl_pathv[index], NULL);
        pid_t thread = (pid_t)strtol(state, NULL, 10);
        if (thread != server.pid && strstr(state, ") R ") != NULL) found = thread;
    }
    globfree(&threads);
    return found;
}

/* As an abort in the job's own code would. It may hit another thread that runs just then, which counts for nothing. */
static void crash_busy_thread(pid_t thread) {
    cr_assert(prlimit(server.pid, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL) == 0);
    cr_assert(tgkill(server.pid, thread, SIGABRT) == 0);
    cr_assert_neq(wait_for_exit(server.pid), 0);
}

SERVER_TEST(restart, a_job_that_keeps_crashing_the_server_fails_but_kills_do_not_count, ONE_WORKER) {
    const char *job = post_job(AS_JOB("solve", LONG_SOLVE));
    for (int kills = 0; kills < 4; kills++) {
        EVENTUALLY(metric("evenkeel_busy_threads") > 0);
        kill_server();
        start_server(WORDS(ONE_WORKER));
    }
    int crashes = 0;
    for (pid_t thread = 0;; crashes++) {
        cr_assert_lt(crashes, 30);
        EVENTUALLY(job_has_status(job, "failed") ||
                   (metric("evenkeel_busy_threads") > 0 && (thread = busy_thread()) != 0));
        if (job_has_status(job, "failed")) break;
        crash_busy_thread(thread);
        start_server(WORDS(ONE_WORKER));
    }
    cr_assert_geq(crashes, 3);
    ASSERT_CONTAINS(text_at(get(job), "error.detail"), "crashed the server 3 times");
}
