/* The proofs that any game of two sides and no chance may have: that one side wins by copying the other. */
#ifndef EK_COPYCAT_PROVER_H
#define EK_COPYCAT_PROVER_H

#include "engine/proof.h"

extern const ek_prover ek_copycat_prover;

#endif
