/* A script at the three levels of game.h. The top level runs once under the default rules to find what the game
 * declares, and again in every interpreter of a setup, where `rules` holds that setup's values from the moment it is
 * assigned. So what the top level works out from the rules is always right. */
#ifndef EK_SCRIPT_LOADER_H
#define EK_SCRIPT_LOADER_H

#include <stdatomic.h>

#include "games/script/names.h"

typedef struct {
    ek_game game;
    ek_arena arena;
    ek_source source;
    ek_bytes compiled;
    const bool *digit_keys; /* for each rule, as ek_converter found its default */
} ek_script;

enum { EK_SPARE_INTERPRETERS = 16 };

typedef struct {
    ek_setup setup;
    /* Idle interpreters that have run the top level. Nothing in one outlasts a turn, so any table may take any. */
    _Atomic(ek_vm *) *spares;
} ek_script_setup;

static inline const ek_script *ek_script_of(const ek_setup *setup) { return (const ek_script *)setup->game; }

/* top_level.c */

/* Runs the top level in a new interpreter and freezes what it made. `rules` is every rule, or NULL for the defaults. */
void ek_run_top_level(lua_State *lua, const ek_script *script, const ek_value *rules);

/* Pushes a global, and gives the line on which it was assigned, or 0. */
int ek_push_global(lua_State *lua, const char *name);

/* declarations.c */

/* Fills the game's rules, presets, strategies and `hidden`. */
void ek_read_declarations(lua_State *lua, ek_script *script);

/* rule_declarations.c */

void ek_read_rules(lua_State *lua, ek_script *script);

/* Shared by those two. Pushes the contents of an optional global table of named things, and gives the names in the
 * order of the text. */
typedef struct {
    int contents, line;
    const char **names; /* in the script's arena */
    size_t count;
} ek_named_table;
ek_named_table ek_push_named_table(lua_State *lua, ek_script *script, const char *global, ek_name_kind kind);

/* Zeroed room in the script's arena; it raises rather than give NULL. */
void *ek_script_alloc(lua_State *lua, ek_script *script, size_t count, size_t size);

/* setup.c */

bool ek_script_open(ek_setup *setup, ek_value *rules, const ek_budget *budget, ek_error *error);
void ek_script_close(ek_setup *setup);

/* Fills the sides and outcomes of `setup`, with their names in its arena. */
void ek_read_outcomes(lua_State *lua, ek_setup *setup);

/* An interpreter that is ready to play, for one thread until it is given back. */
ek_vm *ek_borrow_vm(const ek_setup *setup, const ek_budget *budget, ek_error *error);
void ek_give_back_vm(const ek_setup *setup, ek_vm *vm);

/* table.c */

/* Fills the functions that deal with a table. */
void ek_set_table_functions(ek_game *game);

#endif
