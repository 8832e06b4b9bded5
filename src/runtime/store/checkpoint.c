#include "runtime/store/checkpoint.h"

void ek_checkpoint_add(void *records, uint64_t key, const uint8_t *record, size_t size) {
    ek_pack_unsigned(records, key);
    ek_pack_unsigned(records, size);
    ek_bytes_add(records, record, size);
}

bool ek_checkpoint_next(ek_reader *records, uint64_t *key, const uint8_t **record, size_t *size) {
    *key = ek_unpack_unsigned(records);
    *size = ek_unpack_unsigned(records);
    if (records->failed || *size > records->left) return false;
    *record = records->data;
    records->data += *size;
    records->left -= *size;
    return true;
}
