/* Intervals that allow for the luck of training. */
#ifndef EK_LEARNED_LUCK_H
#define EK_LEARNED_LUCK_H

#include "engine/statistics.h"

/* `usual` is the interval round `estimate` for all the games together, and `means` are the same figure for each of
 * `count` independently trained players that shared those games evenly. Whatever spread they have beyond the luck of
 * the games widens both ends, by Student's t. A mean that is NaN is left out. The caller clips a share to 0 and 1. */
ek_interval ek_widen_for_training(ek_interval usual, double estimate, const double *means, size_t count,
                                  double confidence);

#endif
