#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "fixture.h"

TestSuite(declarations, .timeout = 120);

#define DECLARING(top) SCRIPT(top, "{}", "return 'a'")

Test(declarations, rules_take_their_type_and_order_from_the_text) {
    ek_setup *setup = open_script(
        DECLARING("rules = {z = 1, y = 0.5, x = true, w = 'on', v = {1, 2}, u = {'p'}, t = {[4] = 14}}"), NULL);
    const ek_rule_type types[] = {EK_RULE_INTEGER, EK_RULE_REAL, EK_RULE_BOOLEAN, EK_RULE_TEXT,
                                  EK_RULE_LIST,    EK_RULE_LIST, EK_RULE_TABLE};
    cr_assert_eq(setup->game->rule_count, EK_COUNT(types));
    for (size_t i = 0; i < EK_COUNT(types); i++) {
        cr_expect_eq(setup->game->rules[i].name[0], 'z' - (char)i);
        cr_expect_eq(setup->game->rules[i].type, types[i]);
    }
    cr_expect_eq(ek_integer(ek_get(ek_get(setup->rules, "t"), "4"), 0), 14);
    close_script(setup);
}

Test(declarations, rule_info_and_presets_are_declared) {
    ek_setup *setup = open_script(DECLARING("rules = {goal = 9, mode = 'x'} presets = {short = {goal = 10 / 2}} "
                                            "rule_info = {goal = {min = 5, meaning = 'far'},"
                                            "mode = {values = {'x', 'y'}, tune = false}} hidden = true"),
                                  NULL);
    const ek_game *game = setup->game;
    cr_expect(game->rules[0].min == 5 && isinf(game->rules[0].max) && !game->rules[0].fixed);
    cr_expect_str_eq(game->rules[0].meaning, "far");
    cr_expect(game->rules[1].value_count == 2 && game->rules[1].fixed && game->traits.has_secrets);
    cr_assert_eq(game->preset_count, 1);
    cr_expect(game->presets[0].rules[0].kind == EK_INTEGER && game->presets[0].rules[0].integer == 5);
    close_script(setup);
}

#define CARDS(info)                                                                                                    \
    DECLARING("rules = {orc_hp = 3, elf_hp = 9, cards = {{name = 'imp', cost = 1, odds = 1}, {name = 'ogre', cost = "  \
              "5, odds = 0.5}}} rule_info = {" info "}")

Test(declarations, rule_info_takes_paths_and_patterns) {
    ek_setup *setup =
        open_script(CARDS("elf_hp = {max = 9}, ['*_hp'] = {min = 1, max = 5}, ['cards.ogre.cost'] = {tune = false}, "
                          "['cards.*.cost'] = {min = 0}, ['*.*.odds'] = {max = 1}"),
                    NULL);
    const ek_rule *rules = setup->game->rules, *parts = rules[2].parts;
    cr_expect(rules[0].min == 1 && rules[0].max == 5 && rules[1].min == 1 && rules[1].max == 9);
    cr_assert_eq(rules[2].part_count, 3);
    cr_expect(strcmp(parts[0].name, "*.cost") == 0 && parts[0].type == EK_RULE_INTEGER && parts[0].min == 0);
    cr_expect(strcmp(parts[1].name, "*.odds") == 0 && parts[1].type == EK_RULE_REAL && parts[1].max == 1);
    cr_expect(strcmp(parts[2].name, "ogre.cost") == 0 && parts[2].fixed);
    close_script(setup);
}

Test(declarations, faulty_paths_in_rule_info_are_refused) {
    expect_fault(CARDS("['cards.*.cots'] = {}"), 1, "Did you mean \"cost\"");
    expect_fault(CARDS("['crads.*.cost'] = {}"), 1, "Did you mean \"cards\"");
    expect_fault(CARDS("['*_mana'] = {}"), 1, "not in rules");
    expect_fault(CARDS("['orc_hp.x'] = {}"), 1, "a single value");
    expect_fault(CARDS("['cards.imp.*'] = {}"), 1, "different kinds");
    expect_fault(CARDS("['cards.*.cost'] = {max = 4}"), 1, "the default of cards.ogre.cost must be");
    expect_fault(CARDS("['cards.*.name'] = {max = 4}"), 1, "not a number");
}

Test(declarations, the_opening_comments_are_the_title_and_description) {
    ek_setup *setup = open_script("\r\n--- Tag \r\n-- Run\r\n-- away.\r\n\r\n-- Not this.\r\n" TURN(""), NULL);
    cr_expect_str_eq(setup->game->title, "Tag");
    cr_expect_str_eq(setup->game->description, "Run away.");
    close_script(setup);
}

Test(declarations, faulty_rule_declarations_are_refused) {
    expect_fault(DECLARING("rules = 3"), 1, "rules must be a table");
    expect_fault(DECLARING("rules = {20}"), 1, "needs a name");
    expect_fault(DECLARING("rules = {f = say}"), 1, "rules.f holds a function");
    expect_fault(DECLARING("rules = {n = 1/0}"), 1, "not finite");
    expect_fault(DECLARING("rules = {t = {}} rules.t[1] = rules.t"), 1, "holds itself");
    expect_fault(DECLARING("rules = {goal = 1} rule_info = {gaol = {}}"), 1, "Did you mean \"goal\"");
    expect_fault(DECLARING("rules = {n = 1} rule_info = {n = {maks = 1}}"), 1, "unknown key \"maks\"");
    expect_fault(DECLARING("rules = {n = 1} rule_info = {n = {min = 2}}"), 1, "at least 2");
    expect_fault(DECLARING("rules = {n = 1} rule_info = {n = {min = 2, max = 1}}"), 1, "min above its max");
    expect_fault(DECLARING("rules = {n = 1} rule_info = {n = {max = 'x'}}"), 1, "must be a number");
    expect_fault(DECLARING("rules = {n = 1} rule_info = {n = {values = {1, 'x'}}}"), 1, "whole number");
    expect_fault(DECLARING("rules = {n = 1} rule_info = {n = {tune = 0}}"), 1, "true or false");
    expect_fault(DECLARING("rules = {n = 1} rule_info = {n = 'steps'}"), 1, "table of named values");
    expect_fault(DECLARING("rules = {w = 'x'} rule_info = {w = {min = 1}}"), 1, "not a number");
    expect_fault(DECLARING("rules = {n = 1} presets = {p = {m = 1}}"), 1, "not in rules");
    expect_fault(DECLARING("rules = {n = 1} presets = {p = {n = 1.5}}"), 1, "presets.p");
}

Test(declarations, a_fault_in_a_long_table_names_the_line_of_its_name) {
    expect_fault("\nrules = {\n  f = say,\n  n = 1,\n}\n" TURN(""), 2, "a function");
}

Test(declarations, other_faulty_declarations_are_refused) {
    expect_fault("", 0, "global function setup");
    expect_fault("sides = {'a'} function setup() end local function turn() end", 1, "global function turn");
    expect_fault("function setup() end function turn() end", 0, "list of sides");
    expect_fault(DECLARING("sides = {}"), 1, "1 to 16");
    expect_fault(DECLARING("sides = {} for i = 1, 17 do sides[i] = 'p' .. i end"), 1, "1 to 16");
    expect_fault(DECLARING("sides = 2"), 1, "list of names");
    expect_fault(DECLARING("outcomes = {} for i = 1, 65 do outcomes[i] = 'o' .. i end"), 1, "0 to 64");
    expect_fault(DECLARING("hidden = 1"), 1, "true or false");
    expect_fault(DECLARING("strategies = {x = 1}"), 1, "must be a function");
    expect_fault(DECLARING("preset = {}"), 1, "Did you mean \"presets\"");
    expect_fault(DECLARING("function score() end"), 1, "reserved");
    expect_fault(DECLARING("measures = 0"), 1, "reserved");
    expect_fault(DECLARING("local first = roll(6)"), 1, "only during play");
}

Test(declarations, sixteen_sides_can_share_a_win) {
    played game = play_both_ways(SCRIPT("sides = {} for i = 1, 16 do sides[i] = 'p' .. i end", "{}",
                                        "choose('p16', {1, 2}) return {'p15', 'p16'}"),
                                 NULL, NULL);
    cr_expect(strcmp(game.outcome, "p15") == 0 || strcmp(game.outcome, "p16") == 0, "%s", game.error.detail);
}

static ek_traits traits_of(const char *source) {
    ek_setup *setup = open_script(source, NULL);
    ek_traits traits = setup->game->traits;
    close_script(setup);
    return traits;
}

Test(declarations, traits_follow_what_the_code_does) {
    cr_expect_not(traits_of(TURN("local roll = {take = 1} say('spin', roll.take) -- dice\n")).has_chance);
    cr_expect(traits_of(TURN("deal({1}, 1)")).has_chance && traits_of(TURN("local m = math m.random(2)")).has_chance);
    cr_expect(traits_of(TURN("count('x')")).has_counters);
    cr_expect_not(traits_of(SCRIPT("function count() end", "{}", "count('x')")).has_counters);
    cr_expect(traits_of(DECLARING("hidden = false")).declares_open && !traits_of(DECLARING("")).declares_open);
    cr_expect(traits_of(DECLARING("function twin() end")).has_twin && !traits_of(DECLARING("twin = 2")).has_twin);
}

static unsigned idle_sides_of(const char *source) {
    ek_setup *setup = open_script(source, NULL);
    unsigned idle = setup->idle_sides;
    close_script(setup);
    return idle;
}

Test(declarations, a_side_is_idle_only_if_it_surely_never_chooses) {
    cr_expect_eq(idle_sides_of(TURN("say('choose')")), 3);
    cr_expect_eq(idle_sides_of(TURN("return choose('b', {s.x == 1 and 'a' or 'b', s.y + 1})")), 1);
    cr_expect_eq(idle_sides_of(TURN("choose('a', {1}) choose('b', {1})")), 0);
    cr_expect_eq(idle_sides_of(TURN("choose('' .. s.side, {1})")), 0);
    cr_expect_eq(idle_sides_of(TURN("choose(s.x and 'a' or 'b', {1})")), 0);
    cr_expect_eq(idle_sides_of(TURN("local ask, first = choose, 'a' first = 'b' ask(first, {1})")), 0);
}

Test(declarations, the_work_of_a_turn_is_counted_in_instructions) {
    ek_setup *setup = open_script(TURN("for i = 1, 300 do end"), NULL);
    double work = 0;
    ek_error error;
    cr_assert(setup->game->turn_work(setup, &work, &plain_budget, &error));
    cr_expect(work >= 300 && work < 310, "%g", work);
    close_script(setup);
}

Test(declarations, names_that_would_clash_are_refused) {
    expect_fault(DECLARING("sides = {'a', 'draw'}"), 1, "cannot name a side");
    expect_fault(DECLARING("sides = {'a', 'Unfinished'}"), 1, "cannot name a side");
    expect_fault(DECLARING("sides = {'a', 'A'}"), 1, "clashes");
    expect_fault(DECLARING("sides = {'a.b'}"), 1, "no dot");
    expect_fault(DECLARING("sides = {'=1+1'}"), 1, "does not start");
    expect_fault(DECLARING("sides = {'\\255'}"), 1, "UTF-8");
    expect_fault(DECLARING("sides = {('x'):rep(65)}"), 1, "64 bytes");
    expect_fault(DECLARING("sides = {1, 2}"), 1, "a name is a string");
    expect_fault(DECLARING("outcomes = {'b'}"), 1, "clashes");
    expect_fault(DECLARING("rules = {edge = 1}"), 1, "cannot name a rule");
    expect_fault(DECLARING("strategies = {best = say}"), 1, "cannot name a strategy");
    expect_fault(TURN("return 'a', {turns = 1}"), 3, "cannot name a measure");
}

Test(declarations, sides_may_follow_from_the_rules) {
    ek_setup *setup = open_script(
        DECLARING("rules = {n = 2} function sides() return {table.unpack({'p', 'q', 'r'}, 1, rules.n)} end"), "n = 3");
    cr_expect_eq(setup->side_count, 3);
    cr_expect_str_eq(setup->outcomes[2], "r");
    cr_expect_str_eq(setup->outcomes[3], "draw");
    close_script(setup);
}

static void expect_state(const char *source, const char *rules, const char *state) {
    played game = play_both_ways(source, rules, NULL);
    cr_expect(strstr(game.state, state) != NULL, "%s\ngave %s%s", source, game.state, game.error.detail);
}

Test(declarations, the_top_level_sees_the_requests_rules) {
    expect_state(SCRIPT("rules = {n = 1} local twice = 2 * rules.n", "{twice}", "return 'a'"), "n = 21", "42");
    expect_state(SCRIPT("rules = {} rules.n = 1 local twice = 2 * rules.n", "{twice}", "return 'a'"), "n = 21", "42");
    expect_state(SCRIPT("local r = {n = 1} rules = r local twice = 2 * r.n", "{twice}", "return 'a'"), "n = 21", "42");
    expect_state(SCRIPT("rules = {on = true}", "{rules.on and 1 or 42}", "return 'a'"), "on = false", "42");
}

Test(declarations, a_table_rule_keeps_the_kind_of_its_keys) {
    expect_state(SCRIPT("rules = {t = {[4] = 1}}", "{rules.t[9]}", "return 'a'"), "t = {[9] = 42}", "42");
    expect_state(SCRIPT("rules = {t = {[4] = 1}}", "{rules.t[1]}", "return 'a'"), "t = {['1'] = 42}", "42");
    expect_state(SCRIPT("rules = {t = {['4'] = 1}}", "{rules.t['9']}", "return 'a'"), "t = {['9'] = 42}", "42");
}

Test(declarations, a_number_and_its_text_stay_two_keys) {
    expect_state(SCRIPT("", "{[1] = 7, ['1'] = 8, [true] = 9, ['true'] = 6}", "return 'a'"), NULL,
                 "[1]: 7, 1: 8, true: 6, [true]: 9");
    expect_state(SCRIPT("rules = {t = {[1] = 1, ['1'] = 2}}", "{rules.t[1] * rules.t['1']}", "return 'a'"),
                 "t = {[1] = 6, ['1'] = 7}", "42");
}

static ek_error open_with_table(ek_arena *arena, const ek_value *given) {
    static const char source[] = DECLARING("rules = {t = {}}");
    ek_error error = {0};
    const ek_game *game = ek_script_load("script", source, strlen(source), &plain_budget, &error);
    ek_setup_free(ek_setup_open(game, given, &plain_budget, &error));
    ek_game_release(game);
    ek_arena_free(arena);
    return error;
}

Test(declarations, a_table_rule_may_be_long_but_only_32_deep) {
    ek_arena arena = {0};
    ek_value *given = ek_put_object(&arena, NULL, NULL), *table = ek_put_object(&arena, given, "t");
    for (int i = 120000; i > 0; i--) ek_put_integer(&arena, table, ek_arena_format(&arena, "k%d", i), i);
    cr_expect_str_eq(open_with_table(&arena, given).detail, "");
    for (int depth = 32; depth <= 33; depth++) {
        table = given = ek_put_object(&arena, NULL, NULL);
        for (int i = 0; i < depth; i++) table = ek_put_object(&arena, table, "t");
        cr_expect_eq(strstr(open_with_table(&arena, given).detail, "more than 32 deep") != NULL, depth == 33);
    }
}

Test(declarations, a_rule_that_would_differ_from_its_report_is_refused) {
    const char *derived = DECLARING("rules = {n = 1} rules.twice = 2 * rules.n");
    cr_expect(strstr(play_both_ways(derived, "n = 2", NULL).error.detail, "rules.twice") != NULL);
    const char *patched = DECLARING("rules = {t = {}} rules.t[1] = 5");
    cr_expect(strstr(play_both_ways(patched, "t = {7}", NULL).error.detail, "rules.t") != NULL);
    const char *secret = DECLARING("rules = {secret = false} hidden = rules.secret");
    cr_expect(strstr(play_both_ways(secret, "secret = true", NULL).error.detail, "hidden") != NULL);
}

Test(declarations, a_syntax_error_gives_its_line_and_quotes_the_text) {
    expect_fault("x = 1\r\n\r\ny = = 2", 3, "near '='");
    expect_fault("x = 1 # 2", 1, "near '#'");
}

Test(declarations, a_pasted_character_is_explained) {
    expect_fault("\nlocal\xC2\xA0x = 1", 2, "no-break space");
    expect_fault("\nx = \xE2\x80\x9Cy\xE2\x80\x9D", 2, "curly quote");
}

Test(declarations, brackets_nested_without_end_are_refused) {
    char source[1000] = "x = ";
    memset(source + strlen(source), '(', 900);
    expect_fault(source, 0, "too deep");
}

Test(declarations, a_byte_order_mark_and_windows_line_ends_are_accepted) {
    expect_outcome(
        "\xEF\xBB\xBFsides = {'a'}\r\nfunction setup() return {} end -- #\r\nfunction turn() return 'a' end\r\n", "a");
}

Test(declarations, bytecode_and_other_encodings_are_refused) {
    expect_fault("\x1bLuaT", 1, "bytecode");
    expect_fault("x = 1\n-- caf\xE9", 2, "UTF-8");
}

Test(declarations, an_overlong_script_is_refused) {
    size_t size = (256 << 10) + 1;
    char *source = memset(malloc(size), ' ', size);
    ek_error error;
    cr_expect_null(ek_script_load("script", source, size, &plain_budget, &error));
    cr_expect(strstr(error.detail, "256 KiB") != NULL);
    free(source);
}
