#include "study/scores/contrast.h"

#include "engine/rules.h"
#include "engine/statistics.h"

/* How many degrees of freedom the other contrasts may lend to one. Luck differs between them, so it is a modest number.
 */
enum { MOST_BORROWED_FREEDOM = 12 };

/* Differences this small are the solver's rounding. */
#define ROUNDING (2 * EK_EXACT_BOUND)

void ek_contrast_add(ek_contrast *contrast, double weight, const ek_scores *scores, size_t side) {
    contrast->is_unknown |= scores == NULL || side >= scores->conditions.side_count;
    if (scores == NULL || contrast->is_unknown) return;
    contrast->mean += weight * scores->means[side];
    contrast->error_bound += fabs(weight) * scores->error_bound;
    if (scores->games == 0) return;
    contrast->games = scores->games;
    if (scores->replicas > contrast->replicas) contrast->replicas = scores->replicas;
    for (size_t batch = 0; batch < EK_BATCHES; batch++)
        contrast->batches[batch] += weight * scores->batches[side * EK_BATCHES + batch];
}

static double variance_of_mean(const double *values, size_t count) {
    double sum = 0, squares = 0;
    for (size_t i = 0; i < count; i++) sum += values[i];
    for (size_t i = 0; i < count; i++) squares += (values[i] - sum / (double)count) * (values[i] - sum / (double)count);
    return squares / (double)(count - 1) / (double)count;
}

static size_t batches_of(const ek_contrast *contrast) {
    return contrast->games < EK_BATCHES ? (size_t)contrast->games : EK_BATCHES;
}

static bool was_trained(const ek_contrast *contrast) {
    return !contrast->is_unknown && contrast->replicas > 1 && contrast->games >= contrast->replicas;
}

/* By the spread between the trained players, which holds the luck of the games too. */
static double variance_by_replicas(const ek_contrast *contrast) {
    double means[EK_BATCHES] = {0};
    size_t each = batches_of(contrast) / contrast->replicas;
    for (size_t batch = 0; batch < each * contrast->replicas; batch++)
        means[batch % contrast->replicas] += contrast->batches[batch] / (double)each;
    return variance_of_mean(means, contrast->replicas);
}

void ek_training_luck_add(ek_training_luck *luck, const ek_contrast *contrast) {
    double variance = was_trained(contrast) ? variance_by_replicas(contrast) : 0;
    if (!(variance > 0) || luck->count == EK_COUNT(luck->variances)) return;
    size_t place = luck->count++;
    for (; place > 0 && luck->variances[place - 1] > variance; place--)
        luck->variances[place] = luck->variances[place - 1];
    luck->variances[place] = variance;
}

/* By the median, since the few contrasts that need much retraining have far more luck than the rest. An estimated
 * variance has its median below its mean, by Wilson and Hilferty's factor. */
static double typical_variance(const ek_training_luck *luck, size_t freedom) {
    if (luck->count == 0) return 0;
    double root = 1 - 2 / (9 * (double)freedom);
    return luck->variances[luck->count / 2] / (root * root * root);
}

static double half_width(double variance, size_t freedom, double confidence) {
    return ek_mean_interval(0, sqrt(variance * (double)(freedom + 1)), freedom + 1, confidence).high;
}

/* A moderated t (Smyth, 2004): its own variance is drawn towards that of the others. Where its own luck stands out, it
 * still gets the plain interval for one figure. */
static double half_width_by_replicas(const ek_contrast *contrast, const ek_training_luck *luck, double confidence,
                                     double joint_confidence) {
    double own = variance_by_replicas(contrast);
    size_t freedom = contrast->replicas - 1, others = luck->count - (own > 0 && luck->count > 0);
    size_t borrowed = others * freedom < MOST_BORROWED_FREEDOM ? others * freedom : MOST_BORROWED_FREEDOM;
    double typical = typical_variance(luck, freedom);
    double moderated = (own * (double)freedom + typical * (double)borrowed) / (double)(freedom + borrowed);
    return fmax(half_width(moderated, freedom + borrowed, joint_confidence), half_width(own, freedom, confidence));
}

ek_estimate ek_contrast_estimate(const ek_contrast *contrast, const ek_training_luck *luck, size_t figures,
                                 double confidence) {
    if (contrast->is_unknown) return EK_UNKNOWN;
    double mean = fabs(contrast->mean) < ROUNDING ? 0 : contrast->mean;
    double half = contrast->error_bound > ROUNDING ? contrast->error_bound : 0;
    if (contrast->games == 0) return (ek_estimate){mean, mean - half, mean + half};
    if (contrast->games == 1) return (ek_estimate){mean, -INFINITY, INFINITY};
    double risk = (1 - confidence) / (double)figures;
    size_t batches = batches_of(contrast);
    double spread = half_width(variance_of_mean(contrast->batches, batches), batches - 1, 1 - risk);
    if (was_trained(contrast)) spread = fmax(spread, half_width_by_replicas(contrast, luck, confidence, 1 - risk));
    /* What no game showed may still happen this often, so batches that all agree prove nothing exactly. */
    half += hypot(spread, -log(risk) / (double)contrast->games);
    return (ek_estimate){mean, mean - half, mean + half};
}

void ek_put_figure(ek_arena *arena, ek_value *parent, const char *name, ek_estimate figure) {
    if (isnan(figure.value)) {
        ek_put_null(arena, parent, name);
        return;
    }
    ek_value *object = ek_put_object(arena, parent, name);
    ek_put_real(arena, object, "mean", figure.value);
    ek_put_interval(arena, object, "interval", figure);
}
