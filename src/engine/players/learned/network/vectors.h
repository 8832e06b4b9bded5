/* The network's arithmetic, in a version for each kind of vector unit. Every version adds the same terms in
 * the same order, without fused multiply-adds, so all give the same bits. */
#ifndef EK_LEARNED_NETWORK_VECTORS_H
#define EK_LEARNED_NETWORK_VECTORS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LEARNED_WIDTH = 48 }; /* hidden units */

typedef struct {
    _Alignas(64) float units[LEARNED_WIDTH];
} learned_row;

typedef struct {
    uint32_t row;
    float weight;
} learned_term;

/* Inputs up to bounds[0], then output i from bounds[i] to bounds[i + 1]. */
typedef struct {
    const learned_term *terms;
    const uint32_t *bounds;
    size_t outputs;
} learned_example;

/* Sums over a batch of examples, by row. */
typedef struct {
    learned_row *gradients;
    float *input_weights; /* of the terms that had the row as an input */
    uint8_t *roles;       /* 0 for a row that no example had; else `role`, plus 1 for an output's */
    learned_row *hidden;  /* one row: the sum of the hidden units */
    uint8_t role;
} learned_sums;

typedef struct {
    bool (*usable)(void); /* on this processor */
    /* The inputs' rows add up to the hidden units, and an output is their product with the sum of its own rows. */
    void (*forward)(const learned_row *weights, const learned_example *example, learned_row *hidden, float *outputs);
    /* Adds what these slopes of the outputs give. */
    void (*backward)(const learned_row *weights, const learned_example *example, const learned_row *hidden,
                     const float *slopes, const learned_sums *sums);
    float (*product)(const learned_row *a, const learned_row *b);
    void (*add)(learned_row *to, const learned_row *from, float times);
} learned_vectors;

extern const learned_vectors learned_portable_vectors, learned_avx2_vectors, learned_avx512_vectors;

/* Those that were built, the quickest first, and then NULL. */
extern const learned_vectors *const learned_all_vectors[];

/* The quickest that this processor has. */
const learned_vectors *learned_best_vectors(void);

#endif
