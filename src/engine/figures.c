#include "engine/figures.h"

#include <math.h>
#include <string.h>

/* Squares are taken about a whole number near the mean, in exact integers, so that a large mean with a small spread
 * loses no digits. Wrapping is harmless: the true result fits. */
static double sample_stddev(const ek_measure_tally *measure) {
    if (measure->count < 2) return 0;
    ek_int128 centre = measure->sum / measure->count, rest = measure->sum - centre * measure->count;
    ek_uint128 squares = measure->sum_of_squares - (ek_uint128)centre * (ek_uint128)(measure->sum + rest);
    double count = (double)measure->count;
    return sqrt(fmax(0, (double)squares - (double)rest * (double)rest / count) / (count - 1));
}

static ek_measure_figures measure_figures(const ek_measure_tally *measure, uint64_t finished, ek_arena *arena) {
    double count = (double)measure->count;
    ek_measure_figures figures = {
        .name = ek_arena_text(arena, measure->name),
        .share = count / (double)finished,
        .count = measure->count,
        .mean = (double)measure->sum / count,
        .stddev = sample_stddev(measure),
        .min = measure->bins[0].value,
        .max = measure->max,
        .points = ek_arena_alloc(arena, measure->bin_count, sizeof(ek_point)),
        .tail_count = measure->count,
    };
    for (size_t i = 0; figures.points != NULL && i < measure->bin_count; i++) {
        ek_bin bin = measure->bins[i];
        figures.points[figures.point_count++] = (ek_point){bin.value, (double)bin.count / count, bin.count};
        figures.tail_count -= bin.count;
    }
    figures.tail = (double)figures.tail_count / count;
    return figures;
}

void ek_outcomes_from_tally(const ek_tally *tally, ek_figures *figures) {
    uint64_t games = ek_tally_games(tally);
    *figures = (ek_figures){
        .games = games,
        .unfinished = (double)tally->unfinished / (double)games,
        .unfinished_count = tally->unfinished,
    };
    for (size_t i = 0; i < EK_MAX_OUTCOMES; i++) {
        figures->counts[i] = tally->outcomes[i];
        figures->outcomes[i] = (double)tally->outcomes[i] / (double)games;
    }
}

void ek_figures_from_tally(const ek_tally *tally, ek_arena *arena, ek_figures *figures) {
    ek_outcomes_from_tally(tally, figures);
    figures->measure_count = tally->measure_count;
    for (size_t i = 0; i < tally->measure_count; i++)
        figures->measures[i] = measure_figures(&tally->measures[i], figures->games - tally->unfinished, arena);
}

const ek_measure_figures *ek_find_measure(const ek_figures *figures, const char *name) {
    for (size_t i = 0; i < figures->measure_count; i++)
        if (strcmp(figures->measures[i].name, name) == 0) return &figures->measures[i];
    return NULL;
}
