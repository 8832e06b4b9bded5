#include "study/tasks/rows.h"

#include <string.h>

#include "base/value_path.h"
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
    EK_EACH (label, rows->varied)
        add_column(&all, label->text, setting_cell(row, ek_text_map_get(&rows->labels, NULL, label->text), arena));
    for (size_t i = 0; i < figures.count; i++)
        if (figures.items[i].is_listed) all.items[all.count++] = figures.items[i];
    for (size_t i = 0; figures.count == 0 && i < EK_COUNT(always); i++) add_column(&all, always[i], text_cell(NULL));
    if (rows->has_descriptions) add_column(&all, "description", text_cell(row->description));
    add_column(&all, "error", text_cell(row->fault));
    return all;
}

/* The changes must last as long as the reply. */
static void note_varied(ek_rows *rows, const ek_change *changes, size_t count) {
    ek_arena *arena = &rows->reply->arena;
    for (const ek_change *change = changes; change < changes + count; change++) {
        if (ek_text_map_add(&rows->labels, arena, NULL, change->label, change) != NULL) continue;
        ek_put_text(arena, rows->varied, NULL, change->label);
        rows->reply->table.key_count++;
    }
}

ek_rows *ek_rows_new(ek_result *reply, const ek_request *request, size_t capacity) {
    ek_arena *arena = &reply->arena;
    ek_rows *rows = ek_arena_alloc(arena, 1, sizeof *rows);
    if (rows == NULL) return NULL;
    *rows = (ek_rows){.reply = reply,
                      .game = request->game,
                      .varied = ek_put_list(arena, NULL, NULL),
                      .rows = ek_arena_alloc(arena, capacity, sizeof(ek_row))};
    reply->table = (ek_row_table){.rows = rows, .columns = columns_of_row};
    for (const ek_axis *axis = request->axes; axis < request->axes + request->axis_count; axis++)
        for (size_t i = 0; i < axis->count; i++) note_varied(rows, axis->variants[i].changes, axis->variants[i].count);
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

void ek_put_row_report(ek_arena *arena, ek_value *row, const ek_game *game, const ek_report *report) {
    ek_put_report(arena, row, game, report);
    ek_put_warnings(arena, row, &(ek_warnings){.first = (ek_warning *)report->warnings});
}

ek_value *ek_rows_add(ek_rows *rows, ek_value *list, const ek_trial_spec *spec, const char *description,
                      const ek_report *report, const ek_error *fault) {
    ek_arena *arena = &rows->reply->arena;
    ek_value *object = ek_put_object(arena, list, NULL);
    rows->rows[rows->count++] = (ek_row){ek_put_changes(arena, object, "changes", spec), description, report,
                                         report == NULL ? ek_arena_text(arena, fault->detail) : NULL};
    rows->reply->table.row_count = rows->count;
    rows->has_descriptions |= description != NULL;
    note_varied(rows, spec->changes, spec->change_count);
    if (description != NULL) ek_put_text(arena, object, "description", description);
    if (report != NULL) ek_put_row_report(arena, object, rows->game, report);
    if (report == NULL) ek_put_error(arena, object, "error", fault);
    return object;
}
