#include <string.h>

#include "fixture.h"

TestSuite(sandbox, .timeout = 120);

#define HOLDS(condition) TURN("return (" condition ") and 'a' or 'b'")

Test(sandbox, nothing_leads_outside_or_to_hidden_state) {
    expect_outcome(HOLDS("not (io or os or require or package or debug or load or loadfile or dofile or "
                         "pcall or xpcall or coroutine or collectgarbage or setmetatable or getmetatable or "
                         "rawget or rawset or rawlen or math.randomseed or string.dump or "
                         "('').gsub or ('').match or ('').gmatch or ('').pack or _G.load)"),
                   "a");
}

Test(sandbox, what_is_left_out_comes_with_a_hint) {
    expect_fault(TURN("math.randomseed(6)"), 3, "the request's seed");
    expect_fault(TURN("s.x = os.time()"), 3, "no files");
    expect_fault(TURN("s.x = ('x'):match('x')"), 3, "no string patterns");
}

Test(sandbox, addresses_stay_hidden) {
    expect_outcome(HOLDS("tostring(s) .. ('%s %5s'):format(s, roll) == 'tabletable function'"), "a");
    expect_fault(TURN("s.x = ('%-20p'):format('x')"), 3, "addresses");
    expect_outcome(HOLDS("('%%p'):format() == '%p'"), "a");
    expect_fault(TURN("for key in pairs{[s] = 1} do end"), 3, "no order");
    expect_fault(TURN("error({code = 4})"), 3, "{code = 4}");
}

Test(sandbox, pairs_goes_in_sorted_order) {
    expect_outcome(TURN("local t, seen = {b = 1, [true] = 1, ab = 1, a = 1, [10] = 1, [2.5] = 1, [-1] = 1}, '' "
                        "for key in pairs(t) do seen = seen .. tostring(key) .. ' ' end "
                        "return seen == '-1 2.5 10 a ab b true ' and 'a' or 'b'"),
                   "a");
    expect_outcome(TURN("local t, last = {}, '' for i = 1, 99 do t['k' .. i] = i end "
                        "for key in pairs(t) do assert(key > last) last = key end return last == 'k99' and 'a'"),
                   "a");
}

Test(sandbox, pairs_skips_what_is_removed_on_the_way) {
    expect_outcome(TURN("local t, sum = {a = 1, b = 2, c = 4}, 0 "
                        "for key, n in pairs(t) do t[key], t.b, sum = nil, nil, sum + n end return sum == 5 and 'a'"),
                   "a");
}

Test(sandbox, an_iterator_kept_at_the_top_level_remembers_nothing) {
    expect_outcome(SCRIPT("local t = {x = 1, y = 2} local step = pairs(t)", "{n = 0}",
                          "assert(step(t) == 'x' and step(t) == 'x' and step(t, 'y') == nil and step(t, 'x') == 'y') "
                          "s.n = s.n + 1 return s.n == 3 and 'a'"),
                   "a");
}

Test(sandbox, next_goes_in_the_order_of_pairs) {
    expect_outcome(
        TURN("for _, n in ipairs{0, 3, 300} do local t, key, value = {[true] = 0, [0.5] = false} "
             "for i = 1, n do t[-i], t['k' .. i] = i, i end "
             "for k, v in pairs(t) do key, value = next(t, key) assert(k == key and v == value) end "
             "assert(select('#', next(t, key)) == 1 and next(t, key) == nil) end return next{} == nil and 'a'"),
        "a");
    expect_outcome(SCRIPT("local t = {x = 1}", "{}", "return next(t) == 'x' and 'a'"), "a");
    expect_fault(TURN("next{[s] = 1}"), 3, "no order");
}

Test(sandbox, next_empties_a_long_table_within_the_limit) {
    expect_outcome(TURN("local t = {} for i = 1, 2e4 do t[i] = i end for k in next, t do t[k] = nil end "
                        "return next(t) == nil and 'a'"),
                   "a");
}

Test(sandbox, find_looks_for_plain_text) {
    expect_outcome(TURN("local function found(...) return table.concat({string.find(...)}, ' ') end "
                        "assert(found('2d6', 'd', 1, true) == '2 2' and found('a.b.c', '.', 3, true) == '4 4') "
                        "assert(found('abab', 'ab', -2) == '3 4' and found('ab', 'b', -9) == '2 2') "
                        "assert(found('ab', '', 3) == '3 2' and found('ab', '', 4) == '' and found(123, 3) == '3 3') "
                        "return not ('ab'):find('c') and 'a'"),
                   "a");
    expect_fault(TURN("string.find('a1', '%d')"), 3, "string.find(text, \"%d\", 1, true)");
}

Test(sandbox, sorting_is_stable_at_every_length) {
    expect_outcome(TURN("for _, n in ipairs{0, 1, 2, 12, 13, 25, 300} do local t = {} "
                        "for i = 1, n do t[i] = {key = roll(5), place = i} end "
                        "table.sort(t, function(p, q) return p.key < q.key end) assert(#t == n) "
                        "for i = 2, n do local p, q = t[i - 1], t[i] "
                        "assert(p.key < q.key or p.key == q.key and p.place < q.place) end end return 'a'"),
                   "a");
}

Test(sandbox, the_table_library_does_what_luas_does) {
    expect_outcome(
        TURN("local t = {3, 1} table.insert(t, 2) table.insert(t, 1, 9) assert(table.concat(t, ',') == '9,3,1,2') "
             "assert(table.remove(t, 2) == 3 and table.remove(t) == 2 and table.remove({}) == nil) "
             "table.move(t, 1, 2, 2) assert(table.concat(t) == '991') "
             "table.move(t, 2, 3, 1) table.sort(t) assert(table.concat(t, '', 2, 3) == '19') "
             "assert(table.pack(table.unpack(t, 2)).n == 2 and ('ab'):rep(2, '-') == 'ab-ab') return 'a'"),
        "a");
    expect_fault(TURN("table.insert({}, 3, 1)"), 3, "out of bounds");
    expect_fault(TURN("table.sort({1, 'x'})"), 3, "attempt to compare");
}

Test(sandbox, the_length_operator_keeps_its_meaning) {
    expect_outcome(SCRIPT("local fixed = {1, 2, 3}", "{}",
                          "local t = {1, 2} assert(#t + 1 == 3 and -#t == -2 and 2^#t == 4 and #t..'' == '2') "
                          "assert(#'#' == 1 and #[[#]] == 1 and #\"\\\"#\" == 2 --[==[ ]] # ]==] and #fixed == 3) "
                          "for n = 0, 40 do assert(#{('x'):rep(n):byte(1, -1)} == n) end return#t == 2 and 'a'"),
                   "a");
    expect_fault(TURN("s.x = #s.missing"), 3, "length of a nil value");
    expect_fault(TURN("s.x = 2 ^ true"), 3, "arithmetic on a boolean");
}

/* Lua's own `#` gives 8 for the table as it grew, and 2 for the same table loaded. */
Test(sandbox, a_list_with_holes_has_the_same_length_however_it_was_made) {
    played game = play_both_ways(SCRIPT("", "{t = {1, 2, 3, 4, 5, 6, 7, 8}}",
                                        "if s.t[3] then s.t[3], s.t[4] = nil return end "
                                        "s.length = #s.t table.insert(s.t, 0) return 'a'"),
                                 NULL, NULL);
    cr_expect_str_eq(game.outcome, "a");
}

Test(sandbox, only_the_state_may_change) {
    expect_fault(TURN("total = 1"), 3, "sets the global \"total\"");
    expect_fault(SCRIPT("total = 0", "{}", "_G.total = total + 1"), 3, "sets the global");
    expect_fault(SCRIPT("rules = {n = 1}", "{}", "rules.n = 2"), 3, "sets the rule \"n\"");
    expect_fault(SCRIPT("rules = {t = {{1}}}", "{}", "rules.t[1][1] = 2"), 3, "made outside");
    expect_fault(SCRIPT("local memo = {}", "{}", "memo[1] = 2"), 3, "made outside");
    expect_fault(SCRIPT("local t = {2, 1}", "{}", "table.sort(t)"), 3, "made outside");
    expect_fault(SCRIPT("local t = {2, 1}", "{}", "table.remove(t)"), 3, "made outside");
    expect_fault(SCRIPT("local bag = {x = 1}", "{}", "take(bag)"), 3, "made outside");
    expect_fault(TURN("math.pi = 3"), 3, "made outside");
    expect_fault(SCRIPT("string.kept = {} string = nil", "{}", "('').kept.x = 1"), 3, "made outside");
    expect_fault(SCRIPT("local start = {n = 0}", "start", "s.n = 1"), 3, "made outside");
}

Test(sandbox, a_top_level_local_may_not_change) {
    expect_fault(SCRIPT("local calls = 0", "{}", "calls = calls + 1"), 3, "\"calls\"");
    expect_fault(SCRIPT("local x, y = 1, 2", "{}", "x --[[ ]] , s.y = 1.0, y"), 3, "\"x\"");
    expect_fault(SCRIPT("local f", "{}", "function f() end"), 3, "\"f\"");
    expect_fault(SCRIPT("local n = 0", "{}", "s.x = 'x' .. 1; n = 1 return 'a'"), 3, "\"n\"");
    expect_fault(SCRIPT("local t = {(function() local n = 0 return function() n = n + 1 end end)()}", "{}", "t[1]()"),
                 1, "\"n\"");
    expect_fault(TURN("_ENV = {}"), 3, "\"_ENV\"");
}

Test(sandbox, a_top_level_local_that_is_put_back_is_harmless) {
    expect_outcome(SCRIPT("local depth = 0", "{}", "depth = depth + 1 roll(2) depth = depth - 1 return 'a'"), "a");
}

Test(sandbox, a_run_time_error_gives_the_line_the_state_and_the_seed) {
    const char *source =
        SCRIPT("", "{n = 0, ['two words'] = {true, 'x'}}", "s.n = s.n + 1\nif s.n == 3 then s.n = s.m + 1 end");
    ek_error error = play_both_ways(source, NULL, NULL).error;
    cr_expect_str_eq(error.detail,
                     "line 4: attempt to perform arithmetic on a nil value (field 'm'). Nothing sets a field named m.");
    cr_expect_str_eq(error.state, "{n = 2, [\"two words\"] = {true, \"x\"}}");
    cr_expect(error.has_seed);
}

Test(sandbox, an_error_without_a_position_still_gets_its_line) {
    expect_fault(TURN("\nerror('mine', 0)"), 4, "mine");
    expect_fault(TURN("\nassert(false)"), 4, "assertion failed");
    expect_fault(TURN("\nreturn roll(0)"), 4, "at least 1");
}
