/* Runs the manual's own commands for backup and restore. */
#include <stdlib.h>
#include <sys/stat.h>

#include "work.h"

SERVER_SUITE(backup);

/* The `sh` block of docs/operations.md that follows this heading, on the test's store. */
static void run_from_manual(const char *heading) {
    static const char first_line[] = "```sh\ndata=";
    const char *section = strstr(read_file("docs/operations.md", NULL), heading);
    cr_assert(section != NULL && strstr(section, first_line) != NULL);
    const char *commands = strchr(strstr(section, first_line) + strlen(first_line), '\n');
    const char *script = formatted("set -e; cd '%s'; data='%s'%.*s", scratch_path(""), store_folder(),
                                   (int)(strstr(commands, "```") - commands), commands);
    int status = wait_for_exit(spawn_process(WORDS("sh", "-c", script), scratch_path("out"), scratch_path("errors")));
    cr_assert_eq(status, 0, "%s", read_file(scratch_path("errors"), NULL));
}

SERVER_TEST(backup, a_copy_taken_while_jobs_run_is_restored_with_its_owner, "--workers", "1") {
    const char *finished = post_job(AS_JOB("simulate", SMALL_SIMULATION));
    await_job(finished);
    const char *running = post_job(AS_JOB("simulate", LONG_SIMULATION));
    EVENTUALLY(*run_sql("SELECT key FROM checkpoints") != '\0');
    run_from_manual("## Backup");
    const char *later = post_job(AS_JOB("simulate", SMALL_SIMULATION));
    kill_server(); /* leaves a log behind, which must not be applied to the copy */

    uid_t owner = geteuid() == 0 ? 12345 : geteuid();
    cr_assert(chown(store_folder(), owner, (gid_t)-1) == 0);
    run_from_manual("## Restore");
    struct stat restored;
    cr_assert(stat(store_file(), &restored) == 0 && restored.st_uid == owner);

    start_server(WORDS("--workers", "1"));
    cr_assert(takes_jobs());
    assert_job_equals_direct(finished, "simulate", SMALL_SIMULATION);
    cr_assert_gt(number_at(get(running), "progress"), 0);
    EVENTUALLY(job_has_status(running, "running"));
    ASSERT_STATUS(get(later), 404);
}
