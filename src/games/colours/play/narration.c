#include "games/colours/play/narration.h"

#include <stdarg.h>
#include <stdio.h>

#include "games/colours/board/notation.h"
#include "games/colours/play/instance.h"

/* A picture after every move of a larger board would take a replay past the limit on a reply's size. */
enum { MOST_CELLS_ALWAYS_SHOWN = 4096, MOVES_BETWEEN_PICTURES = 100 };

static const char *const side_titles[] = {"First", "Second"};

__attribute__((format(printf, 2, 3))) static void say(ek_oracle *oracle, const char *format, ...) {
    char sentence[160];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    oracle->say(oracle, sentence);
}

static void narrate_end(const ek_colours_setup *setup, const ek_board *board, ek_oracle *oracle) {
    if (!ek_board_over(board)) return;
    if (ek_board_dead_cells(board) > 0) {
        say(oracle, "%s cannot move, and loses.", side_titles[ek_board_mover(board)]);
    } else if (setup->full_board == EK_DRAW) {
        say(oracle, "The board is full, which is a draw.");
    } else {
        say(oracle, "The board is full, so %s wins.", ek_colours_outcomes[setup->full_board]);
    }
}

void ek_narrate_start(const ek_colours_setup *setup, ek_oracle *oracle) {
    const ek_board *start = &setup->start;
    if (start->counts.moves > 0)
        say(oracle, "The opening ends with move %u, %s.", start->counts.moves,
            ek_spell_move(&start->grid, start->counts.last).text);
    narrate_end(setup, start, oracle);
}

void ek_narrate_move(const ek_colours_setup *setup, const ek_board *after, const ek_undo *changes, bool lapsed,
                     ek_oracle *oracle) {
    const ek_grid *grid = &after->grid;
    say(oracle, "%s plays %s%s.", side_titles[1 - ek_board_mover(after)], ek_spell_move(grid, after->counts.last).text,
        lapsed ? " at random, having no mirror move" : "");
    for (unsigned direction = 0; direction < EK_NEIGHBOURS; direction++) {
        unsigned cell = ek_grid_neighbour(grid, changes->cell, direction);
        if (changes->neighbours[direction] != 0 && grid->masks[cell] == 0)
            say(oracle, "No colour is left for %s.", ek_spell_cell(grid, cell).text);
    }
    narrate_end(setup, after, oracle);
}

static void put_rows(const ek_board *board, ek_arena *arena, ek_value *rows) {
    const ek_grid *grid = &board->grid;
    char text[EK_MAX_BOARD_SIDE + 1] = "";
    for (unsigned row = grid->height; row-- > 0;) {
        for (unsigned column = 0; column < grid->width; column++) {
            unsigned cell = ek_grid_cell(grid, column, row);
            text[column] = (char)(board->paint[cell] != 0  ? '0' + board->paint[cell]
                                  : grid->masks[cell] != 0 ? '.'
                                                           : 'x');
        }
        ek_put_text(arena, rows, NULL, text);
    }
}

static bool shows_cells(const ek_colours_setup *setup, const ek_board *board) {
    unsigned played = board->counts.moves - setup->start.counts.moves;
    return ek_grid_cells(&board->grid) <= MOST_CELLS_ALWAYS_SHOWN || played % MOVES_BETWEEN_PICTURES == 0 ||
           ek_board_over(board);
}

bool ek_colours_show_state(ek_instance *instance, ek_arena *arena, ek_value *parent, const char *name,
                           ek_error *error) {
    const ek_board *board = ek_colours_board(instance);
    const ek_grid *grid = &board->grid;
    ek_value *view = ek_put_object(arena, parent, name);
    ek_put_integer(arena, view, "width", grid->width);
    ek_put_integer(arena, view, "height", grid->height);
    ek_value *colours = ek_put_list(arena, view, "colours");
    ek_value *borders = ek_put_object(arena, view, "borders");
    for (unsigned colour = 0; colour < grid->colours; colour++) {
        ek_put_text(arena, colours, NULL, ek_paint_names[colour]);
        if (grid->borders && colour < EK_NEIGHBOURS)
            ek_put_text(arena, borders, ek_direction_names[colour], ek_paint_names[colour]);
    }
    if (shows_cells(ek_colours_setup_of(instance->setup), board)) {
        put_rows(board, arena, ek_put_list(arena, view, "cells"));
    } else {
        ek_put_null(arena, view, "cells");
    }
    if (board->counts.moves > 0) {
        ek_put_text(arena, view, "last", ek_spell_cell(grid, board->counts.last.cell).text);
    } else {
        ek_put_null(arena, view, "last");
    }
    return !arena->failed || ek_fail_memory(error);
}
