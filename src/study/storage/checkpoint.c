#include "study/storage/checkpoint.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t key;
    ek_span description, record;
} entry;

/* The request as it stands has no description, and its games have the key 0, as they have had in every release. */
static uint64_t key_of(ek_span description, bool of_players) {
    uint64_t hash = description.size == 0 ? 0 : ek_text_hash((const char *)description.data, description.size);
    return of_players ? ~hash : hash;
}

bool ek_checkpoint_write(ek_checkpoint_writer *writer, ek_span description, ek_span record) {
    uint64_t key = key_of(description, ek_record_kind_of(record) == EK_RECORD_PLAYERS);
    ek_bytes *stored = &writer->buffer;
    stored->size = 0;
    if (description.size > 0) {
        ek_pack_unsigned(stored, EK_RECORD_DESCRIBED);
        ek_pack_unsigned(stored, description.size);
        ek_bytes_add(stored, description.data, description.size);
    }
    ek_bytes_add(stored, record.data, record.size);
    if (!stored->failed) writer->sink(writer->context, key, stored->data, stored->size);
    return !stored->failed;
}

static bool split(entry *saved) {
    if (ek_record_kind_of(saved->record) != EK_RECORD_DESCRIBED) return true;
    ek_reader reader = {saved->record.data + 1, saved->record.size - 1, false};
    uint64_t size = ek_unpack_unsigned(&reader);
    if (reader.failed || size > reader.left) return false;
    saved->description = (ek_span){reader.data, size};
    saved->record = (ek_span){reader.data + size, reader.left - size};
    return true;
}

/* A result and a preparation can only be read once their trial is known. */
static bool is_well_formed(ek_span record) {
    unsigned kind = ek_record_kind_of(record);
    ek_error fault;
    if (kind != EK_RECORD_SAMPLE)
        return kind == EK_RECORD_RESULT || kind == EK_RECORD_PLAYERS || ek_read_fault(record, &fault);
    ek_sample sample = {0};
    uint64_t blocks;
    bool valid = ek_read_sample(record, &blocks, &sample);
    ek_sample_free(&sample);
    return valid;
}

bool ek_saved_records_add(ek_saved_records *saved, uint64_t key, ek_span stored) {
    uint8_t *copy = stored.size == 0 ? NULL : ek_arena_alloc(&saved->arena, stored.size, 1);
    if (copy == NULL) return false;
    entry added = {.key = key, .record = {memcpy(copy, stored.data, stored.size), stored.size}};
    if (!split(&added) || !is_well_formed(added.record) ||
        key != key_of(added.description, ek_record_kind_of(added.record) == EK_RECORD_PLAYERS))
        return false;
    ek_bytes_add(&saved->entries, &added, sizeof added);
    return !saved->entries.failed;
}

static int by_key(const void *a, const void *b) {
    uint64_t key_a = ((const entry *)a)->key, key_b = ((const entry *)b)->key;
    return (key_a > key_b) - (key_a < key_b);
}

void ek_saved_records_seal(ek_saved_records *saved) {
    if (saved->entries.size > 0) qsort(saved->entries.data, saved->entries.size / sizeof(entry), sizeof(entry), by_key);
}

void ek_saved_records_free(ek_saved_records *saved) {
    ek_arena_free(&saved->arena);
    ek_bytes_free(&saved->entries);
}

static ek_span find(const ek_saved_records *saved, ek_span description, bool of_players) {
    if (saved->entries.size == 0) return (ek_span){0};
    const entry *found = bsearch(&(entry){.key = key_of(description, of_players)}, saved->entries.data,
                                 saved->entries.size / sizeof(entry), sizeof(entry), by_key);
    return found != NULL && ek_spans_equal(found->description, description) ? found->record : (ek_span){0};
}

ek_span ek_saved_progress(const ek_saved_records *saved, ek_span description) {
    return find(saved, description, false);
}

ek_span ek_saved_players(const ek_saved_records *saved, ek_span description) { return find(saved, description, true); }
