/* The proof. However a seat's policy was found, the other's best response to it bounds the value. */
#ifndef EK_EQUILIBRIUM_BOUNDS_H
#define EK_EQUILIBRIUM_BOUNDS_H

#include "engine/players/equilibrium/solve/order.h"
#include "engine/players/equilibrium/solve/sequence_form.h"

typedef struct {
    /* By subgame: what seat 0's policy gets it at least, and what seat 1's holds it to at most. */
    double *bounds[EQ_SEATS];
    bool *stalls; /* scratch; all false between calls */
} eq_proof;

bool eq_proof_open(eq_proof *proof, ek_work *work, const eq_subgames *game);
void eq_proof_close(eq_proof *proof, ek_work *work);

/* Whether the other seat can keep play within the component for ever, against this seat's policy. */
bool eq_can_stall(eq_form *form, eq_proof *proof, eq_component component, size_t seat, bool *can);

/* Bounds a component, once those that it leads to are bounded. In a cycle it starts from `guesses`, by subgame, and
 * gives away up to `grain` for each subgame that play passes through. Endless play is worth 0. */
bool eq_prove_bounds(eq_form *form, eq_proof *proof, eq_component component, const double *guesses, double grain);

#endif
