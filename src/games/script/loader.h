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
    script_source source;
    ek_bytes compiled;
    const bool *digit_keys; /* for each rule, as script_converter found its default */
} script_game;

enum { SCRIPT_SPARE_INTERPRETERS = 16 };

typedef struct {
    ek_setup setup;
    /* Idle interpreters that have run the top level. Nothing in one outlasts a turn, so any table may take any. */
    _Atomic(script_vm *) *spares;
} script_setup;

static inline const script_game *script_game_of(const ek_setup *setup) { return (const script_game *)setup->game; }

/* top_level.c */

/* Runs the top level in a new interpreter and freezes what it made. `rules` is every rule, or NULL for the defaults. */
void script_run_top_level(lua_State *lua, const script_game *script, const ek_value *rules);

/* Pushes a global, and gives the line on which it was assigned, or 0. */
int script_push_global(lua_State *lua, const char *name);

/* declarations.c */

/* Fills the game's rules, presets, strategies and `hidden`. */
void script_read_declarations(lua_State *lua, script_game *script);

/* Pushes the contents of an optional global table of named things, and gives the names in the
 * order of the text. */
typedef struct {
    int contents, line;
    const char **names; /* in the script's arena */
    size_t count;
} script_named_table;
script_named_table script_push_named_table(lua_State *lua, script_game *script, const char *global,
                                           script_name_kind kind);

/* Zeroed room in the script's arena; it raises rather than give NULL. */
void *script_alloc(lua_State *lua, script_game *script, size_t count, size_t size);

/* rule_declarations.c */

void script_read_rules(lua_State *lua, script_game *script);

/* setup.c */

bool script_open_setup(ek_setup *setup, ek_value *rules, const ek_budget *budget, ek_error *error);
void script_close_setup(ek_setup *setup);

/* Fills the sides and outcomes of `setup`, with their names in its arena. */
void script_read_outcomes(lua_State *lua, ek_setup *setup);

/* An interpreter that is ready to play, for one thread until it is given back. */
script_vm *script_borrow_vm(const ek_setup *setup, const ek_budget *budget, ek_error *error);
void script_give_back_vm(const ek_setup *setup, script_vm *vm);

/* table.c */

/* Fills the functions that deal with a table. */
void script_set_instance_functions(ek_game *game);

#endif
