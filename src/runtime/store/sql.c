#include <stdarg.h>

#include "runtime/store/database.h"

static void note_result(ek_store *store, int result) {
    if (store->failure == SQLITE_OK && result != SQLITE_ROW && result != SQLITE_DONE) store->failure = result;
}

static int bind_next(sqlite3_stmt *statement, int index, char type, va_list *arguments) {
    if (type == 'i') return sqlite3_bind_int64(statement, index, va_arg(*arguments, int64_t));
    if (type == 'r') return sqlite3_bind_double(statement, index, va_arg(*arguments, double));
    const char *data = va_arg(*arguments, const char *);
    if (type == 't') return sqlite3_bind_text(statement, index, data, -1, SQLITE_STATIC);
    size_t size = va_arg(*arguments, size_t);
    return type == 'T' ? sqlite3_bind_text64(statement, index, data, size, SQLITE_STATIC, SQLITE_UTF8)
                       : sqlite3_bind_blob64(statement, index, data, size, SQLITE_STATIC);
}

sqlite3_stmt *ek_sql_query(ek_store *store, const char *sql, const char *types, ...) {
    sqlite3_stmt *statement = NULL;
    if (store->failure == SQLITE_OK) note_result(store, sqlite3_prepare_v2(store->database, sql, -1, &statement, NULL));
    va_list arguments;
    va_start(arguments, types);
    for (int index = 0; types[index] != '\0' && store->failure == SQLITE_OK; index++)
        note_result(store, bind_next(statement, index + 1, types[index], &arguments));
    va_end(arguments);
    return statement;
}

bool ek_sql_next(ek_store *store, sqlite3_stmt *statement) {
    int result = store->failure == SQLITE_OK ? sqlite3_step(statement) : store->failure;
    if (result == SQLITE_ROW) return true;
    note_result(store, result);
    sqlite3_finalize(statement);
    return false;
}

int64_t ek_sql_finish(ek_store *store, sqlite3_stmt *statement) {
    int64_t value = 0;
    while (ek_sql_next(store, statement)) value = sqlite3_column_int64(statement, 0);
    return value;
}

static const char *advice_for(int failure) {
    switch (failure) {
    case SQLITE_FULL: return "is on a full disk. Free some space, and try again";
    case SQLITE_IOERR: return "could not be written or read. Check that its disk is not full or failing";
    case SQLITE_READONLY:
    case SQLITE_PERM:
    case SQLITE_CANTOPEN: return "cannot be written. Check its permissions, or give --data another folder";
    case SQLITE_BUSY: return "is locked by another program. Try again soon";
    case SQLITE_NOMEM: return "ran out of memory. Try again soon";
    default: return "is damaged. Restore it from a backup or move it aside, and restart the server";
    }
}

bool ek_sql_settle(ek_store *store, ek_error *error) {
    int failure = store->failure;
    if (failure == SQLITE_OK) return true;
    store->failure = SQLITE_OK;
    store->is_damaged |= failure == SQLITE_CORRUPT || failure == SQLITE_NOTADB;
    return ek_fail(error, EK_STORE_FAILED, NULL, "The job store %s %s (SQLite: %s).", store->path, advice_for(failure),
                   sqlite3_errstr(failure));
}

/* SQLite would go on writing to a file that is damaged or has been deleted, and a job accepted there would be lost. */
void ek_sql_begin(ek_store *store) {
    int has_moved = 0;
    sqlite3_file_control(store->database, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    if (store->is_damaged || has_moved) note_result(store, has_moved ? SQLITE_CANTOPEN : SQLITE_CORRUPT);
    EK_SQL_RUN(store, "BEGIN IMMEDIATE", "");
}

bool ek_sql_commit(ek_store *store, ek_error *error) {
    EK_SQL_RUN(store, "COMMIT", "");
    if (!sqlite3_get_autocommit(store->database)) sqlite3_exec(store->database, "ROLLBACK", NULL, NULL, NULL);
    /* Once emptied, the write-ahead log is used again from its start, so the next change may need no new space. */
    if (store->failure == SQLITE_FULL || store->failure == SQLITE_IOERR) sqlite3_wal_checkpoint(store->database, NULL);
    return ek_sql_settle(store, error);
}
