/* From a script's frozen top level to C. The source depends on the kinds of the top-level values and never on the
 * values themselves, so it is its own key in a cache, and every row of a sweep finds the same code. */
#ifndef EK_SCRIPT_COMPILE_TRANSLATE_H
#define EK_SCRIPT_COMPILE_TRANSLATE_H

#include "base/bytes.h"
#include "games/script/compile/infer/layouts.h"

/* The one symbol that the source exports: an rt_entry_point, or NULL, for each function. */
#define COMPILE_ENTRY_POINTS "entry_points"

typedef struct {
    ek_bytes source; /* it needs the runtime's headers before it */
    table_layouts layouts;
    int state_layout, blank_view_layout;
    bool uses_memo;
    frozen_value **constants; /* what the code expects among the machine's constants */
    size_t constant_count;
    long instructions; /* of bytecode */
    int line;          /* that was being translated when the script was refused, or 0 */
} translation;

/* Gives NULL, or why the script cannot be compiled. The caller frees `source` either way; the rest is in `arena`.
 * The world's texts are numbered as the code needs, and its tables get their classes. */
const char *compile_translate(frozen_world *world, ek_arena *arena, translation *out);

#endif
