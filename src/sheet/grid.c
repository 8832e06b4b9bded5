#include "sheet/grid.h"

#include <csv.h>
#include <string.h>

enum { MOST_COLUMNS = 16384, CELLS_PER_CHECK = 1024 }; /* the first is Excel's limit */

typedef struct {
    const ek_sheet_context *context;
    const char *start, *end; /* of the cell being read, as far as it has been */
    ek_bytes cells;          /* of the row being read */
    size_t cell_count;       /* in all rows */
    size_t row_number, rows_left;
    const ek_grid_row **tail;
} parser;

const char *ek_cell_text(const ek_grid_row *row, size_t column) {
    return column < row->count ? row->cells[column].text : "";
}

const char *ek_column_letters(ek_arena *arena, size_t column) {
    return ek_arena_format(arena, "%s%c", column >= 26 ? ek_column_letters(arena, column / 26 - 1) : "",
                           (int)('A' + column % 26));
}

static void end_cell(void *content, size_t size, void *data) {
    parser *state = data;
    ek_text_span text = ek_trimmed(size > 0 ? content : "", size);
    ek_cell cell = {text.length > 0 ? ek_arena_text_n(state->context->scratch, text.start, text.length) : "",
                    {state->start, (size_t)(state->end - state->start)}};
    ek_bytes_add(&state->cells, &cell, sizeof cell);
    state->start = state->end + 1;
    state->cell_count++;
}

/* Blank cells at the end of a row are dropped, since a spreadsheet can save thousands of them. */
static void end_row(int terminator, void *data) {
    parser *state = data;
    const ek_cell *cells = (const void *)state->cells.data;
    size_t count = state->cells.size / sizeof *cells;
    while (count > 0 && cells[count - 1].text[0] == '\0') count--;
    ek_grid_row *row =
        count > 0 ? ek_arena_alloc(state->context->scratch, 1, sizeof *row + count * sizeof *cells) : NULL;
    if (row != NULL) {
        *row = (ek_grid_row){.number = state->row_number, .count = count};
        memcpy(row->cells, cells, count * sizeof *cells);
        *state->tail = row;
        state->tail = &row->next;
        state->rows_left--;
    }
    state->row_number += terminator != '\r' || state->end[1] != '\n';
    state->cells.size = 0;
    state->start = state->end + 1;
}

static bool fail_quote(const parser *state) {
    const ek_sheet_context *context = state->context;
    return ek_fail(context->error, EK_BAD_REQUEST, context->field,
                   "%s, row %zu, column %s: this cell starts with a quote, but does not end with one. Close the quote, "
                   "and double any quote within the cell.",
                   context->rule, state->row_number,
                   ek_column_letters(context->scratch, state->cells.size / sizeof(ek_cell)));
}

static bool check_size(const parser *state) {
    const ek_sheet_context *context = state->context;
    if (state->cells.failed || context->scratch->failed) return ek_fail_memory(context->error);
    if (state->cells.size > MOST_COLUMNS * sizeof(ek_cell))
        return ek_fail(context->error, EK_BAD_REQUEST, context->field, "%s, row %zu: a row may have %s cells.",
                       context->rule, state->row_number, ek_grouped(MOST_COLUMNS).text);
    return state->cell_count % CELLS_PER_CHECK != 0 || ek_budget_check(context->budget, context->error);
}

/* libcsv tells no positions, so it is fed up to one possible end of a cell at a time. It is strict only within a quoted
 * cell: 12" is harmless in a plain one, while a quote that is left open would swallow the rows after it. */
static bool feed(parser *state, struct csv_parser *csv, const char *text) {
    const char stops[] = {(char)csv_get_delim(csv), '\r', '\n', '\0'};
    while (*text != '\0' && state->rows_left > 0) {
        if (text == state->start) {
            bool is_quoted = text[strspn(text, stops[0] == '\t' ? " " : " \t")] == '"';
            csv_set_opts(csv, CSV_REPALL_NL | CSV_APPEND_NULL | (is_quoted ? CSV_STRICT | CSV_STRICT_FINI : 0));
        }
        state->end = text + strcspn(text, stops);
        size_t length = (size_t)(state->end - text) + (*state->end != '\0');
        if (csv_parse(csv, text, length, end_cell, end_row, state) < length)
            return csv_error(csv) == CSV_EPARSE ? fail_quote(state) : ek_fail_memory(state->context->error);
        if (!check_size(state)) return false;
        text += length;
    }
    state->end = text;
    return (csv_fini(csv, end_cell, end_row, state) == 0 || fail_quote(state)) && check_size(state);
}

bool ek_read_grid(const ek_sheet_context *context, const char *text, char delimiter, size_t most_rows,
                  const ek_grid_row **rows) {
    parser state = {.context = context, .start = text, .row_number = 1, .rows_left = most_rows, .tail = rows};
    struct csv_parser csv;
    *rows = NULL;
    csv_init(&csv, CSV_REPALL_NL | CSV_APPEND_NULL);
    csv_set_delim(&csv, (unsigned char)delimiter);
    csv_set_blk_size(&csv, strlen(text) + 2); /* it grows by this much at a time, which is slow for a long cell */
    bool read = feed(&state, &csv, text);
    csv_free(&csv);
    ek_bytes_free(&state.cells);
    return read;
}
