#include "study/report/quantities.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "study/report/columns.h"
#include "study/report/report.h"
#include "study/report/target.h"

typedef struct {
    ek_quantities list;
    ek_arena *arena;
} listing;

static const ek_estimate unknown = {NAN, NAN, NAN};

static void add(listing *out, const char *name, const char *part, ek_estimate estimate) {
    out->list.names[out->list.count] = part == NULL ? name : ek_arena_format(out->arena, "%s.%s", name, part);
    out->list.estimates[out->list.count++] = estimate;
}

/* In a simulation `min` and `max` are those of the games played: no interval can speak for games that were not. */
static void add_measure(listing *out, const ek_evidence *evidence, const char *name,
                        const ek_measure_figures *measure) {
    ek_estimate parts[EK_MEASURE_PART_COUNT] = {unknown, unknown, unknown, unknown, unknown, unknown, unknown};
    if (measure != NULL) {
        parts[EK_PART_MEAN] = ek_mean_estimate(evidence, measure);
        parts[EK_PART_STDDEV] = ek_stddev_estimate(evidence, measure);
        parts[EK_PART_MIN] = ek_exactly((double)measure->min);
        parts[EK_PART_MEDIAN] = ek_quantile_estimate(evidence, measure, 0.5);
        parts[EK_PART_P90] = ek_quantile_estimate(evidence, measure, 0.9);
        parts[EK_PART_MAX] = ek_exactly(measure->unbounded ? INFINITY : (double)measure->max);
        parts[EK_PART_SHARE] = ek_share_estimate(evidence, measure);
    }
    for (size_t part = 0; part < EK_MEASURE_PART_COUNT; part++) add(out, name, ek_measure_parts[part], parts[part]);
}

static void add_measures(listing *out, const ek_evidence *evidence) {
    const ek_figures *figures = evidence->figures;
    for (size_t i = 0; i < figures->measure_count; i++)
        add_measure(out, evidence, figures->measures[i].name, &figures->measures[i]);
    for (size_t i = 0; i <= evidence->setup->measure_count; i++) {
        const char *name = i == 0 ? EK_TURNS : evidence->setup->measures[i - 1];
        if (ek_find_measure(figures, name) == NULL) add_measure(out, evidence, name, NULL);
    }
}

static void add_ends(listing *out, const char *name, ek_estimate estimate) {
    add(out, name, "low", ek_exactly(estimate.low));
    add(out, name, "high", ek_exactly(estimate.high));
}

ek_quantities ek_quantities_list(const ek_evidence *evidence, ek_arena *arena) {
    const ek_setup *setup = evidence->setup;
    size_t measures = evidence->figures->measure_count + setup->measure_count + 1;
    size_t room = 8 + 3 * (setup->outcome_count + 1) + EK_MEASURE_PART_COUNT * measures + setup->rules->count;
    listing out = {{ek_arena_alloc(arena, room, sizeof(char *)), ek_arena_alloc(arena, room, sizeof(ek_estimate)), 0},
                   arena};
    if (out.list.names == NULL || out.list.estimates == NULL) return out.list;
    ek_estimate edge = ek_edge_estimate(evidence);
    add(&out, "edge", NULL, edge);
    for (size_t i = 0; i <= setup->outcome_count; i++)
        add(&out, ek_outcome_name(setup, i), "probability", ek_outcome_estimate(evidence, i));
    add_measures(&out, evidence);
    EK_EACH (rule, setup->rules) {
        if (!isnan(ek_number(rule, NAN))) add(&out, rule->name, NULL, ek_exactly(ek_number(rule, NAN)));
    }
    add_ends(&out, "edge", edge);
    for (size_t i = 0; i <= setup->outcome_count; i++)
        add_ends(&out, ek_outcome_name(setup, i), ek_outcome_estimate(evidence, i));
    if (ek_target_of(evidence->request).kind != EK_NO_TARGET) add(&out, "target", "miss", ek_miss_estimate(evidence));
    bool simulated = ek_is_simulated(evidence);
    add(&out, "simulation", "games", simulated ? ek_exactly((double)evidence->figures->games) : unknown);
    add(&out, "simulation", "seed", simulated ? ek_exactly((double)evidence->spec->seed) : unknown);
    return out.list;
}

bool ek_could_be_measure_column(const char *column) {
    const char *dot = strrchr(column, '.');
    return dot != NULL && ek_name_find(dot + 1, ek_measure_parts, EK_MEASURE_PART_COUNT) >= 0;
}
