#include "games/script/compile/compile.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "games/script/compile/play/handback.h"
#include "games/script/compile/play/looks.h"
#include "games/script/compile/play/steps.h"
#include "games/script/compile/state/flatten.h"
#include "games/script/compile/state/load.h"
#include "games/script/compile/state/save.h"
#include "games/script/compile/tiering.h"
#include "games/script/load/interpreters.h"

enum { STEPS_BETWEEN_CLOCKS = 64, MOST_STEPS_TO_REPLAY = 10000 };

typedef struct {
    dual_instance dual;
    const ek_game *lua;
    compile_setup *tiers;
    ek_bytes spare;   /* the next checkpoint */
    heap_copy loaded; /* of the checkpoint */
    bool stale_heap;  /* the state is to be loaded from the checkpoint, before the next turn */
    size_t live;      /* bytes of heap after the last load */
    bool played;
    unsigned lua_steps;
    double lua_seconds, clocked, clocked_at; /* the last two in CPU time and in real time */
} script_instance;

static ek_instance *open_instance(const ek_setup *setup, const ek_lineup *lineup, const ek_budget *budget,
                                  ek_error *error) {
    compile_setup *tiers = ((const script_setup *)setup)->compiled;
    if (!tiering_prepare(tiers, budget, error)) return NULL;
    script_instance *self = malloc(sizeof *self);
    if (self == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    *self = (script_instance){.dual = {.instance.setup = setup, .lineup = lineup, .budget = budget},
                              .lua = &script_game_of(setup)->interpreted,
                              .tiers = tiers};
    return &self->dual.instance;
}

static void start_clock(script_instance *self) {
    self->clocked = ek_thread_seconds();
    self->clocked_at = ek_now();
}

/* The units to come are taken to be like this one. An instance may have moved to a thread with another clock. */
static void note_time(script_instance *self, bool closing) {
    const ek_budget *budget = self->dual.budget;
    double seconds = fmin(fmax(ek_thread_seconds() - self->clocked, 0), ek_now() - self->clocked_at);
    self->lua_seconds += seconds;
    double ahead = budget->repeats > 0 ? self->lua_seconds * fmax(budget->repeats - closing, 0) : -1;
    tiering_note_time(self->tiers, seconds, ahead, budget);
    start_clock(self);
}

static void close_instance(ek_instance *instance) {
    script_instance *self = (script_instance *)instance;
    if (self->dual.interpreted != NULL) self->lua->close_instance(self->dual.interpreted);
    if (self->lua_steps > 0 && tiering_is_open(self->tiers)) note_time(self, true);
    if (self->dual.machine != NULL) tiering_give_back_machine(self->tiers, self->dual.machine);
    ek_bytes_free(&self->dual.checkpoint);
    ek_bytes_free(&self->spare);
    ek_bytes_free(&self->loaded.heap);
    free(self);
}

static ek_step step_in_lua(script_instance *self, bool begins, ek_oracle *oracle, ek_ending *ending, ek_error *error) {
    if (!dual_open_interpreter(&self->dual, error)) return EK_STEP_FAILED;
    if (self->lua_steps++ == 0 && tiering_is_open(self->tiers)) start_clock(self);
    if (self->lua_steps % STEPS_BETWEEN_CLOCKS == 0 && tiering_is_open(self->tiers)) note_time(self, false);
    ek_instance *lua = self->dual.interpreted;
    ek_step step = (begins ? self->lua->begin : self->lua->turn)(lua, oracle, ending, error);
    self->dual.instance.notices |= lua->notices;
    return step;
}

/* Clears the machine for a new game, if there is one to be had. */
static bool start_in_machine(script_instance *self) {
    dual_instance *dual = &self->dual;
    if (dual->machine == NULL) dual->machine = tiering_borrow_machine(self->tiers, dual->budget);
    dual->in_machine = dual->machine != NULL;
    if (!dual->in_machine) return false;
    dual->machine->instance = &dual->instance;
    dual->machine->budget = dual->budget;
    dual->machine->lineup = dual->lineup;
    steps_clear(dual->machine);
    dual->steps = self->live = 0;
    self->stale_heap = false;
    return true;
}

static void load_checkpoint(script_instance *self) {
    machine *m = self->dual.machine;
    load_state(m, self->dual.checkpoint.data, self->dual.checkpoint.size);
    self->live = machine_heap_used(m);
    self->stale_heap = false;
}

/* Saving and loading again is the garbage collector. The heap stays until the next turn, for the ending's sake. */
static __attribute__((noinline)) void make_checkpoint(script_instance *self) {
    dual_instance *dual = &self->dual;
    self->spare.size = 0;
    save_state(dual->machine, &self->spare);
    ek_bytes old = dual->checkpoint;
    dual->checkpoint = self->spare;
    self->spare = old;
    dual->steps = dual->machine->answer_count = self->loaded.heap.size = 0;
    self->stale_heap = true;
}

static inline bool play_step(script_instance *self, bool begins, ek_oracle *oracle, ek_ending *ending) {
    machine *m = self->dual.machine;
    bool ended = false;
    if (RT_RARELY(self->stale_heap)) {
        steps_clear(m);
        load_checkpoint(self);
    }
    if (begins)
        steps_begin(m, oracle);
    else
        ended = steps_turn(m, oracle, ending);
    if (RT_RARELY(steps_need_checkpoint(m, self->live) || self->dual.steps >= MOST_STEPS_TO_REPLAY))
        make_checkpoint(self);
    else
        self->dual.steps++;
    if (RT_RARELY(!self->played)) tiering_note_compiled_play(self->tiers);
    self->played = true;
    return ended;
}

static ek_step recover(script_instance *self, ek_oracle *oracle, ek_ending *ending, ek_error *error) {
    const machine *m = self->dual.machine;
    if (m->halt != HALT_HANDED_BACK) return m->halt == HALT_STOPPED ? EK_STEP_STOPPED : EK_STEP_FAILED;
    ek_step step = handback_step(&self->dual, oracle, ending, error);
    if (step == EK_STEP_PLAYING || step == EK_STEP_ENDED)
        tiering_note_hand_back(self->tiers, m->line, hand_back_words(m->reason));
    return step;
}

static ek_step step_in_machine(script_instance *self, bool begins, ek_oracle *oracle, ek_ending *ending,
                               ek_error *error) {
    jmp_buf escape;
    self->dual.machine->escape = &escape;
    self->dual.machine->error = error;
    if (_setjmp(escape) != 0) return recover(self, oracle, ending, error);
    return play_step(self, begins, oracle, ending) ? EK_STEP_ENDED : EK_STEP_PLAYING;
}

static ek_step finish_in_machine(script_instance *self, ek_oracle *oracle, ek_plain_play *play, ek_ending *ending,
                                 ek_error *error) {
    jmp_buf escape;
    self->dual.machine->escape = &escape;
    self->dual.machine->error = error;
    if (_setjmp(escape) != 0) return recover(self, oracle, ending, error);
    while (play->turns < play->max_turns) {
        play->turns++;
        if (play_step(self, false, oracle, ending)) return EK_STEP_ENDED;
    }
    return EK_STEP_PLAYING;
}

/* Only Lua narrates. */
static ek_step begin(ek_instance *instance, ek_oracle *oracle, ek_ending *ending, ek_error *error) {
    script_instance *self = (script_instance *)instance;
    self->dual.checkpoint.size = 0;
    self->dual.in_machine = oracle->say == NULL && start_in_machine(self);
    return (self->dual.in_machine ? step_in_machine : step_in_lua)(self, true, oracle, ending, error);
}

static ek_step turn(ek_instance *instance, ek_oracle *oracle, ek_ending *ending, ek_error *error) {
    script_instance *self = (script_instance *)instance;
    if (RT_RARELY(self->dual.in_machine && oracle->say != NULL) && !handback_catch_up(&self->dual, error))
        return EK_STEP_FAILED;
    return (self->dual.in_machine ? step_in_machine : step_in_lua)(self, false, oracle, ending, error);
}

static ek_step finish(ek_instance *instance, ek_oracle *oracle, ek_plain_play *play, ek_ending *ending,
                      ek_error *error) {
    script_instance *self = (script_instance *)instance;
    ek_step step = EK_STEP_PLAYING;
    if (self->dual.in_machine) {
        self->dual.machine->plain = play;
        step = finish_in_machine(self, oracle, play, ending, error);
        self->dual.machine->plain = NULL;
    }
    for (; step == EK_STEP_PLAYING && play->turns < play->max_turns; play->turns++) {
        if (self->lua_steps % STEPS_BETWEEN_CLOCKS == 0 && !ek_budget_check(self->dual.budget, error))
            return EK_STEP_FAILED;
        step = step_in_lua(self, false, oracle, ending, error);
    }
    return step;
}

typedef struct {
    enum { SAVE, LOAD, VIEW } kind;
    ek_bytes *saved;
    size_t side;
    ek_flat *seen;
} state_operation;

/* Between turns. False if the machine gives it up, for whatever cause: Lua then finds the same. */
static bool operate(script_instance *self, const state_operation *work, ek_error *error) {
    machine *m = self->dual.machine;
    jmp_buf escape;
    m->escape = &escape;
    m->error = error;
    if (_setjmp(escape) != 0) return false;
    if (work->kind == SAVE) save_state(m, work->saved);
    if (work->kind == LOAD) load_checkpoint(self);
    if (work->kind == VIEW) flatten_word(m, look_at_view(m, work->side), work->seen);
    return true;
}

static bool in_lua(script_instance *self, ek_error *error) {
    return self->dual.in_machine ? handback_catch_up(&self->dual, error) : dual_open_interpreter(&self->dual, error);
}

static bool save(ek_instance *instance, ek_bytes *out, ek_error *error) {
    script_instance *self = (script_instance *)instance;
    size_t before = out->size;
    if (self->dual.in_machine && operate(self, &(state_operation){.kind = SAVE, .saved = out}, error)) return true;
    out->size = before;
    return in_lua(self, error) && self->lua->save(self->dual.interpreted, out, error);
}

static bool load_in_machine(script_instance *self, const uint8_t *state, size_t size, ek_error *error) {
    ek_bytes *checkpoint = &self->dual.checkpoint;
    if (size > 0 && size == checkpoint->size && memcmp(state, checkpoint->data, size) == 0 &&
        load_from_copy(self->dual.machine, &self->loaded)) {
        self->live = self->loaded.heap.size;
        return true;
    }
    checkpoint->size = 0;
    ek_bytes_add(checkpoint, state, size);
    if (checkpoint->failed || !operate(self, &(state_operation){.kind = LOAD}, error)) return false;
    load_keep_copy(self->dual.machine, &self->loaded);
    return true;
}

static bool load(ek_instance *instance, const uint8_t *state, size_t size, ek_error *error) {
    script_instance *self = (script_instance *)instance;
    if (start_in_machine(self) && load_in_machine(self, state, size, error)) return true;
    ek_bytes_free(&self->dual.checkpoint);
    self->dual.in_machine = false;
    return in_lua(self, error) && self->lua->load(self->dual.interpreted, state, size, error);
}

static bool view(ek_instance *instance, size_t side, ek_flat *out, ek_error *error) {
    script_instance *self = (script_instance *)instance;
    size_t before = out->count;
    if (self->dual.in_machine && operate(self, &(state_operation){.kind = VIEW, .side = side, .seen = out}, error))
        return true;
    out->count = before;
    return in_lua(self, error) && self->lua->view(self->dual.interpreted, side, out, error);
}

static bool show_state(ek_instance *instance, ek_arena *arena, ek_value *parent, const char *name, ek_error *error) {
    script_instance *self = (script_instance *)instance;
    return in_lua(self, error) && self->lua->show_state(self->dual.interpreted, arena, parent, name, error);
}

static bool open_setup(ek_setup *setup, ek_value *rules, const ek_budget *budget, ek_error *error) {
    const script_game *script = script_game_of(setup);
    compile_setup *tiers = ((script_setup *)setup)->compiled = tiering_open(setup, script->history);
    if (tiers == NULL) return ek_fail_memory(error);
    if (script->interpreted.open(setup, rules, budget, error)) return true;
    tiering_close(tiers);
    return false;
}

static void close_setup(ek_setup *setup) {
    tiering_close(((script_setup *)setup)->compiled);
    script_game_of(setup)->interpreted.close(setup);
}

static ek_compilation compilation(const ek_setup *setup) {
    return tiering_report(((const script_setup *)setup)->compiled);
}

void compile_wrap(script_game *script) {
    ek_game *game = &script->game;
    script->interpreted = *game;
    script->history = tiering_new_history(&script->arena);
    if (script->history == NULL) return;
    game->open = open_setup;
    game->close = close_setup;
    game->open_instance = open_instance;
    game->close_instance = close_instance;
    game->begin = begin;
    game->turn = turn;
    game->finish = finish;
    game->save = save;
    game->load = load;
    game->view = view;
    game->show_state = show_state;
    game->compilation = compilation;
}
