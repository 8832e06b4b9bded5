#include <string.h>

#include "fixture.h"

TestSuite(calls, .timeout = 120);

Test(calls, faulty_draws_are_refused) {
    expect_fault(TURN("roll()"), 3, "not nothing");
    expect_fault(TURN("roll(2.5)"), 3, "not 2.5");
    expect_fault(TURN("roll('6')"), 3, "not \"6\"");
    expect_fault(TURN("roll(1, 6)"), 3, "too many arguments");
    expect_fault(TURN("spin{}"), 3, "empty list");
    expect_fault(TURN("spin{0, 0}"), 3, "above 0");
    expect_fault(TURN("spin{1, -1}"), 3, "not -1");
    expect_fault(TURN("spin{0.5, 0.5}"), 3, "not 0.5");
    expect_fault(TURN("spin{math.maxinteger, 1}"), 3, "less than 2^63");
    expect_fault(TURN("spin{red = 1}"), 3, "without names or holes");
    expect_fault(TURN("take{x = 0}"), 3, "empty bag");
    expect_fault(TURN("take{'ace', 'king'}"), 3, "counts");
    expect_fault(TURN("take(s.deck)"), 3, "not nil");
}

Test(calls, faulty_choices_are_refused) {
    expect_fault(TURN("choose('c', {1})"), 3, "Choose from a or b");
    expect_fault(TURN("choose('draw', {1})"), 3, "name of a side");
    expect_fault(TURN("choose('a', {})"), 3, "empty list");
    expect_fault(TURN("choose('a', {1, nil, 3})"), 3, "without names or holes");
    expect_fault(TURN("choose('a', 1, 2)"), 3, "list of options");
}

Test(calls, take_empties_a_bag_one_by_one) {
    expect_outcome(SCRIPT("", "{bag = {x = 2, y = 1, [7] = 3, z = 0}, got = {x = 0, y = 0, [7] = 0}, n = 0}",
                          "local key = take(s.bag) s.got[key], s.n = s.got[key] + 1, s.n + 1 "
                          "if s.n == 6 then return s.got.x == 2 and s.got[7] == 3 and s.bag.y == 0 and 'a' or 'b' end"),
                   "a");
}

Test(calls, faulty_endings_are_refused) {
    expect_fault(TURN("return 'c'"), 3, "Choose from a, b or draw");
    expect_fault(TURN("return true"), 3, "turn returned true");
    expect_fault(TURN("s.n = 1 return s"), 3, "Return nothing to play on");
    expect_fault(TURN("return {}"), 3, "at least one side");
    expect_fault(TURN("return {'a', 'a'}"), 3, "twice");
    expect_fault(TURN("return {'a', 'draw'}"), 3, "share a win");
    expect_fault(TURN("return 'a', 3"), 3, "table of named integers");
    expect_fault(TURN("return 'a', {3}"), 3, "cannot name a measure");
    expect_fault(TURN("return 'a', {m = 0.5}"), 3, "whole number");
    expect_fault(TURN("return 'a', {m = 2^31 + 1}"), 3, "2^31");
    expect_fault(TURN("return 'a', {}, {}"), 3, "3 values");
    expect_fault(TURN("local m = {} for i = 1, 33 do m['m' .. i] = i end return 'a', m"), 3, "limit is 32");
}

Test(calls, false_and_nil_play_on) {
    played game =
        play_both_ways(SCRIPT("", "{n = 0}", "s.n = s.n + 1 return s.n == 3 and 'draw', {n = s.n}"), NULL, NULL);
    cr_expect_str_eq(game.outcome, "draw");
    cr_expect_eq(game.turns, 3);
}

#define OWN(strategy, body)                                                                                            \
    SCRIPT("strategies = {own = function(s, options, side, tag) " strategy " end}", "{n = 0}", body)

static void expect_own(const char *source, const char *outcome, const char *fault) {
    played game = play_both_ways(source, NULL, "own");
    cr_expect(strcmp(game.outcome, outcome) == 0 && strstr(game.error.detail, fault) != NULL, "%s\ngave \"%s\" %s",
              source, game.outcome, game.error.detail);
}

Test(calls, a_strategy_sees_the_state_in_mid_turn_with_the_side_and_tag) {
    expect_own(OWN("return s.n == 0.5 and side == 'b' and tag == 'why' and 'a' or 'b'",
                   "s.n = 0.5 local pick = choose('b', {'b', 'a'}, 'why') s.n = 0 return pick"),
               "a", "");
}

Test(calls, a_strategy_may_return_false_and_may_reorder_its_options) {
    expect_own(OWN("return false", "return choose('a', {true, false}) and 'b' or 'a'"), "a", "");
    expect_own(OWN("table.sort(options) return options[1]",
                   "local list = {'b', 'a'} local pick = choose('a', list) assert(list[1] == 'b') return pick"),
               "a", "");
}

Test(calls, a_strategy_may_change_nothing) {
    expect_own(OWN("s.n = 1 return 1", "choose('a', {1, 2})"), "", "changed the state");
    expect_own(OWN("options[1].x = 1 return options[1]", "choose('a', {{}, {}})"), "",
               "changed the state or an option");
    expect_own(OWN("return take{1}", "choose('a', {1, 2})"), "", "not take");
    expect_own(OWN("return choose('a', options)", "choose('a', {1, 2})"), "", "not choose");
}

Test(calls, a_strategy_must_return_an_option) {
    expect_own(OWN("return 1", "choose('a', {'x', 'y'})"), "",
               "returned 1, which is not one of the options {\"x\", \"y\"}");
}

Test(calls, a_strategys_rolls_leave_the_dice_alone) {
    const char *source = OWN("roll(6) spin{1, 1} return 1", "choose('a', {1}) s.n = s.n * 2 + roll(2)");
    played own = play_both_ways(source, NULL, "own"), random = play_both_ways(source, NULL, NULL);
    cr_expect_eq(own.turns, 50);
    cr_expect_str_eq(own.state, random.state);
}

Test(calls, a_silent_turn_gets_a_plain_account) {
    played game = play_both_ways(TURN("roll(1) spin{0, 1} take{x = 1} choose('b', {{1, 2}}) return 'a'"), NULL, NULL);
    cr_expect_str_eq(game.words, "Rolled 1 on a d1. Spun 2. Drew \"x\". b had to choose {1, 2}.");
}

Test(calls, the_scripts_words_replace_the_plain_account) {
    played game = play_both_ways(TURN("roll(6) say('Up', 3) roll(6) say('\\255\\n!') return 'a'"), NULL, NULL);
    cr_expect_str_eq(game.words, "Up 3 ? !");
}

Test(calls, a_flood_of_words_is_cut_short_and_says_so) {
    played game = play_both_ways(TURN("for i = 1, 1e4 do say('word') end return 'a'"), NULL, NULL);
    cr_expect_str_eq(game.words + 4000, " ...");
}

Test(calls, long_words_are_cut_between_characters) {
    played game = play_both_ways(TURN("say('x' .. ('\xC3\xA9'):rep(3000)) return 'a'"), NULL, NULL);
    cr_expect_str_eq(game.words + 3997, "\xC3\xA9 ...");
}

Test(calls, print_is_say_and_does_nothing_while_loading) {
    cr_expect_str_eq(play_both_ways(SCRIPT("print('x')", "{}", "print('Up', 3) return 'a'"), NULL, NULL).words, "Up 3");
}

static void expect_same_play(const char *one, const char *other) {
    played game = play_both_ways(one, NULL, NULL);
    cr_expect_eq(game.turns, 50, "%s", game.error.detail);
    cr_expect_str_eq(game.state, play_both_ways(other, NULL, NULL).state);
}

Test(calls, random_and_shuffle_are_rolls) {
    expect_same_play(TURN("s[#s + 1] = math.random(6) * math.random(-2, 2.0)"),
                     TURN("s[#s + 1] = roll(6) * (roll(5) - 3)"));
    expect_same_play(
        SCRIPT("", "{1, 2, 3, 4, 5, 6, 7}", "assert(shuffle(s) == s and #shuffle{} == 0)"),
        SCRIPT("", "{1, 2, 3, 4, 5, 6, 7}", "for i = 7, 2, -1 do local j = roll(i) s[i], s[j] = s[j], s[i] end"));
}

Test(calls, faulty_random_and_shuffle_are_refused) {
    expect_fault(TURN("math.random()"), 3, "math.random(100) <= 30");
    expect_fault(TURN("math.random(0)"), 3, "from 1 to 0, and there is none");
    expect_fault(TURN("math.random(1, 2.5)"), 3, "not 2.5");
    expect_fault(TURN("math.random(math.mininteger, math.maxinteger)"), 3, "too many");
    expect_fault(TURN("shuffle{ace = 4}"), 3, "use take or deal");
    expect_fault(SCRIPT("local deck = {1, 2}", "{}", "shuffle(deck)"), 3, "made outside");
}

Test(calls, faulty_counts_are_refused) {
    expect_fault(TURN("count()"), 3, "cannot name a measure");
    expect_fault(TURN("count('turns')"), 3, "cannot name a measure");
    expect_fault(TURN("count('x', 0.5)"), 3, "not 0.5");
    expect_fault(TURN("count('x', s.missing)"), 3, "not nil");
    expect_fault(TURN("count('x', 2^31 + 1)"), 3, "2^31");
    expect_fault(TURN("count('x', 2^30)"), 3, "the counter \"x\" overflows");
    expect_fault(TURN("for i = 1, 513 do count('x' .. i) end"), 3, "\"x513\" is one counter too many");
    expect_own(OWN("count('x') return 1", "choose('a', {1, 2})"), "", "not count");
}

Test(calls, a_newer_call_yields_to_the_scripts_own_name) {
    expect_outcome(SCRIPT("dice = dice or 2 count = 3", "{}", "return dice + count == 5 and 'a'"), "a");
    expect_outcome(SCRIPT("local was = type(deal) function deal() end", "{}", "return was == 'nil' and 'a'"), "a");
    expect_outcome(SCRIPT("local was = type(next) _G['next'] = 1", "{}", "return was == 'nil' and 'a'"), "a");
    expect_outcome(SCRIPT("local shuffle = shuffle or function() return 'a' end", "{}", "return shuffle()"), "a");
    expect_outcome(SCRIPT("math.random = math.random or function() return 'a' end", "{}", "return math.random()"), "a");
}

Test(calls, a_local_or_a_key_does_not_hide_a_call) {
    expect_outcome(SCRIPT("rules = {dice = 2} do local count = 0 count = count + 1 end", "{}",
                          "count('x') return #dice(rules.dice, 6) == 2 and 'a'"),
                   "a");
}

/* Past 255 constants Lua reaches a global by other instructions. */
Test(calls, a_name_yields_in_a_long_script_too) {
    ek_bytes source = {0};
    ek_bytes_add_text(&source, "local t = {");
    for (int i = 0; i < 300; i++) ek_bytes_format(&source, "'c%d', ", i);
    ek_bytes_add_text(&source, "} " SCRIPT("local was = type(dice) dice = 1", "{}", "return was == 'nil' and 'a'"));
    expect_outcome(ek_bytes_text(&source), "a");
    ek_bytes_free(&source);
}

Test(calls, ignored_measures_and_shuffles_are_noticed) {
    cr_expect_eq(play_both_ways(TURN("return nil, {x = s.x and 1 or 2}"), NULL, NULL).notices,
                 EK_NOTICE_MEASURES_IGNORED);
    cr_expect_eq(play_both_ways(TURN("return s.won and 'a' or nil, {x = 1}"), NULL, NULL).notices, 0);
    cr_expect_eq(play_both_ways(TURN("shuffle{1, 2}"), NULL, NULL).notices, EK_NOTICE_SHUFFLED);
}
