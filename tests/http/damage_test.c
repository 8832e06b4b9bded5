/* Stores whose bytes are not those that were written. */
#include <fcntl.h>

#include "work.h"

SERVER_SUITE(damage);

#define LARGE_SWEEP "\"vary\": {\"board_length\": \"5..24\"}, \"method\": \"simulation\", \"games\": 100"

static void overwrite(size_t offset, const void *bytes, size_t size) {
    int file = open(store_file(), O_WRONLY | O_CLOEXEC);
    cr_assert(pwrite(file, bytes, size, (off_t)offset) == (ssize_t)size && close(file) == 0);
}

static void overwrite_text(const char *text, const char *replacement) {
    snapshot file = snapshot_of_store();
    const char *place = memmem(file.bytes, file.size, text, strlen(text));
    cr_assert(place != NULL);
    overwrite((size_t)(place - file.bytes), replacement, strlen(replacement));
}

/* They lie within the largest result. */
static void zero_two_pages_of_a_result(void) {
    static const char zeros[2 * 4096];
    const char *page =
        run_sql("SELECT pageno FROM dbstat WHERE pagetype = 'overflow' ORDER BY pageno LIMIT 1 OFFSET 2");
    overwrite((strtoul(page, NULL, 10) - 1) * 4096, zeros, sizeof zeros);
}

static const char *finish_job(const char *body) {
    const char *job = post_job(body);
    cr_assert_str_eq(text_at(await_job(job), "status"), "done");
    return job;
}

static void assert_damage_is_known(void) {
    cr_assert_not(takes_jobs());
    ASSERT_PROBLEM(post("/v1/jobs", AS_JOB("simulate", SMALL_SIMULATION)), 503, "damaged");
    EVENTUALLY(strstr(server_log(), "damaged") != NULL);
    ASSERT_STATUS(post("/v1/simulate", AS_REQUEST(SMALL_SIMULATION)), 200);
}

SERVER_TEST(damage, lost_pages_are_found_at_the_start_and_the_rest_is_served_without_a_write, NULL) {
    const char *sound = finish_job(AS_JOB("simulate", SMALL_SIMULATION)),
               *lost = finish_job(AS_JOB("sweep", LARGE_SWEEP));
    stop_server();
    zero_two_pages_of_a_result();
    snapshot before = snapshot_of_store();
    start_server(WORDS(NULL));
    assert_damage_is_known();
    ASSERT_PROBLEM(get(lost), 503, "damaged");
    ASSERT_PROBLEM(request("DELETE", sound, NULL, NULL), 503, "damaged");
    assert_job_equals_direct(sound, "simulate", SMALL_SIMULATION);
    stop_server();
    assert_untouched(before);
}

SERVER_TEST(damage, a_large_store_is_checked_soon_after_the_start, NULL) {
    finish_job(AS_JOB("sweep", LARGE_SWEEP));
    stop_server();
    run_sql("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; CREATE TABLE ballast AS SELECT zeroblob(65 << 20)");
    overwrite_text("\"rows\":[", "\"rowz\":[");
    start_server(WORDS(NULL));
    EVENTUALLY(!takes_jobs());
    assert_damage_is_known();
}

SERVER_TEST(damage, a_changed_result_is_never_served_and_deleting_its_job_mends_the_store, NULL) {
    const char *changed = finish_job(AS_JOB("simulate", SMALL_SIMULATION)),
               *sound = finish_job(AS_JOB("solve", "\"board_length\": 5"));
    stop_server();
    overwrite_text("\"games\":1000,\"", "\"games\":1001,\""); /* still valid JSON */
    start_server(WORDS(NULL));
    assert_damage_is_known();
    ASSERT_PROBLEM(get(changed), 503, strrchr(changed, '/') + 1);
    assert_job_equals_direct(sound, "solve", "\"board_length\": 5");
    ASSERT_STATUS(request("DELETE", changed, NULL, NULL), 204);
    cr_assert(takes_jobs());
    finish_job(AS_JOB("simulate", SMALL_SIMULATION));
}

SERVER_TEST(damage, damage_while_the_server_runs_is_found_by_the_first_read, NULL) {
    const char *job = finish_job(AS_JOB("sweep", SMALL_SWEEP));
    run_sql("UPDATE documents SET content = replace(content, 'unfair', 'fair') WHERE kind = 'csv'");
    ASSERT_STATUS(get(job), 200);
    ASSERT_PROBLEM(get(formatted("%s?format=csv", job)), 503, "damaged");
    assert_damage_is_known();
}

SERVER_TEST(damage, a_changed_row_of_the_list_is_not_served, NULL) {
    finish_job(AS_JOB("simulate", SMALL_SIMULATION));
    run_sql("UPDATE jobs SET game = 'fish-rice'");
    ASSERT_PROBLEM(get("/v1/jobs"), 503, "damaged");
    assert_damage_is_known();
}

/* The job would take the other seed's tally for its own, if nothing but its form were checked. */
Test(damage, a_changed_checkpoint_is_left_out_and_its_work_is_done_again) {
    load_fixture("store-2");
    const char *job = formatted("/v1/jobs/%s", run_sql("SELECT id FROM jobs WHERE number = 3"));
    run_sql("UPDATE documents SET content = json_set(content, '$.seed', 9) WHERE job = 3;"
            "UPDATE checksums SET checksum = (SELECT crc32(content) FROM documents WHERE job = 3) WHERE job = 3;"
            "UPDATE checkpoints SET checksum = checksum + 1");
    start_server(WORDS(NULL));
    assert_job_equals_direct(job, "simulate", "\"games\": 500000, \"seed\": 9");
    stop_server();
}

Test(damage, the_upgrade_does_not_vouch_for_a_result_that_was_damaged_before) {
    load_fixture("store-1");
    const char *job = formatted("/v1/jobs/%s", run_sql("SELECT id FROM jobs WHERE status = 'done'"));
    overwrite_text("\"varied\":[", "##########");
    start_server(WORDS(NULL));
    assert_damage_is_known();
    ASSERT_PROBLEM(get(job), 503, "damaged");
    stop_server();
}

Test(damage, a_corrupt_store_of_an_earlier_format_is_not_upgraded) {
    load_fixture("store-1");
    run_sql("UPDATE documents SET content = content || printf('%*s', 40000, '') WHERE kind = 'result'");
    zero_two_pages_of_a_result();
    snapshot before = snapshot_of_store();
    start_server(WORDS(NULL));
    assert_damage_is_known();
    stop_server();
    assert_untouched(before);
}
