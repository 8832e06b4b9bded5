/* A study's checkpoint records in one buffer. */
#ifndef EK_RUNTIME_STORE_CHECKPOINT_H
#define EK_RUNTIME_STORE_CHECKPOINT_H

#include "base/bytes.h"

/* `records` is an ek_bytes, so that this can be the study's sink. */
void ek_checkpoint_add(void *records, uint64_t key, const uint8_t *record, size_t size);
bool ek_checkpoint_next(ek_reader *records, uint64_t *key, const uint8_t **record, size_t *size);

#endif
