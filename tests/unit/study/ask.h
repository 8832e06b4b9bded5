/* Answers requests within the test's own process. JSON here is written with ' for ", and ` for '. */
#ifndef TESTS_ASK_H
#define TESTS_ASK_H

#include <criterion/criterion.h>

#include "study/study.h"

#define REQUEST_FORMAT __attribute__((format(printf, 2, 3)))

/* Each suite's `.fini`. Replies last until then. */
void forget_replies(void);

ek_study *open_study(ek_task task, const char *format, ...) REQUEST_FORMAT;

/* Runs up to `units` units, one at a time. */
void run_units(ek_study *study, size_t units);

/* Runs the study to its end and frees it. Gives the reply without `meta`, or the problem. */
const ek_value *finish(ek_study *study);

/* Fails the test unless the request is answered. */
const ek_value *ask(ek_task task, const char *format, ...) REQUEST_FORMAT;

/* Gives the reply or the problem. */
const ek_value *try_to_ask(ek_task task, const char *format, ...) REQUEST_FORMAT;

/* `path` is like "rows/0/verdict/edge". All but `at` fail the test where there is no such value. */
const ek_value *at(const ek_value *value, const char *path);
double number_at(const ek_value *value, const char *path);
const char *text_at(const ek_value *value, const char *path);
size_t count_at(const ek_value *value, const char *path);

const char *json_of(const ek_value *value);

/* The text of tests/games/NAME.lua, as a JSON string in the quoting above. */
const char *script_field(const char *name);

#define expect_same(a, b) cr_expect(ek_value_equal(a, b), "%s\ndiffers from\n%s", json_of(a), json_of(b))
#define expect_says(text, part) cr_expect_not_null(strstr(text, part), "\"%s\" lacks \"%s\"", text, part)

void expect_problem(const ek_value *problem, int status, const char *field, const char *part_of_detail);

#endif
