#include "wire/read/syntax/json_reader.h"

#include <ctype.h>
#include <jansson.h>
#include <string.h>

typedef struct {
    const char *name; /* of the member being read, in the text and still escaped; NULL in a list or between members */
    int name_length;
    size_t index;
    bool is_list;
} level;

static size_t closing_quote(const char *text, size_t at, size_t end) {
    for (at++; at < end && text[at] != '"'; at++)
        if (text[at] == '\\') at++;
    return at < end ? at : end;
}

/* Follows the nesting of text that is valid JSON as far as `end`, and gives its depth there. */
static size_t follow(const char *text, size_t end, level levels[EK_MAX_JSON_DEPTH]) {
    size_t depth = 0;
    for (size_t at = 0; at < end; at++) {
        level *top = depth > 0 && depth <= EK_MAX_JSON_DEPTH ? &levels[depth - 1] : NULL;
        if (text[at] == '{' || text[at] == '[') {
            if (depth < EK_MAX_JSON_DEPTH) levels[depth] = (level){.is_list = text[at] == '['};
            depth++;
        } else if ((text[at] == '}' || text[at] == ']') && depth > 0) {
            depth--;
        } else if (text[at] == ',' && top != NULL) {
            *top = (level){.is_list = top->is_list, .index = top->index + 1};
        } else if (text[at] == '"') {
            size_t close = closing_quote(text, at, end);
            if (top != NULL && !top->is_list && top->name == NULL)
                *top = (level){.name = text + at + 1, .name_length = (int)(close - at - 1)};
            at = close;
        }
    }
    return depth < EK_MAX_JSON_DEPTH ? depth : EK_MAX_JSON_DEPTH;
}

/* jansson reports a position alone, so the field is found by reading the text up to there. */
static const char *field_at(const char *text, size_t end, const char *field, ek_arena *arena) {
    level levels[EK_MAX_JSON_DEPTH];
    size_t depth = follow(text, end, levels);
    const char *path = field == NULL ? "" : field;
    for (size_t i = 0; i < depth; i++) {
        int shown = levels[i].name_length < 200 ? levels[i].name_length : 200;
        if (levels[i].is_list)
            path = ek_arena_format(arena, "%s[%zu]", path, levels[i].index);
        else if (levels[i].name != NULL)
            path = ek_arena_format(arena, "%s%s%.*s", path, *path == '\0' ? "" : ".", shown, levels[i].name);
    }
    return path;
}

/* As in "games": 1,000, where the parser stops in or after the last digits. */
static bool follows_digit_and_comma(const char *text, size_t end) {
    size_t start = end;
    while (start > 0 && isdigit((uint8_t)text[start - 1])) start--;
    return start < end && start >= 2 && text[start - 1] == ',' && isdigit((uint8_t)text[start - 2]);
}

static const char *hint_for(const char *text, const json_error_t *fault) {
    if (json_error_code(fault) == json_error_premature_end_of_input) return " A closing quote or bracket is missing.";
    if (follows_digit_and_comma(text, strnlen(text, (size_t)fault->position)))
        return " A comma in a number is ambiguous: write 1500, or 1.5.";
    if (strstr(fault->text, "near '}'") != NULL || strstr(fault->text, "near ']'") != NULL)
        return " Look for a comma too many, or a missing value.";
    if (strstr(fault->text, "near '/'") != NULL || strstr(fault->text, "near '#'") != NULL)
        return " JSON has no comments.";
    if (strstr(fault->text, "string or '}' expected") != NULL || strchr(text, '"') == NULL || text[0] == '\'')
        return " Names and text need plain double quotes, as in {\"games\": 1000}; a shell may have removed them.";
    return "";
}

static void report(const char *text, const json_error_t *fault, const char *field, ek_arena *arena, ek_error *error) {
    enum json_error_code code = json_error_code(fault);
    const char *path = field_at(text, strnlen(text, (size_t)fault->position), field, arena);
    if (code == json_error_out_of_memory)
        ek_fail_memory(error);
    else if (code == json_error_duplicate_key)
        ek_fail(error, EK_BAD_REQUEST, path, "%s is given twice. Give it once.", path);
    else if (code == json_error_numeric_overflow)
        ek_fail(error, EK_BAD_REQUEST, path, "%s is far too large a number. Use one of at most 18 digits.",
                *path == '\0' ? "This" : path);
    else if (code == json_error_null_character || code == json_error_null_byte_in_key)
        ek_fail(error, EK_BAD_REQUEST, path, "Text cannot hold the character \\u0000. Leave it out.");
    else
        ek_fail(error, EK_BAD_REQUEST, field, "%s is not valid JSON at line %d, column %d: %s.%s",
                field == NULL ? "The request" : field, fault->line, fault->column, fault->text, hint_for(text, fault));
    if (field == NULL && fault->line > 0) {
        error->line = fault->line;
        error->column = fault->column;
    }
}

/* NULL for too deep a value, or without memory. */
static ek_value *convert(json_t *json, size_t depth, ek_arena *arena, ek_value *parent, const char *name) {
    if (json_is_string(json)) return ek_put_text(arena, parent, name, json_string_value(json));
    if (json_is_integer(json)) return ek_put_integer(arena, parent, name, json_integer_value(json));
    if (json_is_real(json)) return ek_put_real(arena, parent, name, json_real_value(json));
    if (json_is_boolean(json)) return ek_put_boolean(arena, parent, name, json_is_true(json));
    if (json_is_null(json)) return ek_put_null(arena, parent, name);
    if (depth == EK_MAX_JSON_DEPTH) return NULL;

    ek_value *value = json_is_array(json) ? ek_put_list(arena, parent, name) : ek_put_object(arena, parent, name);
    const char *key;
    json_t *child;
    size_t index;
    json_array_foreach (json, index, child)
        if (convert(child, depth + 1, arena, value, NULL) == NULL) return NULL;
    json_object_foreach (json, key, child)
        if (convert(child, depth + 1, arena, value, key) == NULL) return NULL;
    return value;
}

typedef struct {
    ek_decoder *decoder;
    const char *rest;
    size_t cost; /* what jansson's tree and ours take for the text so far, roughly */
    bool in_text, escaped, stopped;
} source;

static size_t cost_of(source *json, char byte) {
    enum { VALUE_BYTES = 160, CONTAINER_BYTES = 320 };
    bool is_syntax = !json->in_text;
    json->in_text ^= byte == '"' && !json->escaped;
    json->escaped = byte == '\\' && !json->escaped;
    if (is_syntax && (byte == '{' || byte == '[')) return CONTAINER_BYTES;
    return is_syntax && byte == ',' ? VALUE_BYTES : 2;
}

/* jansson takes the text a piece at a time, which lets the limits stop it. */
static size_t give_piece(void *buffer, size_t room, void *data) {
    source *json = data;
    size_t length = strnlen(json->rest, room);
    for (size_t i = 0; i < length; i++) json->cost += cost_of(json, json->rest[i]);
    json->stopped = !ek_decoder_check(json->decoder, json->cost);
    if (json->stopped) return (size_t)-1;
    memcpy(buffer, json->rest, length);
    json->rest += length;
    return length;
}

ek_value *ek_read_json(ek_decoder *decoder, const char *text, const char *field) {
    ek_arena *arena = &decoder->scratch;
    ek_error *error = decoder->error;
    source pieces = {.decoder = decoder, .rest = text};
    json_error_t fault;
    json_t *json = json_load_callback(give_piece, &pieces, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &fault);
    if (json == NULL || pieces.stopped) {
        if (!pieces.stopped) report(text, &fault, field, arena, error);
        json_decref(json);
        return NULL;
    }
    ek_value *value = convert(json, 0, arena, NULL, NULL);
    json_decref(json);
    if (arena->failed) {
        ek_fail_memory(error);
        return NULL;
    }
    if (value == NULL)
        ek_fail(error, EK_BAD_REQUEST, field, "The JSON nests more than %d levels deep. Make it flatter.",
                EK_MAX_JSON_DEPTH);
    return value;
}
