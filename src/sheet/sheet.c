#include "sheet/sheet.h"

#include <string.h>

#include "base/text/map.h"
#include "sheet/header.h"
#include "sheet/number.h"

typedef struct {
    const ek_sheet_context *context;
    ek_arena *arena;
    ek_sheet *sheet;
    ek_sheet_schema schema;
    ek_sheet_header header;
    const ek_sheet_column **by_place;     /* for each cell of the header; NULL where it is not used */
    size_t places[EK_MOST_SHEET_COLUMNS]; /* of those that are used, from left to right */
    bool *has_text;                       /* for each cell of the header: whether any cell below it does */
    ek_text_map model_names, names;       /* of records by name: the default's, and the rows of those read so far */
    ek_text_map words, loose_words;       /* those in the default, by column */
    ek_value *table, *unused;
} reader;

static bool fail_at(const reader *read, const ek_grid_row *row, size_t place, const char *cause) {
    const ek_sheet_context *context = read->context;
    const char *heading = ek_cell_text(read->header.row, place);
    return ek_fail(context->error, EK_BAD_REQUEST, context->field, "%s, row %zu, column %s%s%.60s%s: %s", context->rule,
                   row->number, ek_column_letters(context->scratch, place), *heading != '\0' ? " (" : "", heading,
                   *heading != '\0' ? ")" : "", cause);
}

static char find_decimal_mark(const reader *read) {
    char found = '\0';
    for (const ek_grid_row *row = read->header.row->next; row != NULL; row = row->next)
        for (size_t place = 0; place < row->count && place < read->header.row->count; place++) {
            const ek_sheet_column *column = read->by_place[place];
            if (column == NULL || column->is_list || (column->holds & (EK_HOLDS_WHOLE | EK_HOLDS_REAL)) == 0) continue;
            char mark = ek_decimal_mark_shown(row->cells[place].text);
            if (mark != '\0' && found != '\0' && mark != found) return '\0';
            if (mark != '\0') found = mark;
        }
    return found;
}

/* Only in the last row, or a card could not be named Total. */
static bool is_total(const reader *read, const ek_grid_row *row, const char *first) {
    static const char *const words[] = {"total", "totals", "total:", "grand total", "sum"};
    if (row->next != NULL || ek_name_find(first, words, sizeof words / sizeof *words) < 0) return false;
    EK_EACH (record, read->schema.model)
        if (ek_name_matches(first, record->name != NULL ? record->name : ek_text(ek_get(record, "name"), "")))
            return false;
    return true;
}

/* A note beside the table, a comment, the header again, and a total are no records. */
static bool is_record(const reader *read, const ek_grid_row *row) {
    const char *first = NULL;
    size_t filled = 0;
    bool repeats_header = true;
    for (size_t place = 0; place < row->count && place < read->header.row->count; place++) {
        const char *text = row->cells[place].text;
        if (first == NULL && *text != '\0') first = text;
        filled += read->header.is_used[place] && *text != '\0';
        repeats_header &= strcmp(text, read->header.row->cells[place].text) == 0;
    }
    if (filled == 0 || (repeats_header && row->count == read->header.row->count)) return false;
    return !((*first == '#' || *first == '`') && row->count == 1 && read->header.row->count > 1) &&
           !is_total(read, row, first);
}

/* The script looks a record up by its name, so that is spelt as the default spells it. */
static ek_value *start_named_record(reader *read, const ek_grid_row *row) {
    ek_arena *scratch = read->context->scratch;
    const char *name = ek_cell_text(row, read->header.key_place);
    const ek_value *known = ek_text_map_get(&read->model_names, NULL, name);
    if (known == NULL) known = ek_text_map_get(&read->model_names, read, ek_name_key(scratch, name));
    if (known != NULL) name = known->name;
    const ek_grid_row *namesake = ek_text_map_add(&read->names, scratch, NULL, name, row);
    if (*name != '\0' && namesake == NULL) return ek_put_object(read->arena, read->table, name);
    fail_at(read, row, read->header.key_place,
            *name == '\0'
                ? "this entry has no name."
                : ek_arena_format(scratch, "row %zu is named \"%.60s\" too. Rename one.", namesake->number, name));
    return NULL;
}

static ek_value *holder_of(ek_arena *arena, const ek_sheet_column *column, ek_value *record) {
    if (column->parent == NULL) return record;
    ek_value *outer = holder_of(arena, column->parent, record), *holder = ek_get_mutable(outer, column->parent->name);
    return holder != NULL ? holder : ek_put_object(arena, outer, column->parent->name);
}

static bool is_name(const ek_sheet_column *column) { return strcmp(column->heading, "name") == 0; }

static void note_words(reader *read, const ek_sheet_column *column, const ek_value *value) {
    ek_arena *scratch = read->context->scratch;
    EK_EACH (item, value) note_words(read, column, item);
    if (value == NULL || value->kind != EK_TEXT) return;
    ek_text_map_add(&read->words, scratch, column, value->text, value->text);
    ek_text_map_add(&read->loose_words, scratch, column, ek_name_key(scratch, value->text), value->text);
}

/* A script compares kinds and keywords exactly, while a spreadsheet puts in capitals by itself. */
static void respell(const reader *read, const ek_sheet_column *column, ek_value *value) {
    for (ek_value *item = value->kind == EK_LIST ? value->first : NULL; item != NULL; item = item->next)
        respell(read, column, item);
    if (value->kind != EK_TEXT || ek_text_map_get(&read->words, column, value->text) != NULL) return;
    const char *known = ek_text_map_get(&read->loose_words, column, ek_name_key(read->context->scratch, value->text));
    if (known != NULL) value->text = known;
}

/* In the schema's order, so that the order of a file's columns changes nothing. */
static bool read_values(const reader *read, const ek_grid_row *row, ek_value *record) {
    for (size_t i = 0; i < read->schema.count; i++) {
        const ek_sheet_column *column = &read->schema.columns[i];
        size_t place = read->header.places[i];
        const char *text = ek_cell_text(row, place);
        bool is_required = ek_column_is_required(&read->schema, column);
        if (column->is_record && is_required)
            ek_put_object(read->arena, holder_of(read->arena, column, record), column->name);
        if (place == EK_NO_COLUMN || (*text == '\0' && !is_required)) continue;
        if (*text == '\0' && is_name(column)) return fail_at(read, row, place, "this entry has no name.");
        ek_value *holder = holder_of(read->arena, column, record);
        const char *cause = ek_read_cell(read->sheet->dialect, column, text, read->arena, holder);
        if (cause != NULL) return fail_at(read, row, place, cause);
        if (ek_first(holder) != NULL) respell(read, column, holder->last);
    }
    return true;
}

static bool keep_cells(const reader *read, const ek_grid_row *row, ek_sheet_row *kept) {
    ek_sheet_cell *cells = ek_arena_alloc(read->arena, read->sheet->cells_per_row, sizeof *cells);
    if (cells == NULL) return ek_fail_memory(read->context->error);
    *kept = (ek_sheet_row){row->number, row->count, cells};
    ek_text_span last = row->cells[row->count - 1].source;
    for (size_t i = 0; i < read->sheet->cells_per_row; i++) {
        size_t place = read->places[i];
        ek_text_span source =
            place < row->count ? row->cells[place].source : (ek_text_span){last.start + last.length, 0};
        cells[i] = (ek_sheet_cell){
            read->by_place[place], place, {ek_arena_text(read->arena, ek_cell_text(row, place)), source}};
    }
    return true;
}

static bool read_record(reader *read, const ek_grid_row *row, ek_sheet_row *kept) {
    const ek_grid_row *header = read->header.row;
    if (row->count > header->count) {
        size_t place = header->count;
        while (row->cells[place].text[0] == '\0') place++;
        return fail_at(read, row, place,
                       ek_arena_format(read->context->scratch,
                                       "\"%.60s\" stands beyond the last heading. Give its column a heading, or put "
                                       "quotes round a cell that holds the delimiter.",
                                       row->cells[place].text));
    }
    for (size_t place = 0; place < row->count; place++) read->has_text[place] |= row->cells[place].text[0] != '\0';
    ek_value *record =
        read->table->kind == EK_LIST ? ek_put_object(read->arena, read->table, NULL) : start_named_record(read, row);
    if (read->arena->failed) return ek_fail_memory(read->context->error);
    return record != NULL && read_values(read, row, record) && keep_cells(read, row, kept);
}

static bool read_records(reader *read) {
    const ek_sheet_context *context = read->context;
    size_t count = 0;
    for (const ek_grid_row *row = read->header.row->next; row != NULL; row = row->next) count++;
    if (count * read->schema.count > EK_MOST_SHEET_CELLS)
        return ek_fail(context->error, EK_BEYOND_LIMIT, context->field,
                       "The table for %s has %s rows of %zu columns, and the limit is %s cells. Make it shorter.",
                       context->rule, ek_grouped(count).text, read->schema.count, ek_grouped(EK_MOST_SHEET_CELLS).text);
    ek_sheet_row *rows = ek_arena_alloc(read->arena, count, sizeof *rows);
    if (rows == NULL) return ek_fail_memory(context->error);
    read->sheet->rows = rows;
    for (const ek_grid_row *row = read->header.row->next; row != NULL; row = row->next) {
        if (!ek_budget_check(context->budget, context->error)) return false;
        if (!is_record(read, row))
            ek_put_format(read->arena, read->unused, NULL, "row %zu", row->number);
        else if (!read_record(read, row, rows++))
            return false;
    }
    return read->table->count > 0 || ek_fail(context->error, EK_BAD_REQUEST, context->field,
                                             "The table for %s has a header in row %zu, and no entries below it.",
                                             context->rule, read->header.row->number);
}

static void list_unused_columns(const reader *read) {
    for (size_t place = 0; place < read->header.row->count; place++) {
        const char *heading = read->header.row->cells[place].text;
        if (read->header.is_used[place]) continue;
        if (*heading != '\0')
            ek_put_text(read->arena, read->unused, NULL, heading);
        else if (read->has_text[place])
            ek_put_format(read->arena, read->unused, NULL, "column %s",
                          ek_column_letters(read->context->scratch, place));
    }
}

static bool index_columns(reader *read) {
    ek_arena *scratch = read->context->scratch;
    size_t width = read->header.row->count;
    read->by_place = ek_arena_alloc(scratch, width, sizeof(const ek_sheet_column *));
    read->has_text = ek_arena_alloc(scratch, width, sizeof *read->has_text);
    if (read->by_place == NULL || read->has_text == NULL) return ek_fail_memory(read->context->error);
    for (size_t i = 0; i < read->schema.count; i++)
        if (read->header.places[i] != EK_NO_COLUMN) read->by_place[read->header.places[i]] = &read->schema.columns[i];
    for (size_t place = 0; place < width; place++)
        if (read->by_place[place] != NULL) read->places[read->sheet->cells_per_row++] = place;
    EK_EACH (record, read->table->kind == EK_OBJECT ? read->schema.model : NULL) {
        ek_text_map_add(&read->model_names, scratch, NULL, record->name, record);
        ek_text_map_add(&read->model_names, scratch, read, ek_name_key(scratch, record->name), record);
    }
    for (const ek_sheet_column *column = read->schema.columns; column < read->schema.columns + read->schema.count;
         column++)
        EK_EACH (record, (column->holds & EK_HOLDS_TEXT) != 0 && !is_name(column) ? read->schema.model : NULL)
            note_words(read, column, ek_column_value(column, record));
    read->sheet->dialect = (ek_sheet_dialect){read->header.delimiter, find_decimal_mark(read)};
    return true;
}

const ek_sheet *ek_read_sheet(const ek_sheet_context *context, const char *text, const ek_value *model,
                              ek_arena *arena) {
    reader read = {.context = context, .arena = arena, .sheet = ek_arena_alloc(arena, 1, sizeof *read.sheet)};
    read.table = model->kind == EK_LIST ? ek_put_list(arena, NULL, NULL) : ek_put_object(arena, NULL, NULL);
    read.unused = ek_put_list(arena, NULL, NULL);
    text = ek_arena_text(arena, text);
    bool has_schema = ek_read_schema(model, arena, &read.schema);
    if (arena->failed) {
        ek_fail_memory(context->error);
        return NULL;
    }
    if (!has_schema) {
        ek_fail(context->error, EK_BAD_REQUEST, context->field,
                "The entries of %s have over %d different parts, which is too many columns. Give it as JSON.",
                context->rule, EK_MOST_SHEET_COLUMNS);
        return NULL;
    }
    *read.sheet = (ek_sheet){.rule = context->rule, .text = text, .table = read.table, .unused = read.unused};
    while (strncmp(text, "\ufeff", 3) == 0) text += 3;
    if (!ek_find_header(context, text, &read.schema, &read.header) || !index_columns(&read) || !read_records(&read))
        return NULL;
    list_unused_columns(&read);
    return read.sheet;
}
