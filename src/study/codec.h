/* Packs a struct to portable bytes, or unpacks it, through one function that lists its members. Each call takes a
 * member and gives what to store there: the same value when packing, and the one read when unpacking. Unpacking is safe
 * on any bytes: past a malformed item it gives zeros, and the reader has failed. */
#ifndef EK_STUDY_CODEC_H
#define EK_STUDY_CODEC_H

#include "base/error.h"

typedef struct {
    ek_bytes *out;   /* when packing */
    ek_reader *in;   /* when unpacking */
    ek_arena *arena; /* holds what is unpacked */
} ek_codec;

uint64_t ek_code_count(ek_codec *codec, uint64_t count);
unsigned ek_code_below(ek_codec *codec, size_t index, size_t limit); /* an enum's constant, or a small index */
bool ek_code_flag(ek_codec *codec, bool flag);
double ek_code_real(ek_codec *codec, double real);
const char *ek_code_text(ek_codec *codec, const char *text);
const char *ek_code_optional_text(ek_codec *codec, const char *text);  /* may be NULL */
const ek_value *ek_code_value(ek_codec *codec, const ek_value *value); /* may be NULL */

/* Codes `*count`, and gives the array whose items the caller then codes. When unpacking, that is zeroed room. */
void *ek_code_array(ek_codec *codec, const void *items, size_t *count, size_t item_size);

#endif
