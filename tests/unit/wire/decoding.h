/* Decoding for tests. Whatever these give lasts until the next call, or the end of the test. */
#ifndef TESTS_UNIT_WIRE_DECODING_H
#define TESTS_UNIT_WIRE_DECODING_H

#include <criterion/criterion.h>

#include "unit/wire/digest.h"

#define WIRE_SUITE(name) TestSuite(name, .timeout = 60, .fini = forget_decoded)

/* JSON in these tests has apostrophes for quotes, which is easier to read in C. */
const char *with_quotes(const char *json);

ek_wire_input body(const char *json);
ek_wire_input query(const char *text);

/* The same input, about the game that has every kind of rule. */
ek_wire_input scripted(ek_wire_input input);

/* These fail the test if the input is refused, or is not. */
const ek_decoded *accepted(ek_task task, ek_wire_input input);
const ek_error *refused(ek_task task, ek_wire_input input);

void expect_same(ek_task task, ek_wire_input typed, ek_wire_input clean);

/* A bad request, on just this field, whose detail has these words. */
void expect_error(ek_task task, ek_wire_input input, const char *field, const char *words);

void expect_json(const ek_value *value, const char *json);
void expect_rules(ek_wire_input input, const char *json);
void expect_axes(ek_wire_input input, const char *json);

/* A value to encode. */
ek_value *parsed(const char *json);

extern ek_arena test_arena;
void forget_decoded(void);

#endif
