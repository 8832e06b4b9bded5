#include "study/report/build.h"

#include <string.h>

#include "base/text/text.h"
#include "study/report/breakdown.h"
#include "study/report/judgement/checks.h"
#include "study/report/judgement/target.h"
#include "study/report/judgement/verdict.h"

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

/* All that is not a judgement. */
static ek_report *describe(const ek_evidence *evidence, ek_arena *arena, ek_error *error) {
    ek_report *report = ek_arena_alloc(arena, 1, sizeof *report);
    if (report != NULL) {
        report->conditions = ek_conditions_of(evidence->setup, evidence->lineup, arena);
        fill_method(evidence, report);
        report->has_distributions = evidence->spec->distributions;
        report->all = ek_break_down(evidence, arena);
        if (evidence->by != NULL) ek_fill_groups(evidence, report, arena);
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

/* A script's measures show only in play. Where no game ended, none could. */
static bool check_measure_was_seen(const ek_evidence *evidence, const char *name, const char *field, ek_arena *arena,
                                   ek_error *error) {
    const ek_figures *figures = evidence->figures;
    if (name == NULL || figures->measure_count == 0 || ek_find_measure(figures, name) != NULL) return true;
    const char **names = ek_arena_alloc(arena, figures->measure_count, sizeof *names);
    if (names == NULL) return ek_fail_memory(error);
    for (size_t i = 0; i < figures->measure_count; i++) names[i] = figures->measures[i].name;
    ek_fail(error, EK_BAD_REQUEST, field, "No game gave a measure \"%.80s\".%s", name,
            ek_is_simulated(evidence) ? " If it is only rare, play more games or solve." : "");
    return ek_suggest_name(error, name, names, figures->measure_count);
}

ek_report *ek_report_build(const ek_evidence *evidence, ek_arena *arena, ek_error *error) {
    const char *by = evidence->by != NULL && strcmp(evidence->by, EK_BY_OUTCOME) != 0 ? evidence->by : NULL;
    if (!check_measure_was_seen(evidence, evidence->lineup->objective.measure, ek_aim_field(evidence->request), arena,
                                error) ||
        !check_measure_was_seen(evidence, by, "by", arena, error))
        return NULL;
    ek_report *report = describe(evidence, arena, error);
    if (report == NULL) return NULL;
    report->verdict = ek_judge_fairness(evidence, arena);
    report->target = ek_judge_target(evidence);
    if (!ek_judge_checks(evidence, report, arena, error)) return NULL;
    return !arena->failed || ek_fail_memory(error) ? report : NULL;
}
