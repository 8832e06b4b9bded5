/* The types of whole-program inference. A type is a set of kinds, with the functions and the class of tables that it
 * may hold. Tables that can meet in one place share a class (Steensgaard's unification), and so a layout. Types only
 * grow, and any growth is counted, so the caller repeats its passes until the count stands still. */
#ifndef EK_SCRIPT_COMPILE_TYPES_H
#define EK_SCRIPT_COMPILE_TYPES_H

#include <setjmp.h>

#include "games/script/compile/read/frozen.h"

typedef struct {
    int count;
    int members[]; /* ascending */
} function_set;

typedef struct table_class table_class;

/* All zeros is the type of no value. */
typedef struct {
    unsigned kinds;
    bool wide;              /* an integer that may not fit in a word */
    frozen_value *constant; /* the one value that it is; such a table needs no class yet */
    table_class *tables;
    const function_set *functions;
} type;

typedef struct class_field {
    frozen_text *name;
    type type;
    bool spelt; /* the script names it for this class, so it deserves a slot */
    int slot;   /* -1 for none; set with the layouts */
    struct class_field *next;
} class_field;

struct table_class {
    table_class *merged_into, *next;
    int age;
    class_field *fields;
    type items;    /* under numbers */
    type computed; /* written under any other key that is computed, so it may be in any field */
    type unnamed;  /* in a constant, under any other key that no function spells out */
    type keys;
    bool has_constants, has_mutable, grows, has_computed_texts, in_state;
    bool needs_copy;                /* a strategy may write to one, compare two, or use one as a key */
    int layout, slot_count, height; /* set with the layouts */
};

typedef struct {
    ek_arena *arena;
    frozen_world *world;
    jmp_buf *refusal; /* taken with `reason` set, for a script that cannot be compiled */
    const char *reason;
    uint64_t changes, work;
    table_class *classes, *last_class; /* oldest first */
    type **upvalues;                   /* by function, for variables that are captured by value */
    struct deferred *deferred, *spare;
} inference;

_Noreturn void infer_refuse(inference *in, const char *reason);
/* Counts work, in steps of about a nanosecond or a byte, and refuses a script that takes too much. */
void infer_spend(inference *in, size_t work);

void *infer_alloc(inference *in, ek_arena *arena, size_t count, size_t size); /* zeroed; refuses without memory */

static inline type type_of_kinds(unsigned kinds) { return (type){.kinds = kinds}; }
type type_of_constant(inference *in, frozen_value *value);
type type_of_function(inference *in, int function);
type type_of_class(table_class *tables);

/* The part of a type that has these kinds. */
type type_narrowed(type whole, unsigned kinds);

/* These may merge classes, after which only the one that class_of or class_root gives is up to date. */
void type_join(inference *in, type *into, type from);
type type_union(inference *in, type a, type b);
table_class *class_of(inference *in, type tables);

table_class *class_new(inference *in);
table_class *class_root(table_class *tables);
class_field *class_field_named(inference *in, table_class *root, frozen_text *name);

/* What a read or a write under a key of this type means for the class. A read may also give nil. */
type class_read(inference *in, table_class *tables, type key);
void class_write(inference *in, table_class *tables, type key, type value);

static inline frozen_text *type_literal(type text) {
    return text.constant != NULL && text.constant->literal ? text.constant->text : NULL;
}

static inline void infer_set(inference *in, bool *flag) {
    in->changes += !*flag;
    *flag = true;
}

#endif
