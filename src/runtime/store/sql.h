/* One connection to the store, and a short way to run statements. A failure is sticky: later statements do nothing,
 * until ek_sql_check reports it. */
#ifndef EK_RUNTIME_STORE_SQL_H
#define EK_RUNTIME_STORE_SQL_H

#include <sqlite3.h>

#include "runtime/store/health.h"

/* Fill in the first two, which are borrowed. */
typedef struct {
    const char *path;
    ek_store_health *health; /* notes each failure that is reported */
    sqlite3 *connection;
    int failure; /* an SQLite code */
} ek_sql;

/* Close it after a failure too. */
void ek_sql_open(ek_sql *sql, int flags);
void ek_sql_close(ek_sql *sql);

/* Keeps an SQLite code, if it is the first failure. */
void ek_sql_note(ek_sql *sql, int result);

/* `types` has a letter for each parameter: i for int64_t, r for double, t for text, and T or B for a pointer and a
 * size_t, as text or as a blob. All are borrowed until the last row. */
sqlite3_stmt *ek_sql_query(ek_sql *sql, const char *text, const char *types, ...);

/* Steps to the next row. Call it until it gives false, which frees the statement. */
bool ek_sql_next(ek_sql *sql, sqlite3_stmt *statement);

#define EK_SQL_RUN(sql, ...) ek_sql_finish(sql, ek_sql_query(sql, __VA_ARGS__))

/* Runs a statement to its end, and gives the first column of its last row, or 0. */
int64_t ek_sql_finish(ek_sql *sql, sqlite3_stmt *statement);

/* Several statements, without parameters. */
void ek_sql_script(ek_sql *sql, const char *text);

/* In bytes, with the changes that are still in the log. */
int64_t ek_sql_size(ek_sql *sql);

/* Ends a run of reads. */
bool ek_sql_check(ek_sql *sql, ek_error *error);

/* Around a run of writes. */
void ek_sql_begin(ek_sql *sql);
bool ek_sql_commit(ek_sql *sql, ek_error *error);

/* Whether the last write failed as on a full disk. */
bool ek_sql_lacks_space(const ek_sql *sql);

#endif
