/* A tree of plain data, for rule values, states and replies. It lets games and studies build an answer without
 * knowing whether it leaves as JSON, CSV or a table. */
#ifndef EK_BASE_VALUE_VALUE_H
#define EK_BASE_VALUE_VALUE_H

#include <stdint.h>

#include "base/arena.h"
#include "base/bytes.h"

typedef enum { EK_NULL, EK_BOOLEAN, EK_INTEGER, EK_REAL, EK_TEXT, EK_LIST, EK_OBJECT } ek_value_kind;

/* A value has at most one parent: use ek_put_copy to show it in a second place. Objects keep their members' order. */
typedef struct ek_value {
    ek_value_kind kind;
    uint32_t count;   /* of a list's or an object's children */
    const char *name; /* within an object, else NULL */
    struct ek_value *next;
    union {
        bool boolean;
        int64_t integer;
        double real;
        const char *text;
        struct {
            struct ek_value *first, *last;
        };
    };
} ek_value;

enum { EK_MAX_VALUE_DEPTH = 80 }; /* what ek_value_unpack accepts, and so a bound on recursion over any tree */

/* Runs no time for NULL or a scalar. */
#define EK_EACH(child, parent)                                                                                         \
    for (const ek_value *(child) = ek_first(parent); (child) != NULL; (child) = (child)->next)

static inline const ek_value *ek_first(const ek_value *parent) {
    return parent != NULL && parent->kind >= EK_LIST ? parent->first : NULL;
}

/* Each makes a value in `arena` and, unless `parent` is NULL, appends it there. `name` is NULL within a list. Names and
 * text are copied. Without memory they give NULL and set `arena->failed`; passing that NULL on is harmless. */
ek_value *ek_put_null(ek_arena *arena, ek_value *parent, const char *name);
ek_value *ek_put_boolean(ek_arena *arena, ek_value *parent, const char *name, bool boolean);
ek_value *ek_put_integer(ek_arena *arena, ek_value *parent, const char *name, int64_t integer);
ek_value *ek_put_real(ek_arena *arena, ek_value *parent, const char *name, double real); /* null unless finite */
ek_value *ek_put_text(ek_arena *arena, ek_value *parent, const char *name, const char *text);
ek_value *ek_put_format(ek_arena *arena, ek_value *parent, const char *name, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
ek_value *ek_put_list(ek_arena *arena, ek_value *parent, const char *name);
ek_value *ek_put_object(ek_arena *arena, ek_value *parent, const char *name);
ek_value *ek_put_copy(ek_arena *arena, ek_value *parent, const char *name, const ek_value *value);

/* Gives `place` a copy of `value`. It keeps its name, and its position in its parent. */
void ek_assign(ek_arena *arena, ek_value *place, const ek_value *value);

/* Look-ups search from the first child, so walk a user's table rather than look up each of its keys. They accept NULL
 * and values of the wrong kind, and then give NULL or the fallback. */
const ek_value *ek_get(const ek_value *object, const char *name);
ek_value *ek_get_mutable(ek_value *object, const char *name);
const ek_value *ek_at(const ek_value *list, size_t index);
double ek_number(const ek_value *value, double fallback); /* of an integer or a real */
int64_t ek_integer(const ek_value *value, int64_t fallback);
const char *ek_text(const ek_value *value, const char *fallback);
bool ek_is_true(const ek_value *value);

/* Unlinks a member, if it is there. */
void ek_remove(ek_value *object, const char *name);

/* Moves all of one object's members to the end of another, in the same arena. Either may be NULL. */
void ek_move_members(ek_value *to, ek_value *from);

/* 2 equals 2.0, and the order of an object's members does not count. */
bool ek_value_equal(const ek_value *a, const ek_value *b);

/* For a sentence or a cell: `11`, `boat`, `5, 6, 7`. */
void ek_value_describe(const ek_value *value, ek_bytes *out);

/* Exact and portable. Unpacking is safe on any bytes, and gives NULL on malformed ones. */
void ek_value_pack(const ek_value *value, ek_bytes *out);
ek_value *ek_value_unpack(ek_arena *arena, ek_value *parent, const char *name, ek_reader *reader);

#endif
