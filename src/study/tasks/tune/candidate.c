#include "study/tasks/tune/candidate.h"

#include <math.h>
#include <string.h>

#include "study/report/checks.h"
#include "study/report/words.h"
#include "study/tasks/tune/neighbourhood.h"

static bool names_rule(const ek_trial_spec *spec, const char *rule) {
    for (size_t i = 0; i < spec->change_count; i++) {
        const ek_change *change = &spec->changes[i];
        if (change->kind == EK_CHANGE_PRESET || (change->kind == EK_CHANGE_RULE && strcmp(change->name, rule) == 0))
            return true;
    }
    return false;
}

typedef struct {
    const char *name;
    const ek_value *from, *to;
    bool of_strategy;
} difference;

/* The difference at `place`, counting the rules and then the sides' strategies; false past the last. A default that
 * merely follows from another rule is no change of its own, so `to` is NULL there, as where nothing differs. */
static bool difference_at(size_t place, const ek_value *report, const ek_trial_spec *spec, const ek_value *baseline,
                          difference *found) {
    const ek_value *rules = ek_get(report, "rules");
    size_t rule_count = rules == NULL ? 0 : rules->count;
    bool of_strategy = place >= rule_count;
    const char *group = of_strategy ? "strategy" : "rules";
    const ek_value *to = ek_at(ek_get(report, group), of_strategy ? place - rule_count : place);
    if (to == NULL || to->name == NULL) return false;
    const ek_value *from = ek_get(ek_get(baseline, group), to->name);
    bool differs = from != NULL && !ek_value_equal(from, to) && (of_strategy || names_rule(spec, to->name));
    *found = (difference){to->name, from, differs ? to : NULL, of_strategy};
    return true;
}

static double probability_of(const ek_value *report, const char *outcome) {
    return ek_number(ek_get(ek_get(ek_get(report, "outcomes"), outcome), "probability"), 0);
}

static ek_bearing bearing_of(const ek_value *report) {
    const ek_value *target = ek_get(report, "target");
    const char *outcome = ek_text(ek_get(target, "outcome"), NULL);
    ek_bearing bearing = {0};
    if (outcome != NULL) {
        bearing = (ek_bearing){.shares = {probability_of(report, outcome), ek_number(ek_get(target, "probability"), 0)},
                               .share_count = 2};
    } else {
        EK_EACH (side, ek_get(report, "outcomes")) {
            if (side->name == NULL || strcmp(side->name, "draw") == 0 || bearing.share_count == EK_MAX_SIDES) break;
            bearing.shares[bearing.share_count++] = ek_number(ek_get(side, "probability"), 0);
        }
    }
    for (size_t i = 0; i < EK_GUIDING_CHECKS; i++)
        bearing.checks[i] = ek_number(ek_get(ek_at(ek_get(report, "checks"), i), "value"), NAN);
    return bearing;
}

void ek_candidate_read(ek_candidate *candidate, const ek_value *report, const ek_trial_spec *spec,
                       const ek_value *baseline) {
    const ek_value *target = ek_get(report, "target");
    candidate->answered = true;
    candidate->simulated = ek_get(report, "games") != NULL;
    candidate->target = ek_standing_of(target);
    candidate->checks = ek_checks_standing(report);
    candidate->miss = ek_number(ek_get(target, "miss"), 1);
    candidate->unwon = ek_get(target, "outcome") == NULL &&
                       strcmp(ek_text(ek_get(ek_get(report, "verdict"), "status"), ""), "not_applicable") == 0;
    /* Such a game's edge says nothing. One that is drawn still ranks above a forced win, and an endless one below. */
    if (candidate->unwon) candidate->miss = probability_of(report, "unfinished") > 0.5 ? 2 : 0.999;
    candidate->tolerance = ek_number(ek_get(report, "tolerance"), 0);
    candidate->turns = ek_number(ek_get(ek_get(ek_get(report, "measures"), EK_TURNS), "mean"), 0);
    candidate->states = ek_integer(ek_get(report, "states"), 0);
    candidate->bearing = bearing_of(report);
    difference found;
    for (size_t place = 0; difference_at(place, report, spec, baseline, &found); place++) {
        if (found.to == NULL) continue;
        candidate->changed++;
        candidate->size += ek_change_size(found.from, found.to);
    }
}

bool ek_candidate_succeeds(const ek_candidate *candidate) {
    return candidate->answered && candidate->target == EK_MET && candidate->checks != EK_MISSED;
}

static int compare(double a, double b) { return (a > b) - (a < b); }

int ek_candidate_order(const void *a, const void *b) {
    const ek_candidate *x = *(const ek_candidate *const *)a, *y = *(const ek_candidate *const *)b;
    int order = compare(y->target == EK_MET, x->target == EK_MET);
    if (order == 0 && x->target != EK_MET) order = compare(x->miss, y->miss);
    if (order == 0) order = compare((double)x->changed, (double)y->changed);
    if (order == 0) order = compare(x->size, y->size);
    if (order == 0) order = compare(x->miss, y->miss);
    return order != 0 ? order : (x->id > y->id) - (x->id < y->id);
}

void ek_describe_changes(ek_bytes *words, const ek_value *report, const ek_trial_spec *spec, const ek_value *baseline) {
    size_t count = 0, said = 0;
    difference found;
    for (size_t place = 0; difference_at(place, report, spec, baseline, &found); place++) count += found.to != NULL;
    ek_bytes_add_text(words, count == 0 ? "keep the rules as they are" : "change ");
    for (size_t place = 0; difference_at(place, report, spec, baseline, &found); place++) {
        if (found.to == NULL) continue;
        ek_add_separator(words, said++, count);
        ek_bytes_format(words, "%s%s from ", found.of_strategy ? "the strategy of " : "", found.name);
        ek_value_describe(found.from, words);
        ek_bytes_add_text(words, " to ");
        ek_value_describe(found.to, words);
    }
}
