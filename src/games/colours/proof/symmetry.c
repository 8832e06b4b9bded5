#include "games/colours/proof/symmetry.h"

#include <stdlib.h>

#include "games/colours/board/notation.h"

/* Five colours have this many pairings. Eight have 764, and listing them all for each map would help nobody. */
enum { MOST_PAIRINGS_LISTED = 26 };

static const struct {
    const char *name, *words;
} maps[EK_BOARD_MAPS] = {
    [EK_HALF_TURN] = {"half_turn", "through the centre"},
    [EK_LEFT_RIGHT] = {"mirror_left_right", "from left to right"},
    [EK_TOP_BOTTOM] = {"mirror_top_bottom", "from top to bottom"},
    [EK_DIAGONAL] = {"diagonal", "in the diagonal through a1"},
    [EK_ANTIDIAGONAL] = {"antidiagonal", "in the diagonal through the top left cell"},
};

static const char *describe_swaps(const ek_grid *grid, const ek_mirror *mirror, ek_arena *arena) {
    unsigned left = 0;
    for (unsigned colour = 0; colour < grid->colours; colour++) left += mirror->partners[colour] > colour;
    const char *text = left == 0 ? "in the same colour" : "swapping", *joint = " ";
    for (unsigned colour = 0; colour < grid->colours; colour++) {
        if (mirror->partners[colour] <= colour) continue;
        text = ek_arena_format(arena, "%s%s%s with %s", text, joint, ek_paint_names[colour],
                               ek_paint_names[mirror->partners[colour]]);
        joint = --left == 1 ? " and " : ", ";
    }
    return text;
}

const char *ek_describe_plan(const ek_board *board, const ek_mirror_plan *plan, ek_arena *arena) {
    const char *opener =
        plan->opener.cell == EK_NO_CELL
            ? ""
            : ek_arena_format(arena, "playing %s and then ", ek_spell_move(&board->grid, plan->opener).text);
    return ek_arena_format(arena, "by %smirroring each move %s, %s", opener, maps[plan->mirror.map].words,
                           describe_swaps(&board->grid, &plan->mirror, arena));
}

static const char *summarise_plan(const ek_board *board, const ek_mirror_plan *plan, ek_arena *arena) {
    const char *full_board = plan->worth == EK_MIRROR_DRAWS ? "wins, or draws if the board fills"
                             : plan->cannot_fill            ? "wins, since the board cannot fill"
                                                            : "wins, as it does if the board fills";
    return ek_arena_format(arena, "The %s player always has an answer %s. So that player moves last and %s.",
                           ek_colours_outcomes[plan->side], ek_describe_plan(board, plan, arena), full_board);
}

typedef struct {
    const ek_colours_setup *setup;
    ek_arena *arena;
    ek_value *lists[2]; /* the rejected mirrors, then the strategies */
    size_t totals[2], by_map[2][2][EK_BOARD_MAPS];
    ek_board scratch;
} report;

/* Names a move by the opponent that the mirror cannot answer. */
static const char *refute(const ek_board *board, const ek_mirror *mirror, ek_arena *arena) {
    const ek_grid *grid = &board->grid;
    ek_move move = ek_unanswered_move(grid, mirror), answer = ek_mirror_move(grid, mirror, move);
    ek_spelling played = ek_spell_move(grid, move), wanted = ek_spell_move(grid, answer);
    if (answer.cell == move.cell)
        return ek_arena_format(arena, "%s has no answer, since %s is its own image", played.text,
                               ek_spell_cell(grid, move.cell).text);
    if (ek_grid_allows(grid, answer))
        return ek_arena_format(arena, "%s has no answer, since its image, %s, would touch it", played.text,
                               wanted.text);
    return ek_arena_format(arena, "%s has no answer, since its image, %s, is not legal: %s", played.text, wanted.text,
                           ek_why_illegal(board, answer).text);
}

static const char *reason_for_mover(report *work, const ek_mirror_plan *plan) {
    const ek_board *start = &work->setup->start;
    const char *side = ek_colours_outcomes[plan->side];
    if (ek_board_over(start)) return ek_arena_format(work->arena, "The %s player has no move to make.", side);
    if (plan->opener.cell == EK_NO_CELL)
        return ek_arena_format(
            work->arena, "The %s player is to move, and no move leaves the position symmetric%s.", side,
            start->counts.moves == 0 && ek_grid_cells(&start->grid) % 2 == 0 ? ": the board has no centre cell to take"
                                                                             : "");
    ek_board_copy(&work->scratch, start);
    ek_board_play(&work->scratch, plan->opener);
    return ek_arena_format(work->arena, "No move by the %s player leaves the position symmetric. After %s, %s.", side,
                           ek_spell_move(&start->grid, plan->opener).text,
                           refute(&work->scratch, &plan->mirror, work->arena));
}

static const char *reason_against(report *work, const ek_mirror_plan *plan) {
    const ek_board *start = &work->setup->start;
    if (plan->worth == EK_MIRROR_LOSES_FULL_BOARD)
        return ek_arena_format(work->arena, "It answers every move, but the %s player loses if the board fills.",
                               ek_colours_outcomes[plan->side]);
    if (plan->side == ek_board_mover(start)) return reason_for_mover(work, plan);
    return ek_arena_format(work->arena, "The move %s.", refute(start, &plan->mirror, work->arena));
}

static void list_plan(void *context, const ek_mirror_plan *plan) {
    report *work = context;
    ek_arena *arena = work->arena;
    const ek_board *start = &work->setup->start;
    bool works = plan->worth >= EK_MIRROR_DRAWS;
    work->totals[works]++;
    if (work->by_map[works][plan->side][plan->mirror.map]++ >= MOST_PAIRINGS_LISTED) return;

    ek_value *entry = ek_put_object(arena, work->lists[works], NULL);
    ek_put_text(arena, entry, "side", ek_colours_outcomes[plan->side]);
    ek_put_text(arena, entry, "board_map", maps[plan->mirror.map].name);
    ek_value *colour_map = ek_put_object(arena, entry, "colour_map");
    for (unsigned colour = 0; colour < start->grid.colours; colour++)
        ek_put_text(arena, colour_map, ek_paint_names[colour], ek_paint_names[plan->mirror.partners[colour]]);
    if (!works) {
        ek_put_text(arena, entry, "reason", reason_against(work, plan));
        return;
    }
    if (plan->opener.cell != EK_NO_CELL)
        ek_put_text(arena, entry, "first_move", ek_spell_move(&start->grid, plan->opener).text);
    ek_put_text(arena, entry, "guarantees", plan->worth == EK_MIRROR_WINS ? "win" : "draw");
    ek_put_text(arena, entry, "summary", summarise_plan(start, plan, arena));
}

static const char *summarise(const ek_colours_setup *setup, ek_arena *arena) {
    const ek_mirror_plan *plan = &setup->mirrors[setup->mirrors[EK_SECOND].worth >= setup->mirrors[EK_FIRST].worth];
    const char *side = ek_colours_outcomes[plan->side], *how = ek_describe_plan(&setup->start, plan, arena);
    switch (plan->worth) {
    case EK_MIRROR_WINS: return ek_arena_format(arena, "The %s player has a forced win, %s.", side, how);
    case EK_MIRROR_DRAWS: return ek_arena_format(arena, "The %s player can force at least a draw, %s.", side, how);
    case EK_MIRROR_LOSES_FULL_BOARD:
        return ek_arena_format(arena,
                               "No mirror strategy decides the game. The %s player always has an answer %s, but loses "
                               "if the board fills.",
                               side, how);
    default: return "No mirror strategy decides the game: each one meets a move that it cannot answer.";
    }
}

bool ek_report_symmetry(const ek_setup *base, ek_arena *arena, ek_value *reply, const ek_budget *budget,
                        ek_error *error) {
    const ek_colours_setup *setup = ek_colours_setup_of(base);
    report *work = calloc(1, sizeof *work);
    if (work == NULL) return ek_fail_memory(error);
    work->setup = setup;
    work->arena = arena;
    ek_put_text(arena, reply, "summary", summarise(setup, arena));
    work->lists[true] = ek_put_list(arena, reply, "strategies");
    work->lists[false] = ek_put_list(arena, reply, "rejected");
    bool tried = ek_try_mirrors(&setup->start, setup->full_board, list_plan, work) && !arena->failed;
    if (tried && work->totals[true] + work->totals[false] > work->lists[true]->count + work->lists[false]->count) {
        ek_value *unlisted = ek_put_object(arena, reply, "unlisted");
        ek_put_integer(arena, unlisted, "strategies", (int64_t)(work->totals[true] - work->lists[true]->count));
        ek_put_integer(arena, unlisted, "rejected", (int64_t)(work->totals[false] - work->lists[false]->count));
    }
    free(work);
    return tried && !arena->failed ? ek_budget_check(budget, error) : ek_fail_memory(error);
}
