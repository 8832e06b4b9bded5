/* What can be read off a script's text without running it: its heading, the names it mentions, and a copy in which
 * `#` is safe. The text has already passed Lua's own parser. */
#ifndef EK_SCRIPT_SOURCE_H
#define EK_SCRIPT_SOURCE_H

#include "base/arena.h"
#include "base/bytes.h"

/* A name, or a short string, somewhere in the text. */
typedef struct {
    const char *text; /* into the source, so not terminated */
    size_t length;
    int line;
    bool assigned; /* it may be a variable that is assigned here; never false where it is one */
} script_mention;

typedef struct {
    const script_mention *mentions; /* by name, then by place */
    size_t mention_count;
} script_source;

/* Appends the text to `rewritten` with each `#x` as `true^x`, which binds just as tightly and keeps every line in
 * place. The sandbox gives that operator a length that depends on a table's contents alone. `source` borrows `text`
 * and lives in `arena`. */
void script_source_scan(const char *text, ek_arena *arena, script_source *source, ek_bytes *rewritten);

/* The mentions of `name`, in the order of the text. */
const script_mention *script_source_find(const script_source *source, const char *name, size_t *count);

bool script_source_mentions(const script_source *source, const char *name);

/* Whether it might get hold of its table of globals, and so use one that it does not name. */
bool script_source_reaches_globals(const script_source *source);

/* The first of the opening comment lines, and the rest of them as one paragraph. Each stays as it is if absent. */
void script_source_heading(const char *text, ek_arena *arena, const char **title, const char **description);

#endif
