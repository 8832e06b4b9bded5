/* What a side knows. In each game `hider` has one of three secrets and `seeker` guesses it, so a seeker that learns
 * nothing wins a third of the games, and one that sees the secret wins them all. */
#include "fixture.h"

TestSuite(secrets, .timeout = 120, .fini = forget_answer);

#define GAME(state, view, turn)                                                                                        \
    "sides = {'seeker', 'hider'}\n"                                                                                    \
    "local function guess(secret) return choose('seeker', {1, 2, 3}) == secret and 'seeker' or 'hider' end\n"          \
    "function setup() " state " end\nfunction view(s, side) " view " end\nfunction turn(s) " turn " end\n"

/* As an equilibrium, as a best response, and in live play. */
static void expect_seeker_wins(const char *source, double chance) {
    expect_value((problem){.source = source, .precision = 1e-9}, 2 * chance - 1);
    expect_play_agrees(solve((problem){.source = source}), 600);
    const answer *found = solve((problem){.source = source, .strategies = {"best", "random"}});
    cr_expect_str_eq(found->method, "exact");
    cr_expect_float_eq(found->figures.outcomes[0], chance, 1e-12);
    expect_play_agrees(found, 600);
}

Test(secrets, a_secret_in_the_state_stays_hidden) {
    expect_seeker_wins(GAME("return {x = roll(3)}", "return {}", "return guess(s.x)"), 1.0 / 3);
}

Test(secrets, what_the_view_shows_is_known) {
    expect_seeker_wins(GAME("return {x = roll(3)}", "return s", "return guess(s.x)"), 1);
    expect_seeker_wins(GAME("return {x = roll(3)}", "return s.x == 1", "return guess(s.x)"), 2.0 / 3);
}

Test(secrets, a_roll_in_a_local_stays_hidden) {
    expect_seeker_wins(GAME("return {}", "return s", "return guess(roll(3))"), 1.0 / 3);
}

Test(secrets, a_choice_in_a_local_is_simultaneous) {
    expect_seeker_wins(GAME("return {}", "return s", "return guess(choose('hider', {1, 2, 3}))"), 1.0 / 3);
}

Test(secrets, a_choice_that_is_already_in_the_state_is_seen) {
    expect_seeker_wins(GAME("return {}", "return s", "s.x = choose('hider', {1, 2, 3}) return guess(s.x)"), 1);
}

Test(secrets, the_order_of_a_list_stays_hidden) {
    expect_seeker_wins(GAME("return {deck = shuffle({1, 2, 3})}", "return #s.deck", "return guess(s.deck[1])"),
                       1.0 / 3);
}

Test(secrets, what_only_the_other_view_shows_stays_hidden) {
    expect_seeker_wins(GAME("return {x = roll(3)}", "return {side == 'hider' and s.x}",
                            "choose('hider', {'a', 'b'}) return guess(s.x)"),
                       1.0 / 3);
}

Test(secrets, the_order_of_the_other_sides_options_stays_hidden) {
    expect_seeker_wins(
        GAME("return {deck = shuffle({1, 2, 3})}", "return {}", "choose('hider', s.deck) return guess(s.deck[1])"),
        1.0 / 3);
}

Test(secrets, so_does_whether_the_other_side_was_asked_at_all) {
    expect_seeker_wins(
        GAME("return {x = roll(3)}", "return {}", "for i = 2, s.x do choose('hider', {1, 2}) end return guess(s.x)"),
        1.0 / 3);
}

Test(secrets, a_sides_own_options_and_tags_are_known_to_it) {
    expect_seeker_wins(GAME("return {deck = shuffle({1, 2, 3})}", "return {}",
                            "return choose('seeker', s.deck) == s.deck[1] and 'seeker' or 'hider'"),
                       1);
    expect_seeker_wins(GAME("return {x = roll(3)}", "return {}", "choose('seeker', {'on'}, s.x) return guess(s.x)"), 1);
}

Test(secrets, nothing_is_seen_during_setup) {
    expect_seeker_wins(GAME("local x = roll(3) return {x = x, won = guess(x)}", "return s", "return s.won"), 1.0 / 3);
}

Test(secrets, a_side_remembers_an_earlier_view) {
    expect_seeker_wins(GAME("return {x = roll(3), turn = 1}", "return {s.turn == 2 and s.x}",
                            "s.turn = s.turn + 1 if s.turn == 5 then return guess(s.x) end"),
                       1);
}

Test(secrets, a_side_remembers_its_view_at_a_choice_of_one_option) {
    expect_seeker_wins(GAME("return {x = roll(3)}", "return {s.shown}",
                            "s.shown = s.x choose('seeker', {'on'}) s.shown = nil return guess(s.x)"),
                       1);
}

Test(secrets, a_view_in_mid_turn_without_a_choice_is_not_seen) {
    expect_seeker_wins(GAME("return {x = roll(3)}", "return {s.shown}",
                            "s.shown = s.x choose('hider', {1, 2}) s.shown = nil return guess(s.x)"),
                       1.0 / 3);
}

Test(secrets, a_side_remembers_its_own_answers) {
    expect_seeker_wins(
        GAME("return {x = roll(3), tries = 0}", "return {}",
             "s.tries = s.tries + 1 local won = guess(s.x) if won == 'seeker' or s.tries == 2 then return won end"),
        2.0 / 3);
}

Test(secrets, a_side_knows_how_many_turns_have_passed) {
    expect_seeker_wins(GAME("return {x = roll(3), turn = 0}", "return {}",
                            "s.turn = s.turn + 1 if s.turn == s.x then return guess(s.x) end"),
                       1);
}

Test(secrets, a_scripts_own_strategy_gets_the_view) {
    const char *source =
        GAME("return {x = roll(3)}", "return {}",
             "choose('hider', {1, 2}) return guess(s.x)") "strategies = {cheat = function(s) return s.x or 1 end}";
    cr_expect_float_eq(solve((problem){.source = source, .strategies = {"cheat"}})->figures.outcomes[0], 1.0 / 3,
                       1e-12);
}
