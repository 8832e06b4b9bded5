/* How well a copier does: against random moves, and against every line that the opponent has. */
#ifndef EK_COPYCAT_VERIFY_H
#define EK_COPYCAT_VERIFY_H

#include "engine/copycat/copier.h"

typedef struct {
    /* The worst that happened. EK_COPY_TOO_DEEP where a search did not fit, and EK_COPY_FAILED with an error. */
    ek_copy_result worst;
    uint64_t games, wins; /* against random moves */
    uint64_t positions;   /* searched */
} ek_copy_record;

/* Both stop at the first result that is worse than `acceptable`, or once the driver has spent `limit`. A game that
 * never ends is a draw. */
void ek_copier_play(ek_copier *copier, uint64_t games, ek_copy_result acceptable, uint64_t limit,
                    ek_copy_record *record);
void ek_copier_search(ek_copier *copier, ek_copy_result acceptable, uint64_t limit, ek_copy_record *record);

#endif
