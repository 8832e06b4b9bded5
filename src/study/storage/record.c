#include "study/storage/record.h"

void ek_record_result(const ek_trial *trial, uint64_t games, ek_bytes *out) {
    ek_pack_unsigned(out, EK_RECORD_RESULT);
    ek_pack_unsigned(out, games);
    trial->type->code_result(&(ek_codec){.out = out}, trial->result);
}

void ek_record_fault(const ek_error *fault, ek_bytes *out) {
    ek_pack_unsigned(out, EK_RECORD_FAULT);
    ek_error_pack(fault, out);
}

void ek_record_sample(uint64_t blocks, const ek_sample *sample, ek_bytes *out) {
    ek_pack_unsigned(out, EK_RECORD_SAMPLE);
    ek_pack_unsigned(out, blocks);
    ek_sample_pack(sample, out);
}

void ek_record_large(ek_bytes *out) { ek_pack_unsigned(out, EK_RECORD_LARGE); }

void ek_record_players(const ek_preparation *players, ek_bytes *out) {
    size_t start = out->size;
    ek_pack_unsigned(out, EK_RECORD_PLAYERS);
    if (!ek_preparation_save(players, out)) out->size = start;
}

/* Of what follows the kind. It has failed already if that is another. */
static ek_reader reader_of(ek_span record, ek_record_kind kind) {
    if (ek_record_kind_of(record) != kind) return (ek_reader){.failed = true};
    return (ek_reader){record.data + 1, record.size - 1, false};
}

static bool is_read_whole(const ek_reader *reader) { return !reader->failed && reader->left == 0; }

void *ek_read_result(ek_span record, const ek_trial_type *type, ek_arena *arena, uint64_t *games) {
    ek_reader reader = reader_of(record, EK_RECORD_RESULT);
    void *result = reader.failed || type->code_result == NULL ? NULL : ek_arena_alloc(arena, 1, type->result_size);
    if (result == NULL) return NULL;
    uint64_t played = ek_unpack_unsigned(&reader);
    if (games != NULL) *games = played;
    type->code_result(&(ek_codec){.in = &reader, .arena = arena}, result);
    return is_read_whole(&reader) && !arena->failed ? result : NULL;
}

bool ek_read_fault(ek_span record, ek_error *fault) {
    ek_reader reader = reader_of(record, EK_RECORD_FAULT);
    return ek_error_unpack(&reader, fault) && is_read_whole(&reader) && ek_is_lasting_fault(fault);
}

bool ek_read_sample(ek_span record, uint64_t *blocks, ek_sample *sample) {
    ek_reader reader = reader_of(record, EK_RECORD_SAMPLE);
    *blocks = ek_unpack_unsigned(&reader);
    return ek_sample_unpack(&reader, sample);
}

ek_reader ek_read_players(ek_span record) { return reader_of(record, EK_RECORD_PLAYERS); }

bool ek_is_lasting_fault(const ek_error *error) {
    return error->code == EK_BAD_REQUEST || error->code == EK_BAD_SCRIPT || error->code == EK_BEYOND_LIMIT ||
           error->code == EK_NOT_APPLICABLE;
}
