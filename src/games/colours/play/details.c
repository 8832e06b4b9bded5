#include "games/colours/play/details.h"

#include <string.h>

#include "games/colours/board/notation.h"

static const ek_board *board_of(const ek_decision *decision) { return ((const ek_colours_decision *)decision)->board; }

static ek_flat_node text_node(ek_flat *flat, const char *text) {
    return (ek_flat_node){.kind = EK_FLAT_TEXT, .value.symbol = ek_flat_symbol(flat, text, strlen(text))};
}

static size_t add_at(ek_flat *flat, unsigned index, ek_flat_node node) {
    node.key_kind = EK_FLAT_INTEGER;
    node.key.integer = index + 1;
    return ek_flat_add(flat, node);
}

static bool show_view(const ek_decision *decision, ek_flat *out, ek_error *error) {
    const ek_board *board = board_of(decision);
    const ek_grid *grid = &board->grid;
    ek_flat_node colours[EK_MAX_PAINTS];
    for (unsigned colour = 0; colour < grid->colours; colour++)
        colours[colour] = text_node(out, ek_paint_names[colour]);
    size_t rows = ek_flat_add(out, (ek_flat_node){.kind = EK_FLAT_TABLE});
    for (unsigned row = 0; row < grid->height; row++) {
        size_t cells = add_at(out, row, (ek_flat_node){.kind = EK_FLAT_TABLE});
        for (unsigned column = 0; column < grid->width; column++) {
            unsigned paint = board->paint[ek_grid_cell(grid, column, row)];
            if (paint != 0) add_at(out, column, colours[paint - 1]);
        }
        ek_flat_end_table(out, cells);
    }
    ek_flat_end_table(out, rows);
    return !out->failed || ek_fail_memory(error);
}

static bool show_tag(const ek_decision *decision, ek_flat *out, ek_error *error) {
    (void)decision;
    ek_flat_add(out, (ek_flat_node){.kind = EK_FLAT_NIL});
    return !out->failed || ek_fail_memory(error);
}

static bool show_option(const ek_decision *decision, size_t option, ek_flat *out, ek_error *error) {
    const ek_board *board = board_of(decision);
    ek_flat_add(out, text_node(out, ek_spell_move(&board->grid, ek_board_option(board, option)).text));
    return !out->failed || ek_fail_memory(error);
}

const ek_decision_details ek_colours_details = {.tag = show_tag, .option = show_option, .view = show_view};
