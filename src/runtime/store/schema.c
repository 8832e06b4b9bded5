#include "runtime/store/schema.h"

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

    /* The documents' checksums have a table of their own, so that no document has to be written again. One that is
     * damaged already gets none. Parsing the largest would take gigabytes, so those are checked only as text. */
    "CREATE TABLE checksums (job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE, kind TEXT NOT NULL,"
    " checksum INTEGER NOT NULL, PRIMARY KEY (job, kind)) WITHOUT ROWID;"
    "INSERT INTO checksums SELECT job, kind, crc32(content) FROM documents WHERE job IN (SELECT number FROM jobs)"
    " AND is_utf8(content) AND (kind = 'csv' OR length(content) > 33554432 OR json_valid(content));"
    "ALTER TABLE checkpoints ADD checksum INTEGER NOT NULL DEFAULT 0;"
    "UPDATE checkpoints SET checksum = crc32(key || ' ' || record);"
    "ALTER TABLE jobs ADD checksum INTEGER NOT NULL DEFAULT 0;"
    "UPDATE jobs SET checksum = crc32(task || game || created);"
    "ALTER TABLE jobs ADD memory INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE jobs ADD kills INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE jobs ADD kill_memory INTEGER NOT NULL DEFAULT 0;"
    "PRAGMA user_version = 2;",
};

bool ek_schema_upgrade(ek_sql *sql, int64_t version, ek_error *error) {
    for (; version < EK_STORE_VERSION; version++) {
        ek_sql_begin(sql);
        ek_sql_script(sql, upgrades[version]);
        if (!ek_sql_commit(sql, error)) return false;
    }
    return true;
}
