#include "sheet/rewrite.h"

#include <string.h>

#include "base/text/map.h"

typedef struct {
    const ek_sheet *sheet;
    const char *copied; /* how far the text has been */
    size_t place;       /* of the cell that ends there, once that is in the row's blank end */
    ek_bytes *out;
} writer;

static void copy_to(writer *write, const char *end) {
    ek_bytes_add(write->out, write->copied, (size_t)(end - write->copied));
    write->copied = end;
}

static void replace_cell(writer *write, const ek_sheet_cell *cell, const ek_value *value) {
    ek_text_span old = ek_trimmed(cell->cell.source.start, cell->cell.source.length);
    copy_to(write, old.start);
    ek_write_cell(write->sheet->dialect, value, cell->cell.text, old.length > 0 && *old.start == '"', write->out);
    write->copied += old.length;
}

/* After a row's last text come blank cells, or the end of the line where a program has left those out. */
static void fill_blank_end(writer *write, const ek_sheet_cell *cell, const ek_value *value) {
    const char stops[] = {write->sheet->dialect.delimiter, '\r', '\n', '\0'};
    if (write->copied < cell->cell.source.start) copy_to(write, cell->cell.source.start);
    for (; write->place < cell->place; write->place++) {
        copy_to(write, write->copied + strcspn(write->copied, stops));
        write->copied += *write->copied == stops[0];
        ek_bytes_add_byte(write->out, (uint8_t)stops[0]);
    }
    write->copied += strcspn(write->copied, stops);
    ek_write_cell(write->sheet->dialect, value, "", false, write->out);
}

static void rewrite_row(writer *write, const ek_sheet_row *row, const ek_value *before, const ek_value *now) {
    write->place = row->width - 1;
    for (const ek_sheet_cell *cell = row->cells; cell < row->cells + write->sheet->cells_per_row; cell++) {
        const ek_value *value = ek_column_value(cell->column, now);
        if (ek_value_equal(value, ek_column_value(cell->column, before))) continue;
        (cell->place < row->width ? replace_cell : fill_blank_end)(write, cell, value);
    }
}

bool ek_sheet_rewrite(const ek_sheet *sheet, const ek_value *table, ek_bytes *out) {
    if (table == NULL || table->kind != sheet->table->kind || table->count != sheet->table->count) return false;
    ek_arena arena = {0};
    ek_text_map by_name = {0};
    EK_EACH (record, table->kind == EK_OBJECT ? table : NULL)
        ek_text_map_add(&by_name, &arena, NULL, record->name, record);
    writer write = {.sheet = sheet, .copied = sheet->text, .out = out};
    size_t start = out->size;
    const ek_sheet_row *row = sheet->rows;
    const ek_value *in_step = table->first, *before = sheet->table->first;
    for (; before != NULL; before = before->next, in_step = in_step->next) {
        const ek_value *now = table->kind == EK_LIST ? in_step : ek_text_map_get(&by_name, NULL, before->name);
        if (now == NULL) break;
        rewrite_row(&write, row++, before, now);
    }
    ek_bytes_add_text(out, write.copied);
    if (before != NULL) out->size = start;
    out->failed |= arena.failed;
    ek_arena_free(&arena);
    return before == NULL;
}
