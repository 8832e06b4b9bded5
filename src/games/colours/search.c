/* Turns questions about outcomes into walks for a win, and runs each within its budget. A walk stops whenever the memo
 * is due to grow, and then starts again; that costs little, since all that it had settled is in the memo. */
#include "games/colours/search.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/text.h"
#include "games/colours/walk.h"

enum { NODES_PER_REPORT = 4096, NODES_BEFORE_THREADS = 200000, MOST_THREADS = 256 };

struct ek_search {
    const ek_colours_setup *setup;
    ek_memo memo;
    _Atomic uint64_t nodes, stores;
    _Atomic uint64_t busy[EK_BUSY_SLOTS];
};

typedef enum { WALKING, WON, LOST, INTERRUPTED, FAILED } progress;

/* The walkers' common task. The first to end it sets `state`, and only that one may fill `error`. */
typedef struct {
    ek_search *search;
    ek_node root;
    const ek_budget *budget;
    ek_error *error;
    _Atomic progress state;
} expedition;

typedef struct {
    ek_walker walker;
    expedition *task;
    uint64_t nodes_reported;
} member;

static bool end_with(expedition *task, progress state) {
    progress walking = WALKING;
    return atomic_compare_exchange_strong(&task->state, &walking, state);
}

static bool refuse_nodes(const ek_budget *budget, ek_error *error) {
    ek_fail(error, EK_BEYOND_LIMIT, NULL,
            "The tree search did not settle this position within its limit of %s nodes. Try a smaller board, a longer "
            "opening, or simulate with mcts.",
            ek_grouped(budget->limits.nodes).text);
    error->remedies = EK_TRY_SIMULATE;
    return ek_offer_remedies(budget, 0, error);
}

static bool wants_threads(ek_search *search, const ek_budget *budget) {
    return budget->limits.search_threads > 1 && search->nodes >= NODES_BEFORE_THREADS;
}

static void hand_in_counts(member *self) {
    self->task->search->nodes += self->walker.nodes - self->nodes_reported;
    self->task->search->stores += self->walker.stores;
    self->nodes_reported = self->walker.nodes;
    self->walker.stores = 0;
}

static bool report(ek_walker *walker) {
    member *self = (member *)walker;
    expedition *task = self->task;
    ek_search *search = task->search;
    hand_in_counts(self);
    uint64_t nodes = search->nodes, limit = task->budget->limits.nodes;
    ek_error error;
    bool within = nodes <= limit ? ek_budget_check(task->budget, &error) : refuse_nodes(task->budget, &error);
    if (!within && end_with(task, FAILED)) *task->error = error;
    if (ek_memo_crowded(&search->memo, search->stores) || (walker->busy == NULL && wants_threads(search, task->budget)))
        end_with(task, INTERRUPTED);
    walker->report_at = walker->nodes + (limit - nodes < NODES_PER_REPORT ? limit - nodes + 1 : NODES_PER_REPORT);
    return task->state == WALKING;
}

static void *walk(void *argument) {
    expedition *task = argument;
    ek_search *search = task->search;
    member self = {.walker = {.layout = search->setup->layout,
                              .memo = &search->memo,
                              .busy = search->memo.shared ? search->busy : NULL,
                              .report = report},
                   .task = task};
    bool won = ek_walk(&self.walker, &task->root);
    if (!self.walker.stopped) end_with(task, won ? WON : LOST);
    hand_in_counts(&self);
    return NULL;
}

/* A thread that cannot be started is simply done without. */
static void walk_together(expedition *task) {
    ek_search *search = task->search;
    pthread_t helpers[MOST_THREADS];
    unsigned threads = task->budget->limits.search_threads, started = 0;
    search->memo.shared = wants_threads(search, task->budget);
    while (search->memo.shared && started + 1 < threads && started < MOST_THREADS &&
           pthread_create(&helpers[started], NULL, walk, task) == 0)
        started++;
    walk(task);
    while (started > 0) pthread_join(helpers[--started], NULL);
    search->memo.shared = false;
}

static bool mover_wins(ek_search *search, const ek_node *root, bool *wins, const ek_budget *budget, ek_error *error) {
    expedition task = {.search = search, .root = *root, .budget = budget, .error = error};
    do {
        if (ek_memo_crowded(&search->memo, search->stores) && !ek_memo_grow(&search->memo, error)) return false;
        task.state = WALKING;
        walk_together(&task);
    } while (task.state == INTERRUPTED);
    *wins = task.state == WON;
    return task.state != FAILED;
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
        search->nodes++;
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
    ek_survey survey = ek_survey_of(layout, &position);
    double hardest = 1;
    for (ek_cells left = survey.at_risk; left != 0;) {
        ek_cells cells = left & ek_region_of(layout, &survey, left & -left);
        left &= ~cells;
        double nodes = 1;
        for (; cells != 0; cells &= cells - 1)
            nodes *= growth[ek_mask_count(setup->start.grid.masks[layout->cells[__builtin_ctzll(cells)]])];
        if (nodes > hardest) hardest = nodes;
    }
    return hardest;
}

uint64_t ek_search_nodes(const ek_search *search) { return search->nodes; }

void ek_search_restart_count(ek_search *search) { search->nodes = 0; }

ek_search *ek_search_new(const ek_colours_setup *setup, const ek_budget *budget, ek_error *error) {
    ek_search *search = calloc(1, sizeof *search);
    if (search == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    search->setup = setup;
    if (setup->layout == NULL || ek_memo_open(&search->memo, ek_walk_key_bits(setup->layout), budget, error))
        return search;
    free(search);
    return NULL;
}

void ek_search_free(ek_search *search) {
    if (search == NULL) return;
    ek_memo_close(&search->memo);
    free(search);
}
