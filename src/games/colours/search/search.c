/* Turns questions about outcomes into searches for a win, and runs each within its budget. A search stops whenever its
 * table is due to grow, and then starts again; that costs little, since all that it had settled is in the table. */
#include "games/colours/search/search.h"

#include <math.h>
#include <stdlib.h>

#include "base/text/text.h"
#include "games/colours/search/negamax.h"

enum { NODES_PER_CHECK = 4096 };

struct ek_search {
    ek_negamax negamax;
    const ek_colours_setup *setup;
    ek_transpositions table;

    /* Of the call in hand. */
    const ek_budget *budget;
    ek_error *error;
    bool failed;
};

static bool refuse_nodes(const ek_budget *budget, ek_error *error) {
    ek_fail(error, EK_BEYOND_LIMIT, NULL,
            "The tree search did not settle this position within its limit of %s nodes. Try a smaller board, a longer "
            "opening, or simulate with mcts.",
            ek_grouped(budget->limits.nodes).text);
    error->remedies = EK_TRY_SIMULATE;
    return ek_offer_remedies(budget, 0, error);
}

static bool check(ek_negamax *negamax) {
    ek_search *search = (ek_search *)negamax;
    const ek_budget *budget = search->budget;
    uint64_t left = budget->limits.nodes - negamax->nodes;
    search->failed = !(negamax->nodes <= budget->limits.nodes ? ek_budget_check(budget, search->error)
                                                              : refuse_nodes(budget, search->error));
    negamax->check_at = negamax->nodes + (left < NODES_PER_CHECK ? left + 1 : NODES_PER_CHECK);
    return !search->failed && !ek_transpositions_crowded(&search->table, negamax->stores);
}

static bool mover_wins(ek_search *search, const ek_node *root, bool *wins, const ek_budget *budget, ek_error *error) {
    ek_negamax *negamax = &search->negamax;
    search->budget = budget;
    search->error = error;
    search->failed = false;
    do {
        if (ek_transpositions_crowded(&search->table, negamax->stores) &&
            !ek_transpositions_grow(&search->table, error))
            return false;
        negamax->stopped = false;
        negamax->check_at = 0;
        *wins = ek_negamax_wins(negamax, root);
    } while (negamax->stopped && !search->failed);
    return !search->failed;
}

/* Whether `side` can force a win after `move`. A drawn full board is no win, so here it goes to the other side. */
static bool can_win(ek_search *search, const ek_board *board, ek_move move, size_t side, bool *wins,
                    const ek_budget *budget, ek_error *error) {
    const ek_colours_setup *setup = search->setup;
    size_t mover = ek_board_mover(board), filler = 1 - ek_grid_cells(&board->grid) % 2;
    size_t full_board = setup->full_board == EK_DRAW ? 1 - side : setup->full_board;
    ek_node root = {.position = ek_position_of(setup->layout, &board->grid),
                    .filler_loses = full_board != filler && ek_board_dead_cells(board) == 0};
    if (move.cell != EK_NO_CELL) {
        root = ek_node_after(setup->layout, &root, move.colour, ek_layout_bit(setup->layout, move.cell));
        mover = 1 - mover;
    }
    if (!mover_wins(search, &root, wins, budget, error)) return false;
    *wins = *wins == (mover == side);
    return true;
}

static bool refuse_size(const ek_colours_setup *setup, ek_error *error) {
    ek_fail(error, EK_BEYOND_LIMIT, NULL,
            "The tree search is limited to %d open cells, and this position has %s. Try a smaller board, a longer "
            "opening, or simulate with mcts.",
            EK_LAYOUT_CELLS, ek_grouped(setup->start.counts.open_cells).text);
    error->remedies = EK_TRY_SIMULATE;
    return false;
}

bool ek_search_outcome(ek_search *search, const ek_board *board, ek_move move, size_t *outcome, const ek_budget *budget,
                       ek_error *error) {
    const ek_colours_setup *setup = search->setup;
    if (setup->cells_at_risk == 0) {
        search->negamax.nodes++;
        *outcome = ek_colours_outcome(setup, board->counts.moves + board->counts.open_cells);
        return true;
    }
    if (setup->layout == NULL) return refuse_size(setup, error);
    bool first_wins = false, second_wins = true;
    if (!can_win(search, board, move, EK_FIRST, &first_wins, budget, error)) return false;
    if (!first_wins && setup->full_board == EK_DRAW &&
        !can_win(search, board, move, EK_SECOND, &second_wins, budget, error))
        return false;
    *outcome = first_wins ? EK_FIRST : second_wins ? EK_SECOND : EK_DRAW;
    return true;
}

bool ek_search_best_move(ek_search *search, const ek_board *board, size_t outcome, ek_move *best,
                         const ek_budget *budget, ek_error *error) {
    size_t mover = ek_board_mover(board);
    *best = ek_board_option(board, 0);
    if (outcome == 1 - mover || search->setup->cells_at_risk == 0) return true;
    if (search->setup->layout == NULL) return refuse_size(search->setup, error);
    bool to_win = outcome == mover;
    for (; best->cell != EK_NO_CELL; *best = ek_grid_next_move(&board->grid, *best)) {
        bool wins = false;
        if (!can_win(search, board, *best, to_win ? mover : 1 - mover, &wins, budget, error)) return false;
        if (wins == to_win) return true;
    }
    return ek_fail(error, EK_INTERNAL, NULL, "The tree search found no move that keeps its own result.");
}

/* Nodes multiply with each cell at risk, by a factor that grows with its colours. The factors lie below those counted
 * on empty boards. Regions are searched apart, so only the hardest counts. */
double ek_search_guess_nodes(const ek_colours_setup *setup) {
    static const double growth[] = {1, 1.35, 1.65, 1.9, 2.1};
    const ek_layout *layout = setup->layout;
    if (layout == NULL) return setup->cells_at_risk == 0 ? 1 : INFINITY;
    ek_position position = ek_position_of(layout, &setup->start.grid);
    ek_analysis analysis = ek_analyse(layout, &position);
    double hardest = 1;
    for (ek_cells left = analysis.at_risk; left != 0;) {
        ek_cells cells = left & ek_region_of(layout, &analysis, left & -left);
        left &= ~cells;
        double nodes = 1;
        for (; cells != 0; cells &= cells - 1)
            nodes *= growth[ek_mask_count(setup->start.grid.masks[layout->cells[__builtin_ctzll(cells)]])];
        if (nodes > hardest) hardest = nodes;
    }
    return hardest;
}

uint64_t ek_search_nodes(const ek_search *search) { return search->negamax.nodes; }

void ek_search_restart_count(ek_search *search) { search->negamax.nodes = 0; }

ek_search *ek_search_new(const ek_colours_setup *setup, const ek_budget *budget, ek_error *error) {
    ek_search *search = calloc(1, sizeof *search);
    if (search == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    search->setup = setup;
    search->negamax = (ek_negamax){.layout = setup->layout, .table = &search->table, .check = check};
    if (setup->layout == NULL ||
        ek_transpositions_open(&search->table, ek_negamax_key_bits(setup->layout), budget, error))
        return search;
    free(search);
    return NULL;
}

void ek_search_free(ek_search *search) {
    if (search == NULL) return;
    ek_transpositions_close(&search->table);
    free(search);
}
