#include <string.h>

#include "fixture.h"

TestSuite(limits, .timeout = 120);

Test(limits, an_endless_loop_ends) {
    expect_fault(TURN("while true do end"), 3, "10,000,000 instructions in one turn");
    expect_fault("\n::again:: goto again", 2, "while loading");
}

Test(limits, each_turn_has_the_whole_allowance) {
    expect_outcome(SCRIPT("", "{n = 0}", "for i = 1, 6e6 do end s.n = s.n + 1 return s.n == 2 and 'a'"), "a");
}

Test(limits, runaway_recursion_ends) {
    expect_fault(SCRIPT("local function f() return 1 + f() end", "{}", "f()"), 1, "calls itself");
    expect_fault(SCRIPT("local function f() table.sort({1, 2}, f) end", "{}", "f()"), 1, "calls itself");
    expect_fault(SCRIPT("local function f(...) return f(1, 2, 3, 4, 5, 6, 7, 8, ...) end", "{}", "f()"), 1,
                 "instructions");
}

Test(limits, a_memory_bomb_ends) {
    expect_fault(TURN("local t, x = {}, ('x'):rep(1000):rep(60) for i = 1, 1e9 do t[i] = x .. i end"), 3, "64 MiB");
    expect_fault(TURN("local t = {} for i = 1, 1e9 do t[i] = i end"), 3, "64 MiB");
    expect_fault(SCRIPT("", "{}", "s[#s + 1] = ('x'):rep(60000)"), 3, "1 MiB");
}

Test(limits, a_string_may_reach_its_cap_but_not_pass_it) {
    expect_outcome(TURN("local x = ('x'):rep(65535) .. 'y' return #x == 65536 and 'a'"), "a");
    expect_fault(TURN("local x = ('x'):rep(65536) .. 'y' return 'a'"), 3, "64 KiB");
    expect_fault(TURN("local x = 'x'\nwhile true do x = x .. x end"), 4, "64 KiB");
    expect_fault(TURN("local x = ('x'):rep(40000) return ('%s%s'):format(x, x)"), 3, "64 KiB");
}

Test(limits, costly_library_calls_are_charged) {
    expect_fault(TURN("local x = ('x'):rep(1e12)"), 3, "64 KiB");
    expect_fault(TURN("local x = (''):rep(math.maxinteger)"), 3, "instructions");
    expect_fault(TURN("table.move({}, 1, 1e15, 2)"), 3, "instructions");
    expect_fault(TURN("table.move({}, math.mininteger, math.maxinteger, 2)"), 3, "instructions");
    expect_fault(TURN("table.unpack({}, 1, 1e6)"), 3, "at most 100,000");
    expect_fault(TURN("table.concat({('x'):rep(100):byte(1, -1)}, ('y'):rep(1000))"), 3, "64 KiB");
    expect_fault(TURN("local t = {} for i = 0, 40 do t[1 << i] = 1 end table.insert(t, 1, 1)"), 3, "instructions");
}

Test(limits, sorting_in_a_loop_is_charged) {
    expect_fault(TURN("local t = {} for i = 1, 999 do t[i] = i end while true do table.sort(t) end"), 3,
                 "instructions");
}

Test(limits, walking_an_emptied_table_in_a_loop_ends) {
    expect_fault(TURN("local t = {} for i = 1, 1e5 do t[i] = i end for i = 1, 1e5 do t[i] = nil end "
                      "while true do for _ in pairs(t) do end end"),
                 3, "instructions");
}

/* Unless the tables shrink, each script goes through 10^10 empty slots. */
Test(limits, the_slots_of_removed_items_count_for_nothing) {
    expect_outcome(TURN("local t = {} for i = 1, 1e5 do t[i] = i end for i = 2, 1e5 do t[i] = nil end "
                        "local n = 0 for _ = 1, 1e5 do for _, v in pairs(t) do n = n + v end end "
                        "return n == 1e5 and #t == 1 and 'a'"),
                   "a");
    expect_outcome(TURN("local t, u = {}, {1} for i = 1, 7e4 do t[-i] = i end for i = 2, 7e4 do t[-i] = nil end "
                        "for _ = 1, 1e5 do assert(next(t) == -1 and next(u) == 1) end return not next(t, -1) and 'a'"),
                   "a");
}

/* Each loop is far within the limit if a comparison counts as one instruction. */
Test(limits, work_on_long_strings_is_charged) {
    expect_fault(TURN("local x, y = ('x'):rep(6e4), ('x'):rep(6e4) for i = 1, 1e5 do local _ = x == y end"), 3,
                 "instructions");
    expect_fault(SCRIPT("", "{('x'):rep(6e4), ('x'):rep(6e4)}", "for i = 1, 1e5 do local _ = s[1] == s[2] end"), 3,
                 "instructions");
    expect_fault(SCRIPT("local x = ('x'):rep(6e4)", "{}", "for i = 1, 1e4 do local _ = x .. 'y' end"), 3,
                 "instructions");
}

static ek_error first_turn_under(const ek_budget *budget, const char *source, atomic_bool *cancel) {
    ek_error error = {0};
    ek_lineup lineup = {0};
    ek_ending ending;
    ek_oracle silent = {0};
    const ek_game *game = ek_script_load("script", source, strlen(source), budget, &error);
    ek_setup *setup = ek_setup_open(game, NULL, budget, &error);
    ek_instance *table = game->open_instance(setup, &lineup, budget, &error);
    cr_assert_eq(game->begin(table, &silent, &ending, &error), EK_STEP_PLAYING);
    if (cancel != NULL) *cancel = true;
    cr_expect_eq(game->turn(table, &silent, &ending, &error), EK_STEP_FAILED);
    game->close_instance(table);
    close_script(setup);
    return error;
}

Test(limits, a_long_turn_notices_cancellation) {
    atomic_bool cancelled = false;
    ek_budget budget = {.cancelled = &cancelled};
    cr_expect_eq(first_turn_under(&budget, TURN("while true do end"), &cancelled).code, EK_CANCELLED);
}

Test(limits, the_heap_is_charged_to_the_shared_memory_and_given_back) {
    ek_memory memory = {.capacity = 2 * EK_MIB};
    ek_budget budget = {.memory = &memory};
    ek_error error = first_turn_under(&budget, TURN("local t = {} for i = 1, 1e6 do t[i] = i end"), NULL);
    cr_expect_eq(error.code, EK_BEYOND_SERVER, "%s", error.detail);
    cr_expect_eq(memory.used, 0);
}
