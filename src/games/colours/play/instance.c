#include "games/colours/play/instance.h"

#include <stdlib.h>

#include "games/colours/play/details.h"
#include "games/colours/play/narration.h"
#include "games/colours/play/playout.h"

typedef struct {
    ek_instance base;
    const ek_lineup *lineup;
    const ek_budget *budget;
    bool paced;       /* the game in hand is a live one whose time goes on playouts */
    double began_cpu; /* when it began */
    ek_board board;
    uint16_t candidates[]; /* for playouts */
} colours_instance;

const ek_board *ek_colours_board(const ek_instance *instance) { return &((const colours_instance *)instance)->board; }

const ek_lineup *ek_colours_lineup(const ek_instance *instance) { return ((const colours_instance *)instance)->lineup; }

ek_instance *ek_colours_open_instance(const ek_setup *setup, const ek_lineup *lineup, const ek_budget *budget,
                                      ek_error *error) {
    const ek_board *start = &ek_colours_setup_of(setup)->start;
    colours_instance *instance =
        malloc(sizeof *instance + (start->counts.open_cells + 1) * sizeof *instance->candidates);
    if (instance == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    instance->base = (ek_instance){.setup = setup};
    instance->lineup = lineup;
    instance->budget = budget;
    instance->paced = false;
    ek_board_copy(&instance->board, start);
    return &instance->base;
}

void ek_colours_close_instance(ek_instance *instance) { free(instance); }

void ek_colours_ending(const ek_colours_setup *setup, const ek_lineup *lineup, unsigned moves, unsigned lapses,
                       ek_ending *ending) {
    ending->outcome = ek_colours_outcome(setup, moves);
    ending->measure_count = ek_counts_lapses(lineup) ? 2 : 1;
    ending->measures[0].name = EK_DEAD_CELLS;
    ending->measures[0].value = ek_grid_cells(&setup->start.grid) - moves;
    ending->measures[1].name = EK_MIRROR_LAPSES;
    ending->measures[1].value = lapses;
}

static ek_step finish_step(const colours_instance *instance, ek_ending *ending) {
    const ek_board_counts *counts = &instance->board.counts;
    if (!ek_board_over(&instance->board)) return EK_STEP_PLAYING;
    ek_colours_ending(ek_colours_setup_of(instance->base.setup), instance->lineup, counts->moves, counts->lapses,
                      ending);
    return EK_STEP_ENDED;
}

/* A tree search for `best` spends nearly all its time on the first moves, so its pace says nothing of the rest. */
static bool has_steady_pace(const ek_colours_setup *setup, const ek_lineup *lineup) {
    return ek_lineup_slow_player(lineup) != NULL && (setup->layout == NULL || !ek_lineup_has_policy(lineup));
}

ek_step ek_colours_begin(ek_instance *base, ek_oracle *oracle, ek_ending *ending, ek_error *error) {
    (void)error;
    colours_instance *instance = (colours_instance *)base;
    const ek_colours_setup *setup = ek_colours_setup_of(base->setup);
    ek_board_copy(&instance->board, &setup->start);
    instance->paced = instance->budget->deadline != 0 && has_steady_pace(setup, instance->lineup);
    if (instance->paced) instance->began_cpu = ek_thread_seconds();
    if (oracle->say != NULL) ek_narrate_start(setup, oracle);
    return finish_step(instance, ending);
}

/* One large game can outlast the time limit by itself. A playout takes time in proportion to the open cells, so the
 * work that is left goes with their square. */
static bool check_pace(const colours_instance *instance, const ek_colours_setup *setup, ek_error *error) {
    double open = (double)(instance->board.counts.open_cells - 1) / setup->start.counts.open_cells;
    ek_budget of_this_game = *instance->budget;
    of_this_game.started_cpu = instance->began_cpu;
    return ek_budget_pace(&of_this_game, 1 - open * open, error);
}

/* The option that `mirror` takes, or EK_STOP. */
static ek_answer follow_mirror(const ek_colours_setup *setup, const ek_colours_decision *decision, ek_oracle *oracle,
                               bool *lapsed) {
    const ek_board *board = decision->board;
    bool at_start = board->counts.moves == setup->start.counts.moves;
    ek_move move = ek_plan_move(&board->grid, &setup->mirrors[decision->base.side], at_start, board->counts.last);
    *lapsed = !ek_grid_allows(&board->grid, move);
    ek_answer answer = *lapsed ? oracle->roll(oracle, EK_STREAM_STRATEGY, board->counts.options)
                               : (ek_answer)ek_board_option_of(board, move);
    if (answer == EK_STOP || oracle->confirm == NULL) return answer;
    ek_answer confirmed = oracle->confirm(oracle, &decision->base, (size_t)answer);
    *lapsed |= confirmed != answer;
    return confirmed;
}

ek_step ek_colours_turn(ek_instance *base, ek_oracle *oracle, ek_ending *ending, ek_error *error) {
    colours_instance *instance = (colours_instance *)base;
    const ek_colours_setup *setup = ek_colours_setup_of(base->setup);
    ek_board *board = &instance->board;
    if (instance->paced && !check_pace(instance, setup, error)) return EK_STEP_FAILED;

    ek_colours_decision decision = ek_colours_decision_on(board);
    ek_answer answer = oracle->choose(oracle, &decision.base);
    bool lapsed = false;
    if (ek_answer_is_own(answer)) answer = follow_mirror(setup, &decision, oracle, &lapsed);
    if (answer == EK_STOP) return EK_STEP_STOPPED;

    ek_undo changes = ek_board_play(board, ek_board_option(board, (size_t)answer));
    board->counts.lapses += lapsed;
    if (oracle->say != NULL) ek_narrate_move(setup, board, &changes, lapsed, oracle);
    return finish_step(instance, ending);
}

bool ek_colours_save(ek_instance *instance, ek_bytes *out, ek_error *error) {
    ek_board_save(ek_colours_board(instance), out);
    return !out->failed || ek_fail_memory(error);
}

bool ek_colours_load(ek_instance *base, const uint8_t *state, size_t size, ek_error *error) {
    colours_instance *instance = (colours_instance *)base;
    instance->paced = false;
    return ek_board_load(&instance->board, state, size) ||
           ek_fail(error, EK_INTERNAL, NULL, "A saved position does not fit this board.");
}

size_t ek_colours_playout(ek_instance *base, ek_random *random, uint64_t *turns) {
    colours_instance *instance = (colours_instance *)base;
    ek_grid *grid = &instance->board.grid;
    ek_playout playout =
        ek_playout_on(grid, grid->masks, instance->candidates, ek_list_open_cells(grid, instance->candidates));
    unsigned moves = ek_playout_finish(&playout, random);
    *turns = moves;
    return ek_colours_outcome(ek_colours_setup_of(base->setup), instance->board.counts.moves + moves);
}
