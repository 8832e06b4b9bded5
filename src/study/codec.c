#include "study/codec.h"

#include <string.h>

#include "base/text/text.h"

uint64_t ek_code_count(ek_codec *codec, uint64_t count) {
    if (codec->in != NULL) return ek_unpack_unsigned(codec->in);
    ek_pack_unsigned(codec->out, count);
    return count;
}

static uint64_t code_at_most(ek_codec *codec, uint64_t count, uint64_t most) {
    count = ek_code_count(codec, count);
    if (codec->in == NULL || count <= most) return count;
    codec->in->failed = true;
    return 0;
}

unsigned ek_code_below(ek_codec *codec, size_t index, size_t limit) {
    return (unsigned)code_at_most(codec, index, limit - 1);
}

bool ek_code_flag(ek_codec *codec, bool flag) { return code_at_most(codec, flag, 1) != 0; }

/* Reversing the bytes puts a round number's zeros on top, where they take no room. */
double ek_code_real(ek_codec *codec, double real) {
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    bits = __builtin_bswap64(ek_code_count(codec, __builtin_bswap64(bits)));
    memcpy(&real, &bits, sizeof real);
    return real;
}

const char *ek_code_text(ek_codec *codec, const char *text) {
    if (codec->in == NULL) {
        ek_pack_text(codec->out, text);
        return text;
    }
    text = ek_unpack_text(codec->in);
    size_t length = strlen(text);
    if (!ek_utf8_valid(text, length)) codec->in->failed = true;
    return ek_arena_text_n(codec->arena, text, length);
}

const char *ek_code_optional_text(ek_codec *codec, const char *text) {
    return ek_code_flag(codec, text != NULL) ? ek_code_text(codec, text) : NULL;
}

const ek_value *ek_code_value(ek_codec *codec, const ek_value *value) {
    if (!ek_code_flag(codec, value != NULL)) return NULL;
    if (codec->in != NULL) return ek_value_unpack(codec->arena, NULL, NULL, codec->in);
    ek_value_pack(value, codec->out);
    return value;
}

void *ek_code_array(ek_codec *codec, const void *items, size_t *count, size_t item_size) {
    /* An item takes at least a byte, which bounds what a false count can allocate. */
    *count = code_at_most(codec, *count, codec->in == NULL ? 0 : codec->in->left);
    if (codec->in == NULL) return (void *)items;
    void *room = *count == 0 ? NULL : ek_arena_alloc(codec->arena, *count, item_size);
    if (room == NULL) *count = 0;
    return room;
}
