/* Requests as people type them, and the ways in which they arrive. */
#include <string.h>
#include <uchar.h>

#include "unit/wire/decoding.h"

WIRE_SUITE(forms);

#define CLEAN body("{'rules': {'colours': 7, 'tie': 'draw'}, 'games': 1000}")

static ek_wire_input utf16(const char16_t *text, bool big_endian) {
    size_t count = 0;
    while (text[count] != 0) count++;
    char *bytes = ek_arena_alloc(&test_arena, count, 2);
    for (size_t i = 0; i < count; i++) {
        bytes[2 * i + big_endian] = (char)(text[i] & 0xff);
        bytes[2 * i + !big_endian] = (char)(text[i] >> 8);
    }
    return (ek_wire_input){.body = bytes, .body_size = 2 * count};
}

Test(forms, the_clean_request_is_read_in_full) {
    const ek_request *request =
        accepted(EK_TASK_SIMULATE, body("{'game': 'fish-race', 'preset': 'box', 'games': 5, "
                                        "'seed': 9007199254740991, 'precision': 0.01, "
                                        "'confidence': 0.9, 'tolerance': 0, 'max_turns': 7, "
                                        "'strategy': {'fish': 'best:90'}, 'rules': {'fishers': 3}}"))
            ->request;
    cr_expect(request->games == 5 && request->seed == 9007199254740991 && request->max_turns == 7);
    cr_expect(request->precision == 0.01 && request->confidence == 0.9 && request->tolerance == 0);
    cr_expect_str_eq(request->preset->name, "box");
    expect_json(request->strategy, "{'fish':'best:90'}");
    expect_json(request->rules, "{'fishers':3}");
}

Test(forms, nothing_at_all_is_the_default_request) {
    expect_same(EK_TASK_SIMULATE, (ek_wire_input){0}, body("{}"));
    expect_same(EK_TASK_SIMULATE, body("\xef\xbb\xbf \r\n"), body("{}"));
    expect_same(EK_TASK_SIMULATE, query("&&"), body("{}"));
}

Test(forms, an_integer_may_be_spelt_in_many_ways) {
    const char *spellings[] = {"1e3",   "1000.0",  "1E+3",     "'1000'",        "' 1000 '",
                               "'1e3'", "'+1000'", "'1000.0'", "'1000\xc2\xa0'"};
    for (size_t i = 0; i < EK_COUNT(spellings); i++)
        expect_same(EK_TASK_SIMULATE, body(ek_arena_format(&test_arena, "{'games': %s}", spellings[i])),
                    query("games=1000"));
    expect_same(EK_TASK_SIMULATE, query("games=1e+3"), body("{'games': 1000}"));
}

Test(forms, names_and_keywords_forgive_case_spaces_and_american_spelling) {
    expect_same(EK_TASK_SIMULATE, body("{' Rules ': {'Colors': '7', 'TIE ': ' Draw'}, 'GAMES': 1000}"), CLEAN);
    expect_same(EK_TASK_SIMULATE, query("Game=+Fish+Race&Board-Length=9&Max+Turns=5&preset=BOX&safe_roll=Any+Fish"),
                body("{'preset': 'box', 'board_length': 9, 'max_turns': 5, 'safe_roll': 'any_fish'}"));
}

Test(forms, null_is_the_default) {
    expect_same(EK_TASK_SIMULATE,
                body("{'game': null, 'script': null, 'rules': null, 'games': null, 'seed': null, 'target': null, "
                     "'strategy': {'fish': null}, 'require': {'edge': null}, 'vary': null, 'fishers': null}"),
                body("{}"));
    expect_same(EK_TASK_SIMULATE, query("games=null&fishers=NULL"), body("{}"));
}

Test(forms, a_query_a_form_and_arguments_say_what_json_does) {
    expect_same(EK_TASK_SIMULATE, query("?rules.colours=7&tie=dr%61w&games=1000&"), CLEAN);
    expect_same(EK_TASK_SIMULATE, body("colours=7&tie=draw&games=1000\r\n"), CLEAN);
    const char *arguments[] = {"colours=7", "rules={\"tie\": \"draw\"}", "games=1e+3"};
    expect_same(EK_TASK_SIMULATE, (ek_wire_input){.arguments = arguments, .argument_count = 3}, CLEAN);
}

Test(forms, a_multipart_form_is_read_part_by_part) {
    const char *parts =
        "--b\r\nContent-Disposition: form-data; name='games'\r\n\r\n1000\r\n"
        "--b\r\ncontent-type: text/plain; name=x\r\ncontent-disposition: form-data; filename='r'; name=rules\r\n\r\n"
        "\xef\xbb\xbf{'colours': 7,\r\n\r\n'tie': 'draw'}\r\n--b";
    expect_same(EK_TASK_SIMULATE, body(ek_arena_format(&test_arena, "%s--\r\n", parts)), CLEAN);
    expect_error(EK_TASK_SIMULATE, body(parts), "", "cut short");
    expect_error(EK_TASK_SIMULATE, body("--b\r\nContent-Type: text/plain\r\n\r\n1\r\n--b--"), "", "no name");
}

Test(forms, decoding_stops_when_it_is_cancelled) {
    atomic_bool cancelled = true;
    ek_wire_input input = query("games=5");
    ek_decoded decoded;
    ek_error error;
    cr_expect(!ek_wire_decode(EK_TASK_SIMULATE, &input, &(ek_budget){.cancelled = &cancelled}, &decoded, &error));
    cr_expect_eq(error.code, EK_CANCELLED);
}

Test(forms, arguments_are_not_percent_decoded) {
    const char *arguments[] = {"motto=a+b%20c=d&e"};
    expect_rules(scripted((ek_wire_input){.arguments = arguments, .argument_count = 1}), "{'motto':'a+b%20c=d&e'}");
    expect_rules(scripted(query("motto=a+b%20c=100%")), "{'motto':'a b c=100%'}");
}

Test(forms, the_parts_of_a_request_join) {
    ek_wire_input input = body("{'rules': {'colours': 7}}");
    input.query = "rules.tie=draw&games=1000";
    expect_same(EK_TASK_SIMULATE, input, CLEAN);
}

Test(forms, a_byte_order_mark_and_utf16_are_read) {
    ek_wire_input clean = body("{'colours': ['é', '赤', '🐟']}");
    expect_same(EK_TASK_SIMULATE, body("\xef\xbb\xbf{'colours': ['é', '赤', '🐟']}"), clean);
    for (int big = 0; big < 2; big++) {
        expect_same(EK_TASK_SIMULATE, utf16(u"\ufeff{\"colours\": [\"é\", \"赤\", \"🐟\"]}\r\n", big), clean);
        expect_same(EK_TASK_SIMULATE, utf16(u"{\"colours\": [\"é\", \"赤\", \"🐟\"]}", big), clean);
        expect_same(EK_TASK_SIMULATE, utf16(u"\ufeffcolours=é,赤,🐟", big), clean);
    }
}

Test(forms, a_script_saved_on_windows_is_read) {
    ek_wire_input saved =
        utf16(u"\ufeffsides = { 'é' }\r\nfunction setup() return {} end\r\nfunction turn() end\r\n", false);
    const ek_game *game =
        accepted(EK_TASK_SIMULATE, (ek_wire_input){.script = saved.body, .script_size = saved.body_size})
            ->request->game;
    cr_expect(strncmp(game->source, "sides = { 'é' }", 16) == 0);
}

Test(forms, bytes_that_are_no_text_are_placed) {
    const ek_error *error = refused(EK_TASK_SIMULATE, (ek_wire_input){.script = "a\nbc\xe9", .script_size = 5});
    cr_expect(strcmp(error->field, "script") == 0 && error->line == 2 && error->column == 3);
    expect_error(EK_TASK_SIMULATE, (ek_wire_input){.body = "{  }\0x", .body_size = 6}, "", "line 1, column 5");
    expect_error(EK_TASK_SIMULATE, utf16((char16_t[]){'{', '"', 0xd800, '"', 0}, false), "", "column 3");
    expect_error(EK_TASK_SIMULATE, (ek_wire_input){.body = "{\0}\0x", .body_size = 5}, "", "not UTF-8");
    expect_error(EK_TASK_SIMULATE, query("tie=%ff"), "tie", "not UTF-8");
    expect_error(EK_TASK_SIMULATE, query("games=1%000"), "games", "NUL");
}

Test(forms, bytecode_is_called_by_its_name) {
    cr_expect(strstr(refused(EK_TASK_SOLVE, (ek_wire_input){.script = "\033LuaT\0\x19", .script_size = 7})->detail,
                     "bytecode"));
}

Test(forms, broken_json_gives_a_place_and_no_field) {
    const ek_error *error = refused(EK_TASK_SIMULATE, body("{\n  'games': 5,\n}"));
    cr_expect(error->field[0] == '\0' && error->line == 3 && error->column == 1);
    expect_error(EK_TASK_SIMULATE, body("{'games': 5,}"), "", "comma too many");
    expect_error(EK_TASK_SIMULATE, body("{'games': 1,000}"), "", "comma in a number");
    expect_error(EK_TASK_SIMULATE, body("{'games': 2,500}"), "", "comma in a number");
    expect_error(EK_TASK_SIMULATE, body("{games:5}"), "", "double quotes");
    expect_error(EK_TASK_SIMULATE, body("{'games': 5"), "", "closing");
    expect_error(EK_TASK_SIMULATE, body("hello"), "", "not valid JSON");
    expect_error(EK_TASK_SIMULATE, body("[{'games': 5}]"), "", "must be a JSON object");
    expect_error(EK_TASK_SIMULATE, query("fish_start=[5,"), "fish_start", "not valid JSON");
}

Test(forms, a_script_sent_as_the_body_is_told_where_to_go) {
    expect_error(EK_TASK_SIMULATE, body(EVERY_KIND_OF_RULE), "script", "--script");
}

Test(forms, a_name_given_twice_is_named_however_it_was_spelt) {
    expect_error(EK_TASK_SIMULATE, body("{'games': 5, 'games': 5}"), "games", "twice");
    expect_error(EK_TASK_SIMULATE, body("{'games': 5, 'Games': 5}"), "games", "twice");
    expect_error(EK_TASK_SIMULATE, query("game=pig&GAME=pig"), "game", "twice");
    expect_error(EK_TASK_SIMULATE, body("{'rules': {'tie': '\\'{,', 'tie': 'draw'}}"), "rules.tie", "twice");
    expect_error(EK_TASK_SIMULATE, body("{'colors': 5, 'rules': {'colours': 5}}"), "rules.colours", "twice");
    expect_error(EK_TASK_SIMULATE, query("strategy=best&strategy.fish=best"), "strategy", "twice");
    expect_error(EK_TASK_SIMULATE, query("strategy.fish=best&strategy.fish=best"), "strategy.fish", "twice");
    expect_error(EK_TASK_SWEEP, body("{'variants': [{}, {'tie': 1, 'tie': 2}]}"), "variants[1].tie", "twice");
    ek_wire_input both = body("{'games': 5}");
    both.query = "games=5";
    expect_error(EK_TASK_SIMULATE, both, "games", "twice");
}

Test(forms, a_number_that_jansson_cannot_hold_names_its_field) {
    expect_error(EK_TASK_SIMULATE, body("{'seed': 99999999999999999999}"), "seed", "too large");
    expect_error(EK_TASK_SIMULATE, body("{'rules': {'fish_start': [1, 1e999]}}"), "rules.fish_start[1]", "too large");
}

Test(forms, depth_and_the_number_of_pairs_are_bounded) {
    ek_bytes text = {0};
    for (int i = 0; i < 200; i++) ek_bytes_add_text(&text, i < 100 ? "[" : "]");
    expect_error(EK_TASK_SIMULATE, body(ek_bytes_text(&text)), "", "levels deep");
    text.size = 0;
    for (int i = 0; i < 1001; i++) ek_bytes_add_text(&text, "a=1&");
    expect_error(EK_TASK_SIMULATE, query(ek_bytes_text(&text)), "a", "more than 1,000");
    ek_bytes_free(&text);
}

Test(forms, a_plain_query_is_flat_text) {
    ek_error error;
    expect_json(ek_wire_parse_query("a.b=1,2&c&d=x+%41", &test_arena, &error), "{'a.b':'1,2','c':'','d':'x A'}");
    cr_expect(ek_wire_parse_query("a=1&a=2", &test_arena, &error) == NULL && strcmp(error.field, "a") == 0);
}

Test(forms, a_list_may_be_given_by_repeating_its_name) {
    expect_same(EK_TASK_SOLVE, query("fish_start=5&fish_start=6&fish_start=7&fish_start=8"),
                query("fish_start=5,6,7,8"));
    expect_same(EK_TASK_SWEEP, query("vary.tie=fish&vary.fishers=2..3&vary.tie=draw&vary.fishers=1"),
                query("vary.tie=fish,draw&vary.fishers=2,3,1"));
    expect_rules(scripted(query("extra=1&extra=b")), "{'extra':[1,'b']}");
}

Test(forms, repeating_a_name_that_takes_no_list_is_still_an_error) {
    const char *names[] = {"games", "method", "task", "strategy", "preset", "game", "target", "explain"};
    for (size_t i = 0; i < EK_COUNT(names); i++)
        expect_error(EK_TASK_SOLVE, query(ek_arena_format(&test_arena, "%s=1&%s=1", names[i], names[i])), names[i],
                     "twice");
    expect_error(EK_TASK_SOLVE, query("fishers=2&fishers=3"), "rules.fishers", "twice");
    expect_error(EK_TASK_SOLVE, query("colours=5&colours=6"), "rules.colours", "twice");
    expect_error(EK_TASK_SOLVE, scripted(query("ladders.a=1&ladders.a=2")), "rules.ladders.a", "twice");
}

Test(forms, a_multipart_form_may_be_empty_or_have_an_unchosen_file) {
    expect_same(EK_TASK_SIMULATE, body("------WebKitFormBoundary7MA4--\r\n"), body("{}"));
    expect_same(EK_TASK_SIMULATE, body("--b1--"), body("{}"));
    expect_same(EK_TASK_SIMULATE,
                body("\r\n--b\r\nContent-Disposition: form-data; name='script'; filename=''\r\nContent-Type: "
                     "application/octet-stream\r\n\r\n\r\n"
                     "--b\r\nContent-Disposition: form-data; name='games'\r\n\r\n5\r\n--b--\r\n"),
                query("games=5"));
    expect_error(EK_TASK_SIMULATE,
                 body("--b\r\nContent-Disposition: form-data; name='script'; filename='a.lua'\r\n\r\n\r\n--b--"),
                 "script", "empty");
}

Test(forms, decoding_keeps_to_the_shared_memory) {
    ek_bytes text = {0};
    for (int i = 0; i < 50000; i++) ek_bytes_add_text(&text, i == 0 ? "{\"variants\": [{}" : ",{}");
    ek_memory memory = {.capacity = 4 * EK_MIB};
    ek_wire_input input = {.body = ek_bytes_text(&text), .body_size = text.size};
    ek_decoded decoded;
    ek_error error;
    cr_expect(!ek_wire_decode(EK_TASK_SWEEP, &input, &(ek_budget){.memory = &memory}, &decoded, &error));
    cr_expect(error.code == EK_BEYOND_SERVER && memory.used == 0, "%s", error.detail);
    ek_bytes_free(&text);
}

Test(forms, a_rule_that_nests_too_deep_names_the_limit) {
    const char *nested = "1";
    for (int depth = 0; depth < 32; depth++) nested = ek_arena_format(&test_arena, "[%s]", nested);
    accepted(EK_TASK_SOLVE, scripted(query(ek_arena_format(&test_arena, "extra=%s", nested))));
    expect_error(EK_TASK_SOLVE, scripted(query(ek_arena_format(&test_arena, "extra=[%s]", nested))), "rules.extra",
                 "32 levels");
}
