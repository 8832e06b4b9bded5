/* A rule whose value comes as CSV. */
#ifndef EK_WIRE_READ_FIELDS_TABLES_H
#define EK_WIRE_READ_FIELDS_TABLES_H

#include "wire/read/decoder.h"

/* Whether what was given for a rule is a table's text, or the name of its file, rather than a value. */
bool ek_is_table_text(const ek_rule *rule, const ek_value *value);

/* Adds to the request's `rules` and `sheets`. */
bool ek_read_table(ek_decoder *decoder, const ek_rule *rule, const ek_value *value, const char *field);

/* Adds the remedy to the error of a table that was given twice, which is mostly a path without `set`. Returns false. */
bool ek_offer_set(ek_decoder *decoder, const ek_rule *rule);

#endif
