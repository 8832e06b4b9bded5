#include "games/script/play/instance.h"

#include <stdlib.h>
#include <string.h>

#include "games/script/diagnose/answers.h"
#include "games/script/diagnose/explain.h"
#include "games/script/diagnose/trace.h"
#include "games/script/load/interpreters.h"
#include "games/script/load/program.h"
#include "games/script/play/ending.h"
#include "games/script/play/play.h"
#include "games/script/play/view.h"
#include "games/script/play/words.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/locals.h"
#include "games/script/sandbox/meter.h"
#include "games/script/sandbox/show.h"
#include "games/script/sandbox/vm.h"
#include "games/script/state/codec.h"
#include "games/script/state/convert.h"
#include "games/script/state/decode.h"
#include "games/script/state/encode.h"
#include "games/script/state/flatten.h"
#include "games/script/state/refusal.h"

enum { LARGE_STATE = 512 }; /* bytes, past which encoding takes long enough to look at the clock */

typedef struct {
    ek_instance instance;
    script_vm *vm;
    bool saves; /* the state has been saved before, so each turn may as well encode it in order */
    bool in_setup, ended;
    ek_ending *ending; /* of the step in progress */
    script_trace trace;
    script_play play;
} script_instance;

static script_instance *instance_of(script_play *play) {
    return (script_instance *)((char *)play - offsetof(script_instance, play));
}

static script_instance *instance_playing(lua_State *lua) { return instance_of(script_vm_of(lua)->play); }

static void complete_look_error(script_play *play, const script_look *look, ek_error *error);

static ek_instance *open_instance(const ek_setup *setup, const ek_lineup *lineup, const ek_budget *budget,
                                  ek_error *error) {
    (void)lineup;
    script_instance *instance = malloc(sizeof *instance);
    if (instance == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    instance->instance = (ek_instance){.setup = setup};
    instance->play.setup = setup;
    instance->play.notices = &instance->instance.notices;
    instance->play.complete_look_error = complete_look_error;
    instance->play.failed_look = NULL;
    instance->saves = false;
    instance->vm = script_borrow_vm(setup, budget, error);
    if (instance->vm == NULL) {
        free(instance);
        return NULL;
    }
    instance->trace = (script_trace){0};
    instance->vm->trace = &instance->trace;
    return &instance->instance;
}

/* Never raises, since the slots exist. */
static void drop_state(script_vm *vm) {
    vm->codec->snapshot.live = false;
    lua_pushboolean(vm->lua, false);
    lua_rawseti(vm->lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_STATE);
}

static void close_instance(ek_instance *base) {
    script_instance *instance = (script_instance *)base;
    drop_state(instance->vm);
    script_give_back_vm(base->setup, instance->vm);
    free(instance);
}

/* The stack within a step. What the function returns comes after these. */
enum { FUNCTION = 1, STATE };

static void check_what_changed(lua_State *lua, const char *after) {
    script_vm *vm = script_vm_of(lua);
    script_check_locals(lua);
    if (!script_state_encode(lua, STATE, instance_playing(lua)->saves))
        script_state_refuse(lua, STATE, script_blame_misfit(lua, FUNCTION, STATE), after);
    if (vm->codec->snapshot.size > LARGE_STATE) script_meter_check(lua);
}

static int run_setup(lua_State *lua) {
    lua_settop(lua, 0);
    script_trace_start(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_SETUP);
    lua_pushvalue(lua, FUNCTION);
    lua_call(lua, 0, 1);
    if (!lua_istable(lua, STATE))
        script_raise_at(lua, script_blame_return(lua, FUNCTION), "setup must return the first state, a table, not %s.",
                        script_show(lua, STATE).text);
    check_what_changed(lua, "setup");
    lua_rawseti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_STATE);
    return 0;
}

/* The meter cannot see the state's strings being made, since that was in an earlier run. */
static void start_from_state(lua_State *lua) {
    script_vm *vm = script_vm_of(lua);
    if (vm->codec->snapshot.longest > vm->meter.longest) vm->meter.longest = vm->codec->snapshot.longest;
    script_trace_start(lua);
}

static int run_turn(lua_State *lua) {
    lua_settop(lua, 0);
    start_from_state(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_TURN);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_STATE);
    lua_pushvalue(lua, FUNCTION);
    lua_pushvalue(lua, STATE);
    lua_call(lua, 1, LUA_MULTRET);
    if (lua_gettop(lua) > STATE) {
        script_need_stack(lua, LUA_MINSTACK);
        script_instance *instance = instance_playing(lua);
        instance->ended = script_read_ending(lua, &instance->play, FUNCTION, STATE + 1, instance->ending);
        lua_settop(lua, STATE);
    }
    check_what_changed(lua, "turn");
    return 0;
}

static void start_step(script_instance *instance, ek_oracle *oracle, ek_ending *ending) {
    script_play *play = &instance->play;
    play->oracle = oracle;
    play->caller = SCRIPT_IN_TURN;
    play->answers.count = 0;
    script_words_clear(&play->words);
    instance->ending = ending;
    instance->ended = instance->trace.wanted = false;
    instance->vm->play = play;
}

static int restore_snapshot(lua_State *lua) {
    script_snapshot snapshot = script_vm_of(lua)->codec->snapshot;
    if (!script_state_decode(lua, snapshot.bytes, snapshot.size)) script_halt(lua, EK_STEP_STOPPED);
    return 0;
}

static int show_state_in_error(lua_State *lua) {
    ek_error *error = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_STATE);
    script_show_in(lua, -1, error->state, sizeof error->state);
    return 0;
}

/* Undoes a run that failed: the state is the one before it, or none for `setup`. */
static bool rewind_step(script_vm *vm, bool in_setup) {
    ek_error ignored;
    script_restore_locals(vm->lua);
    drop_state(vm);
    script_heap_trim(vm->lua);
    return in_setup || script_vm_run(vm, restore_snapshot, NULL, &ignored) == EK_STEP_PLAYING;
}

/* Runs `work` again, with the same answers and a trace, for the same fault with a better line. */
static void trace_fault(script_instance *instance, lua_CFunction work, void *context, ek_error *error) {
    script_vm *vm = instance->vm;
    const ek_oracle *original = instance->play.oracle;
    script_repeater repeater =
        script_repeat_answers(&instance->play.answers, original != NULL ? original : &(ek_oracle){0});
    ek_error traced;
    start_step(instance, &repeater.oracle, instance->ending);
    instance->trace.on = true;
    if (script_vm_run(vm, work, context, &traced) == EK_STEP_FAILED && traced.code == EK_BAD_SCRIPT &&
        strcmp(script_fault_cause(&traced), script_fault_cause(error)) == 0)
        *error = traced;
    instance->trace.on = false;
    instance->play.oracle = NULL;
    vm->play = NULL;
}

/* Completes the error of a run of `work`. The fault itself matters more than any failure in doing so. */
static void complete_error(script_instance *instance, lua_CFunction work, void *context, ek_error *error) {
    script_vm *vm = instance->vm;
    bool in_setup = work == run_setup, rewound = rewind_step(vm, in_setup);
    if (error->code == EK_BAD_SCRIPT && rewound) {
        if (instance->trace.wanted) {
            trace_fault(instance, work, context, error);
            rewound = rewind_step(vm, in_setup);
        }
        script_explain_fault(vm, script_game_of(instance->instance.setup), error);
        ek_error ignored;
        if (rewound && !in_setup) script_vm_run(vm, show_state_in_error, error, &ignored);
    }
}

static ek_step run_step(script_instance *instance, bool in_setup, ek_oracle *oracle, ek_ending *ending,
                        ek_error *error) {
    script_vm *vm = instance->vm;
    start_step(instance, oracle, ending);
    instance->in_setup = in_setup;
    vm->codec->snapshot.live = false;
    ek_step step = script_vm_run(vm, in_setup ? run_setup : run_turn, NULL, error);
    vm->play = NULL;
    if (step == EK_STEP_STOPPED) script_restore_locals(vm->lua);
    if (step == EK_STEP_FAILED) complete_error(instance, in_setup ? run_setup : run_turn, NULL, error);
    if (step != EK_STEP_PLAYING) return step;
    if (oracle->say != NULL) script_speak(&instance->play.words, oracle, in_setup);
    return instance->ended ? EK_STEP_ENDED : EK_STEP_PLAYING;
}

static ek_step begin(ek_instance *base, ek_oracle *oracle, ek_ending *ending, ek_error *error) {
    script_instance *instance = (script_instance *)base;
    drop_state(instance->vm);
    return run_step(instance, true, oracle, ending, error);
}

static ek_step turn(ek_instance *base, ek_oracle *oracle, ek_ending *ending, ek_error *error) {
    return run_step((script_instance *)base, false, oracle, ending, error);
}

/* The state has passed this walk already. */
static int order_snapshot(lua_State *lua) {
    if (lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_STATE) == LUA_TTABLE)
        script_state_encode(lua, lua_gettop(lua), true);
    return 0;
}

static bool save(ek_instance *base, ek_bytes *out, ek_error *error) {
    script_instance *instance = (script_instance *)base;
    script_vm *vm = instance->vm;
    instance->saves = true;
    if (!vm->codec->snapshot.ordered && script_vm_run(vm, order_snapshot, NULL, error) != EK_STEP_PLAYING) return false;
    ek_bytes_add(out, vm->codec->snapshot.bytes, vm->codec->snapshot.size);
    return !out->failed || ek_fail_memory(error);
}

static int run_load(lua_State *lua) {
    const script_snapshot *saved = lua_touserdata(lua, 1);
    if (!script_state_decode(lua, saved->bytes, saved->size)) {
        ek_fail(script_vm_of(lua)->error, EK_INTERNAL, NULL, "A saved state of the script is malformed.");
        script_halt(lua, EK_STEP_FAILED);
    }
    return 0;
}

static bool load(ek_instance *base, const uint8_t *state, size_t size, ek_error *error) {
    script_snapshot saved = {.bytes = state, .size = size};
    script_vm *vm = ((script_instance *)base)->vm;
    return script_vm_run(vm, run_load, &saved, error) == EK_STEP_PLAYING;
}

/* The step is still running and may go on, so a second interpreter starts from the same state and does the work. */
static void complete_look_error(script_play *play, const script_look *look, ek_error *error) {
    const script_instance *running = instance_of(play);
    const script_snapshot *start = &running->vm->codec->snapshot;
    ek_error ignored;
    ek_ending ending;
    script_instance *second = (script_instance *)open_instance(play->setup, NULL, running->vm->budget, &ignored);
    if (second == NULL) return;
    if (running->in_setup || load(&second->instance, start->bytes, start->size, &ignored)) {
        second->play.oracle = play->oracle;
        second->play.answers = play->answers;
        second->play.failed_look = look;
        second->ending = &ending;
        second->trace.wanted = running->trace.wanted;
        complete_error(second, running->in_setup ? run_setup : run_turn, NULL, error);
    }
    close_instance(&second->instance);
}

typedef struct {
    ek_arena *arena;
    ek_value *parent;
    const char *name;
} value_place;

static int convert_state(lua_State *lua) {
    const value_place *place = lua_touserdata(lua, 1);
    script_converter converter = script_converter_open(place->arena);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_STATE);
    ek_value *state = script_convert(lua, -1, &converter, place->parent, place->name);
    if (state != NULL && state->kind == EK_LIST && state->count == 0) state->kind = EK_OBJECT;
    return 0;
}

static bool show_state(ek_instance *base, ek_arena *arena, ek_value *parent, const char *name, ek_error *error) {
    value_place place = {arena, parent, name};
    if (script_vm_run(((script_instance *)base)->vm, convert_state, &place, error) != EK_STEP_PLAYING) return false;
    return !arena->failed || ek_fail_memory(error);
}

typedef struct {
    size_t side;
    ek_flat *out;
} view_request;

static int flatten_view(lua_State *lua) {
    const view_request *request = lua_touserdata(lua, 1);
    start_from_state(lua);
    script_push_view(lua, script_vm_of(lua)->play, request->side);
    script_check_locals(lua);
    script_flatten(lua, -1, request->out);
    return 0;
}

static bool view(ek_instance *base, size_t side, ek_flat *out, ek_error *error) {
    script_instance *instance = (script_instance *)base;
    script_vm *vm = instance->vm;
    view_request request = {side, out};
    start_step(instance, NULL, NULL);
    ek_step step = script_vm_run(vm, flatten_view, &request, error);
    vm->play = NULL;
    if (step == EK_STEP_FAILED) complete_error(instance, flatten_view, &request, error);
    return step == EK_STEP_PLAYING;
}

void script_set_instance_functions(ek_game *game) {
    game->open_instance = open_instance;
    game->close_instance = close_instance;
    game->begin = begin;
    game->turn = turn;
    game->save = save;
    game->load = load;
    game->show_state = show_state;
    game->view = view;
}

script_meter *script_instance_meter(ek_instance *instance) { return &((script_instance *)instance)->vm->meter; }
