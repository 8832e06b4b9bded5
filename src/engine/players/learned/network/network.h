/* A network with one hidden layer, as a row of weights for each feature that training has met. Row 0 is all zeros, and
 * stands for any other feature. */
#ifndef EK_LEARNED_NETWORK_NETWORK_H
#define EK_LEARNED_NETWORK_NETWORK_H

#include "base/bytes.h"
#include "engine/players/learned/features/dictionary.h"
#include "engine/players/learned/features/names.h"
#include "engine/players/learned/network/vectors.h"

enum { NETWORK_MAX_ROWS = 16384 };

/* What the optimiser keeps of a row's past gradients. */
typedef struct {
    float mean_square;
    uint32_t updates;
} learned_row_history;

typedef struct {
    learned_dictionary rows;
    size_t capacity;
    learned_row *weights;
    learned_row_history *histories;
} learned_network;

/* These give false without memory. Free the network either way. */
bool learned_network_open(learned_network *network);
bool learned_network_copy(learned_network *copy, const learned_network *network);
void learned_network_free(learned_network *network); /* accepts zeros */

/* Moves `mean`, which is zeros or an earlier form of `network`, this share of the way to it. False without memory. */
bool learned_network_blend(learned_network *mean, const learned_network *network, float share);

size_t learned_network_bytes(const learned_network *network);

/* Fills `terms`, and says whether every feature has a row. */
bool learned_network_look_up(const learned_network *network, const learned_feature *features, size_t count,
                             learned_term *terms);

/* Gives rows to the terms that have none, while there is room. Their weights follow from the seed and the name, and lie
 * within +-spread. False without memory. */
bool learned_network_grow(learned_network *network, const learned_feature *features, size_t count, uint64_t seed,
                          float spread, learned_term *terms);

/* Exact and portable. Unpacking is into zeros, and safe on any bytes; free the network either way. */
void learned_network_pack(const learned_network *network, ek_bytes *out);
bool learned_network_unpack(ek_reader *reader, learned_network *network);

#endif
