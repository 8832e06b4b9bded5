/* The weights of a draw, read from a list or from a bag: a table of counts. */
#ifndef EK_SCRIPT_WEIGHTS_H
#define EK_SCRIPT_WEIGHTS_H

#include "games/script/play/play.h"
#include "games/script/sandbox/keys.h"

enum { SCRIPT_FEW_WEIGHTS = 32 };

/* It points into itself, so it is never copied. */
typedef struct {
    const char *call, *noun; /* for messages */
    uint64_t *weights, total;
    size_t count;
    uint64_t few[SCRIPT_FEW_WEIGHTS];
} script_weights;

/* Makes room for `size` of them. For more than a few it pushes a userdata that holds them. */
void script_start_weights(lua_State *lua, script_weights *draw, const char *call, const char *noun, size_t size);

/* Pops the weight, and checks it. */
void script_add_weight(lua_State *lua, script_weights *draw);

/* Reads the bag at index 1, which the call is about to change. It may push values that must stay on the stack. */
void script_read_bag(lua_State *lua, const script_play *play, const char *call, script_keys *keys,
                     script_weights *counts);

/* Leaves `left` under this key of the bag at index 1. */
void script_set_count(lua_State *lua, const script_key *key, uint64_t left);

#endif
