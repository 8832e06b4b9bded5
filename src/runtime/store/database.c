/* Opening the store: its folder, its lock, its version and its tables. */
#include "runtime/store/database.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* Entry n takes a store from version n to version n + 1. A released entry never changes. */
static const char *const upgrades[EK_STORE_VERSION] = {
    "CREATE TABLE jobs (number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, task TEXT NOT NULL,"
    " game TEXT NOT NULL, created TEXT NOT NULL, status TEXT NOT NULL, progress REAL NOT NULL DEFAULT 0,"
    " interruptions INTEGER NOT NULL DEFAULT 0);"
    "CREATE INDEX jobs_by_status ON jobs (status, number);"
    "CREATE TABLE documents (job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE, kind TEXT NOT NULL,"
    " content TEXT NOT NULL, PRIMARY KEY (job, kind));"
    "CREATE TABLE checkpoints (job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE, key INTEGER NOT NULL,"
    " engine INTEGER NOT NULL, record BLOB NOT NULL, PRIMARY KEY (job, key));"
    "CREATE TABLE server (is_running INTEGER NOT NULL);"
    "INSERT INTO server VALUES (0);"
    "PRAGMA user_version = 1;",
};

/* A failure here shows when the folder is opened, where it does not matter that a parent could not be made. */
static int make_and_open_folder(const char *folder) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", folder);
    for (char *slash = path; (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    if (mkdir(folder, S_IRWXU) != 0 && errno != EEXIST) return -1;
    return open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

/* The kernel frees the lock however its holder dies, though a server that was just killed may need a moment. */
static bool lock_folder(int folder) {
    enum { TRIES = 25, PAUSE_MICROSECONDS = 20000 };
    for (int tries = 1; flock(folder, LOCK_EX | LOCK_NB) != 0; tries++) {
        if (errno != EWOULDBLOCK || tries == TRIES) return false;
        usleep(PAUSE_MICROSECONDS);
    }
    return true;
}

/* Read without SQLite, since merely opening a store may write beside it. */
static int64_t version_in_header(const char *path) {
    enum { VERSION_OFFSET = 60 };
    static const char magic[] = "SQLite format 3";
    char header[VERSION_OFFSET + sizeof(uint32_t)];
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return 0;
    bool is_database = read(file, header, sizeof header) == sizeof header && memcmp(header, magic, sizeof magic) == 0;
    close(file);
    uint32_t version = 0;
    if (is_database) memcpy(&version, header + VERSION_OFFSET, sizeof version);
    return ntohl(version);
}

static void run_script(ek_store *store, const char *script) {
    if (store->failure == SQLITE_OK) store->failure = sqlite3_exec(store->database, script, NULL, NULL, NULL);
}

/* The last word on the version, since the write-ahead log may hold a newer header than the file. */
static int64_t open_and_read_version(ek_store *store) {
    enum { BUSY_MILLISECONDS = 2000 };
    store->failure = sqlite3_open_v2(store->path, &store->database,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, NULL);
    if (store->failure != SQLITE_OK) return 0;
    sqlite3_db_config(store->database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_busy_timeout(store->database, BUSY_MILLISECONDS);
    int64_t version = EK_SQL_RUN(store, "PRAGMA user_version", "");
    bool is_foreign = version < 0 || (version == 0 && EK_SQL_RUN(store, "SELECT count(*) FROM sqlite_master", "") > 0);
    if (is_foreign) store->failure = SQLITE_NOTADB;
    return version;
}

static bool bring_up_to_date(ek_store *store, int64_t version, ek_error *error) {
    if (version == 0) run_script(store, "PRAGMA auto_vacuum = FULL");
    run_script(store, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                      "PRAGMA journal_size_limit = 4194304");
    if (!ek_sql_settle(store, error)) return false;
    for (; version < EK_STORE_VERSION; version++) {
        ek_sql_begin(store);
        run_script(store, upgrades[version]);
        if (!ek_sql_commit(store, error)) return false;
    }
    sqlite3_db_config(store->database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    return true;
}

static ek_store_opening open_in(ek_store *store, const char *folder, ek_error *error) {
    /* "./" keeps SQLite from reading a folder's name as a URI. */
    int length = snprintf(store->path, sizeof store->path, "%s%s/jobs.db", *folder == '/' ? "" : "./", folder);
    errno = ENAMETOOLONG;
    store->folder = length < (int)sizeof store->path ? make_and_open_folder(folder) : -1;
    if (store->folder < 0 || !lock_folder(store->folder)) {
        if (errno == EWOULDBLOCK) {
            ek_fail(error, EK_STORE_FAILED, NULL,
                    "The job store in %s is in use by another server. Stop that one, or give --data another folder.",
                    folder);
            return EK_STORE_NOT_OURS;
        }
        ek_fail(error, EK_STORE_FAILED, NULL,
                "The job store's folder %s cannot be used: %s. Give --data a folder that can be written.", folder,
                strerror(errno));
        return EK_STORE_BROKEN;
    }
    int64_t version = version_in_header(store->path);
    if (version <= EK_STORE_VERSION) version = open_and_read_version(store);
    if (version > EK_STORE_VERSION) {
        ek_fail(error, EK_STORE_FAILED, NULL,
                "The job store %s is from a newer release: it has format version %lld, and this release reads up to "
                "%d. It is untouched. Run the newer release, or give --data another folder.",
                store->path, (long long)version, EK_STORE_VERSION);
        return EK_STORE_NOT_OURS;
    }
    return bring_up_to_date(store, version, error) ? EK_STORE_OPENED : EK_STORE_BROKEN;
}

ek_store_opening ek_store_open(const char *folder, ek_store **store, ek_error *error) {
    *store = calloc(1, sizeof **store);
    if (*store == NULL) {
        ek_fail_memory(error);
        return EK_STORE_BROKEN;
    }
    ek_store_opening opening = open_in(*store, folder, error);
    if (opening != EK_STORE_OPENED) {
        ek_store_close(*store);
        *store = NULL;
    }
    return opening;
}

int ek_store_folder(const ek_store *store) { return store->folder; }

void ek_store_close(ek_store *store) {
    if (store == NULL) return;
    sqlite3_close(store->database);
    if (store->folder >= 0) close(store->folder);
    free(store);
}
