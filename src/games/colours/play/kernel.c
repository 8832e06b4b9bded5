/* Whole games for lineups of `random` and `mirror`, and of a `best` side that a mirror already wins for. A game's
 * length settles its outcome and its dead cells, so a block only counts lengths and lapses. */
#include <stdlib.h>
#include <string.h>

#include "games/colours/play/playout.h"
#include "games/colours/setup.h"

enum { CELLS_PER_BLOCK = 250000, CELLS_OF_OVERHEAD = 8 };

typedef struct {
    uint8_t masks[EK_MAX_GRID];
    uint16_t candidates[EK_MAX_CELLS];
} lane;

typedef struct {
    const ek_colours_setup *setup;
    const ek_mirror_plan *plans[2]; /* NULL for random play */
    uint64_t longest;               /* of the games that count as finished */
    uint64_t *lengths, *lapses;     /* how many games had each */
    ek_random random;
    lane lanes[2];
} bench;

static bool follows_mirror(const ek_colours_setup *setup, const ek_lineup *lineup, size_t side) {
    return ek_plays_mirror(lineup, side) || ek_wins_by_mirror(setup, lineup, side);
}

static uint64_t block_games(const ek_setup *base, const ek_lineup *lineup, uint64_t max_turns) {
    (void)max_turns;
    const ek_colours_setup *setup = ek_colours_setup_of(base);
    for (size_t side = EK_FIRST; side <= EK_SECOND; side++)
        if (!ek_strategy_is_random(&lineup->sides[side]) && !follows_mirror(setup, lineup, side)) return 0;
    /* Copying the closed cells takes a little time too. */
    unsigned work = setup->start.counts.open_cells + ek_grid_cells(&setup->start.grid) / 256 + CELLS_OF_OVERHEAD;
    return CELLS_PER_BLOCK / work;
}

static inline ek_playout start_game(const ek_colours_setup *setup, lane *room) {
    const ek_board *start = &setup->start;
    memcpy(room->masks, start->grid.masks, ek_grid_size(&start->grid));
    memcpy(room->candidates, setup->open_cells, start->counts.open_cells * sizeof *room->candidates);
    return ek_playout_on(&start->grid, room->masks, room->candidates, start->counts.open_cells);
}

/* Each try waits for the one before it, so two games side by side keep the processor busier than one. */
static void play_random_pair(bench *work) {
    ek_playout one = start_game(work->setup, &work->lanes[0]), other = start_game(work->setup, &work->lanes[1]);
    unsigned moves = work->setup->start.counts.moves, other_moves = moves;
    ek_random random = work->random;
    ek_move move;
    while (one.count > 0 && other.count > 0) {
        uint64_t draw = ek_random_next(&random);
        moves += ek_playout_try(&one, (uint32_t)draw, &move);
        other_moves += ek_playout_try(&other, (uint32_t)(draw >> 32), &move);
    }
    work->lengths[moves + ek_playout_finish(&one, &random)]++;
    work->lengths[other_moves + ek_playout_finish(&other, &random)]++;
    work->random = random;
}

/* The cell stays on the list until a try finds it closed. */
static inline bool play_if_legal(const ek_playout *playout, ek_move move) {
    unsigned bit = playout->masks[move.cell] & 1U << move.colour;
    if (bit == 0) return false;
    playout->masks[move.cell] = 0;
    ek_playout_forbid(playout, move.cell, bit);
    return true;
}

static void play_game(bench *work) {
    const ek_board *start = &work->setup->start;
    ek_playout playout = start_game(work->setup, &work->lanes[0]);
    ek_random random = work->random;
    ek_move move = start->counts.last;
    unsigned moves = start->counts.moves, lapses = 0;
    for (;; moves++) {
        const ek_mirror_plan *plan = work->plans[moves % 2];
        if (plan != NULL) move = ek_plan_move(&start->grid, plan, moves == start->counts.moves, move);
        if (plan != NULL && play_if_legal(&playout, move)) continue;
        if (!ek_playout_move(&playout, &random, &move)) break;
        lapses += plan != NULL;
    }
    work->lengths[moves]++;
    work->lapses[lapses] += moves <= work->longest;
    work->random = random;
}

static void add_to_tally(const bench *work, const ek_lineup *lineup, ek_tally *tally) {
    unsigned cells = ek_grid_cells(&work->setup->start.grid);
    for (unsigned value = 0; value <= cells; value++) {
        if (value > work->longest) {
            tally->unfinished += work->lengths[value];
        } else {
            tally->outcomes[ek_colours_outcome(work->setup, value)] += work->lengths[value];
            ek_tally_add_measure(tally, EK_TURNS, value, work->lengths[value]);
        }
        if (cells - value <= work->longest)
            ek_tally_add_measure(tally, EK_DEAD_CELLS, value, work->lengths[cells - value]);
        if (ek_counts_lapses(lineup)) ek_tally_add_measure(tally, EK_MIRROR_LAPSES, value, work->lapses[value]);
    }
}

static bool play_games(bench *work, uint64_t games, const ek_budget *budget, ek_error *error) {
    enum { CELLS_PER_CHECK = 50000 };
    bool in_pairs = work->plans[EK_FIRST] == NULL && work->plans[EK_SECOND] == NULL;
    size_t cells_played = 0;
    while (games > 0) {
        if (in_pairs && games >= 2) {
            play_random_pair(work);
            games -= 2;
        } else {
            play_game(work);
            games--;
        }
        cells_played += ek_grid_size(&work->setup->start.grid);
        if (cells_played < CELLS_PER_CHECK) continue;
        cells_played = 0;
        if (!ek_budget_check(budget, error)) return false;
    }
    return true;
}

static bool play(const ek_setup *base, const ek_lineup *lineup, const ek_block *block, ek_tally *tally,
                 const ek_budget *budget, ek_error *error) {
    const ek_colours_setup *setup = ek_colours_setup_of(base);
    size_t values = ek_grid_cells(&setup->start.grid) + 1;
    bench *work = malloc(sizeof *work);
    uint64_t *counts = calloc(2 * values, sizeof *counts);
    bool played = work != NULL && counts != NULL;
    if (played) {
        work->setup = setup;
        for (size_t side = EK_FIRST; side <= EK_SECOND; side++)
            work->plans[side] = follows_mirror(setup, lineup, side) ? &setup->mirrors[side] : NULL;
        /* A game that its opening has ended is finished, however long that was. */
        work->longest = ek_board_over(&setup->start) ? UINT64_MAX : block->max_turns;
        work->lengths = counts;
        work->lapses = counts + values;
        work->random = ek_random_stream(block->seed, EK_STREAM_STRATEGY, block->first_game);
        played = play_games(work, block->games, budget, error);
        if (played) add_to_tally(work, lineup, tally);
    } else {
        ek_fail_memory(error);
    }
    free(counts);
    free(work);
    return played;
}

static const char *name(const ek_setup *setup, const ek_lineup *lineup, bool simd) {
    (void)setup;
    (void)lineup;
    (void)simd;
    return "scalar";
}

const ek_kernel ek_colours_kernel = {.block_games = block_games, .play = play, .name = name};
