/* The names that a script's text mentions, and a copy of it in which `#` is safe. The text has passed Lua's parser. */
#ifndef EK_SCRIPT_SOURCE_H
#define EK_SCRIPT_SOURCE_H

#include "base/arena.h"
#include "base/bytes.h"

/* A name, or a short string, somewhere in the text. */
typedef struct {
    const char *text; /* into the source, so not terminated */
    size_t length;
    int line;
    bool is_string;
    bool declares_local; /* as a `local`, in a `for`, or as a parameter */
} script_mention;

/* Both lists go by length, then by bytes, then by place. */
typedef struct {
    const script_mention *mentions;
    size_t mention_count;
    const script_mention *targets; /* those that may be a variable being assigned; none that is one is missing */
    size_t target_count;
} script_source;

/* Appends the text to `rewritten` with each `#x` as `true^x`, which binds just as tightly and keeps every line in
 * place. Lua's own length of a list with holes depends on how the table grew, so a state would play differently once it
 * had been saved and loaded. The sandbox gives that operator a length that follows from the contents alone.
 *
 * `source` borrows `text` and lives in `arena`. */
void script_source_scan(const char *text, ek_arena *arena, script_source *source, ek_bytes *rewritten);

/* The mentions of `name` from `line` on, in the order of the text; NULL if there are none. */
const script_mention *script_source_find(const script_source *source, const char *name, int line, size_t *count);

bool script_source_mentions(const script_source *source, const char *name);

/* The first and the last line in this range on which a variable of this name may be assigned; both 0 if none. */
typedef struct {
    int first, last;
} script_lines;
script_lines script_source_assignments(const script_source *source, const char *name, int from_line, int to_line);

/* Whether it might get hold of its table of globals, and so use one that it does not name. */
bool script_source_reaches_globals(const script_source *source);

#endif
