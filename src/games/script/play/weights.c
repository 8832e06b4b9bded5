#include "games/script/play/weights.h"

#include <string.h>

#include "games/script/play/play.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/keys.h"
#include "games/script/sandbox/show.h"
#include "games/script/sandbox/tables.h"

void script_start_weights(lua_State *lua, script_weights *draw, const char *call, const char *noun, size_t size) {
    draw->call = call;
    draw->noun = noun;
    draw->total = draw->count = 0;
    draw->weights = size <= SCRIPT_FEW_WEIGHTS ? draw->few : lua_newuserdatauv(lua, size * sizeof(uint64_t), 0);
}

void script_add_weight(lua_State *lua, script_weights *draw) {
    lua_Integer weight = 0;
    if (!script_to_whole(lua, -1, &weight) || weight < 0)
        SCRIPT_RAISE(lua, "%s takes %s that are whole numbers of at least 0, not %s.", draw->call, draw->noun,
                     script_show(lua, -1).text);
    lua_pop(lua, 1);
    draw->weights[draw->count++] = (uint64_t)weight;
    draw->total += (uint64_t)weight;
    if (draw->total > INT64_MAX)
        SCRIPT_RAISE(lua, "%s takes %s that add up to less than 2^63.", draw->call, draw->noun);
}

void script_read_bag(lua_State *lua, const script_play *play, const char *call, script_keys *keys,
                     script_weights *counts) {
    if (play->caller == SCRIPT_IN_STRATEGY)
        SCRIPT_RAISE(lua, "a strategy may roll and spin, but not %s, which changes the state.", call);
    if (!lua_istable(lua, 1))
        SCRIPT_RAISE(lua, "%s needs a table of counts, such as {red = 3, blue = 2}, not %s.", call,
                     script_show(lua, 1).text);
    int bag = script_push_contents(lua, 1);
    script_sort_keys_for(lua, bag, keys, strcmp(call, "take") == 0 ? "the bag given to take" : "the bag given to deal");
    script_start_weights(lua, counts, call, "counts", keys->count);
    for (size_t i = 0; i < keys->count; i++) {
        script_push_value(lua, bag, &keys->keys[i]);
        script_add_weight(lua, counts);
    }
}

void script_set_count(lua_State *lua, const script_key *key, uint64_t left) {
    script_push_key(lua, key);
    lua_pushinteger(lua, (lua_Integer)left);
    lua_settable(lua, 1);
}
