#include "wire/read/syntax/encoding.h"

#include <string.h>

#include "base/text.h"

typedef enum { UTF8, UTF16_LITTLE, UTF16_BIG } encoding;

/* A request or a script starts with an ASCII character, so a zero beside it reveals UTF-16 that has no mark. */
static encoding detect(const uint8_t *bytes, size_t size) {
    if (size < 2) return UTF8;
    if ((bytes[0] == 0xff && bytes[1] == 0xfe) || (bytes[0] != 0 && bytes[1] == 0)) return UTF16_LITTLE;
    if ((bytes[0] == 0xfe && bytes[1] == 0xff) || (bytes[0] == 0 && bytes[1] != 0)) return UTF16_BIG;
    return UTF8;
}

static uint32_t unit_at(const uint8_t *bytes, encoding order) {
    return order == UTF16_LITTLE ? (uint32_t)(bytes[0] | bytes[1] << 8) : (uint32_t)(bytes[0] << 8 | bytes[1]);
}

static size_t put_character(char *out, uint32_t code) {
    static const uint8_t lead[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, code >>= 6) out[i] = (char)(0x80 | (code & 0x3f));
    out[0] = (char)(lead[length] | code);
    return length;
}

/* A lone surrogate or half a unit comes out as invalid UTF-8, which the caller's check then places. */
static size_t convert_utf16(const uint8_t *bytes, size_t size, encoding order, char *out) {
    size_t length = 0;
    for (size_t at = 0; at + 1 < size; at += 2) {
        uint32_t code = unit_at(bytes + at, order);
        uint32_t next = at + 3 < size ? unit_at(bytes + at + 2, order) : 0;
        if ((code & 0xfc00) == 0xd800 && (next & 0xfc00) == 0xdc00) {
            code = 0x10000 + ((code & 0x3ff) << 10 | (next & 0x3ff));
            at += 2;
        }
        length += put_character(out + length, code);
    }
    if (size % 2 != 0) out[length++] = (char)0xff;
    return length;
}

static bool check_characters(const char *text, size_t length, const char *field, const char *what, ek_error *error) {
    int line = 1, column = 1;
    for (size_t at = 0; at < length; column++) {
        size_t step = text[at] > 0 && (uint8_t)text[at] < 0x80 ? 1 : ek_utf8_character(text + at, length - at);
        if (step == 0) {
            ek_fail(error, EK_BAD_REQUEST, field,
                    "%s is not UTF-8 or UTF-16 text: see line %d, column %d. Save it as UTF-8.", what, line, column);
            error->line = line;
            error->column = column;
            return false;
        }
        if (text[at] == '\n') {
            line++;
            column = 0;
        }
        at += step;
    }
    return true;
}

const char *ek_skip_byte_order_mark(const char *text) {
    while (strncmp(text, "\xef\xbb\xbf", 3) == 0) text += 3;
    return text;
}

const char *ek_decode_text(const char *bytes, size_t size, const char *field, const char *what, ek_arena *arena,
                           ek_error *error) {
    if (size == 0) return "";
    encoding found = detect((const uint8_t *)bytes, size);
    char *text = ek_arena_alloc(arena, found == UTF8 ? size + 1 : size / 2 * 3 + 2, 1);
    if (text == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    if (found == UTF8)
        memcpy(text, bytes, size);
    else
        size = convert_utf16((const uint8_t *)bytes, size, found, text);
    const char *start = ek_skip_byte_order_mark(text);
    return check_characters(start, size - (size_t)(start - text), field, what, error) ? start : NULL;
}
