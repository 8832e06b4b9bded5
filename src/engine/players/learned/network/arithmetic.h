/* The body of learned_vectors. A file includes it after defining TARGET, and LANES as 4, 8 or 16. */
#ifndef EK_LEARNED_NETWORK_ARITHMETIC_H
#define EK_LEARNED_NETWORK_ARITHMETIC_H

#include "engine/players/learned/network/vectors.h"

typedef float lanes __attribute__((vector_size(4 * LANES), may_alias));
typedef int32_t lane_bits __attribute__((vector_size(4 * LANES)));

/* A product's terms are added up in eight sums. A `summand` is as many of those as a vector holds. */
enum { PARTS = LEARNED_WIDTH / LANES, SUMMAND_LANES = LANES == 4 ? 4 : 8 };
typedef float summand __attribute__((vector_size(4 * SUMMAND_LANES)));

#define EACH_PART _Pragma("GCC unroll 16") for (size_t part = 0; part < PARTS; part++)

static const float LEAK = 0.1F;

/* `value` where `sign` is positive, and LEAK times it elsewhere. */
static inline TARGET lanes leaky(lanes value, lanes sign) {
    lane_bits positive = sign > 0;
    return (lanes)(((lane_bits)value & positive) | ((lane_bits)(value * LEAK) & ~positive));
}

static inline TARGET void add_rows(const learned_row *weights, const learned_term *term, const learned_term *end,
                                   lanes sum[PARTS]) {
    EACH_PART sum[part] = (lanes){0};
    for (; term < end; term++) {
        const lanes *row = (const lanes *)weights[term->row].units;
        EACH_PART sum[part] += row[part] * term->weight;
    }
}

static inline TARGET float dot(const lanes *a, const lanes *b) {
    union {
        summand parts[8 / SUMMAND_LANES];
        float at[8];
    } sums = {.at = {0}};
    EACH_PART {
        union {
            lanes whole;
            summand halves[LANES / SUMMAND_LANES];
        } terms = {a[part] * b[part]};
        sums.parts[part % (8 / SUMMAND_LANES)] += terms.halves[0];
        if (LANES > SUMMAND_LANES) sums.parts[0] += terms.halves[LANES / SUMMAND_LANES - 1];
    }
    return ((sums.at[0] + sums.at[4]) + (sums.at[2] + sums.at[6])) +
           ((sums.at[1] + sums.at[5]) + (sums.at[3] + sums.at[7]));
}

static TARGET void forward(const learned_row *weights, const learned_example *example, learned_row *hidden,
                           float *outputs) {
    const learned_term *terms = example->terms;
    lanes sum[PARTS], *units = (lanes *)hidden->units;
    add_rows(weights, terms, terms + example->bounds[0], sum);
    sum[0][0] = 1; /* the outputs' bias */
    EACH_PART units[part] = leaky(sum[part], sum[part]);
    for (size_t i = 0; i < example->outputs; i++) {
        add_rows(weights, terms + example->bounds[i], terms + example->bounds[i + 1], sum);
        outputs[i] = dot(sum, units);
    }
}

static TARGET void backward(const learned_row *weights, const learned_example *example, const learned_row *hidden,
                            const float *slopes, const learned_sums *sums) {
    const learned_sums into = *sums;
    const learned_term *terms = example->terms;
    const lanes *units = (const lanes *)hidden->units;
    lanes back[PARTS];
    EACH_PART back[part] = (lanes){0};
    for (size_t i = 0; i < example->outputs; i++) {
        if (slopes[i] == 0) continue;
        const learned_term *end = terms + example->bounds[i + 1];
        for (const learned_term *term = terms + example->bounds[i]; term < end; term++) {
            const lanes *row = (const lanes *)weights[term->row].units;
            lanes *gradient = (lanes *)into.gradients[term->row].units;
            float slope = slopes[i] * term->weight;
            into.roles[term->row] = (uint8_t)(into.role + 1);
            EACH_PART {
                back[part] += row[part] * slope;
                gradient[part] += units[part] * slope;
            }
        }
    }
    EACH_PART((lanes *)into.hidden->units)[part] += units[part];
    back[0][0] = 0;
    EACH_PART back[part] = leaky(back[part], units[part]);
    for (const learned_term *term = terms, *end = terms + example->bounds[0]; term < end; term++) {
        lanes *gradient = (lanes *)into.gradients[term->row].units;
        float weight = term->weight;
        into.roles[term->row] = into.role;
        into.input_weights[term->row] += weight;
        EACH_PART gradient[part] += back[part] * weight;
    }
}

static TARGET float product(const learned_row *a, const learned_row *b) {
    return dot((const lanes *)a->units, (const lanes *)b->units);
}

static TARGET void add(learned_row *to, const learned_row *from, float times) {
    lanes *sum = (lanes *)to->units;
    EACH_PART sum[part] += ((const lanes *)from->units)[part] * times;
}

#endif
