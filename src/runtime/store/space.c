#include "runtime/store/space.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static const char file_name[] = "reserve";

/* Deleting writes about one page for each 450 that it frees, and a job has at most 512 MiB. */
enum { RESERVE_BYTES = 2 << 20 };

void ek_reserve_space(int folder) {
    int file = openat(folder, file_name, O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) return;
    if (posix_fallocate(file, 0, RESERVE_BYTES) != 0) ek_release_space(folder);
    close(file);
}

void ek_release_space(int folder) { unlinkat(folder, file_name, 0); }

/* Pages move from the file's end through the log, so where space is short it takes smaller steps. */
void ek_shrink_store(ek_sql *sql) {
    enum { LARGEST_STEP = 4096, SMALLEST_STEP = 16 };
    ek_error ignored;
    for (int pages = LARGEST_STEP; pages >= SMALLEST_STEP && EK_SQL_RUN(sql, "PRAGMA freelist_count", "") > 0;) {
        char step[48];
        snprintf(step, sizeof step, "PRAGMA incremental_vacuum(%d)", pages);
        int64_t before = ek_sql_size(sql);
        ek_sql_begin(sql);
        ek_sql_script(sql, step);
        if (!ek_sql_commit(sql, &ignored) || ek_sql_size(sql) >= before) pages /= 4;
        /* A reader, such as a backup, keeps the log from being emptied. A later deletion then does the rest. */
        int logged = 0, moved = 0;
        sqlite3_wal_checkpoint_v2(sql->connection, NULL, SQLITE_CHECKPOINT_PASSIVE, &logged, &moved);
        if (moved < logged && !ek_sql_lacks_space(sql)) break;
    }
    ek_sql_check(sql, &ignored);
}
