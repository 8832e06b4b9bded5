/* Small games whose best play is known, each of which needs one ability. */
#include "table.h"

TestSuite(play, .timeout = 120);

#define STATELESS "function setup() return {} end "

static double share_after(const char *script, unsigned training_games, size_t outcome) {
    table t;
    open_table(&t, script, training_games);
    play_games(&t, 400);
    double share = share_of(&t, outcome);
    close_table(&t);
    return share;
}

Test(play, it_sees_a_roll_that_is_only_in_a_local) {
    const char *script =
        "sides = {`a`} " STATELESS
        "function turn() local die = roll(4) return choose(`a`, {1, 2, 3, 4}) == die and `a` or `draw` end";
    cr_expect_gt(share_after(script, 400, 0), 0.95);
}

Test(play, it_sees_which_flags_are_set) {
    const char *script = "sides = {`a`} local doors = {`red`, `blue`} "
                         "function setup() return {open = {[doors[roll(2)]] = true}, noise = roll(10000)} end function "
                         "view(s) return s end "
                         "function turn(s) return s.open[choose(`a`, doors)] and `a` or `draw` end";
    cr_expect_gt(share_after(script, 1000, 0), 0.95);
}

Test(play, without_views_it_sees_the_choice_before_its_own) {
    const char *script = "sides = {`a`, `b`} " STATELESS "function turn() local coins = {`heads`, `tails`} "
                         "return choose(`a`, coins) == choose(`b`, coins) and `b` or `a` end";
    cr_expect_gt(share_after(script, 400, 1), 0.95);
}

Test(play, with_views_it_sees_neither_a_roll_nor_what_the_view_leaves_out) {
    const char *script = "sides = {`a`} function setup() return {coin = roll(2)} end function view() return {} end "
                         "function turn(state) local coin = roll(2) local secret = roll(2) == 1 and coin or state.coin "
                         "return choose(`a`, {1, 2}) == secret and `a` or `draw` end";
    cr_expect_float_eq(share_after(script, 400, 0), 0.5, 0.09);
}

/* The noise keeps situations from recurring, so only memory of the one fact can help. */
Test(play, it_remembers_what_it_saw_between_turns) {
    const char *script = "sides = {`a`} function setup() return {card = roll(3), step = 0, noise = 0} end "
                         "function view(s) return {shown = s.step == 1 and s.card or nil, noise = s.noise} end "
                         "function turn(s) s.step, s.noise = s.step + 1, roll(1000) "
                         "if s.step == 4 then return choose(`a`, {1, 2, 3}) == s.card and `a` or `draw` end end";
    cr_expect_gt(share_after(script, 2000, 0), 0.9);
}

Test(play, a_place_in_a_hand_is_known_by_its_card) {
    const char *script = "sides = {`a`} function setup() local hand = {} for i = 1, 9 do hand[i] = `low` end "
                         "hand[roll(9)] = `ace` return {hand = hand} end function turn(s) "
                         "return s.hand[choose(`a`, {1, 2, 3, 4, 5, 6, 7, 8, 9})] == `ace` and `a` or `draw` end";
    cr_expect_gt(share_after(script, 600, 0), 0.95);
}

Test(play, a_team_plays_for_its_shared_win) {
    const char *script = "sides = {`a`, `b`, `c`} " STATELESS "function view() return {} end function turn() "
                         "local sum = 0 for _, side in ipairs(sides) do sum = sum + choose(side, {0, 1}) end "
                         "return sum == 3 and sides or `draw` end";
    cr_expect_lt(share_after(script, 400, 3), 0.1);
}

Test(play, unequal_sides_each_learn_their_own_aim) {
    const char *script = "sides = {`fox`, `geese`} " STATELESS "function turn() "
                         "local at = choose(`fox`, {1, 2, 3}) + choose(`geese`, {1, 2, 3}) "
                         "return roll(8) <= at and `fox` or `geese`, {at = at} end";
    table t;
    open_table(&t, script, 1500);
    play_games(&t, 200);
    cr_expect_float_eq(mean_of(&t, "at"), 3 + 1, 0.3);
    cr_expect_float_eq(share_of(&t, 0), 0.5, 0.12);
    close_table(&t);
}

Test(play, sixteen_sides_all_learn) {
    const char *script = "sides = {} for i = 1, 16 do sides[i] = `p` .. i end " STATELESS "function turn() "
                         "local side = sides[roll(16)] local bold = choose(side, {false, true}) "
                         "return bold and side or sides[roll(16)], {bold = bold and 1 or 0} end";
    table t;
    open_table(&t, script, 400);
    play_games(&t, 200);
    cr_expect_gt(mean_of(&t, "bold"), 0.95);
    close_table(&t);
}

Test(play, it_follows_a_counted_measure_up_or_down) {
    const char *script = "sides = {`a`} function setup() return {n = 0} end function turn(s) s.n = s.n + 1 "
                         "count(`points`, 100 * choose(`a`, {1, 2, 3})) if s.n == 3 then return `a` end end";
    for (int minimise = 0; minimise <= 1; minimise++) {
        table t;
        open_table(&t, script, 200);
        t.lineup.objective = (ek_objective){.measure = "points", .minimise = minimise};
        play_games(&t, 100);
        cr_expect_float_eq(mean_of(&t, "points"), minimise ? 300 : 900, 20);
        close_table(&t);
    }
}

/* Two heads pay 3, two tails 1, and unlike coins cost 2, so each side shows heads 3 times in 8. */
Test(play, it_mixes_as_the_equilibrium_does) {
    const char *script = "sides = {`a`, `b`} " STATELESS "function view() return {} end function turn() "
                         "local a, b = choose(`a`, {0, 1}), choose(`b`, {0, 1}) "
                         "return `draw`, {a = a, b = b, pay = a ~= b and -2 or 1 + 2 * a} end";
    table t;
    open_table(&t, script, 3000);
    t.lineup.objective.measure = "pay";
    play_games(&t, 3000);
    cr_expect_float_eq(mean_of(&t, "a"), 0.375, 0.05);
    cr_expect_float_eq(mean_of(&t, "b"), 0.375, 0.05);
    close_table(&t);
}

Test(play, a_game_that_never_ends_and_one_without_choices_train_without_fault) {
    table t;
    open_table(&t, "sides = {`a`} " STATELESS "function turn() choose(`a`, {1, 2}) end", 4);
    t.request.max_turns = 5;
    play_games(&t, 4);
    cr_expect_eq(t.tally.unfinished, 4);
    close_table(&t);
    cr_expect_eq(share_after("sides = {`a`, `b`} " STATELESS "function turn() return `b` end", 1, 1), 1);
}
