/* The columns of a table and their types, as a rule's default shows them. */
#ifndef EK_SHEET_SCHEMA_H
#define EK_SHEET_SCHEMA_H

#include "base/value/value.h"

enum { EK_MOST_SHEET_COLUMNS = 256 };

/* What a column's cells may hold, as bits. */
enum { EK_HOLDS_WHOLE = 1, EK_HOLDS_REAL = 2, EK_HOLDS_TRUTH = 4, EK_HOLDS_TEXT = 8 };

typedef struct ek_sheet_column {
    const char *heading;                  /* "cost", or "cost.gold" within a nested record */
    const char *name;                     /* the last part of that */
    const struct ek_sheet_column *parent; /* the nested record, or NULL */
    unsigned holds;                       /* of the value, or of a list's items */
    bool is_list, is_record;              /* a record has no cell of its own */
    bool is_complex;                      /* it holds tables in some way that no cell can */
    bool exceeds_one;                     /* so 25% could mean 25 */
    size_t given;                         /* by how many of the default's records */
} ek_sheet_column;

typedef struct {
    ek_sheet_column *columns; /* a nested record comes before its members */
    size_t count;
    const ek_value *model;
} ek_sheet_schema;

/* Whether this is a list of records, or records by name, and has at least one. */
bool ek_holds_records(const ek_value *model);

/* False where the model has too many columns. The schema borrows it. */
bool ek_read_schema(const ek_value *model, ek_arena *arena, ek_sheet_schema *schema);

/* Whether every record of the model has the column. */
bool ek_column_is_required(const ek_sheet_schema *schema, const ek_sheet_column *column);

/* The column's value in a record, or NULL. */
const ek_value *ek_column_value(const ek_sheet_column *column, const ek_value *record);

#endif
