/* All the exact figures of a Markov chain. */
#ifndef EK_GRAPH_SOLUTION_H
#define EK_GRAPH_SOLUTION_H

#include "engine/graph/chain.h"
#include "engine/graph/solve/markov.h"

typedef struct {
    const ek_setup *setup;
    const ek_graph *graph;
    const ek_markov *markov;
    ek_measure_source objective;
    const char *by; /* or NULL */
    ek_solve_depth depth;
} ek_solution_request;

bool ek_solution_find(ek_work *work, const ek_solution_request *request, ek_arena *arena, ek_figures *figures);

#endif
