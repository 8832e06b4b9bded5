/* The home side of sharing a study with other machines: lending units, and folding what comes back. */
#include "study/run/record.h"
#include "study/run/state.h"

static bool lend_blocks(ek_study *study, uint64_t blocks, ek_unit *unit) {
    for (ek_simulation *simulation = study->simulations; simulation != NULL; simulation = simulation->next) {
        if (!ek_ledger_has_blocks(&simulation->ledger)) continue;
        *unit = (ek_unit){.kind = EK_UNIT_BLOCKS, .trial = simulation->id};
        return ek_ledger_take(&simulation->ledger, blocks > 0 ? blocks : 1, true, &unit->first, &unit->count);
    }
    return false;
}

/* A trial that is large, or half played, has to be opened here before its blocks can be lent. */
static bool lend_trial(ek_study *study, ek_unit *unit) {
    for (size_t index = ek_study_waiting_slot(study); index < study->slot_count; index++) {
        ek_slot *slot = &study->slots[index];
        if (slot->state != EK_SLOT_WAITING || ek_study_restored(study, slot->id) != NULL) continue;
        if (slot->kept) return false;
        slot->state = EK_SLOT_LENT;
        *unit = (ek_unit){.kind = EK_UNIT_TRIAL, .trial = slot->id, .first = index};
        return true;
    }
    return false;
}

bool ek_study_lend(ek_study *study, uint64_t blocks, ek_unit *unit) {
    pthread_mutex_lock(&study->lock);
    bool lent =
        !study->ended && (lend_blocks(study, blocks, unit) || (!study->task->single && lend_trial(study, unit)));
    pthread_mutex_unlock(&study->lock);
    return lent;
}

bool ek_study_foresee(ek_study *study, ek_unit *unit) {
    pthread_mutex_lock(&study->lock);
    bool preparing = !study->ended && study->request->task == EK_TASK_SIMULATE && study->slot_count == 1 &&
                     study->slots[0].state == EK_SLOT_TAKEN && study->simulations == NULL;
    if (preparing) *unit = (ek_unit){.kind = EK_UNIT_BLOCKS, .trial = study->slots[0].id};
    pthread_mutex_unlock(&study->lock);
    return preparing;
}

static bool is_lent(const ek_study *study, const ek_unit *unit) {
    if (study->ended) return false;
    if (unit->kind == EK_UNIT_TRIAL)
        return unit->first < study->slot_count && study->slots[unit->first].id == unit->trial &&
               study->slots[unit->first].state == EK_SLOT_LENT;
    const ek_simulation *simulation = ek_study_find_simulation(study, unit->trial);
    return unit->kind == EK_UNIT_BLOCKS && simulation != NULL &&
           ek_ledger_is_lent(&simulation->ledger, unit->first, unit->count);
}

static void end_loan(ek_study *study, const ek_unit *unit, bool for_good) {
    pthread_mutex_lock(&study->lock);
    if (is_lent(study, unit)) {
        if (unit->kind == EK_UNIT_TRIAL) {
            study->slots[unit->first].kept = for_good;
            ek_study_reopen_slot(study, unit->first);
        } else {
            ek_ledger_give_back(&ek_study_find_simulation(study, unit->trial)->ledger, unit->first);
        }
    }
    pthread_mutex_unlock(&study->lock);
}

void ek_study_give_back(ek_study *study, const ek_unit *unit) { end_loan(study, unit, false); }

void ek_study_keep(ek_study *study, const ek_unit *unit) { end_loan(study, unit, true); }

static bool accept_trial(ek_study *study, const ek_unit *unit, const ek_record *record, const uint8_t *result,
                         size_t size) {
    if (record->kind == EK_RECORD_TALLY || result[0] != record->kind) return false;
    if (record->kind == EK_RECORD_LARGE) {
        study->slots[unit->first].kept = true;
        ek_study_reopen_slot(study, unit->first);
    } else {
        study->games_played += (uint64_t)ek_integer(ek_get(record->answer, "games"), 0);
        ek_study_end_slot(study, unit->first, result, size);
    }
    return true;
}

static bool accept_blocks(ek_study *study, const ek_unit *unit, ek_record *record) {
    ek_ledger *ledger = &ek_study_find_simulation(study, unit->trial)->ledger;
    if (record->kind == EK_RECORD_FAULT) {
        ek_ledger_fail(ledger, unit->first, &record->fault);
        return true;
    }
    if (record->kind != EK_RECORD_TALLY || !ek_ledger_fits(ledger, unit->first, unit->count, &record->tally))
        return false;
    study->games_played += ek_tally_games(&record->tally);
    ek_ledger_fold(ledger, unit->first, &record->tally);
    return true;
}

ek_acceptance ek_study_accept(ek_study *study, const ek_unit *unit, const uint8_t *result, size_t size) {
    ek_arena scratch = {0};
    ek_record record;
    bool readable = ek_record_read(result, size, &scratch, &record);
    ek_acceptance acceptance = EK_NOT_LENT;
    pthread_mutex_lock(&study->lock);
    if (is_lent(study, unit)) {
        bool fits = readable && (unit->kind == EK_UNIT_TRIAL ? accept_trial(study, unit, &record, result, size)
                                                             : accept_blocks(study, unit, &record));
        acceptance = fits ? EK_ACCEPTED : EK_MALFORMED;
    }
    pthread_mutex_unlock(&study->lock);
    ek_tally_free(&record.tally);
    ek_arena_free(&scratch);
    return acceptance;
}
