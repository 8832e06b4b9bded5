#include "engine/players/learned/features/memory.h"

#include <string.h>

/* Facts in sight are found through a filter of this many bits. A false hit, one time in some hundreds, only leaves a
 * fact unremembered. */
enum { FILTER_BITS = 13, FILTER_WORDS = (1 << FILTER_BITS) / 64 };

void learned_memory_clear(learned_memory *memory) {
    memory->history = memory->last_choice = 0;
    memory->in_sight_count = memory->fact_count = 0;
}

static void remember(learned_memory *memory, uint64_t fact) {
    size_t at = 0;
    while (at < memory->fact_count && memory->facts[at] != fact) at++;
    if (at == MEMORY_MAX_FACTS) at = 0;
    if (at == memory->fact_count) memory->fact_count++;
    memmove(memory->facts + at, memory->facts + at + 1, (memory->fact_count - at - 1) * sizeof fact);
    memory->facts[memory->fact_count - 1] = fact;
}

static size_t filter_bit(uint64_t name) { return name >> (64 - FILTER_BITS); }

void learned_memory_see_view(learned_memory *memory, const learned_encoder *encoder, uint64_t digest) {
    const learned_feature *first = encoder->features, *end = first + encoder->count;
    uint64_t filter[FILTER_WORDS] = {0};
    for (const learned_feature *feature = first; feature < end; feature++) {
        size_t bit = filter_bit(feature->name);
        filter[bit / 64] |= (uint64_t)(feature->kind == FEATURE_FACT) << bit % 64;
    }
    for (size_t i = 0; i < memory->in_sight_count; i++) {
        size_t bit = filter_bit(memory->in_sight[i]);
        if ((filter[bit / 64] >> bit % 64 & 1) == 0) remember(memory, memory->in_sight[i]);
    }
    size_t count = 0;
    for (const learned_feature *feature = first; feature < end && count < MEMORY_MAX_IN_SIGHT; feature++) {
        memory->in_sight[count] = feature->name;
        count += feature->kind == FEATURE_FACT;
    }
    memory->in_sight_count = count;
    memory->history = learned_name(memory->history, digest);
}

void learned_memory_see_choice(learned_memory *memory, uint64_t option) {
    remember(memory, option);
    memory->last_choice = option;
    memory->history = learned_name(memory->history, option);
}

void learned_memory_recall(const learned_memory *memory, learned_encoder *encoder) {
    /* A long memory must not outweigh what is in sight. */
    float weight = memory->fact_count <= 4 ? 1 : memory->fact_count <= 12 ? 0.5F : 0.25F;
    for (size_t i = 0; i < memory->fact_count; i++)
        learned_encoder_add(encoder, learned_name(memory->facts[i], NAME_REMEMBERED), weight, FEATURE_PLAIN);
    learned_encoder_add(encoder, learned_name(memory->last_choice, NAME_LAST), 1, FEATURE_PLAIN);
}
