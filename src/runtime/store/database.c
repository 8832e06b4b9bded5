#include "runtime/store/database.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/store/schema.h"
#include "runtime/store/space.h"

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

/* The last word on the version, since the write-ahead log may hold a newer header than the file. */
static int64_t open_and_read_version(ek_sql *sql) {
    ek_sql_open(sql, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    /* SQLite falls back to reading without a word. */
    if (sql->failure == SQLITE_OK && sqlite3_db_readonly(sql->connection, "main")) ek_sql_note(sql, SQLITE_READONLY);
    int64_t version = EK_SQL_RUN(sql, "PRAGMA user_version", "");
    if (version < 0 || (version == 0 && EK_SQL_RUN(sql, "SELECT count(*) FROM sqlite_master", "") > 0))
        ek_sql_note(sql, SQLITE_NOTADB);
    return version;
}

/* Freed pages are neither zeroed nor moved at once, since either would need as much room in the log as was freed. */
static bool bring_up_to_date(ek_database *database, int64_t version, ek_error *error) {
    ek_sql *sql = &database->sql;
    if (version > 0 && version < EK_STORE_VERSION) ek_verify_structure(sql);
    if (version < EK_STORE_VERSION) ek_sql_script(sql, "PRAGMA auto_vacuum = INCREMENTAL");
    ek_sql_script(sql, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                       "PRAGMA secure_delete = FAST; PRAGMA journal_size_limit = 4194304");
    if (!ek_sql_check(sql, error) || !ek_schema_upgrade(sql, version, error)) return false;
    if (version > 0) ek_verifier_start(&database->verifier, sql);
    if (!ek_sql_check(sql, error)) return false;
    struct stat file;
    if (stat(database->path, &file) == 0) database->inode = file.st_ino;
    if (!database->health.is_corrupt) ek_reserve_space(database->folder);
    database->is_accepted = true;
    return true;
}

static bool take_folder(ek_database *database, const char *folder, bool *is_foreign, ek_error *error) {
    /* "./" keeps SQLite from reading a folder's name as a URI. */
    int length = snprintf(database->path, sizeof database->path, "%s%s/jobs.db", *folder == '/' ? "" : "./", folder);
    errno = ENAMETOOLONG;
    database->folder = length < (int)sizeof database->path ? make_and_open_folder(folder) : -1;
    if (database->folder >= 0 && lock_folder(database->folder)) return true;
    *is_foreign = errno == EWOULDBLOCK;
    if (*is_foreign)
        return ek_fail(error, EK_STORE_FAILED, NULL,
                       "The job store in %s is in use by another server. Stop that one, or give --data another folder.",
                       folder);
    return ek_fail(error, EK_STORE_FAILED, NULL,
                   "The job store's folder %s cannot be used: %s. Give --data a folder that can be written.", folder,
                   strerror(errno));
}

bool ek_database_open(ek_database *database, const char *folder, bool *is_foreign, ek_error *error) {
    *database = (ek_database){.sql = {.path = database->path, .health = &database->health}};
    if (!take_folder(database, folder, is_foreign, error)) return false;
    int64_t version = version_in_header(database->path);
    if (version <= EK_STORE_VERSION) version = open_and_read_version(&database->sql);
    *is_foreign = version > EK_STORE_VERSION;
    if (!*is_foreign) return bring_up_to_date(database, version, error);
    return ek_fail(error, EK_STORE_FAILED, NULL,
                   "The job store %s is from a newer release: it has format version %lld, and this release reads up to "
                   "%d. It is untouched. Run the newer release, or give --data another folder.",
                   database->path, (long long)version, EK_STORE_VERSION);
}

void ek_database_close(ek_database *database) {
    ek_verifier_stop(&database->verifier);
    if (database->is_accepted && !database->health.is_corrupt)
        sqlite3_db_config(database->sql.connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    ek_sql_close(&database->sql);
    if (database->folder >= 0) close(database->folder);
}

bool ek_database_has_moved(const ek_database *database) {
    struct stat file;
    return stat(database->path, &file) != 0 || file.st_ino != database->inode;
}
