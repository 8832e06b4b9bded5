#include "study/report/report.h"

const char *const ek_fairness_names[EK_FAIRNESS_COUNT] = {"fair", "unfair", "undecided", "not_applicable"};
const char *const ek_measure_parts[EK_MEASURE_PART_COUNT] = {"mean", "stddev", "min", "median", "p90", "max", "share"};

const char *ek_report_method(const ek_report *report) {
    return report->source == EK_BY_SIMULATION    ? "simulation"
           : report->source == EK_BY_EQUILIBRIUM ? "equilibrium"
                                                 : "exact";
}

ek_standing ek_report_checks_standing(const ek_report *report) {
    ek_standing standing = EK_MET;
    for (size_t i = 0; i < report->check_count; i++) standing = ek_standing_of_both(standing, report->checks[i].status);
    return standing;
}

static void code_method(ek_codec *codec, ek_report *report) {
    report->source = ek_code_below(codec, report->source, EK_SOURCE_COUNT);
    report->games = ek_code_count(codec, report->games);
    report->seed = ek_code_count(codec, report->seed);
    report->max_turns = ek_code_count(codec, report->max_turns);
    report->precision = ek_code_real(codec, report->precision);
    report->precision_met = ek_code_flag(codec, report->precision_met);
    report->error_bound = ek_code_real(codec, report->error_bound);
    report->states = ek_code_count(codec, report->states);
    report->confidence = ek_code_real(codec, report->confidence);
    report->tolerance = ek_code_real(codec, report->tolerance);
}

static void code_outcome(ek_codec *codec, ek_outcome_result *outcome) {
    outcome->name = ek_code_text(codec, outcome->name);
    outcome->probability = ek_code_estimate(codec, outcome->probability);
    outcome->count = ek_code_count(codec, outcome->count);
}

static void code_measure(ek_codec *codec, ek_measure_result *measure) {
    measure->name = ek_code_text(codec, measure->name);
    measure->is_known = ek_code_flag(codec, measure->is_known);
    for (size_t i = 0; i < EK_MEASURE_PART_COUNT; i++) measure->parts[i] = ek_code_real(codec, measure->parts[i]);
    measure->mean = ek_code_estimate(codec, measure->mean);
    measure->points = ek_code_array(codec, measure->points, &measure->point_count, sizeof *measure->points);
    for (size_t i = 0; i < measure->point_count; i++) {
        ek_point *point = &measure->points[i];
        point->value = (int64_t)ek_code_count(codec, (uint64_t)point->value);
        point->probability = ek_code_real(codec, point->probability);
        point->count = ek_code_count(codec, point->count);
    }
    measure->tail = ek_code_real(codec, measure->tail);
    measure->error_bound = ek_code_real(codec, measure->error_bound);
}

static void code_breakdown(ek_codec *codec, ek_breakdown *part) {
    part->outcomes = ek_code_array(codec, part->outcomes, &part->outcome_count, sizeof *part->outcomes);
    for (size_t i = 0; i < part->outcome_count; i++) code_outcome(codec, &part->outcomes[i]);
    part->measures = ek_code_array(codec, part->measures, &part->measure_count, sizeof *part->measures);
    for (size_t i = 0; i < part->measure_count; i++) code_measure(codec, &part->measures[i]);
    if (codec->in != NULL && part->outcome_count == 0) codec->in->failed = true;
}

static void code_groups(ek_codec *codec, ek_report *report) {
    report->by = ek_code_optional_text(codec, report->by);
    report->group_width = ek_code_count(codec, report->group_width);
    report->groups = ek_code_array(codec, report->groups, &report->group_count, sizeof *report->groups);
    for (size_t i = 0; i < report->group_count; i++) {
        ek_group *group = &report->groups[i];
        group->value = ek_code_value(codec, group->value);
        group->share = ek_code_estimate(codec, group->share);
        code_breakdown(codec, &group->breakdown);
    }
}

static void code_verdict(ek_codec *codec, ek_verdict *verdict) {
    verdict->status = ek_code_below(codec, verdict->status, EK_FAIRNESS_COUNT);
    verdict->favours = ek_code_optional_text(codec, verdict->favours);
    verdict->edge = ek_code_estimate(codec, verdict->edge);
    verdict->forced_win = ek_code_optional_text(codec, verdict->forced_win);
    verdict->summary = ek_code_text(codec, verdict->summary);
}

static void code_target(ek_codec *codec, ek_target_result *target) {
    target->is_set = ek_code_flag(codec, target->is_set);
    target->outcome = ek_code_optional_text(codec, target->outcome);
    target->probability = ek_code_real(codec, target->probability);
    target->miss = ek_code_real(codec, target->miss);
    target->status = ek_code_below(codec, target->status, EK_STANDING_COUNT);
}

static void code_check(ek_codec *codec, ek_check *check) {
    check->name = ek_code_text(codec, check->name);
    check->figure = ek_code_estimate(codec, check->figure);
    check->has_interval = ek_code_flag(codec, check->has_interval);
    check->min = ek_code_real(codec, check->min);
    check->max = ek_code_real(codec, check->max);
    check->status = ek_code_below(codec, check->status, EK_STANDING_COUNT);
    check->hangs_on_unfinished = ek_code_flag(codec, check->hangs_on_unfinished);
    check->summary = ek_code_text(codec, check->summary);
}

void ek_code_report(ek_codec *codec, ek_report *report) {
    ek_code_conditions(codec, &report->conditions);
    code_method(codec, report);
    code_breakdown(codec, &report->all);
    code_groups(codec, report);
    report->has_distributions = ek_code_flag(codec, report->has_distributions);
    code_verdict(codec, &report->verdict);
    code_target(codec, &report->target);
    report->checks = ek_code_array(codec, report->checks, &report->check_count, sizeof *report->checks);
    for (size_t i = 0; i < report->check_count; i++) code_check(codec, &report->checks[i]);
    report->warnings = ek_code_warnings(codec, report->warnings);
    report->details = ek_code_value(codec, report->details);
    if (codec->in != NULL && report->all.outcome_count < report->conditions.side_count + 2) codec->in->failed = true;
}
