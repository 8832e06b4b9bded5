#include "study/report/document.h"

static bool is_simulated(const ek_report *report) { return report->source == EK_BY_SIMULATION; }

static void put_method_facts(ek_arena *arena, ek_value *parent, const ek_report *report) {
    if (is_simulated(report)) {
        ek_put_integer(arena, parent, "games", (int64_t)report->games);
        ek_put_integer(arena, parent, "seed", (int64_t)report->seed);
        ek_put_integer(arena, parent, "max_turns", (int64_t)report->max_turns);
    } else {
        if (report->source != EK_BY_EQUILIBRIUM) ek_put_real(arena, parent, "error_bound", report->error_bound);
        if (report->source != EK_BY_PROOF) ek_put_integer(arena, parent, "states", (int64_t)report->states);
    }
    ek_put_real(arena, parent, "confidence", report->confidence);
    ek_put_real(arena, parent, "tolerance", report->tolerance);
    if (report->precision == 0) return;
    ek_put_real(arena, parent, "precision", report->precision);
    ek_put_boolean(arena, parent, "precision_met", report->precision_met);
}

static void put_verdict(ek_arena *arena, ek_value *parent, const ek_report *report) {
    const ek_verdict *verdict = &report->verdict;
    ek_value *object = ek_put_object(arena, parent, "verdict");
    ek_put_text(arena, object, "status", ek_fairness_names[verdict->status]);
    if (verdict->favours != NULL) ek_put_text(arena, object, "favours", verdict->favours);
    if (verdict->favours == NULL) ek_put_null(arena, object, "favours");
    ek_put_real(arena, object, "edge", verdict->edge.value);
    if (is_simulated(report)) ek_put_interval(arena, object, "interval", verdict->edge);
    if (verdict->forced_win != NULL)
        ek_put_text(arena, ek_put_object(arena, object, "warning"), "forced_win", verdict->forced_win);
    ek_put_text(arena, object, "summary", verdict->summary);
}

static void put_target(ek_arena *arena, ek_value *parent, const ek_target_result *target) {
    ek_value *object = ek_put_object(arena, parent, "target");
    if (target->outcome != NULL) {
        ek_put_text(arena, object, "outcome", target->outcome);
        ek_put_real(arena, object, "probability", target->probability);
    }
    ek_put_real(arena, object, "miss", target->miss);
    ek_put_text(arena, object, "status", ek_standing_names[target->status]);
}

static void put_check(ek_arena *arena, ek_value *checks, const ek_check *check) {
    ek_value *object = ek_put_object(arena, checks, NULL);
    ek_put_text(arena, object, "name", check->name);
    ek_put_real(arena, object, "value", check->figure.value);
    if (check->has_interval) ek_put_interval(arena, object, "interval", check->figure);
    if (isfinite(check->min)) ek_put_real(arena, object, "min", check->min);
    if (isfinite(check->max)) ek_put_real(arena, object, "max", check->max);
    ek_put_text(arena, object, "status", ek_standing_names[check->status]);
    ek_put_text(arena, object, "summary", check->summary);
}

static void put_outcomes(ek_arena *arena, ek_value *parent, const ek_report *report, const ek_breakdown *games) {
    ek_value *outcomes = ek_put_object(arena, parent, "outcomes");
    for (size_t i = 0; i < ek_listed_outcomes(games); i++) {
        const ek_outcome_result *outcome = &games->outcomes[i];
        ek_value *object = ek_put_object(arena, outcomes, outcome->name);
        ek_put_real(arena, object, "probability", outcome->probability.value);
        if (!is_simulated(report)) continue;
        ek_put_integer(arena, object, "count", (int64_t)outcome->count);
        ek_put_interval(arena, object, "interval", outcome->probability);
    }
}

static void put_distribution(ek_arena *arena, ek_value *parent, const ek_report *report,
                             const ek_measure_result *measure) {
    ek_value *distribution = ek_put_list(arena, parent, "distribution");
    for (size_t i = 0; i < measure->point_count; i++) {
        ek_value *point = ek_put_object(arena, distribution, NULL);
        ek_put_integer(arena, point, "value", measure->points[i].value);
        ek_put_real(arena, point, "probability", measure->points[i].probability);
        if (is_simulated(report)) ek_put_integer(arena, point, "count", (int64_t)measure->points[i].count);
    }
    if (measure->tail > 0) ek_put_real(arena, parent, "tail", measure->tail);
}

static void put_measure(ek_arena *arena, ek_value *measures, const ek_report *report,
                        const ek_measure_result *measure) {
    const double *parts = measure->parts;
    ek_value *object = ek_put_object(arena, measures, measure->name);
    ek_put_real(arena, object, "mean", parts[EK_PART_MEAN]);
    if (is_simulated(report)) ek_put_interval(arena, object, "interval", measure->mean);
    if (!isnan(measure->error_bound)) ek_put_real(arena, object, "error_bound", measure->error_bound);
    ek_put_real(arena, object, "stddev", parts[EK_PART_STDDEV]);
    for (size_t part = EK_PART_MIN; part <= EK_PART_MAX; part++) {
        if (isfinite(parts[part])) ek_put_integer(arena, object, ek_measure_parts[part], (int64_t)parts[part]);
        if (!isfinite(parts[part])) ek_put_null(arena, object, ek_measure_parts[part]);
    }
    if (parts[EK_PART_SHARE] < 1) ek_put_real(arena, object, "share", parts[EK_PART_SHARE]);
    if (report->has_distributions) put_distribution(arena, object, report, measure);
}

static void put_breakdown(ek_arena *arena, ek_value *parent, const ek_report *report, const ek_breakdown *games) {
    put_outcomes(arena, parent, report, games);
    ek_value *measures = report->source != EK_BY_PROOF ? ek_put_object(arena, parent, "measures") : NULL;
    for (size_t i = 0; i < games->measure_count; i++)
        if (games->measures[i].is_known) put_measure(arena, measures, report, &games->measures[i]);
}

static void put_groups(ek_arena *arena, ek_value *parent, const ek_report *report) {
    ek_put_text(arena, parent, "by", report->by);
    if (report->group_width > 1) ek_put_integer(arena, parent, "group_width", (int64_t)report->group_width);
    ek_value *groups = ek_put_list(arena, parent, "groups");
    for (const ek_group *group = report->groups; group < report->groups + report->group_count; group++) {
        ek_value *object = ek_put_object(arena, groups, NULL);
        ek_put_copy(arena, object, "value", group->value);
        ek_put_real(arena, object, "share", group->share.value);
        if (is_simulated(report)) ek_put_interval(arena, object, "interval", group->share);
        put_breakdown(arena, object, report, &group->breakdown);
    }
}

void ek_put_report(ek_arena *arena, ek_value *parent, const ek_game *game, const ek_report *report) {
    ek_put_text(arena, parent, "game", game->name);
    ek_put_text(arena, parent, "method", ek_report_method(report));
    ek_put_conditions(arena, parent, &report->conditions);
    put_method_facts(arena, parent, report);
    put_verdict(arena, parent, report);
    if (report->target.is_set) put_target(arena, parent, &report->target);
    ek_value *checks = report->check_count > 0 ? ek_put_list(arena, parent, "checks") : NULL;
    for (size_t i = 0; i < report->check_count; i++) put_check(arena, checks, &report->checks[i]);
    put_breakdown(arena, parent, report, &report->all);
    if (report->by != NULL) put_groups(arena, parent, report);
    EK_EACH (detail, report->details) ek_put_copy(arena, parent, detail->name, detail);
}
