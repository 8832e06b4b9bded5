/* Turns of sample games, from which to look for leaks. */
#ifndef EK_LEAKS_SAMPLE_H
#define EK_LEAKS_SAMPLE_H

#include "engine/players/leaks/tracer.h"

typedef struct {
    ek_turn_start start;
    uint64_t turns_left;
} ek_sample_turn;

typedef struct {
    ek_sample_turn *turns; /* distinct, in a random order after the first, which is `begin` */
    size_t count;
    double game_turns; /* the mean length of the games that they came from */
} ek_turn_sample;

/* The sample lives in `arena`. */
bool ek_sample_turns(const ek_players *players, uint64_t max_turns, ek_arena *arena, ek_turn_sample *sample,
                     const ek_budget *budget, ek_error *error);

#endif
