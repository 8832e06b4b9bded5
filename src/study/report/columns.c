#include "study/report/columns.h"

enum { FIXED_COLUMNS = 12 };

typedef struct {
    ek_columns columns;
    ek_arena *arena;
} listing;

static ek_value text_cell(const char *text) {
    return (ek_value){.kind = text == NULL ? EK_NULL : EK_TEXT, .text = text};
}

static ek_value real_cell(double real) { return (ek_value){.kind = isfinite(real) ? EK_REAL : EK_NULL, .real = real}; }

static ek_value whole_cell(double whole) {
    return isfinite(whole) ? (ek_value){.kind = EK_INTEGER, .integer = (int64_t)whole} : text_cell(NULL);
}

static ek_column *add(listing *out, const char *name, const char *part, ek_column_kind kind, ek_value cell,
                      bool is_listed) {
    ek_column *column = &out->columns.items[out->columns.count++];
    *column = (ek_column){.name = part == NULL ? name : ek_arena_format(out->arena, "%s.%s", name, part),
                          .cell = cell,
                          .is_listed = is_listed,
                          .kind = kind};
    return column;
}

static void add_measure(listing *out, const ek_measure_result *measure, size_t index) {
    for (ek_measure_part part = 0; part < EK_MEASURE_PART_COUNT; part++) {
        double figure = measure->parts[part];
        bool is_whole = part >= EK_PART_MIN && part <= EK_PART_MAX;
        bool is_listed = measure->is_known && (part != EK_PART_SHARE || figure < 1);
        ek_column *column = add(out, measure->name, ek_measure_parts[part], EK_COLUMN_MEASURE,
                                is_whole ? whole_cell(figure) : real_cell(figure), is_listed);
        column->index = index;
        column->part = part;
    }
}

static void add_interval(listing *out, const char *name, ek_estimate estimate, bool is_listed) {
    add(out, name, "low", EK_COLUMN_FIXED, real_cell(estimate.low), is_listed);
    add(out, name, "high", EK_COLUMN_FIXED, real_cell(estimate.high), is_listed);
}

static void add_judgements(listing *out, const ek_report *report) {
    add(out, "verdict", "favours", EK_COLUMN_TEXT, text_cell(report->verdict.favours), true);
    if (report->target.is_set) {
        add(out, "target", "miss", EK_COLUMN_MISS, real_cell(report->target.miss), true);
        add(out, "target", "status", EK_COLUMN_TEXT, text_cell(ek_standing_names[report->target.status]), true);
    }
    add(out, "checks", "status", EK_COLUMN_TEXT, text_cell(ek_standing_names[ek_report_checks_standing(report)]),
        report->check_count > 0);
}

static void add_sampling(listing *out, const ek_report *report) {
    bool simulated = report->source == EK_BY_SIMULATION;
    add(out, "simulation", "games", EK_COLUMN_FIXED, whole_cell(simulated ? (double)report->games : NAN), simulated);
    add(out, "simulation", "seed", EK_COLUMN_FIXED, whole_cell(simulated ? (double)report->seed : NAN), simulated);
    add_interval(out, "edge", report->verdict.edge, simulated);
    for (size_t i = 0; i < report->all.outcome_count; i++)
        add_interval(out, report->all.outcomes[i].name, report->all.outcomes[i].probability,
                     simulated && i < ek_listed_outcomes(&report->all));
}

ek_columns ek_columns_of(const ek_report *report, ek_arena *arena) {
    const ek_verdict *verdict = &report->verdict;
    size_t room = FIXED_COLUMNS + 3 * report->all.outcome_count + EK_MEASURE_PART_COUNT * report->all.measure_count +
                  report->conditions.rules->count;
    listing out = {{ek_arena_alloc(arena, room, sizeof(ek_column)), 0}, arena};
    if (out.columns.items == NULL) return out.columns;
    add(&out, "method", NULL, EK_COLUMN_TEXT, text_cell(ek_report_method(report)), true);
    add(&out, "status", NULL, EK_COLUMN_TEXT, text_cell(ek_fairness_names[verdict->status]), true);
    add(&out, "verdict", "forced_win", EK_COLUMN_TEXT, text_cell(verdict->forced_win), verdict->forced_win != NULL);
    add(&out, "edge", NULL, EK_COLUMN_EDGE, real_cell(verdict->edge.value), true);
    for (size_t i = 0; i < report->all.outcome_count; i++)
        add(&out, report->all.outcomes[i].name, "probability", EK_COLUMN_OUTCOME,
            real_cell(report->all.outcomes[i].probability.value), i < ek_listed_outcomes(&report->all))
            ->index = i;
    for (size_t i = 0; i < report->all.measure_count; i++) add_measure(&out, &report->all.measures[i], i);
    EK_EACH (rule, report->conditions.rules) {
        double number = ek_number(rule, NAN);
        if (!isnan(number)) add(&out, rule->name, NULL, EK_COLUMN_FIXED, real_cell(number), false);
    }
    add_judgements(&out, report);
    add_sampling(&out, report);
    return out.columns;
}
