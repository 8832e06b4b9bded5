#include "engine/statistics.h"

#include <math.h>

/* The C library's last digit can depend on the processor, and a reply must not. */
static double without_last_digits(double quantile) { return round(quantile * 1e10) / 1e10; }

/* Newton's method on the logarithm of the two tails, which is concave, so it closes in from above at any level. */
static double z_with_tails(double tails) {
    double z = sqrt(-2 * log(tails));
    for (int round = 0; round < 50; round++) {
        double beyond = erfc(z * M_SQRT1_2);
        double step = log(beyond / tails) * beyond / (M_2_SQRTPI * M_SQRT1_2 * exp(-z * z / 2));
        z += step;
        if (fabs(step) < 1e-13) break;
    }
    return without_last_digits(z);
}

double ek_normal_z(double confidence) { return z_with_tails(1 - confidence); }

ek_interval ek_wilson_interval(uint64_t count, uint64_t games, double z) {
    return ek_weighted_wilson_interval((double)count, (double)games, z);
}

ek_interval ek_weighted_wilson_interval(double hits, double n, double z) {
    double centre = (hits + z * z / 2) / (n + z * z);
    double radius = z * sqrt(hits * (n - hits) / n + z * z / 4) / (n + z * z);
    return (ek_interval){hits <= 0 ? 0 : centre - radius, hits >= n ? 1 : centre + radius};
}

/* The lower end for p(a) - p(b), by Newcombe's way of combining two Wilson intervals. The counts come from the same
 * games, so they are negatively correlated; with no third outcome this is exactly Wilson's interval, doubled. */
static double least_difference(uint64_t a, uint64_t b, uint64_t games, double z) {
    double n = (double)games, share_a = (double)a / n, share_b = (double)b / n;
    double below = share_a - ek_wilson_interval(a, games, z).low,
           above = ek_wilson_interval(b, games, z).high - share_b;
    double opposition = a + b == games ? 1 : sqrt(share_a * share_b / ((1 - share_a) * (1 - share_b)));
    return share_a - share_b - sqrt(below * below + above * above + 2 * opposition * below * above);
}

ek_interval ek_edge_interval(const uint64_t *counts, size_t sides, uint64_t games, double confidence) {
    ek_interval edge = {0, 0};
    if (sides < 2) return edge;
    /* Bonferroni: each pair gets an equal share of the chance to be wrong. */
    double z = z_with_tails((1 - confidence) * 2 / (double)(sides * (sides - 1)));
    for (size_t a = 0; a < sides; a++) {
        for (size_t b = 0; b < sides; b++) {
            if (a == b) continue;
            double least = least_difference(counts[a], counts[b], games, z);
            edge.low = fmax(edge.low, least);
            edge.high = fmin(1, fmax(edge.high, -least));
        }
    }
    return edge;
}

/* The chance that |t| is below sqrt(freedom) * tan(angle), which is a finite series for whole degrees of freedom. */
static double student_within(double angle, uint64_t freedom) {
    double cosine = cos(angle), term = freedom % 2 == 1 ? cosine : 1, sum = 0;
    for (uint64_t power = freedom % 2; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return freedom % 2 == 1 ? M_2_PI * (angle + sin(angle) * sum) : sin(angle) * sum;
}

static double student_t(double confidence, uint64_t freedom) {
    double n = (double)freedom;
    if (freedom > 100) {
        /* Fisher's expansion is good to about seven digits from here on. */
        double z = ek_normal_z(confidence), s = z * z;
        return z * (1 + (s + 1) / (4 * n) + ((5 * s + 16) * s + 3) / (96 * n * n) +
                    (((3 * s + 19) * s + 17) * s - 15) / (384 * n * n * n));
    }
    double low = 0, high = M_PI_2;
    for (int round = 0; round < 44; round++) {
        double middle = (low + high) / 2;
        *(student_within(middle, freedom) < confidence ? &low : &high) = middle;
    }
    return without_last_digits(sqrt(n) * tan(low));
}

ek_interval ek_mean_interval(double mean, double stddev, uint64_t samples, double confidence) {
    if (samples < 2) return (ek_interval){NAN, NAN};
    double radius = student_t(confidence, samples - 1) * stddev / sqrt((double)samples);
    return (ek_interval){mean - radius, mean + radius};
}
