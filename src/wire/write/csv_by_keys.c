#include "wire/write/csv_by_keys.h"

#include <string.h>

#include "study/report/columns.h"
#include "wire/write/number_text.h"

typedef struct heading {
    struct heading *next;
    const char *name;
    const ek_value *value; /* in the row being written */
} heading;

typedef struct {
    ek_arena arena;
    heading start; /* comes before the first heading */
    bool described;
    ek_bytes *out;
    ek_bytes cell;
} sheet;

/* One name where every side plays alike, as a request would give it. */
static const ek_value *briefly(const ek_value *lineup) {
    EK_EACH (side, lineup)
        if (!ek_value_equal(side, lineup->first)) return lineup;
    return ek_first(lineup);
}

static const ek_value *ek_row_setting(const ek_value *row, const char *label) {
    const ek_value *change = ek_get(ek_get(row, "changes"), label);
    if (change != NULL && change->kind != EK_NULL) return change;
    if (strcmp(label, "preset") == 0) return NULL;
    if (strcmp(label, "strategy") == 0) return briefly(ek_get(row, "strategy"));
    if (strncmp(label, "strategy.", 9) == 0) return ek_get(ek_get(row, "strategy"), label + 9);
    return ek_get(ek_get(row, "rules"), strncmp(label, "rules.", 6) == 0 ? label + 6 : label);
}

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

static void add_value(sheet *csv, const ek_value *value) {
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
static heading *place(sheet *csv, heading *previous, const char *name) {
    for (heading *found = previous->next; found != NULL; found = found->next)
        if (strcmp(found->name, name) == 0) return found;
    for (heading *found = csv->start.next; found != previous->next; found = found->next)
        if (strcmp(found->name, name) == 0) return found;
    heading *added = ek_arena_alloc(&csv->arena, 1, sizeof *added);
    if (added == NULL) return previous;
    *added = (heading){.next = previous->next, .name = ek_arena_text(&csv->arena, name)};
    previous->next = added;
    return added;
}

static void place_row(sheet *csv, const ek_value *row, ek_arena *arena) {
    ek_column *columns;
    size_t count = ek_report_columns(row, arena, &columns);
    for (heading *column = csv->start.next; column != NULL; column = column->next) column->value = NULL;
    heading *previous = &csv->start;
    for (size_t i = 0; i < count; i++) {
        previous = place(csv, previous, columns[i].name);
        previous->value = columns[i].value;
    }
    csv->arena.failed |= arena->failed;
}

static void gather_headings(sheet *csv, const ek_value *rows) {
    place(csv, place(csv, place(csv, &csv->start, "method"), "status"), "edge");
    EK_EACH (row, rows) {
        ek_arena arena = {0};
        place_row(csv, row, &arena);
        csv->described |= ek_get(row, "description") != NULL;
        ek_arena_free(&arena);
    }
}

static void add_header(sheet *csv, const ek_value *varied) {
    EK_EACH (label, varied) {
        add_value(csv, label);
        ek_bytes_add_byte(csv->out, ',');
    }
    for (const heading *column = csv->start.next; column != NULL; column = column->next) {
        add_text(csv->out, column->name);
        ek_bytes_add_byte(csv->out, ',');
    }
    ek_bytes_add_text(csv->out, csv->described ? "description,error\r\n" : "error\r\n");
}

static void add_row(sheet *csv, const ek_value *varied, const ek_value *row) {
    ek_arena arena = {0};
    place_row(csv, row, &arena);
    EK_EACH (label, varied) {
        add_value(csv, ek_row_setting(row, ek_text(label, "")));
        ek_bytes_add_byte(csv->out, ',');
    }
    for (const heading *column = csv->start.next; column != NULL; column = column->next) {
        add_value(csv, column->value);
        ek_bytes_add_byte(csv->out, ',');
    }
    if (csv->described) {
        add_value(csv, ek_get(row, "description"));
        ek_bytes_add_byte(csv->out, ',');
    }
    add_value(csv, ek_get(ek_get(row, "error"), "detail"));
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

void ek_write_csv_by_keys(const ek_value *varied, const ek_value *rows, size_t max_size, ek_bytes *out) {
    sheet csv = {.out = out};
    size_t start = out->size;
    gather_headings(&csv, rows);
    add_header(&csv, varied);
    for (const ek_value *row = ek_first(rows); row != NULL && out->size <= max_size; row = row->next)
        add_row(&csv, varied, row);
    mark_unless_ascii(out, start);
    out->failed |= csv.arena.failed || csv.cell.failed;
    ek_bytes_free(&csv.cell);
    ek_arena_free(&csv.arena);
}
