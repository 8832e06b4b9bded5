/* The stack within `choose`. */
#include "games/script/play/choose.h"

#include "games/script/declare/names.h"
#include "games/script/diagnose/trace.h"
#include "games/script/play/play.h"
#include "games/script/play/view.h"
#include "games/script/play/words.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/limits.h"
#include "games/script/sandbox/meter.h"
#include "games/script/sandbox/show.h"
#include "games/script/sandbox/vm.h"
#include "games/script/state/flatten.h"
#include "games/script/state/survey.h"

enum { SIDE = 1, OPTIONS, TAG, CONTENTS, STATE };

typedef struct {
    ek_decision decision;
    lua_State *lua;
} script_decision;

/* The oracle calls the details in the middle of `choose`, and must not be jumped over. So each is worked out by one of
 * these under protection, from the ek_flat to fill and one more argument. */
static int flatten_value(lua_State *lua) {
    script_flatten(lua, 2, lua_touserdata(lua, 1));
    return 0;
}

static int flatten_view(lua_State *lua) {
    script_push_view(lua, script_vm_of(lua)->play, (size_t)lua_tointeger(lua, 2));
    script_flatten(lua, -1, lua_touserdata(lua, 1));
    return 0;
}

static int flatten_twin(lua_State *lua) {
    script_push_flat(lua, lua_touserdata(lua, 2));
    script_push_twin(lua, script_vm_of(lua)->play);
    script_flatten(lua, -1, lua_touserdata(lua, 1));
    return 0;
}

static lua_State *start_detail(const ek_decision *decision, lua_CFunction flatten, ek_flat *out) {
    lua_State *lua = ((const script_decision *)decision)->lua;
    lua_pushcfunction(lua, flatten);
    lua_pushlightuserdata(lua, out);
    return lua;
}

/* `option` is the one whose twin is wanted, if any. */
static bool finish_detail(const ek_decision *decision, const ek_flat_node *option, ek_error *error) {
    script_vm *vm = script_vm_of(((const script_decision *)decision)->lua);
    script_play *play = vm->play;
    bool done = script_vm_call_within(vm, 2, error);
    play->caller = SCRIPT_IN_TURN;
    if (!done && error->code == EK_BAD_SCRIPT)
        play->complete_look_error(play, &(script_look){play->answers.count, decision->side, option}, error);
    return done;
}

static bool give_tag(const ek_decision *decision, ek_flat *out, ek_error *error) {
    lua_pushvalue(start_detail(decision, flatten_value, out), TAG);
    return finish_detail(decision, NULL, error);
}

static bool give_option(const ek_decision *decision, size_t option, ek_flat *out, ek_error *error) {
    lua_rawgeti(start_detail(decision, flatten_value, out), CONTENTS, (lua_Integer)option + 1);
    return finish_detail(decision, NULL, error);
}

static bool give_view(const ek_decision *decision, ek_flat *out, ek_error *error) {
    lua_pushinteger(start_detail(decision, flatten_view, out), (lua_Integer)decision->side);
    return finish_detail(decision, NULL, error);
}

static bool give_twin(const ek_decision *decision, const ek_flat_node *option, ek_flat *out, ek_error *error) {
    lua_pushlightuserdata(start_detail(decision, flatten_twin, out), (void *)option);
    return finish_detail(decision, option, error);
}

/* Without protection this time, so that the fault is the step's own. */
static void repeat_look(lua_State *lua, script_play *play, const script_look *look) {
    if (look->option == NULL) {
        script_push_view(lua, play, look->side);
    } else {
        script_push_flat(lua, look->option);
        script_push_twin(lua, play);
    }
    lua_pop(lua, 1);
}

static const ek_decision_details details = {
    .tag = give_tag, .option = give_option, .view = give_view, .twin = give_twin};

/* Of the options, the tag and the state. */
static uint64_t fingerprint(lua_State *lua) {
    script_survey survey = script_take_survey(lua, OPTIONS, STATE);
    if (survey.too_deep) SCRIPT_RAISE(lua, "a strategy is given tables nested more than %d deep.", SCRIPT_MAX_DEPTH);
    script_charge(lua, survey.entries);
    return survey.hash;
}

/* A copy of the list, so that the strategy may sort it, without the options that are banned. */
static void push_offered(lua_State *lua, ek_oracle *oracle, size_t count) {
    lua_createtable(lua, (int)count, 0);
    lua_Integer offered = 0;
    for (size_t i = 0; i < count; i++) {
        if (oracle->offers != NULL && !script_take_answer(lua, oracle->offers(oracle, i))) continue;
        lua_rawgeti(lua, CONTENTS, (lua_Integer)i + 1);
        lua_rawseti(lua, -2, ++offered);
    }
}

/* The index of the option on top of the stack, or -1. */
static ek_answer find_option(lua_State *lua, size_t count) {
    for (ek_answer i = 0; i < (ek_answer)count; i++) {
        lua_rawgeti(lua, CONTENTS, i + 1);
        bool found = lua_rawequal(lua, -1, -2);
        lua_pop(lua, 1);
        if (found) return i;
    }
    return -1;
}

static ek_answer follow_strategy(lua_State *lua, script_play *play, size_t strategy, const ek_decision *decision) {
    const char *name = play->setup->game->strategies[strategy].name;
    script_push_state(lua);
    uint64_t before = fingerprint(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_STRATEGIES);
    lua_rawgeti(lua, -1, (lua_Integer)strategy + 1);
    int function = lua_gettop(lua);
    lua_pushvalue(lua, function);
    script_push_view(lua, play, decision->side);
    push_offered(lua, play->oracle, decision->option_count);
    lua_pushvalue(lua, SIDE);
    lua_pushvalue(lua, TAG);
    script_trace_forget_changes(lua);
    play->caller = SCRIPT_IN_STRATEGY;
    lua_call(lua, 4, 1);
    play->caller = SCRIPT_IN_TURN;
    if (fingerprint(lua) != before)
        script_raise_at(lua, script_blame_change(lua, function),
                        "the strategy \"%s\" changed the state or an option; it may only look at them.", name);
    ek_answer option = find_option(lua, decision->option_count);
    if (option < 0)
        script_raise_at(
            lua, script_blame_return(lua, function),
            "the strategy \"%s\" returned %s, which is not one of the options %s. Return the option itself%s.", name,
            script_show(lua, -1).text, script_show(lua, OPTIONS).text,
            lua_istable(lua, -1) ? ", not a copy" : ", not its position");
    lua_settop(lua, CONTENTS);
    if (play->oracle->confirm == NULL) return option;
    return script_take_answer(lua, play->oracle->confirm(play->oracle, decision, (size_t)option));
}

static size_t check_side(lua_State *lua, const ek_setup *setup) {
    int side = script_find_name(lua, SIDE, setup->outcomes, setup->side_count);
    if (side >= 0) return (size_t)side;
    script_fail(script_vm_of(lua)->error, script_current_line(lua), "choose takes the name of a side first, not %s.",
                script_show(lua, SIDE).text);
    script_halt_suggesting(lua, lua_type(lua, SIDE) == LUA_TSTRING ? lua_tostring(lua, SIDE) : "", setup->outcomes,
                           setup->side_count);
}

int script_call_choose(lua_State *lua) {
    script_play *play = script_play_for(lua, "choose", 3, "choose(side, {first, second})");
    if (play->caller == SCRIPT_IN_STRATEGY) SCRIPT_RAISE(lua, "a strategy may roll and spin, but not choose.");
    lua_settop(lua, TAG);
    size_t side = check_side(lua, play->setup);
    lua_Integer count = script_push_list(lua, OPTIONS, "choose", "options");
    if (play->failed_look != NULL && play->failed_look->answer_count == play->answers.count)
        repeat_look(lua, play, play->failed_look);
    script_decision asked = {{.side = side, .option_count = (size_t)count, .details = &details}, lua};
    ek_answer answer = script_take_answer(lua, play->oracle->choose(play->oracle, &asked.decision));
    if (ek_answer_is_own(answer)) answer = follow_strategy(lua, play, ek_answer_strategy(answer), &asked.decision);
    lua_rawgeti(lua, CONTENTS, answer + 1);
    if (script_wants_narration(play))
        script_narrate(&play->words, "%s %s %s.", play->setup->outcomes[side], count > 1 ? "chose" : "had to choose",
                       script_show(lua, -1).text);
    return 1;
}
