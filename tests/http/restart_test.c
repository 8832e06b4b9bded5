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
            "UPDATE documents SET content = json_set(content, '$.seed', 2) WHERE kind = 'request';"
            "REPLACE INTO checksums SELECT job, kind, crc32(content) FROM documents");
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

SERVER_TEST(restart, after_a_kill_a_short_job_does_not_wait_for_the_end_of_long_ones, ONE_WORKER) {
    const char *solve = post_job(AS_JOB("solve", LONG_SOLVE)),
               *simulation = post_job(AS_JOB("simulate", LONG_SIMULATION));
    const char *brief = post_job(AS_JOB("simulate", LONG_SIMULATION));
    EVENTUALLY(strcmp(run_sql("SELECT count(*) FROM jobs WHERE status = 'running'"), "3") == 0);
    kill_server();
    run_sql("DELETE FROM checkpoints WHERE job = 3;"
            "UPDATE documents SET content = json_set(content, '$.games', 1000) WHERE job = 3;"
            "REPLACE INTO checksums SELECT job, kind, crc32(content) FROM documents");
    start_server(WORDS(ONE_WORKER));
    reply held = get(brief);
    if (strcmp(text_at(held, "status"), "queued") == 0) ASSERT_CONTAINS(text_at(held, "note"), "did not stop cleanly");
    assert_job_equals_direct(brief, "simulate", SMALL_SIMULATION);
    cr_assert(job_has_status(solve, "running") && job_has_status(simulation, "running"));
}

/* A solve has nothing to checkpoint, and this one soon holds 40 MB of states. */
#define HUNGRY_SOLVE                                                                                                   \
    "\"script\": \"sides = {'a', 'b'} function setup() return {n = 0} end function turn(s) s.n = s.n + 1 "             \
    "if s.n < 4000 then s.text = string.rep('x', 1e4) else s.text = nil for i = 1, 1e6 do end end "                    \
    "if s.n > 1e6 then return 'a' end end\""

/* Long solves take turns at a worker, and the other one never ends. */
#define A_WORKER_EACH "--workers", "2", NO_TIME_LIMIT

SERVER_TEST(restart, a_job_that_is_killed_at_one_large_size_time_after_time_fails_alone, A_WORKER_EACH) {
    const char *hungry = post_job(AS_JOB("solve", HUNGRY_SOLVE)), *innocent = post_job(AS_JOB("solve", LONG_SOLVE));
    int kills = 0;
    for (;; kills++) {
        cr_assert_lt(kills, 12);
        EVENTUALLY(job_has_status(hungry, "failed") || *run_sql("SELECT 1 FROM jobs WHERE memory > 0") != '\0');
        if (job_has_status(hungry, "failed")) break;
        kill_server();
        run_sql("UPDATE server SET is_running = 0"); /* spares the test each probation */
        start_server(WORDS(A_WORKER_EACH));
    }
    cr_assert_geq(kills, 5);
    ASSERT_CONTAINS(text_at(get(hungry), "error.detail"), "run out of memory");
    EVENTUALLY(job_has_status(innocent, "running"));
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
