/* Turns the listing of one turn after another (see expander.h) into the nodes of a graph. Nested draws are multiplied
 * out as they come, so that only an open choice makes a node within a turn, and its options one each at most. */
#ifndef EK_GRAPH_BUILDER_H
#define EK_GRAPH_BUILDER_H

#include "engine/graph/chain.h"
#include "engine/graph/expander.h"
#include "engine/graph/explore/targets.h"

/* Set the first five members, and leave the rest zero. */
struct ek_graph_builder {
    ek_work *work;
    const ek_setup *setup;
    const ek_lineup *lineup;
    const ek_chain_options *options;
    ek_graph *graph;
    bool failed;
    uint64_t transitions;
    double rarest_leaf; /* the least chance, within its turn, of any so far */

    /* Whoever lists a turn keeps here the answers that lead to its current node, to name a choice by. */
    const ek_answer *answers;
    size_t answer_count;

    double share;                    /* of the next branch of a real draw */
    ek_counters counters;            /* on the way to the next leaf */
    struct ek_builder_frame *frames; /* the nodes of the listing that are not complete yet */
    uint32_t depth;
    ek_branches waiting;
    uint32_t settled; /* the waiting branches from this one on were listed since states were last looked up */
    ek_targets targets;
    ek_bytes name;
    unsigned known_sides, seeking_sides, own_sides; /* bits: those looked up in the lineup, and how they play */
};

/* The listing that follows is that of state number `graph->state_count`, which counts once it is complete. */
void ek_builder_start_turn(ek_graph_builder *builder);
bool ek_builder_end_turn(ek_graph_builder *builder); /* false after any failure */

/* The chance that the turn takes the branch which comes next, if its open choices go that way. */
double ek_builder_reach(const ek_graph_builder *builder, uint64_t weight);

/* Between turns: stops exploring, by setting the graph's `frontier_bound`, if the other states no longer matter. */
bool ek_builder_try_to_stop(ek_graph_builder *builder);

/* Call when every state is listed, or after a failure. */
bool ek_builder_finish(ek_graph_builder *builder);

bool ek_fail_transitions(uint64_t cap, ek_error *error);

#endif
