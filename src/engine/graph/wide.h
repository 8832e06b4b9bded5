/* Double-double numbers: about 32 digits, as the sum of two doubles. Unlike long double, they are alike on every
 * processor. */
#ifndef EK_GRAPH_WIDE_H
#define EK_GRAPH_WIDE_H

#include <math.h>

/* The largest relative error of one rounding in a double. */
#define EK_ROUNDING 0x1p-53

/* For a hot function that calls ek_wide_scale. `fma` is exact either way, but a call unless the processor is known. */
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define EK_CLONED_FOR_FMA __attribute__((target_clones("fma", "default")))
#else
#define EK_CLONED_FOR_FMA
#endif

typedef struct {
    double high, low;
} ek_wide;

/* Exact (Knuth's two-sum). */
static inline ek_wide ek_wide_sum(double a, double b) {
    double sum = a + b, from_b = sum - a;
    return (ek_wide){sum, (a - (sum - from_b)) + (b - from_b)};
}

/* For a sum of up to 10^7 positive terms, `high + low` is then within two roundings of the truth. */
static inline void ek_wide_accumulate(ek_wide *total, double term) {
    ek_wide sum = ek_wide_sum(total->high, term);
    *total = (ek_wide){sum.high, total->low + sum.low};
}

static inline ek_wide ek_wide_add(ek_wide a, ek_wide b) {
    ek_wide sum = ek_wide_sum(a.high, b.high);
    return ek_wide_sum(sum.high, sum.low + (a.low + b.low));
}

static inline ek_wide ek_wide_subtract(ek_wide a, ek_wide b) { return ek_wide_add(a, (ek_wide){-b.high, -b.low}); }

static inline ek_wide ek_wide_scale(ek_wide a, double factor) {
    double product = a.high * factor;
    return (ek_wide){product, fma(a.high, factor, -product) + a.low * factor};
}

/* a - b, right to the last digits where they are close. */
static inline double ek_wide_gap(ek_wide a, ek_wide b) { return (a.high - b.high) + (a.low - b.low); }

#endif
