/* What `turn` returns: nothing, or an outcome and perhaps its measures. */
#include "games/script/names.h"
#include "games/script/play.h"
#include "games/script/show.h"

static const lua_Integer largest_measure = (lua_Integer)1 << 31;

typedef struct {
    lua_State *lua;
    ek_play *play;
    int turn; /* the function's stack index: it has returned, so its first line is the nearest there is */
} reading;

#define REFUSE(read, ...) ek_raise_at((read)->lua, ek_function_line((read)->lua, (read)->turn), __VA_ARGS__)

/* The index of the name at `index` among the first `count` outcomes. */
static size_t find_outcome(const reading *read, int index, size_t count, const char *wanted) {
    lua_State *lua = read->lua;
    const char *const *names = read->play->setup->outcomes;
    int found = ek_find_name(lua, index, names, count);
    if (found >= 0) return (size_t)found;
    ek_fail_script(ek_vm_of(lua)->error, ek_function_line(lua, read->turn), "turn returned %s, which is not %s.",
                   ek_show(lua, index).text, wanted);
    ek_halt_suggesting(lua, lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : "", names, count);
}

static size_t share_win(const reading *read, int index) {
    lua_State *lua = read->lua;
    const ek_setup *setup = read->play->setup;
    int list = ek_push_contents(lua, index);
    lua_Integer count = ek_list_length(lua, list);
    if (count < 1)
        REFUSE(read,
               "turn returned %s. Return nothing to play on, or an outcome, or a list of at least one side that "
               "shares the win.",
               ek_show(lua, index).text);
    unsigned winners = 0;
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, list, i);
        size_t side = find_outcome(read, lua_gettop(lua), setup->side_count, "a side that can share a win");
        if (winners >> side & 1)
            REFUSE(read, "turn returned a shared win that lists \"%s\" twice.", setup->outcomes[side]);
        winners |= 1U << side;
        lua_pop(lua, 1);
    }
    for (ek_answer skipped = count > 1 ? ek_ask_roll(lua, read->play, (uint64_t)count) : 0; skipped > 0; skipped--)
        winners &= winners - 1;
    size_t winner = (size_t)__builtin_ctz(winners);
    if (count > 1 && read->play->oracle->say != NULL)
        ek_account_for(read->play, "The win is shared by %s, and the lot falls to %s.", ek_show(lua, index).text,
                       setup->outcomes[winner]);
    return winner;
}

/* In the order of their names, so that of several faults the same one is always named. */
static void read_measures(const reading *read, int index) {
    lua_State *lua = read->lua;
    if (!lua_istable(lua, index))
        REFUSE(read, "turn returned %s as its measures. They are a table of named integers, such as {lead = 3}.",
               ek_show(lua, index).text);
    int measures = ek_push_contents(lua, index);
    ek_keys keys;
    ek_sort_keys(lua, measures, &keys);
    if (keys.count > EK_MAX_MEASURES)
        REFUSE(read, "turn returned %zu measures; the limit is %d.", keys.count, EK_MAX_MEASURES);
    ek_ending *ending = read->play->ending;
    for (size_t i = 0; i < keys.count; i++) {
        ek_push_key(lua, &keys.keys[i]);
        if (ek_name_fault(lua, -1, EK_MEASURE_NAME) != NULL)
            ek_check_name(lua, lua_gettop(lua), EK_MEASURE_NAME, ek_function_line(lua, read->turn));
        lua_rawget(lua, measures);
        lua_Integer value = 0;
        if (!ek_to_whole(lua, -1, &value) || value < -largest_measure || value > largest_measure)
            REFUSE(read, "turn returned %s for the measure \"%s\". A measure is a whole number from -2^31 to 2^31.",
                   ek_show(lua, -1).text, keys.keys[i].text);
        lua_pop(lua, 1);
        ending->measures[i].name = keys.keys[i].text;
        ending->measures[i].value = value;
    }
    ending->measure_count = keys.count;
    lua_pushvalue(lua, measures);
    lua_rawseti(lua, LUA_REGISTRYINDEX, EK_SLOT_ANCHOR);
}

void ek_read_ending(lua_State *lua, ek_play *play, int turn, int first) {
    const reading read = {lua, play, turn};
    int returned = lua_gettop(lua) - first + 1;
    if (returned == 0 || !lua_toboolean(lua, first)) return;
    if (returned > 2)
        REFUSE(&read, "turn returned %d values. Return an outcome and, if you like, one table of measures.", returned);
    play->ending->measure_count = 0;
    if (returned == 2 && !lua_isnil(lua, first + 1)) read_measures(&read, first + 1);
    play->ending->outcome = lua_istable(lua, first) ? share_win(&read, first)
                                                    : find_outcome(&read, first, play->setup->outcome_count,
                                                                   "a side, \"draw\" or a name listed in outcomes");
    play->ended = true;
}
