#include "study/report/report.h"

#include <math.h>
#include <string.h>

#include "study/report/checks.h"
#include "study/report/verdict.h"

const char *ek_outcome_name(const ek_setup *setup, size_t outcome) {
    return outcome < setup->outcome_count ? setup->outcomes[outcome] : "unfinished";
}

void ek_put_interval(ek_arena *arena, ek_value *parent, const char *name, ek_estimate estimate) {
    ek_value *interval = ek_put_list(arena, parent, name);
    ek_put_real(arena, interval, NULL, estimate.low);
    ek_put_real(arena, interval, NULL, estimate.high);
}

void ek_put_rules_and_strategy(ek_arena *arena, ek_value *reply, const ek_setup *setup, const ek_lineup *lineup) {
    ek_put_copy(arena, reply, "rules", setup->rules);
    ek_value *strategy = ek_put_object(arena, reply, "strategy");
    for (size_t side = 0; side < setup->side_count; side++)
        if (setup->choosers >> side & 1)
            ek_put_text(arena, strategy, setup->outcomes[side],
                        ek_strategy_name(setup->game, &lineup->sides[side], arena));
}

static void put_method_facts(const ek_evidence *evidence, ek_arena *arena, ek_value *report) {
    const ek_figures *figures = evidence->figures;
    double confidence = evidence->request->confidence, precision = evidence->spec->precision;
    if (ek_is_simulated(evidence)) {
        ek_put_integer(arena, report, "games", (int64_t)figures->games);
        ek_put_integer(arena, report, "seed", (int64_t)evidence->spec->seed);
        ek_put_integer(arena, report, "max_turns", (int64_t)evidence->max_turns);
    } else {
        ek_put_real(arena, report, "error_bound", figures->error_bound);
        if (evidence->proof == NULL) ek_put_integer(arena, report, "states", (int64_t)figures->states);
    }
    ek_put_real(arena, report, "confidence", confidence);
    ek_put_real(arena, report, "tolerance", ek_tolerance(evidence->request, evidence->setup->side_count));
    if (precision == 0 || !ek_is_simulated(evidence)) return;
    ek_put_real(arena, report, "precision", precision);
    ek_put_boolean(
        arena, report, "precision_met",
        ek_precision_met(figures->counts, EK_MAX_OUTCOMES, figures->unfinished_count, confidence, precision));
}

static void put_outcomes(const ek_evidence *evidence, ek_arena *arena, ek_value *report) {
    const ek_figures *figures = evidence->figures;
    size_t listed = evidence->setup->outcome_count;
    ek_value *outcomes = ek_put_object(arena, report, "outcomes");
    for (size_t i = 0; i < listed + (figures->unfinished > 0); i++) {
        ek_estimate estimate = ek_outcome_estimate(evidence, i);
        ek_value *outcome = ek_put_object(arena, outcomes, ek_outcome_name(evidence->setup, i));
        ek_put_real(arena, outcome, "probability", estimate.value);
        if (!ek_is_simulated(evidence)) continue;
        ek_put_integer(arena, outcome, "count", (int64_t)(i < listed ? figures->counts[i] : figures->unfinished_count));
        ek_put_interval(arena, outcome, "interval", estimate);
    }
}

static void put_whole_or_null(ek_arena *arena, ek_value *parent, const char *name, double number) {
    if (isnan(number)) {
        ek_put_null(arena, parent, name);
    } else {
        ek_put_integer(arena, parent, name, (int64_t)number);
    }
}

static void put_distribution(const ek_evidence *evidence, const ek_measure_figures *figures, ek_arena *arena,
                             ek_value *measure) {
    ek_value *distribution = ek_put_list(arena, measure, "distribution");
    for (size_t i = 0; i < figures->point_count; i++) {
        ek_value *point = ek_put_object(arena, distribution, NULL);
        ek_put_integer(arena, point, "value", figures->points[i].value);
        ek_put_real(arena, point, "probability", figures->points[i].probability);
        if (ek_is_simulated(evidence)) ek_put_integer(arena, point, "count", (int64_t)figures->points[i].count);
    }
    if (figures->tail > 0) ek_put_real(arena, measure, "tail", figures->tail);
}

static void put_measure(const ek_evidence *evidence, const ek_measure_figures *figures, ek_arena *arena,
                        ek_value *measures) {
    ek_value *measure = ek_put_object(arena, measures, figures->name);
    ek_put_real(arena, measure, "mean", figures->mean);
    if (ek_is_simulated(evidence)) ek_put_interval(arena, measure, "interval", ek_mean_estimate(evidence, figures));
    ek_put_real(arena, measure, "stddev", figures->stddev);
    ek_put_integer(arena, measure, "min", figures->min);
    put_whole_or_null(arena, measure, "median", ek_quantile(figures, 0.5));
    put_whole_or_null(arena, measure, "p90", ek_quantile(figures, 0.9));
    put_whole_or_null(arena, measure, "max", figures->unbounded ? NAN : (double)figures->max);
    if (figures->share < 1) ek_put_real(arena, measure, "share", figures->share);
    if (evidence->spec->distributions) put_distribution(evidence, figures, arena, measure);
}

/* The turns come first, then the game's declared measures in their order, then the rest by name. */
static size_t declared_place(const ek_setup *setup, const char *name) {
    if (strcmp(name, EK_TURNS) == 0) return 0;
    size_t place = 0;
    while (place < setup->measure_count && strcmp(setup->measures[place], name) != 0) place++;
    return place + 1;
}

static bool comes_before(const ek_setup *setup, const char *a, const char *b) {
    size_t place_a = declared_place(setup, a), place_b = declared_place(setup, b);
    return place_a != place_b ? place_a < place_b : strcmp(a, b) < 0;
}

static void put_measures(const ek_evidence *evidence, ek_arena *arena, ek_value *report) {
    const ek_figures *figures = evidence->figures;
    const ek_measure_figures *sorted[EK_MAX_MEASURES + 1];
    for (size_t i = 0; i < figures->measure_count; i++) {
        size_t at = i;
        for (; at > 0 && comes_before(evidence->setup, figures->measures[i].name, sorted[at - 1]->name); at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = &figures->measures[i];
    }
    ek_value *measures = ek_put_object(arena, report, "measures");
    for (size_t i = 0; i < figures->measure_count; i++) put_measure(evidence, sorted[i], arena, measures);
}

ek_value *ek_report_write(const ek_evidence *evidence, ek_arena *arena, ek_error *error) {
    ek_value *report = ek_put_object(arena, NULL, NULL);
    ek_put_text(arena, report, "game", evidence->setup->game->name);
    ek_put_text(arena, report, "method", ek_is_simulated(evidence) ? "simulation" : "exact");
    ek_put_rules_and_strategy(arena, report, evidence->setup, evidence->lineup);
    put_method_facts(evidence, arena, report);
    ek_put_verdict(evidence, arena, report);
    if (!ek_put_checks(evidence, arena, report, error)) return NULL;
    put_outcomes(evidence, arena, report);
    if (evidence->proof == NULL) {
        put_measures(evidence, arena, report);
    } else {
        EK_EACH (detail, evidence->proof->details) ek_put_copy(arena, report, detail->name, detail);
    }
    if (!arena->failed) return report;
    ek_fail_memory(error);
    return NULL;
}
