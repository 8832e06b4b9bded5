/* A batch of games that are played side by side, one in each slot, a step at a time. No branch depends on the dice,
 * since a wrong guess would cost more than a step. */
#ifndef EK_GRAPH_BATCH_H
#define EK_GRAPH_BATCH_H

#include "engine/graph/sample/alias.h"

enum { EK_BATCH_GAMES = 64 }; /* the bits of a word */

/* Each slot's ek_throw, in columns, as vectors want them. */
typedef struct {
    const ek_face *faces[EK_BATCH_GAMES];
    uint64_t fractions[EK_BATCH_GAMES];
    uint64_t results[EK_BATCH_GAMES]; /* of the last round, each an ek_die */
    size_t count;
    ek_random random;
} ek_batch;

static inline ek_throw ek_slot_throw(const ek_batch *batch, size_t slot) {
    return (ek_throw){batch->faces[slot], batch->fractions[slot]};
}

static inline void ek_set_slot_throw(ek_batch *batch, size_t slot, ek_throw thrown) {
    batch->faces[slot] = thrown.face;
    batch->fractions[slot] = thrown.fraction;
}

/* Reads each slot's throw and throws the die that it gives, with one random word a slot. Gives a bit for each slot that
 * has stopped, the first slot's lowest. */
typedef uint64_t ek_round(ek_batch *batch, const ek_face *faces);

/* The quickest that this processor has. All do exactly the same. */
ek_round *ek_choose_round(bool simd);

#endif
