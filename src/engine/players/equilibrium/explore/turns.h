/* Lists the turns of states into the graph, and keeps each new state that it finds until its own turn is listed. */
#ifndef EK_EQUILIBRIUM_TURNS_H
#define EK_EQUILIBRIUM_TURNS_H

#include "engine/loops/merger.h"
#include "engine/players/equilibrium/explore/questions.h"

typedef struct {
    ek_work *work;
    eq_turn_graph *graph;
    ek_instance *instance;
    eq_questions questions;
    ek_loop_merger *merger; /* where the graph `has_loops` */
    unsigned loop_roundings;
    ek_bytes start, saved;               /* the state whose turn it is, and the one that a run led to */
    uint8_t *waiting;                    /* saved states, each after its size */
    uint32_t waiting_size, waiting_base; /* the latter is the `saved_at` of its first byte, and may wrap */
} eq_turns;

/* Adds the beginning to an empty graph. Close it after a failure too. */
bool eq_turns_open(eq_turns *turns, ek_work *work, eq_turn_graph *graph, eq_listener listener);
void eq_turns_close(eq_turns *turns);

/* Does nothing where the state's turn is listed already. */
bool eq_turns_list(eq_turns *turns, uint32_t state);

/* Knuth's estimate of the runs that listing a saved state's turn takes, from the random path of this number. */
bool eq_turns_estimate(eq_turns *turns, uint32_t state, uint64_t probe, double *runs);

/* Frees the saved states before this one, which must all be listed. */
void eq_turns_release_before(eq_turns *turns, uint32_t state);

#endif
