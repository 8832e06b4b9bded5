#include "wire/write/csv.h"

#include <string.h>

#include "base/text/map.h"
#include "wire/write/number_text.h"

typedef struct heading {
    struct heading *next;
    const char *name;
    const ek_value *value; /* in the row being written */
} heading;

typedef struct {
    const ek_row_table *table;
    ek_arena arena;
    heading start; /* comes before the first heading after the keys */
    ek_text_map by_name;
    ek_bytes *out;
    ek_bytes cell;
} writer;

static size_t control_length(const char *text) {
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] == 0xc2 && bytes[1] >= 0x80 && bytes[1] < 0xa0) return 2;
    return bytes[0] < ' ' || bytes[0] == 0x7f ? 1 : 0;
}

/* An apostrophe keeps a spreadsheet from running text as a formula. Control characters are spelt out, which also
 * keeps each row to one line. Semicolons are quoted since spreadsheets in much of Europe split on them. */
static void add_text(ek_bytes *out, const char *text) {
    char first = text[strspn(text, " ")];
    bool quoted = strpbrk(text, ",;\"") != NULL;
    if (quoted) ek_bytes_add_byte(out, '"');
    if (first != '\0' && strchr("=+-@", first) != NULL) ek_bytes_add_byte(out, '\'');
    while (*text != '\0') {
        size_t control = control_length(text);
        if (*text == '"') ek_bytes_add_byte(out, '"');
        if (control == 0)
            ek_bytes_add_byte(out, (uint8_t)*text);
        else
            ek_bytes_format(out, "\\x%02x", (uint8_t)text[control - 1]);
        text += control == 0 ? 1 : control;
    }
    if (quoted) ek_bytes_add_byte(out, '"');
}

static void add_value(writer *csv, const ek_value *value) {
    if (value == NULL || value->kind == EK_NULL) return;
    if (value->kind == EK_INTEGER || value->kind == EK_REAL) {
        char text[EK_NUMBER_ROOM];
        char *end = value->kind == EK_REAL ? ek_write_real(text, value->real) : ek_write_integer(text, value->integer);
        ek_bytes_add(csv->out, text, (size_t)(end - text));
        return;
    }
    csv->cell.size = 0;
    if (value->kind != EK_TEXT) ek_value_describe(value, &csv->cell);
    add_text(csv->out, ek_text(value, ek_bytes_text(&csv->cell)));
}

/* The heading of a column that follows `previous` in some row. A new one goes right there, which keeps the outcomes
 * together and each measure's figures together, whichever rows have them. */
static heading *place(writer *csv, heading *previous, const char *name) {
    if (previous->next != NULL && strcmp(previous->next->name, name) == 0) return previous->next;
    heading *found = (heading *)ek_text_map_get(&csv->by_name, NULL, name);
    if (found != NULL) return found;
    heading *added = ek_arena_alloc(&csv->arena, 1, sizeof *added);
    if (added == NULL) return previous;
    *added = (heading){.next = previous->next, .name = ek_arena_text(&csv->arena, name)};
    previous->next = added;
    ek_text_map_add(&csv->by_name, &csv->arena, NULL, added->name, added);
    return added;
}

/* Gives each heading the row's cell, and the caller its keys. */
static ek_columns place_row(writer *csv, size_t row, ek_arena *arena) {
    ek_columns columns = csv->table->columns(csv->table, row, arena);
    heading *previous = &csv->start;
    for (size_t i = csv->table->key_count; i < columns.count; i++) {
        if (!columns.items[i].is_listed) continue;
        previous = place(csv, previous, columns.items[i].name);
        previous->value = &columns.items[i].cell;
    }
    csv->arena.failed |= arena->failed;
    if (columns.count > csv->table->key_count) columns.count = csv->table->key_count;
    return columns;
}

static void gather_headings(writer *csv, size_t row) {
    ek_arena arena = {0};
    place_row(csv, row, &arena);
    ek_arena_free(&arena);
}

/* The row after the last stands for the header. */
static void add_line(writer *csv, size_t row) {
    ek_arena arena = {0};
    bool is_header = row == csv->table->row_count;
    for (heading *column = csv->start.next; column != NULL; column = column->next) column->value = NULL;
    ek_columns keys = place_row(csv, row, &arena);
    for (size_t i = 0; i < keys.count; i++) {
        add_value(csv, is_header ? &(ek_value){.kind = EK_TEXT, .text = keys.items[i].name} : &keys.items[i].cell);
        ek_bytes_add_byte(csv->out, ',');
    }
    for (const heading *column = csv->start.next; column != NULL; column = column->next) {
        add_value(csv, is_header ? &(ek_value){.kind = EK_TEXT, .text = column->name} : column->value);
        if (column->next != NULL) ek_bytes_add_byte(csv->out, ',');
    }
    ek_bytes_add_text(csv->out, "\r\n");
    ek_arena_free(&arena);
}

/* Excel reads UTF-8 only after a byte order mark, which a plain parser takes for part of the first heading. So the mark
 * is there only when it matters. */
static void mark_unless_ascii(ek_bytes *out, size_t start) {
    static const uint8_t mark[] = {0xef, 0xbb, 0xbf};
    size_t at = start;
    while (at < out->size && out->data[at] < 0x80) at++;
    if (at == out->size || ek_bytes_room(out, sizeof mark) == NULL) return;
    memmove(out->data + start + sizeof mark, out->data + start, out->size - start);
    memcpy(out->data + start, mark, sizeof mark);
    out->size += sizeof mark;
}

void ek_write_csv(const ek_row_table *table, ek_output *output) {
    ek_bytes *out = output->bytes;
    writer csv = {.table = table, .out = out};
    size_t start = out->size;
    gather_headings(&csv, table->row_count);
    for (size_t row = 0; row < table->row_count && ek_output_continues(output); row++) gather_headings(&csv, row);
    add_line(&csv, table->row_count);
    for (size_t row = 0; row < table->row_count && ek_output_continues(output); row++) add_line(&csv, row);
    mark_unless_ascii(out, start);
    out->failed |= csv.arena.failed || csv.cell.failed;
    ek_bytes_free(&csv.cell);
    ek_arena_free(&csv.arena);
}
