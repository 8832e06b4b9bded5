#include "fixture.h"

TestSuite(handfuls, .timeout = 120);

/* In each of fifty turns. */
static void expect_to_hold(const char *source) {
    played game = play_both_ways(source, NULL, NULL);
    cr_expect_eq(game.step, EK_STEP_PLAYING, "%s\ngave %s", source, game.error.detail);
}

Test(handfuls, numbered_dice_come_highest_first) {
    expect_to_hold(TURN("local d = dice(40, 6) assert(#d == 40 and d[1] <= 6 and d[40] >= 1 and d[1] > d[40]) "
                        "for i = 2, 40 do assert(d[i - 1] >= d[i]) end"));
}

Test(handfuls, listed_faces_keep_their_order_and_identity) {
    expect_to_hold(
        SCRIPT("local star = {} local die, rank = {'x', star, 'x', false}, {x = 1, table = 2, ['false'] = 3}", "{}",
               "local d = dice(99, die) assert(d[1] == 'x' and d[99] == false) for i = 2, 99 do "
               "assert(rank[tostring(d[i - 1])] <= rank[tostring(d[i])]) "
               "assert(type(d[i]) ~= 'table' or d[i] == star) end"));
}

Test(handfuls, what_is_dealt_leaves_the_bag) {
    expect_to_hold(
        TURN("local bag = {x = 3, y = 0, [7] = 4} local hand = deal(bag, 5) "
             "assert(hand.x + hand[7] == 5 and hand.y == 0 and bag.x == 3 - hand.x and bag[7] == 4 - hand[7]) "
             "assert(deal(bag, 0).x == 0 and next(deal({}, 0)) == nil)"));
}

Test(handfuls, a_silent_turn_tells_of_them) {
    played game = play_both_ways(TURN("dice(2, 1) dice_sum(3, {2}) deal({x = 2, y = 0}, 2) return 'a'"), NULL, NULL);
    cr_expect_str_eq(game.words, "Rolled {1, 1}. Rolled 6 with 3 dice. Dealt {x = 2}.");
}

Test(handfuls, faulty_ones_are_refused) {
    expect_fault(TURN("dice(0, 6)"), 3, "from 1 to 1,000, not 0");
    expect_fault(TURN("dice_sum(1001, 6)"), 3, "from 1 to 1,000, not 1001");
    expect_fault(TURN("dice('2d6')"), 3, "number of dice first");
    expect_fault(TURN("dice(2)"), 3, "It is given nothing");
    expect_fault(TURN("dice(2, 0)"), 3, "It is given 0");
    expect_fault(TURN("dice(2, {})"), 3, "empty list of faces");
    expect_fault(TURN("dice(2, {hit = 1})"), 3, "without names or holes");
    expect_fault(TURN("dice(2, {0 / 0})"), 3, "not a number");
    expect_fault(TURN("dice_sum(2, {1, 'x'})"), 3, "face 2 is \"x\"");
    expect_fault(TURN("dice_sum(2, math.maxinteger)"), 3, "2^62");
    expect_fault(TURN("deal({x = 2}, 3)"), 3, "asked for 3, but the bag has only 2 left");
    expect_fault(TURN("deal({x = 2})"), 3, "not nothing");
    expect_fault(TURN("deal({'ace'}, 1)"), 3, "counts");
    expect_fault(SCRIPT("local bag = {x = 1}", "{}", "deal(bag, 1)"), 3, "made outside");
}
