/* JSON and CSV on the way out. */
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "unit/wire/decoding.h"
#include "wire/write/number_text.h"

WIRE_SUITE(output);

static const char *encoded(const ek_result *result, ek_format format) {
    ek_bytes out = {0};
    ek_error error;
    cr_assert(ek_wire_encode_result(result, format, &(ek_budget){.limits = ek_job_limits}, &out, &error));
    const char *text = ek_arena_text(&test_arena, ek_bytes_text(&out));
    ek_bytes_free(&out);
    return text;
}

static const char *json_of(ek_value *value) { return encoded(&(ek_result){.document = value}, EK_FORMAT_JSON); }

/* The rows are a list of objects, and the last is the blank one. */
static ek_columns columns_of(const ek_row_table *table, size_t row, ek_arena *arena) {
    const ek_value *cells = ek_at(table->rows, row);
    ek_columns columns = {.items = ek_arena_alloc(arena, cells->count, sizeof *columns.items)};
    EK_EACH (cell, cells)
        columns.items[columns.count++] = (ek_column){.name = cell->name, .cell = *cell, .is_listed = true};
    return columns;
}

/* The first column is the key. */
static ek_result with_rows(const char *json) {
    ek_value *rows = parsed(json);
    return (ek_result){.document = rows,
                       .table = {.rows = rows, .row_count = rows->count - 1, .key_count = 1, .columns = columns_of}};
}

static const char *csv_of(const char *rows) {
    ek_result result = with_rows(rows);
    return encoded(&result, EK_FORMAT_CSV);
}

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
    ek_budget budget = {.limits.reply_bytes = 5};
    ek_result rows = with_rows("[{'n': 1, 'a': 2}, {'n': null}]");
    cr_expect(ek_wire_encode_result(&(ek_result){.document = parsed("[1,2]")}, EK_FORMAT_JSON, &budget, &out, &error));
    cr_expect(
        !ek_wire_encode_result(&(ek_result){.document = parsed("[1,22]")}, EK_FORMAT_JSON, &budget, &out, &error));
    cr_expect(!ek_wire_encode_result(&rows, EK_FORMAT_CSV, &budget, &out, &error));
    cr_expect(error.code == EK_BEYOND_LIMIT && strcmp(ek_bytes_text(&out), "[1,2]") == 0);
    ek_bytes_free(&out);
}

Test(output, encoding_stops_when_it_is_cancelled_or_out_of_memory) {
    ek_bytes out = {0};
    ek_error error;
    atomic_bool cancelled = true;
    ek_result result = with_rows("[{'n': 1, 'a': 2}, {'n': null}]");
    for (ek_format format = EK_FORMAT_JSON; format <= EK_FORMAT_CSV; format++) {
        cr_expect(!ek_wire_encode_result(&result, format,
                                         &(ek_budget){.limits = ek_job_limits, .cancelled = &cancelled}, &out, &error));
        cr_expect(error.code == EK_CANCELLED && out.size == 0);
    }
    ek_memory memory = {.capacity = EK_MIB};
    result.document = ek_put_format(&test_arena, NULL, NULL, "%3000000s", "");
    cr_expect(!ek_wire_encode_result(&result, EK_FORMAT_JSON, &(ek_budget){.limits = ek_job_limits, .memory = &memory},
                                     &out, &error));
    cr_expect(error.code == EK_BEYOND_SERVER && memory.used == 0);
    ek_bytes_free(&out);
}

Test(output, csv_has_the_union_of_the_rows_columns_in_their_order) {
    cr_expect_str_eq(
        csv_of("[{'n': 1, 'error': 'No, not so.'}, {'n': [5, 6], 'edge': 1, 'a': 1, 'draw': 0, 'lead': -1.5},"
               " {'n': true, 'edge': 0, 'a': 0.5, 'b': 0.5}, {'n': null, 'edge': null, 'error': null}]"),
        "n,edge,a,b,draw,lead,error\r\n"
        "1,,,,,,\"No, not so.\"\r\n"
        "\"5, 6\",1,1,,0,-1.5,\r\n"
        "true,0,0.5,0.5,,,\r\n");
}

static const char *cell_for(const char *value) {
    const char *row =
        strchr(csv_of(ek_arena_format(&test_arena, "[{'n': %s}, {'n': null, 'a': null}]", value)), '\n') + 1;
    return ek_arena_text_n(&test_arena, row, strlen(row) - strlen(",\r\n"));
}

Test(output, csv_text_is_no_formula_but_a_negative_number_is_a_number) {
    cr_expect_str_eq(cell_for("'=1+1'"), "'=1+1");
    cr_expect_str_eq(cell_for("' @x'"), "' @x");
    cr_expect_str_eq(cell_for("['-a', '+b']"), "\"'-a, +b\"");
    cr_expect_str_eq(cell_for("'a;=b'"), "\"a;=b\"");
    cr_expect_str_eq(cell_for("-3"), "-3");
    cr_expect_str_eq(csv_of("[{'=n': null, '@a': null}]"), "'=n,'@a\r\n");
}

Test(output, csv_doubles_quotes_and_spells_out_controls) {
    cr_expect_str_eq(cell_for("'a\\'b'"), "\"a\"\"b\"");
    cr_expect_str_eq(cell_for("'\\t=a\\r\\n\\u001b[0m\\u009b'"), "\\x09=a\\x0d\\x0a\\x1b[0m\\x9b");
}

Test(output, csv_has_a_byte_order_mark_only_beyond_ascii) {
    cr_expect_str_eq(csv_of("[{'é': null, 'a': null}]"), "\xef\xbb\xbfé,a\r\n");
    cr_expect_str_eq(csv_of("[{'e': null, 'a': null}]"), "e,a\r\n");
}
