/* The search for a copycat in scripts. */
#include <string.h>

#include "ask.h"

TestSuite(copycat, .timeout = 300, .fini = forget_replies);

/* `OPTION` writes the domino that starts at row r and column c, and lies across if `across`. */
#define DOMINOES(OPTION, MORE)                                                                                         \
    "'script': 'rules = {rows = 4, columns = 4} sides = {`first`, `second`} local R, C = rules.rows, rules.columns "   \
    "function setup() return {taken = {}, mover = 1} end function turn(s) local options, cells = {}, {} "              \
    "for r = 1, R do for c = 1, C do for _, across in ipairs{true, false} do "                                         \
    "local r2, c2 = across and r or r + 1, across and c + 1 or c local a, b = (r - 1) * C + c, (r2 - 1) * C + c2 "     \
    "if r2 <= R and c2 <= C and not s.taken[a] and not s.taken[b] then local option = " OPTION " "                     \
    "options[#options + 1] = option cells[option] = {a, b} end end end end "                                           \
    "if #options == 0 then return sides[3 - s.mover] end local laid = cells[choose(sides[s.mover], options)] "         \
    "s.taken[laid[1]], s.taken[laid[2]], s.mover = true, true, 3 - s.mover end " MORE "'"

#define NIM                                                                                                            \
    "'script': 'rules = {heaps = {3, 3}} sides = {`first`, `second`} "                                                 \
    "function setup() return {heaps = {table.unpack(rules.heaps)}, mover = 1} end function turn(s) "                   \
    "local side, heaps, counts, left = sides[s.mover], {}, {}, 0 "                                                     \
    "for i, n in ipairs(s.heaps) do left = left + n if n > 0 then heaps[#heaps + 1] = i end end "                      \
    "local heap = choose(side, heaps) for n = 1, s.heaps[heap] do counts[n] = n end local n = choose(side, counts) "   \
    "s.heaps[heap], s.mover = s.heaps[heap] - n, 3 - s.mover if n == left then return side end end'"

static const ek_value *expect_win(const char *members, const char *side) {
    const ek_value *reply = ask(EK_TASK_SYMMETRY, "{%s}", members);
    cr_assert_gt(count_at(reply, "strategies"), 0, "%s", members);
    cr_expect_str_eq(text_at(reply, "strategies/0/guarantees"), "win");
    cr_expect_str_eq(text_at(reply, "strategies/0/side"), side);
    return reply;
}

Test(copycat, dominoes_fall_to_the_half_turn_however_they_are_written) {
    expect_win(DOMINOES("{row = r, column = c, across = across}", ""), "second");
    expect_win(DOMINOES("{a, b}", ""), "second");
    expect_win(DOMINOES("{{r, c}, {r2, c2}}", ""), "second");
    expect_win(DOMINOES("{r, c, r2 - r}", ""), "second");
    expect_win(DOMINOES("string.char(96 + c) .. r .. (across and ` h` or ` v`)", ""), "second");
}

Test(copycat, the_first_side_copies_after_taking_the_centre) {
    cr_expect_str_eq(text_at(expect_win(DOMINOES("{a, b}", "") ", 'rows': 3", "first"), "strategies/0/first_move"),
                     "{6, 7}");
    expect_win(NIM ", 'heaps': [3, 5]", "first");
}

Test(copycat, nim_with_equal_heaps_falls_and_with_three_none_is_claimed) {
    expect_win(NIM, "second");
    const ek_value *reply = ask(EK_TASK_SYMMETRY, "{" NIM ", 'heaps': [3, 4, 5]}");
    cr_expect_eq(count_at(reply, "strategies"), 0);
    expect_says(text_at(reply, "summary"), "does not show that there is none");
}

Test(copycat, a_twin_is_used_and_a_faulty_one_is_skipped_with_a_note) {
    const ek_value *reply =
        expect_win(DOMINOES("{a, b}", "function twin(o) return {17 - o[2], 17 - o[1]} end"), "second");
    cr_expect_str_eq(text_at(reply, "strategies/0/option_map"), "twin");
    expect_says(text_at(expect_win(DOMINOES("{a, b}", "function twin(o) return o.x.y end"), "second"), "notes/0"),
                "failed");
    expect_says(text_at(expect_win(DOMINOES("{a, b}", "function twin() end"), "second"), "notes/0"),
                "none of the options");
}

Test(copycat, only_a_draw_is_claimed_where_copying_can_go_on_for_ever) {
    const ek_value *reply =
        ask(EK_TASK_SYMMETRY, "{'script': 'sides = {`a`, `b`} function setup() return {} end function turn(s) "
                              "s.call = choose(`a`, {1, 2}) if choose(`b`, {1, 2}) ~= s.call then "
                              "return `a` end return s.call == 2 and `b` end'}");
    cr_expect_str_eq(text_at(reply, "strategies/0/guarantees"), "draw");
}

Test(copycat, chance_and_sealed_choices_cannot_be_copied) {
    expect_problem(try_to_ask(EK_TASK_SYMMETRY, "{'game': 'pig'}"), 422, "game", "it has chance");
    expect_problem(try_to_ask(EK_TASK_SYMMETRY,
                              "{'script': 'sides = {`a`, `b`} function setup() return {} end function turn() "
                              "return choose(`a`, {1, 2}) == choose(`b`, {1, 2}) and `b` or `a` end'}"),
                   422, "game", "before the other");
}

Test(copycat, a_report_warns_of_the_forced_win) {
    expect_says(text_at(ask(EK_TASK_SOLVE, "{" NIM "}"), "summary"), "has a forced win, by copying");
    const ek_value *played =
        ask(EK_TASK_SIMULATE, "{" DOMINOES("{row = r, column = c, across = across}", "") ", 'games': 1}");
    expect_says(text_at(played, "summary"), "has a forced win, by copying");
    cr_expect_str_eq(text_at(ask(EK_TASK_SOLVE, "{" NIM ", 'strategy': 'best', 'proof': 'symmetry'}"), "winner"),
                     "second");
}
