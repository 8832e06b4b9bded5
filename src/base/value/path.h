/* A path names one value inside a table, with dots between its steps: "smithy.cost". An item of a list goes by its
 * `name`, or by its position from 1. Paths here start below the table, so they leave out the rule's own name. */
#ifndef EK_BASE_VALUE_PATH_H
#define EK_BASE_VALUE_PATH_H

#include "base/value/value.h"

/* These take a path that is spelt exactly, as ek_path_expand gives it. They give NULL or false where it leads nowhere.
 */
const ek_value *ek_path_get(const ek_value *table, const char *path);
bool ek_path_set(ek_arena *arena, ek_value *table, const char *path, const ek_value *value); /* copies `value` */

/* For a sentence: "witch's cost", "witch in costs", "entry 4 of jumps". */
void ek_path_describe(const char *rule, const ek_value *table, const char *path, ek_bytes *out);

/* An object's key, or the `name` of a list's item; NULL for an item that has none. */
const char *ek_path_name(const ek_value *child);

#endif
