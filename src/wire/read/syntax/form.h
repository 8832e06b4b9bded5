/* name=value pairs: a query string, a form body, or arguments on the command line. */
#ifndef EK_WIRE_READ_SYNTAX_FORM_H
#define EK_WIRE_READ_SYNTAX_FORM_H

#include "base/error.h"

enum { EK_MAX_PAIRS = 1000 };

/* Each appends text members to `pairs`, in order. Names keep their dots, and may repeat. */
bool ek_read_form(const char *form, ek_arena *arena, ek_value *pairs, ek_error *error);
bool ek_read_arguments(const char *const *arguments, size_t count, ek_arena *arena, ek_value *pairs, ek_error *error);
bool ek_add_pair(const char *name, const char *value, ek_arena *arena, ek_value *pairs, ek_error *error);

#endif
