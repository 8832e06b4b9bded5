#include "study/report/judgement/checks.h"

#include <stdio.h>
#include <string.h>

#include "base/text/text.h"
#include "study/report/columns.h"
#include "study/report/judgement/target.h"
#include "study/report/judgement/unfinished.h"
#include "study/words.h"

/* The columns that can be bounded, with their names apart for the look-up. */
typedef struct {
    ek_columns columns;
    const char **names;
} bounded_columns;

static bool list_bounded(const ek_report *report, ek_arena *arena, bounded_columns *bounded, ek_error *error) {
    ek_columns all = ek_columns_of(report, arena);
    *bounded = (bounded_columns){{all.items, 0}, ek_arena_alloc(arena, all.count, sizeof(char *))};
    if (arena->failed) return ek_fail_memory(error);
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i].kind == EK_COLUMN_TEXT) continue;
        bounded->names[bounded->columns.count] = all.items[i].name;
        all.items[bounded->columns.count++] = all.items[i];
    }
    return true;
}

static bool refuse_unknown(const bounded_columns *known, const char *column, bool played, ek_error *error) {
    char field[sizeof error->field];
    snprintf(field, sizeof field, "require.%s", column);
    ek_fail(error, EK_BAD_REQUEST, field,
            played ? "No game gave a figure \"%.80s\". If it is only rare, play more games or solve."
                   : "This game has no figure \"%.80s\" to bound.",
            column);
    return ek_suggest_name(error, column, known->names, known->columns.count);
}

static bool could_be_of_a_measure(const char *column) {
    const char *dot = strrchr(column, '.');
    return dot != NULL && ek_name_find(dot + 1, ek_measure_parts, EK_MEASURE_PART_COUNT) >= 0;
}

bool ek_checks_vet(const ek_evidence *evidence, const ek_report *blank, ek_arena *arena, ek_error *error) {
    const ek_request *request = evidence->request;
    bounded_columns known;
    if (!list_bounded(blank, arena, &known, error)) return false;
    for (size_t i = 0; i < request->bound_count; i++) {
        const char *column = request->bounds[i].column;
        if (ek_name_find(column, known.names, known.columns.count) < 0 &&
            !(evidence->setup->more_measures && could_be_of_a_measure(column)))
            return refuse_unknown(&known, column, false, error);
    }
    return true;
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

static void add_estimate(ek_bytes *words, ek_estimate estimate, double limit) {
    if (isfinite(estimate.value)) {
        add_figure(words, estimate.value, limit);
        if (estimate.low < estimate.high) ek_bytes_format(words, " (%.6g to %.6g)", estimate.low, estimate.high);
    } else if (isfinite(estimate.low)) {
        ek_bytes_format(words, "at least %.15g", estimate.low);
    } else {
        ek_bytes_add_text(words, "unbounded");
    }
}

static void add_range(ek_bytes *words, const ek_evidence *evidence, ek_estimate range, double limit) {
    if (isfinite(range.value)) add_figure(words, range.value, limit);
    ek_bytes_format(words, "%s in the games that ended, but counting the ", isfinite(range.value) ? "" : "unknown");
    ek_add_percent(words, evidence->figures->unfinished);
    ek_bytes_add_text(words, " that did not, it ");
    if (isfinite(range.low) && isfinite(range.high)) {
        ek_bytes_format(words, "is from %.6g to %.6g", range.low, range.high);
    } else if (isfinite(range.low) || isfinite(range.high)) {
        ek_bytes_format(words, "is at %s %.6g", isfinite(range.low) ? "least" : "most",
                        isfinite(range.low) ? range.low : range.high);
    } else {
        ek_bytes_add_text(words, range.low > 0 ? "is unbounded" : "could be anything");
    }
}

static void describe(ek_bytes *words, const ek_evidence *evidence, const ek_check *check, bool is_widened) {
    if (isnan(check->figure.low)) {
        ek_bytes_format(words, "%s has no value in this report, so it cannot meet its bound.", check->name);
        return;
    }
    bool of_minimum = check->figure.low < check->min || isinf(check->max);
    double limit = of_minimum ? check->min : check->max;
    ek_bytes_format(words, "%s is ", check->name);
    if (is_widened) add_range(words, evidence, check->figure, limit);
    if (!is_widened) add_estimate(words, check->figure, limit);
    if (check->status == EK_MET) {
        ek_bytes_add_text(words, ", within its bounds.");
        return;
    }
    const char *relation = check->status == EK_MISSED   ? (of_minimum ? "below" : "above")
                           : check->hangs_on_unfinished ? "so it may lie on either side of"
                                                        : "too close to call against";
    ek_bytes_format(words, ", %s the %s of %.15g.", relation, of_minimum ? "minimum" : "maximum", limit);
}

static ek_estimate range_of(const ek_evidence *evidence, const ek_report *report, const ek_column *column) {
    switch (column->kind) {
    case EK_COLUMN_EDGE: return ek_edge_range(evidence);
    case EK_COLUMN_MISS: return ek_miss_range(evidence);
    case EK_COLUMN_OUTCOME: return ek_outcome_range(evidence, column->index);
    case EK_COLUMN_MEASURE: return ek_measure_range(evidence, report->all.measures[column->index].name, column->part);
    default: return ek_exactly(ek_number(&column->cell, NAN));
    }
}

/* The figure as it would be judged if the unfinished games were passed over. */
static ek_estimate estimate_of(const ek_evidence *evidence, const ek_report *report, const ek_column *column) {
    switch (column->kind) {
    case EK_COLUMN_EDGE: return ek_edge_estimate(evidence);
    case EK_COLUMN_MISS: return ek_miss_estimate(evidence);
    case EK_COLUMN_OUTCOME: return ek_outcome_estimate(evidence, column->index);
    case EK_COLUMN_MEASURE:
        return ek_part_estimate(evidence, ek_find_measure(evidence->figures, report->all.measures[column->index].name),
                                column->part);
    default: return range_of(evidence, report, column);
    }
}

static ek_check judge(const ek_evidence *evidence, const ek_report *report, const ek_column *column,
                      const ek_bound *bound, ek_arena *arena) {
    ek_estimate seen = estimate_of(evidence, report, column), range = range_of(evidence, report, column);
    bool is_widened = !isnan(seen.low) && (range.low != seen.low || range.high != seen.high);
    bool is_observed = ek_is_simulated(evidence) && !is_widened && column->kind == EK_COLUMN_MEASURE &&
                       (column->part == EK_PART_MIN || column->part == EK_PART_MAX);
    ek_check check = {
        .name = ek_arena_text(arena, column->name),
        .figure = range,
        .has_interval = is_widened || (ek_is_simulated(evidence) && !is_observed),
        .min = bound->min,
        .max = bound->max,
        .status = ek_judge(evidence, range, bound->min, bound->max),
    };
    check.hangs_on_unfinished =
        check.status == EK_UNDECIDED && is_widened &&
        (isinf(range.high - range.low) || ek_judge(evidence, seen, bound->min, bound->max) != EK_UNDECIDED);
    ek_bytes words = {0};
    if (is_observed) ek_bytes_add_text(&words, "In the games played, ");
    describe(&words, evidence, &check, is_widened);
    check.summary = ek_keep_words(arena, &words);
    return check;
}

bool ek_judge_checks(const ek_evidence *evidence, ek_report *report, ek_arena *arena, ek_error *error) {
    const ek_request *request = evidence->request;
    if (request->bound_count == 0) return true;
    report->checks = ek_arena_alloc(arena, request->bound_count, sizeof *report->checks);
    if (report->checks == NULL) return ek_fail_memory(error);
    ek_arena scratch = {0};
    bounded_columns known;
    bool fine = list_bounded(report, &scratch, &known, error);
    for (const ek_bound *bound = request->bounds; fine && bound < request->bounds + request->bound_count; bound++) {
        int found = ek_name_find(bound->column, known.names, known.columns.count);
        fine = found >= 0 || refuse_unknown(&known, bound->column, true, error);
        if (found >= 0)
            report->checks[report->check_count++] = judge(evidence, report, &known.columns.items[found], bound, arena);
    }
    ek_arena_free(&scratch);
    return fine;
}
