#include "sheet/schema.h"

#include <math.h>

#include "base/text/map.h"

bool ek_holds_records(const ek_value *model) {
    EK_EACH (record, model)
        if (record->kind != EK_OBJECT) return false;
    return ek_first(model) != NULL;
}

static void note_scalar(ek_sheet_column *column, const ek_value *value) {
    static const unsigned bits[EK_OBJECT + 1] = {[EK_BOOLEAN] = EK_HOLDS_TRUTH,
                                                 [EK_INTEGER] = EK_HOLDS_WHOLE,
                                                 [EK_REAL] = EK_HOLDS_REAL,
                                                 [EK_TEXT] = EK_HOLDS_TEXT};
    column->holds |= bits[value->kind];
    column->is_complex |= value->kind >= EK_LIST;
    column->exceeds_one |= fabs(ek_number(value, 0)) > 1;
}

/* Lua has one empty table, so that may stand for a list. */
static void note_value(ek_sheet_column *column, const ek_value *value) {
    column->given++;
    if (value->kind < EK_LIST) {
        note_scalar(column, value);
    } else if (value->kind == EK_OBJECT && value->count > 0) {
        column->is_record = true;
    } else {
        column->is_list = true;
        EK_EACH (item, value) note_scalar(column, item);
    }
    column->is_complex |= column->is_record && column->holds != 0;
}

static bool note_record(ek_sheet_schema *schema, ek_text_map *known, const ek_sheet_column *parent,
                        const ek_value *record, ek_arena *arena) {
    EK_EACH (member, record) {
        const ek_sheet_column *found = ek_text_map_get(known, parent, member->name);
        if (found == NULL && schema->count == EK_MOST_SHEET_COLUMNS) return false;
        ek_sheet_column *column = &schema->columns[found != NULL ? (size_t)(found - schema->columns) : schema->count++];
        if (found == NULL) {
            const char *heading =
                parent == NULL ? member->name : ek_arena_format(arena, "%s.%s", parent->heading, member->name);
            *column = (ek_sheet_column){.heading = heading, .name = member->name, .parent = parent};
            ek_text_map_add(known, arena, parent, member->name, column);
        }
        note_value(column, member);
        if (member->kind == EK_OBJECT && !note_record(schema, known, column, member, arena)) return false;
    }
    return true;
}

bool ek_read_schema(const ek_value *model, ek_arena *arena, ek_sheet_schema *schema) {
    ek_text_map known = {0};
    *schema = (ek_sheet_schema){.columns = ek_arena_alloc(arena, EK_MOST_SHEET_COLUMNS, sizeof *schema->columns),
                                .model = model};
    EK_EACH (record, model)
        if (schema->columns == NULL || !note_record(schema, &known, NULL, record, arena)) return false;
    return true;
}

bool ek_column_is_required(const ek_sheet_schema *schema, const ek_sheet_column *column) {
    return column->given == schema->model->count;
}

const ek_value *ek_column_value(const ek_sheet_column *column, const ek_value *record) {
    return ek_get(column->parent != NULL ? ek_column_value(column->parent, record) : record, column->name);
}
