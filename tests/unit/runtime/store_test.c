/* The store without a server: a disk that is full, and what it makes of kills. */
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <sqlite3.h>
#include <stdio.h>
#include <sys/stat.h>

#include "runtime/store/checkpoint.h"
#include "runtime/store/store.h"
#include "support/process.h"

static ek_store *store;
static ek_error error;

static void open_store(void) {
    store = ek_store_open(scratch_path("data"), &(bool){false}, &error);
    cr_assert(store != NULL, "%s", error.detail);
}

static void reopen_store(void) {
    ek_store_close(store);
    open_store();
}

static void close_store(void) {
    ek_store_close(store);
    remove_scratch();
}

TestSuite(store, .timeout = 60, .fini = close_store);

static ek_job_record add_job(size_t size) {
    static int count;
    ek_job_record job = {.task = "solve", .game = "pig"};
    snprintf(job.id, sizeof job.id, "%024d", ++count);
    cr_assert(ek_store_add(store, &job, formatted("%*d", (int)size, count), &error), "%s", error.detail);
    return job;
}

static off_t bytes_on_disk(void) {
    glob_t files;
    struct stat facts;
    off_t bytes = 0;
    cr_assert(glob(scratch_path("data/*"), 0, NULL, &files) == 0);
    for (size_t index = 0; index < files.gl_pathc; index++)
        bytes += stat(files.gl_pathv[index], &facts) == 0 ? facts.st_size : 0;
    globfree(&files);
    return bytes;
}

static off_t disk_size;

static bool fits(int file, off_t end) {
    struct stat facts;
    return fstat(file, &facts) != 0 || end <= facts.st_size || bytes_on_disk() + end - facts.st_size <= disk_size;
}

static ssize_t write_within_disk(int file, const void *data, size_t size, off_t offset) {
    if (fits(file, offset + (off_t)size)) return pwrite(file, data, size, offset);
    errno = ENOSPC;
    return -1;
}

static int allocate_within_disk(int file, off_t offset, off_t size) {
    return fits(file, offset + size) ? posix_fallocate(file, offset, size) : ENOSPC;
}

static void fill_disk(void) {
    sqlite3_vfs *files = sqlite3_vfs_find(NULL);
    disk_size = bytes_on_disk();
    files->xSetSystemCall(files, "fallocate", (sqlite3_syscall_ptr)allocate_within_disk);
    files->xSetSystemCall(files, "pwrite", (sqlite3_syscall_ptr)write_within_disk);
    files->xSetSystemCall(files, "pwrite64", (sqlite3_syscall_ptr)write_within_disk);
}

static void assert_deleting_makes_room(bool has_log) {
    open_store();
    ek_job_record large = add_job(6 * EK_MIB), behind = add_job(6 * EK_MIB), refused = {.id = "refused"};
    if (has_log)
        add_job(3 * EK_MIB); /* too little for SQLite to move it into the file yet */
    else
        reopen_store();
    fill_disk();
    cr_assert_not(ek_store_add(store, &refused, formatted("%*s", 5 << 20, ""), &error));
    cr_assert(strstr(error.detail, "full disk") != NULL && !ek_store_is_healthy(store), "%s", error.detail);

    cr_assert(ek_store_remove(store, large.number, &error), "%s", error.detail);
    cr_assert(ek_store_is_healthy(store));
    add_job(EK_MIB);
    ek_bytes request = {0};
    cr_assert(ek_store_read(store, &behind, EK_JOB_REQUEST, NULL, &request, &error) && request.size == 6 * EK_MIB);
    ek_bytes_free(&request);
    reopen_store();
    cr_assert_lt(bytes_on_disk(), disk_size - 4 * (off_t)EK_MIB);
}

Test(store, deleting_a_large_job_makes_room_on_a_disk_that_was_full_at_the_start) { assert_deleting_makes_room(false); }

Test(store, deleting_a_large_job_makes_room_on_a_disk_that_has_filled_up) { assert_deleting_makes_room(true); }

static void keep_first(void *first, const ek_job_record *job) {
    if (((ek_job_record *)first)->number == 0) *(ek_job_record *)first = *job;
}

/* Gives the job that the next server would resume first. */
static ek_job_record kill_while_running(ek_job_record job, int64_t mebibytes, const ek_bytes *records) {
    job.status = EK_JOB_RUNNING;
    job.memory = mebibytes << 20;
    ek_job_record first = {0};
    cr_assert(ek_store_update(store, &job, records, &error));
    cr_assert(ek_store_recover(store, &(bool){false}, keep_first, &first, &error));
    return first;
}

Test(store, the_job_that_ran_at_the_last_kill_goes_behind_the_others) {
    open_store();
    ek_job_record older = add_job(2), newer = add_job(2);
    cr_assert_eq(kill_while_running(older, 0, &(ek_bytes){0}).number, newer.number);
    cr_assert_eq(kill_while_running(newer, 0, &(ek_bytes){0}).number, older.number);
}

Test(store, only_kills_at_one_large_size_and_without_progress_add_up) {
    static const struct {
        int64_t mebibytes;
        unsigned kills;
    } steps[] = {{5, 0}, {5, 0}, {100, 1}, {110, 2}, {40, 2}, {90, 3}, {200, 1}, {200, 2}};
    open_store();
    ek_job_record job = add_job(2);
    ek_bytes records = {0};
    for (size_t step = 0; step < sizeof steps / sizeof *steps; step++)
        cr_assert_eq(kill_while_running(job, steps[step].mebibytes, &records).kills, steps[step].kills, "step %zu",
                     step);
    ek_checkpoint_add(&records, 0, (const uint8_t *)"x", 1);
    cr_assert_eq(kill_while_running(job, 200, &records).kills, 1);
    ek_bytes_free(&records);
}
