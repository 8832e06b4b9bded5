/* An array of records that can be found by the key at their start. It costs 6 to 12 bytes a record beyond the array,
 * where ek_keys, whose keys have any length, costs three times that. */
#ifndef EK_EQUILIBRIUM_TABLE_H
#define EK_EQUILIBRIUM_TABLE_H

#include "engine/graph/work.h"

#define EQ_NONE UINT32_MAX

typedef struct {
    void *records; /* moved by an addition */
    uint32_t count;
    uint32_t record_size, key_size; /* the latter is a multiple of 4, and a key has no padding */
    uint32_t first;                 /* the records before this can no longer be found */
    uint32_t *slots, slot_count;
} eq_table;

#define EQ_TABLE(record, key_bytes) ((eq_table){.record_size = sizeof(record), .key_size = (key_bytes)})

/* The number of the record with this key, or EQ_NONE. */
uint32_t eq_table_find(const eq_table *table, const void *key);

/* The same, after adding `record` if its key is new. EQ_NONE after a failure. */
uint32_t eq_table_add(ek_work *work, eq_table *table, const void *record);

/* Keeps the records, but finds none of them any more. */
void eq_table_forget(ek_work *work, eq_table *table);

void eq_table_free(ek_work *work, eq_table *table); /* leaves it empty */

#endif
