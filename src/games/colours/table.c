#include "games/colours/table.h"

#include <stdlib.h>

#include "evenkeel/mcts.h"
#include "games/colours/narration.h"
#include "games/colours/playout.h"

typedef struct {
    ek_table base;
    const ek_lineup *lineup;
    const ek_budget *budget;
    bool paced;       /* the game in hand is a live one whose time goes on mcts */
    double began_cpu; /* when it began */
    ek_board board;
    uint16_t candidates[]; /* for playouts */
} colours_table;

const ek_board *ek_colours_board(const ek_table *table) { return &((const colours_table *)table)->board; }

const ek_lineup *ek_colours_lineup(const ek_table *table) { return ((const colours_table *)table)->lineup; }

ek_table *ek_colours_open_table(const ek_setup *setup, const ek_lineup *lineup, const ek_budget *budget,
                                ek_error *error) {
    const ek_board *start = &ek_colours_setup_of(setup)->start;
    colours_table *table = malloc(sizeof *table + (start->counts.open_cells + 1) * sizeof *table->candidates);
    if (table == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    table->base.setup = setup;
    table->lineup = lineup;
    table->budget = budget;
    table->paced = false;
    ek_board_copy(&table->board, start);
    return &table->base;
}

void ek_colours_close_table(ek_table *table) { free(table); }

void ek_colours_ending(const ek_colours_setup *setup, const ek_lineup *lineup, unsigned moves, unsigned lapses,
                       ek_ending *ending) {
    ending->outcome = ek_colours_outcome(setup, moves);
    ending->measure_count = ek_counts_lapses(lineup) ? 2 : 1;
    ending->measures[0].name = EK_DEAD_CELLS;
    ending->measures[0].value = ek_grid_cells(&setup->start.grid) - moves;
    ending->measures[1].name = EK_MIRROR_LAPSES;
    ending->measures[1].value = lapses;
}

static ek_step finish_step(const colours_table *table, ek_ending *ending) {
    const ek_board_counts *counts = &table->board.counts;
    if (!ek_board_over(&table->board)) return EK_STEP_PLAYING;
    ek_colours_ending(ek_colours_setup_of(table->base.setup), table->lineup, counts->moves, counts->lapses, ending);
    return EK_STEP_ENDED;
}

/* A tree search for `best` spends nearly all its time on the first moves, so its pace says nothing of the rest. */
static bool has_steady_pace(const ek_colours_setup *setup, const ek_lineup *lineup) {
    return ek_lineup_has(lineup, EK_MCTS) && (setup->layout == NULL || !ek_lineup_has(lineup, EK_BEST));
}

ek_step ek_colours_begin(ek_table *base, ek_oracle *oracle, ek_ending *ending, ek_error *error) {
    (void)error;
    colours_table *table = (colours_table *)base;
    const ek_colours_setup *setup = ek_colours_setup_of(base->setup);
    ek_board_copy(&table->board, &setup->start);
    table->paced = table->budget->deadline != 0 && has_steady_pace(setup, table->lineup);
    if (table->paced) table->began_cpu = ek_thread_seconds();
    if (oracle->say != NULL) ek_narrate_start(setup, oracle);
    return finish_step(table, ending);
}

/* One large game can outlast the time limit by itself. A playout takes time in proportion to the open cells, so the
 * work that is left goes with their square. */
static bool check_pace(const colours_table *table, const ek_colours_setup *setup, ek_error *error) {
    double open = (double)(table->board.counts.open_cells - 1) / setup->start.counts.open_cells;
    return ek_mcts_pace(table->budget, table->began_cpu, 1 - open * open, error);
}

ek_step ek_colours_turn(ek_table *base, ek_oracle *oracle, ek_ending *ending, ek_error *error) {
    colours_table *table = (colours_table *)base;
    const ek_colours_setup *setup = ek_colours_setup_of(base->setup);
    ek_board *board = &table->board;
    if (table->paced && !check_pace(table, setup, error)) return EK_STEP_FAILED;

    size_t side = ek_board_mover(board);
    ek_answer answer = oracle->choose(oracle, side, board->counts.options);
    ek_move move = {0};
    bool lapsed = false;
    if (ek_answer_is_own(answer)) {
        bool at_start = board->counts.moves == setup->start.counts.moves;
        move = ek_plan_move(&board->grid, &setup->mirrors[side], at_start, board->counts.last);
        lapsed = !ek_grid_allows(&board->grid, move);
        if (lapsed) answer = oracle->roll(oracle, EK_STREAM_STRATEGY, board->counts.options);
    }
    if (answer == EK_STOP) return EK_STEP_STOPPED;
    if (answer >= 0) move = ek_board_option(board, (size_t)answer);

    ek_undo changes = ek_board_play(board, move);
    board->counts.lapses += lapsed;
    if (oracle->say != NULL) ek_narrate_move(setup, board, &changes, lapsed, oracle);
    return finish_step(table, ending);
}

bool ek_colours_save(ek_table *table, ek_bytes *out, ek_error *error) {
    ek_board_save(ek_colours_board(table), out);
    return !out->failed || ek_fail_memory(error);
}

bool ek_colours_load(ek_table *base, const uint8_t *state, size_t size, ek_error *error) {
    colours_table *table = (colours_table *)base;
    table->paced = false;
    return ek_board_load(&table->board, state, size) ||
           ek_fail(error, EK_INTERNAL, NULL, "A saved position does not fit this board.");
}

size_t ek_colours_playout(ek_table *base, ek_random *random, uint64_t *turns) {
    colours_table *table = (colours_table *)base;
    ek_grid *grid = &table->board.grid;
    ek_playout playout =
        ek_playout_on(grid, grid->masks, table->candidates, ek_list_open_cells(grid, table->candidates));
    unsigned moves = ek_playout_finish(&playout, random);
    *turns = moves;
    return ek_colours_outcome(ek_colours_setup_of(base->setup), table->board.counts.moves + moves);
}
