/* A schema as portable bytes, for checkpoints. */
#ifndef EK_LEARNED_FEATURES_SCHEMA_PACK_H
#define EK_LEARNED_FEATURES_SCHEMA_PACK_H

#include "engine/players/learned/features/schema.h"

void learned_schema_pack(const learned_schema *schema, ek_bytes *out);

/* Into a new schema for the same game. It is safe on any bytes. */
bool learned_schema_unpack(ek_reader *reader, learned_schema *schema);

#endif
