/* Loops of dice within one turn that go on after several results, and so cannot be followed draw by draw. */
#include "ask.h"

TestSuite(loops, .timeout = 300, .fini = forget_replies);

static const ek_value *solve_turn(const char *turn, const char *more_script, const char *more_fields) {
    return ask(EK_TASK_SOLVE,
               "{'script': 'sides = {`a`, `b`} function setup() return {n = 0} end function turn(s) %s end %s'%s}",
               turn, more_script, more_fields);
}

static void expect_first_wins(const char *turn, double chance) {
    const ek_value *reply = solve_turn(turn, "", "");
    cr_expect_float_eq(number_at(reply, "outcomes/a/probability"), chance, number_at(reply, "error_bound"), "%s", turn);
    cr_expect_lt(number_at(reply, "error_bound"), 1e-12);
}

Test(loops, craps_fits_in_one_turn) {
    expect_first_wins("local point = dice_sum(2, 6) if point == 7 or point == 11 then return `a` end "
                      "if point < 4 or point == 12 then return `b` end local sum "
                      "repeat sum = dice_sum(2, 6) until sum == 7 or sum == point return sum == 7 and `b` or `a`",
                      244.0 / 495);
}

Test(loops, rolls_until_a_six_are_counted) {
    const ek_value *reply = solve_turn("repeat count(`rolls`) until roll(6) == 6 return `a`", "", "");
    cr_expect_float_eq(number_at(reply, "measures/rolls/mean"), 6, 1e-12);
    cr_expect_eq(number_at(reply, "measures/rolls/min"), 1);
    cr_expect_eq(at(reply, "measures/rolls/max")->kind, EK_NULL);
}

Test(loops, two_rolls_on_one_line_are_told_apart) {
    expect_first_wins("while true do if roll(3) == 3 then return `a` end if roll(3) == 3 then return `b` end end", 0.6);
}

Test(loops, runs_that_differ_only_in_the_state_or_in_a_function_are_told_apart) {
    expect_first_wins("local function flip() s.n = 1 - s.n end while roll(6) < 6 do flip() end return sides[s.n + 1]",
                      6.0 / 11);
    expect_first_wins("local f, g = function() return `a` end, function() return `b` end "
                      "while roll(6) < 6 do f, g = g, f end return f()",
                      6.0 / 11);
}

/* A d8 beats a d6 in 27 of the 42 rolls that are no tie. */
#define ROLL_OFF                                                                                                       \
    "local mine, theirs, x, y = choose(`a`, {4, 6, 8}), choose(`b`, {4, 6}) "                                          \
    "repeat x, y = roll(mine), roll(theirs) until x ~= y return x > y and `a` or `b`"

Test(loops, best_picks_its_die_for_a_roll_off) {
    const ek_value *reply = solve_turn(ROLL_OFF, "", ", 'strategy': 'best'");
    cr_expect_float_eq(number_at(reply, "outcomes/a/probability"), 27.0 / 42, 1e-12);
    reply = solve_turn(ROLL_OFF, "", ", 'strategy': 'best', 'ban': {'a': ['8']}");
    cr_expect_float_eq(number_at(reply, "outcomes/a/probability"), 0.5, 1e-12);
}

Test(loops, an_equilibrium_allows_for_them) {
    const ek_value *reply =
        solve_turn(ROLL_OFF, "function view() return {} end", ", 'strategy': 'best', 'explain': true");
    cr_expect(number_at(reply, "equilibrium/value/0") <= 2.0 / 7 && 2.0 / 7 <= number_at(reply, "equilibrium/value/1"));
    cr_expect_eq(count_at(reply, "policy"), 2);
}
