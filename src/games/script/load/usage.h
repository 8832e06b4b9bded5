/* The globals and fields that a script reads and writes by name, from its bytecode. Unlike the text, that tells a
 * global from a local or a key of the same name. */
#ifndef EK_SCRIPT_USAGE_H
#define EK_SCRIPT_USAGE_H

#include "base/arena.h"
#include "base/bytes.h"

typedef enum {
    SCRIPT_USE_READ,
    SCRIPT_USE_TEST, /* a read that is at once tested, or compared with a constant, as in `name or 0`, so nil may be
                        expected */
    SCRIPT_USE_WRITE
} script_use_kind;

typedef struct {
    const char *owner; /* NULL for a global; for a field, the global that holds it, or "" if that is not known */
    const char *name;
    script_use_kind kind;
    int line;
    const char *first_argument; /* where a global is called at once with a text written out; else NULL */
} script_use;

typedef struct {
    const script_use *uses; /* by function, and within one in the order of its code */
    size_t count;
    bool returns_nil_first; /* somewhere it has `return nil, ...` or `return false, ...` */
} script_usage;

/* `dump` is from lua_dump. The result lives in `arena`, which fails if this does. */
void script_read_usage(const ek_bytes *dump, ek_arena *arena, script_usage *usage);

/* The line of the first such use, or 0. An `owner` of "" matches that field of any table. */
int script_find_use(const script_usage *usage, const char *owner, const char *name, script_use_kind kind);

#endif
