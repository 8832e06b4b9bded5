/* Paths as people type them (see path.h): spelling is forgiven, and `*` stands for any part of a name. */
#ifndef EK_BASE_VALUE_SEARCH_H
#define EK_BASE_VALUE_SEARCH_H

#include "base/error.h"
#include "base/text/map.h"

/* `(ek_path_finder){.arena = arena}` is ready for use. It indexes the tables that it meets, so that many paths into a
 * large one take linear time; they must not change while it is in use. */
typedef struct {
    ek_arena *arena;
    ek_text_map index;
} ek_path_finder;

typedef struct ek_path_match {
    const struct ek_path_match *next;
    const char *path; /* spelt exactly */
    const ek_value *value;
} ek_path_match;

/* What `pattern` names in `table`, the value of the rule `rule`, in the table's order and in the finder's arena. If
 * that is nothing it gives NULL, and a bad request on `field` that has the nearest name. */
const ek_path_match *ek_path_expand(ek_path_finder *finder, const char *rule, const ek_value *table,
                                    const char *pattern, const char *field, ek_error *error);

/* The same, but with no error. */
const ek_path_match *ek_path_find(ek_path_finder *finder, const ek_value *table, const char *pattern);

#endif
