#include "study/tasks/rows.h"

#include <string.h>

#include "base/value/path.h"
#include "study/report/document.h"

static ek_value text_cell(const char *text) {
    return (ek_value){.kind = text == NULL ? EK_NULL : EK_TEXT, .text = text};
}

/* One name where every side plays alike, as a request would give it. */
static ek_value lineup_cell(const ek_conditions *conditions, ek_arena *arena) {
    ek_value *by_side = ek_put_object(arena, NULL, NULL);
    bool alike = true;
    for (size_t i = 0; by_side != NULL && i < conditions->side_count; i++) {
        const ek_side_conditions *side = &conditions->sides[i];
        if (side->strategy == NULL) continue;
        ek_put_text(arena, by_side, side->name, side->strategy);
        alike = alike && strcmp(side->strategy, ek_text(by_side->first, "")) == 0;
    }
    return alike ? text_cell(ek_text(ek_first(by_side), NULL)) : *by_side;
}

/* What a row has for a varied label: its own change, or else what it kept. */
static ek_value setting_cell(const ek_row *row, const ek_change *varied, ek_arena *arena) {
    const ek_value *value = ek_get(row->changes, varied->label);
    if (value != NULL && value->kind != EK_NULL) return *value;
    if (row->report == NULL || varied->kind == EK_CHANGE_PRESET) return text_cell(NULL);
    const ek_conditions *conditions = &row->report->conditions;
    if (varied->kind == EK_CHANGE_STRATEGY) return lineup_cell(conditions, arena);
    if (varied->kind == EK_CHANGE_SIDE_STRATEGY) return text_cell(ek_conditions_strategy(conditions, varied->name));
    value = ek_get(conditions->rules, varied->name);
    if (varied->path != NULL) value = ek_path_get(value, varied->path);
    return value != NULL ? *value : text_cell(NULL);
}

static void add_column(ek_columns *columns, const char *name, ek_value cell) {
    columns->items[columns->count++] = (ek_column){.name = name, .cell = cell, .is_listed = true};
}

static ek_columns columns_of_row(const ek_row_table *table, size_t index, ek_arena *arena) {
    static const char *const always[] = {"method", "status", "edge"};
    const ek_rows *rows = table->rows;
    const ek_row *row = index < rows->count ? &rows->rows[index] : &(ek_row){0};
    ek_columns figures = row->report != NULL ? ek_columns_of(row->report, arena) : (ek_columns){0};
    ek_columns all = {ek_arena_alloc(arena, table->key_count + figures.count + EK_COUNT(always) + 2, sizeof(ek_column)),
                      0};
    if (all.items == NULL) return all;
    EK_EACH (label, rows->keys)
        add_column(&all, label->text, setting_cell(row, ek_text_map_get(&rows->labels, NULL, label->text), arena));
    for (size_t i = 0; i < figures.count; i++)
        if (figures.items[i].is_listed) all.items[all.count++] = figures.items[i];
    for (size_t i = 0; figures.count == 0 && i < EK_COUNT(always); i++) add_column(&all, always[i], text_cell(NULL));
    if (rows->has_descriptions) add_column(&all, "description", text_cell(row->description));
    add_column(&all, "error", text_cell(row->fault));
    return all;
}

/* The changes must last as long as the reply. */
static void note_varied(ek_rows *rows, const ek_change *changes, size_t count, bool of_case) {
    ek_arena *arena = &rows->reply->arena;
    for (size_t i = 0; i < count; i++) {
        const ek_change *change = &changes[i];
        if (ek_text_map_add(&rows->labels, arena, NULL, change->label, change) != NULL) continue;
        if (!of_case) ek_put_text(arena, rows->varied, NULL, change->label);
        ek_put_text(arena, rows->keys, NULL, change->label);
        rows->reply->table.key_count++;
    }
}

static void note_axes(ek_rows *rows, const ek_axis *axes, size_t count, bool of_case) {
    for (size_t at = 0; at < count; at++)
        for (size_t i = 0; i < axes[at].count; i++)
            note_varied(rows, axes[at].variants[i].changes, axes[at].variants[i].count, of_case);
}

ek_rows *ek_rows_new(ek_result *reply, const ek_request *request, size_t capacity) {
    ek_arena *arena = &reply->arena;
    ek_rows *rows = ek_arena_alloc(arena, 1, sizeof *rows);
    if (rows == NULL) return NULL;
    *rows = (ek_rows){.reply = reply,
                      .game = request->game,
                      .varied = ek_put_list(arena, NULL, NULL),
                      .keys = ek_put_list(arena, NULL, NULL),
                      .rows = ek_arena_alloc(arena, capacity, sizeof(ek_row))};
    reply->table = (ek_row_table){.rows = rows, .columns = columns_of_row};
    note_axes(rows, request->axes, request->axis_count, false);
    note_axes(rows, request->cases, request->case_axis_count, true);
    return arena->failed ? NULL : rows;
}

ek_value *ek_put_changes(ek_arena *arena, ek_value *parent, const char *name, const ek_trial_spec *spec) {
    ek_value *changes = ek_put_object(arena, parent, name);
    for (size_t i = 0; i < spec->change_count; i++) {
        ek_remove(changes, spec->changes[i].label);
        ek_put_copy(arena, changes, spec->changes[i].label, spec->changes[i].value);
    }
    return changes;
}

static void put_report(ek_arena *arena, ek_value *row, const ek_game *game, const ek_report *report) {
    ek_put_report(arena, row, game, report);
    ek_put_warnings(arena, row, &(ek_warnings){.first = (ek_warning *)report->warnings});
}

static void put_case_changes(ek_arena *arena, ek_value *parent, const char *name, const ek_request *request,
                             size_t number) {
    ek_trial_spec spec = {0};
    ek_add_case(request, number, arena, &spec);
    ek_put_changes(arena, parent, name, &spec);
}

void ek_put_cases(ek_arena *arena, ek_value *row, const ek_plan *plan, const ek_case_results *results) {
    const ek_request *request = plan->request;
    if (results->report != NULL) put_report(arena, row, request->game, results->report);
    if (request->case_axis_count == 0) return;
    put_case_changes(arena, row, "worst_case", request, results->worst);
    ek_value *cases = ek_put_list(arena, row, "cases");
    for (size_t i = 0; i < results->count; i++) {
        ek_value *object = ek_put_object(arena, cases, NULL);
        ek_error fault;
        put_case_changes(arena, object, "changes", request, i);
        if (results->reports[i] != NULL)
            put_report(arena, object, request->game, results->reports[i]);
        else if (ek_plan_result(plan, results->first + i, arena, &fault) == NULL)
            ek_put_error(arena, object, "error", &fault);
    }
}

static void add_line(ek_rows *rows, const ek_plan *plan, size_t trial, const ek_report *report,
                     const char *description) {
    ek_arena *arena = &rows->reply->arena;
    ek_trial_spec spec = ek_plan_spec(plan, trial, arena);
    ek_error fault = {0};
    if (report == NULL) ek_plan_result(plan, trial, arena, &fault);
    rows->rows[rows->count++] = (ek_row){ek_put_changes(arena, NULL, NULL, &spec), description, report,
                                         report == NULL ? ek_arena_text(arena, fault.detail) : NULL};
    rows->reply->table.row_count = rows->count;
    rows->has_descriptions |= description != NULL;
    note_varied(rows, spec.changes, spec.change_count, false);
}

ek_value *ek_rows_add(ek_rows *rows, ek_value *list, const ek_plan *plan, const ek_case_results *results,
                      const char *description, const ek_error *fault) {
    ek_arena *arena = &rows->reply->arena;
    for (size_t i = 0; rows->lists_every_case && i < results->count; i++)
        add_line(rows, plan, results->first + i, results->reports[i], description);
    if (!rows->lists_every_case) add_line(rows, plan, results->first + results->worst, results->report, description);
    ek_value *object = ek_put_object(arena, list, NULL);
    if (plan->request->case_axis_count == 0 && rows->count > 0) {
        ek_put_copy(arena, object, "changes", rows->rows[rows->count - 1].changes);
    } else {
        ek_trial_spec spec = ek_spec_without_case(plan, results->first, arena);
        ek_put_changes(arena, object, "changes", &spec);
    }
    if (description != NULL) ek_put_text(arena, object, "description", description);
    if (results->report == NULL) ek_put_error(arena, object, "error", fault);
    ek_put_cases(arena, object, plan, results);
    return object;
}
