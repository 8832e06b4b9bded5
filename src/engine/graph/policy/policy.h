/* What `best`, `best:N` and `worst` do. */
#ifndef EK_GRAPH_POLICY_H
#define EK_GRAPH_POLICY_H

#include "engine/graph/policy/objective.h"
#include "engine/graph/policy/ties.h"

typedef struct {
    uint32_t *options;      /* by choice key: the option that the side takes when it does not slip */
    ek_optimum optimum;     /* under an objective */
    ek_tie_break tie_break; /* where asked for */
} ek_policy;

/* Turns every open choice of `graph` into the draw that its side's strategy makes of it. */
bool ek_policy_find(ek_work *work, const ek_setup *setup, const ek_lineup *lineup, bool checks_ties, ek_graph *graph,
                    ek_policy *policy);

#endif
