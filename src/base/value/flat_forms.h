/* A flat value in other forms. Each takes the node at which the value starts, and ignores that node's own key. */
#ifndef EK_BASE_VALUE_FLAT_FORMS_H
#define EK_BASE_VALUE_FLAT_FORMS_H

#include "base/value/flat.h"

/* As ek_put_copy. A table with the keys 1 to n, or none, becomes a list. Text is made valid UTF-8, and a key that is
 * not a text is put in brackets where a text would otherwise take its name. */
ek_value *ek_put_flat(ek_arena *arena, ek_value *parent, const char *name, const ek_flat_node *value);

/* Appends bytes that are equal just when the values are, on any machine. None is the start of another's. */
void ek_flat_key(const ek_flat_node *value, ek_bytes *out);

/* Appends the value whose key comes next. The bytes must be those of ek_flat_key. */
void ek_flat_from_key(ek_reader *reader, ek_flat *out);

/* Equal values have equal hashes, on any machine. */
uint64_t ek_flat_hash(const ek_flat_node *value);

/* Appends it as a script would write it, in valid UTF-8 without control characters: {1, "a", cost = 3}. */
void ek_flat_write(const ek_flat_node *value, ek_bytes *out);

/* Appends what an option or a tag is called: its own text, or a table's `name`, or else the value written out. Nil has
 * the empty name. */
void ek_flat_name(const ek_flat_node *value, ek_bytes *out);

#endif
