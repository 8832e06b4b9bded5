#include "engine/graph/measure/distribution.h"

#include <stdlib.h>
#include <string.h>

#define RARE_EXTREME 1e-14

bool ek_keep_points(const ek_measuring *measuring, const ek_point *points, size_t count, ek_measure_figures *figures) {
    figures->points = ek_arena_alloc(measuring->arena, count, sizeof *points);
    if (figures->points == NULL) return ek_fail_memory(measuring->work->error);
    memcpy(figures->points, points, count * sizeof *points);
    figures->point_count = count;
    return true;
}

void ek_set_moments(ek_measure_figures *figures, double mean, double variance) {
    bool constant = !figures->unbounded && !figures->unbounded_below && figures->min == figures->max;
    if (!figures->unbounded) mean = fmin(mean, (double)figures->max);
    figures->mean = figures->unbounded_below ? mean : fmax((double)figures->min, mean);
    figures->stddev = constant || variance < 0 ? 0 : sqrt(variance);
}

/* Equal values are ordered too, so that their sum does not depend on how they are sorted. */
static int compare_points(const void *first, const void *second, void *work) {
    const ek_point *a = first, *b = second;
    ek_work_tick(work, 2);
    if (a->value != b->value) return a->value < b->value ? -1 : 1;
    return (a->probability > b->probability) - (a->probability < b->probability);
}

size_t ek_merge_points(ek_work *work, ek_point *points, size_t count) {
    if (count == 0) return 0;
    qsort_r(points, count, sizeof *points, compare_points, work);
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

void ek_set_moments_from_points(const ek_point *points, size_t count, ek_measure_figures *figures) {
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
}

/* Where dice were not followed to their end, an extreme this rare is taken to be merely where they stopped. */
static void doubt_extremes(const ek_point *points, size_t count, ek_measure_figures *figures) {
    const ek_point *last = &points[count - 1];
    if (last->value < figures->max || last->probability < RARE_EXTREME) figures->unbounded = true;
    if (points->value > figures->min || points->probability < RARE_EXTREME) figures->unbounded_below = true;
}

bool ek_list_points(const ek_measuring *measuring, const ek_point *points, size_t count, ek_measure_figures *figures) {
    if (measuring->is_truncated) doubt_extremes(points, count, figures);
    if (figures->unbounded_below) {
        for (double below = points->probability; count > 1 && below <= EK_UNLISTED; count--)
            below += (++points)->probability;
        figures->min = points->value;
    }
    while (count > EK_MAX_VALUES || (count > 1 && figures->tail + points[count - 1].probability <= EK_UNLISTED))
        figures->tail += points[--count].probability;
    return ek_keep_points(measuring, points, count, figures);
}
