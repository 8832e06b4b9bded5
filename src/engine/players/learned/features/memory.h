/* What one side remembers in a game with views: the latest facts that have gone out of its sight, its own choices, and
 * a digest of all that it has ever seen. */
#ifndef EK_LEARNED_FEATURES_MEMORY_H
#define EK_LEARNED_FEATURES_MEMORY_H

#include "engine/players/learned/features/encoder.h"

enum { MEMORY_MAX_IN_SIGHT = 128, MEMORY_MAX_FACTS = 32 };

typedef struct {
    uint64_t history, last_choice;
    size_t in_sight_count, fact_count;
    uint64_t in_sight[MEMORY_MAX_IN_SIGHT];
    uint64_t facts[MEMORY_MAX_FACTS]; /* oldest first */
} learned_memory;

void learned_memory_clear(learned_memory *memory);

/* Takes in a view, which is all that the encoder holds. */
void learned_memory_see_view(learned_memory *memory, const learned_encoder *encoder, uint64_t digest);
void learned_memory_see_choice(learned_memory *memory, uint64_t option);

void learned_memory_recall(const learned_memory *memory, learned_encoder *encoder);

#endif
