/* Faults, limits and rare constructs: Lua takes over in mid-turn, and the oracle cannot tell. */
#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "unit/games/script/compile/twins.h"

enum { FAULTY_CASES = 26 };

static twin_result play_case(const char *source, int64_t which, unsigned games) {
    char name[32];
    snprintf(name, sizeof name, "case %d", (int)which);
    return play_twins((twin_request){.name = name, .source = source, .which = which, .games = games});
}

Test(handback, lua_words_each_fault_and_plays_what_compiled_code_cannot) {
    static const struct {
        int line;
        const char *words;
    } reasons[] = {{46, "text to a number"}, {48, "top-level local"}, {0, "1,000 bytes"}, {0, "fraction as a key"},
                   {7, "nest very deep"},    {8, "instructions"},     {0, "8 MiB"}};
    char *source = read_source("tests/games/compile/hand_backs.lua");
    for (int which = 1; which <= FAULTY_CASES; which++) {
        twin_result result = play_case(source, which, which >= 21 ? 1 : 5);
        cr_expect_gt(result.failed, 0, "case %d", which);
        cr_expect(result.compilation.compiled);
        cr_expect_null(result.compilation.reason, "case %d: %s", which, result.compilation.reason);
    }
    for (size_t i = 0; i < EK_COUNT(reasons); i++) {
        twin_result result = play_case(source, FAULTY_CASES + 1 + (int64_t)i, i < 4 ? 5 : 1);
        cr_expect_eq(result.failed, 0, "%s", result.fault.detail);
        cr_assert_not_null(result.compilation.reason, "%s", reasons[i].words);
        cr_expect_not_null(strstr(result.compilation.reason, reasons[i].words), "%s", result.compilation.reason);
        cr_expect_eq(result.compilation.line, reasons[i].line, "%s: line %d", reasons[i].words,
                     result.compilation.line);
    }
    free(source);
}

/* These come in the middle of the oracle's `choose`, which cannot be left by a jump. */
Test(handback, lua_gives_a_view_that_compiled_code_cannot) {
    static const char source[] =
        "rules = {which = 1} sides = {'one'} function setup() return {n = 0} end "
        "function view(s) "
        "  if s.n < 60 then return s end "
        "  if rules.which == 1 then return {n = tostring(s.n) + 1} end "
        "  if rules.which == 2 then return {n = 1 / s.n} end "
        "  s.n = 0 return s "
        "end "
        "function turn(s) s.n = s.n + roll(2) choose('one', {1, 2}) if s.n > 65 then return 'one' end end "
        "strategies = {first = function(seen, options) return options[seen.n % 2 + 1] end}";
    twin_result converted = play_case(source, 1, 12);
    cr_expect_eq(converted.ended, 12);
    cr_expect_not_null(converted.compilation.reason);
    cr_expect_not_null(strstr(play_case(source, 2, 12).fault.detail, "view"));
    cr_expect_not_null(strstr(play_case(source, 3, 12).fault.detail, "changed the state"));
}

/* Such a write does not have the state checked at once. */
Test(handback, a_state_that_deepens_by_new_tables_is_refused_at_the_same_turn) {
    twin_result result = play_case("rules = {which = 1} sides = {'one'} function setup() return {} end "
                                   "function turn(s) "
                                   "  while s.inner do s = s.inner end "
                                   "  if roll(2) == 1 then s.inner = {} else s.inner = {inner = {}} end "
                                   "end",
                                   1, 6);
    cr_expect_eq(result.failed, 6);
}

Test(handback, a_table_that_is_stored_twice_is_refused_however_it_first_got_there) {
    static const char source[] =
        "rules = {which = 1} sides = {'one'} "
        "function setup() local s = {n = 0, list = {{}}} if rules.which == 1 then s.list[2] = s end return s end "
        "function turn(s) "
        "  local made = s.kept or {} s.kept = made s.n = s.n + 1 "
        "  if s.n < 3 then return end "
        "  if rules.which == 2 then s.other = made end "
        "  if rules.which == 3 then made.root = s end "
        "  if rules.which == 4 then table.insert(s.list, s.list[1]) end "
        "  if rules.which == 5 then local a = {} a.next = {next = a} s.ring = a end "
        "  if rules.which == 6 then local a = {} s.pair = {a, a} end "
        "  return 'one' "
        "end";
    for (int which = 1; which <= 6; which++) cr_expect_eq(play_case(source, which, 4).failed, 4, "case %d", which);
    cr_expect_eq(play_case(source, 7, 4).ended, 4);
}

Test(handback, a_script_that_cannot_be_compiled_says_why) {
    twin_result result = play_case("rules = {which = 1} sides = {'one'} local odds = {[0.5] = 1}\n"
                                   "function setup() return {} end\n"
                                   "function turn(s) return odds[roll(2) / 2] and 'one' end",
                                   1, 3);
    cr_expect_eq(result.ended, 3);
    cr_expect_not(result.compilation.compiled);
    cr_expect_eq(result.compilation.line, 3);
    cr_expect_str_eq(result.compilation.reason, "a top-level table has a fraction as a key");
}
