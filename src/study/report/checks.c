#include "study/report/checks.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "study/report/quantities.h"
#include "study/report/report.h"
#include "study/report/target.h"
#include "study/report/words.h"

static bool refuse_unknown(const ek_quantities *known, const char *column, bool played, ek_error *error) {
    char field[sizeof error->field];
    snprintf(field, sizeof field, "require.%s", column);
    ek_fail(error, EK_BAD_REQUEST, field,
            played ? "No game gave a figure \"%.80s\". If it is only rare, play more games or solve."
                   : "This game has no figure \"%.80s\" to bound.",
            column);
    return ek_suggest_name(error, column, known->names, known->count);
}

bool ek_checks_vet(const ek_request *request, const ek_setup *setup, ek_error *error) {
    if (!ek_target_vet(request, setup, error)) return false;
    if (request->bound_count == 0) return true;
    ek_arena arena = {0};
    ek_figures none = {0};
    ek_trial_spec spec = ek_trial_spec_of(request);
    ek_quantities known =
        ek_quantities_list(&(ek_evidence){.request = request, .setup = setup, .spec = &spec, .figures = &none}, &arena);
    bool fine = !arena.failed || ek_fail_memory(error);
    for (size_t i = 0; fine && i < request->bound_count; i++) {
        const char *column = request->bounds[i].column;
        if (ek_name_find(column, known.names, known.count) < 0 &&
            !(setup->more_measures && ek_could_be_measure_column(column)))
            fine = refuse_unknown(&known, column, false, error);
    }
    ek_arena_free(&arena);
    return fine;
}

/* Enough digits to tell the figure from the bound that it is compared with. */
static void add_figure(ek_bytes *words, double figure, double bound) {
    char shown[40], limit[40];
    for (int digits = 6; digits <= 15; digits += 3) {
        snprintf(shown, sizeof shown, "%.*g", digits, figure);
        snprintf(limit, sizeof limit, "%.*g", digits, bound);
        if (strcmp(shown, limit) != 0) break;
    }
    ek_bytes_add_text(words, shown);
}

static void describe(ek_bytes *words, const char *name, ek_estimate estimate, const ek_bound *bound,
                     ek_standing standing) {
    if (isnan(estimate.low)) {
        ek_bytes_format(words, "%s has no value in this report, so it cannot meet its bound.", name);
        return;
    }
    bool of_minimum = estimate.low < bound->min || isinf(bound->max);
    double limit = of_minimum ? bound->min : bound->max;
    ek_bytes_format(words, "%s is ", name);
    if (isfinite(estimate.value)) {
        add_figure(words, estimate.value, limit);
        if (estimate.low < estimate.high) ek_bytes_format(words, " (%.6g to %.6g)", estimate.low, estimate.high);
    } else if (isfinite(estimate.low)) {
        ek_bytes_format(words, "at least %.15g", estimate.low);
    } else {
        ek_bytes_add_text(words, "unbounded");
    }
    if (standing == EK_MET) {
        ek_bytes_add_text(words, ", within its bounds.");
    } else {
        const char *relation = standing == EK_UNDECIDED ? "too close to call against" : of_minimum ? "below" : "above";
        ek_bytes_format(words, ", %s the %s of %.15g.", relation, of_minimum ? "minimum" : "maximum", limit);
    }
}

static void put_check(const ek_evidence *evidence, const char *name, ek_estimate estimate, const ek_bound *bound,
                      ek_arena *arena, ek_value *checks) {
    ek_standing standing = ek_judge(evidence, estimate, bound->min, bound->max);
    const char *part = strrchr(name, '.');
    bool is_observed =
        ek_is_simulated(evidence) && part != NULL && (strcmp(part, ".min") == 0 || strcmp(part, ".max") == 0);
    ek_value *check = ek_put_object(arena, checks, NULL);
    ek_put_text(arena, check, "name", name);
    ek_put_real(arena, check, "value", estimate.value);
    if (ek_is_simulated(evidence) && !is_observed) ek_put_interval(arena, check, "interval", estimate);
    if (isfinite(bound->min)) ek_put_real(arena, check, "min", bound->min);
    if (isfinite(bound->max)) ek_put_real(arena, check, "max", bound->max);
    ek_put_text(arena, check, "status", ek_standing_names[standing]);
    ek_bytes words = {0};
    if (is_observed) ek_bytes_add_text(&words, "In the games played, ");
    describe(&words, name, estimate, bound, standing);
    ek_put_words(arena, check, "summary", &words);
}

bool ek_put_checks(const ek_evidence *evidence, ek_arena *arena, ek_value *report, ek_error *error) {
    const ek_request *request = evidence->request;
    ek_put_target(evidence, arena, report);
    if (request->bound_count == 0) return true;
    ek_arena scratch = {0};
    ek_quantities known = ek_quantities_list(evidence, &scratch);
    ek_value *checks = ek_put_list(arena, report, "checks");
    bool fine = !scratch.failed || ek_fail_memory(error);
    for (size_t i = 0; fine && i < request->bound_count; i++) {
        const ek_bound *bound = &request->bounds[i];
        int found = ek_name_find(bound->column, known.names, known.count);
        if (found < 0) {
            fine = refuse_unknown(&known, bound->column, true, error);
        } else {
            put_check(evidence, known.names[found], known.estimates[found], bound, arena, checks);
        }
    }
    ek_arena_free(&scratch);
    return fine;
}

ek_standing ek_standing_of(const ek_value *judged) {
    const char *status = ek_text(ek_get(judged, "status"), "");
    if (strcmp(status, ek_standing_names[EK_MET]) == 0) return EK_MET;
    return strcmp(status, ek_standing_names[EK_UNDECIDED]) == 0 ? EK_UNDECIDED : EK_MISSED;
}

ek_standing ek_checks_standing(const ek_value *report) {
    ek_standing worst = EK_MET;
    EK_EACH (check, ek_get(report, "checks")) {
        ek_standing standing = ek_standing_of(check);
        if (standing == EK_MISSED) return EK_MISSED;
        if (standing == EK_UNDECIDED) worst = EK_UNDECIDED;
    }
    return worst;
}
