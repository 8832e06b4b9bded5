#include "wire/write/json_writer.h"

#include <math.h>
#include <string.h>

#include "base/text/text.h"
#include "wire/wire.h"
#include "wire/write/number_text.h"

typedef struct {
    ek_output *output;
    char *limit; /* up to here, there are STEP more bytes of room */
    bool exact;
} writer;

/* The most that is written between two checks for room: a number, or a run of text and an escape. */
enum { RUN = 48, STEP = 64 };

/* Every function here takes the place to write at and gives the next one, or NULL to give up. Passing it by value keeps
 * it in a register. */

static __attribute__((noinline)) char *grow(writer *json, char *at) {
    enum { LEAST_ROOM = 4096, BYTES_PER_CHECK = 65536 };
    ek_bytes *out = json->output->bytes;
    if (at != NULL) out->size = (size_t)(at - (char *)out->data);
    at = ek_output_continues(json->output) ? (char *)ek_bytes_room(out, LEAST_ROOM) : NULL;
    size_t room = out->capacity - out->size;
    if (at != NULL) json->limit = at + (room < BYTES_PER_CHECK ? room : BYTES_PER_CHECK) - STEP - 1;
    return at;
}

static char *make_room(writer *json, char *at) { return at <= json->limit ? at : grow(json, at); }

static bool is_plain(char character) {
    return (uint8_t)(character - ' ') < 0x7f - ' ' && character != '"' && character != '\\';
}

static char *write_code(char *at, unsigned code) {
    static const char hex[] = "0123456789abcdef";
    *at++ = '\\';
    *at++ = 'u';
    for (int shift = 12; shift >= 0; shift -= 4) *at++ = hex[code >> shift & 15];
    return at;
}

/* All control characters are escaped, not just those that JSON forbids, so that a reply is safe to print. */
static __attribute__((noinline)) char *write_special(char *at, const char **text) {
    static const char special[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    const uint8_t *bytes = (const uint8_t *)*text;
    size_t length = bytes[0] < 0x80 ? 1 : ek_utf8_character(*text, strnlen(*text, 4));
    const char *found = strchr(special, **text);
    *text += length == 0 ? 1 : length;
    if (found != NULL) return mempcpy(at, (char[]){'\\', letters[found - special]}, 2);
    if (length <= 1) return write_code(at, length == 0 ? 0xfffd : bytes[0]);
    if (bytes[0] == 0xc2 && bytes[1] < 0xa0) return write_code(at, bytes[1]);
    return mempcpy(at, bytes, length);
}

static inline char *write_text(writer *json, char *at, const char *text) {
    *at++ = '"';
    while ((at = make_room(json, at)) != NULL) {
        size_t length = 0;
        for (; length < RUN && is_plain(text[length]); length++) at[length] = text[length];
        at += length;
        text += length;
        if (*text == '\0') {
            *at++ = '"';
            break;
        }
        if (length < RUN) at = write_special(at, &text);
    }
    return at;
}

static char *write_value(writer *json, char *at, const ek_value *value);

static char *write_children(writer *json, char *at, const ek_value *parent) {
    bool is_object = parent->kind == EK_OBJECT;
    *at++ = is_object ? '{' : '[';
    EK_EACH (child, parent) {
        if (is_object) {
            at = write_text(json, at, child->name != NULL ? child->name : "");
            if (at == NULL) return NULL;
            *at++ = ':';
        }
        at = write_value(json, at, child);
        if (at == NULL) return NULL;
        if (child->next != NULL) *at++ = ',';
    }
    at = make_room(json, at);
    if (at != NULL) *at++ = is_object ? '}' : ']';
    return at;
}

static char *write_value(writer *json, char *at, const ek_value *value) {
    at = make_room(json, at);
    if (at == NULL) return NULL;
    if (value->kind == EK_INTEGER) return ek_write_integer(at, value->integer);
    if (value->kind == EK_REAL && isfinite(value->real))
        return json->exact ? ek_write_exact_real(at, value->real) : ek_write_real(at, value->real);
    if (value->kind == EK_TEXT) return write_text(json, at, value->text);
    if (value->kind >= EK_LIST) return write_children(json, at, value);
    return stpcpy(at, value->kind != EK_BOOLEAN ? "null" : value->boolean ? "true" : "false");
}

static void write_whole(writer json, const ek_value *value) {
    char *at = grow(&json, NULL);
    if (at != NULL) at = write_value(&json, at, value != NULL ? value : &(ek_value){.kind = EK_NULL});
    if (at != NULL) json.output->bytes->size = (size_t)(at - (char *)json.output->bytes->data);
}

void ek_write_json(const ek_value *value, ek_output *output) { write_whole((writer){.output = output}, value); }

void ek_write_exact_json(const ek_value *value, ek_bytes *out) {
    write_whole((writer){.output = &(ek_output){.bytes = out, .max_size = SIZE_MAX}, .exact = true}, value);
}

void ek_wire_json(const ek_value *value, ek_bytes *out) {
    ek_write_json(value, &(ek_output){.bytes = out, .max_size = SIZE_MAX});
}
