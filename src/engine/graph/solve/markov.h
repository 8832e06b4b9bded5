/* The game once every choice is made: a Markov chain with one step a turn. It keeps only the states that play can reach
 * and from which the game can still end, numbered so that their components come in order. State 0 is EK_BEGINNING, and
 * its step, which is `begin`, is no turn. A state's edge to itself, if any, is the first of its row. */
#ifndef EK_GRAPH_MARKOV_H
#define EK_GRAPH_MARKOV_H

#include "engine/graph/components.h"
#include "engine/graph/solve/flatten.h"

#define EK_NOT_REACHED UINT32_MAX

typedef struct {
    ek_rows states; /* a target past the states is ek_endless, or else an ending */
    ek_cycles cycles;
    bool can_be_endless;
    uint32_t ending_count;
    bool *ending_reached; /* some may lie only behind options that nobody takes */
    unsigned roundings;   /* at most this many went into any chance */
    double *decisions;    /* by state: the real choices expected in its turn. Only for EK_CHAIN_DECISIONS */
    uint32_t *places;     /* by the graph's number of a state: its number here, ek_endless or EK_NOT_REACHED */

    /* Where there are counters: the same rows, with an edge for each reward that a target is reached with. */
    ek_rows counted;
    uint32_t *rewards; /* by edge of those, or NULL */

    /* Where dice were not followed to their end, the rest leads to ek_endless. */
    double *truncated;       /* by state: the chance of that in its turn; or NULL */
    bool may_hide_an_ending; /* that happens in a state from which no ending was found */
} ek_markov;

/* The one target for all states from which the game can never end. */
static inline uint32_t ek_endless(const ek_markov *markov) { return markov->states.count; }

static inline uint32_t ek_ending_target(const ek_markov *markov, uint32_t ending) {
    return markov->states.count + 1 + ending;
}

static inline uint32_t ek_target_count(const ek_markov *markov) {
    return ek_ending_target(markov, markov->ending_count);
}

static inline bool ek_has_loop(const ek_markov *markov, uint32_t state) {
    return markov->states.targets[markov->states.starts[state]] == state;
}

/* The rows whose edges `rewards` belongs to. */
static inline const ek_rows *ek_counted_rows(const ek_markov *markov) {
    return markov->rewards != NULL ? &markov->counted : &markov->states;
}

/* It frees `turns`. */
bool ek_markov_make(ek_work *work, ek_turn_graph *turns, ek_markov *markov);

/* For dice that cannot be cut short within the bound on an exact answer. Returns false. */
bool ek_fail_truncated(ek_work *work);

#endif
