/* What a built chain holds. The files of this folder share it; others see only chain.h. */
#ifndef EK_CHAIN_PARTS_H
#define EK_CHAIN_PARTS_H

#include "engine/graph/dice.h"
#include "engine/graph/markov.h"

struct ek_chain {
    const ek_setup *setup;
    ek_chain_options options;
    ek_pool pool; /* owns every array below */

    /* Its nodes are gone. The endings stay, and the keys for EK_CHAIN_PICK and EK_CHAIN_CHANCES. */
    ek_graph graph;
    uint32_t *picks; /* EK_CHAIN_PICK: the option, by choice key */

    ek_markov markov; /* its rows are gone where the only uses are EK_CHAIN_PLAY and EK_CHAIN_PICK */
    double *chances;  /* EK_CHAIN_CHANCES: each side's chance to win, for each of the Markov chain's targets */

    ek_dice dice;       /* EK_CHAIN_PLAY */
    double turns_guess; /* of a game, from a few trial ones; infinite where they did not end */
};

/* Fills `error` unless the chain was built for this use. */
bool ek_chain_serves(const ek_chain *chain, unsigned use, ek_error *error);

double ek_guess_turns(const ek_dice *dice);

#endif
