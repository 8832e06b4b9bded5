#include "games/script/play/ending.h"

#include "games/script/declare/names.h"
#include "games/script/diagnose/trace.h"
#include "games/script/load/program.h"
#include "games/script/play/play.h"
#include "games/script/play/words.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/keys.h"
#include "games/script/sandbox/show.h"
#include "games/script/sandbox/tables.h"
#include "games/script/sandbox/vm.h"

typedef struct {
    lua_State *lua;
    script_play *play;
    ek_ending *ending;
    int turn; /* the function's stack index */
} reading;

#define REFUSE(read, ...) script_raise_at((read)->lua, script_blame_return((read)->lua, (read)->turn), __VA_ARGS__)

/* The index of the name at `index` among the first `count` outcomes. */
static size_t find_outcome(const reading *read, int index, size_t count, const char *wanted) {
    lua_State *lua = read->lua;
    const char *const *names = read->play->setup->outcomes;
    int found = script_find_name(lua, index, names, count);
    if (found >= 0) return (size_t)found;
    script_fail(script_vm_of(lua)->error, script_blame_return(lua, read->turn), "turn returned %s, which is not %s.",
                script_show(lua, index).text, wanted);
    script_halt_suggesting(lua, lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : "", names, count);
}

static size_t share_win(const reading *read, int index) {
    lua_State *lua = read->lua;
    const ek_setup *setup = read->play->setup;
    int list = script_push_contents(lua, index);
    lua_Integer count = script_list_length(lua, list);
    if (count < 1)
        REFUSE(read,
               "turn returned %s. Return nothing to play on, or an outcome, or a list of at least one side that "
               "shares the win.",
               script_show(lua, index).text);
    unsigned winners = 0;
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, list, i);
        size_t side = find_outcome(read, lua_gettop(lua), setup->side_count, "a side that can share a win");
        if (winners >> side & 1)
            REFUSE(read, "turn returned a shared win that lists \"%s\" twice.", setup->outcomes[side]);
        winners |= 1U << side;
        lua_pop(lua, 1);
    }
    read->ending->sharers = winners;
    for (ek_answer skipped = count > 1 ? script_ask_roll(lua, read->play, (uint64_t)count) : 0; skipped > 0; skipped--)
        winners &= winners - 1;
    size_t winner = (size_t)__builtin_ctz(winners);
    if (count > 1 && read->play->oracle->say != NULL)
        script_narrate(&read->play->words, "The win is shared by %s, and the lot falls to %s.",
                       script_show(lua, index).text, setup->outcomes[winner]);
    return winner;
}

/* In the order of their names, so that of several faults the same one is always named. */
static void read_measures(const reading *read, int index) {
    lua_State *lua = read->lua;
    if (!lua_istable(lua, index))
        REFUSE(read, "turn returned %s as its measures. They are a table of named integers, such as {lead = 3}.",
               script_show(lua, index).text);
    int measures = script_push_contents(lua, index);
    script_keys keys;
    script_sort_keys(lua, measures, &keys);
    if (keys.count > EK_MAX_MEASURES)
        REFUSE(read, "turn returned %zu measures; the limit is %d.", keys.count, EK_MAX_MEASURES);
    ek_ending *ending = read->ending;
    for (size_t i = 0; i < keys.count; i++) {
        script_push_key(lua, &keys.keys[i]);
        if (script_name_fault(lua, -1, SCRIPT_MEASURE_NAME) != NULL)
            script_check_name(lua, lua_gettop(lua), SCRIPT_MEASURE_NAME, script_blame_return(lua, read->turn));
        lua_rawget(lua, measures);
        lua_Integer value = 0;
        if (!script_to_measure(lua, -1, &value))
            REFUSE(read, "turn returned %s for the measure \"%s\". A measure is a whole number from -2^31 to 2^31.",
                   script_show(lua, -1).text, keys.keys[i].text);
        lua_pop(lua, 1);
        ending->measures[i].name = keys.keys[i].text;
        ending->measures[i].value = value;
    }
    ending->measure_count = keys.count;
    lua_pushvalue(lua, measures);
    lua_rawseti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_ANCHOR);
}

bool script_read_ending(lua_State *lua, script_play *play, int turn, int first, ek_ending *ending) {
    const reading read = {lua, play, ending, turn};
    int returned = lua_gettop(lua) - first + 1;
    if (returned == 0) return false;
    if (!lua_toboolean(lua, first)) {
        /* Only where the script spells out the nil: `return won and side, {...}` is sound. */
        if (returned > 1 && lua_istable(lua, first + 1) && script_game_of(play->setup)->usage.returns_nil_first)
            *play->notices |= EK_NOTICE_MEASURES_IGNORED;
        return false;
    }
    if (returned > 2)
        REFUSE(&read, "turn returned %d values. Return an outcome and, if you like, one table of measures.", returned);
    ending->measure_count = ending->sharers = 0;
    if (returned == 2 && !lua_isnil(lua, first + 1)) read_measures(&read, first + 1);
    ending->outcome = lua_istable(lua, first) ? share_win(&read, first)
                                              : find_outcome(&read, first, play->setup->outcome_count,
                                                             "a side, \"draw\" or a name listed in outcomes");
    return true;
}
