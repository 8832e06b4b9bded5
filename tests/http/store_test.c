/* Stores that are old, new, taken, full, or unwritable. */
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "base/version.h"
#include "runtime/store/schema.h"
#include "work.h"

SERVER_SUITE(store);

static void assert_only_jobs_are_off(const char *words) {
    ASSERT_PROBLEM(post("/v1/jobs", AS_JOB("simulate", SMALL_SIMULATION)), 503, words);
    ASSERT_PROBLEM(get("/v1/jobs"), 503, words);
    ASSERT_STATUS(post("/v1/simulate", AS_REQUEST(SMALL_SIMULATION)), 200);
    cr_assert(json_is_false(json_at(get("/readyz"), "jobs")));
    EVENTUALLY(strstr(server_log(), words) != NULL);
}

static const char *job_with_checkpoint(const char *condition) {
    return formatted("/v1/jobs/%s",
                     run_sql(formatted("SELECT id FROM jobs JOIN checkpoints ON job = number WHERE %s", condition)));
}

/* Every released format keeps its fixture, unchanged, so raising the version without adding one fails here. */
Test(store, the_fixture_of_each_format_version_is_read_and_resumed) {
    for (int version = 1; version <= EK_STORE_VERSION; version++) {
        load_fixture(formatted("store-%d", version));
        cr_assert_str_eq(run_sql("PRAGMA user_version"), formatted("%d", version));
        const char *finished = formatted("/v1/jobs/%s", run_sql("SELECT id FROM jobs WHERE status = 'done'"));
        const char *restarted = job_with_checkpoint("engine = 0"), *resumed = job_with_checkpoint("engine > 0");
        bool is_same_engine = strtol(run_sql("SELECT max(engine) FROM checkpoints"), NULL, 10) == EK_ENGINE_VERSION;
        const char *result = run_sql("SELECT content FROM documents WHERE kind = 'result'");
        const char *csv = run_sql("SELECT content FROM documents WHERE kind = 'csv'");
        start_server(WORDS(NULL));
        cr_assert_str_eq(text_at(get(finished), "task"), "sweep");
        ASSERT_CONTAINS(get(finished).body, result);
        cr_assert_str_eq(get(formatted("%s?format=csv", finished)).body, csv);
        await_job(restarted);
        await_job(resumed);
        cr_assert_eq(metric("evenkeel_games_played_total") < 200000 + 500000, is_same_engine);
        assert_job_equals_direct(restarted, "simulate", "\"preset\": \"box\", \"games\": 200000, \"seed\": 7");
        assert_job_equals_direct(resumed, "simulate", "\"games\": 500000, \"seed\": 8");
        cr_assert(takes_jobs());
        stop_server();
        cr_assert_str_eq(run_sql("PRAGMA user_version"), formatted("%d", EK_STORE_VERSION));
        cr_assert_str_eq(run_sql("PRAGMA integrity_check"), "ok");
    }
}

Test(store, the_first_releases_unfinished_jobs_of_every_task_get_their_routes_replies) {
    enum { JOBS = 8 };
    load_fixture("unfinished-1");
    start_server(WORDS(NO_TIME_LIMIT));
    reply list = get("/v1/jobs"), ended[JOBS];
    cr_assert_eq(json_array_size(json_at(list, "jobs")), JOBS);
    for (int index = 0; index < JOBS; index++) {
        const char *job = formatted("/v1/jobs/%s", text_at(list, formatted("jobs.%d.id", JOBS - 1 - index)));
        ended[index] = await_job(job);
        json_t *posted = json_at(get(job), "request");
        json_object_del(posted, "task");
        const char *fields = without_meta(posted) + 1;
        assert_job_equals_direct(job, text_at(ended[index], "task"),
                                 formatted("%.*s", (int)strlen(fields) - 1, fields));
    }
    /* As that release finished them. */
    cr_assert_eq(number_at(ended[0], "result.outcomes.fish.count"), 1190732);
    cr_assert_eq(number_at(ended[1], "result.outcomes.a.count"), 2008);
    cr_assert_float_eq(number_at(ended[2], "result.outcomes.shooter.probability"), 244.0 / 495, 1e-12);
    stop_server();
}

SERVER_TEST(store, a_store_from_a_newer_release_is_refused_untouched, NULL) {
    await_job(post_job(AS_JOB("simulate", SMALL_SIMULATION)));
    stop_server();
    run_sql(formatted("PRAGMA user_version = %d", EK_STORE_VERSION + 1));
    snapshot before = snapshot_of_store();
    const char *message;
    cr_assert_eq(run_refused_server(WORDS("--data", store_folder()), &message), 4);
    ASSERT_CONTAINS(message, "newer release");
    start_server(WORDS(NULL)); /* the default folder was not asked for, so it does not stop the server */
    assert_only_jobs_are_off("newer release");
    assert_untouched(before);
    cr_assert(access(formatted("%s-wal", store_file()), F_OK) != 0);
}

SERVER_TEST(store, a_second_server_on_the_same_folder_is_refused, NULL) {
    const char *message;
    cr_assert_eq(run_refused_server(WORDS("--data", store_folder()), &message), 4);
    ASSERT_CONTAINS(message, "in use by another server");
    post_job(AS_JOB("simulate", SMALL_SIMULATION));
}

SERVER_TEST(store, a_second_server_without_data_serves_direct_requests, NULL) {
    struct test_server first = server;
    start_server(WORDS(NULL));
    assert_only_jobs_are_off("in use by another server");
    stop_server();
    server = first;
}

/* A folder within a file, which not even root can write. */
Test(store, an_unwritable_folder_turns_jobs_off) {
    write_file(scratch_path("file"), "");
    start_server(WORDS("--data", scratch_path("file/data")));
    assert_only_jobs_are_off("cannot be used");
    stop_server();
}

/* As after a restore that left the file to another user. Root would write it all the same, unless it gives that up. */
SERVER_TEST(store, a_store_that_can_only_be_read_turns_jobs_off, NULL) {
    stop_server();
    cr_assert(chmod(store_file(), 0400) == 0);
    cr_assert(geteuid() != 0 || prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE) == 0);
    start_server(WORDS(NULL));
    assert_only_jobs_are_off("owner and permissions");
}

Test(store, a_file_that_is_no_store_is_left_as_it_is) {
    load_fixture(NULL);
    write_file(store_file(), formatted("%4096s", "someone's notes"));
    snapshot before = snapshot_of_store();
    start_server(WORDS("--data", store_folder()));
    assert_only_jobs_are_off("damaged");
    stop_server();
    assert_untouched(before);
}

Test(store, another_programs_database_is_left_as_it_is) {
    load_fixture(NULL);
    run_sql("CREATE TABLE recipes (name TEXT)");
    snapshot before = snapshot_of_store();
    start_server(WORDS(NULL));
    assert_only_jobs_are_off("damaged");
    stop_server();
    assert_untouched(before);
}

SERVER_TEST(store, no_job_is_accepted_into_a_deleted_store, NULL) {
    cr_assert(unlink(store_file()) == 0);
    cr_assert_not(takes_jobs());
    EVENTUALLY(strstr(server_log(), "has been deleted") != NULL);
    ASSERT_PROBLEM(post("/v1/jobs", AS_JOB("simulate", SMALL_SIMULATION)), 503, "cannot be written");
}

/* A limit on the size of files fails the server's writes as a full disk does, and needs no privilege. */
static void limit_files(rlim_t size) {
    cr_assert(prlimit(server.pid, RLIMIT_FSIZE, &(struct rlimit){size, RLIM_INFINITY}, NULL) == 0);
}

/* A job that is saved before the disk fills gives way to a longer one. */
static const char *finish_a_job_on_a_full_disk(const char **fields) {
    for (uint64_t games = 1000000;; games *= 4) {
        *fields = formatted("\"games\": %llu, \"seed\": 1", (unsigned long long)games);
        const char *job = post_job(formatted("{\"task\": \"simulate\", %s}", *fields));
        limit_files(0);
        EVENTUALLY(json_at(get(job), "note") != NULL || job_has_status(job, "done"));
        if (!job_has_status(job, "done")) {
            ASSERT_CONTAINS(text_at(get(job), "note"), "disk may be full");
            return job;
        }
        limit_files(RLIM_INFINITY);
        ASSERT_STATUS(request("DELETE", job, NULL, NULL), 204);
    }
}

SERVER_TEST(store, a_full_disk_refuses_new_jobs_and_loses_none, "--workers", "1") {
    const char *earlier = post_job(AS_JOB("simulate", SMALL_SIMULATION)), *fields;
    await_job(earlier);
    const char *job = finish_a_job_on_a_full_disk(&fields);
    ASSERT_PROBLEM(post("/v1/jobs", AS_JOB("simulate", SMALL_SIMULATION)), 503, "full");
    assert_job_equals_direct(earlier, "simulate", SMALL_SIMULATION);
    cr_assert_gt(metric("evenkeel_store_failures_total"), 0);
    cr_assert_not(takes_jobs());

    limit_files(RLIM_INFINITY);
    EVENTUALLY(takes_jobs());
    assert_job_equals_direct(job, "simulate", fields);
    post_job(AS_JOB("simulate", SMALL_SIMULATION));
    cr_assert_eq(json_array_size(json_at(get("/v1/jobs"), "jobs")), 3);
}

SERVER_TEST(store, a_store_is_seen_to_recover_though_nobody_writes_to_it, NULL) {
    limit_files(0);
    ASSERT_STATUS(post("/v1/jobs", AS_JOB("simulate", SMALL_SIMULATION)), 503);
    cr_assert_eq(metric("evenkeel_store_open"), 0);
    limit_files(RLIM_INFINITY);
    EVENTUALLY(takes_jobs());
}

SERVER_TEST(store, a_result_that_a_full_disk_never_took_is_worked_out_again, "--workers", "1") {
    const char *fields, *job = finish_a_job_on_a_full_disk(&fields);
    stop_server();
    start_server(WORDS(NULL));
    assert_job_equals_direct(job, "simulate", fields);
}

SERVER_TEST(store, every_job_accepted_while_the_disk_fills_up_ends_well, NULL) {
    limit_files(256 * 1024);
    const char *jobs[500];
    size_t count = 0;
    reply answer;
    while (count < 500 && (answer = post("/v1/jobs", AS_JOB("simulate", SMALL_SIMULATION))).status == 202)
        jobs[count++] = header_of(answer, "Location");
    ASSERT_PROBLEM(answer, 503, "full");
    cr_assert_gt(count, 0);
    limit_files(RLIM_INFINITY);
    while (count > 0) assert_job_equals_direct(jobs[--count], "simulate", SMALL_SIMULATION);
}
