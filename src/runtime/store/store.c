/* What the server asks of the store, as SQL. */
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "base/version.h"
#include "runtime/store/database.h"

#define SELECT_JOBS "SELECT number, id, task, game, created, status, progress FROM jobs "
#define IS_LIVE "status IN ('queued', 'running')"

const char *const ek_job_status_names[EK_JOB_STATUS_COUNT] = {"queued", "running", "done", "failed", "cancelled"};
static const char *const document_names[EK_JOB_DOCUMENT_COUNT] = {"request", "result", "csv", "error"};

static void copy_column(sqlite3_stmt *row, int column, char *place, size_t size) {
    const char *text = (const char *)sqlite3_column_text(row, column);
    snprintf(place, size, "%s", text != NULL ? text : "");
    ek_utf8_repair(place);
}

static void visit_jobs(ek_store *store, sqlite3_stmt *rows, ek_job_visitor *visit, void *context) {
    while (ek_sql_next(store, rows)) {
        ek_job_record job = {.number = sqlite3_column_int64(rows, 0), .progress = sqlite3_column_double(rows, 6)};
        char status[16];
        copy_column(rows, 1, job.id, sizeof job.id);
        copy_column(rows, 2, job.task, sizeof job.task);
        copy_column(rows, 3, job.game, sizeof job.game);
        copy_column(rows, 4, job.created.text, sizeof job.created.text);
        copy_column(rows, 5, status, sizeof status);
        while (job.status < EK_JOB_STATUS_COUNT && strcmp(status, ek_job_status_names[job.status]) != 0) job.status++;
        if (job.status == EK_JOB_STATUS_COUNT)
            store->failure = SQLITE_CORRUPT;
        else
            visit(context, &job);
    }
}

/* A job that was running when the server died may have caused that, so it goes behind those that were not. */
bool ek_store_recover(ek_store *store, bool *was_interrupted, ek_job_visitor *visit, void *context, ek_error *error) {
    *was_interrupted = EK_SQL_RUN(store, "SELECT is_running FROM server", "") != 0;
    if (!ek_sql_settle(store, error)) return false;
    ek_sql_begin(store);
    EK_SQL_RUN(store, "UPDATE jobs SET status = 'queued', interruptions = interruptions + 1 WHERE status = 'running'",
               "");
    EK_SQL_RUN(store, "UPDATE server SET is_running = 1", "");
    /* On a full disk the jobs can still be read and run. */
    if (!ek_sql_commit(store, error) && store->is_damaged) return false;
    visit_jobs(store, ek_sql_query(store, SELECT_JOBS "WHERE " IS_LIVE " ORDER BY interruptions, number", ""), visit,
               context);
    return ek_sql_settle(store, error);
}

bool ek_store_release(ek_store *store, ek_error *error) {
    ek_sql_begin(store);
    EK_SQL_RUN(store, "UPDATE server SET is_running = 0", "");
    return ek_sql_commit(store, error);
}

static void write_document(ek_store *store, int64_t number, ek_job_document document, const void *data, size_t size) {
    EK_SQL_RUN(store, "INSERT INTO documents VALUES (?, ?, ?)", "itT", number, document_names[document], data, size);
}

bool ek_store_add(ek_store *store, ek_job_record *job, const char *request, ek_error *error) {
    ek_sql_begin(store);
    EK_SQL_RUN(store, "INSERT INTO jobs (id, task, game, created, status) VALUES (?, ?, ?, ?, 'queued')", "tttt",
               job->id, job->task, job->game, job->created.text);
    job->number = sqlite3_last_insert_rowid(store->database);
    write_document(store, job->number, EK_JOB_REQUEST, request, strlen(request));
    return ek_sql_commit(store, error);
}

static void keep_job(void *place, const ek_job_record *job) { *(ek_job_record *)place = *job; }

bool ek_store_find(ek_store *store, const char *id, ek_job_record *job, ek_error *error) {
    job->number = 0;
    visit_jobs(store, ek_sql_query(store, SELECT_JOBS "WHERE id = lower(?)", "t", id), keep_job, job);
    if (!ek_sql_settle(store, error)) return false;
    return job->number != 0 ||
           ek_fail(error, EK_NOT_FOUND, NULL, "There is no job \"%.64s\". GET /v1/jobs lists them.", id);
}

static bool read_content(ek_store *store, sqlite3_blob *content, ek_account *memory, ek_bytes *out, ek_error *error) {
    size_t size = (size_t)sqlite3_blob_bytes(content);
    if (memory != NULL && size > EK_UNCHARGED_BYTES && !ek_account_charge(memory, size, error)) return false;
    uint8_t *room = ek_bytes_room(out, size);
    if (room == NULL) return ek_fail_memory(error);
    store->failure = sqlite3_blob_read(content, room, (int)size, 0);
    if (store->failure == SQLITE_OK) out->size += size;
    return true;
}

/* As a blob, whose size is known before it is read, and of which SQLite makes no copy. */
bool ek_store_read(ek_store *store, int64_t number, ek_job_document document, ek_account *memory, ek_bytes *out,
                   ek_error *error) {
    int64_t row = EK_SQL_RUN(store, "SELECT rowid FROM documents WHERE job = ? AND kind = ?", "it", number,
                             document_names[document]);
    sqlite3_blob *content = NULL;
    if (row != 0 && store->failure == SQLITE_OK)
        store->failure = sqlite3_blob_open(store->database, "main", "documents", "content", row, 0, &content);
    bool has_room = content == NULL || read_content(store, content, memory, out, error);
    sqlite3_blob_close(content);
    return ek_sql_settle(store, error) && has_room;
}

bool ek_store_list(ek_store *store, const ek_job_filter *filter, ek_job_visitor *visit, void *context,
                   ek_error *error) {
    int64_t limit = filter->limit;
    sqlite3_stmt *rows =
        filter->status == EK_JOB_STATUS_COUNT
            ? ek_sql_query(store, SELECT_JOBS "WHERE number < ? ORDER BY number DESC LIMIT ?", "ii", filter->before,
                           limit)
            : ek_sql_query(store, SELECT_JOBS "WHERE status = ? AND number < ? ORDER BY number DESC LIMIT ?", "tii",
                           ek_job_status_names[filter->status], filter->before, limit);
    visit_jobs(store, rows, visit, context);
    return ek_sql_settle(store, error);
}

void ek_checkpoint_add(void *records, uint64_t key, const uint8_t *record, size_t size) {
    ek_pack_unsigned(records, key);
    ek_pack_unsigned(records, size);
    ek_bytes_add(records, record, size);
}

bool ek_checkpoint_next(ek_reader *records, uint64_t *key, const uint8_t **record, size_t *size) {
    *key = ek_unpack_unsigned(records);
    *size = ek_unpack_unsigned(records);
    if (records->failed || *size > records->left) return false;
    *record = records->data;
    records->data += *size;
    records->left -= *size;
    return true;
}

bool ek_store_read_checkpoint(ek_store *store, int64_t number, ek_bytes *records, ek_error *error) {
    sqlite3_stmt *rows = ek_sql_query(store, "SELECT key, record FROM checkpoints WHERE job = ? AND engine = ?", "ii",
                                      number, (int64_t)EK_ENGINE_VERSION);
    while (ek_sql_next(store, rows)) {
        const uint8_t *record = sqlite3_column_blob(rows, 1);
        if (record != NULL)
            ek_checkpoint_add(records, (uint64_t)sqlite3_column_int64(rows, 0), record,
                              (size_t)sqlite3_column_bytes(rows, 1));
    }
    return ek_sql_settle(store, error);
}

static bool update_if_live(ek_store *store, const ek_job_record *job) {
    EK_SQL_RUN(store, "UPDATE jobs SET status = ?, progress = ? WHERE number = ? AND " IS_LIVE, "tri",
               ek_job_status_names[job->status], job->progress, job->number);
    return sqlite3_changes(store->database) > 0;
}

bool ek_store_update(ek_store *store, const ek_job_record *job, const ek_bytes *records, ek_error *error) {
    ek_sql_begin(store);
    if (update_if_live(store, job)) {
        ek_reader reader = {.data = records->data, .left = records->size};
        const uint8_t *record;
        size_t size;
        for (uint64_t key; ek_checkpoint_next(&reader, &key, &record, &size);)
            EK_SQL_RUN(store, "REPLACE INTO checkpoints VALUES (?, ?, ?, ?)", "iiiB", job->number, (int64_t)key,
                       (int64_t)EK_ENGINE_VERSION, record, size);
    }
    return ek_sql_commit(store, error);
}

bool ek_store_end(ek_store *store, const ek_job_record *job, const ek_bytes *documents, ek_error *error) {
    ek_sql_begin(store);
    if (update_if_live(store, job)) {
        EK_SQL_RUN(store, "DELETE FROM checkpoints WHERE job = ?", "i", job->number);
        for (ek_job_document kind = EK_JOB_RESULT; documents != NULL && kind < EK_JOB_DOCUMENT_COUNT; kind++)
            if (documents[kind].size > 0)
                write_document(store, job->number, kind, documents[kind].data, documents[kind].size);
    }
    return ek_sql_commit(store, error);
}

bool ek_store_remove(ek_store *store, int64_t number, ek_error *error) {
    ek_sql_begin(store);
    EK_SQL_RUN(store, "DELETE FROM jobs WHERE number = ?", "i", number);
    return ek_sql_commit(store, error);
}
