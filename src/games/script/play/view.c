#include "games/script/play/view.h"

#include "games/script/diagnose/trace.h"
#include "games/script/play/play.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/meter.h"
#include "games/script/sandbox/vm.h"
#include "games/script/state/refusal.h"
#include "games/script/state/survey.h"

bool script_push_state(lua_State *lua) {
    if (lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_STATE) == LUA_TTABLE) return true;
    lua_pop(lua, 1);
    lua_newtable(lua);
    return false;
}

/* Calls the function at `function` with the two values on top of the stack, and leaves its result. */
static void call_to_look(lua_State *lua, script_play *play, const char *name, int function, int state) {
    script_caller caller = play->caller;
    script_survey before = script_take_survey(lua, state, state);
    script_meter suspended = script_meter_suspend(lua);
    lua_pushvalue(lua, function);
    lua_insert(lua, -3);
    script_trace_forget_changes(lua);
    play->caller = SCRIPT_IN_VIEW;
    lua_call(lua, 2, 1);
    play->caller = caller;
    script_charge(lua, before.entries);
    script_meter_resume(lua, &suspended);
    if (script_take_survey(lua, state, state).hash != before.hash)
        script_raise_at(lua, script_blame_change(lua, function),
                        "%s changed the state; it may only look at it. To leave something out, return a new table.",
                        name);
}

static void check_view(lua_State *lua, int function, const char *side) {
    int view = lua_gettop(lua);
    if (lua_isnil(lua, view))
        script_raise_at(lua, script_blame_return(lua, function),
                        "view returned nothing for \"%s\". Return what that side can see, or {} if that is nothing.",
                        side);
    script_survey survey = script_take_survey(lua, view, view);
    if (survey.misfit || survey.shared || survey.too_deep)
        script_check_view(lua, view, script_blame_misfit(lua, function, view));
}

void script_push_view(lua_State *lua, script_play *play, size_t side) {
    script_need_stack(lua, LUA_MINSTACK);
    if (!script_push_state(lua) || !play->setup->game->traits.has_views) return;
    int state = lua_gettop(lua), function = state + 1;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_VIEW);
    lua_pushvalue(lua, state);
    lua_pushstring(lua, play->setup->outcomes[side]);
    call_to_look(lua, play, "view", function, state);
    check_view(lua, function, play->setup->outcomes[side]);
    lua_replace(lua, state);
    lua_settop(lua, state);
}

void script_push_twin(lua_State *lua, script_play *play) {
    script_need_stack(lua, LUA_MINSTACK);
    int option = lua_gettop(lua), state = option + 1, function = option + 2;
    script_push_state(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_TWIN);
    lua_pushvalue(lua, option);
    lua_pushvalue(lua, state);
    call_to_look(lua, play, "twin", function, state);
    lua_replace(lua, option);
    lua_settop(lua, option);
}
