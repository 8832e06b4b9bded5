#include "engine/players/learned/luck.h"

#include <math.h>

ek_interval ek_widen_for_training(ek_interval usual, double estimate, const double *means, size_t count,
                                  double confidence) {
    double known = 0, sum = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        known += !isnan(means[i]);
        sum += isnan(means[i]) ? 0 : means[i];
    }
    if (known < 2) return usual;
    for (size_t i = 0; i < count; i++)
        if (!isnan(means[i])) squares += (means[i] - sum / known) * (means[i] - sum / known);
    double of_games = (usual.high - usual.low) / (2 * ek_normal_z(confidence));
    /* So few players often understate their spread. Taking off all of the games' part would then cover as little as 91
     * times in 100 at a level of 95, where this covers 93 to 98. */
    double of_training = squares / (known - 1) / known - 0.7 * of_games * of_games;
    if (!(of_training > 0)) return usual;
    double extra = ek_mean_interval(0, sqrt(of_training * known), (uint64_t)known, confidence).high;
    double below = estimate - usual.low, above = usual.high - estimate;
    return (ek_interval){estimate - sqrt(below * below + extra * extra),
                         estimate + sqrt(above * above + extra * extra)};
}
