/* Live play, turn by turn: the oracle that rolls real dice and lets each side's strategy choose. */
#ifndef EK_MATCH_H
#define EK_MATCH_H

#include "engine/players/preparation.h"

/* Who plays. All of it is borrowed and shared between threads. */
typedef struct {
    const ek_setup *setup;
    const ek_lineup *lineup;
    /* Ready. It may be NULL if no player prepares, and may be for the lineup from which this one took stand-ins. */
    const ek_preparation *prepared;
} ek_players;

typedef struct ek_match ek_match; /* one thread at a time */

/* Borrows `budget`, and what `players` points to, until it is freed. */
ek_match *ek_match_new(const ek_players *players, uint64_t max_turns, const ek_budget *budget, ek_error *error);
void ek_match_free(ek_match *match); /* accepts NULL */

/* From now on the game's sentences about each step are appended to `words`. */
void ek_match_listen(ek_match *match, ek_bytes *words);

/* The same with only what `side` itself chose, since the game's own sentences may tell secrets. */
void ek_match_listen_as(ek_match *match, ek_bytes *words, size_t side);

/* Once for a match: from now on `observer` gets the calls that an agent does, but for `choose`. */
void ek_match_observe(ek_match *match, const ek_agent_type *type, void *observer);

/* The games from now on are played by this one of ek_lineup_replicas. At first it is 0. */
void ek_match_use_replica(ek_match *match, size_t replica);

/* Starts the game that `seed` names. These two never give EK_STEP_STOPPED, and a script's fault carries the seed. */
ek_step ek_match_begin(ek_match *match, uint64_t seed, ek_ending *ending, ek_error *error);
ek_step ek_match_turn(ek_match *match, ek_ending *ending, ek_error *error);

/* Continues from a saved state, after `turns` turns, with the streams of `seed`. */
bool ek_match_resume(ek_match *match, uint64_t seed, const ek_bytes *state, uint64_t turns, ek_error *error);

/* Plays on until the game ends, or gives EK_STEP_PLAYING at the cap on turns. */
ek_step ek_match_finish(ek_match *match, ek_ending *ending, ek_error *error);

/* Begins a game and finishes it. */
ek_step ek_match_play(ek_match *match, uint64_t seed, ek_ending *ending, ek_error *error);

ek_instance *ek_match_instance(ek_match *match);
uint64_t ek_match_turns(const ek_match *match);

/* What this game has counted so far, in mid-turn too. A resumed game starts them at 0. */
const ek_counters *ek_match_counters(const ek_match *match);

/* The rolls, spins and handfuls of this game's dice that had more than one possible result. */
uint64_t ek_match_rolls(const ek_match *match);

/* Choices with more than one option that `side` has met in this game. */
uint64_t ek_match_decisions(const ek_match *match, size_t side);

/* Plays a block turn by turn. Game number n is the one that a replay gives for ek_game_seed(block->seed, n). There is
 * a tally for each of ek_lineup_replicas, and game n goes to replica n modulo their number. */
bool ek_match_play_block(const ek_players *players, const ek_block *block, ek_tally *tallies, const ek_budget *budget,
                         ek_error *error);

static inline uint64_t ek_game_seed(uint64_t seed, uint64_t game) {
    return ek_derived_seed(seed, EK_STREAM_GAME_SEED, game);
}

#endif
