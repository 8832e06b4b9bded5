#include "engine/players/learned/network/softmax.h"

#include <string.h>

/* e^x for x <= 0, to about four digits: a power of two, times a Taylor series for the rest. The floor keeps products
 * of chances clear of denormal numbers, which are slow. */
static inline float exponential(float x) {
    x = x > -30 ? x : -30;
    int32_t halvings = (int32_t)(0.5F - x * 1.44269504F);
    float rest = x + (float)halvings * 0.693147181F, power;
    int32_t bits = (127 - halvings) << 23;
    memcpy(&power, &bits, sizeof power);
    return power * (1 + rest * (1 + rest * (0.5F + rest * (1.0F / 6 + rest * (1.0F / 24)))));
}

void learned_softmax(const float *logits, size_t count, float sharpness, float *chances) {
    float highest = logits[0], total = 0;
    for (size_t i = 1; i < count; i++) highest = logits[i] > highest ? logits[i] : highest;
    for (size_t i = 0; i < count; i++) total += chances[i] = exponential((logits[i] - highest) * sharpness);
    float share = 1 / total;
    for (size_t i = 0; i < count; i++) chances[i] *= share;
}

size_t learned_sample(const float *chances, size_t count, ek_random *random) {
    float draw = (float)(ek_random_next(random) >> 40) * 0x1p-24F, sum = 0;
    size_t pick = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        sum += chances[i];
        pick += sum <= draw;
    }
    return pick;
}
