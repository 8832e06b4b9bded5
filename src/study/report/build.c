#include "study/report/build.h"

#include <stdlib.h>
#include <string.h>

#include "study/report/checks.h"
#include "study/report/target.h"
#include "study/report/verdict.h"

static void fill_method(const ek_evidence *evidence, ek_report *report) {
    const ek_figures *figures = evidence->figures;
    report->source = ek_is_simulated(evidence) ? EK_BY_SIMULATION
                     : evidence->proof != NULL ? EK_BY_PROOF
                                               : EK_BY_SOLVER;
    if (evidence->is_equilibrium) report->source = EK_BY_EQUILIBRIUM;
    report->confidence = evidence->request->confidence;
    report->tolerance = ek_tolerance(evidence->request, evidence->setup->side_count);
    report->error_bound = figures->error_bound;
    report->states = figures->states;
    if (!ek_is_simulated(evidence)) return;
    report->games = figures->games;
    report->seed = evidence->spec->seed;
    report->max_turns = evidence->max_turns;
    report->precision = evidence->spec->precision;
    report->precision_met =
        report->precision > 0 && ek_precision_met(figures->counts, EK_MAX_OUTCOMES, figures->unfinished_count,
                                                  report->confidence, report->precision);
}

static void fill_outcomes(const ek_evidence *evidence, ek_report *report, ek_arena *arena) {
    const ek_figures *figures = evidence->figures;
    size_t unfinished = evidence->setup->outcome_count;
    report->outcomes = ek_arena_alloc(arena, unfinished + 1, sizeof *report->outcomes);
    for (size_t i = 0; report->outcomes != NULL && i <= unfinished; i++)
        report->outcomes[report->outcome_count++] =
            (ek_outcome_result){ek_outcome_name(evidence->setup, i), ek_outcome_estimate(evidence, i),
                                i == unfinished ? figures->unfinished_count : figures->counts[i]};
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
        .mean = ek_mean_estimate(evidence, figures),
        .points = listed ? figures->points : NULL,
        .point_count = listed ? figures->point_count : 0,
        .tail = figures->tail,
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

static void fill_measures(const ek_evidence *evidence, ek_report *report, ek_arena *arena) {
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
    report->measures = measures;
    report->measure_count = count;
    report->has_distributions = evidence->spec->distributions;
}

/* All that is not a judgement. */
static ek_report *describe(const ek_evidence *evidence, ek_arena *arena, ek_error *error) {
    ek_report *report = ek_arena_alloc(arena, 1, sizeof *report);
    if (report != NULL) {
        report->conditions = ek_conditions_of(evidence->setup, evidence->lineup, arena);
        fill_method(evidence, report);
        fill_outcomes(evidence, report, arena);
        fill_measures(evidence, report, arena);
    }
    return !arena->failed || ek_fail_memory(error) ? report : NULL;
}

bool ek_report_vet(const ek_request *request, const ek_setup *setup, ek_error *error) {
    if (!ek_target_vet(request, setup, error)) return false;
    if (request->bound_count == 0) return true;
    ek_arena arena = {0};
    ek_evidence none = {.request = request, .setup = setup, .spec = &(ek_trial_spec){0}, .figures = &(ek_figures){0}};
    ek_report *blank = describe(&none, &arena, error);
    if (blank != NULL) blank->target.is_set = request->target.kind != EK_NO_TARGET;
    bool fine = blank != NULL && ek_checks_vet(&none, blank, &arena, error);
    ek_arena_free(&arena);
    return fine;
}

ek_report *ek_report_build(const ek_evidence *evidence, ek_arena *arena, ek_error *error) {
    ek_report *report = describe(evidence, arena, error);
    if (report == NULL) return NULL;
    report->verdict = ek_judge_fairness(evidence, arena);
    report->target = ek_judge_target(evidence);
    if (!ek_judge_checks(evidence, report, arena, error)) return NULL;
    return !arena->failed || ek_fail_memory(error) ? report : NULL;
}
