#include "study/run/record.h"

void ek_record_answer(const ek_value *answer, ek_bytes *out) {
    ek_pack_unsigned(out, EK_RECORD_ANSWER);
    ek_value_pack(answer, out);
}

void ek_record_fault(const ek_error *fault, ek_bytes *out) {
    ek_pack_unsigned(out, EK_RECORD_FAULT);
    ek_error_pack(fault, out);
}

void ek_record_tally(uint64_t blocks, const ek_tally *tally, ek_bytes *out) {
    ek_pack_unsigned(out, EK_RECORD_TALLY);
    ek_pack_unsigned(out, blocks);
    ek_tally_pack(tally, out);
}

void ek_record_large(ek_bytes *out) { ek_pack_unsigned(out, EK_RECORD_LARGE); }

static bool read_content(ek_reader *reader, ek_arena *arena, ek_record *record) {
    switch (record->kind) {
    case EK_RECORD_ANSWER:
        record->answer = ek_value_unpack(arena, NULL, NULL, reader);
        return record->answer != NULL && record->answer->kind == EK_OBJECT;
    case EK_RECORD_FAULT: return ek_error_unpack(reader, &record->fault) && ek_is_lasting_fault(&record->fault);
    case EK_RECORD_TALLY: record->blocks = ek_unpack_unsigned(reader); return ek_tally_unpack(reader, &record->tally);
    default: return true;
    }
}

bool ek_record_read(const uint8_t *data, size_t size, ek_arena *arena, ek_record *record) {
    ek_reader reader = {data, size, false};
    uint64_t kind = ek_unpack_unsigned(&reader);
    *record = (ek_record){.kind = (ek_record_kind)kind};
    if (kind <= EK_RECORD_LARGE && read_content(&reader, arena, record) && !reader.failed && reader.left == 0)
        return true;
    record->answer = NULL;
    ek_tally_free(&record->tally);
    return false;
}

bool ek_is_lasting_fault(const ek_error *error) {
    return error->code == EK_BAD_REQUEST || error->code == EK_BAD_SCRIPT || error->code == EK_BEYOND_LIMIT ||
           error->code == EK_NOT_APPLICABLE;
}
