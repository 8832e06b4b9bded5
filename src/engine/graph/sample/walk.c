/* A roll has to wait for the last one's look-up, so a batch of games goes side by side. Exactly the games asked for are
 * started and each is played out, since stopping early would favour short ones. */
#include "engine/graph/sample/walk.h"

#include <stdlib.h>

#include "engine/graph/sample/batch.h"

enum {
    SHORT_GAME_STEPS = 2048, /* shorter games are counted in an array first */
    ROUNDS_PER_CHECK = 1 << 10,
    ENDINGS_PER_CHECK = 1 << 9,
    BLOCK_TURNS = 1000000,   /* about 2 ms */
    TURNS_TO_END_A_GAME = 5, /* what counting it costs */
    TRIAL_GAMES = 100,
    TRIAL_TURNS = 20000
};

typedef struct {
    const ek_walk_tables *tables;
    ek_tally *tally;
    bool is_grouped;
    uint64_t most_steps; /* `begin` is one */
    uint64_t games_to_start;
    ek_round *play_round;
    ek_batch batch;
    uint64_t started[EK_BATCH_GAMES]; /* the rounds before each game's first */
    uint64_t *stops;                  /* games, by ek_stop_number */
    uint64_t lengths[SHORT_GAME_STEPS];
} walker;

static double guess_turns(const ek_alias_tables *dice) {
    ek_random random = ek_random_stream(0, EK_STREAM_PLAYOUT, 0);
    ek_die die = dice->beginning;
    unsigned games = 0, turns = 0;
    for (; games < TRIAL_GAMES && turns < TRIAL_TURNS; turns++) {
        die = ek_read_throw(ek_throw_die(dice->faces, die, ek_random_next(&random)));
        if (!ek_is_stop(die)) continue;
        games++;
        die = dice->beginning;
    }
    return games == 0 ? INFINITY : (double)turns / games;
}

bool ek_walk_prepare(ek_work *work, const ek_markov *markov, ek_walk_tables *tables) {
    if (!ek_alias_tables_make(work, markov, &tables->dice)) return false;
    tables->turns_guess = guess_turns(&tables->dice);
    return true;
}

uint64_t ek_walk_block_games(const ek_walk_tables *tables, uint64_t max_turns) {
    /* Every block clears and reads a count for each ending, so it should be long enough to repay that. */
    double turns = fmax(BLOCK_TURNS, 8.0 * ek_endings_count(tables->endings));
    return (uint64_t)fmax(1, turns / (fmin(tables->turns_guess, (double)max_turns) + TURNS_TO_END_A_GAME));
}

static void count_turns(walker *playing, uint64_t steps, uint64_t games) {
    ek_tally_add_measure(playing->tally, EK_TURNS, (int64_t)(playing->tables->setup->turns_before + steps - 1), games);
}

static void count_whole_game(walker *playing, uint32_t stop, uint64_t steps) {
    ek_ending ending;
    ek_endings_read(playing->tables->endings, stop - 1, &ending);
    ek_tally_add_game(playing->tally, &ending, playing->tables->setup->turns_before + steps - 1);
}

/* Endings and lengths are counted apart, which is quicker, unless groups need the two together. */
static inline void count_game(walker *playing, uint32_t stop, uint64_t steps) {
    if (playing->is_grouped && stop != 0) {
        count_whole_game(playing, stop, steps);
        return;
    }
    playing->stops[stop]++;
    if (stop == 0) return;
    if (steps < SHORT_GAME_STEPS) {
        playing->lengths[steps]++;
    } else {
        count_turns(playing, steps, 1);
    }
}

/* Starts the next game in the slot, or else closes it: the last slot takes its place, so close batch from the last. */
static inline void reuse_slot(walker *playing, size_t slot, uint64_t round) {
    ek_batch *batch = &playing->batch;
    if (playing->games_to_start > 0) {
        const ek_alias_tables *dice = &playing->tables->dice;
        playing->games_to_start--;
        ek_set_slot_throw(batch, slot, ek_throw_die(dice->faces, dice->beginning, ek_random_next(&batch->random)));
        playing->started[slot] = round;
    } else {
        batch->count--;
        ek_set_slot_throw(batch, slot, ek_slot_throw(batch, batch->count));
        playing->started[slot] = playing->started[batch->count];
    }
}

/* Plays the rounds after `round` up to `last`, in which no game can pass the cap. */
static void play_rounds(walker *playing, uint64_t round, uint64_t last) {
    ek_batch *batch = &playing->batch;
    while (++round <= last && batch->count > 0) {
        for (uint64_t stopped = playing->play_round(batch, playing->tables->dice.faces); stopped != 0;) {
            size_t slot = EK_BATCH_GAMES - 1 - (size_t)__builtin_clzll(stopped);
            stopped ^= UINT64_C(1) << slot;
            count_game(playing, ek_stop_number((ek_die)batch->results[slot]), round - playing->started[slot]);
            reuse_slot(playing, slot, round);
        }
    }
}

/* Ends the games that have reached the cap, and gives the first round at which another could. */
static uint64_t apply_cap(walker *playing, uint64_t round) {
    uint64_t oldest = round;
    for (size_t slot = playing->batch.count; slot-- > 0;) {
        if (round - playing->started[slot] >= playing->most_steps) {
            playing->stops[0]++;
            reuse_slot(playing, slot, round);
        } else if (playing->started[slot] < oldest) {
            oldest = playing->started[slot];
        }
    }
    return oldest + playing->most_steps;
}

static bool play_games(walker *playing, const ek_budget *budget, ek_error *error) {
    while (playing->batch.count < EK_BATCH_GAMES && playing->games_to_start > 0)
        reuse_slot(playing, playing->batch.count++, 0);
    for (uint64_t round = 0, next_check = 0; playing->batch.count > 0;) {
        if (round == next_check) {
            if (!ek_budget_check(budget, error)) return false;
            next_check += ROUNDS_PER_CHECK;
        }
        uint64_t next_cap = apply_cap(playing, round), last = next_cap < next_check ? next_cap : next_check;
        play_rounds(playing, round, last);
        round = last;
    }
    return true;
}

static void count_endings(const walker *playing, uint32_t number) {
    uint64_t games = playing->stops[number + 1];
    if (games == 0) return;
    ek_ending ending;
    ek_endings_read(playing->tables->endings, number, &ending);
    playing->tally->outcomes[ending.outcome] += games;
    for (size_t i = 0; i < ending.measure_count; i++)
        ek_tally_add_measure(playing->tally, ending.measures[i].name, ending.measures[i].value, games);
}

/* The endings come in a scattered order, since descending values would each move a whole histogram. */
static bool fill_tally(walker *playing, const ek_budget *budget, ek_error *error) {
    static const uint64_t large_prime = 2654435761;
    playing->tally->unfinished += playing->stops[0];
    for (uint64_t steps = 1; steps < SHORT_GAME_STEPS; steps++)
        if (playing->lengths[steps] > 0) count_turns(playing, steps, playing->lengths[steps]);
    uint32_t count = ek_endings_count(playing->tables->endings);
    for (uint32_t i = 0; i < count; i++) {
        count_endings(playing, (uint32_t)(i * large_prime % count));
        if (i % ENDINGS_PER_CHECK == ENDINGS_PER_CHECK - 1 && !ek_budget_check(budget, error)) return false;
    }
    return true;
}

bool ek_walk_play(const ek_walk_tables *tables, const ek_block *block, ek_tally *tally, const ek_budget *budget,
                  ek_error *error) {
    walker playing = {
        .tables = tables,
        .tally = tally,
        .is_grouped = ek_tally_is_grouped(tally),
        .most_steps = 1 + ek_turns_allowed(tables, block),
        .play_round = ek_choose_round(block->simd),
        .batch.random = ek_random_stream(block->seed, EK_STREAM_DICE, block->first_game),
        .games_to_start = block->games,
        .stops = calloc((size_t)ek_endings_count(tables->endings) + 1, sizeof *playing.stops),
    };
    if (playing.stops == NULL) return ek_fail_memory(error);
    bool played = play_games(&playing, budget, error) && fill_tally(&playing, budget, error);
    free(playing.stops);
    return played;
}
