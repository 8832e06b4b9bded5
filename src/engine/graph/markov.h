/* The game once every choice is made: a Markov chain with one step a turn. It keeps only the states that play can reach
 * and from which the game can still end, numbered so that their components come in order. State 0 is EK_BEGINNING, and
 * its step, which is `begin`, is no turn. A state's edge to itself, if any, is the first of its row. */
#ifndef EK_CHAIN_MARKOV_H
#define EK_CHAIN_MARKOV_H

#include "engine/graph/components.h"
#include "engine/graph/graph.h"
#include "engine/graph/system.h"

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

/* Every node of `graph` must be a draw by now. Its nodes are used up, and its keys and endings stay. */
bool ek_markov_make(ek_work *work, ek_graph *graph, ek_markov *markov);

/* Fills and prepares `system` for one component. Each exit is within two roundings of the sum of its edges. */
bool ek_markov_system(ek_work *work, const ek_markov *markov, ek_span span, ek_system *system);

/* Multiplies out the nodes within turns, so that node n of `graph` is state n. */
bool ek_graph_flatten(ek_work *work, ek_graph *graph);

#endif
