#include "wire/read/syntax/form.h"

#include <ctype.h>
#include <string.h>

#include "base/text/text.h"
#include "wire/wire.h"

typedef struct {
    const char *text;
    size_t length;
} piece;

static int hex_digit(char digit) { return digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10; }

/* As in browsers, a '%' that starts no escape stands for itself. */
static piece unescape(const char *text, size_t length, ek_arena *arena) {
    char *out = ek_arena_alloc(arena, length + 1, 1);
    if (out == NULL) return (piece){"", 0};
    size_t size = 0;
    for (size_t at = 0; at < length; at++) {
        if (text[at] == '%' && at + 2 < length && isxdigit((uint8_t)text[at + 1]) && isxdigit((uint8_t)text[at + 2])) {
            out[size++] = (char)(hex_digit(text[at + 1]) << 4 | hex_digit(text[at + 2]));
            at += 2;
        } else {
            out[size++] = (char)(text[at] == '+' ? ' ' : text[at]);
        }
    }
    return (piece){out, size};
}

static bool add_pair(piece name, piece value, ek_arena *arena, ek_value *pairs, ek_error *error) {
    if (arena->failed) return ek_fail_memory(error);
    if (!ek_utf8_valid(name.text, name.length) || !ek_utf8_valid(value.text, value.length))
        return ek_fail(error, EK_BAD_REQUEST, name.text,
                       "%s holds a NUL, or bytes that are not UTF-8. Encode text as UTF-8.", name.text);
    if (name.length == 0)
        return ek_fail(error, EK_BAD_REQUEST, NULL, "\"=%.60s\" has no name. Write name=value, with no spaces.",
                       value.text);
    if (pairs->count == EK_MAX_PAIRS)
        return ek_fail(error, EK_BAD_REQUEST, name.text,
                       "There are more than %s name=value pairs. Send so large a request as JSON.",
                       ek_grouped(EK_MAX_PAIRS).text);
    return ek_put_text(arena, pairs, name.text, value.text) != NULL || ek_fail_memory(error);
}

bool ek_add_pair(const char *name, const char *value, ek_arena *arena, ek_value *pairs, ek_error *error) {
    return add_pair((piece){name, strlen(name)}, (piece){value, strlen(value)}, arena, pairs, error);
}

bool ek_read_form(const char *form, ek_arena *arena, ek_value *pairs, ek_error *error) {
    for (form += strspn(form, "?&"); *form != '\0'; form += strspn(form, "&")) {
        size_t length = strcspn(form, "&"), name_length = strcspn(form, "&=");
        size_t value_start = name_length < length ? name_length + 1 : length;
        piece name = unescape(form, name_length, arena);
        if (!add_pair(name, unescape(form + value_start, length - value_start, arena), arena, pairs, error))
            return false;
        form += length;
    }
    return true;
}

bool ek_read_arguments(const char *const *arguments, size_t count, ek_arena *arena, ek_value *pairs, ek_error *error) {
    for (size_t i = 0; i < count; i++) {
        const char *equals = strchr(arguments[i], '=');
        if (equals == NULL)
            return ek_fail(error, EK_BAD_REQUEST, arguments[i], "\"%.60s\" has no value. Write name=value.",
                           arguments[i]);
        const char *name = ek_arena_text_n(arena, arguments[i], (size_t)(equals - arguments[i]));
        if (!ek_add_pair(name, equals + 1, arena, pairs, error)) return false;
    }
    return true;
}

ek_value *ek_wire_parse_query(const char *query, ek_arena *arena, ek_error *error) {
    ek_value *pairs = ek_put_object(arena, NULL, NULL);
    if (pairs == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    if (query != NULL && !ek_read_form(query, arena, pairs, error)) return NULL;
    EK_EACH (pair, pairs) {
        if (ek_get(pairs, pair->name) == pair) continue;
        ek_fail(error, EK_BAD_REQUEST, pair->name, "%s is given twice. Give it once.", pair->name);
        return NULL;
    }
    return pairs;
}
