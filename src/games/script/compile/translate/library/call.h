/* A call of a library function. Each is written out in place, for the types that its arguments have there. Whatever
 * Lua would refuse is handed back, so no message is worded twice. */
#ifndef EK_SCRIPT_COMPILE_CALL_H
#define EK_SCRIPT_COMPILE_CALL_H

#include "games/script/compile/translate/indexing.h"

enum { ALL_RESULTS = -1 };

typedef struct {
    builtin function;
    value_list arguments;
    int wanted; /* results, or ALL_RESULTS */
} library_call;

static const value_list no_values = {0};

/* Each gives false where the call is certain to be handed back. */

static inline bool table_argument(frame *f, const library_call *call, int index, operand *table) {
    *table = list_at(f, call->arguments, index);
    if (!expect(f, table, KIND_TABLE)) return false;
    class_of(f->in, table->type); /* the host will need its layout */
    return true;
}

static inline bool whole_argument(frame *f, const library_call *call, int index, operand *whole) {
    *whole = list_at(f, call->arguments, index);
    return expect_whole(f, whole);
}

/* A C integer: the argument, or `otherwise` where that is nil. */
static inline const char *optional_whole(frame *f, const library_call *call, int index, const char *otherwise) {
    operand given = list_at(f, call->arguments, index);
    if (given.type.kinds == KIND_NIL) return otherwise;
    if (!(given.type.kinds & KIND_NIL) || given.type.kinds & KIND_REAL)
        return expect_whole(f, &given) ? given.code : "0";
    if (!expect(f, &given, KIND_INTEGER | KIND_NIL)) return "0";
    return code(f, "(%s != RT_NIL ? rt_integer_of(%s) : %s)", given.code, given.code, otherwise);
}

#endif
