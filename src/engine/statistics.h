/* Confidence intervals. */
#ifndef EK_STATISTICS_H
#define EK_STATISTICS_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    double low, high;
} ek_interval;

/* The z within +-z of which a standard normal variable falls with probability `confidence`. */
double ek_normal_z(double confidence);

/* Wilson's interval for `count` successes in `games`, which is at least 1. */
ek_interval ek_wilson_interval(uint64_t count, uint64_t games, double z);

/* The same where successes or samples are not whole, as with shared wins. */
ek_interval ek_weighted_wilson_interval(double hits, double n, double z);

/* For the highest of the sides' probabilities less the lowest. It holds over all pairs of sides at once. */
ek_interval ek_edge_interval(const uint64_t *counts, size_t sides, uint64_t games, double confidence);

/* Student's interval for a mean. With fewer than two samples both ends are NaN. */
ek_interval ek_mean_interval(double mean, double stddev, uint64_t samples, double confidence);

#endif
