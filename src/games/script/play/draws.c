#include "games/script/play/draws.h"

#include "games/script/play/play.h"
#include "games/script/play/weights.h"
#include "games/script/play/words.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/keys.h"
#include "games/script/sandbox/meter.h"
#include "games/script/sandbox/show.h"
#include "games/script/sandbox/tables.h"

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

static size_t draw_index(lua_State *lua, script_play *play, const script_weights *draw) {
    return (size_t)script_take_answer(
        lua, play->oracle->spin(play->oracle, script_stream(play), draw->weights, draw->count));
}

/* Of the list at index 1, whose contents are on top of the stack. */
static void read_spin_weights(lua_State *lua, script_weights *draw, lua_Integer length) {
    int weights = lua_gettop(lua);
    if (length > SCRIPT_FEW_WEIGHTS && script_push_memo(lua, 1, SCRIPT_MEMO_WEIGHTS)) {
        draw->weights = lua_touserdata(lua, -1);
        draw->count = (size_t)length;
        return;
    }
    script_start_weights(lua, draw, "spin", "weights", (size_t)length);
    for (lua_Integer i = 1; i <= length; i++) {
        lua_rawgeti(lua, weights, i);
        script_add_weight(lua, draw);
    }
    if (draw->total == 0) SCRIPT_RAISE(lua, "spin needs at least one weight above 0.");
    if (length > SCRIPT_FEW_WEIGHTS) script_keep_memo(lua, 1, SCRIPT_MEMO_WEIGHTS);
}

int script_call_spin(lua_State *lua) {
    script_play *play = script_play_for(lua, "spin", 1, "spin{3, 1, 0}");
    lua_Integer length = script_push_list(lua, 1, "spin", "weights");
    script_weights draw;
    read_spin_weights(lua, &draw, length);
    lua_Integer result = (lua_Integer)draw_index(lua, play, &draw) + 1;
    if (script_wants_narration(play)) script_narrate(&play->words, "Spun %lld.", result);
    lua_pushinteger(lua, result);
    return 1;
}

int script_call_take(lua_State *lua) {
    script_play *play = script_play_for(lua, "take", 1, "take(state.bag)");
    script_keys keys;
    script_weights draw;
    script_read_bag(lua, play, "take", &keys, &draw);
    if (draw.total == 0)
        SCRIPT_RAISE(lua, "take is given an empty bag. Refill it, or end the game, before it runs out.");
    size_t drawn = draw_index(lua, play, &draw);
    script_set_count(lua, &keys.keys[drawn], draw.weights[drawn] - 1);
    script_push_key(lua, &keys.keys[drawn]);
    if (script_wants_narration(play)) script_narrate(&play->words, "Drew %s.", script_show(lua, -1).text);
    return 1;
}

int script_call_random(lua_State *lua) {
    script_play *play = script_play_for(lua, "math.random", 2, "math.random(6), or math.random(0, 9)");
    int last = lua_gettop(lua);
    if (last == 0)
        SCRIPT_RAISE(lua, "math.random needs whole numbers here, so that every result can be followed. For a chance of "
                          "30%%, write math.random(100) <= 30.");
    lua_Integer lowest = 1, highest = 0;
    bool whole = script_to_whole(lua, 1, &highest);
    if (whole && last == 2) lowest = highest;
    if (!whole || !script_to_whole(lua, last, &highest))
        SCRIPT_RAISE(lua, "math.random takes whole numbers, not %s.", script_show(lua, whole ? last : 1).text);
    uint64_t span = (uint64_t)highest - (uint64_t)lowest;
    if (highest < lowest || span >= INT64_MAX)
        SCRIPT_RAISE(lua, "math.random is asked for a number from %lld to %lld, and there %s.", lowest, highest,
                     highest < lowest ? "is none" : "are too many");
    lua_Integer result = lowest + script_ask_roll(lua, play, span + 1);
    if (script_wants_narration(play))
        script_narrate(&play->words, "Rolled %lld, from %lld to %lld.", result, lowest, highest);
    lua_pushinteger(lua, result);
    return 1;
}

int script_call_shuffle(lua_State *lua) {
    enum { SHUFFLE_COST = 4 };
    script_play *play = script_play_for(lua, "shuffle", 1, "shuffle(state.deck)");
    lua_Integer length = lua_istable(lua, 1) ? script_list_length(lua, script_push_contents(lua, 1)) : -1;
    if (length < 0)
        SCRIPT_RAISE(
            lua,
            "shuffle takes a list, without names or holes, not %s. To draw from a table of counts, use take or deal.",
            script_show(lua, 1).text);
    script_charge(lua, SHUFFLE_COST + 2 * (uint64_t)length);
    if (length > 1 && play->caller == SCRIPT_IN_TURN) *play->notices |= EK_NOTICE_SHUFFLED;
    for (lua_Integer last = length; last > 1; last--) {
        lua_Integer other = script_ask_roll(lua, play, (uint64_t)last) + 1;
        lua_geti(lua, 1, last);
        lua_geti(lua, 1, other);
        lua_seti(lua, 1, last);
        lua_seti(lua, 1, other);
    }
    if (script_wants_narration(play)) script_narrate(&play->words, "Shuffled %lld items.", length);
    lua_settop(lua, 1);
    return 1;
}
