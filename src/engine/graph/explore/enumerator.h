/* Lists a turn of any game, by running it once for each sequence of answers. Every run repeats the answers of the last
 * up to its deepest question that has another, and takes the first answer from there on, so every run finds a leaf. */
#ifndef EK_GRAPH_ENUMERATOR_H
#define EK_GRAPH_ENUMERATOR_H

#include "engine/graph/explore/builder.h"

typedef struct ek_enumerator ek_enumerator;

/* The ways to deal with a turn that has no end, from the quickest to the most able. */
typedef enum {
    EK_REFUSE_LOOPS,
    EK_TRUNCATE_LOOPS, /* a branch of negligible chance that asks one more question ends as EK_TRUNCATED */
    EK_MERGE_LOOPS     /* the same, and runs that come to the same point go on as one; see loops/merger.h */
} ek_endless_turns;

/* Opens an instance of the builder's game. */
ek_enumerator *ek_enumerator_open(ek_graph_builder *builder, ek_endless_turns endless_turns);
void ek_enumerator_close(ek_enumerator *enumerator); /* accepts NULL */

/* Lists the turn from a saved state, or `begin` where `state` is NULL. A failure shows in the builder. */
void ek_enumerate_turn(ek_enumerator *enumerator, const uint8_t *state, size_t size);

/* Whether it failed at a turn that the next of those ways might list. */
bool ek_enumerator_needs_next_way(const ek_enumerator *enumerator);

#endif
