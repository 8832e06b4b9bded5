#include "study/tasks/tune/candidate.h"

#include <math.h>
#include <string.h>

#include "base/value/path.h"
#include "study/words.h"

static bool changes_whole_rule(const ek_trial_spec *spec, const char *rule) {
    for (const ek_change *change = spec->changes; change < spec->changes + spec->change_count; change++)
        if (change->kind == EK_CHANGE_PRESET ||
            (change->kind == EK_CHANGE_RULE && change->path == NULL && strcmp(change->name, rule) == 0))
            return true;
    return false;
}

typedef struct {
    const char *name, *path; /* of a rule and within it, or of a side */
    ek_value from, to;
    bool of_strategy;
} difference;

static void add_difference(ek_bytes *found, const char *name, const char *path, const ek_value *from,
                           const ek_value *to) {
    if (from == NULL || to == NULL || ek_value_equal(from, to)) return;
    ek_bytes_add(found, &(difference){name, path, *from, *to, false}, sizeof(difference));
}

/* A default that merely follows from another rule is no change of its own. */
static size_t list_differences(const ek_conditions *now, const ek_trial_spec *spec, const ek_conditions *before,
                               ek_bytes *found) {
    EK_EACH (rule, now->rules) {
        if (changes_whole_rule(spec, rule->name))
            add_difference(found, rule->name, NULL, ek_get(before->rules, rule->name), rule);
    }
    for (const ek_change *change = spec->changes; change < spec->changes + spec->change_count; change++)
        if (change->path != NULL && !changes_whole_rule(spec, change->name))
            add_difference(found, change->name, change->path,
                           ek_path_get(ek_get(before->rules, change->name), change->path), change->value);
    for (const ek_side_conditions *side = now->sides; side < now->sides + now->side_count; side++) {
        const char *earlier = ek_conditions_strategy(before, side->name);
        if (side->strategy == NULL || earlier == NULL || strcmp(earlier, side->strategy) == 0) continue;
        difference changed = {
            side->name, NULL, {.kind = EK_TEXT, .text = earlier}, {.kind = EK_TEXT, .text = side->strategy}, true};
        ek_bytes_add(found, &changed, sizeof changed);
    }
    return found->size / sizeof(difference);
}

static ek_guide guide_of(const ek_report *report) {
    ek_guide guide = {0};
    for (size_t i = 0; i < report->all.outcome_count; i++) {
        const ek_outcome_result *outcome = &report->all.outcomes[i];
        if (report->target.outcome == NULL ? i < report->conditions.side_count
                                           : strcmp(outcome->name, report->target.outcome) == 0)
            guide.shares[guide.share_count++] = outcome->probability.value;
    }
    if (report->target.outcome != NULL)
        guide = (ek_guide){.shares = {guide.shares[0], report->target.probability}, .share_count = 2};
    for (size_t i = 0; i < EK_GUIDING_CHECKS; i++) {
        double value = i < report->check_count ? report->checks[i].figure.value : NAN;
        guide.checks[i] = isfinite(value) ? value : NAN;
    }
    return guide;
}

/* A bound that only the finished games keep is not kept. */
static ek_standing checks_standing(const ek_report *report) {
    for (size_t i = 0; i < report->check_count; i++)
        if (report->checks[i].hangs_on_unfinished) return EK_MISSED;
    return ek_report_checks_standing(report);
}

void ek_candidate_read(ek_candidate *candidate, const ek_case_results *results, const ek_trial_spec *spec,
                       const ek_conditions *baseline) {
    const ek_report *report = results->report;
    double unfinished = ek_report_unfinished(report);
    candidate->answered = true;
    candidate->simulated = results->is_simulated;
    candidate->target = report->target.status;
    candidate->checks = checks_standing(report);
    /* Games that were cut off could all go the wrong way, so cutting them off is no way to come nearer. */
    bool aims_at_unfinished = report->target.outcome != NULL && strcmp(report->target.outcome, "unfinished") == 0;
    double doubt = report->source == EK_BY_SIMULATION && !aims_at_unfinished ? unfinished : 0;
    candidate->miss = fmin(report->target.miss + doubt, fmax(report->target.miss, 0.998));
    candidate->hangs_on_unfinished =
        candidate->target == EK_UNDECIDED && doubt > fabs(report->target.miss - report->tolerance);
    candidate->unwon = report->target.outcome == NULL && report->verdict.status == EK_NOT_A_CONTEST;
    /* Such a game's edge says nothing. One that is drawn still ranks above a forced win, and an endless one below. */
    if (candidate->unwon) candidate->miss = unfinished > 0.5 ? 2 : 0.999;
    candidate->tolerance = report->tolerance;
    candidate->turns =
        report->all.measure_count > 0 && report->all.measures[0].is_known ? report->all.measures[0].mean.value : 0;
    candidate->states = (int64_t)report->states;
    candidate->guide = guide_of(report);
    ek_bytes found = {0};
    candidate->changed = list_differences(&results->reports[0]->conditions, spec, baseline, &found);
    const difference *differences = (const difference *)found.data;
    for (size_t i = 0; i < candidate->changed; i++)
        candidate->size += ek_change_size(&differences[i].from, &differences[i].to);
    ek_bytes_free(&found);
}

bool ek_candidate_succeeds(const ek_candidate *candidate) {
    return candidate->answered && candidate->target == EK_MET && candidate->checks != EK_MISSED;
}

static int compare(double a, double b) { return (a > b) - (a < b); }

/* So that the solver's rounding does not rank a change that does nothing above leaving it out. */
static double coarse_miss(const ek_candidate *candidate) { return round(candidate->miss / EK_EXACT_BOUND); }

int ek_candidate_order(const void *a, const void *b) {
    const ek_candidate *x = *(const ek_candidate *const *)a, *y = *(const ek_candidate *const *)b;
    int order = compare(y->target == EK_MET, x->target == EK_MET);
    if (order == 0 && x->target != EK_MET) order = compare(coarse_miss(x), coarse_miss(y));
    if (order == 0) order = compare((double)x->changed, (double)y->changed);
    if (order == 0) order = compare(x->size, y->size);
    if (order == 0) order = compare(x->miss, y->miss);
    if (order == 0) order = compare(x->is_recheck, y->is_recheck);
    if (order == 0) order = compare((double)x->row, (double)y->row);
    if (order == 0) order = compare((double)x->point, (double)y->point);
    return order != 0 ? order : ek_neighbour_order(x->neighbour, y->neighbour);
}

void ek_describe_changes(ek_bytes *words, const ek_conditions *now, const ek_trial_spec *spec,
                         const ek_conditions *baseline) {
    ek_bytes found = {0};
    size_t count = list_differences(now, spec, baseline, &found);
    ek_bytes_add_text(words, count == 0 ? "keep the rules as they are" : "change ");
    for (size_t i = 0; i < count; i++) {
        const difference *changed = (const difference *)found.data + i;
        ek_add_separator(words, i, count);
        if (changed->path != NULL) {
            ek_path_describe(changed->name, ek_get(baseline->rules, changed->name), changed->path, words);
        } else {
            ek_bytes_format(words, "%s%s", changed->of_strategy ? "the strategy of " : "", changed->name);
        }
        ek_bytes_add_text(words, " from ");
        ek_value_describe(&changed->from, words);
        ek_bytes_add_text(words, " to ");
        ek_value_describe(&changed->to, words);
    }
    words->failed |= found.failed;
    ek_bytes_free(&found);
}
