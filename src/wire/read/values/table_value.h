/* A table has no declaration but its default, so that shows what its values were meant to be. */
#ifndef EK_WIRE_READ_VALUES_TABLE_VALUE_H
#define EK_WIRE_READ_VALUES_TABLE_VALUE_H

#include "wire/read/values/members.h"

/* In the scratch arena, or NULL with the error filled. Text becomes a number, a truth value or a list where `model` has
 * one. */
const ek_value *ek_read_table_value(ek_decoder *decoder, const ek_value *model, const ek_given *given,
                                    const char *field);

/* Notes in the request what is lost now that dotted names have replaced `before` with `after`. It says whether anything
 * is. */
bool ek_note_replaced(ek_decoder *decoder, const char *rule, const ek_given *given, const ek_value *before,
                      const ek_value *after);

#endif
