#include "wire/read/syntax/document.h"

#include <string.h>

#include "base/text/text.h"
#include "wire/read/syntax/encoding.h"
#include "wire/read/syntax/form.h"
#include "wire/read/syntax/json_reader.h"
#include "wire/read/syntax/multipart.h"
#include "wire/read/values/members.h"
#include "wire/read/values/scalar.h"

/* A pair has only text, so it may spell a null, a list or an object as JSON does. CSV may start with a bracket too. */
static const ek_value *pair_value(ek_decoder *decoder, const ek_value *pair) {
    static const ek_value null = {.kind = EK_NULL};
    char first = pair->text[strspn(pair->text, " \t\r\n")];
    bool is_json = (first == '[' || first == '{') && strncmp(pair->name, "tables.", 7) != 0;
    if (is_json) return ek_read_json(decoder, pair->text, pair->name);
    return ek_name_matches(pair->text, "null") ? &null : pair;
}

static void add_repetition(ek_decoder *decoder, ek_value *member, const ek_value *value) {
    ek_arena *arena = &decoder->scratch;
    if (!ek_is_repeated(decoder, member)) {
        ek_value first = *member;
        *member = (ek_value){.kind = EK_LIST, .name = first.name, .next = first.next, .first = NULL, .last = NULL};
        ek_put_alias(arena, member, NULL, &first);
        ek_text_map_add(&decoder->repeated, arena, member->first, "", member);
    }
    ek_put_alias(arena, member, NULL, value);
}

/* Within one part of a request, repeating a name lists its values, as clients made from OpenAPI do. Objects are left to
 * be joined. */
static bool add_pairs(ek_decoder *decoder, const ek_value *pairs, ek_value *document) {
    ek_value *part = ek_put_object(&decoder->scratch, NULL, NULL);
    EK_EACH (pair, pairs) {
        const ek_value *value = pair_value(decoder, pair);
        if (value == NULL) return false;
        ek_value *earlier = ek_get_mutable(part, pair->name);
        if (earlier != NULL && earlier->kind != EK_OBJECT && value->kind != EK_OBJECT)
            add_repetition(decoder, earlier, value);
        else
            ek_put_alias(&decoder->scratch, part, pair->name, value);
    }
    ek_move_members(document, part);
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

    const ek_value *body = ek_read_json(decoder, text, NULL);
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
    ek_value *document = ek_put_object(arena, NULL, NULL), *form = ek_put_object(arena, NULL, NULL);
    ek_value *query = ek_put_object(arena, NULL, NULL), *arguments = ek_put_object(arena, NULL, NULL);
    bool read = (!arena->failed || ek_fail_memory(decoder->error)) && add_body(decoder, input, document, form) &&
                (input->query == NULL || ek_read_form(input->query, arena, query, decoder->error)) &&
                ek_read_arguments(input->arguments, input->argument_count, arena, arguments, decoder->error) &&
                add_pairs(decoder, form, document) && add_pairs(decoder, query, document) &&
                add_pairs(decoder, arguments, document) && add_script(decoder, input, document);
    return read ? document : NULL;
}
