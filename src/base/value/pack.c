/* A value as bytes: its kind, then its content; a list or an object gives its count, then its (named) children. */
#include "base/text/text.h"
#include "base/value/value.h"

#include <string.h>

void ek_value_pack(const ek_value *value, ek_bytes *out) {
    ek_value_kind kind = value == NULL ? EK_NULL : value->kind;
    ek_pack_unsigned(out, kind);
    switch (kind) {
    case EK_NULL: return;
    case EK_BOOLEAN: ek_pack_unsigned(out, value->boolean); return;
    case EK_INTEGER: ek_pack_signed(out, value->integer); return;
    case EK_REAL: ek_pack_real(out, value->real); return;
    case EK_TEXT: ek_pack_text(out, value->text); return;
    default: break;
    }
    ek_pack_unsigned(out, value->count);
    EK_EACH (child, value) {
        if (kind == EK_OBJECT) ek_pack_text(out, child->name);
        ek_value_pack(child, out);
    }
}

static const char *unpack_valid_text(ek_reader *reader) {
    const char *text = ek_unpack_text(reader);
    if (!ek_utf8_valid(text, strlen(text))) reader->failed = true;
    return text;
}

static ek_value *unpack(ek_arena *arena, ek_value *parent, const char *name, ek_reader *reader, int depth) {
    uint64_t kind = ek_unpack_unsigned(reader);
    if (kind > EK_OBJECT || depth > EK_MAX_VALUE_DEPTH) reader->failed = true;
    if (reader->failed) return NULL;
    switch (kind) {
    case EK_NULL: return ek_put_null(arena, parent, name);
    case EK_BOOLEAN: return ek_put_boolean(arena, parent, name, ek_unpack_unsigned(reader) != 0);
    case EK_INTEGER: return ek_put_integer(arena, parent, name, ek_unpack_signed(reader));
    case EK_REAL: return ek_put_real(arena, parent, name, ek_unpack_real(reader));
    case EK_TEXT: return ek_put_text(arena, parent, name, unpack_valid_text(reader));
    default: break;
    }
    ek_value *value = kind == EK_LIST ? ek_put_list(arena, parent, name) : ek_put_object(arena, parent, name);
    for (uint64_t left = ek_unpack_unsigned(reader); left > 0 && !reader->failed && !arena->failed; left--) {
        const char *child_name = kind == EK_OBJECT ? unpack_valid_text(reader) : NULL;
        unpack(arena, value, child_name, reader, depth + 1);
    }
    return value;
}

ek_value *ek_value_unpack(ek_arena *arena, ek_value *parent, const char *name, ek_reader *reader) {
    ek_value *value = unpack(arena, parent, name, reader, 0);
    return reader->failed || arena->failed ? NULL : value;
}
