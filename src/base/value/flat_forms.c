#include "base/value/flat_forms.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text/text.h"

static void write_text(const ek_symbol *symbol, bool keeps_controls, ek_bytes *out) {
    for (size_t at = 0; at < symbol->length;) {
        bool dropped = !keeps_controls && (unsigned char)symbol->text[at] < ' ';
        size_t width = dropped ? 0 : ek_utf8_character(symbol->text + at, symbol->length - at);
        ek_bytes_add(out, width > 0 ? symbol->text + at : "?", width + (width == 0));
        at += width + (width == 0);
    }
}

/* The fewest digits that read back as the same number. */
static void write_real(double real, ek_bytes *out) {
    char text[32];
    for (int digits = 14; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, real);
        if (strtod(text, NULL) == real) break;
    }
    ek_bytes_add_text(out, text);
}

static void write_atom(uint8_t kind, ek_atom atom, ek_bytes *out) {
    switch (kind) {
    case EK_FLAT_BOOLEAN: ek_bytes_add_text(out, atom.integer ? "true" : "false"); break;
    case EK_FLAT_INTEGER: ek_bytes_format(out, "%" PRId64, atom.integer); break;
    case EK_FLAT_REAL: write_real(atom.real, out); break;
    case EK_FLAT_TEXT:
        ek_bytes_add_byte(out, '"');
        write_text(atom.symbol, false, out);
        ek_bytes_add_byte(out, '"');
        break;
    default: ek_bytes_add_text(out, "nil");
    }
}

static bool has_position(const ek_flat_node *entry, int64_t position) {
    return entry->key_kind == EK_FLAT_INTEGER && entry->key.integer == position;
}

static bool is_list(const ek_flat_node *table) {
    int64_t position = 0;
    EK_FLAT_EACH (entry, table)
        if (!has_position(entry, ++position)) return false;
    return true;
}

static bool has_text_keys(const ek_flat_node *table) {
    EK_FLAT_EACH (entry, table)
        if (entry->key_kind == EK_FLAT_TEXT && strchr("-0123456789tf", entry->key.symbol->text[0])) return true;
    return false;
}

static const char *member_name(const ek_flat_node *table, const ek_flat_node *entry, bool may_clash, ek_bytes *name) {
    name->size = 0;
    if (entry->key_kind == EK_FLAT_TEXT) {
        write_text(entry->key.symbol, true, name);
        return ek_bytes_text(name);
    }
    write_atom(entry->key_kind, entry->key, name);
    if (!may_clash || ek_flat_get(table, ek_bytes_text(name)) == NULL) return ek_bytes_text(name);
    name->size = 0;
    ek_bytes_add_byte(name, '[');
    write_atom(entry->key_kind, entry->key, name);
    ek_bytes_add_byte(name, ']');
    return ek_bytes_text(name);
}

static ek_value *put_table(ek_arena *arena, ek_value *parent, const char *name, const ek_flat_node *table) {
    bool listed = is_list(table), may_clash = !listed && has_text_keys(table);
    ek_value *value = (listed ? ek_put_list : ek_put_object)(arena, parent, name);
    ek_bytes key = {0};
    EK_FLAT_EACH (entry, table)
        ek_put_flat(arena, value, listed ? NULL : member_name(table, entry, may_clash, &key), entry);
    arena->failed |= key.failed;
    ek_bytes_free(&key);
    return value;
}

static ek_value *put_text(ek_arena *arena, ek_value *parent, const char *name, const ek_symbol *symbol) {
    ek_bytes text = {0};
    write_text(symbol, true, &text);
    ek_value *value = ek_put_text(arena, parent, name, ek_bytes_text(&text));
    arena->failed |= text.failed;
    ek_bytes_free(&text);
    return value;
}

ek_value *ek_put_flat(ek_arena *arena, ek_value *parent, const char *name, const ek_flat_node *value) {
    switch (value->kind) {
    case EK_FLAT_BOOLEAN: return ek_put_boolean(arena, parent, name, value->value.integer != 0);
    case EK_FLAT_INTEGER: return ek_put_integer(arena, parent, name, value->value.integer);
    case EK_FLAT_REAL: return ek_put_real(arena, parent, name, value->value.real);
    case EK_FLAT_TEXT: return put_text(arena, parent, name, value->value.symbol);
    case EK_FLAT_TABLE: return put_table(arena, parent, name, value);
    default: return ek_put_null(arena, parent, name);
    }
}

static void pack_atom(uint8_t kind, ek_atom atom, ek_bytes *out) {
    if (kind == EK_FLAT_TEXT) {
        ek_pack_unsigned(out, atom.symbol->length);
        ek_bytes_add(out, atom.symbol->text, atom.symbol->length);
    } else if (kind == EK_FLAT_REAL) {
        ek_pack_real(out, atom.real);
    } else if (kind != EK_FLAT_NIL) {
        ek_pack_signed(out, atom.integer);
    }
}

void ek_flat_key(const ek_flat_node *value, ek_bytes *out) {
    for (const ek_flat_node *node = value; node < ek_flat_next(value); node++) {
        uint8_t key_kind = node == value ? EK_FLAT_NIL : node->key_kind;
        ek_bytes_add_byte(out, (uint8_t)(key_kind << 4 | node->kind));
        pack_atom(key_kind, node->key, out);
        pack_atom(node->kind, node->value, out);
    }
}

static ek_atom unpack_atom(uint8_t kind, ek_reader *reader, ek_flat *flat) {
    if (kind == EK_FLAT_REAL) return (ek_atom){.real = ek_unpack_real(reader)};
    if (kind != EK_FLAT_TEXT) return (ek_atom){.integer = kind == EK_FLAT_NIL ? 0 : ek_unpack_signed(reader)};
    size_t length = ek_unpack_unsigned(reader);
    const ek_symbol *symbol = ek_flat_symbol(flat, (const char *)reader->data, length);
    reader->data += length;
    reader->left -= length;
    return (ek_atom){.symbol = symbol};
}

void ek_flat_from_key(ek_reader *reader, ek_flat *out) {
    ek_flat_node node = {.key_kind = *reader->data >> 4, .kind = *reader->data & 15};
    reader->data++;
    reader->left--;
    node.key = unpack_atom(node.key_kind, reader, out);
    node.value = unpack_atom(node.kind, reader, out);
    size_t index = ek_flat_add(out, node);
    if (node.kind != EK_FLAT_TABLE) return;
    for (int64_t entry = 0; entry < node.value.integer; entry++) ek_flat_from_key(reader, out);
    ek_flat_end_table(out, index);
}

static uint64_t hash_atom(uint64_t hash, uint8_t kind, ek_atom atom) {
    uint64_t bits = kind == EK_FLAT_TEXT ? atom.symbol->hash : kind == EK_FLAT_NIL ? 0 : (uint64_t)atom.integer;
    return ek_hash_word(hash + kind, bits);
}

uint64_t ek_flat_hash(const ek_flat_node *value) {
    uint64_t hash = hash_atom(0, value->kind, value->value);
    for (const ek_flat_node *node = value + 1; node < ek_flat_next(value); node++)
        hash = hash_atom(hash_atom(hash, node->key_kind, node->key), node->kind, node->value);
    return hash;
}

static bool is_identifier(const ek_symbol *symbol) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    return symbol->text[0] > '9' && strspn(symbol->text, letters) == symbol->length;
}

static void write_key(const ek_flat_node *entry, ek_bytes *out) {
    if (entry->key_kind == EK_FLAT_TEXT && is_identifier(entry->key.symbol)) {
        ek_bytes_add_text(out, entry->key.symbol->text);
    } else {
        ek_bytes_add_byte(out, '[');
        write_atom(entry->key_kind, entry->key, out);
        ek_bytes_add_byte(out, ']');
    }
    ek_bytes_add_text(out, " = ");
}

void ek_flat_write(const ek_flat_node *value, ek_bytes *out) {
    if (value->kind != EK_FLAT_TABLE) {
        write_atom(value->kind, value->value, out);
        return;
    }
    ek_bytes_add_byte(out, '{');
    int64_t position = 0;
    bool listing = true;
    EK_FLAT_EACH (entry, value) {
        if (position++ > 0) ek_bytes_add_text(out, ", ");
        listing = listing && has_position(entry, position);
        if (!listing) write_key(entry, out);
        ek_flat_write(entry, out);
    }
    ek_bytes_add_byte(out, '}');
}

void ek_flat_name(const ek_flat_node *value, ek_bytes *out) {
    const ek_flat_node *name = ek_flat_get(value, "name");
    if (name != NULL && name->kind != EK_FLAT_TABLE) value = name;
    if (value->kind == EK_FLAT_TEXT) {
        write_text(value->value.symbol, false, out);
    } else if (value->kind != EK_FLAT_NIL) {
        ek_flat_write(value, out);
    }
}
