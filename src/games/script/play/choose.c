/* The stack within `choose`. */
#include "games/script/play/choose.h"

#include "games/script/declare/names.h"
#include "games/script/play/play.h"
#include "games/script/play/words.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/show.h"
#include "games/script/sandbox/vm.h"
#include "games/script/state/fingerprint.h"
#include "games/script/state/flatten.h"

enum { SIDE = 1, OPTIONS, TAG, CONTENTS, STATE };

/* The strategy gets a copy of the list, so it may sort it. Gives the index of the option that it returns. */
static ek_answer follow_strategy(lua_State *lua, script_play *play, size_t strategy, lua_Integer count) {
    const char *name = play->setup->game->strategies[strategy].name;
    if (lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_STATE) != LUA_TTABLE) {
        lua_pop(lua, 1);
        lua_newtable(lua);
    }
    uint64_t before = script_fingerprint(lua, OPTIONS, STATE);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_STRATEGIES);
    lua_rawgeti(lua, -1, (lua_Integer)strategy + 1);
    int function = lua_gettop(lua);
    lua_pushvalue(lua, function);
    lua_pushvalue(lua, STATE);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, CONTENTS, i);
        lua_rawseti(lua, -2, i);
    }
    lua_pushvalue(lua, SIDE);
    lua_pushvalue(lua, TAG);
    play->caller = SCRIPT_IN_STRATEGY;
    lua_call(lua, 4, 1);
    play->caller = SCRIPT_IN_TURN;
    if (script_fingerprint(lua, OPTIONS, STATE) != before)
        script_raise_at(lua, script_function_line(lua, function),
                        "the strategy \"%s\" changed the state or an option; it may only look at them.", name);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, CONTENTS, i);
        if (lua_rawequal(lua, -1, -2)) return i - 1;
        lua_pop(lua, 1);
    }
    script_raise_at(lua, script_function_line(lua, function),
                    "the strategy \"%s\" returned %s, which is not one of the options %s. Return the option itself%s.",
                    name, script_show(lua, -1).text, script_show(lua, OPTIONS).text,
                    lua_istable(lua, -1) ? ", not a copy" : ", not its position");
}

static size_t check_side(lua_State *lua, const ek_setup *setup) {
    int side = script_find_name(lua, SIDE, setup->outcomes, setup->side_count);
    if (side >= 0) return (size_t)side;
    script_fail(script_vm_of(lua)->error, script_current_line(lua), "choose takes the name of a side first, not %s.",
                script_show(lua, SIDE).text);
    script_halt_suggesting(lua, lua_type(lua, SIDE) == LUA_TSTRING ? lua_tostring(lua, SIDE) : "", setup->outcomes,
                           setup->side_count);
}

typedef struct {
    ek_decision decision;
    script_vm *vm;
} script_decision;

static int flatten_argument(lua_State *lua) {
    script_flatten(lua, 2, lua_touserdata(lua, 1));
    return 0;
}

static lua_State *start_detail(const ek_decision *decision, ek_flat *out) {
    lua_State *lua = ((const script_decision *)decision)->vm->lua;
    lua_pushcfunction(lua, flatten_argument);
    lua_pushlightuserdata(lua, out);
    return lua;
}

static bool give_tag(const ek_decision *decision, ek_flat *out, ek_error *error) {
    lua_State *lua = start_detail(decision, out);
    lua_pushvalue(lua, TAG);
    return script_vm_call_within(script_vm_of(lua), 2, error);
}

static bool give_option(const ek_decision *decision, size_t option, ek_flat *out, ek_error *error) {
    lua_State *lua = start_detail(decision, out);
    lua_rawgeti(lua, CONTENTS, (lua_Integer)option + 1);
    return script_vm_call_within(script_vm_of(lua), 2, error);
}

static bool give_view(const ek_decision *decision, ek_flat *out, ek_error *error) {
    lua_State *lua = start_detail(decision, out);
    if (lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_STATE) == LUA_TTABLE)
        return script_vm_call_within(script_vm_of(lua), 2, error);
    lua_pop(lua, 3);
    ek_flat_add(out, (ek_flat_node){.kind = EK_FLAT_TABLE});
    return !out->failed || ek_fail_memory(error);
}

static const ek_decision_details details = {.tag = give_tag, .option = give_option, .view = give_view};

int script_call_choose(lua_State *lua) {
    script_play *play = script_play_for(lua, "choose", 3, "choose(side, {first, second})");
    if (play->caller == SCRIPT_IN_STRATEGY) SCRIPT_RAISE(lua, "a strategy may roll and spin, but not choose.");
    lua_settop(lua, TAG);
    size_t side = check_side(lua, play->setup);
    lua_Integer count = script_push_list(lua, OPTIONS, "choose", "options");
    script_decision asked = {{.side = side, .option_count = (size_t)count, .details = &details}, script_vm_of(lua)};
    ek_answer answer = script_unless_stopped(lua, play->oracle->choose(play->oracle, &asked.decision));
    if (ek_answer_is_own(answer)) answer = follow_strategy(lua, play, ek_answer_strategy(answer), count);
    lua_rawgeti(lua, CONTENTS, answer + 1);
    if (script_wants_narration(play))
        script_narrate(&play->words, "%s %s %s.", play->setup->outcomes[side], count > 1 ? "chose" : "had to choose",
                       script_show(lua, -1).text);
    return 1;
}
