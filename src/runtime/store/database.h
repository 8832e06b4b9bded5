/* The store's file, and a short way to run statements. A failure is sticky: later statements do nothing, until
 * ek_sql_settle reports it. */
#ifndef EK_RUNTIME_STORE_DATABASE_H
#define EK_RUNTIME_STORE_DATABASE_H

#include <limits.h>
#include <sqlite3.h>

#include "runtime/store/store.h"

struct ek_store {
    sqlite3 *database;
    int folder; /* a descriptor, which holds the lock */
    char path[PATH_MAX];
    int failure; /* an SQLite code */
    bool is_damaged;
};

/* `types` has a letter for each parameter: i for int64_t, r for double, t for text, and T or B for a pointer and a
 * size_t, as text or as a blob. All are borrowed until the last row. */
sqlite3_stmt *ek_sql_query(ek_store *store, const char *sql, const char *types, ...);

/* Steps to the next row. Call it until it gives false, which frees the statement. */
bool ek_sql_next(ek_store *store, sqlite3_stmt *statement);

#define EK_SQL_RUN(store, ...) ek_sql_finish(store, ek_sql_query(store, __VA_ARGS__))

/* Runs a statement to its end, and gives the first column of its last row, or 0. */
int64_t ek_sql_finish(ek_store *store, sqlite3_stmt *statement);

/* Ends a run of reads. */
bool ek_sql_settle(ek_store *store, ek_error *error);

/* Around a run of writes. */
void ek_sql_begin(ek_store *store);
bool ek_sql_commit(ek_store *store, ek_error *error);

#endif
