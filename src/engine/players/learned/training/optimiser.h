/* RMSProp with one scale for each row, on the rows that a batch touched. It has no momentum, which makes play with
 * secrets circle round an equilibrium.
 *
 * Both layers step as if their inputs were centred on the batch's mean. Otherwise the many features that are nearly
 * always there move together, and drown the few that tell situations apart. */
#ifndef EK_LEARNED_TRAINING_OPTIMISER_H
#define EK_LEARNED_TRAINING_OPTIMISER_H

#include "engine/players/learned/network/network.h"
#include "engine/tally/tally.h"

/* Examples of one group have the same first input, the bias, and share no row with another group. */
enum { OPTIMISER_GROUPS = EK_MAX_SIDES };

/* All zeros is empty. */
typedef struct {
    learned_row hidden[OPTIMISER_GROUPS];
    uint32_t biases[OPTIMISER_GROUPS];
    learned_row *gradients;
    float *input_weights;
    uint8_t *roles;
    size_t capacity;
} learned_optimiser;

/* Makes room for each of the network's rows. False without memory. */
bool learned_optimiser_fit(learned_optimiser *optimiser, const learned_network *network);

/* Where to add this example. */
static inline learned_sums learned_optimiser_sums(learned_optimiser *optimiser, size_t group,
                                                  const learned_example *example) {
    optimiser->biases[group] = example->terms[0].row;
    return (learned_sums){optimiser->gradients, optimiser->input_weights, optimiser->roles, &optimiser->hidden[group],
                          (uint8_t)(2 * group + 2)};
}

/* Moves the weights up the gradients, by about these rates, and clears the sums. `batches` includes this one. */
void learned_optimiser_step(learned_optimiser *optimiser, learned_network *network, const learned_vectors *vectors,
                            float input_rate, float output_rate, uint64_t batches);

void learned_optimiser_free(learned_optimiser *optimiser);

#endif
