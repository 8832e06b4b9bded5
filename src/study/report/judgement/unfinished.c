#include "study/report/judgement/unfinished.h"

#include <string.h>

ek_estimate ek_outcome_range(const ek_evidence *evidence, size_t outcome) {
    const ek_figures *figures = evidence->figures;
    ek_estimate range = ek_outcome_estimate(evidence, outcome);
    if (figures->unfinished_count == 0 || outcome == evidence->setup->outcome_count) return range;
    uint64_t most = figures->counts[outcome] + figures->unfinished_count;
    double z = ek_normal_z(evidence->request->confidence);
    double luck = range.high - ek_wilson_interval(figures->counts[outcome], figures->games, z).high;
    range.high = fmin(1, ek_wilson_interval(most, figures->games, z).high + luck);
    return range;
}

/* The count to which the unfinished games could raise every side that is below it. */
static uint64_t highest_common_count(const ek_figures *figures, size_t sides) {
    uint64_t low = 0, high = 0;
    for (size_t side = 0; side < sides; side++) high = figures->counts[side] > high ? figures->counts[side] : high;
    while (low < high) {
        uint64_t level = (low + high + 1) / 2, needed = 0;
        for (size_t side = 0; side < sides; side++)
            if (figures->counts[side] < level) needed += level - figures->counts[side];
        if (needed <= figures->unfinished_count) {
            low = level;
        } else {
            high = level - 1;
        }
    }
    return low;
}

/* The edge is least if those games go to the sides that are behind, and greatest if one side wins them all. */
ek_estimate ek_edge_range(const ek_evidence *evidence) {
    const ek_figures *figures = evidence->figures;
    ek_estimate range = ek_edge_estimate(evidence);
    if (figures->unfinished_count == 0) return range;
    size_t sides = evidence->setup->side_count;
    double confidence = evidence->request->confidence;
    uint64_t counts[EK_MAX_SIDES], level = highest_common_count(figures, sides);
    for (size_t side = 0; side < sides; side++)
        counts[side] = figures->counts[side] < level ? level : figures->counts[side];
    double luck = range.high - ek_edge_interval(figures->counts, sides, figures->games, confidence).high;
    range.low = fmin(range.low, fmax(0, ek_edge_interval(counts, sides, figures->games, confidence).low - luck));
    for (size_t winner = 0; winner < sides; winner++) {
        memcpy(counts, figures->counts, sides * sizeof *counts);
        counts[winner] += figures->unfinished_count;
        range.high = fmax(range.high, fmin(1, ek_edge_interval(counts, sides, figures->games, confidence).high + luck));
    }
    return range;
}

/* The interval of a quantile over the games that have the measure and the unfinished ones together. Those lie below
 * all others for its lower end, unless they are known to be longer, and above them for its upper end. */
static ek_estimate quantile_range(const ek_evidence *evidence, const ek_measure_figures *measure, double level,
                                  double least_turns) {
    double unfinished = evidence->figures->unfinished, known = measure->share * (1 - unfinished);
    double all = known + unfinished, reach = 0;
    if (ek_is_simulated(evidence)) {
        double games = all * (double)evidence->figures->games;
        reach = ek_normal_z(evidence->request->confidence) * sqrt(level * (1 - level) / games) + 0.5 / games;
    }
    double low_level = ((level - reach) * all - (least_turns > 0 ? 0 : unfinished)) / known;
    double high = ek_quantile(measure, (level + reach) * all / known), low = ek_quantile(measure, low_level);
    if (isnan(low)) low = low_level > 1 ? least_turns : (double)measure->points[measure->point_count - 1].value + 1;
    return (ek_estimate){ek_quantile(measure, level), low_level <= 0 ? -INFINITY : low, isnan(high) ? INFINITY : high};
}

/* What was seen may be the wider for the luck of training. Unfinished games can only raise a quantile of the turns. */
static ek_estimate covering(ek_estimate seen, ek_estimate range, bool is_turns) {
    return (ek_estimate){range.value, is_turns ? range.low : fmin(seen.low, range.low), fmax(seen.high, range.high)};
}

/* `least_turns` is what an unfinished game lasts at least, or 0 for another measure. */
static ek_estimate widen(const ek_evidence *evidence, const ek_measure_figures *measure, ek_measure_part part,
                         double least_turns) {
    ek_estimate seen = ek_part_estimate(evidence, measure, part);
    ek_estimate unfinished = ek_outcome_estimate(evidence, evidence->setup->outcome_count);
    bool is_turns = least_turns > 0;
    switch (part) {
    case EK_PART_MEAN:
        if (!is_turns) return (ek_estimate){seen.value, -INFINITY, INFINITY};
        return (ek_estimate){seen.value, (1 - unfinished.low) * fmax(seen.low, 0) + unfinished.low * least_turns,
                             INFINITY};
    case EK_PART_STDDEV: return (ek_estimate){seen.value, 0, INFINITY};
    case EK_PART_MIN: return (ek_estimate){seen.value, is_turns ? seen.low : -INFINITY, seen.high};
    case EK_PART_MEDIAN: return covering(seen, quantile_range(evidence, measure, 0.5, least_turns), is_turns);
    case EK_PART_P90: return covering(seen, quantile_range(evidence, measure, 0.9, least_turns), is_turns);
    case EK_PART_MAX: return (ek_estimate){seen.value, is_turns ? least_turns : seen.low, INFINITY};
    default:
        if (is_turns) return seen;
        return (ek_estimate){seen.value, seen.low * (1 - unfinished.high), 1 - (1 - seen.high) * (1 - unfinished.high)};
    }
}

ek_estimate ek_measure_range(const ek_evidence *evidence, const char *name, ek_measure_part part) {
    const ek_measure_figures *measure = ek_find_measure(evidence->figures, name);
    if (measure == NULL || evidence->figures->unfinished == 0) return ek_part_estimate(evidence, measure, part);
    double least_turns = ek_is_simulated(evidence) ? (double)evidence->max_turns + 1 : INFINITY;
    return widen(evidence, measure, part, strcmp(name, EK_TURNS) == 0 ? least_turns : 0);
}
