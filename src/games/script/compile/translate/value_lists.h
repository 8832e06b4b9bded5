/* Lists of values: arguments and results. Most have a length that is known, or at least bounded, and then each value
 * keeps its own type and variable. Only `...`, table.unpack and their like need an array. */
#ifndef EK_SCRIPT_COMPILE_VALUE_LISTS_H
#define EK_SCRIPT_COMPILE_VALUE_LISTS_H

#include "games/script/compile/translate/operands.h"

typedef struct {
    operand *items;
    int count, least;   /* items from `least` on may be absent, and are then nil */
    const char *length; /* where least < count: how many there are */
    const char *pack;   /* or NULL: an rt_pack of further values, of the type `rest` */
    type rest;
} value_list;

value_list list_new(const frame *f, int count);
value_list list_of_one(const frame *f, operand value);
value_list list_of_pack(const frame *f, type rest, const char *expression);
value_list list_of_registers(frame *f, int first, int count);
value_list list_joined(const frame *f, value_list head, value_list tail); /* `head` has a known length */
value_list list_from(const frame *f, value_list list, int first);

operand list_at(const frame *f, value_list list, int index);
const char *list_length(const frame *f, value_list list);
type list_type(const frame *f, value_list list);

/* An rt_pack expression. Unless it must last, it may be on the C stack. */
const char *list_packed(const frame *f, value_list list, bool lasts);

/* Exactly `count` values, with nil for those that are missing. */
value_list list_adjusted(const frame *f, value_list list, int count);

/* Hands back unless there are from `least` to `most` values. False if that is certain. */
bool expect_length(frame *f, value_list list, int least, int most);

list_shape *shape_new(translator *t);
list_shape *site_shape(const frame *f);
const char *shape_type(const frame *f, const list_shape *shape);
void shape_declare(const frame *f, const list_shape *shape);

/* Widens the shape to take the list, and gives it as a struct of that shape. */
const char *shape_fill(const frame *f, list_shape *shape, value_list list);

/* The list in the C variable `name`. */
value_list shape_list(frame *f, const list_shape *shape, const char *name);

#endif
