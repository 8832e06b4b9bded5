/* JSON and CSV on the way out. */
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "unit/wire/decoding.h"
#include "wire/write/number_text.h"

WIRE_SUITE(output);

static const char *encoded(ek_task task, const ek_value *reply, ek_format format) {
    ek_bytes out = {0};
    ek_error error;
    cr_assert(ek_wire_encode(task, reply, format, SIZE_MAX, &out, &error));
    const char *text = ek_arena_text(&test_arena, ek_bytes_text(&out));
    ek_bytes_free(&out);
    return text;
}

static const char *json_of(const ek_value *value) { return encoded(EK_TASK_SIMULATE, value, EK_FORMAT_JSON); }

static void expect_as_printf(double real) {
    char ours[EK_NUMBER_ROOM + 1], expected[EK_NUMBER_ROOM];
    *ek_write_real(ours, real) = '\0';
    snprintf(expected, sizeof expected, "%.15g", real);
    if (strcmp(ours, expected) != 0) cr_assert_fail("%a gave %s, not %s", real, ours, expected);
}

Test(output, reals_have_just_the_digits_of_printf) {
    ek_random random = ek_random_stream(1, 0, 0);
    for (int i = 0; i < 100000; i++) {
        uint64_t bits = ek_random_next(&random);
        expect_as_printf(ldexp((double)(bits >> 11) + 1, (int)(bits % 128) - 120) * (bits & 128 ? -1 : 1));
        expect_as_printf((double)(i + 1) / 100000);
    }
    for (int power = -25; power <= 20; power++)
        for (int step = -12; step <= 12; step++) expect_as_printf(pow(10, power) * (1 + step * 0x1p-53));
    /* Ties, which go to the even digit. */
    for (int eighths = 1; eighths < 200; eighths++) expect_as_printf(1e12 + eighths / 8.0);
}

Test(output, numbers_stay_as_they_were_typed) {
    const char *json = "[0.95,0.1,-2.5,1e-06,0,9007199254740991,-9223372036854775808,9223372036854775807]";
    cr_expect_str_eq(json_of(parsed(json)), json);
    cr_expect_str_eq(json_of(&(ek_value){.kind = EK_REAL, .real = -0.0}), "0");
    cr_expect_str_eq(json_of(&(ek_value){.kind = EK_REAL, .real = NAN}), "null");
}

Test(output, every_kind_of_value_nests) {
    const char *json = "{'a':[],'b':{},'':[[null,true,false],{'c':'d'}]}";
    cr_expect_str_eq(json_of(parsed(json)), with_quotes(json));
}

Test(output, control_characters_and_bad_bytes_are_escaped) {
    ek_value text = {.kind = EK_TEXT, .text = "\"\\\n\t\x1b\x7f\xc2\x9b é🐟\xff\xe2\x82"};
    cr_expect_str_eq(json_of(&text), "\"\\\"\\\\\\n\\t\\u001b\\u007f\\u009b é🐟\\ufffd\\ufffd\\ufffd\"");
}

Test(output, long_text_survives_jansson_across_every_growth_of_the_buffer) {
    ek_value *list = ek_put_list(&test_arena, NULL, NULL);
    ek_bytes text = {0};
    for (int i = 0; i < 400; i++) {
        ek_bytes_add_text(&text, i % 67 == 66 ? "\x01\"é" : "x");
        ek_put_text(&test_arena, list, NULL, ek_bytes_text(&text));
    }
    json_t *read = json_loads(json_of(list), 0, NULL);
    size_t index = 0;
    cr_assert_eq(json_array_size(read), list->count);
    EK_EACH (item, list) cr_assert_str_eq(json_string_value(json_array_get(read, index++)), item->text);
    json_decref(read);
    ek_bytes_free(&text);
}

Test(output, a_reply_past_its_limit_is_refused_whole) {
    ek_bytes out = {0};
    ek_error error;
    cr_expect(ek_wire_encode(EK_TASK_SOLVE, parsed("[1,2]"), EK_FORMAT_JSON, 5, &out, &error));
    cr_expect(!ek_wire_encode(EK_TASK_SOLVE, parsed("[1,22]"), EK_FORMAT_JSON, 5, &out, &error));
    cr_expect(!ek_wire_encode(EK_TASK_SWEEP, parsed("{'rows': [{}]}"), EK_FORMAT_CSV, 5, &out, &error));
    cr_expect(error.code == EK_BEYOND_LIMIT && strcmp(ek_bytes_text(&out), "[1,2]") == 0);
    ek_bytes_free(&out);
}

static const char *csv_of(ek_task task, const char *reply) { return encoded(task, parsed(reply), EK_FORMAT_CSV); }

Test(output, csv_has_the_union_of_the_rows_columns_in_their_order) {
    const char *reply = "{'varied': ['n'], 'rows': ["
                        "{'changes': {'n': 1}, 'error': {'detail': 'No, not so.'}},"
                        "{'changes': {'n': 2}, 'method': 'exact', 'verdict': {'status': 'unfair', 'edge': 1},"
                        " 'outcomes': {'a': {'probability': 1}, 'draw': {'probability': 0}},"
                        " 'measures': {'lead': {'mean': -1.5, 'max': null}}},"
                        "{'changes': {'n': 3}, 'method': 'exact', 'verdict': {'status': 'fair', 'edge': 0},"
                        " 'outcomes': {'a': {'probability': 0.5}, 'b': {'probability': 0.5}}}]}";
    cr_expect_str_eq(csv_of(EK_TASK_SWEEP, reply),
                     "n,method,status,edge,a.probability,b.probability,draw.probability,lead.mean,lead.max,error\r\n"
                     "1,,,,,,,,,\"No, not so.\"\r\n"
                     "2,exact,unfair,1,1,,0,-1.5,,\r\n"
                     "3,exact,fair,0,0.5,0.5,,,,\r\n");
}

Test(output, csv_of_a_tune_fills_in_the_rules_that_a_candidate_kept) {
    const char *csv = csv_of(EK_TASK_TUNE, "{'varied': ['a', 'b'], 'candidates': [{'changes': {'b': [5, 6]}, "
                                           "'description': 'Change b.', 'rules': {'a': true, 'b': [5, 6]}}]}");
    cr_expect_str_eq(csv, "a,b,method,status,edge,description,error\r\ntrue,\"5, 6\",,,,Change b.,\r\n");
}

Test(output, csv_gives_a_kept_strategy_by_one_name_where_it_can) {
    const char *csv = csv_of(EK_TASK_SWEEP,
                             "{'varied': ['strategy', 'strategy.b'], 'rows': [{'strategy': {'a': 'best', 'b': 'best'}},"
                             "{'strategy': {'a': 'best', 'b': 'worst'}}]}");
    cr_expect_str_eq(strchr(csv, '\n'), "\nbest,best,,,,\r\n\"a: best, b: worst\",worst,,,,\r\n");
}

static const char *cell_for(const char *value) {
    const char *csv = csv_of(
        EK_TASK_SWEEP, ek_arena_format(&test_arena, "{'varied': ['n'], 'rows': [{'changes': {'n': %s}}]}", value));
    const char *row = strchr(csv, '\n') + 1;
    return ek_arena_text_n(&test_arena, row, strlen(row) - strlen(",,,,\r\n"));
}

Test(output, csv_text_is_no_formula_but_a_negative_number_is_a_number) {
    cr_expect_str_eq(cell_for("'=1+1'"), "'=1+1");
    cr_expect_str_eq(cell_for("' @x'"), "' @x");
    cr_expect_str_eq(cell_for("['-a', '+b']"), "\"'-a, +b\"");
    cr_expect_str_eq(cell_for("'a;=b'"), "\"a;=b\"");
    cr_expect_str_eq(cell_for("-3"), "-3");
    cr_expect(
        strstr(csv_of(EK_TASK_SWEEP, "{'rows': [{'outcomes': {'=x': {'probability': 1}}}]}"), "'=x.probability,"));
}

Test(output, csv_doubles_quotes_and_spells_out_controls) {
    cr_expect_str_eq(cell_for("'a\\'b'"), "\"a\"\"b\"");
    cr_expect_str_eq(cell_for("'\\t=a\\r\\n\\u001b[0m\\u009b'"), "\\x09=a\\x0d\\x0a\\x1b[0m\\x9b");
}

Test(output, csv_has_a_byte_order_mark_only_beyond_ascii) {
    cr_expect_str_eq(csv_of(EK_TASK_SWEEP, "{'varied': ['é']}"), "\xef\xbb\xbfé,method,status,edge,error\r\n");
    cr_expect_str_eq(csv_of(EK_TASK_SWEEP, "{'varied': ['e']}"), "e,method,status,edge,error\r\n");
}
