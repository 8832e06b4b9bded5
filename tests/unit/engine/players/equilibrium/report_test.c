/* What a report says of the strategies found. */
#include <string.h>

#include "fixture.h"

TestSuite(report, .timeout = 120, .fini = forget_answer);

static const char weighted_rock[] =
    "sides = {'a', 'b'} function setup() return {} end function view(s) return s end\n"
    "local hands, beats = {'rock', 'paper', 'scissors'}, {rock = 'scissors', paper = 'rock', scissors = 'paper'}\n"
    "function turn()\n"
    "  local a, b = choose('a', hands, 'hand'), choose('b', hands, 'hand')\n"
    "  if beats[a] == b then return 'a', {points = a == 'rock' and 2 or 1} end\n"
    "  if beats[b] == a then return 'b', {points = b == 'rock' and -2 or -1} end\n"
    "  return 'draw'\n"
    "end\n";

static const char *unsettled(const answer *found) {
    static char names[200];
    ek_bytes text = {0};
    ek_value_describe(ek_get(ek_get(found->report, "equilibrium"), "may_differ"), &text);
    strncpy(names, ek_bytes_text(&text), sizeof names - 1);
    ek_bytes_free(&text);
    return names;
}

static const ek_value *row_saying(const answer *found, const char *sentence) {
    EK_EACH (row, ek_get(found->report, "policy")) {
        if (strcmp(ek_text(ek_get(row, "summary"), ""), sentence) == 0) return row;
    }
    cr_assert_fail("no row says: %s", sentence);
    return NULL;
}

Test(report, the_policy_gives_each_options_chance) {
    const answer *found = solve((problem){.source = weighted_rock, .maximise = "points", .explain = true});
    const ek_value *row = row_saying(
        found,
        "For its hand, b picks paper half of the time, rock a quarter of the time and scissors a quarter of the time.");
    const ek_value *paper = ek_at(ek_get(row, "options"), 1);
    cr_expect_str_eq(ek_text(ek_get(row, "side"), ""), "b");
    cr_expect_str_eq(ek_text(ek_get(row, "tag"), ""), "hand");
    cr_expect_str_eq(ek_text(ek_get(paper, "option"), ""), "paper");
    cr_expect_float_eq(ek_number(ek_get(paper, "probability"), 0), 0.5, 1e-12);
    cr_expect_float_eq(ek_number(ek_get(row, "reach"), 0), 1, 1e-12);
    cr_expect_float_eq(ek_find_measure(&found->figures, "points")->share, 1, 1e-12, "a draw counts 0");
}

/* The second side's strategy is the same in every equilibrium. */
Test(report, kuhn_pokers_bluff_is_told_in_words_and_the_likeliest_situation_comes_first) {
    const answer *found = solve((problem){.path = BUNDLED("kuhn-poker"), .maximise = "chips", .explain = true});
    const ek_value *bluff = row_saying(
        found, "With card 1 and facing check, second picks check two thirds of the time and bet a third of the time.");
    cr_expect_eq(ek_integer(ek_get(ek_get(bluff, "view"), "card"), 0), 1);
    row_saying(found, "With card 3 and facing bet, second always picks call.");
    double last = 1, second = 0;
    EK_EACH (row, ek_get(found->report, "policy")) {
        cr_expect_leq(ek_number(ek_get(row, "reach"), 2), last);
        last = ek_number(ek_get(row, "reach"), 2);
        if (strcmp(ek_text(ek_get(row, "side"), ""), "second") == 0) second += last;
    }
    cr_expect_eq(ek_get(found->report, "policy")->count, 12);
    cr_expect_float_eq(second, 1, 1e-12);
}

Test(report, situations_that_look_alike_are_told_apart_by_their_history) {
    const char *source = "sides = {'a', 'b'} function setup() return {x = roll(2), shown = true} end\n"
                         "function view(s) return {lamp = s.shown and s.x} end\n"
                         "function turn(s)\n"
                         "  if s.shown then s.flip, s.shown = choose('a', {'keep', 'flip'}) == 'flip', nil return end\n"
                         "  return (choose('a', {'one', 'two'}) == 'two') == ((s.x == 2) ~= s.flip) and 'a' or 'b'\n"
                         "end\n";
    const answer *found = solve((problem){.source = source, .strategies = {"best", "random"}, .explain = true});
    const ek_value *row = row_saying(found, "After it saw lamp 2, then picked flip, a always picks one.");
    cr_expect_eq(ek_get(row, "history")->count, 2);
    cr_expect_null(ek_get(row_saying(found, "With lamp 1, a always picks keep."), "history"));
}

Test(report, an_option_that_is_offered_twice_is_listed_once) {
    const char *source = "sides = {'a'} function setup() return {} end function view(s) return s end\n"
                         "function turn() return choose('a', {'a', 'draw', 'a', 'draw'}) end\n";
    const answer *found = solve((problem){.source = source, .strategies = {"best:50"}, .explain = true});
    const ek_value *row =
        row_saying(found, "The side a picks a three quarters of the time and draw a quarter of the time.");
    cr_expect_eq(ek_get(row, "options")->count, 2);
}

Test(report, reach_counts_every_visit_in_a_cycle) {
    const char *source =
        "sides = {'a', 'b'} function setup() return {} end function view(s) return s end\n"
        "function turn() if choose('a', {1, 2, 3}) == choose('b', {1, 2, 3}) then return 'b' end end\n";
    const answer *found = solve((problem){.source = source, .maximise = "turns", .explain = true});
    cr_expect_float_eq(ek_number(ek_get(ek_first(ek_get(found->report, "policy")), "reach"), 0), 3, 1e-9);
}

Test(report, it_names_the_figures_that_other_equilibria_may_change) {
    const answer *found = solve((problem){.path = BUNDLED("kuhn-poker"), .maximise = "chips"});
    cr_expect_str_eq(unsettled(found), "outcomes, turns");
    cr_expect_not_null(strstr(found->summary, "other figures for who wins and turns."), "%s", found->summary);
    cr_expect_not_null(strstr(found->summary, "between -0.0556 and -0.0555"), "%s", found->summary);
    cr_expect_null(strstr(found->summary, "exact"));
    cr_expect_str_eq(unsettled(solve((problem){.path = BUNDLED("liars-dice"), .rule = "faces", .setting = 4})),
                     "turns");
}

Test(report, a_unique_equilibrium_has_no_such_caveat) {
    const answer *found = solve((problem){.source = weighted_rock, .maximise = "points"});
    cr_expect_eq(ek_get(ek_get(found->report, "equilibrium"), "may_differ")->count, 0);
    cr_expect_null(strstr(found->summary, "Other ways"));
}

#define SURE_WIN(gold)                                                                                                 \
    "sides = {'a'} function setup() return {x = roll(2)} end function view() return {} end\n"                          \
    "function turn(s) local pick = choose('a', {1, 2, 3}) return pick < 3 and 'a' or 'draw', {gold = " gold "} end\n"

Test(report, a_best_response_warns_where_its_ties_decide_a_measure) {
    cr_expect(ek_warnings_have(&solve((problem){.source = SURE_WIN("pick + s.x")})->warnings, "tie-break"));
    cr_expect_null(solve((problem){.source = SURE_WIN("pick // 3 + s.x")})->warnings.first);
    cr_expect_null(solve((problem){.source = SURE_WIN("pick + s.x"), .maximise = "gold"})->warnings.first);
}

/* Any other bits here mean other games for a seed, and so a new EK_ENGINE_VERSION. */
Test(report, the_answer_is_the_same_on_every_machine) {
    const answer *found = solve((problem){.path = BUNDLED("liars-dice"), .rule = "faces", .setting = 4});
    cr_expect(found->low == 0x1.fcdd4c68788a7p-5 && found->high == 0x1.01300ce482cc4p-4, "%a %a", found->low,
              found->high);
}
