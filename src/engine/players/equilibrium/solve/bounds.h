/* The proof. However a seat's policy was found, the other's best response to it bounds the value. */
#ifndef EK_EQUILIBRIUM_BOUNDS_H
#define EK_EQUILIBRIUM_BOUNDS_H

#include "engine/players/equilibrium/solve/order.h"
#include "engine/players/equilibrium/solve/subgame_solver.h"

typedef struct {
    eq_subgame_solver *solver;
    /* By subgame: what seat 0's policy gets it at least, and what seat 1's holds it to at most. */
    double *bounds[EQ_SEATS];
    unsigned patience; /* sweeps of a cycle, after which it makes do with a coarser grain */
    bool mends;        /* policies may be changed to suit the bounds, though such ones tend to draw a game out */
} eq_proof;

/* Bounds a component, once those that it leads to are bounded. In a cycle it starts from `guesses`, by subgame, and
 * gives away up to `grain` for each subgame that play passes through. Endless play is worth 0 in a game for the win; in
 * one for a measure, neither seat may be able to bring it about. */
bool eq_prove_bounds(const eq_proof *proof, eq_component component, const double *guesses, double grain);

#endif
