#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/version.h"
#include "study/run/state.h"

ek_study *ek_study_new(ek_request *request, const ek_study_options *options, ek_error *error) {
    ek_study *study = malloc(sizeof *study);
    if (study == NULL) {
        ek_request_free(request);
        ek_fail_memory(error);
        return NULL;
    }
    *study = (ek_study){
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .computing = PTHREAD_MUTEX_INITIALIZER,
        .request = request,
        .task = ek_tasks[request->task]->planner,
        .options = *options,
        .account = ek_account_open(&(ek_budget){.memory = options->memory}, SIZE_MAX, "The reply"),
        .plan = {.request = request, .checks_met = true},
        .plan_due = true,
        .most_running = UINT_MAX,
    };
    return study;
}

void ek_study_free(ek_study *study) {
    if (study == NULL) return;
    for (ek_simulation *simulation = study->simulations, *next; simulation != NULL; simulation = next) {
        next = simulation->next;
        ek_simulation_free(simulation);
    }
    for (size_t i = 0; i < study->slot_count; i++) free(study->slots[i].record);
    free(study->slots);
    ek_arena_free(&study->plan.arena);
    ek_arena_free(&study->plan.reply_arena);
    ek_bytes_free(&study->plan.asked);
    ek_arena_free(&study->restored_arena);
    ek_bytes_free(&study->restored);
    ek_account_close(&study->account);
    ek_request_free(study->request);
    pthread_mutex_destroy(&study->lock);
    pthread_mutex_destroy(&study->computing);
    free(study);
}

ek_budget ek_study_budget(const ek_study *study, double postpone_at) {
    const ek_study_options *options = &study->options;
    return (ek_budget){
        .limits = options->limits,
        .memory = options->memory,
        .cancelled = &study->ended,
        .max_seconds = options->max_seconds,
        .deadline = options->max_seconds > 0 ? options->started + options->max_seconds : 0,
        .postpone_at = postpone_at,
    };
}

size_t ek_study_waiting_slot(ek_study *study) {
    while (study->first_waiting < study->slot_count && study->slots[study->first_waiting].state != EK_SLOT_WAITING)
        study->first_waiting++;
    return study->first_waiting;
}

void ek_study_reopen_slot(ek_study *study, size_t slot) {
    study->slots[slot].state = EK_SLOT_WAITING;
    if (slot < study->first_waiting) study->first_waiting = slot;
}

void ek_study_end_slot(ek_study *study, size_t index, const uint8_t *record, size_t size) {
    ek_slot *slot = &study->slots[index];
    ek_error error;
    study->record_bytes += size;
    /* Records are smaller than their JSON, so a study past this mark need not go on. */
    if (study->record_bytes > study->options.limits.reply_bytes) {
        ek_fail(&error, EK_BEYOND_LIMIT, "vary",
                "The rows outgrow the limit of %zu MiB on a reply. Ask for fewer rows, or leave out distributions.",
                study->options.limits.reply_bytes / EK_MIB);
    } else if ((slot->record = ek_account_alloc(&study->account, size, 1, &error)) != NULL) {
        memcpy(slot->record, record, size);
        slot->record_size = size;
        slot->state = EK_SLOT_ENDED;
        slot->unsaved = true;
        study->plan_due = study->round_first + ++study->round_ended == study->slot_count;
        return;
    }
    ek_study_fail(study, &error);
}

ek_simulation *ek_study_find_simulation(const ek_study *study, uint64_t id) {
    ek_simulation *simulation = study->simulations;
    while (simulation != NULL && simulation->id != id) simulation = simulation->next;
    return simulation;
}

/* Open simulations come before new trials, so that few graphs are in memory at once. */
static bool find_unit(ek_study *study, ek_taker taker, ek_unit *unit) {
    unsigned allowed = taker == EK_TAKE_SHORT ? ~study->long_kinds : ~0U;
    if (study->ended || study->running >= study->most_running) return false;
    if (study->plan_due) {
        *unit = (ek_unit){.kind = EK_UNIT_PLAN};
        return allowed >> EK_UNIT_PLAN & 1;
    }
    for (const ek_simulation *simulation = study->simulations; simulation != NULL; simulation = simulation->next) {
        const ek_ledger *ledger = &simulation->ledger;
        *unit = (ek_unit){.kind = ledger->finished ? EK_UNIT_REPORT : EK_UNIT_BLOCKS, .trial = simulation->id};
        bool ready = ledger->finished ? simulation->users == 0 : ek_ledger_has_blocks(ledger);
        if (ready && allowed >> unit->kind & 1) return true;
    }
    size_t slot = ek_study_waiting_slot(study);
    if (slot == study->slot_count || (taker == EK_TAKE_SHORT && study->long_kinds >> EK_UNIT_TRIAL != 0)) return false;
    *unit = (ek_unit){.kind = EK_UNIT_TRIAL, .trial = study->slots[slot].id, .first = slot};
    return true;
}

static bool claim(ek_study *study, ek_unit *unit) {
    if (unit->kind == EK_UNIT_PLAN) {
        study->plan_due = false;
    } else if (unit->kind == EK_UNIT_TRIAL) {
        study->slots[unit->first].state = EK_SLOT_TAKEN;
    } else {
        ek_simulation *simulation = ek_study_find_simulation(study, unit->trial);
        if (unit->kind == EK_UNIT_BLOCKS &&
            !ek_ledger_take(&simulation->ledger, 1, false, &unit->first, &unit->count)) {
            ek_error error;
            ek_fail_memory(&error);
            ek_study_fail(study, &error);
            return false;
        }
        simulation->users++;
    }
    study->was_crowded = study->was_crowded || study->running > 0;
    study->running++;
    return true;
}

bool ek_study_has_work(ek_study *study, ek_taker taker) {
    ek_unit unit;
    pthread_mutex_lock(&study->lock);
    bool found = find_unit(study, taker, &unit);
    pthread_mutex_unlock(&study->lock);
    return found;
}

bool ek_study_take(ek_study *study, ek_taker taker, ek_unit *unit) {
    pthread_mutex_lock(&study->lock);
    bool taken = find_unit(study, taker, unit) && claim(study, unit);
    pthread_mutex_unlock(&study->lock);
    return taken;
}

void ek_study_fail(ek_study *study, const ek_error *error) {
    if (study->ended) return;
    study->error = *error;
    ek_blame_limit(study->request, &study->error);
    study->ended = true;
}

void ek_study_finish(ek_study *study) {
    ek_arena *arena = &study->plan.reply_arena;
    ek_value *meta = ek_put_object(arena, study->plan.reply, "meta");
    ek_put_text(arena, meta, "version", EK_VERSION);
    ek_put_real(arena, meta, "elapsed_ms", round((ek_now() - study->options.started) * 1e6) / 1e3);
    if (study->kernel != NULL) ek_put_text(arena, meta, "kernel", study->kernel);
    if (study->nodes > 0) ek_put_integer(arena, meta, "nodes", (int64_t)study->nodes);
    if (ek_first(study->request->unused) != NULL) ek_put_copy(arena, meta, "unused", study->request->unused);
    ek_error error;
    if (arena->failed ? ek_fail_memory(&error) : ek_account_charge(&study->account, arena->size, &error)) {
        study->progress = study->ended ? study->progress : 1;
        study->ended = true;
    } else {
        ek_study_fail(study, &error);
    }
}

void ek_study_cancel(ek_study *study, const ek_error *reason) {
    pthread_mutex_lock(&study->lock);
    ek_study_fail(study, reason);
    pthread_mutex_unlock(&study->lock);
}

bool ek_study_ended(ek_study *study) { return study->ended; }

uint64_t ek_study_games_played(ek_study *study) {
    pthread_mutex_lock(&study->lock);
    uint64_t games = study->games_played;
    pthread_mutex_unlock(&study->lock);
    return games;
}

const ek_value *ek_study_reply(ek_study *study, ek_error *error) {
    if (study->error.code == EK_OK) return study->plan.reply;
    *error = study->error;
    return NULL;
}

bool ek_study_checks_met(ek_study *study) { return study->plan.checks_met; }
