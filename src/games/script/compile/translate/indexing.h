/* Making, reading and writing tables. */
#ifndef EK_SCRIPT_COMPILE_INDEXING_H
#define EK_SCRIPT_COMPILE_INDEXING_H

#include "games/script/compile/translate/value_lists.h"

/* Of this instruction's class, with room for at least `listed` items. */
operand new_table(const frame *f, int listed);

operand read_index(frame *f, operand table, operand key);
void write_index(frame *f, operand table, operand key, operand value);
operand length_of(frame *f, operand value);

/* Sets the items from `first` on. If `untouched`, the table is new, has room for those listed, and has no items yet. */
void write_items(frame *f, operand table, int first, value_list values, bool untouched);

/* For the library. The table has been through `expect`. */
type item_type(const frame *f, operand table); /* with nil */
void note_items(const frame *f, operand table, operand value);
void check_writable(const frame *f, operand table);

#endif
