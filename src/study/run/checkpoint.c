/* A checkpoint has one record a trial, under the trial's id: its answer, or the tally of its first blocks. */
#include <stdlib.h>
#include <string.h>

#include "study/run/record.h"
#include "study/run/state.h"

void ek_study_checkpoint(ek_study *study, ek_record_sink *sink, void *context) {
    ek_bytes record = {0};
    pthread_mutex_lock(&study->lock);
    for (size_t i = 0; i < study->slot_count; i++) {
        ek_slot *slot = &study->slots[i];
        if (slot->unsaved) sink(context, slot->id, slot->record, slot->record_size);
        slot->unsaved = false;
    }
    for (ek_simulation *simulation = study->simulations; simulation != NULL; simulation = simulation->next) {
        const ek_ledger *ledger = &simulation->ledger;
        if (ledger->folded == simulation->saved_blocks || ledger->fault_at != UINT64_MAX) continue;
        record.size = 0;
        ek_record_tally(ledger->folded, &ledger->tally, &record);
        if (record.failed) break;
        sink(context, simulation->id, record.data, record.size);
        simulation->saved_blocks = ledger->folded;
    }
    pthread_mutex_unlock(&study->lock);
    ek_bytes_free(&record);
}

bool ek_study_restore(ek_study *study, uint64_t key, const uint8_t *record, size_t size) {
    ek_arena scratch = {0};
    ek_record content;
    bool valid = ek_record_read(record, size, &scratch, &content) && content.kind != EK_RECORD_LARGE &&
                 record[0] == content.kind;
    ek_tally_free(&content.tally);
    ek_arena_free(&scratch);
    uint8_t *copy = valid ? ek_arena_alloc(&study->restored_arena, size, 1) : NULL;
    if (copy == NULL) return false;
    ek_restored restored = {key, memcpy(copy, record, size), size};
    ek_bytes_add(&study->restored, &restored, sizeof restored);
    return !study->restored.failed;
}

static int by_key(const void *a, const void *b) {
    uint64_t key_a = ((const ek_restored *)a)->key, key_b = ((const ek_restored *)b)->key;
    return (key_a > key_b) - (key_a < key_b);
}

const ek_restored *ek_study_restored(ek_study *study, uint64_t id) {
    size_t count = study->restored.size / sizeof(ek_restored);
    if (count == 0) return NULL;
    if (!study->restored_sorted) qsort(study->restored.data, count, sizeof(ek_restored), by_key);
    study->restored_sorted = true;
    return bsearch(&(ek_restored){.key = id}, study->restored.data, count, sizeof(ek_restored), by_key);
}
