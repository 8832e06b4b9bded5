/* Paths into a rule's table, and the declaration that stands for a value there. */
#ifndef EK_WIRE_READ_VALUES_RULE_PATH_H
#define EK_WIRE_READ_VALUES_RULE_PATH_H

#include "wire/read/decoder.h"

/* The rule's value before any row changes it: as given so far, else the preset's, else the default. */
const ek_value *ek_present_value(const ek_decoder *decoder, const ek_rule *rule);

/* What `path` names in that value; or NULL with the error filled. */
const ek_path_match *ek_expand_rule_path(ek_decoder *decoder, const ek_rule *rule, const char *path, const char *field);

/* Where a path that leads nowhere ends in from, to or step, this gives it without that, and `part` gets the ending. */
const char *ek_cut_range_part(ek_decoder *decoder, const ek_rule *rule, const char *path, const char **part);

/* A declaration for one value within `table`, named by its whole path in the request's arena. The type is the value's
 * own, and the range is what the script declares for it. */
ek_rule ek_rule_at(ek_decoder *decoder, const ek_rule *rule, const ek_value *table, const ek_path_match *match);

/* Checks the values in `table` against what the script declares for them. `culprit` gets one that fails. */
bool ek_check_parts(ek_decoder *decoder, const ek_rule *rule, const ek_value *table, const char *field,
                    const ek_value **culprit);

#endif
