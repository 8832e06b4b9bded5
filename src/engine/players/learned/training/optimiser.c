#include "engine/players/learned/training/optimiser.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { REMEMBERED_UPDATES = 200 };

/* Keeps a row whose gradients have all but vanished from being thrown about by them. */
static const float LEAST_SQUARE = 0.01F;

/* A row that few batches touch takes longer steps, up to this many times. */
static const float MAX_BOOST = 4;

/* An output's bias is one unit, and has to move as fast as the others do together. */
static const float BIAS_BOOST = 10;

typedef struct {
    learned_optimiser *optimiser;
    learned_network *network;
    const learned_vectors *vectors;
    float input_rate, output_rate, batches;
    float per_example[OPTIMISER_GROUPS];
    learned_row bias_gradients[OPTIMISER_GROUPS];
} stepper;

bool learned_optimiser_fit(learned_optimiser *optimiser, const learned_network *network) {
    size_t old = optimiser->capacity, capacity = network->capacity;
    if (old >= capacity) return true;
    learned_optimiser larger = *optimiser;
    larger.gradients = aligned_alloc(_Alignof(learned_row), capacity * sizeof *larger.gradients);
    larger.input_weights = calloc(capacity, sizeof *larger.input_weights);
    larger.roles = calloc(capacity, sizeof *larger.roles);
    larger.capacity = capacity;
    if (larger.gradients == NULL || larger.input_weights == NULL || larger.roles == NULL) {
        learned_optimiser_free(&larger);
        return false;
    }
    memset(larger.gradients, 0, capacity * sizeof *larger.gradients);
    for (size_t row = 0; row < old; row++) {
        larger.gradients[row] = optimiser->gradients[row];
        larger.input_weights[row] = optimiser->input_weights[row];
        larger.roles[row] = optimiser->roles[row];
    }
    learned_optimiser_free(optimiser);
    *optimiser = larger;
    return true;
}

/* What to multiply the row's gradient by. A square root is exactly rounded on every processor, unlike the rest of
 * <math.h>. */
static float scale_of(const stepper *self, size_t row) {
    learned_row_history *history = &self->network->histories[row];
    const learned_row *gradient = &self->optimiser->gradients[row];
    history->updates += history->updates < UINT32_MAX;
    float square = self->vectors->product(gradient, gradient) / LEARNED_WIDTH;
    uint32_t span = history->updates < REMEMBERED_UPDATES ? history->updates : REMEMBERED_UPDATES;
    history->mean_square += (square - history->mean_square) / (float)span;
    float rarity = self->batches / (float)history->updates;
    return sqrtf((rarity < MAX_BOOST * MAX_BOOST ? rarity : MAX_BOOST * MAX_BOOST) /
                 (history->mean_square + LEAST_SQUARE));
}

/* The bias takes back what the step would add to the mean of the hidden units. */
static void step_input(const stepper *self, size_t row, size_t group) {
    learned_row *weights = self->network->weights, *gradient = &self->optimiser->gradients[row];
    uint32_t bias = self->optimiser->biases[group];
    float mean = row == bias || bias == 0 ? 0 : self->optimiser->input_weights[row] * self->per_example[group];
    self->vectors->add(gradient, &self->bias_gradients[group], -mean);
    float rate = self->input_rate * scale_of(self, row);
    self->vectors->add(&weights[row], gradient, rate);
    self->vectors->add(&weights[bias], gradient, -rate * mean);
}

/* Unit 0 is always 1, so it is the output's bias. */
static void step_output(const stepper *self, size_t row, size_t group) {
    learned_row *weights = &self->network->weights[row], *gradient = &self->optimiser->gradients[row];
    const learned_row *hidden = &self->optimiser->hidden[group];
    float bias_slope = gradient->units[0], per_example = self->per_example[group];
    self->vectors->add(gradient, hidden, -bias_slope * per_example);
    gradient->units[0] = bias_slope;
    float rate = self->output_rate * scale_of(self, row);
    gradient->units[0] = 0;
    gradient->units[0] = BIAS_BOOST * bias_slope - self->vectors->product(gradient, hidden) * per_example;
    self->vectors->add(weights, gradient, rate);
}

static void step_row(const stepper *self, size_t row) {
    learned_optimiser *optimiser = self->optimiser;
    uint8_t role = optimiser->roles[row];
    if (row > 0) (role % 2 == 0 ? step_input : step_output)(self, row, role / 2U - 1);
    optimiser->gradients[row] = (learned_row){0};
    optimiser->input_weights[row] = 0;
    optimiser->roles[row] = 0;
}

void learned_optimiser_step(learned_optimiser *optimiser, learned_network *network, const learned_vectors *vectors,
                            float input_rate, float output_rate, uint64_t batches) {
    stepper self = {optimiser, network, vectors, input_rate, output_rate, .batches = (float)batches};
    for (size_t group = 0; group < OPTIMISER_GROUPS; group++) {
        float examples = optimiser->hidden[group].units[0];
        self.per_example[group] = examples > 0 ? 1 / examples : 0;
        self.bias_gradients[group] = optimiser->gradients[optimiser->biases[group]];
    }
    for (size_t first = 0; first <= network->rows.count; first += 8) {
        uint64_t any;
        memcpy(&any, optimiser->roles + first, sizeof any);
        for (size_t row = first; any != 0 && row < first + 8; row++)
            if (optimiser->roles[row] != 0) step_row(&self, row);
    }
    memset(optimiser->hidden, 0, sizeof optimiser->hidden);
}

void learned_optimiser_free(learned_optimiser *optimiser) {
    free(optimiser->gradients);
    free(optimiser->input_weights);
    free(optimiser->roles);
}
