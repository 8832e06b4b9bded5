/* Sorts an object's members by what their names mean. A dot nests, so `target.outcome` and `target.probability` end up
 * in one slot, as if they had been one object. */
#ifndef EK_WIRE_READ_VALUES_MEMBERS_H
#define EK_WIRE_READ_VALUES_MEMBERS_H

#include "wire/read/decoder.h"

/* All zeros is a name that has not been given. */
typedef struct {
    const ek_value *value;
    ek_value *joined; /* the same as `value` where that was put together here, else NULL */
} ek_given;

typedef struct {
    const char *head;
    const char *rest; /* what follows the first dot, or NULL */
} ek_dotted;

ek_dotted ek_split_name(ek_arena *arena, const char *name);

/* "parent.name", or the name alone where `parent` is NULL. */
const char *ek_join_field(ek_arena *arena, const char *parent, const char *name);

/* As ek_put_copy, but it shares `name`, the text and the children, so those must not change afterwards. */
ek_value *ek_put_alias(ek_arena *arena, ek_value *parent, const char *name, const ek_value *value);

/* Gives the slot `value`, under the name `rest` unless that is NULL. Objects are joined; anything else is an error on
 * the field `parent.name` if the slot is taken. Every loop over names comes here, so it also checks the budget. */
bool ek_given_add(ek_decoder *decoder, ek_given *slot, const char *rest, const ek_value *value, const char *parent,
                  const char *name);

/* The index of the name that a member means, whole or before its first dot; or -1. */
int ek_find_member(ek_arena *arena, const char *typed, const char *const *names, size_t count, const char **rest);

/* Fills a slot for each of `names` that `object` gives. Any other member is an error. */
bool ek_sort_members(ek_decoder *decoder, const ek_value *object, const char *const *names, size_t count,
                     const char *field, ek_given *slots);

#endif
