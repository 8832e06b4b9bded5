#include "engine/players/equilibrium/explore/table.h"

#include <string.h>

enum { FIRST_SLOTS = 32 };

static const void *record_at(const eq_table *table, uint32_t number) {
    return (const char *)table->records + (size_t)number * table->record_size;
}

static uint32_t word_at(const void *key, size_t offset) {
    uint32_t word;
    memcpy(&word, (const char *)key + offset, sizeof word);
    return word;
}

static uint32_t first_slot(const eq_table *table, const void *key) {
    uint64_t hash = 0;
    for (size_t at = 0; at < table->key_size; at += sizeof(uint32_t)) {
        hash = ((hash ^ hash >> 29) + word_at(key, at)) * 0x9e3779b97f4a7c15U;
    }
    return (uint32_t)(hash >> 32) & (table->slot_count - 1);
}

static bool has_key(const eq_table *table, uint32_t number, const void *key) {
    for (size_t at = 0; at < table->key_size; at += sizeof(uint32_t)) {
        if (word_at(record_at(table, number), at) != word_at(key, at)) return false;
    }
    return true;
}

/* A slot holds a record's number plus one. This gives the key's, or the empty one where it belongs. */
static uint32_t *slot_of(const eq_table *table, const void *key) {
    uint32_t slot = first_slot(table, key);
    while (table->slots[slot] != 0 && !has_key(table, table->slots[slot] - 1, key)) {
        slot = (slot + 1) & (table->slot_count - 1);
    }
    return &table->slots[slot];
}

static bool grow(ek_work *work, eq_table *table) {
    ek_work_free(work, table->slots);
    table->slot_count = table->slot_count == 0 ? FIRST_SLOTS : 2 * table->slot_count;
    if (!EK_ALLOC(work, table->slots, table->slot_count)) return false;
    for (uint32_t number = table->first; number < table->count; number++) {
        uint32_t slot = first_slot(table, record_at(table, number));
        while (table->slots[slot] != 0) slot = (slot + 1) & (table->slot_count - 1);
        table->slots[slot] = number + 1;
        if (!ek_work_spend(work, 1)) return false;
    }
    return true;
}

uint32_t eq_table_find(const eq_table *table, const void *key) {
    return table->slot_count == 0 ? EQ_NONE : *slot_of(table, key) - 1;
}

uint32_t eq_table_add(ek_work *work, eq_table *table, const void *record) {
    if (table->count - table->first >= table->slot_count / 3 * 2 && !grow(work, table)) return EQ_NONE;
    uint32_t *slot = slot_of(table, record);
    if (*slot != 0) return *slot - 1;
    char *records = ek_work_reserve(work, table->records, (size_t)table->count + 1, table->record_size);
    if (records == NULL) return EQ_NONE;
    memcpy(records + (size_t)table->count * table->record_size, record, table->record_size);
    table->records = records;
    *slot = ++table->count;
    return *slot - 1;
}

void eq_table_forget(ek_work *work, eq_table *table) {
    table->first = table->count;
    if (table->slot_count == FIRST_SLOTS) {
        memset(table->slots, 0, FIRST_SLOTS * sizeof *table->slots);
        return;
    }
    ek_work_free(work, table->slots);
    table->slots = NULL;
    table->slot_count = 0;
}

void eq_table_free(ek_work *work, eq_table *table) {
    ek_work_free(work, table->records);
    ek_work_free(work, table->slots);
    *table = (eq_table){.record_size = table->record_size, .key_size = table->key_size};
}
