/* Turns the listing of one turn after another (see expander.h) into the nodes of a graph. Nested draws are multiplied
 * out as they come, so that only an open choice makes a node within a turn, and its options one each at most. */
#ifndef EK_CHAIN_MOVES_H
#define EK_CHAIN_MOVES_H

#include "engine/expander.h"
#include "engine/graph/graph.h"

struct ek_moves {
    ek_work *work;
    const ek_setup *setup;
    const ek_lineup *lineup;
    const ek_chain_options *options;
    ek_graph *graph;
    bool failed;
    uint64_t transitions;

    /* Whoever lists a turn keeps here the answers that lead to its current node, to name a choice by. */
    const ek_answer *answers;
    size_t answer_count;

    struct ek_moves_frame *frames; /* the nodes of the listing that are not complete yet */
    uint32_t depth;
    ek_branches waiting;
    ek_bytes name;
};

/* The listing that follows is that of state number `graph->state_count`, which counts once it is complete. */
void ek_moves_start_turn(ek_moves *moves);
bool ek_moves_end_turn(ek_moves *moves); /* false after any failure */

/* Call when every state is listed, or after a failure. It gives the graph's edges their final targets. */
bool ek_moves_finish(ek_moves *moves);

bool ek_fail_states(const ek_budget *budget, ek_error *error);
bool ek_fail_transitions(uint64_t cap, ek_error *error);

#endif
