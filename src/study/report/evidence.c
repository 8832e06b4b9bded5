#include "study/report/evidence.h"

#include <math.h>

#include "engine/players/learned/luck.h"
#include "study/trial/sample.h"

const char *ek_outcome_name(const ek_setup *setup, size_t outcome) {
    return outcome < setup->outcome_count ? setup->outcomes[outcome] : "unfinished";
}

static ek_estimate within(double value, ek_interval interval) {
    return (ek_estimate){value, isnan(interval.low) ? -INFINITY : interval.low,
                         isnan(interval.high) ? INFINITY : interval.high};
}

static double z_of(const ek_evidence *evidence) { return ek_normal_z(evidence->request->confidence); }

/* `by_replica` is the same figure for each of the evidence's replicas, or NaN. */
static ek_estimate with_luck(const ek_evidence *evidence, ek_estimate estimate, const double *by_replica,
                             double confidence) {
    if (evidence->replica_count == 0 || !isfinite(estimate.high - estimate.low)) return estimate;
    return within(estimate.value, ek_widen_for_training((ek_interval){estimate.low, estimate.high}, estimate.value,
                                                        by_replica, evidence->replica_count, confidence));
}

static ek_estimate as_share(ek_estimate estimate) {
    return (ek_estimate){estimate.value, fmax(estimate.low, 0), fmin(estimate.high, 1)};
}

double ek_tolerance(const ek_request *request, size_t sides) {
    if (request->tolerance >= 0) return request->tolerance;
    return sides > 2 ? 0.04 / (double)sides : 0.02;
}

bool ek_is_mostly_unwon(const ek_evidence *evidence) {
    double won = 0;
    for (size_t side = 0; side < evidence->setup->side_count; side++) won += evidence->figures->outcomes[side];
    return won < 0.5 - (ek_is_simulated(evidence) ? 1e-15 : EK_EXACT_BOUND);
}

ek_estimate ek_outcome_estimate(const ek_evidence *evidence, size_t outcome) {
    const ek_figures *figures = evidence->figures;
    bool unfinished = outcome == evidence->setup->outcome_count;
    double probability = unfinished ? figures->unfinished : figures->outcomes[outcome];
    if (!ek_is_simulated(evidence)) return ek_exactly(probability);
    uint64_t count = unfinished ? figures->unfinished_count : figures->counts[outcome];
    double by_replica[EK_MOST_TALLIES];
    for (size_t i = 0; i < evidence->replica_count; i++)
        by_replica[i] = unfinished ? evidence->replicas[i].unfinished : evidence->replicas[i].outcomes[outcome];
    ek_estimate estimate = within(probability, ek_wilson_interval(count, figures->games, z_of(evidence)));
    return as_share(with_luck(evidence, estimate, by_replica, evidence->request->confidence));
}

/* The edge is the largest difference between two sides, so it is widened by the most that any of those is. */
static double luck_of_edge(const ek_evidence *evidence) {
    const double *shares = evidence->figures->outcomes;
    size_t sides = evidence->setup->side_count;
    double most = 0, level = 1 - (1 - evidence->request->confidence) * 2 / (double)(sides * (sides - 1));
    for (size_t a = 0; a < sides && evidence->replica_count > 0; a++) {
        for (size_t b = 0; b < a; b++) {
            double difference = shares[a] - shares[b], by_replica[EK_MOST_TALLIES];
            double variance = (shares[a] + shares[b] - difference * difference) / (double)evidence->figures->games;
            double radius = ek_normal_z(level) * sqrt(fmax(variance, 0));
            for (size_t i = 0; i < evidence->replica_count; i++)
                by_replica[i] = evidence->replicas[i].outcomes[a] - evidence->replicas[i].outcomes[b];
            most = fmax(most, with_luck(evidence, (ek_estimate){0, -radius, radius}, by_replica, level).high - radius);
        }
    }
    return most;
}

ek_estimate ek_edge_estimate(const ek_evidence *evidence) {
    const ek_figures *figures = evidence->figures;
    size_t sides = evidence->setup->side_count;
    double highest = 0, lowest = 1;
    for (size_t side = 0; side < sides; side++) {
        highest = fmax(highest, figures->outcomes[side]);
        lowest = fmin(lowest, figures->outcomes[side]);
    }
    if (!ek_is_simulated(evidence)) return ek_exactly(highest - lowest);
    ek_interval usual = ek_edge_interval(figures->counts, sides, figures->games, evidence->request->confidence);
    double luck = luck_of_edge(evidence);
    return as_share((ek_estimate){highest - lowest, usual.low - luck, usual.high + luck});
}

ek_estimate ek_mean_estimate(const ek_evidence *evidence, const ek_measure_figures *measure) {
    if (!ek_is_simulated(evidence)) return ek_exactly(measure->mean);
    return within(measure->mean,
                  ek_mean_interval(measure->mean, measure->stddev, measure->count, evidence->request->confidence));
}

/* The variance is the mean of the squared deviations, so it gets a mean's interval. */
ek_estimate ek_stddev_estimate(const ek_evidence *evidence, const ek_measure_figures *measure) {
    if (!ek_is_simulated(evidence)) return ek_exactly(measure->stddev);
    double variance = measure->stddev * measure->stddev, spread = 0;
    for (size_t i = 0; i <= measure->point_count; i++) {
        /* The tail's values are unknown, so it counts as if all of it lay at the maximum. */
        ek_point point = i < measure->point_count ? measure->points[i] : (ek_point){measure->max, measure->tail, 0};
        double deviation = (double)point.value - measure->mean, excess = deviation * deviation - variance;
        spread += point.probability * excess * excess;
    }
    ek_estimate squared =
        within(variance, ek_mean_interval(variance, sqrt(spread), measure->count, evidence->request->confidence));
    return (ek_estimate){measure->stddev, sqrt(fmax(squared.low, 0)), sqrt(squared.high)};
}

ek_estimate ek_share_estimate(const ek_evidence *evidence, const ek_measure_figures *measure) {
    const ek_figures *figures = evidence->figures;
    if (!ek_is_simulated(evidence)) return ek_exactly(measure->share);
    return within(measure->share,
                  ek_wilson_interval(measure->count, figures->games - figures->unfinished_count, z_of(evidence)));
}

double ek_quantile(const ek_measure_figures *measure, double level) {
    /* A sum that is truly at the level must not miss it by rounding. Counts need no such slack. */
    static const double slack = 1e-12;
    double covered = 0;
    uint64_t counted = 0;
    for (size_t i = 0; i < measure->point_count; i++) {
        covered += measure->points[i].probability;
        counted += measure->points[i].count;
        if (measure->count > 0 ? (double)counted / (double)measure->count >= level : covered >= level - slack)
            return (double)measure->points[i].value;
    }
    return NAN;
}

/* The number of games at or below the true quantile is binomial, which bounds its rank among those played. */
ek_estimate ek_quantile_estimate(const ek_evidence *evidence, const ek_measure_figures *measure, double level) {
    double count = (double)measure->count, reach = 0;
    if (ek_is_simulated(evidence)) reach = z_of(evidence) * sqrt(level * (1 - level) / count) + 0.5 / count;
    ek_estimate estimate = {ek_quantile(measure, level),
                            level > reach ? ek_quantile(measure, level - reach) : -INFINITY,
                            ek_quantile(measure, level + reach)};
    if (isnan(estimate.low))
        estimate.low = measure->point_count == 0 ? (double)measure->min
                                                 : (double)measure->points[measure->point_count - 1].value + 1;
    if (isnan(estimate.high)) estimate.high = INFINITY;
    return estimate;
}

static ek_estimate part_of_games(const ek_evidence *evidence, const ek_measure_figures *measure, ek_measure_part part) {
    if (measure == NULL) return EK_UNKNOWN;
    switch (part) {
    case EK_PART_MEAN: return ek_mean_estimate(evidence, measure);
    case EK_PART_STDDEV: return ek_stddev_estimate(evidence, measure);
    case EK_PART_MIN: return ek_exactly(measure->unbounded_below ? -INFINITY : (double)measure->min);
    case EK_PART_MEDIAN: return ek_quantile_estimate(evidence, measure, 0.5);
    case EK_PART_P90: return ek_quantile_estimate(evidence, measure, 0.9);
    case EK_PART_MAX: return ek_exactly(measure->unbounded ? INFINITY : (double)measure->max);
    default: return ek_share_estimate(evidence, measure);
    }
}

ek_estimate ek_part_estimate(const ek_evidence *evidence, const ek_measure_figures *measure, ek_measure_part part) {
    ek_estimate estimate = part_of_games(evidence, measure, part);
    if (measure == NULL || part == EK_PART_MIN || part == EK_PART_MAX) return estimate;
    double by_replica[EK_MOST_TALLIES];
    for (size_t i = 0; i < evidence->replica_count; i++) {
        ek_evidence alone = {.request = evidence->request, .setup = evidence->setup, .figures = &evidence->replicas[i]};
        by_replica[i] = part_of_games(&alone, ek_find_measure(alone.figures, measure->name), part).value;
    }
    return with_luck(evidence, estimate, by_replica, evidence->request->confidence);
}

ek_standing ek_judge(const ek_evidence *evidence, ek_estimate estimate, double min, double max) {
    if (isnan(estimate.low)) return EK_MISSED;
    /* An exact figure that lies on a bound is inside it, on whichever side rounding has left it. */
    double slack = 0;
    if (!ek_is_simulated(evidence) && isfinite(estimate.value))
        slack = (2 * evidence->figures->error_bound + 1e-13) * fmax(1, fabs(estimate.value));
    if (estimate.low >= min - slack && estimate.high <= max + slack) return EK_MET;
    return estimate.high < min - slack || estimate.low > max + slack ? EK_MISSED : EK_UNDECIDED;
}

bool ek_precision_met(const uint64_t *counts, size_t outcomes, uint64_t unfinished, double confidence,
                      double precision) {
    uint64_t games = unfinished;
    for (size_t i = 0; i < outcomes; i++) games += counts[i];
    double z = ek_normal_z(confidence);
    for (size_t i = 0; i <= outcomes; i++) {
        uint64_t count = i < outcomes ? counts[i] : unfinished;
        double share = (double)count / (double)games;
        ek_interval interval = ek_wilson_interval(count, games, z);
        if (share - interval.low > precision || interval.high - share > precision) return false;
    }
    return true;
}
