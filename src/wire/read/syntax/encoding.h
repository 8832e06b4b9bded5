/* Text as editors and shells save it: UTF-8 or UTF-16, with or without a byte order mark. */
#ifndef EK_WIRE_READ_SYNTAX_ENCODING_H
#define EK_WIRE_READ_SYNTAX_ENCODING_H

#include "base/error.h"

/* The bytes as valid UTF-8 in `arena`, with a NUL after them and none inside; or NULL. An error names `field`, which
 * may be NULL, and calls the text `what`, such as "The script". */
const char *ek_decode_text(const char *bytes, size_t size, const char *field, const char *what, ek_arena *arena,
                           ek_error *error);

/* As ek_decode_text, for a spreadsheet's CSV. It reads Windows-1252 too, and keeps a UTF-8 byte order mark, which the
 * text needs when it is written back. */
const char *ek_decode_table(const char *bytes, size_t size, const char *field, ek_arena *arena, ek_error *error);

/* By the ending of its name: CSV, or a workbook. */
bool ek_is_table_file(const char *name);

bool ek_check_not_workbook(const char *bytes, size_t size, const char *field, ek_error *error);

const char *ek_skip_byte_order_mark(const char *text);

#endif
