/* Lists a turn of any game, by running it once for each sequence of answers. Every run repeats the answers of the last
 * up to its deepest question that has another, and takes the first answer from there on, so every run finds a leaf. */
#ifndef EK_GRAPH_ENUMERATOR_H
#define EK_GRAPH_ENUMERATOR_H

#include "engine/graph/explore/builder.h"

typedef struct ek_enumerator ek_enumerator;

/* Opens an instance of the builder's game. If it `truncates`, a branch of negligible chance that asks one more question
 * is not followed, and ends as EK_TRUNCATED. */
ek_enumerator *ek_enumerator_open(ek_graph_builder *builder, bool truncates);
void ek_enumerator_close(ek_enumerator *enumerator); /* accepts NULL */

/* Lists the turn from a saved state, or `begin` where `state` is NULL. A failure shows in the builder. */
void ek_enumerate_turn(ek_enumerator *enumerator, const uint8_t *state, size_t size);

/* Whether it failed because a turn went too deep. */
bool ek_enumerator_met_endless_turn(const ek_enumerator *enumerator);

#endif
