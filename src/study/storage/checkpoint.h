/* A checkpoint is a set of records, each with its trial's description and under a key that is a hash of that. So a
 * record is only ever used for the very rules and strategies that gave it. A trial has one for its games or its result,
 * and one for its players. */
#ifndef EK_STUDY_STORAGE_CHECKPOINT_H
#define EK_STUDY_STORAGE_CHECKPOINT_H

#include "study/storage/record.h"

typedef struct {
    void (*sink)(void *context, uint64_t key, const uint8_t *record, size_t size);
    void *context;
    ek_bytes buffer; /* the caller's to free */
} ek_checkpoint_writer;

/* False without memory. */
bool ek_checkpoint_write(ek_checkpoint_writer *writer, ek_span description, ek_span record);

/* The records that a study was given back. All zeros is empty. Add them all, then seal it; after that any thread may
 * look in it. */
typedef struct {
    ek_arena arena;
    ek_bytes entries;
} ek_saved_records;

/* False for a record that is malformed, or of a kind that is no longer used. */
bool ek_saved_records_add(ek_saved_records *saved, uint64_t key, ek_span stored);
void ek_saved_records_seal(ek_saved_records *saved);
void ek_saved_records_free(ek_saved_records *saved);

/* Each gives an empty record if there is none. */
ek_span ek_saved_progress(const ek_saved_records *saved, ek_span description);
ek_span ek_saved_players(const ek_saved_records *saved, ek_span description);

#endif
