/* Games that are played side by side, a step in each at a time. No branch depends on the dice, since a wrong guess
 * would cost more than a step. */
#ifndef EK_CHAIN_LANES_H
#define EK_CHAIN_LANES_H

#include "engine/graph/dice.h"

enum { EK_LANES = 64 }; /* the bits of a word */

/* Each lane's ek_throw, in columns, as vectors want them. */
typedef struct {
    const ek_face *faces[EK_LANES];
    uint64_t fractions[EK_LANES];
    uint64_t results[EK_LANES]; /* of the last round, each an ek_die */
    size_t count;
    ek_random random;
} ek_lanes;

static inline ek_throw ek_lane_throw(const ek_lanes *lanes, size_t lane) {
    return (ek_throw){lanes->faces[lane], lanes->fractions[lane]};
}

static inline void ek_set_lane_throw(ek_lanes *lanes, size_t lane, ek_throw thrown) {
    lanes->faces[lane] = thrown.face;
    lanes->fractions[lane] = thrown.fraction;
}

/* Reads each lane's throw and throws the die that it gives, with one random word a lane. Gives a bit for each lane that
 * has stopped, the first lane's lowest. */
typedef uint64_t ek_round(ek_lanes *lanes, const ek_face *faces);

/* The quickest that this processor has. All do exactly the same. */
ek_round *ek_choose_round(bool simd);

#endif
