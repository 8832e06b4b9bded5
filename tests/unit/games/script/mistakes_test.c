/* A designer's slips, one at a time in a sound game. Each must be reported on its own line, with what to write. */
#include <string.h>

#include "fixture.h"

TestSuite(mistakes, .timeout = 120);

static const char *const game[] = {
    /* 1 */ "rules = { finish = 12, pit = 5 }",
    /* 2 */ "sides = { 'fox', 'hen' }",
    /* 3 */ "local function other(side)",
    /* 4 */ "  return side == 'fox' and 'hen' or 'fox'",
    /* 5 */ "end",
    /* 6 */ "function setup()",
    /* 7 */ "  local state = { fox = 0, hen = 0 }",
    /* 8 */ "  state.mover = 'fox'",
    /* 9 */ "  return state",
    /* 10 */ "end",
    /* 11 */ "function turn(state)",
    /* 12 */ "  local side = state.mover",
    /* 13 */ "  local square = state[side] + roll(3)",
    /* 14 */ "  if square == rules.pit then",
    /* 15 */ "    square = 0",
    /* 16 */ "  elseif square >= rules.finish then",
    /* 17 */ "    return side",
    /* 18 */ "  end",
    /* 19 */ "  for _, name in ipairs(sides) do",
    /* 20 */ "    say(name, state[name])",
    /* 21 */ "  end",
    /* 22 */ "  state[side] = square",
    /* 23 */ "  state.mover = other(side)",
    /* 24 */ "end",
};

static void expect_fault_with(int changed, const char *text, int line, const char *cause) {
    ek_bytes source = {0};
    for (int i = 1; i <= (int)EK_COUNT(game); i++) ek_bytes_format(&source, "%s\n", i == changed ? text : game[i - 1]);
    expect_fault(ek_bytes_text(&source), line, cause);
    ek_bytes_free(&source);
}

static void expect_mistake(int line, const char *text, const char *cause) {
    expect_fault_with(line, text, line, cause);
}

Test(mistakes, a_missing_or_spare_end_is_placed_by_the_indentation) {
    expect_mistake(5, "", "an end is missing here, to close the \"function\" of line 3");
    expect_mistake(10, "", "\"function\" of line 6");
    expect_mistake(18, "", "\"if\" of line 14");
    expect_mistake(21, "", "\"for\" of line 19");
    expect_mistake(24, "", "\"function\" of line 11");
    expect_mistake(22, "  if square > 0 then state[side] = square", "\"if\" of line 22");
    expect_mistake(16, "  else if square >= rules.finish then", "Write elseif");
    expect_mistake(22, "  if square > 0 then say(1) else if square < 0 then say(2) end", "Write elseif");
    expect_mistake(22, "  end", "one too many");
    expect_mistake(20, "    say(name) end", "one too many");
}

Test(mistakes, habits_from_other_languages_are_named) {
    expect_mistake(14, "  if square = rules.pit then", "write ==");
    expect_mistake(14, "  if square != rules.pit then", "write ~=");
    expect_mistake(14, "  if square == 1 || square == 2 then", "Write or");
    expect_mistake(14, "  if (square == rules.pit) {", "no braces");
    expect_mistake(15, "    square += 1", "x = x + 1");
    expect_mistake(15, "    square == 0", "a single =");
    expect_mistake(15, "    // back to the start", "starts with --");
    expect_mistake(16, "  elif square >= rules.finish then", "Write elseif");
    expect_mistake(2, "sides = [ 'fox', 'hen' ]", "in braces");
    expect_mistake(7, "  local state = { fox: 0, hen: 0 }", "write name = value");
    expect_mistake(20, "    continue", "no continue");
    expect_mistake(20, "    say('!= is only text here' 1)", "missing comma");
}

Test(mistakes, what_is_missing_at_the_end_of_a_line_is_on_that_line) {
    expect_mistake(14, "  if square == rules.pit", "Write then");
    expect_mistake(19, "  for _, name in ipairs(sides)", "Write do");
    expect_mistake(7, "  local state = { fox = 0, hen = 0", "missing comma or }");
    expect_mistake(13, "  local square = state[side] + roll(3", "missing comma or )");
    expect_mistake(13, "  local square = state[side] +", "not a complete statement");
}

Test(mistakes, a_bad_result_is_on_the_line_of_its_return) {
    expect_mistake(17, "    return 'Fox'", "Did you mean \"fox\"");
    expect_mistake(17, "    return side, { half = 0.5 }", "whole number");
    expect_mistake(9, "  return 7", "setup must return");
}

Test(mistakes, a_bad_state_is_on_the_line_that_spoilt_it) {
    expect_mistake(22, "  state[side] = square / 7", "Divide with //");
    expect_mistake(20, "    state.odds = #other(name) / 2", "state.odds is 1.5");
    expect_mistake(20, "    state.self = state", "already holds");
    expect_mistake(8, "  state.mover = other", "state.mover is a function");
    expect_fault(TURN("s.x = 0.5\ns.x = #dice(3, 6)\ns.x = s.x / 2\ns.x = s.x + 1\nsay(s.x)"), 5, "2.5");
}

Test(mistakes, a_strategys_or_a_views_fault_is_on_its_line) {
    static const char *const sources[] = {
        SCRIPT("strategies = {own = function(s)\nroll(2)\nreturn 3\nend}", "{}", "choose('a', {1, 2})"),
        SCRIPT("strategies = {own = function(s)\nroll(2)\ns.x = 2\nreturn 1 end}", "{}", "s.x = 1 choose('a', {1, 2})"),
        SCRIPT("function view(s)\nlocal seen = s\nseen.x = nil\nreturn seen end", "{x = 1}", ""),
        SCRIPT("function view(s)\nlocal seen = {}\nseen.x = s.x / 2\nreturn seen end", "{x = 1}", ""),
    };
    for (size_t i = 0; i < EK_COUNT(sources); i++)
        cr_expect_eq(play_both_ways(sources[i], NULL, i < 2 ? "own" : NULL).error.line, 3, "%s", sources[i]);
}

Test(mistakes, a_name_that_is_never_set_is_found_after_the_fault) {
    expect_mistake(23, "  state.mover = hen", "write \"hen\" in quotes");
    expect_mistake(23, "  state.mover = hen", "this fault on line 13");
    expect_mistake(22, "  state[side] = sqaure", "Did you mean square?");
    expect_mistake(12, "  local side = state.movr", "Did you mean mover?");
    expect_mistake(16, "  elseif state.side >= rules.finish then", "write [side] in place of .side");
    expect_mistake(16, "  elseif square >= rules.finsh then", "There is no rules.finsh. Did you mean finish?");
    expect_mistake(16, "  elseif square >= state.target then", "Nothing sets a field named target.");
    expect_mistake(2, "sides = { fox, hen }", "Write each in quotes");
    expect_mistake(16, "  elseif square >= finish then", "Did you mean rules.finish?");
    expect_mistake(13, "  local square = state[side] + rol(3)", "Did you mean roll?");
    expect_mistake(4, "  return sides[square + 1]", "square is a local of line 13");
    expect_mistake(1, "local last = sides[2]", "it is set on line 2");
}

Test(mistakes, a_misspelt_field_is_found_where_it_is_set) {
    expect_fault_with(8, "  state.moover = 'fox'", 13,
                      "Line 8 sets moover, which nothing reads by name. Did you mean mover?");
}

Test(mistakes, luas_terse_messages_come_with_a_hint) {
    expect_mistake(20, "    say(name + ' moves')", "write .. between");
    expect_mistake(20, "    say(state[name .. 's'] + 1)", "no entry under that key");
    expect_mistake(20, "    say(1 < square < 5)", "for a range");
    expect_mistake(20, "    local first = sides[0] say(first.fox)", "Lists start at 1");
    expect_mistake(20, "    for each in ipairs(sides) do say(each.fox) end", "takes two names");
    expect_mistake(20, "    say(square % 0)", "divides by zero");
    expect_mistake(19, "  for _, name in sides do", "ipairs(t)");
    expect_mistake(4, "  return state.mover", "state is a local of line");
}

Test(mistakes, a_name_that_is_meant_to_be_nil_is_not_blamed) {
    expect_fault_with(20, "    if verbose then say(verbose) end\n    say(state[name .. 'x'] + 1)", 21,
                      "arithmetic on a nil");
    expect_outcome(TURN("s.x = unset s.y = string.unset return 'a'"), "a");
}

Test(mistakes, what_other_luas_have_comes_with_a_hint) {
    expect_mistake(20, "    square = table.getn(sides)", "#list");
    expect_mistake(20, "    square = love.math.random(6)", "roll(n)");
    expect_mistake(20, "    square = math.flor(1.5)", "Did you mean floor?");
    expect_mistake(20, "    local list = {} list:push(1)", "table.insert");
}

Test(mistakes, a_missing_declaration_is_found_under_another_name) {
    expect_mistake(6, "function Setup()", "Did you mean setup where this says Setup?");
    expect_mistake(6, "function init()", "Did you mean setup");
    expect_mistake(11, "function trun(state)", "Did you mean turn");
    expect_mistake(11, "local function turn(state)", "The one here is local");
    expect_mistake(2, "players = { 'fox',\n 'hen' }", "Did you mean sides where this says players?");
}
