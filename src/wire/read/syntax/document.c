#include "wire/read/syntax/document.h"

#include <string.h>

#include "base/text.h"
#include "wire/read/syntax/encoding.h"
#include "wire/read/syntax/form.h"
#include "wire/read/syntax/json_reader.h"
#include "wire/read/syntax/multipart.h"
#include "wire/read/values/members.h"
#include "wire/read/values/scalar.h"

/* A pair has only text, so it may spell a null, a list or an object as JSON does. */
static const ek_value *pair_value(ek_decoder *decoder, const ek_value *pair) {
    static const ek_value null = {.kind = EK_NULL};
    char first = pair->text[strspn(pair->text, " \t\r\n")];
    if (first == '[' || first == '{') return ek_read_json(pair->text, pair->name, &decoder->scratch, decoder->error);
    return ek_name_matches(pair->text, "null") ? &null : pair;
}

static bool add_pairs(ek_decoder *decoder, const ek_value *pairs, ek_value *document) {
    EK_EACH (pair, pairs) {
        const ek_value *value = pair_value(decoder, pair);
        if (value == NULL) return false;
        ek_put_alias(&decoder->scratch, document, pair->name, value);
    }
    return true;
}

/* The content type says little, since curl calls every body a form. */
static bool is_form(const char *body) {
    size_t name_length = strcspn(body, "=\"'{[:/#\n");
    return body[name_length] == '=';
}

static bool is_bare_script(const char *body) {
    return body[0] != '{' && strstr(body, "function turn") != NULL && strstr(body, "script=") == NULL;
}

bool ek_wire_is_script(const char *bytes, size_t size) {
    ek_arena arena = {0};
    ek_error unread;
    const char *text = ek_decode_text(bytes, size, NULL, "The file", &arena, &unread);
    bool is_script = text != NULL && !ek_is_multipart(bytes, size) && is_bare_script(text + strspn(text, " \t\r\n"));
    ek_arena_free(&arena);
    return is_script;
}

static bool add_body(ek_decoder *decoder, const ek_wire_input *input, ek_value *document, ek_value *pairs) {
    ek_arena *arena = &decoder->scratch;
    if (ek_is_multipart(input->body, input->body_size))
        return ek_read_multipart(input->body, input->body_size, arena, pairs, decoder->error);
    const char *text = ek_decode_text(input->body, input->body_size, NULL, "The request", arena, decoder->error);
    if (text == NULL) return false;
    const char *start = text + strspn(text, " \t\r\n");
    if (*start == '\0') return true;
    if (is_bare_script(start))
        return ek_fail(decoder->error, EK_BAD_REQUEST, "script",
                       "This is a Lua script, not a request. Send it as the field \"script\", as curl's "
                       "-F script=@game.lua does; on the command line, use --script.");
    if (is_form(start)) return ek_read_form(ek_trim(arena, start), arena, pairs, decoder->error);

    const ek_value *body = ek_read_json(text, NULL, arena, decoder->error);
    if (body == NULL) return false;
    if (body->kind != EK_OBJECT)
        return ek_fail(decoder->error, EK_BAD_REQUEST, NULL,
                       "The request must be a JSON object, such as {\"games\": 1000}, not %s.", ek_quote(arena, body));
    *document = *body;
    return true;
}

static bool add_script(ek_decoder *decoder, const ek_wire_input *input, ek_value *document) {
    if (input->script == NULL) return true;
    if (input->script_size >= 4 && memcmp(input->script, "\033Lua", 4) == 0)
        return ek_fail(decoder->error, EK_BAD_SCRIPT, "script",
                       "The script is Lua bytecode, which is refused. Give its source text.");
    const char *source =
        ek_decode_text(input->script, input->script_size, "script", "The script", &decoder->scratch, decoder->error);
    if (source != NULL)
        ek_put_alias(&decoder->scratch, document, "script", &(ek_value){.kind = EK_TEXT, .text = source});
    return source != NULL;
}

const ek_value *ek_read_document(ek_decoder *decoder, const ek_wire_input *input) {
    ek_arena *arena = &decoder->scratch;
    ek_value *document = ek_put_object(arena, NULL, NULL);
    ek_value *pairs = ek_put_object(arena, NULL, NULL);
    bool read = (!arena->failed || ek_fail_memory(decoder->error)) && add_body(decoder, input, document, pairs) &&
                (input->query == NULL || ek_read_form(input->query, arena, pairs, decoder->error)) &&
                ek_read_arguments(input->arguments, input->argument_count, arena, pairs, decoder->error) &&
                add_pairs(decoder, pairs, document) && add_script(decoder, input, document);
    return read ? document : NULL;
}
