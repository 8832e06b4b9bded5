#include "games/script/play/draws.h"

#include "games/script/play/play.h"
#include "games/script/play/words.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/keys.h"
#include "games/script/sandbox/show.h"
#include "games/script/sandbox/tables.h"

enum { FEW_WEIGHTS = 32 };

int script_call_roll(lua_State *lua) {
    script_play *play = script_play_for(lua, "roll", 1, "roll(6), or roll(6) + roll(6) for two dice");
    lua_Integer faces = 0;
    if (!script_to_whole(lua, 1, &faces) || faces < 1)
        SCRIPT_RAISE(lua, "roll takes the number of faces, a whole number of at least 1, not %s.",
                     script_show(lua, 1).text);
    lua_Integer result = script_ask_roll(lua, play, (uint64_t)faces) + 1;
    if (script_wants_narration(play)) script_narrate(&play->words, "Rolled %lld on a d%lld.", result, faces);
    lua_pushinteger(lua, result);
    return 1;
}

typedef struct {
    const char *call, *noun; /* for messages */
    uint64_t *weights, total;
    size_t count;
    uint64_t few[FEW_WEIGHTS];
} weight_list;

static void start_weights(lua_State *lua, weight_list *draw, const char *call, const char *noun, size_t size) {
    draw->call = call;
    draw->noun = noun;
    draw->total = draw->count = 0;
    draw->weights = size <= FEW_WEIGHTS ? draw->few : lua_newuserdatauv(lua, size * sizeof(uint64_t), 0);
}

/* Pops the weight. */
static void add_weight(lua_State *lua, weight_list *draw) {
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

static size_t draw_index(lua_State *lua, script_play *play, const weight_list *draw) {
    return (size_t)script_unless_stopped(
        lua, play->oracle->spin(play->oracle, script_stream(play), draw->weights, draw->count));
}

/* Of the list at index 1, whose contents are on top of the stack. */
static void read_spin_weights(lua_State *lua, weight_list *draw, lua_Integer length) {
    int weights = lua_gettop(lua);
    if (length > FEW_WEIGHTS && script_push_memo(lua, 1, SCRIPT_MEMO_WEIGHTS)) {
        draw->weights = lua_touserdata(lua, -1);
        draw->count = (size_t)length;
        return;
    }
    start_weights(lua, draw, "spin", "weights", (size_t)length);
    for (lua_Integer i = 1; i <= length; i++) {
        lua_rawgeti(lua, weights, i);
        add_weight(lua, draw);
    }
    if (draw->total == 0) SCRIPT_RAISE(lua, "spin needs at least one weight above 0.");
    if (length > FEW_WEIGHTS) script_keep_memo(lua, 1, SCRIPT_MEMO_WEIGHTS);
}

int script_call_spin(lua_State *lua) {
    script_play *play = script_play_for(lua, "spin", 1, "spin{3, 1, 0}");
    lua_Integer length = script_push_list(lua, 1, "spin", "weights");
    weight_list draw;
    read_spin_weights(lua, &draw, length);
    lua_Integer result = (lua_Integer)draw_index(lua, play, &draw) + 1;
    if (script_wants_narration(play)) script_narrate(&play->words, "Spun %lld.", result);
    lua_pushinteger(lua, result);
    return 1;
}

int script_call_take(lua_State *lua) {
    script_play *play = script_play_for(lua, "take", 1, "take(state.bag)");
    if (play->caller == SCRIPT_IN_STRATEGY)
        SCRIPT_RAISE(lua, "a strategy may roll and spin, but not take, which changes the state.");
    if (!lua_istable(lua, 1))
        SCRIPT_RAISE(lua, "take needs a table of counts, such as {red = 3, blue = 2}, not %s.",
                     script_show(lua, 1).text);
    int bag = script_push_contents(lua, 1);
    script_keys keys;
    script_sort_keys_for(lua, bag, &keys, "the bag given to take");
    weight_list draw;
    start_weights(lua, &draw, "take", "counts", keys.count);
    for (size_t i = 0; i < keys.count; i++) {
        script_push_value(lua, bag, &keys.keys[i]);
        add_weight(lua, &draw);
    }
    if (draw.total == 0)
        SCRIPT_RAISE(lua, "take is given an empty bag. Refill it, or end the game, before it runs out.");
    size_t drawn = draw_index(lua, play, &draw);
    script_push_key(lua, &keys.keys[drawn]);
    lua_pushvalue(lua, -1);
    lua_pushinteger(lua, (lua_Integer)draw.weights[drawn] - 1);
    lua_settable(lua, 1);
    if (script_wants_narration(play)) script_narrate(&play->words, "Drew %s.", script_show(lua, -1).text);
    return 1;
}
