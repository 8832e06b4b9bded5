#include "work.h"

#include <math.h>
#include <sys/stat.h>

#include "runtime/store/checksum.h"

double games_lasting(double seconds) {
    enum { SAMPLE = 1000000 };
    ASSERT_STATUS(post("/v1/simulate", "{}"), 200); /* the first request pays for cold caches */
    double before = metric("evenkeel_busy_seconds_total");
    ASSERT_STATUS(post("/v1/simulate", formatted("{\"games\": %d}", SAMPLE)), 200);
    return ceil(SAMPLE * seconds / (metric("evenkeel_busy_seconds_total") - before));
}

static int keep_value(void *place, int count, char **values, char **names) {
    (void)count, (void)names;
    *(const char **)place = formatted("%s", values[0] != NULL ? values[0] : "");
    return 0;
}

const char *run_sql(const char *sql) {
    sqlite3 *database;
    const char *value = "";
    cr_assert(sqlite3_open(store_file(), &database) == SQLITE_OK);
    cr_assert(ek_add_checksum_functions(database) == SQLITE_OK);
    sqlite3_busy_timeout(database, 10000);
    cr_assert(sqlite3_exec(database, sql, keep_value, &value, NULL) == SQLITE_OK, "%s", sqlite3_errmsg(database));
    sqlite3_close(database);
    return value;
}

void load_fixture(const char *name) {
    mkdir(scratch_path("state"), 0700);
    mkdir(store_folder(), 0700);
    unlink(store_file());
    run_sql(name != NULL ? read_file(formatted("tests/http/fixtures/%s.sql", name), NULL) : "");
}

bool takes_jobs(void) { return json_is_true(json_at(get("/readyz"), "jobs")); }

snapshot snapshot_of_store(void) {
    snapshot file;
    file.bytes = read_file(store_file(), &file.size);
    return file;
}

void assert_untouched(snapshot before) {
    snapshot after = snapshot_of_store();
    cr_assert(after.size == before.size && memcmp(after.bytes, before.bytes, after.size) == 0);
}

void assert_job_equals_direct(const char *job, const char *task, const char *fields) {
    reply ended = await_job(job), direct = post(formatted("/v1/%s", task), formatted("{%s}", fields));
    cr_assert_str_eq(text_at(ended, "status"), "done", "%s", ended.body);
    ASSERT_STATUS(direct, 200);
    cr_assert_str_eq(without_meta(json_at(ended, "result")), without_meta(direct.json));
}
