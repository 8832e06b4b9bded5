#include "cli/terminal/listing.h"

#include <math.h>
#include <string.h>

#include "cli/terminal/figures.h"

enum { INDENT = 2, GUTTER = 2, SHORTEST_BAR = 10, LONGEST_BAR = 40, SHORTEST_TEXT = 14, SHORTEST_PROSE = 24 };

void ek_listing_add_column(ek_listing *listing, const char *heading, ek_listing_kind kind, unsigned expendable) {
    if (listing->column_count < EK_MAX_LISTING_COLUMNS)
        listing->columns[listing->column_count++] = (ek_listing_column){heading, kind, expendable, 0};
}

void ek_listing_add_row(ek_listing *listing) {
    size_t size = sizeof(ek_listing_row) + listing->column_count * sizeof(ek_listing_cell);
    ek_listing_row *row = ek_arena_alloc(&listing->screen->arena, 1, size);
    if (row == NULL) return;
    *(listing->last == NULL ? &listing->first : &listing->last->next) = row;
    listing->last = row;
}

static void add_cell(ek_listing *listing, ek_listing_cell cell) {
    ek_listing_row *row = listing->last;
    if (row != NULL && row->count < listing->column_count) row->cells[row->count++] = cell;
}

void ek_listing_add_text(ek_listing *listing, ek_style style, const char *text) {
    add_cell(listing, (ek_listing_cell){.text = text != NULL && *text != '\0' ? text : NULL, .style = style});
}

void ek_listing_add_bar(ek_listing *listing, const ek_bar_part *parts, size_t count) {
    ek_bar_part *copy = ek_arena_alloc(&listing->screen->arena, count, sizeof *copy);
    if (copy != NULL) memcpy(copy, parts, count * sizeof *copy);
    add_cell(listing, (ek_listing_cell){.parts = copy, .part_count = copy != NULL ? count : 0});
}

void ek_listing_add_note(ek_listing *listing, ek_style style, const char *note) {
    if (listing->last == NULL) return;
    listing->last->note = note;
    listing->last->note_style = style;
}

static size_t larger(size_t a, size_t b) { return a > b ? a : b; }

static size_t natural_width(const ek_listing *listing, size_t index) {
    const ek_listing_column *column = &listing->columns[index];
    size_t width = 0;
    for (const ek_listing_row *row = listing->first; row != NULL; row = row->next) {
        const ek_listing_cell *cell = &row->cells[index];
        width = larger(width, cell->part_count > 0 ? SHORTEST_BAR : cell->text != NULL ? ek_text_width(cell->text) : 0);
    }
    if (column->kind == EK_PROSE_COLUMN && width > SHORTEST_PROSE) width = SHORTEST_PROSE;
    return width == 0 ? 0 : larger(width, ek_text_width(column->heading));
}

static size_t total_width(const ek_listing *listing) {
    size_t total = INDENT;
    for (size_t i = 0; i < listing->column_count; i++)
        if (listing->columns[i].width > 0) total += listing->columns[i].width + GUTTER;
    return total - GUTTER;
}

static bool give_up_room(ek_listing *listing, size_t excess) {
    ek_listing_column *spare = NULL, *widest = NULL;
    for (size_t i = 0; i < listing->column_count; i++) {
        ek_listing_column *column = &listing->columns[i];
        if (column->width > 0 && column->expendable >= (spare != NULL ? spare->expendable : 1)) spare = column;
        if (column->kind == EK_TEXT_COLUMN && column->width > (widest != NULL ? widest->width : SHORTEST_TEXT))
            widest = column;
    }
    /* One overlong name should not cost the table all its other columns. */
    size_t fair_share = larger(listing->screen->width * 2 / 5, SHORTEST_TEXT);
    size_t floor = spare != NULL ? fair_share : SHORTEST_TEXT;
    if (widest != NULL && widest->width > floor)
        widest->width = widest->width > floor + excess ? widest->width - excess : floor;
    else if (spare != NULL)
        spare->width = 0;
    else
        return false;
    return true;
}

static bool fit(ek_listing *listing) {
    size_t room = listing->screen->width;
    for (size_t i = 0; i < listing->column_count; i++) listing->columns[i].width = natural_width(listing, i);
    while (total_width(listing) > room)
        if (!give_up_room(listing, total_width(listing) - room)) return false;
    for (size_t i = 0; i < listing->column_count; i++) {
        ek_listing_column *column = &listing->columns[i];
        size_t most = column->width + room - total_width(listing);
        if (column->kind == EK_BAR_COLUMN && column->width > 0) column->width = most < LONGEST_BAR ? most : LONGEST_BAR;
    }
    return true;
}

static void print_bar(ek_screen *screen, const ek_listing_cell *cell, size_t width) {
    if (cell->part_count == 1) {
        ek_print(screen, cell->parts->style, ek_bar(screen, cell->parts->share, width));
        return;
    }
    double reached = 0;
    for (size_t i = 0, drawn = 0; i < cell->part_count; i++) {
        const ek_bar_part *part = &cell->parts[i];
        reached = fmin(1, reached + fmax(part->share, 0));
        size_t end = (size_t)round(reached * (double)width);
        ek_print(screen, part->style, ek_repeat(screen, part->glyph != NULL ? part->glyph : "█", end - drawn));
        drawn = end;
    }
}

static void print_cell(ek_screen *screen, const ek_listing_column *column, const ek_listing_cell *cell) {
    if (cell->part_count > 0) print_bar(screen, cell, column->width);
    if (cell->text == NULL) return;
    if (column->kind == EK_FIGURE_COLUMN) ek_pad_to(screen, screen->column + column->width - ek_text_width(cell->text));
    if (column->kind == EK_PROSE_COLUMN)
        ek_print_wrapped(screen, cell->style, cell->text, screen->column);
    else
        ek_print_cut(screen, cell->style, cell->text, column->width);
}

/* A NULL row is the headings. */
static void print_row(const ek_listing *listing, const ek_listing_row *row) {
    ek_screen *screen = listing->screen;
    size_t start = INDENT;
    for (size_t i = 0; i < (row != NULL ? row->count : listing->column_count); i++) {
        const ek_listing_column *column = &listing->columns[i];
        if (column->width == 0) continue;
        ek_pad_to(screen, start);
        print_cell(screen, column,
                   row != NULL ? &row->cells[i] : &(ek_listing_cell){.text = column->heading, .style = EK_DIM});
        start += column->width + GUTTER;
    }
    if (row != NULL && row->note != NULL) {
        if (start + SHORTEST_PROSE > screen->width) {
            ek_end_line(screen);
            start = 2 * INDENT;
        }
        ek_pad_to(screen, start);
        ek_print_wrapped(screen, row->note_style, row->note, start);
    }
    ek_end_line(screen);
}

static void print_stacked(const ek_listing *listing, const ek_listing_row *row) {
    ek_screen *screen = listing->screen;
    size_t indent = INDENT;
    for (size_t i = 0; i < row->count; i++) {
        const ek_listing_column *column = &listing->columns[i];
        if (column->width == 0 || row->cells[i].text == NULL) continue;
        ek_pad_to(screen, indent);
        if (*column->heading != '\0')
            ek_print_wrapped(screen, EK_DIM, ek_compose(screen, "%s:", column->heading), indent);
        if (*column->heading != '\0') ek_pad_to(screen, screen->column + 1);
        ek_print_wrapped(screen, row->cells[i].style, row->cells[i].text, indent + INDENT);
        ek_end_line(screen);
        indent = 2 * INDENT;
    }
    ek_paragraph(screen, row->note_style, row->note, indent);
}

void ek_listing_print(ek_listing *listing) {
    bool fits = fit(listing), headed = false;
    for (size_t i = 0; i < listing->column_count; i++)
        headed |= listing->columns[i].width > 0 && *listing->columns[i].heading != '\0';
    if (fits && headed) print_row(listing, NULL);
    for (const ek_listing_row *row = listing->first; row != NULL; row = row->next)
        (fits ? print_row : print_stacked)(listing, row);
}
