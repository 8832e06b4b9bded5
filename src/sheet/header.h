/* Finds a file's delimiter and its header row, and which of its columns are the table's. */
#ifndef EK_SHEET_HEADER_H
#define EK_SHEET_HEADER_H

#include "sheet/grid.h"
#include "sheet/schema.h"

#define EK_NO_COLUMN SIZE_MAX

typedef struct {
    char delimiter;
    const ek_grid_row *row;               /* the header; the records follow it */
    size_t places[EK_MOST_SHEET_COLUMNS]; /* in the file, of each of the schema's columns; or EK_NO_COLUMN */
    size_t key_place;                     /* of the records' names, where they go by name; else EK_NO_COLUMN */
    bool *is_used;                        /* for each cell of the header */
} ek_sheet_header;

/* Reads the whole text into the scratch arena. It fails where a column that every record needs is missing. */
bool ek_find_header(const ek_sheet_context *context, const char *text, const ek_sheet_schema *schema,
                    ek_sheet_header *header);

#endif
