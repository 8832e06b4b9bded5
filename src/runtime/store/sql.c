#include "runtime/store/sql.h"

#include <stdarg.h>
#include <stddef.h>

#include "runtime/store/checksum.h"

void ek_sql_note(ek_sql *sql, int result) {
    if (sql->failure == SQLITE_OK && result != SQLITE_ROW && result != SQLITE_DONE) sql->failure = result;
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

sqlite3_stmt *ek_sql_query(ek_sql *sql, const char *text, const char *types, ...) {
    sqlite3_stmt *statement = NULL;
    if (sql->failure == SQLITE_OK) ek_sql_note(sql, sqlite3_prepare_v2(sql->connection, text, -1, &statement, NULL));
    va_list arguments;
    va_start(arguments, types);
    for (int index = 0; types[index] != '\0' && sql->failure == SQLITE_OK; index++)
        ek_sql_note(sql, bind_next(statement, index + 1, types[index], &arguments));
    va_end(arguments);
    return statement;
}

bool ek_sql_next(ek_sql *sql, sqlite3_stmt *statement) {
    int result = sql->failure == SQLITE_OK ? sqlite3_step(statement) : sql->failure;
    if (result == SQLITE_ROW) return true;
    ek_sql_note(sql, result);
    sqlite3_finalize(statement);
    return false;
}

int64_t ek_sql_finish(ek_sql *sql, sqlite3_stmt *statement) {
    int64_t value = 0;
    while (ek_sql_next(sql, statement)) value = sqlite3_column_int64(statement, 0);
    return value;
}

void ek_sql_script(ek_sql *sql, const char *text) {
    if (sql->failure == SQLITE_OK) ek_sql_note(sql, sqlite3_exec(sql->connection, text, NULL, NULL, NULL));
}

/* Closing would move the write-ahead log into the file, which must not happen to a store that is refused. */
void ek_sql_open(ek_sql *sql, int flags) {
    enum { BUSY_MILLISECONDS = 2000 };
    ek_sql_note(sql, sqlite3_open_v2(sql->path, &sql->connection, flags | SQLITE_OPEN_NOMUTEX, NULL));
    if (sql->failure != SQLITE_OK) return;
    sqlite3_db_config(sql->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_busy_timeout(sql->connection, BUSY_MILLISECONDS);
    ek_sql_note(sql, ek_add_checksum_functions(sql->connection));
}

void ek_sql_close(ek_sql *sql) {
    sqlite3_close(sql->connection);
    sql->connection = NULL;
}

bool ek_sql_check(ek_sql *sql, ek_error *error) {
    int failure = sql->failure;
    if (failure == SQLITE_OK) return true;
    sql->failure = SQLITE_OK;
    if (failure == SQLITE_CORRUPT || failure == SQLITE_NOTADB) sql->health->is_corrupt = true;
    return ek_fail_store(sql->path, failure, error);
}

/* SQLite would go on writing to a file that is damaged or has been deleted, and a job accepted there would be lost. */
void ek_sql_begin(ek_sql *sql) {
    int has_moved = 0;
    sqlite3_file_control(sql->connection, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    if (has_moved) ek_sql_note(sql, SQLITE_READONLY_DBMOVED);
    if (sql->health->is_corrupt) ek_sql_note(sql, SQLITE_CORRUPT);
    EK_SQL_RUN(sql, "BEGIN IMMEDIATE", "");
}

bool ek_sql_lacks_space(const ek_sql *sql) {
    int failure = sql->health->last_write_failure;
    return failure == SQLITE_FULL || failure == SQLITE_IOERR;
}

int64_t ek_sql_size(ek_sql *sql) {
    return EK_SQL_RUN(sql, "PRAGMA page_count", "") * EK_SQL_RUN(sql, "PRAGMA page_size", "");
}

/* A change that fitted in the log but not in the file would keep the log from ever being emptied, and then even a
 * deletion could not be written. SQLite heeds a size hint only once it has a chunk size. */
static void grow_file_first(ek_sql *sql) {
    int chunk = 4096;
    sqlite3_int64 size = ek_sql_size(sql);
    if (sql->failure != SQLITE_OK) return;
    sqlite3_file_control(sql->connection, "main", SQLITE_FCNTL_CHUNK_SIZE, &chunk);
    if (sqlite3_file_control(sql->connection, "main", SQLITE_FCNTL_SIZE_HINT, &size) != SQLITE_OK)
        ek_sql_note(sql, SQLITE_FULL);
}

bool ek_sql_commit(ek_sql *sql, ek_error *error) {
    grow_file_first(sql);
    EK_SQL_RUN(sql, "COMMIT", "");
    if (!sqlite3_get_autocommit(sql->connection)) sqlite3_exec(sql->connection, "ROLLBACK", NULL, NULL, NULL);
    sql->health->last_write_failure = sql->failure;
    /* Once emptied, the write-ahead log is used again from its start, so the next change may need no new space. */
    if (ek_sql_lacks_space(sql)) sqlite3_wal_checkpoint(sql->connection, NULL);
    return ek_sql_check(sql, error);
}
