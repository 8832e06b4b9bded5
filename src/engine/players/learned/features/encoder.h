/* Turns a flat value into features, as one seat sees it.
 *
 * A leaf is a feature of its path and value, and a number is also its path weighted by its size. A list is read by
 * position, as a bag, or both. A number in an option also brings what the view holds under that key, so that "the
 * third card" is known by the card. */
#ifndef EK_LEARNED_FEATURES_ENCODER_H
#define EK_LEARNED_FEATURES_ENCODER_H

#include "engine/players/learned/features/schema.h"

enum { ENCODER_SPARE = 256, ENCODER_BAG_SLOTS = 256, ENCODER_TABLES_PER_INDEX = 6 };

typedef struct {
    const ek_flat_node *node;
    uint64_t table;
    uint32_t pattern;
} learned_indexed;

typedef struct {
    uint64_t values[ENCODER_BAG_SLOTS];
    uint32_t counts[ENCODER_BAG_SLOTS];
} learned_bag;

/* One thread at a time. */
typedef struct {
    const learned_schema *schema;
    size_t seat;
    uint64_t digest; /* of the leaves read so far; bags add the same in any order */
    learned_feature *features;
    uint32_t count, capacity; /* of another type than names, so that the compiler can keep them in registers */
    size_t owner;             /* in a view: the side whose part of it is being read, or EK_MAX_SIDES */
    struct {
        float own, rival;
    } leads[SCHEMA_MAX_LEADS];
    bool notes_indexes, failed; /* a failure to get memory is sticky */
    uint8_t indexed_count[SCHEMA_MAX_INDEX];
    learned_bag bag;
    learned_indexed indexed[SCHEMA_MAX_INDEX][ENCODER_TABLES_PER_INDEX];
} learned_encoder;

/* Into zeros. It borrows the schema. False without memory; free it either way. */
bool learned_encoder_open(learned_encoder *encoder, const learned_schema *schema);

/* Empties the list of features. */
void learned_encoder_start(learned_encoder *encoder, size_t seat);
void learned_encoder_free(learned_encoder *encoder);

/* Encoding a value leaves room for ENCODER_SPARE more features. */

static inline void learned_encoder_add(learned_encoder *encoder, uint64_t name, float weight,
                                       learned_feature_kind kind) {
    encoder->features[encoder->count] = (learned_feature){name, weight, (uint16_t)kind};
    encoder->count += encoder->count + 1 < encoder->capacity;
}

/* The start of every name of this kind for the encoder's seat. */
static inline uint64_t learned_encoder_root(const learned_encoder *encoder, learned_name_kind kind) {
    return learned_name(kind, encoder->schema->is_unequal ? encoder->seat + 1 : 0);
}

/* Each adds features and gives a digest of the value. Options refer to the view's nodes, which must not have moved. */
uint64_t learned_encode_view(learned_encoder *encoder, const ek_flat_node *view);
uint64_t learned_encode_tag(learned_encoder *encoder, const ek_flat_node *tag);
uint64_t learned_encode_option(learned_encoder *encoder, const ek_flat_node *tag, const ek_flat_node *option);

/* After a view: what it holds under a number that was an option of this pattern. */
void learned_encode_chosen_index(learned_encoder *encoder, uint32_t pattern, int64_t number);

#endif
