/* A weighted sum of scores from trials that share their dice, such as a difference, and its interval. */
#ifndef EK_STUDY_SCORES_CONTRAST_H
#define EK_STUDY_SCORES_CONTRAST_H

#include "study/report/estimate.h"
#include "study/scores/scores.h"

/* All zeros is an empty sum. */
typedef struct {
    double mean, error_bound;
    double batches[EK_BATCHES]; /* of the simulated terms */
    uint64_t games;             /* of each such term; 0 where there is none */
    size_t replicas;
    bool is_unknown; /* some trial had no result */
} ek_contrast;

void ek_contrast_add(ek_contrast *contrast, double weight, const ek_scores *scores, size_t side);

/* What like contrasts say together of the luck of training, of which each alone has only a few samples. All zeros is
 * empty. */
typedef struct {
    double variances[64]; /* of the first so many that have any, ascending */
    size_t count;
} ek_training_luck;

void ek_training_luck_add(ek_training_luck *luck, const ek_contrast *contrast);

/* The intervals of `figures` such contrasts all hold at once with this confidence. */
ek_estimate ek_contrast_estimate(const ek_contrast *contrast, const ek_training_luck *luck, size_t figures,
                                 double confidence);

/* Adds {mean, interval}, or null for an unknown figure. */
void ek_put_figure(ek_arena *arena, ek_value *parent, const char *name, ek_estimate figure);

#endif
