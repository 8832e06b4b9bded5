#include <criterion/criterion.h>
#include <string.h>

#include "fixture.h"

TestSuite(opening, .fini = tidy_up, .timeout = 120);

static const char *echo(rules given) { return ek_at(ek_get(open_rules(given)->rules, "opening"), 0)->text; }

static void expect_refusal(rules given, const char *field, const char *detail) {
    cr_assert_null(try_open(given), "%s", describe(given));
    cr_expect_eq(error.code, EK_BAD_REQUEST);
    cr_expect_str_eq(error.field, field);
    cr_expect_not_null(strstr(error.detail, detail), "\"%s\" lacks \"%s\"", error.detail, detail);
}

Test(opening, is_understood_as_people_type_it_and_echoed_cleanly) {
    const char *spellings[] = {"e4 red",  "E4 Red", "e4:red",  "  e4   RED ", "e4red",        "e4=red",
                               "e4: red", "red e4", "e 4 red", "e04-red",     "e4\xc2\xa0red"};
    for (size_t i = 0; i < EK_COUNT(spellings); i++) cr_expect_str_eq(echo((rules){.opening = spellings[i]}), "e4 red");
}

Test(opening, file_aa_follows_z) {
    cr_expect_str_eq(echo((rules){100, 100, .opening = "AA2 red"}), "aa2 red");
    cr_expect_str_eq(echo((rules){100, 100, .opening = "cv100 red"}), "cv100 red");
    expect_refusal((rules){100, 100, .opening = "z2 red,aa2 red"}, "rules.opening[1]", "aa2 touches z2");
}

Test(opening, names_a_repeated_cell_with_its_place) {
    expect_refusal((rules){.opening = "e4 red,d5 green,E4 blue"}, "rules.opening[2]",
                   "Move 3 of the opening, \"E4 blue\", is not legal: e4 is already red.");
}

Test(opening, names_the_neighbour_that_forbids_a_colour) {
    expect_refusal((rules){.opening = "e4 red,e5 red"}, "rules.opening[1]", "e5 touches e4, which is red");
}

Test(opening, names_the_border_that_forbids_a_colour) {
    expect_refusal((rules){.opening = "a4 red"}, "rules.opening[0]", "the red border along the left");
    expect_refusal((rules){.opening = "d8 blue"}, "rules.opening[0]", "the blue border along the top");
    expect_refusal((rules){.opening = "h4 green"}, "rules.opening[0]", "the green border along the right");
    expect_refusal((rules){.opening = "d1 yellow"}, "rules.opening[0]", "the yellow border along the bottom");
    cr_expect_str_eq(echo((rules){.no_borders = true, .opening = "a4 red"}), "a4 red");
}

Test(opening, off_the_board_says_where_the_board_is) {
    const char *moves[] = {"i1 red", "a9 red", "b0 red", "b99999999999999999999 red", "zzzzzzzzzzzzzzzzzzzz1 red"};
    for (size_t i = 0; i < EK_COUNT(moves); i++)
        expect_refusal((rules){.opening = moves[i]}, "rules.opening[0]",
                       "off the board, whose cells run from a1 to h8");
}

Test(opening, an_unknown_colour_gets_a_suggestion) {
    expect_refusal((rules){.opening = "e4 gren"}, "rules.opening[0]", "Did you mean \"green\"?");
}

Test(opening, a_colour_that_is_not_in_play_names_the_rule) {
    expect_refusal((rules){.opening = "e4 purple"}, "rules.opening[0]", "needs colours to be at least 5");
}

Test(opening, what_is_no_move_gets_an_example) {
    const char *moves[] = {"e4", "red", " ", "4e red", "e4 red d5 green", "e4 1", "e4.5 red", "\u04354 red"};
    for (size_t i = 0; i < EK_COUNT(moves); i++)
        expect_refusal((rules){.opening = moves[i]}, "rules.opening[0]", "such as \"b2 red\"");
}

static const char full_2x2[] = "a1 blue,b1 red,b2 yellow,a2 green";

Test(opening, may_not_go_on_after_the_end) {
    expect_refusal((rules){2, 2, .opening = "a1 blue,b1 red,b2 yellow,a2 green,a1 green"}, "rules.opening[4]",
                   "already over");
}

Test(opening, that_ends_the_game_gives_that_result) {
    const size_t outcomes[] = {SECOND, FIRST, DRAW, SECOND};
    for (size_t rule = 0; rule < 4; rule++) {
        const ek_setup *setup = open_rules((rules){2, 2, .full_board = full_board_rules[rule], .opening = full_2x2});
        const ek_lineup *random = lineup_of(setup, "random", "random");
        const ek_tally *live = play_live(setup, random, 5, 1), *quick = play_in_kernel(setup, random, 5, 1);
        cr_expect(share(live, outcomes[rule]) == 1 && mean(live, "turns") == 4);
        cr_expect(share(quick, outcomes[rule]) == 1 && mean(quick, "turns") == 4);
        const ek_value *proof = prove_best(setup, EK_PROOF_AUTO, true);
        cr_expect_str_eq(text_at(proof, "winner"), outcome_names[outcomes[rule]]);
        cr_expect_eq(ek_get(proof, "best_move")->kind, EK_NULL);
        cr_expect_eq(ek_get(proof, "moves")->count, 0);
    }
}

Test(opening, counts_towards_the_turns) {
    const ek_setup *setup = open_rules((rules){3, 3, 5, .opening = "b2 red,a1 purple"});
    cr_expect_eq(mean(play_live(setup, lineup_of(setup, "random", "random"), 10, 100), "turns"), 9);
}
