#include "engine/tally/figures.h"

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

static ek_measure_figures measure_figures(const char *name, const ek_measure_tally *measure, uint64_t finished,
                                          ek_arena *arena) {
    double count = (double)measure->count;
    ek_measure_figures figures = {
        .name = ek_arena_text(arena, name),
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

/* What is needed to describe a whole tally, or one of its groups. */
typedef struct {
    const ek_tally *whole;
    const ek_measure_tally *objective; /* in `whole`, or NULL */
    ek_arena *arena;
} source;

static bool defaults_to_zero(const source *from, const ek_measure_tally *measure) {
    return measure != NULL && (measure->is_counter || measure == from->objective);
}

/* `measure` may be NULL. */
static ek_measure_figures figures_with_zeros(const char *name, const ek_measure_tally *measure, uint64_t finished,
                                             ek_arena *arena) {
    ek_measure_tally filled = {0};
    bool fits = measure == NULL || ek_histogram_merge(&filled, measure);
    if (fits && filled.count < finished) fits = ek_histogram_add(&filled, 0, finished - filled.count);
    ek_measure_figures figures = {.name = ""};
    if (fits && filled.bin_count > 0) figures = measure_figures(name, &filled, finished, arena);
    arena->failed |= !fits;
    ek_histogram_free(&filled);
    return figures;
}

static void describe(const source *from, const ek_tally *tally, ek_figures *figures) {
    ek_outcomes_from_tally(tally, figures);
    uint64_t finished = figures->games - tally->unfinished;
    figures->measures = ek_arena_alloc(from->arena, from->whole->measure_count, sizeof *figures->measures);
    for (size_t i = 0; figures->measures != NULL && i < from->whole->measure_count; i++) {
        const char *name = from->whole->names.items[i].text;
        const ek_measure_tally *measure = ek_tally_find(tally, name);
        if (defaults_to_zero(from, &from->whole->measures[i])) {
            figures->measures[figures->measure_count++] = figures_with_zeros(name, measure, finished, from->arena);
        } else if (measure != NULL) {
            figures->measures[figures->measure_count++] = measure_figures(name, measure, finished, from->arena);
        }
    }
}

static void add_group(const source *from, int64_t value, const ek_tally *tally, ek_figures *figures) {
    ek_group_figures *group = &figures->groups[figures->group_count++];
    group->missing = value == EK_NO_VALUE;
    group->value = group->missing ? 0 : value;
    describe(from, tally, &group->figures);
    group->share = (double)group->figures.games / (double)figures->games;
}

/* The games without the measure, which are the last group, join those that have 0. */
static void add_groups_with_zeros(const source *from, ek_figures *figures) {
    const ek_tally_group *group = from->whole->groups, *missing = &group[from->whole->group_count - 1];
    for (; group->value < 0; group++) add_group(from, group->value, &group->tally, figures);
    ek_tally zeros = {0};
    ek_tally_merge(&zeros, &missing->tally);
    if (group->value == 0) ek_tally_merge(&zeros, &group++->tally);
    from->arena->failed |= zeros.out_of_memory;
    if (!zeros.out_of_memory) add_group(from, 0, &zeros, figures);
    ek_tally_free(&zeros);
    for (; group < missing; group++) add_group(from, group->value, &group->tally, figures);
}

void ek_figures_with_objective(const ek_tally *tally, const char *objective, ek_arena *arena, ek_figures *figures) {
    source from = {tally, objective != NULL ? ek_tally_find(tally, objective) : NULL, arena};
    describe(&from, tally, figures);
    figures->group_width = tally->group_width;
    if (tally->group_count == 0) return;
    figures->groups = ek_arena_alloc(arena, tally->group_count, sizeof *figures->groups);
    if (figures->groups == NULL) return;
    bool some_lack_it = tally->groups[tally->group_count - 1].value == EK_NO_VALUE;
    if (some_lack_it && defaults_to_zero(&from, ek_tally_find(tally, tally->by))) {
        add_groups_with_zeros(&from, figures);
        return;
    }
    for (size_t i = 0; i < tally->group_count; i++)
        add_group(&from, tally->groups[i].value, &tally->groups[i].tally, figures);
}

const ek_measure_figures *ek_find_measure(const ek_figures *figures, const char *name) {
    for (size_t i = 0; i < figures->measure_count; i++)
        if (strcmp(figures->measures[i].name, name) == 0) return &figures->measures[i];
    return NULL;
}
