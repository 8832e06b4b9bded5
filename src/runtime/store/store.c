#include "runtime/store/store.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text/text.h"
#include "base/version.h"
#include "runtime/store/checkpoint.h"
#include "runtime/store/checksum.h"
#include "runtime/store/database.h"
#include "runtime/store/schema.h"
#include "runtime/store/space.h"

#define SELECT_JOBS                                                                                                    \
    "SELECT number, id, task, game, created, status, progress, kills, kill_memory, checksum = " EK_JOB_CHECKSUM        \
    " FROM jobs "
#define IS_LIVE "status IN ('queued', 'running')"

struct ek_store {
    ek_database database;
};

const char *const ek_job_status_names[EK_JOB_STATUS_COUNT] = {"queued", "running", "done", "failed", "cancelled"};
static const char *const document_names[EK_JOB_DOCUMENT_COUNT] = {"request", "result", "csv", "error"};

ek_store *ek_store_open(const char *folder, bool *is_foreign, ek_error *error) {
    *is_foreign = false;
    ek_store *store = malloc(sizeof *store);
    if (store == NULL ? ek_fail_memory(error) : ek_database_open(&store->database, folder, is_foreign, error))
        return store;
    ek_store_close(store);
    return NULL;
}

int ek_store_folder(const ek_store *store) { return store->database.folder; }

void ek_store_close(ek_store *store) {
    if (store != NULL) ek_database_close(&store->database);
    free(store);
}

static void copy_column(sqlite3_stmt *row, int column, char *place, size_t size) {
    const char *text = (const char *)sqlite3_column_text(row, column);
    snprintf(place, size, "%s", text != NULL ? text : "");
    ek_utf8_repair(place);
}

static void visit_jobs(ek_sql *sql, sqlite3_stmt *rows, ek_job_visitor *visit, void *context) {
    while (ek_sql_next(sql, rows)) {
        ek_job_record job = {.number = sqlite3_column_int64(rows, 0),
                             .progress = sqlite3_column_double(rows, 6),
                             .kills = (unsigned)sqlite3_column_int(rows, 7),
                             .kill_memory = sqlite3_column_int64(rows, 8)};
        char status[16];
        copy_column(rows, 1, job.id, sizeof job.id);
        copy_column(rows, 2, job.task, sizeof job.task);
        copy_column(rows, 3, job.game, sizeof job.game);
        copy_column(rows, 4, job.created.text, sizeof job.created.text);
        copy_column(rows, 5, status, sizeof status);
        while (job.status < EK_JOB_STATUS_COUNT && strcmp(status, ek_job_status_names[job.status]) != 0) job.status++;
        if (job.status < EK_JOB_STATUS_COUNT && job.progress >= 0 && job.progress <= 1 && sqlite3_column_int(rows, 9))
            visit(context, &job);
        else
            ek_sql_note(sql, SQLITE_CORRUPT);
    }
}

static void keep_job(void *place, const ek_job_record *job) { *(ek_job_record *)place = *job; }

bool ek_store_is_healthy(const ek_store *store) {
    const ek_store_health *health = &store->database.health;
    return !health->is_corrupt && health->damaged_job == 0 && health->last_write_failure == SQLITE_OK &&
           !ek_database_has_moved(&store->database);
}

static bool check_for_damage(ek_sql *sql, ek_error *error) {
    int64_t number = sql->health->damaged_job;
    if (sql->health->is_corrupt) return ek_fail_store(sql->path, SQLITE_CORRUPT, error);
    if (number == 0) return true;
    ek_job_record job = {0};
    visit_jobs(sql, ek_sql_query(sql, SELECT_JOBS "WHERE number = ?", "i", number), keep_job, &job);
    if (!ek_sql_check(sql, error)) return false;
    return job.number != 0
               ? ek_fail_damaged_job(sql->path, job.id, error)
               : ek_fail(error, EK_STORE_FAILED, NULL,
                         "The job store %s was damaged, and is being checked again. Try again soon.", sql->path);
}

/* Writing the same value again would touch no page. */
bool ek_store_check_health(ek_store *store, ek_error *error) {
    ek_sql *sql = &store->database.sql;
    if (!check_for_damage(sql, error)) return false;
    ek_sql_begin(sql);
    EK_SQL_RUN(sql, "UPDATE server SET is_running = 1 + is_running % 2", "");
    return ek_sql_commit(sql, error);
}

/* Nothing tells the kernel's kill for want of memory from any other, except that it comes at the same size each time.
 * So a kill at a much larger size starts the count again, and one at a much smaller size does not count. */
static void count_kills(ek_sql *sql) {
    EK_SQL_RUN(
        sql,
        "UPDATE jobs SET kills = iif(memory > 1.25 * kill_memory, 1, kills + 1), kill_memory = max(kill_memory, memory)"
        " WHERE status = 'running' AND memory >= max(?, kill_memory / 2)",
        "i", (int64_t)EK_SUSPECT_MEMORY);
}

/* A job that was running when the server died may have caused that, so it goes behind those that were not. */
bool ek_store_recover(ek_store *store, bool *was_interrupted, ek_job_visitor *visit, void *context, ek_error *error) {
    ek_sql *sql = &store->database.sql;
    if (sql->health->is_corrupt) return true;
    *was_interrupted = EK_SQL_RUN(sql, "SELECT is_running FROM server", "") != 0;
    if (!ek_sql_check(sql, error)) return false;
    ek_sql_begin(sql);
    count_kills(sql);
    ek_sql_script(
        sql,
        "UPDATE jobs SET status = 'queued', interruptions = interruptions + 1, memory = 0 WHERE status = 'running';"
        "UPDATE server SET is_running = 1");
    /* On a full disk, or while another program holds the store, the jobs can still be read and run. */
    if (!ek_sql_commit(sql, error) && !ek_sql_lacks_space(sql) && sql->health->last_write_failure != SQLITE_BUSY)
        return false;
    visit_jobs(sql, ek_sql_query(sql, SELECT_JOBS "WHERE " IS_LIVE " ORDER BY interruptions, number", ""), visit,
               context);
    return ek_sql_check(sql, error);
}

bool ek_store_release(ek_store *store, ek_error *error) {
    ek_sql *sql = &store->database.sql;
    ek_sql_begin(sql);
    EK_SQL_RUN(sql, "UPDATE server SET is_running = 0", "");
    return ek_sql_commit(sql, error);
}

static void write_document(ek_sql *sql, int64_t number, ek_job_document document, const void *data, size_t size) {
    EK_SQL_RUN(sql, "INSERT INTO documents VALUES (?, ?, ?)", "itT", number, document_names[document], data, size);
    EK_SQL_RUN(sql, "INSERT INTO checksums VALUES (?, ?, ?)", "iti", number, document_names[document],
               (int64_t)ek_checksum(0, data, size));
}

bool ek_store_add(ek_store *store, ek_job_record *job, const char *request, ek_error *error) {
    ek_sql *sql = &store->database.sql;
    if (!check_for_damage(sql, error)) return false;
    ek_sql_begin(sql);
    EK_SQL_RUN(sql, "INSERT INTO jobs (id, task, game, created, status) VALUES (?, ?, ?, ?, 'queued')", "tttt", job->id,
               job->task, job->game, job->created.text);
    job->number = sqlite3_last_insert_rowid(sql->connection);
    EK_SQL_RUN(sql, "UPDATE jobs SET checksum = " EK_JOB_CHECKSUM " WHERE number = ?", "i", job->number);
    write_document(sql, job->number, EK_JOB_REQUEST, request, strlen(request));
    return ek_sql_commit(sql, error);
}

bool ek_store_find(ek_store *store, const char *id, ek_job_record *job, ek_error *error) {
    ek_sql *sql = &store->database.sql;
    job->number = 0;
    visit_jobs(sql, ek_sql_query(sql, SELECT_JOBS "WHERE id = lower(?)", "t", id), keep_job, job);
    if (!ek_sql_check(sql, error)) return false;
    return job->number != 0 ||
           ek_fail(error, EK_NOT_FOUND, NULL, "There is no job \"%.64s\". GET /v1/jobs lists them.", id);
}

/* As a blob, whose size is known before it is read, and of which SQLite makes no copy. */
static bool read_content(ek_sql *sql, int64_t row, ek_account *memory, ek_bytes *out, ek_error *error) {
    sqlite3_blob *content = NULL;
    if (sql->failure == SQLITE_OK)
        ek_sql_note(sql, sqlite3_blob_open(sql->connection, "main", "documents", "content", row, 0, &content));
    size_t size = (size_t)sqlite3_blob_bytes(content);
    bool has_room = (memory == NULL || size <= EK_UNCHARGED_BYTES || ek_account_charge(memory, size, error)) &&
                    (ek_bytes_room(out, size) != NULL || ek_fail_memory(error));
    if (has_room && content != NULL) ek_sql_note(sql, sqlite3_blob_read(content, out->data + out->size, (int)size, 0));
    if (has_room && sql->failure == SQLITE_OK) out->size += size;
    sqlite3_blob_close(content);
    return ek_sql_check(sql, error) && has_room;
}

bool ek_store_read(ek_store *store, const ek_job_record *job, ek_job_document document, ek_account *memory,
                   ek_bytes *out, ek_error *error) {
    ek_sql *sql = &store->database.sql;
    const char *kind = document_names[document];
    int64_t row = EK_SQL_RUN(sql, "SELECT rowid FROM documents WHERE job = ? AND kind = ?", "it", job->number, kind);
    int64_t checksum = EK_SQL_RUN(sql, "SELECT ifnull(max(checksum), -1) FROM checksums WHERE job = ? AND kind = ?",
                                  "it", job->number, kind);
    size_t start = out->size;
    if (!(row != 0 ? read_content(sql, row, memory, out, error) : ek_sql_check(sql, error))) return false;
    if (row != 0 ? checksum == ek_checksum(0, out->data + start, out->size - start)
                 : checksum < 0 && document == EK_JOB_CSV)
        return true;
    out->size = start;
    sql->health->damaged_job = job->number;
    return ek_fail_damaged_job(sql->path, job->id, error);
}

bool ek_store_list(ek_store *store, const ek_job_filter *filter, ek_job_visitor *visit, void *context,
                   ek_error *error) {
    ek_sql *sql = &store->database.sql;
    int64_t limit = filter->limit;
    sqlite3_stmt *rows =
        filter->status == EK_JOB_STATUS_COUNT
            ? ek_sql_query(sql, SELECT_JOBS "WHERE number < ? ORDER BY number DESC LIMIT ?", "ii", filter->before,
                           limit)
            : ek_sql_query(sql, SELECT_JOBS "WHERE status = ? AND number < ? ORDER BY number DESC LIMIT ?", "tii",
                           ek_job_status_names[filter->status], filter->before, limit);
    visit_jobs(sql, rows, visit, context);
    return ek_sql_check(sql, error);
}

bool ek_store_read_checkpoint(ek_store *store, int64_t number, ek_bytes *records, ek_error *error) {
    ek_sql *sql = &store->database.sql;
    sqlite3_stmt *rows = ek_sql_query(
        sql,
        "SELECT key, record FROM checkpoints WHERE job = ? AND engine = ? AND checksum = crc32(key || ' ' || record)",
        "ii", number, (int64_t)EK_ENGINE_VERSION);
    while (ek_sql_next(sql, rows)) {
        const uint8_t *record = sqlite3_column_blob(rows, 1);
        if (record != NULL)
            ek_checkpoint_add(records, (uint64_t)sqlite3_column_int64(rows, 0), record,
                              (size_t)sqlite3_column_bytes(rows, 1));
    }
    return ek_sql_check(sql, error);
}

static bool update_if_live(ek_sql *sql, const ek_job_record *job) {
    EK_SQL_RUN(sql, "UPDATE jobs SET status = ?, progress = ?, memory = ? WHERE number = ? AND " IS_LIVE, "trii",
               ek_job_status_names[job->status], job->progress, job->memory, job->number);
    return sqlite3_changes(sql->connection) > 0;
}

bool ek_store_update(ek_store *store, const ek_job_record *job, const ek_bytes *records, ek_error *error) {
    ek_sql *sql = &store->database.sql;
    ek_sql_begin(sql);
    if (update_if_live(sql, job)) {
        if (records->size > 0)
            EK_SQL_RUN(sql, "UPDATE jobs SET kills = 0, kill_memory = 0 WHERE number = ?", "i", job->number);
        ek_reader reader = {.data = records->data, .left = records->size};
        const uint8_t *record;
        size_t size;
        for (uint64_t key; ek_checkpoint_next(&reader, &key, &record, &size);)
            EK_SQL_RUN(sql, "REPLACE INTO checkpoints VALUES (?1, ?2, ?3, ?4, crc32(?2 || ' ' || ?4))", "iiiB",
                       job->number, (int64_t)key, (int64_t)EK_ENGINE_VERSION, record, size);
    }
    return ek_sql_commit(sql, error);
}

bool ek_store_end(ek_store *store, const ek_job_record *job, const ek_bytes *documents, ek_error *error) {
    ek_sql *sql = &store->database.sql;
    ek_sql_begin(sql);
    if (update_if_live(sql, job)) {
        EK_SQL_RUN(sql, "DELETE FROM checkpoints WHERE job = ?", "i", job->number);
        for (ek_job_document kind = EK_JOB_RESULT; documents != NULL && kind < EK_JOB_DOCUMENT_COUNT; kind++)
            if (documents[kind].size > 0)
                write_document(sql, job->number, kind, documents[kind].data, documents[kind].size);
    }
    return ek_sql_commit(sql, error);
}

bool ek_store_remove(ek_store *store, int64_t number, ek_error *error) {
    ek_database *database = &store->database;
    ek_sql *sql = &database->sql;
    if (!sql->health->is_corrupt) ek_release_space(database->folder);
    ek_sql_begin(sql);
    EK_SQL_RUN(sql, "DELETE FROM jobs WHERE number = ?", "i", number);
    bool is_removed = ek_sql_commit(sql, error);
    if (is_removed) ek_shrink_store(sql);
    if (!sql->health->is_corrupt) ek_reserve_space(database->folder);
    if (is_removed && sql->health->damaged_job != 0) ek_verifier_start(&database->verifier, sql);
    return is_removed;
}
