#include "engine/graph/measures.h"

#include <stdlib.h>
#include <string.h>

bool ek_keep_points(const ek_measuring *measuring, const ek_point *points, size_t count, ek_measure_figures *figures) {
    figures->points = ek_arena_alloc(measuring->arena, count, sizeof *points);
    if (figures->points == NULL) return ek_fail_memory(measuring->work->error);
    memcpy(figures->points, points, count * sizeof *points);
    figures->point_count = count;
    return true;
}

void ek_set_moments(ek_measure_figures *figures, double mean, double variance) {
    bool constant = !figures->unbounded && figures->min == figures->max;
    figures->mean = fmax((double)figures->min, figures->unbounded ? mean : fmin(mean, (double)figures->max));
    figures->stddev = constant || variance < 0 ? 0 : sqrt(variance);
}

/* Equal values are ordered too, so that their sum does not depend on how qsort works. */
static int compare_points(const void *first, const void *second) {
    const ek_point *a = first, *b = second;
    if (a->value != b->value) return a->value < b->value ? -1 : 1;
    return (a->probability > b->probability) - (a->probability < b->probability);
}

/* Sorts the points and adds up those of equal value. Gives how many are left. */
static size_t merge_points(ek_point *points, size_t count) {
    qsort(points, count, sizeof *points, compare_points);
    size_t merged = 1;
    for (size_t i = 1; i < count; i++) {
        if (points[i].value == points[merged - 1].value) {
            points[merged - 1].probability += points[i].probability;
        } else {
            points[merged++] = points[i];
        }
    }
    return merged;
}

/* The points' probabilities add up to 1. */
static bool describe(const ek_measuring *measuring, const ek_point *points, size_t count, ek_measure_figures *figures) {
    figures->min = points[0].value;
    figures->max = points[count - 1].value;
    /* Taken about the likeliest value, so that a large mean with a small spread loses no digits. */
    const ek_point *mode = points;
    for (size_t i = 1; i < count; i++)
        if (points[i].probability > mode->probability) mode = &points[i];
    double offset = 0, variance = 0;
    for (size_t i = 0; i < count; i++) offset += points[i].probability * (double)(points[i].value - mode->value);
    for (size_t i = 0; i < count; i++) {
        double deviation = (double)(points[i].value - mode->value) - offset;
        variance += points[i].probability * deviation * deviation;
    }
    ek_set_moments(figures, (double)mode->value + offset, variance);
    while (count > EK_MAX_VALUES || figures->tail + points[count - 1].probability <= EK_UNLISTED)
        figures->tail += points[--count].probability;
    return ek_keep_points(measuring, points, count, figures);
}

static bool add_measure(const ek_measuring *measuring, const ek_endings *endings, size_t measure, ek_point *points,
                        ek_figures *figures) {
    size_t count = 0;
    double total = 0;
    bool in_all = true;
    for (uint32_t ending = 0; ending < measuring->markov->ending_count; ending++) {
        if (!measuring->markov->ending_reached[ending]) continue;
        ek_point point = {.probability = measuring->flow->endings[ending].moments[EK_CHANCE]};
        if (ek_endings_measure(endings, ending, measure, &point.value)) {
            points[count++] = point;
        } else {
            in_all = false;
        }
    }
    if (count > 0) count = merge_points(points, count);
    for (size_t i = 0; i < count; i++) total += points[i].probability;
    if (total == 0) return true;
    for (size_t i = 0; i < count; i++) points[i].probability /= total;
    ek_measure_figures *added = &figures->measures[figures->measure_count++];
    *added = (ek_measure_figures){.name = ek_arena_text(measuring->arena, endings->measure_names[measure]),
                                  .share = in_all ? 1 : fmin(total / measuring->finished, 1 - EK_ROUNDING)};
    return describe(measuring, points, count, added) && ek_work_spend(measuring->work, 16 * count);
}

bool ek_measure_endings(const ek_measuring *measuring, const ek_endings *endings, ek_figures *figures) {
    ek_point *points;
    if (!EK_ALLOC(measuring->work, points, measuring->markov->ending_count)) return false;
    for (size_t measure = 0; measure < endings->measure_count; measure++)
        if (!add_measure(measuring, endings, measure, points, figures)) return false;
    ek_work_free(measuring->work, points);
    return true;
}
