/* From a request's document to a checked ek_request. */
#include "wire/read/decode.h"

#include <string.h>
#include <strings.h>

#include "base/random.h"
#include "base/text/text.h"
#include "games/registry.h"
#include "wire/read/fields/adjust.h"
#include "wire/read/fields/axes.h"
#include "wire/read/portable.h"
#include "wire/read/syntax/document.h"
#include "wire/read/syntax/encoding.h"
#include "wire/read/top_level.h"
#include "wire/read/values/scalar.h"

static bool start_request(ek_decoder *decoder, ek_top_level *top) {
    const ek_value *task = ek_field_value(top, EK_FIELD_TASK);
    if (top->is_job && task == NULL) {
        ek_fail(decoder->error, EK_BAD_REQUEST, "task", "A job needs a task, as in \"task\": \"simulate\".");
        return ek_suggest_name(decoder->error, "", ek_task_names, EK_TASK_COUNT);
    }
    if (top->is_job) {
        int index = ek_read_keyword(decoder, task, "task", ek_task_names, EK_TASK_COUNT);
        if (index < 0) return false;
        top->task = (ek_task)index;
    }
    top->route = top->describes_game ? "games" : ek_task_names[top->task];
    top->fields = top->describes_game ? EK_GAME_FIELDS : ek_tasks[top->task]->fields | EK_FIELD(TASK);
    if (ek_has_field(top->fields, EK_FIELD_VARIANTS)) top->fields |= EK_FIELD(DOTTED_KEYS);
    decoder->request = ek_request_new(top->task);
    return decoder->request != NULL || ek_fail_memory(decoder->error);
}

static bool is_lua_file_name(const ek_value *value) {
    const char *text = ek_text(value, ""), *dot = strrchr(text, '.');
    return dot != NULL && strcasecmp(dot, ".lua") == 0 && strpbrk(text, "\n\r=(") == NULL;
}

static const ek_game *choose_game(ek_decoder *decoder, const ek_top_level *top) {
    const ek_value *game = ek_field_value(top, EK_FIELD_GAME), *script = ek_field_value(top, EK_FIELD_SCRIPT);
    if (game != NULL && script != NULL) {
        ek_fail(decoder->error, EK_BAD_REQUEST, "script", "A request has a game or a script, not both. Leave one out.");
    } else if (is_lua_file_name(game) || is_lua_file_name(script)) {
        ek_fail(decoder->error, EK_BAD_REQUEST, game != NULL ? "game" : "script",
                "%s is the name of a file, but a request carries the script's text. Send it as curl's "
                "-F script=@game.lua does; on the command line, use --script.",
                ek_quote(&decoder->scratch, game != NULL ? game : script));
    } else if (game != NULL) {
        const char *name = ek_read_name(decoder, game, "game", "the name of a game");
        if (name != NULL) return ek_registry_find(name, decoder->budget, decoder->error);
    } else if (script != NULL) {
        const char *source = ek_skip_byte_order_mark(ek_text(script, ""));
        if (*source != '\0') return ek_registry_load_script(source, strlen(source), decoder->budget, decoder->error);
        ek_fail_value(decoder, script, "script", "the text of a game in Lua");
    } else if (top->describes_game) {
        ek_fail(decoder->error, EK_BAD_REQUEST, "script", "Give a script to describe, or the name of a game.");
    } else {
        return ek_registry_open(0, decoder->budget, decoder->error);
    }
    return NULL;
}

static bool open_game(ek_decoder *decoder, const ek_top_level *top) {
    const ek_game *game = decoder->request->game = choose_game(decoder, top);
    if (game == NULL) return false;
    decoder->rule_names = ek_decoder_alloc(decoder, &decoder->scratch, game->rule_count, sizeof *decoder->rule_names);
    if (decoder->rule_names == NULL) return false;
    for (size_t i = 0; i < game->rule_count; i++) decoder->rule_names[i] = game->rules[i].name;
    return true;
}

/* A job's request may be sent to its own route as it stands. */
static bool check_task(ek_decoder *decoder, const ek_top_level *top) {
    const ek_value *task = ek_field_value(top, EK_FIELD_TASK);
    if (task == NULL || top->is_job || ek_name_matches(ek_text(task, ""), top->route)) return true;
    if (ek_is_repeated(decoder, task)) return ek_fail_twice(decoder, "task");
    return ek_fail(decoder->error, EK_BAD_REQUEST, "task",
                   "task is %s, but this is %s. Leave task out, or send the request to /v1/jobs.",
                   ek_quote(&decoder->scratch, task), top->route);
}

static bool read_fields(ek_decoder *decoder, const ek_top_level *top) {
    ek_request *request = decoder->request;
    request->rules = decoder->rules = ek_put_object(&request->arena, NULL, NULL);
    decoder->portable_rules = ek_put_object(&decoder->scratch, NULL, NULL);
    if (ek_field_value(top, EK_FIELD_SEED) == NULL) request->seed = ek_fresh_seed();
    for (ek_field_id id = 0; id < EK_FIELD_COUNT; id++) {
        const ek_value *value = ek_field_value(top, id);
        if (value == NULL || ek_fields[id].read == NULL) continue;
        if (!ek_fields[id].read(decoder, value)) {
            if (id != EK_FIELD_RULES && ek_game_rule(request->game, ek_fields[id].name) != NULL)
                ek_error_append(decoder->error, " For the game's rule of this name, write rules.%s.",
                                ek_fields[id].name);
            return false;
        }
        if (ek_is_unused(top, id, request)) ek_note_unused(decoder, ek_fields[id].name);
    }
    if (ek_first(request->rules) == NULL) request->rules = NULL;
    return true;
}

static bool read_rows(ek_decoder *decoder, const ek_top_level *top) {
    const ek_value *variants = ek_field_value(top, EK_FIELD_VARIANTS), *vary = ek_field_value(top, EK_FIELD_VARY);
    const ek_value *across = ek_field_value(top, EK_FIELD_ACROSS);
    if (variants != NULL || vary != NULL || across != NULL) return ek_read_axes(decoder, variants, vary, across);
    if (top->describes_game || !ek_tasks[top->task]->needs_axes) return true;
    return ek_fail(decoder->error, EK_BAD_REQUEST, "vary",
                   "A %s needs vary, with the values to try for a rule, as in vary.RULE=7..15 or {\"vary\": "
                   "{\"RULE\": [7, 9]}}; or variants, a list of whole sets of changes.",
                   top->route);
}

static bool read_adjust(ek_decoder *decoder, const ek_top_level *top) {
    const ek_value *adjust = ek_field_value(top, EK_FIELD_ADJUST);
    if (!ek_has_field(top->fields, EK_FIELD_ADJUST)) return true;
    if (decoder->request->axis_count == 0) return ek_read_adjust(decoder, adjust);
    return adjust == NULL || ek_fail(decoder->error, EK_BAD_REQUEST, "adjust",
                                     "adjust names what to search over, while vary and variants list the rule sets to "
                                     "rank. Give one or the other; cases that must all meet the target go in across.");
}

static bool read_request(ek_decoder *decoder, const ek_wire_input *input, ek_top_level *top) {
    decoder->input = input;
    decoder->paths.arena = &decoder->scratch;
    decoder->nests_dotted_keys = input->is_stored;
    decoder->memory = ek_account_open(decoder->budget, SIZE_MAX, "Reading the request");
    const ek_value *document = ek_read_document(decoder, input);
    return document != NULL && ek_sort_first_fields(decoder, document, top) && start_request(decoder, top) &&
           open_game(decoder, top) && ek_sort_other_fields(decoder, document, top) && check_task(decoder, top) &&
           read_fields(decoder, top) && read_rows(decoder, top) && read_adjust(decoder, top);
}

/* Running out of memory can look like a fault in the request, so it overrides any other error. */
static ek_request *finish(ek_decoder *decoder, bool read) {
    if (decoder->scratch.failed || (decoder->request != NULL && decoder->request->arena.failed))
        read = ek_fail_memory(decoder->error);
    ek_arena_free(&decoder->scratch);
    ek_account_close(&decoder->memory);
    if (read) return decoder->request;
    ek_request_free(decoder->request);
    return NULL;
}

bool ek_wire_decode(ek_task task, const ek_wire_input *input, const ek_budget *budget, ek_decoded *decoded,
                    ek_error *error) {
    ek_decoder decoder = {.budget = budget, .error = error};
    ek_top_level top = {.task = task, .is_job = task == EK_TASK_IN_REQUEST};
    bool read = read_request(&decoder, input, &top);
    const char *portable = read && top.is_job ? ek_write_portable(&decoder, &top) : NULL;
    *decoded = (ek_decoded){.request = finish(&decoder, top.is_job ? portable != NULL : read)};
    if (decoded->request == NULL) return false;
    bool by_header = !decoder.format_given && input->prefers_csv && ek_wire_offers_csv(decoded->request->task);
    decoded->format = by_header ? EK_FORMAT_CSV : decoder.format;
    decoded->format_given = decoder.format_given;
    decoded->portable = portable;
    return true;
}

ek_request *ek_decode_game(const char *name, const ek_wire_input *input, const ek_budget *budget, ek_error *error) {
    ek_decoder decoder = {.budget = budget, .error = error};
    ek_top_level top = {.describes_game = true};
    ek_value named = {.kind = EK_TEXT, .text = name};
    if (name != NULL) top.slots[EK_FIELD_GAME].value = &named;
    bool read = read_request(&decoder, input, &top);
    if (!read && name != NULL && decoder.request != NULL && decoder.request->game == NULL &&
        strcmp(error->field, "game") == 0)
        error->code = EK_NOT_FOUND;
    return finish(&decoder, read);
}
