#include "ask.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "wire/wire.h"

static ek_arena kept;
static const char *last_request;

void forget_replies(void) { ek_arena_free(&kept); }

static ek_study *open_with(ek_task task, ek_error *error, const char *format, va_list arguments) {
    char *body = (char *)ek_arena_vformat(&kept, format, arguments);
    for (char *letter = body; *letter != '\0'; letter++)
        *letter = *letter == '\'' ? '"' : *letter == '`' ? '\'' : *letter;
    last_request = body;
    ek_decoded decoded;
    ek_wire_input input = {.body = body, .body_size = strlen(body)};
    if (!ek_wire_decode(task, &input, &(ek_budget){.limits = ek_direct_limits}, &decoded, error)) return NULL;
    return ek_study_new(
        decoded.request,
        &(ek_study_options){.limits = ek_direct_limits, .started = ek_now(), .workers = 1, .simd = true}, error);
}

#define OPEN(task, error, format, study)                                                                               \
    va_list arguments;                                                                                                 \
    va_start(arguments, format);                                                                                       \
    (study) = open_with(task, error, format, arguments);                                                               \
    va_end(arguments)

ek_study *open_study(ek_task task, const char *format, ...) {
    ek_error error;
    ek_study *study;
    OPEN(task, &error, format, study);
    cr_assert_not_null(study, "%s", error.detail);
    return study;
}

void run_units(ek_study *study, size_t units) {
    for (ek_unit unit; units > 0 && ek_study_take_unit(study, &unit); units--) ek_study_run_unit(study, &unit);
}

const ek_value *finish(ek_study *study) {
    run_units(study, SIZE_MAX);
    cr_assert(ek_study_ended(study), "the study has no work left, yet has not ended");
    ek_error error;
    const ek_result *reply = ek_study_result(study, &error);
    ek_value *copy =
        reply == NULL ? ek_put_error(&kept, NULL, NULL, &error) : ek_put_copy(&kept, NULL, NULL, reply->document);
    ek_remove(copy, "meta");
    ek_study_free(study);
    return copy;
}

const ek_value *ask(ek_task task, const char *format, ...) {
    ek_error error;
    ek_study *study;
    OPEN(task, &error, format, study);
    cr_assert_not_null(study, "%s", error.detail);
    const ek_value *reply = finish(study);
    cr_assert_null(at(reply, "detail"), "%s gave %s", last_request, json_of(reply));
    return reply;
}

const ek_value *try_to_ask(ek_task task, const char *format, ...) {
    ek_error error;
    ek_study *study;
    OPEN(task, &error, format, study);
    return study == NULL ? ek_put_error(&kept, NULL, NULL, &error) : finish(study);
}

const ek_value *at(const ek_value *value, const char *path) {
    while (value != NULL && *path != '\0') {
        size_t length = strcspn(path, "/");
        const char *name = ek_arena_text_n(&kept, path, length);
        value = value->kind == EK_LIST ? ek_at(value, strtoul(name, NULL, 10)) : ek_get(value, name);
        path += length + (path[length] == '/');
    }
    return value;
}

double number_at(const ek_value *value, const char *path) {
    double number = ek_number(at(value, path), NAN);
    cr_assert(!isnan(number), "no number at %s in %.2000s", path, json_of(value));
    return number;
}

const char *text_at(const ek_value *value, const char *path) {
    const char *text = ek_text(at(value, path), NULL);
    cr_assert_not_null(text, "no text at %s in %.2000s", path, json_of(value));
    return text;
}

size_t count_at(const ek_value *value, const char *path) {
    const ek_value *found = at(value, path);
    cr_assert(found != NULL && found->kind >= EK_LIST, "no list at %s in %.2000s", path, json_of(value));
    return found == NULL ? 0 : found->count;
}

const char *json_of(const ek_value *value) {
    ek_bytes json = {0};
    if (value != NULL) ek_wire_json(value, &json);
    const char *text = ek_arena_text(&kept, ek_bytes_text(&json));
    ek_bytes_free(&json);
    return text;
}

const char *script_field(const char *name) {
    static char source[1 << 16];
    FILE *file = fopen(ek_arena_format(&kept, "tests/games/%s.lua", name), "r");
    cr_assert_not_null(file, "there is no test game %s", name);
    source[fread(source, 1, sizeof source - 1, file)] = '\0';
    fclose(file);
    char *field = (char *)json_of(ek_put_text(&kept, NULL, NULL, source));
    for (char *quote = field; (quote = strchr(quote, '\'')) != NULL;) *quote = '`';
    return field;
}

void expect_problem(const ek_value *problem, int status, const char *field, const char *part_of_detail) {
    cr_expect_eq(number_at(problem, "status"), status, "%s", json_of(problem));
    cr_expect_str_eq(ek_text(at(problem, "field"), ""), field);
    expect_says(text_at(problem, "detail"), part_of_detail);
}
