/* The rules as data, and the position that they and the opening lead to. */
#include <math.h>
#include <stdio.h>

#include "games/colours/board/notation.h"
#include "games/colours/colours.h"
#include "games/colours/play/instance.h"
#include "games/colours/play/narration.h"
#include "games/colours/play/playout.h"

enum { FIRST_LOSES, SECOND_LOSES, DRAW, LAST_MOVER_WINS };

static const ek_value full_board_values[] = {
    [FIRST_LOSES] = {.kind = EK_TEXT, .text = "first_loses"},
    [SECOND_LOSES] = {.kind = EK_TEXT, .text = "second_loses"},
    [DRAW] = {.kind = EK_TEXT, .text = "draw"},
    [LAST_MOVER_WINS] = {.kind = EK_TEXT, .text = "last_mover_wins"},
};

static const ek_rule rules[] = {
    {.name = "width",
     .meaning = "cells from left to right",
     .type = EK_RULE_INTEGER,
     .initial = {.kind = EK_INTEGER, .integer = 8},
     .min = 1,
     .max = EK_MAX_BOARD_SIDE},
    {.name = "height",
     .meaning = "cells from bottom to top",
     .type = EK_RULE_INTEGER,
     .initial = {.kind = EK_INTEGER, .integer = 8},
     .min = 1,
     .max = EK_MAX_BOARD_SIDE},
    {.name = "colours",
     .meaning = "how many of red, blue, green, yellow, purple, orange, brown and pink are in play",
     .type = EK_RULE_INTEGER,
     .initial = {.kind = EK_INTEGER, .integer = 4},
     .min = 1,
     .max = EK_MAX_PAINTS},
    {.name = "borders",
     .meaning = "whether red lies along the left, blue the top, green the right and yellow the bottom",
     .type = EK_RULE_BOOLEAN,
     .initial = {.kind = EK_BOOLEAN, .boolean = true},
     .min = -INFINITY,
     .max = INFINITY},
    {.name = "full_board",
     .meaning = "the result when every cell is painted",
     .type = EK_RULE_TEXT,
     .initial = {.kind = EK_TEXT, .text = "first_loses"},
     .min = -INFINITY,
     .max = INFINITY,
     .values = full_board_values,
     .value_count = EK_COUNT(full_board_values)},
    {.name = "opening",
     .meaning = "moves already made, such as \"e4 red\"; a1 is the bottom left cell",
     .type = EK_RULE_LIST,
     .items = EK_TEXT_ITEMS,
     .initial = {.kind = EK_LIST},
     .min = -INFINITY,
     .max = INFINITY,
     .fixed = true},
};

static const ek_own_strategy strategies[] = {
    {.name = "mirror",
     .meaning = "answers each move with its image in the board's best symmetry, or at random where it cannot",
     .lapse_measure = EK_MIRROR_LAPSES},
};

static const char *const measures[] = {EK_DEAD_CELLS, EK_MIRROR_LAPSES};

static size_t full_board_outcome(const ek_value *rule, unsigned cells) {
    if (ek_value_equal(rule, &full_board_values[FIRST_LOSES])) return EK_SECOND;
    if (ek_value_equal(rule, &full_board_values[SECOND_LOSES])) return EK_FIRST;
    if (ek_value_equal(rule, &full_board_values[DRAW])) return EK_DRAW;
    return cells % 2 == 1 ? EK_FIRST : EK_SECOND;
}

static bool read_legal_move(const ek_board *board, const char *typed, ek_move *move, ek_error *error) {
    if (!ek_read_move(&board->grid, typed, move, error)) return false;
    if (ek_grid_allows(&board->grid, *move)) return true;
    return ek_fail(error, EK_BAD_REQUEST, NULL, "is not legal: %s.%s", ek_why_illegal(board, *move).text,
                   ek_board_over(board) ? " The game is already over by then." : "");
}

/* Leaves each move in its clean spelling. */
static bool play_opening(ek_colours_setup *setup, ek_value *opening, ek_error *error) {
    ek_board *board = &setup->start;
    for (ek_value *typed = opening->first; typed != NULL; typed = typed->next) {
        ek_move move = {0};
        if (!read_legal_move(board, typed->text, &move, error)) {
            char field[sizeof error->field];
            snprintf(field, sizeof field, "rules.opening[%u]", board->counts.moves);
            return ek_fail(error, EK_BAD_REQUEST, field, "Move %u of the opening, \"%.60s\", %s",
                           board->counts.moves + 1, typed->text, error->detail);
        }
        ek_board_play(board, move);
        typed->text = ek_arena_text(&setup->base.arena, ek_spell_move(&board->grid, move).text);
    }
    return true;
}

/* What the kernel, the searches and `mirror` need to know of the position after the opening. */
static bool study_start(ek_colours_setup *setup, ek_error *error) {
    const ek_board *start = &setup->start;
    uint16_t *open_cells = ek_arena_alloc(&setup->base.arena, start->counts.open_cells + 1, sizeof *open_cells);
    setup->quick_outcome = ek_arena_alloc(&setup->base.arena, 1, sizeof *setup->quick_outcome);
    if (setup->base.arena.failed || !ek_best_mirrors(start, setup->full_board, setup->mirrors))
        return ek_fail_memory(error);
    ek_list_open_cells(&start->grid, open_cells);
    setup->open_cells = open_cells;
    *setup->quick_outcome = EK_NOT_SEARCHED;
    setup->cells_at_risk = ek_grid_count_at_risk(&start->grid);
    if (setup->cells_at_risk == 0 || start->counts.open_cells > EK_LAYOUT_CELLS) return true;
    setup->layout = ek_layout_new(&start->grid, &setup->base.arena);
    return setup->layout != NULL || ek_fail_memory(error);
}

static bool open_setup(ek_setup *base, ek_value *given, const ek_budget *budget, ek_error *error) {
    ek_colours_setup *setup = (ek_colours_setup *)base;
    ek_board_clear(&setup->start, (unsigned)ek_get(given, "width")->integer, (unsigned)ek_get(given, "height")->integer,
                   (unsigned)ek_get(given, "colours")->integer, ek_is_true(ek_get(given, "borders")));
    setup->full_board = full_board_outcome(ek_get(given, "full_board"), ek_grid_cells(&setup->start.grid));
    if (!play_opening(setup, ek_get_mutable(given, "opening"), error)) return false;

    base->side_count = 2;
    base->outcome_count = EK_COUNT(ek_colours_outcomes);
    for (size_t i = 0; i < base->outcome_count; i++) base->outcomes[i] = ek_colours_outcomes[i];
    base->choosers = 1U << EK_FIRST | 1U << EK_SECOND;
    base->measures = measures;
    base->measure_count = EK_COUNT(measures);
    base->turns_before = setup->start.counts.moves;
    return study_start(setup, error) && ek_budget_check(budget, error);
}

const ek_game ek_colours_game = {
    .name = "five-colours",
    .title = "Five colours",
    .description = "Two players take turns to put any colour on an empty cell that shares no edge with that colour. A "
                   "player who cannot move while cells are empty loses.",
    .picture = "board",
    .rules = rules,
    .rule_count = EK_COUNT(rules),
    .strategies = strategies,
    .strategy_count = EK_COUNT(strategies),
    .max_turns = 1000000,
    .solve_strategy = "best",
    .traits = {.declares_open = true, .suits_search = true},
    .setup_size = sizeof(ek_colours_setup),
    .open = open_setup,
    .open_instance = ek_colours_open_instance,
    .close_instance = ek_colours_close_instance,
    .begin = ek_colours_begin,
    .turn = ek_colours_turn,
    .save = ek_colours_save,
    .load = ek_colours_load,
    .show_state = ek_colours_show_state,
    .playout = ek_colours_playout,
    .kernel = &ek_colours_kernel,
    .expander = &ek_colours_expander,
    .best_player = ek_colours_best_player,
    .prover = &ek_colours_prover,
};
