#include "runtime/store/verifier.h"

#include <string.h>

#include "runtime/store/checksum.h"
#include "runtime/store/schema.h"

enum { SMALL_STORE_BYTES = 64 << 20, CHUNK_BYTES = 64 << 10, STEPS_PER_LOOK = 1000 };

void ek_verify_structure(ek_sql *sql) {
    sqlite3_stmt *rows = ek_sql_query(sql, "PRAGMA integrity_check(1)", "");
    while (ek_sql_next(sql, rows)) {
        const char *finding = (const char *)sqlite3_column_text(rows, 0);
        if (finding != NULL && strcmp(finding, "ok") != 0) ek_sql_note(sql, SQLITE_CORRUPT);
    }
}

static uint32_t checksum_of_document(ek_verifier *self, int64_t row) {
    ek_sql *sql = &self->sql;
    sqlite3_blob *content = NULL;
    ek_sql_note(sql, sqlite3_blob_open(sql->connection, "main", "documents", "content", row, 0, &content));
    uint32_t sum = 0;
    char chunk[CHUNK_BYTES];
    for (int done = 0, size = sqlite3_blob_bytes(content); done < size && sql->failure == SQLITE_OK;
         done += CHUNK_BYTES) {
        int length = size - done < CHUNK_BYTES ? size - done : CHUNK_BYTES;
        ek_sql_note(sql, self->is_stopping ? SQLITE_INTERRUPT : sqlite3_blob_read(content, chunk, length, done));
        if (sql->failure == SQLITE_OK) sum = ek_checksum(sum, chunk, (size_t)length);
    }
    sqlite3_blob_close(content);
    return sum;
}

/* Or 0. */
static int64_t find_damaged_job(ek_verifier *self) {
    int64_t damaged = 0;
    sqlite3_stmt *rows = ek_sql_query(
        &self->sql,
        "SELECT documents.rowid, job, ifnull(checksum, -1) FROM documents LEFT JOIN checksums USING (job, kind)", "");
    while (ek_sql_next(&self->sql, rows))
        if (damaged == 0 && checksum_of_document(self, sqlite3_column_int64(rows, 0)) != sqlite3_column_int64(rows, 2))
            damaged = sqlite3_column_int64(rows, 1);
    return damaged;
}

static int should_stop(void *verifier) { return ((ek_verifier *)verifier)->is_stopping; }

static void *verify(void *context) {
    ek_verifier *self = context;
    ek_sql *sql = &self->sql;
    int64_t known = sql->health->damaged_job;
    ek_sql_open(sql, SQLITE_OPEN_READONLY);
    if (sql->failure == SQLITE_OK) sqlite3_progress_handler(sql->connection, STEPS_PER_LOOK, should_stop, self);
    ek_verify_structure(sql);
    if (EK_SQL_RUN(sql, "SELECT count(*) FROM jobs WHERE checksum IS NOT " EK_JOB_CHECKSUM, "") > 0)
        ek_sql_note(sql, SQLITE_CORRUPT);
    int64_t damaged = find_damaged_job(self);
    ek_error ignored;
    /* What a client's read has found meanwhile stands. */
    if (ek_sql_check(sql, &ignored)) atomic_compare_exchange_strong(&sql->health->damaged_job, &known, damaged);
    ek_sql_close(sql);
    return NULL;
}

void ek_verifier_start(ek_verifier *verifier, ek_sql *store) {
    ek_verifier_stop(verifier);
    *verifier = (ek_verifier){.sql = {.path = store->path, .health = store->health}};
    verifier->has_thread =
        ek_sql_size(store) > SMALL_STORE_BYTES && pthread_create(&verifier->thread, NULL, verify, verifier) == 0;
    if (!verifier->has_thread) verify(verifier);
}

void ek_verifier_stop(ek_verifier *verifier) {
    verifier->is_stopping = true;
    if (verifier->has_thread) pthread_join(verifier->thread, NULL);
    verifier->has_thread = false;
}
