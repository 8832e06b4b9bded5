#include "study/report/columns.h"

#include "study/report/report.h"

static ek_standing ek_checks_standing(const ek_value *report) {
    ek_standing all = EK_MET;
    EK_EACH (check, ek_get(report, "checks")) {
        char first = ek_text(ek_get(check, "status"), "u")[1];
        all = ek_standing_of_both(all, first == 'e' ? EK_MET : first == 'i' ? EK_MISSED : EK_UNDECIDED);
    }
    return all;
}

typedef struct {
    ek_column *columns;
    size_t count;
    ek_arena *arena;
} row;

/* A figure that the report lacks gets no column; one that it gives as null gets an empty one. */
static void add(row *out, const char *name, const char *part, const ek_value *value) {
    if (value == NULL) return;
    out->columns[out->count++] = (ek_column){
        .name = part == NULL ? name : ek_arena_format(out->arena, "%s.%s", name, part),
        .value = value->kind == EK_NULL ? NULL : value,
    };
}

static void add_interval(row *out, const char *name, const ek_value *figure) {
    add(out, name, "low", ek_at(ek_get(figure, "interval"), 0));
    add(out, name, "high", ek_at(ek_get(figure, "interval"), 1));
}

static size_t count_of(const ek_value *object) { return object == NULL ? 0 : object->count; }

size_t ek_report_columns(const ek_value *report, ek_arena *arena, ek_column **columns) {
    const ek_value *verdict = ek_get(report, "verdict"), *target = ek_get(report, "target");
    const ek_value *outcomes = ek_get(report, "outcomes"), *measures = ek_get(report, "measures");
    size_t room = 16 + 3 * count_of(outcomes) + EK_MEASURE_PART_COUNT * count_of(measures);
    row out = {ek_arena_alloc(arena, room, sizeof(ek_column)), 0, arena};
    *columns = out.columns;
    if (out.columns == NULL) return 0;
    add(&out, "method", NULL, ek_get(report, "method"));
    add(&out, "status", NULL, ek_get(verdict, "status"));
    add(&out, "edge", NULL, ek_get(verdict, "edge"));
    EK_EACH (outcome, outcomes) add(&out, outcome->name, "probability", ek_get(outcome, "probability"));
    EK_EACH (measure, measures) {
        for (size_t part = 0; part < EK_MEASURE_PART_COUNT; part++)
            add(&out, measure->name, ek_measure_parts[part], ek_get(measure, ek_measure_parts[part]));
    }
    add(&out, "verdict", "favours", ek_get(verdict, "favours"));
    add(&out, "verdict", "forced_win", ek_get(ek_get(verdict, "warning"), "forced_win"));
    add(&out, "target", "miss", ek_get(target, "miss"));
    add(&out, "target", "status", ek_get(target, "status"));
    if (ek_get(report, "checks") != NULL)
        add(&out, "checks", "status", ek_put_text(arena, NULL, NULL, ek_standing_names[ek_checks_standing(report)]));
    add(&out, "simulation", "games", ek_get(report, "games"));
    add(&out, "simulation", "seed", ek_get(report, "seed"));
    add_interval(&out, "edge", verdict);
    EK_EACH (outcome, outcomes) add_interval(&out, outcome->name, outcome);
    return out.count;
}
