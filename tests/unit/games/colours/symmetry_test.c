#include <criterion/criterion.h>
#include <string.h>

#include "plain.h"

TestSuite(symmetry, .fini = tidy_up, .timeout = 120);

static const ek_value *symmetry_of(rules given) {
    const ek_setup *setup = open_rules(given);
    ek_value *reply = ek_put_object(&arena, NULL, NULL);
    if (!ek_report_copying(setup, &arena, reply, &budget, &error)) cr_assert_fail("%s", error.detail);
    return reply;
}

static plain_move image_of(const plain_game *game, const ek_value *mirror, plain_move move) {
    const char *map = text_at(mirror, "board_map");
    int width = game->rules.width, column = move.cell % width, row = move.cell / width;
    int far_column = width - 1 - column, far_row = game->rules.height - 1 - row;
    int cell = strcmp(map, "half_turn") == 0           ? far_row * width + far_column
               : strcmp(map, "mirror_left_right") == 0 ? row * width + far_column
               : strcmp(map, "mirror_top_bottom") == 0 ? far_row * width + column
               : strcmp(map, "diagonal") == 0          ? column * width + row
                                                       : far_column * width + far_row;
    const ek_value *partners = ek_get(mirror, "colour_map");
    const char *partner = ek_at(partners, (size_t)move.colour)->text;
    int colour = 0;
    for (const ek_value *named = partners->first; strcmp(named->name, partner) != 0; named = named->next) colour++;
    return (plain_move){cell, colour};
}

enum { NOTHING, A_DRAW, A_WIN };

/* The worst that any line does to the mirror, with its opponent to move. Moves and their answers commute, so it is
 * enough to play each set of them in one order. */
static int worst_line(plain_game *game, const ek_value *mirror, int from_cell) {
    plain_move moves[8 * PLAIN_CELLS];
    int count = plain_moves(game, moves), worst = A_WIN;
    if (count == 0)
        return plain_outcome(game) == DRAW ? A_DRAW : plain_outcome(game) == game->moves % 2 ? NOTHING : A_WIN;
    for (int i = 0; i < count && worst != NOTHING; i++) {
        plain_move answer = image_of(game, mirror, moves[i]);
        plain_play(game, moves[i]);
        int line = plain_legal(game, answer) ? A_WIN : NOTHING;
        if (line == A_WIN && moves[i].cell >= from_cell && moves[i].cell < answer.cell) {
            plain_play(game, answer);
            line = worst_line(game, mirror, moves[i].cell);
            plain_undo(game, answer);
        }
        plain_undo(game, moves[i]);
        if (line < worst) worst = line;
    }
    return worst;
}

static int worth_after(plain_game *game, const ek_value *mirror, plain_move opener) {
    if (!plain_legal(game, opener)) return NOTHING;
    plain_play(game, opener);
    int worth = worst_line(game, mirror, 0);
    plain_undo(game, opener);
    return worth;
}

/* For the side to move, after the best of all its moves. */
static int true_worth(plain_game *game, const ek_value *mirror) {
    if (strcmp(text_at(mirror, "side"), outcome_names[game->moves % 2]) != 0) return worst_line(game, mirror, 0);
    plain_move moves[8 * PLAIN_CELLS];
    int best = NOTHING;
    for (int i = 0, count = plain_moves(game, moves); i < count; i++) {
        int worth = worth_after(game, mirror, moves[i]);
        if (worth > best) best = worth;
    }
    return best;
}

/* Gives the number of strategies. */
static unsigned confirm_every_claim(plain_game game) {
    const ek_value *reply = symmetry_of(plain_rules(&game));
    bool right = true;
    EK_EACH (mirror, ek_get(reply, "strategies")) {
        int claimed = strcmp(text_at(mirror, "guarantees"), "win") == 0 ? A_WIN : A_DRAW;
        const char *opener = ek_text(ek_get(mirror, "first_move"), NULL);
        right &= claimed == true_worth(&game, mirror);
        right &= opener == NULL || claimed == worth_after(&game, mirror, plain_read(&game, opener));
    }
    EK_EACH (mirror, ek_get(reply, "rejected"))
        right &= true_worth(&game, mirror) == NOTHING && ek_get(mirror, "reason") != NULL;
    if (!right) cr_assert_fail("%s", describe(plain_rules(&game)));
    unsigned count = ek_get(reply, "strategies")->count;
    tidy_up();
    return count;
}

Test(symmetry, every_claim_holds_against_every_line_on_small_boards) {
    unsigned strategies = 0;
    for (int variant = 0; variant < 5 * 8; variant++) {
        rules given = {
            .colours = 1 + variant / 8, .no_borders = variant & 4, .full_board = full_board_rules[variant % 4]};
        int cells = given.colours <= 2 ? 16 : given.colours <= 4 ? 9 : 6;
        for (given.width = 1; given.width <= 5; given.width++) {
            for (given.height = 1; given.height <= 5 && given.width * given.height <= cells; given.height++)
                strategies += confirm_every_claim(plain_new(given));
        }
    }
    cr_expect_gt(strategies, 1000);
}

Test(symmetry, every_claim_holds_against_every_line_after_random_openings) {
    ek_random random = ek_random_stream(1, EK_STREAM_DICE, 0);
    unsigned strategies = 0;
    for (int round = 0; round < 600; round++) {
        plain_game game =
            plain_new((rules){2 + (int)ek_random_below(&random, 3), 1 + (int)ek_random_below(&random, 4), 1 + round % 4,
                              round % 3 == 0, .full_board = full_board_rules[round / 4 % 4]});
        plain_play_down_to(&game, (int)ek_random_below(&random, 9), &random);
        strategies += confirm_every_claim(game);
    }
    cr_expect_gt(strategies, 500);
}

Test(symmetry, the_default_board_falls_to_the_half_turn_with_opposite_colours_swapped) {
    const ek_value *reply = symmetry_of((rules){0}), *found = ek_first(ek_get(reply, "strategies"));
    cr_expect_str_eq(text_at(reply, "summary"),
                     "The second player has a forced win, by mirroring each move through the "
                     "centre, swapping red with green and blue with yellow.");
    cr_expect_eq(ek_get(reply, "strategies")->count, 1);
    cr_expect_eq(ek_get(reply, "rejected")->count, 2 * 5 * 10 - 1);
    cr_expect_str_eq(text_at(found, "side"), "second");
    cr_expect_str_eq(text_at(found, "board_map"), "half_turn");
    cr_expect_str_eq(text_at(ek_get(found, "colour_map"), "red"), "green");
    cr_expect_str_eq(text_at(ek_get(found, "colour_map"), "yellow"), "blue");
    cr_expect_str_eq(text_at(found, "guarantees"), "win");
}

static const char *first_reason(rules given, const char *side) {
    EK_EACH (mirror, ek_get(symmetry_of(given), "rejected"))
        if (strcmp(text_at(mirror, "side"), side) == 0) return text_at(mirror, "reason");
    return "(none)";
}

Test(symmetry, a_drawn_full_board_leaves_the_mirror_a_draw) {
    const ek_value *reply = symmetry_of((rules){.full_board = "draw"});
    cr_expect_str_eq(text_at(ek_first(ek_get(reply, "strategies")), "guarantees"), "draw");
}

Test(symmetry, a_full_board_that_loses_defeats_the_mirror) {
    cr_expect_str_eq(first_reason((rules){.full_board = "second_loses"}, "second"),
                     "It answers every move, but the second player loses if the board fills.");
}

Test(symmetry, an_odd_board_defeats_both_sides_and_says_how) {
    rules odd = {.width = 7, .height = 7};
    cr_expect_eq(ek_get(symmetry_of(odd), "strategies")->count, 0);
    cr_expect_str_eq(first_reason(odd, "second"), "The move d4 red has no answer, since d4 is its own image.");
    cr_expect_str_eq(first_reason(odd, "first"),
                     "No move by the first player leaves the position symmetric. After d4 red, d3 green has no answer, "
                     "since its image, d5 red, is not legal: d5 touches d4, which is red.");
}

Test(symmetry, a_fifth_colour_lets_the_first_player_take_the_centre) {
    const ek_value *found =
        ek_first(ek_get(symmetry_of((rules){99, 99, 5, .full_board = "second_loses"}), "strategies"));
    cr_expect_str_eq(text_at(found, "side"), "first");
    cr_expect_str_eq(text_at(found, "first_move"), "ax50 purple");
}

Test(symmetry, eight_colours_list_a_bounded_number_and_count_the_rest) {
    const ek_value *reply = symmetry_of((rules){100, 100, 8, true, .opening = NULL}),
                   *unlisted = ek_get(reply, "unlisted");
    int64_t listed = ek_get(reply, "strategies")->count + ek_get(reply, "rejected")->count;
    cr_expect_lt(listed, 400);
    cr_expect_eq(listed + ek_get(unlisted, "strategies")->integer + ek_get(unlisted, "rejected")->integer, 2 * 5 * 764);
}
