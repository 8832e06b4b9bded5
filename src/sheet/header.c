#include "sheet/header.h"

#include <ctype.h>
#include <string.h>

#include "base/text/map.h"
#include "engine/rules.h"

enum { MOST_TITLE_ROWS = 50 };

typedef struct {
    const ek_sheet_context *context;
    const ek_sheet_schema *schema;
    ek_text_map exact, loose; /* the schema's columns by heading */
} matcher;

/* "Hit points", "hit_points" and "HitPoints" are one heading. */
static const char *loose_key(ek_arena *arena, const char *heading) {
    const char *key = ek_name_key(arena, heading);
    char *letters = ek_arena_alloc(arena, strlen(key) + 1, 1);
    for (size_t length = 0; letters != NULL && *key != '\0'; key++)
        if (isalnum((uint8_t)*key) || (uint8_t)*key >= 0x80) letters[length++] = *key;
    return letters != NULL ? letters : "";
}

static const ek_sheet_column *column_for(const matcher *match, const char *heading) {
    const ek_sheet_column *column = ek_text_map_get(&match->exact, NULL, heading);
    if (column != NULL || *heading == '\0') return column;
    return ek_text_map_get(&match->loose, NULL, loose_key(match->context->scratch, heading));
}

/* The first of the rows that name the most columns. Of a title and a header that name as many, the header is wider. */
static const ek_grid_row *best_row(const matcher *match, const ek_grid_row *row, size_t *most) {
    const ek_grid_row *best = NULL;
    for (size_t tried = 0; row != NULL && tried <= MOST_TITLE_ROWS; row = row->next, tried++) {
        size_t score = 0;
        for (size_t i = 0; i < row->count; i++) score += column_for(match, row->cells[i].text) != NULL;
        score = 2 * score + (score > 0 && row->count > 1);
        if (score > *most) {
            *most = score;
            best = row;
        }
    }
    return best;
}

/* The one under which a header appears; failing that, the one that cuts the first row into the most cells. */
static char choose_delimiter(const matcher *match, const char *text) {
    char by_header = '\0', by_width = ',';
    size_t most = 0, widest = 1;
    for (const char *delimiter = ",;\t|"; *delimiter != '\0'; delimiter++) {
        const ek_grid_row *rows;
        ek_read_grid(match->context, text, *delimiter, MOST_TITLE_ROWS + 1, &rows);
        if (best_row(match, rows, &most) != NULL) by_header = *delimiter;
        if (rows == NULL || rows->count <= widest) continue;
        widest = rows->count;
        by_width = *delimiter;
    }
    return (char)(by_header != '\0' ? by_header : by_width);
}

static const char *required_headings(const matcher *match) {
    const char *list = "";
    for (const ek_sheet_column *column = match->schema->columns; column < match->schema->columns + match->schema->count;
         column++)
        if (!column->is_record && ek_column_is_required(match->schema, column))
            list = ek_arena_format(match->context->scratch, "%s%s%s", list, *list != '\0' ? ", " : "", column->heading);
    return *list != '\0' || match->schema->count == 0 ? list : match->schema->columns[0].heading;
}

static bool fail_no_header(const matcher *match, const ek_grid_row *first) {
    const ek_sheet_context *context = match->context;
    if (first == NULL)
        return ek_fail(context->error, EK_BAD_REQUEST, context->field,
                       "The table for %s is empty. It needs a header row with %s, and then a row for each entry.",
                       context->rule, required_headings(match));
    return ek_fail(context->error, EK_BAD_REQUEST, context->field,
                   "The table for %s has no header row: row %zu starts with \"%.60s\". It needs one with %s, and "
                   "commas, semicolons or tabs between them.",
                   context->rule, first->number, first->cells[0].text, required_headings(match));
}

static bool place_columns(const matcher *match, ek_sheet_header *header) {
    const ek_sheet_context *context = match->context;
    for (size_t i = 0; i < match->schema->count; i++) header->places[i] = EK_NO_COLUMN;
    for (size_t place = 0; place < header->row->count; place++) {
        const ek_sheet_column *column = column_for(match, header->row->cells[place].text);
        if (column == NULL) continue;
        size_t *known = &header->places[column - match->schema->columns];
        if (*known != EK_NO_COLUMN)
            return ek_fail(context->error, EK_BAD_REQUEST, context->field,
                           "%s, row %zu: columns %s and %s are both named %s. Rename one.", context->rule,
                           header->row->number, ek_column_letters(context->scratch, *known),
                           ek_column_letters(context->scratch, place), column->heading);
        *known = place;
        header->is_used[place] = true;
    }
    return true;
}

static bool fail_missing(const matcher *match, const ek_sheet_header *header, const char *heading) {
    const ek_sheet_context *context = match->context;
    const char **unused = ek_arena_alloc(context->scratch, header->row->count, sizeof *unused);
    size_t count = 0;
    for (size_t place = 0; unused != NULL && place < header->row->count; place++)
        if (!header->is_used[place] && header->row->cells[place].text[0] != '\0')
            unused[count++] = header->row->cells[place].text;
    ek_fail(context->error, EK_BAD_REQUEST, context->field,
            "%s, row %zu: the header has no column %s. The game needs %s.", context->rule, header->row->number, heading,
            required_headings(match));
    const char *nearest = ek_closest_name(heading, unused, count);
    return nearest != NULL && ek_error_append(context->error, " Is \"%.60s\" meant to be %s?", nearest, heading);
}

static bool check_columns(const matcher *match, const ek_sheet_header *header) {
    const ek_sheet_context *context = match->context;
    for (size_t i = 0; i < match->schema->count; i++) {
        const ek_sheet_column *column = &match->schema->columns[i];
        bool is_placed = header->places[i] != EK_NO_COLUMN, is_required = ek_column_is_required(match->schema, column);
        if (column->is_complex && (is_placed || is_required))
            return ek_fail(context->error, EK_BAD_REQUEST, context->field,
                           "In %s, %s holds tables that do not fit in a cell. Give %s as JSON.", context->rule,
                           column->heading, context->rule);
        if (is_required && !is_placed && !column->is_record) return fail_missing(match, header, column->heading);
    }
    return true;
}

static size_t place_named(const ek_grid_row *row, const char *name) {
    for (size_t place = 0; place < row->count; place++)
        if (ek_name_matches(row->cells[place].text, name)) return place;
    return EK_NO_COLUMN;
}

/* The column of names is not in the model, so its heading is the user's own: "faction", "id", or even none. */
static size_t find_key_place(const matcher *match, const ek_sheet_header *header) {
    ek_text_map names = {0};
    ek_arena *arena = match->context->scratch;
    const ek_grid_row *first = header->row->next;
    EK_EACH (record, match->schema->model)
        ek_text_map_add(&names, arena, NULL, ek_name_key(arena, record->name), record);
    size_t by_name = place_named(header->row, "name"), leftmost = 0;
    if (by_name != EK_NO_COLUMN && !header->is_used[by_name]) return by_name;
    for (size_t place = 0; first != NULL && place < header->row->count; place++)
        if (!header->is_used[place] &&
            ek_text_map_get(&names, NULL, ek_name_key(arena, ek_cell_text(first, place))) != NULL)
            return place;
    const char *const headings[] = {"key", "id", match->context->rule, "name"};
    for (size_t i = 0; i < EK_COUNT(headings); i++) {
        size_t place = place_named(header->row, headings[i]);
        if (place != EK_NO_COLUMN && (place == by_name || !header->is_used[place])) return place;
    }
    while (*ek_cell_text(header->row, leftmost) == '\0' && (first == NULL || *ek_cell_text(first, leftmost) == '\0'))
        leftmost++;
    return header->is_used[leftmost] ? EK_NO_COLUMN : leftmost;
}

static bool place_key(const matcher *match, ek_sheet_header *header) {
    const ek_sheet_context *context = match->context;
    header->key_place = find_key_place(match, header);
    if (header->key_place == EK_NO_COLUMN)
        return ek_fail(
            context->error, EK_BAD_REQUEST, context->field,
            "%s, row %zu: the header has no column for the entries' names, such as %s. Add one, headed name.",
            context->rule, header->row->number, match->schema->model->first->name);
    header->is_used[header->key_place] = true;
    return true;
}

bool ek_find_header(const ek_sheet_context *context, const char *text, const ek_sheet_schema *schema,
                    ek_sheet_header *header) {
    matcher match = {.context = context, .schema = schema};
    for (const ek_sheet_column *column = schema->columns; column < schema->columns + schema->count; column++) {
        if (column->is_record) continue;
        ek_text_map_add(&match.exact, context->scratch, NULL, column->heading, column);
        ek_text_map_add(&match.loose, context->scratch, NULL, loose_key(context->scratch, column->heading), column);
    }
    *header = (ek_sheet_header){.delimiter = choose_delimiter(&match, text), .key_place = EK_NO_COLUMN};
    const ek_grid_row *rows;
    size_t most = 0;
    if (!ek_read_grid(context, text, header->delimiter, SIZE_MAX, &rows)) return false;
    header->row = best_row(&match, rows, &most);
    if (header->row == NULL) return fail_no_header(&match, rows);
    header->is_used = ek_arena_alloc(context->scratch, header->row->count, sizeof *header->is_used);
    if (header->is_used == NULL) return ek_fail_memory(context->error);
    return place_columns(&match, header) && check_columns(&match, header) &&
           (schema->model->kind == EK_LIST || place_key(&match, header));
}
