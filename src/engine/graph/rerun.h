/* Lists a turn of any game, by running it once for each sequence of answers. Every run repeats the answers of the last
 * up to its deepest question that has another, and takes the first answer from there on, so every run finds a leaf. */
#ifndef EK_CHAIN_RERUN_H
#define EK_CHAIN_RERUN_H

#include "engine/graph/moves.h"

enum { EK_MAX_TURN_DEPTH = 1000, EK_MAX_TURN_BRANCHES = 1000000 };

typedef struct ek_rerun ek_rerun;

/* Opens an instance of the game that `moves` is for. */
ek_rerun *ek_rerun_open(ek_moves *moves);
void ek_rerun_close(ek_rerun *rerun); /* accepts NULL */

/* Lists the turn from a saved state, or `begin` where `state` is NULL. A failure shows in `moves`. */
void ek_rerun_list(ek_rerun *rerun, const uint8_t *state, size_t size);

#endif
