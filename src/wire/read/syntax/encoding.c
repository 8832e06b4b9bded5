#include "wire/read/syntax/encoding.h"

#include <string.h>

#include "base/text/text.h"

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

/* The text with a NUL after it, not yet checked. */
static char *to_utf8(const char *bytes, size_t *size, ek_arena *arena) {
    encoding found = detect((const uint8_t *)bytes, *size);
    char *text = ek_arena_alloc(arena, found == UTF8 ? *size + 1 : *size / 2 * 3 + 2, 1);
    if (text != NULL && found == UTF8) memcpy(text, bytes, *size);
    if (text != NULL && found != UTF8) *size = convert_utf16((const uint8_t *)bytes, *size, found, text);
    return text;
}

const char *ek_decode_text(const char *bytes, size_t size, const char *field, const char *what, ek_arena *arena,
                           ek_error *error) {
    if (size == 0) return "";
    const char *text = to_utf8(bytes, &size, arena);
    if (text == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    const char *start = ek_skip_byte_order_mark(text);
    return check_characters(start, size - (size_t)(start - text), field, what, error) ? start : NULL;
}

/* Windows-1252 is Latin-1, save for these. */
static uint32_t windows_character(uint8_t byte) {
    static const uint16_t from_0x80[32] = {0x20ac, 0x81,   0x201a, 0x192,  0x201e, 0x2026, 0x2020, 0x2021,
                                           0x2c6,  0x2030, 0x160,  0x2039, 0x152,  0x8d,   0x17d,  0x8f,
                                           0x90,   0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014,
                                           0x2dc,  0x2122, 0x161,  0x203a, 0x153,  0x9d,   0x17e,  0x178};
    return byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte;
}

/* Byte by byte, since a file that two programs have edited can hold both encodings. */
static const char *from_windows(const char *bytes, size_t size, ek_arena *arena) {
    char *text = ek_arena_alloc(arena, size + 1, 3), *end = text;
    for (size_t at = 0, length; text != NULL && at<size; at += length> 0 ? length : 1) {
        length = ek_utf8_character(bytes + at, size - at);
        if (length > 0)
            end = mempcpy(end, bytes + at, length);
        else
            end += put_character(end, windows_character((uint8_t)bytes[at]));
    }
    return text != NULL ? text : "";
}

static bool starts_with(const char *bytes, size_t size, const char *start) {
    return size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

bool ek_is_table_file(const char *name) {
    static const char *const endings[] = {".csv", ".tsv", ".xlsx", ".xls", ".ods", ".numbers"};
    const char *dot = strrchr(name, '.');
    return dot != NULL && ek_name_find(dot, endings, sizeof endings / sizeof *endings) >= 0;
}

/* .xlsx, .ods and .numbers are zip files; .xls is an OLE file. */
bool ek_check_not_workbook(const char *bytes, size_t size, const char *field, ek_error *error) {
    if (!starts_with(bytes, size, "PK\3\4") && !starts_with(bytes, size, "\xd0\xcf\x11\xe0") &&
        !starts_with(bytes, size, "<?xml"))
        return true;
    return ek_fail(error, EK_BAD_REQUEST, field,
                   "This is a workbook, not CSV. Export the sheet: in Excel or LibreOffice, File > Save As > CSV; in "
                   "Google Sheets, File > Download > CSV; in Numbers, File > Export To > CSV.");
}

const char *ek_decode_table(const char *bytes, size_t size, const char *field, ek_arena *arena, ek_error *error) {
    if (!ek_check_not_workbook(bytes, size, field, error)) return NULL;
    if (size > 0 && memchr(bytes, '\0', size) == NULL && detect((const uint8_t *)bytes, size) == UTF8)
        return from_windows(bytes, size, arena);
    return ek_decode_text(bytes, size, field, "The table", arena, error);
}
