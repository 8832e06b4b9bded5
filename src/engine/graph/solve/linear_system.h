/* The linear equations of one component, which play is sure to leave. Each node has links to other nodes and a chance
 * to exit; whatever is left of 1 is its chance to repeat itself, which is never computed.
 *
 * Elimination suits small, sparse and slowly mixing components, and Gauss-Seidel sweeps suit large ones that play soon
 * leaves. Which is cheaper is hard to predict, so the two take turns, by counted work, until one is done. */
#ifndef EK_GRAPH_LINEAR_SYSTEM_H
#define EK_GRAPH_LINEAR_SYSTEM_H

#include "engine/graph/components.h"
#include "engine/graph/solve/elimination.h"

/* All zeros is ready to start. Its memory serves one component after another. */
typedef struct {
    ek_rows links; /* none from a node to itself; sweeps are quickest where most lead forwards */
    double *exits;
    double *stays; /* by node: 1 over its chance to go elsewhere */
    double *scratch;
    uint32_t sweeps; /* after which under 1e-18 of any start is still inside; 0 where elimination is the method */
    ek_elimination elimination;
    bool beyond_elimination; /* it would need too much room */
} ek_system;

/* Makes room for `count` nodes with up to `edges` links in all. Give each node its links with ek_rows_put, and then
 * call ek_system_close_node. */
bool ek_system_start(ek_work *work, ek_system *system, uint32_t count, size_t edges);
void ek_system_close_node(ek_system *system, double exit);

/* Chooses a method and does the part of the work that all solves share. */
bool ek_system_prepare(ek_work *work, ek_system *system);

/* Fills and prepares it for one component of rows whose components come in order. Each exit is within two roundings
 * of the sum of its edges. */
bool ek_system_of_component(ek_work *work, const ek_rows *rows, ek_span span, ek_system *system);

/* Turns the arrivals from outside at each node into its expected visits. */
bool ek_system_forward(ek_work *work, ek_system *system, double *vector);

/* Turns what one visit to each node yields into the whole yield expected from there. */
bool ek_system_backward(ek_work *work, ek_system *system, double *vector);

void ek_system_free(ek_work *work, ek_system *system);

bool ek_fail_tangled(uint32_t states, ek_error *error);

#endif
