/* Chances from logits, without the C library, whose last bits depend on the processor. */
#ifndef EK_LEARNED_NETWORK_SOFTMAX_H
#define EK_LEARNED_NETWORK_SOFTMAX_H

#include "base/random.h"

/* `chances` may be `logits`. They are multiplied by `sharpness` first. */
void learned_softmax(const float *logits, size_t count, float sharpness, float *chances);

size_t learned_sample(const float *chances, size_t count, ek_random *random);

#endif
