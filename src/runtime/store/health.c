#include "runtime/store/health.h"

#include <sqlite3.h>

static const char *advice_for(int failure) {
    switch (failure) {
    case SQLITE_FULL: return "is on a full disk. Free some space, and try again";
    case SQLITE_IOERR: return "could not be written or read. Check that its disk is not full or failing";
    case SQLITE_READONLY:
    case SQLITE_PERM:
    case SQLITE_CANTOPEN: return "cannot be written. Check its owner and permissions, or give --data another folder";
    case SQLITE_READONLY_DBMOVED: return "cannot be written, since it has been deleted or replaced. Restart the server";
    case SQLITE_BUSY: return "is locked by another program. Try again soon";
    case SQLITE_NOMEM: return "ran out of memory. Try again soon";
    default: return "is damaged. Restore it from a backup or move it aside, and restart the server";
    }
}

bool ek_fail_store(const char *path, int failure, ek_error *error) {
    return ek_fail(error, EK_STORE_FAILED, NULL, "The job store %s %s (SQLite: %s).", path, advice_for(failure),
                   sqlite3_errstr(failure));
}

bool ek_fail_damaged_job(const char *path, const char *id, ek_error *error) {
    return ek_fail(error, EK_STORE_FAILED, NULL,
                   "The job store %s is damaged: job %s is not as it was stored. Check the disk. Then restore the "
                   "store from a backup, or delete that job.",
                   path, id);
}
