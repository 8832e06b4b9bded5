/* The lock around a study's dispatcher. No other file takes it, and no long work is done under it. */
#include "study/study.h"

#include <stdlib.h>

#include "study/cluster/leases.h"
#include "study/cluster/remote.h"
#include "study/run/preview.h"

struct ek_study {
    ek_request *request;
    pthread_mutex_t lock;
    ek_dispatcher dispatcher;
    ek_remote remote;
};

ek_study *ek_study_new(ek_request *request, const ek_study_options *options, ek_error *error) {
    ek_study *study = malloc(sizeof *study);
    if (study == NULL) {
        ek_request_free(request);
        ek_fail_memory(error);
        return NULL;
    }
    study->request = request;
    study->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    study->remote = ek_remote_open(request, options->simd);
    ek_dispatcher_open(&study->dispatcher, request, options);
    return study;
}

void ek_study_free(ek_study *study) {
    if (study == NULL) return;
    ek_remote_close(&study->remote);
    ek_dispatcher_close(&study->dispatcher);
    ek_request_free(study->request);
    pthread_mutex_destroy(&study->lock);
    free(study);
}

bool ek_study_has_unit(ek_study *study) {
    pthread_mutex_lock(&study->lock);
    bool found = ek_dispatcher_has_unit(&study->dispatcher);
    pthread_mutex_unlock(&study->lock);
    return found;
}

bool ek_study_take_unit(ek_study *study, ek_unit *unit) {
    pthread_mutex_lock(&study->lock);
    bool taken = ek_dispatcher_take(&study->dispatcher, unit);
    pthread_mutex_unlock(&study->lock);
    return taken;
}

void ek_study_cancel(ek_study *study, const ek_error *reason) {
    pthread_mutex_lock(&study->lock);
    ek_dispatcher_fail(&study->dispatcher, reason);
    pthread_mutex_unlock(&study->lock);
}

double ek_study_progress(ek_study *study) {
    pthread_mutex_lock(&study->lock);
    double progress = ek_dispatcher_progress(&study->dispatcher);
    pthread_mutex_unlock(&study->lock);
    return progress;
}

uint64_t ek_study_games_played(ek_study *study) {
    pthread_mutex_lock(&study->lock);
    uint64_t games = study->dispatcher.games_played;
    pthread_mutex_unlock(&study->lock);
    return games;
}

bool ek_study_lease(ek_study *study, uint64_t blocks, ek_unit *unit) {
    pthread_mutex_lock(&study->lock);
    bool leased = ek_lease_unit(&study->dispatcher, blocks, unit);
    pthread_mutex_unlock(&study->lock);
    return leased;
}

void ek_study_release_unit(ek_study *study, const ek_unit *unit) {
    pthread_mutex_lock(&study->lock);
    ek_end_lease(&study->dispatcher, unit, false);
    pthread_mutex_unlock(&study->lock);
}

void ek_study_run_locally(ek_study *study, const ek_unit *unit) {
    pthread_mutex_lock(&study->lock);
    ek_end_lease(&study->dispatcher, unit, true);
    pthread_mutex_unlock(&study->lock);
}

bool ek_study_warm_up_unit(ek_study *study, ek_unit *unit) {
    pthread_mutex_lock(&study->lock);
    bool found = ek_find_warm_up_unit(&study->dispatcher, unit);
    pthread_mutex_unlock(&study->lock);
    return found;
}

ek_acceptance ek_study_accept(ek_study *study, const ek_unit *unit, const uint8_t *result, size_t size) {
    pthread_mutex_lock(&study->lock);
    ek_acceptance acceptance = ek_accept_leased(&study->dispatcher, unit, (ek_span){result, size});
    pthread_mutex_unlock(&study->lock);
    return acceptance;
}

void ek_study_run_unit(ek_study *study, const ek_unit *unit) {
    ek_execution execution = {0};
    pthread_mutex_lock(&study->lock);
    ek_dispatcher_assign(&study->dispatcher, unit, &execution);
    pthread_mutex_unlock(&study->lock);

    ek_execute(&execution);

    pthread_mutex_lock(&study->lock);
    ek_active_trial *ended = ek_dispatcher_fold(&study->dispatcher, &execution);
    pthread_mutex_unlock(&study->lock);

    ek_active_trial_free(ended);
    ek_execution_close(&execution);

    pthread_mutex_lock(&study->lock);
    ek_dispatcher_retire(&study->dispatcher);
    pthread_mutex_unlock(&study->lock);
}

const ek_value *ek_study_preview(ek_study *study, bool is_detailed, ek_arena *arena) {
    pthread_mutex_lock(&study->lock);
    const ek_value *preview = ek_make_preview(&study->dispatcher, is_detailed, arena);
    pthread_mutex_unlock(&study->lock);
    return preview;
}

bool ek_study_ended(ek_study *study) { return study->dispatcher.ended; }

const ek_result *ek_study_result(ek_study *study, ek_error *error) {
    if (study->dispatcher.error.code == EK_OK) return &study->dispatcher.plan.reply;
    *error = study->dispatcher.error;
    return NULL;
}

void ek_study_checkpoint(ek_study *study, ek_record_sink *sink, void *context) {
    ek_checkpoint_writer writer = {.sink = sink, .context = context};
    pthread_mutex_lock(&study->lock);
    ek_dispatcher_checkpoint(&study->dispatcher, &writer);
    pthread_mutex_unlock(&study->lock);
    ek_bytes_free(&writer.buffer);
}

bool ek_study_restore(ek_study *study, uint64_t key, const uint8_t *record, size_t size) {
    return ek_saved_records_add(&study->dispatcher.saved, key, (ek_span){record, size});
}

bool ek_study_compute(ek_study *study, const ek_unit *unit, ek_bytes *result, ek_error *error) {
    ek_budget budget = ek_study_budget(&study->dispatcher.options, &study->dispatcher.ended);
    return ek_remote_compute(&study->remote, unit, result, &budget, error);
}
