#include "study/tasks/tune/wide/signals.h"

#include <math.h>
#include <string.h>

#include "engine/statistics.h"

/* A signal for what cannot be measured on the usual scale. */
static const double FAR_OFF = 10;

/* The C library's logarithm may differ in its last bit between processors, and one bit can send a search another way.
 */
static double logarithm(double x) {
    int exponent;
    double mantissa = frexp(x, &exponent), ratio = (mantissa - 1) / (mantissa + 1), sum = 0;
    for (int n = 31; n >= 1; n -= 2) sum = sum * ratio * ratio + 1.0 / n;
    return 2 * ratio * sum + exponent * M_LN2;
}

/* The log of the odds, with its tails drawn in to about those of a normal score. Most rules add to this evenly. */
static double score_of(double share, double floor) {
    share = fmax(floor, fmin(share, 1 - floor));
    double odds = logarithm(share / (1 - share));
    return odds / sqrt(sqrt(1 + odds * odds / 18));
}

typedef struct {
    const ek_signals *signals;
    const ek_report *report;
    double games; /* 0 where it is exact */
    double floor; /* the least share that can be told from 0 */
    double z;     /* of the report's intervals */
    ek_reading *next;
} reader;

/* Under a player that learns, intervals are wider than the games alone would make them. */
static double error_of_share(const reader *read, const ek_outcome_result *outcome, double share, double games) {
    if (read->games == 0) return 0;
    ek_estimate seen = outcome->probability;
    double p = fmax(read->floor, fmin(seen.value, 1 - read->floor)), plain = sqrt(p * (1 - p) / read->games);
    double widening =
        p * read->games > 10 && (1 - p) * read->games > 10 ? (seen.high - seen.low) / (2 * read->z * plain) : 1;
    share = fmax(read->floor, fmin(share, 1 - read->floor));
    return fmax(1, widening) / sqrt(fmax(1, games) * share * (1 - share));
}

/* `error_within` is the error that a reading inside the band would have, from as many games. */
static void add(reader *read, double value, double error, double error_within) {
    double final_error = error_within * sqrt(read->games / (double)read->signals->final_games);
    double doubt = read->games > 0 ? ek_report_unfinished(read->report) / fmax(read->report->tolerance, 1e-9) : 0;
    bool aims_at_unfinished =
        read->report->target.outcome != NULL && strcmp(read->report->target.outcome, "unfinished") == 0;
    double limit = fmax(0.35, 1 - (read->z + 1) * final_error - (aims_at_unfinished ? 0 : doubt));
    /* An exact figure that lies on its bound is inside it, on whichever side rounding has left it. */
    *read->next++ = (ek_reading){value * (1 - 1e-9), error, limit};
}

static void add_pair(reader *read, size_t first, size_t second) {
    const ek_outcome_result *outcomes = read->report->all.outcomes;
    if (second >= read->report->conditions.side_count) {
        add(read, 0, 0, 0);
        return;
    }
    double both = fmax(1e-9, outcomes[first].probability.value + outcomes[second].probability.value);
    double share = 0.5 + (outcomes[first].probability.value - outcomes[second].probability.value) / (2 * both);
    double band = fmax(1e-9, score_of(0.5 + read->report->tolerance / (2 * both), 0.02));
    add(read, score_of(share, read->floor) / band,
        error_of_share(read, &outcomes[first], share, read->games * both) / band,
        error_of_share(read, &outcomes[first], 0.5, read->games * both) / band);
}

/* The band is centred on the chance that is aimed at, or runs to certainty where that is within the tolerance. */
static void add_outcome(reader *read) {
    const ek_report *report = read->report;
    const ek_outcome_result *outcome = report->all.outcomes;
    while (outcome + 1 < report->all.outcomes + report->all.outcome_count &&
           strcmp(outcome->name, report->target.outcome) != 0)
        outcome++;
    double aim = report->target.probability, share = outcome->probability.value,
           floor = fmax(1e-9, fmin(0.01, report->tolerance / 4));
    double low = score_of(aim - report->tolerance, floor), high = score_of(aim + report->tolerance, floor);
    double band = fmax(1e-9, (high - low) / 2), score = score_of(share, read->floor);
    if (aim - report->tolerance <= floor) score = fmax(score, (low + high) / 2);
    if (aim + report->tolerance >= 1 - floor) score = fmin(score, (low + high) / 2);
    double inside = fmax(floor, fmin(aim, 1 - floor)), kept = score == (low + high) / 2 ? 0.5 : share;
    add(read, (score - (low + high) / 2) / band, error_of_share(read, outcome, kept, read->games) / band,
        error_of_share(read, outcome, inside, read->games) / band);
}

/* What spoils the target whatever the shares are: few winners, a forced win, games cut off, or other sides. */
static void add_guard(reader *read, size_t baseline_sides) {
    const ek_report *report = read->report;
    double tolerance = fmax(report->tolerance, 1e-9), guard = 0, won = 0;
    bool aims_at_fair = report->target.outcome == NULL;
    for (size_t i = 0; i < report->conditions.side_count; i++) won += report->all.outcomes[i].probability.value;
    if (aims_at_fair) guard = report->verdict.forced_win != NULL ? FAR_OFF : fmax(0, 1 + (0.5 - won) * FAR_OFF);
    if (aims_at_fair && report->conditions.side_count != baseline_sides)
        guard = fmax(guard, report->target.miss / tolerance);
    if (read->games > 0 && (aims_at_fair || strcmp(report->target.outcome, "unfinished") != 0))
        guard = fmax(guard,
                     fmin(2 * ek_report_unfinished(report) / tolerance, FAR_OFF * (1 + ek_report_unfinished(report))));
    *read->next++ = (ek_reading){guard * (1 - 1e-9), 0, 1};
}

/* It is 1 on the bound, and 0 a tenth of the bound's size inside it, or in the middle of a narrow range. */
static void add_bound(reader *read, const ek_check *check, double bound, double sign) {
    double scale = fmax(1e-9, fmin(bound != 0 ? fabs(bound) / 10 : 0.1, (check->max - check->min) / 2));
    double value = 1 + sign * (check->figure.value - bound) / scale,
           error = read->games > 0 ? (check->figure.high - check->figure.low) / (2 * read->z * scale) : 0;
    if (!isfinite(value)) value = check->status == EK_MET ? 0 : FAR_OFF;
    if (check->hangs_on_unfinished) value = fmax(value, 2);
    if (!isfinite(error)) error = 0;
    add(read, fmax(-100 * FAR_OFF, fmin(value, 100 * FAR_OFF)), error, error);
}

static size_t target_signals(const ek_report *baseline) {
    size_t sides = baseline->conditions.side_count;
    return baseline->target.outcome != NULL ? 1 : sides * (sides - 1) / 2;
}

ek_signals ek_list_signals(const ek_request *request, const ek_case_results *baseline, uint64_t final_games,
                           ek_arena *arena) {
    ek_signals signals = {.request = request, .baseline = baseline, .final_games = final_games};
    size_t one_sided = 1;
    for (size_t i = 0; i < request->bound_count; i++)
        one_sided += (size_t)(isfinite(request->bounds[i].min) != 0) + (size_t)(isfinite(request->bounds[i].max) != 0);
    for (size_t i = 0; i < baseline->count; i++) signals.count += target_signals(baseline->reports[i]) + one_sided;
    signals.is_one_sided = ek_arena_alloc(arena, signals.count, sizeof *signals.is_one_sided);
    for (size_t i = 0, at = 0; signals.is_one_sided != NULL && i < baseline->count; i++) {
        at += target_signals(baseline->reports[i]);
        for (size_t k = 0; k < one_sided; k++) signals.is_one_sided[at++] = true;
    }
    return signals;
}

void ek_read_signals(const ek_signals *signals, const ek_case_results *results, ek_reading *readings) {
    for (size_t i = 0; i < results->count; i++) {
        const ek_report *report = results->reports[i];
        double games = report->source == EK_BY_SIMULATION ? (double)report->games : 0;
        reader read = {signals,
                       report,
                       games,
                       games > 0 ? 0.5 / (games + 1) : 1e-12,
                       games > 0 ? ek_normal_z(report->confidence) : 0,
                       readings};
        size_t sides = signals->baseline->reports[i]->conditions.side_count;
        if (report->target.outcome != NULL) add_outcome(&read);
        for (size_t second = 1; report->target.outcome == NULL && second < sides; second++)
            for (size_t first = 0; first < second; first++) add_pair(&read, first, second);
        add_guard(&read, sides);
        for (const ek_check *check = report->checks; check != NULL && check < report->checks + report->check_count;
             check++) {
            if (isfinite(check->min)) add_bound(&read, check, check->min, -1);
            if (isfinite(check->max)) add_bound(&read, check, check->max, 1);
        }
        readings = read.next;
    }
}
