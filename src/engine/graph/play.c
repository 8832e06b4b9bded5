/* Plays games by rolling each state's die. A roll has to wait for the last one's look-up, so several games go side by
 * side. Exactly the games asked for are started and each is played out, since stopping early would favour short ones.
 */
#include <stdlib.h>

#include "engine/graph/lanes.h"
#include "engine/graph/parts.h"

enum {
    SHORT_GAME_STEPS = 2048, /* shorter games are counted in an array first */
    ROUNDS_BETWEEN_CHECKS = 1 << 12,
    BLOCK_TURNS = 1000000,   /* about 2 ms */
    TURNS_TO_END_A_GAME = 5, /* what counting it costs */
    TRIAL_GAMES = 100,
    TRIAL_TURNS = 20000
};

typedef struct {
    const ek_chain *chain;
    ek_tally *tally;
    uint64_t most_steps; /* `begin` is one */
    uint64_t games_to_start;
    ek_round *play_round;
    ek_lanes lanes;
    uint64_t started[EK_LANES]; /* the rounds before each game's first */
    uint64_t *stops;            /* games, by ek_stop_number */
    uint64_t lengths[SHORT_GAME_STEPS];
} session;

double ek_guess_turns(const ek_dice *dice) {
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

uint64_t ek_chain_block_games(const ek_chain *chain, uint64_t max_turns) {
    /* Every block clears and reads a count for each ending, so it should be long enough to repay that. */
    double turns = fmax(BLOCK_TURNS, 8.0 * chain->markov.ending_count);
    return (uint64_t)fmax(1, turns / (fmin(chain->turns_guess, (double)max_turns) + TURNS_TO_END_A_GAME));
}

static void count_turns(session *playing, uint64_t steps, uint64_t games) {
    ek_tally_add_measure(playing->tally, EK_TURNS, (int64_t)(playing->chain->setup->turns_before + steps - 1), games);
}

static inline void count_game(session *playing, uint32_t stop, uint64_t steps) {
    playing->stops[stop]++;
    if (stop == 0) return;
    if (steps < SHORT_GAME_STEPS) {
        playing->lengths[steps]++;
    } else {
        count_turns(playing, steps, 1);
    }
}

/* Starts the next game in the lane, or else closes it: the last lane takes its place, so close lanes from the last. */
static inline void reuse_lane(session *playing, size_t lane, uint64_t round) {
    ek_lanes *lanes = &playing->lanes;
    if (playing->games_to_start > 0) {
        const ek_dice *dice = &playing->chain->dice;
        playing->games_to_start--;
        ek_set_lane_throw(lanes, lane, ek_throw_die(dice->faces, dice->beginning, ek_random_next(&lanes->random)));
        playing->started[lane] = round;
    } else {
        lanes->count--;
        ek_set_lane_throw(lanes, lane, ek_lane_throw(lanes, lanes->count));
        playing->started[lane] = playing->started[lanes->count];
    }
}

/* Plays the rounds after `round` up to `last`, in which no game can pass the cap. */
static void play_rounds(session *playing, uint64_t round, uint64_t last) {
    ek_lanes *lanes = &playing->lanes;
    while (++round <= last && lanes->count > 0) {
        for (uint64_t stopped = playing->play_round(lanes, playing->chain->dice.faces); stopped != 0;) {
            size_t lane = EK_LANES - 1 - (size_t)__builtin_clzll(stopped);
            stopped ^= UINT64_C(1) << lane;
            count_game(playing, ek_stop_number((ek_die)lanes->results[lane]), round - playing->started[lane]);
            reuse_lane(playing, lane, round);
        }
    }
}

/* Ends the games that have reached the cap, and gives the first round at which another could. */
static uint64_t apply_cap(session *playing, uint64_t round) {
    uint64_t oldest = round;
    for (size_t lane = playing->lanes.count; lane-- > 0;) {
        if (round - playing->started[lane] >= playing->most_steps) {
            playing->stops[0]++;
            reuse_lane(playing, lane, round);
        } else if (playing->started[lane] < oldest) {
            oldest = playing->started[lane];
        }
    }
    return oldest + playing->most_steps;
}

static bool play_games(session *playing, const ek_budget *budget, ek_error *error) {
    while (playing->lanes.count < EK_LANES && playing->games_to_start > 0)
        reuse_lane(playing, playing->lanes.count++, 0);
    for (uint64_t round = 0, next_check = 0; playing->lanes.count > 0;) {
        if (round == next_check) {
            if (!ek_budget_check(budget, error)) return false;
            next_check += ROUNDS_BETWEEN_CHECKS;
        }
        uint64_t next_cap = apply_cap(playing, round), last = next_cap < next_check ? next_cap : next_check;
        play_rounds(playing, round, last);
        round = last;
    }
    return true;
}

static void fill_tally(session *playing) {
    const ek_endings *endings = &playing->chain->graph.endings;
    ek_tally *tally = playing->tally;
    tally->unfinished += playing->stops[0];
    for (uint64_t steps = 1; steps < SHORT_GAME_STEPS; steps++)
        if (playing->lengths[steps] > 0) count_turns(playing, steps, playing->lengths[steps]);
    for (uint32_t ending = 0; ending < ek_endings_count(endings); ending++) {
        uint64_t games = playing->stops[ending + 1];
        if (games == 0) continue;
        tally->outcomes[ek_endings_outcome(endings, ending)] += games;
        int64_t value;
        for (size_t measure = 0; measure < endings->measure_count; measure++)
            if (ek_endings_measure(endings, ending, measure, &value))
                ek_tally_add_measure(tally, endings->measure_names[measure], value, games);
    }
}

bool ek_chain_play(const ek_chain *chain, const ek_block *block, ek_tally *tally, const ek_budget *budget,
                   ek_error *error) {
    if (!ek_chain_serves(chain, EK_CHAIN_PLAY, error)) return false;
    uint64_t before = chain->setup->turns_before;
    session playing = {
        .chain = chain,
        .tally = tally,
        .most_steps = 1 + (block->max_turns > before ? block->max_turns - before : 0),
        .play_round = ek_choose_round(block->simd),
        .lanes.random = ek_random_stream(block->seed, EK_STREAM_DICE, block->first_game),
        .games_to_start = block->games,
        .stops = calloc((size_t)chain->markov.ending_count + 1, sizeof *playing.stops),
    };
    if (playing.stops == NULL) return ek_fail_memory(error);
    bool played = play_games(&playing, budget, error);
    if (played) fill_tally(&playing);
    free(playing.stops);
    return played;
}
