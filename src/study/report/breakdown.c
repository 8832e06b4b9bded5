#include "study/report/breakdown.h"

#include <stdlib.h>
#include <string.h>

#include "study/trial/sample.h"

static void fill_outcomes(const ek_evidence *evidence, ek_breakdown *games, ek_arena *arena) {
    const ek_figures *figures = evidence->figures;
    size_t unfinished = evidence->setup->outcome_count;
    games->outcomes = ek_arena_alloc(arena, unfinished + 1, sizeof *games->outcomes);
    for (size_t i = 0; games->outcomes != NULL && i <= unfinished; i++)
        games->outcomes[games->outcome_count++] =
            (ek_outcome_result){ek_outcome_name(evidence->setup, i), ek_outcome_estimate(evidence, i),
                                i == unfinished ? figures->unfinished_count : figures->counts[i]};
}

static bool is_optimised(const ek_evidence *evidence, const char *name) {
    const ek_lineup *lineup = evidence->lineup;
    return !ek_is_simulated(evidence) && !evidence->is_equilibrium && lineup != NULL &&
           lineup->objective.measure != NULL && ek_lineup_has_policy(lineup) &&
           strcmp(lineup->objective.measure, name) == 0;
}

static ek_measure_result measure_result(const ek_evidence *evidence, const char *name,
                                        const ek_measure_figures *figures) {
    if (figures == NULL)
        return (ek_measure_result){.name = name, .parts = {NAN, NAN, NAN, NAN, NAN, NAN, NAN}, .mean = EK_UNKNOWN};
    bool listed = evidence->spec->distributions;
    return (ek_measure_result){
        .name = name,
        .is_known = true,
        .parts = {figures->mean, figures->stddev, figures->unbounded_below ? NAN : (double)figures->min,
                  ek_quantile(figures, 0.5), ek_quantile(figures, 0.9), figures->unbounded ? NAN : (double)figures->max,
                  figures->share},
        .mean = ek_part_estimate(evidence, figures, EK_PART_MEAN),
        .points = listed ? figures->points : NULL,
        .point_count = listed ? figures->point_count : 0,
        .tail = figures->tail,
        .error_bound = is_optimised(evidence, name) ? evidence->figures->objective_bound : NAN,
    };
}

static bool is_declared(const ek_setup *setup, const char *name) {
    for (size_t i = 0; i < setup->measure_count; i++)
        if (strcmp(setup->measures[i], name) == 0) return true;
    return strcmp(name, EK_TURNS) == 0;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const ek_measure_result *)a)->name, ((const ek_measure_result *)b)->name);
}

static void fill_measures(const ek_evidence *evidence, ek_breakdown *games, ek_arena *arena) {
    const ek_setup *setup = evidence->setup;
    const ek_figures *figures = evidence->figures;
    size_t declared = 1 + setup->measure_count, count = 0;
    ek_measure_result *measures = ek_arena_alloc(arena, declared + figures->measure_count, sizeof *measures);
    if (measures == NULL) return;
    for (; count < declared; count++) {
        const char *name = count == 0 ? EK_TURNS : setup->measures[count - 1];
        measures[count] = measure_result(evidence, name, ek_find_measure(figures, name));
    }
    for (size_t i = 0; i < figures->measure_count; i++)
        if (!is_declared(setup, figures->measures[i].name))
            measures[count++] = measure_result(evidence, figures->measures[i].name, &figures->measures[i]);
    qsort(measures + declared, count - declared, sizeof *measures, by_name);
    games->measures = measures;
    games->measure_count = count;
}

ek_breakdown ek_break_down(const ek_evidence *evidence, ek_arena *arena) {
    ek_breakdown games = {0};
    fill_outcomes(evidence, &games, arena);
    fill_measures(evidence, &games, arena);
    return games;
}

static const ek_value *value_of(const ek_evidence *evidence, const ek_group_figures *group, ek_arena *arena) {
    if (group->missing) return ek_put_null(arena, NULL, NULL);
    if (strcmp(evidence->by, EK_BY_OUTCOME) != 0) return ek_put_integer(arena, NULL, NULL, group->value);
    return ek_put_text(arena, NULL, NULL, ek_outcome_name(evidence->setup, (size_t)group->value));
}

/* The replicas' own figures for this group. One that has too few games to be grouped alike is left out. */
static size_t replicas_of(const ek_evidence *evidence, const ek_group_figures *group, ek_figures *found) {
    size_t count = 0;
    for (const ek_figures *replica = evidence->replicas; replica < evidence->replicas + evidence->replica_count;
         replica++)
        for (size_t i = 0; i < replica->group_count && replica->group_width == evidence->figures->group_width; i++)
            if (replica->groups[i].missing == group->missing && replica->groups[i].value == group->value)
                found[count++] = replica->groups[i].figures;
    return count;
}

static ek_estimate share_of(const ek_evidence *evidence, const ek_group_figures *group) {
    if (!ek_is_simulated(evidence)) return ek_exactly(group->share);
    ek_interval interval =
        ek_wilson_interval(group->figures.games, evidence->figures->games, ek_normal_z(evidence->request->confidence));
    return (ek_estimate){group->share, interval.low, interval.high};
}

void ek_fill_groups(const ek_evidence *evidence, ek_report *report, ek_arena *arena) {
    const ek_figures *figures = evidence->figures;
    report->by = evidence->by;
    report->group_width = (uint64_t)figures->group_width;
    report->groups = ek_arena_alloc(arena, figures->group_count, sizeof *report->groups);
    for (size_t i = 0; report->groups != NULL && i < figures->group_count; i++) {
        const ek_group_figures *group = &figures->groups[i];
        ek_figures replicas[EK_MOST_TALLIES];
        ek_evidence within = {.request = evidence->request,
                              .setup = evidence->setup,
                              .spec = evidence->spec,
                              .figures = &group->figures,
                              .replicas = replicas,
                              .replica_count = replicas_of(evidence, group, replicas)};
        report->groups[report->group_count++] =
            (ek_group){value_of(evidence, group, arena), share_of(evidence, group), ek_break_down(&within, arena)};
    }
}
