/* A table that fits the screen. When it is too wide it leaves out its least needed columns, then cuts its widest text,
 * and at last puts each figure on a line of its own. A figure is never cut. */
#ifndef EK_CLI_TERMINAL_LISTING_H
#define EK_CLI_TERMINAL_LISTING_H

#include "cli/terminal/screen.h"

enum { EK_MAX_LISTING_COLUMNS = 256 };

typedef enum {
    EK_TEXT_COLUMN,
    EK_FIGURE_COLUMN,
    EK_BAR_COLUMN,  /* takes the room that is left */
    EK_PROSE_COLUMN /* the last one; it wraps */
} ek_listing_kind;

/* A bar is one or more parts, end to end; their shares add up to 1 at the most. */
typedef struct {
    double share;
    ek_style style;
    const char *glyph; /* NULL for solid */
} ek_bar_part;

typedef struct {
    const char *text; /* NULL for an empty cell */
    ek_style style;
    const ek_bar_part *parts;
    size_t part_count;
} ek_listing_cell;

typedef struct ek_listing_row {
    struct ek_listing_row *next;
    const char *note; /* wraps from the end of the row's cells, or NULL */
    ek_style note_style;
    size_t count;
    ek_listing_cell cells[];
} ek_listing_row;

typedef struct {
    const char *heading;
    ek_listing_kind kind;
    unsigned expendable; /* 0 for never; the highest goes first */
    size_t width;        /* 0 for one that is left out */
} ek_listing_column;

/* Set `screen`, add the columns, then the rows. Text is borrowed. A column with only empty cells is not shown. */
typedef struct {
    ek_screen *screen;
    ek_listing_column columns[EK_MAX_LISTING_COLUMNS];
    size_t column_count;
    ek_listing_row *first, *last;
} ek_listing;

void ek_listing_add_column(ek_listing *listing, const char *heading, ek_listing_kind kind, unsigned expendable);
void ek_listing_add_row(ek_listing *listing);

/* These add to the last row. */
void ek_listing_add_text(ek_listing *listing, ek_style style, const char *text);
void ek_listing_add_bar(ek_listing *listing, const ek_bar_part *parts, size_t count);
void ek_listing_add_note(ek_listing *listing, ek_style style, const char *note);

void ek_listing_print(ek_listing *listing);

#endif
