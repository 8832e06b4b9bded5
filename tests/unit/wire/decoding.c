#include "unit/wire/decoding.h"

#include <string.h>

#include "wire/read/syntax/json_reader.h"

ek_arena test_arena;
static ek_decoded decoded;
static ek_error error;

void forget_decoded(void) {
    ek_request_free(decoded.request);
    decoded.request = NULL;
    ek_arena_free(&test_arena);
}

const char *with_quotes(const char *json) {
    char *text = ek_arena_alloc(&test_arena, strlen(json) + 1, 1);
    for (size_t i = 0; json[i] != '\0'; i++) text[i] = (char)(json[i] == '\'' ? '"' : json[i]);
    return text;
}

ek_wire_input body(const char *json) { return (ek_wire_input){.body = with_quotes(json), .body_size = strlen(json)}; }

ek_wire_input query(const char *text) { return (ek_wire_input){.query = with_quotes(text)}; }

ek_wire_input scripted(ek_wire_input input) {
    input.script = EVERY_KIND_OF_RULE;
    input.script_size = strlen(EVERY_KIND_OF_RULE);
    return input;
}

static const char *shown(ek_wire_input input) {
    return ek_arena_format(&test_arena, "%.*s %s", (int)input.body_size, input.body ? input.body : "",
                           input.query ? input.query : "");
}

static bool decode(ek_task task, ek_wire_input input) {
    ek_request_free(decoded.request);
    return ek_wire_decode(task, &input, &(ek_budget){.limits = ek_direct_limits}, &decoded, &error);
}

const ek_decoded *accepted(ek_task task, ek_wire_input input) {
    cr_assert(decode(task, input), "%.300s was refused: %s", shown(input), error.detail);
    return &decoded;
}

const ek_error *refused(ek_task task, ek_wire_input input) {
    cr_assert(!decode(task, input), "%.300s was accepted", shown(input));
    return &error;
}

void expect_same(ek_task task, ek_wire_input typed, ek_wire_input clean) {
    const char *expected = digest(accepted(task, clean)->request, &test_arena);
    const char *got = digest(accepted(task, typed)->request, &test_arena);
    cr_expect_str_eq(got, expected, "%s gave\n%s, not\n%s", shown(typed), got, expected);
}

void expect_error(ek_task task, ek_wire_input input, const char *field, const char *words) {
    refused(task, input);
    cr_expect(error.code == EK_BAD_REQUEST && strcmp(error.field, field) == 0 && strstr(error.detail, words) != NULL,
              "%.300s gave error %d on \"%s\": %s", shown(input), error.code, error.field, error.detail);
}

void expect_json(const ek_value *value, const char *json) {
    const char *got = exact_json(value, &test_arena);
    cr_expect_str_eq(got, with_quotes(json), "Got %s, not %s", got, json);
}

void expect_rules(ek_wire_input input, const char *json) {
    expect_json(accepted(EK_TASK_SIMULATE, input)->request->rules, json);
}

void expect_axes(ek_wire_input input, const char *json) {
    expect_json(digest_axes(accepted(EK_TASK_SWEEP, input)->request, &test_arena, NULL), json);
}

ek_value *parsed(const char *json) {
    const char *text = with_quotes(json);
    ek_decoder decoder = {.scratch = test_arena, .budget = &(ek_budget){.limits = ek_direct_limits}, .error = &error};
    ek_value *value = ek_read_json(&decoder, text, NULL);
    test_arena = decoder.scratch;
    cr_assert(value != NULL, "%s", error.detail);
    return value;
}
