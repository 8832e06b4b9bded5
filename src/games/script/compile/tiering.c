#include "games/script/compile/tiering.h"

#include <pthread.h>
#include <stdlib.h>

#include "games/script/compile/native/cache.h"
#include "games/script/compile/play/steps.h"
#include "games/script/compile/read/copy.h"
#include "games/script/compile/runtime/borrowed.h"
#include "games/script/compile/runtime/image.h"
#include "games/script/compile/settings.h"
#include "games/script/load/interpreters.h"

enum { SPARE_MACHINES = 16 };

static const double seconds_before_translating = 0.004, idle_seconds = 0.5;

/* The C compiler's time, roughly. Lua plays for as long again while it runs. */
static const double build_seconds = 0.08, build_seconds_per_instruction = 0.0006;

struct compile_history {
    _Atomic uint64_t lua_microseconds;
    _Atomic double translation_seconds; /* the last time */
};

typedef enum { UNTRANSLATED, TRANSLATING, TRANSLATED, READY, LUA_ONLY } stage;

struct compile_setup {
    const ek_setup *setup;
    compile_history *history;
    _Atomic stage stage;
    atomic_bool played, build_requested;
    _Atomic(machine *) spares[SPARE_MACHINES];

    pthread_mutex_t lock;           /* for these, and the step from TRANSLATED */
    double lua_seconds, last_noted; /* the second is on the real clock */
    int line;
    const char *reason;

    /* Written while TRANSLATING, by the one thread that does. */
    ek_arena arena;
    ek_account account;
    machine *frozen; /* holds the image's values */
    machine_image image;
    code_module *module;
    double build_seconds;
};

compile_history *tiering_new_history(ek_arena *arena) { return ek_arena_alloc(arena, 1, sizeof(compile_history)); }

compile_setup *tiering_open(const ek_setup *setup, compile_history *history) {
    compile_setup *tiers = calloc(1, sizeof *tiers);
    if (tiers == NULL) return NULL;
    tiers->setup = setup;
    tiers->history = history;
    tiers->stage = ek_compile_current_settings().mode == EK_COMPILE_OFF ? LUA_ONLY : UNTRANSLATED;
    pthread_mutex_init(&tiers->lock, NULL);
    return tiers;
}

static void drop_translation(compile_setup *tiers) {
    machine_free(tiers->frozen);
    tiers->frozen = NULL;
    ek_arena_free(&tiers->arena);
    ek_account_close(&tiers->account);
}

void tiering_close(compile_setup *tiers) {
    if (tiers == NULL) return;
    for (size_t i = 0; i < SPARE_MACHINES; i++) machine_free(tiers->spares[i]);
    drop_translation(tiers);
    cache_release(tiers->module);
    pthread_mutex_destroy(&tiers->lock);
    free(tiers);
}

void tiering_note_hand_back(compile_setup *tiers, int line, const char *reason) {
    pthread_mutex_lock(&tiers->lock);
    if (tiers->reason == NULL) {
        tiers->line = line;
        tiers->reason = reason;
    }
    pthread_mutex_unlock(&tiers->lock);
}

static const char *translate_world(compile_setup *tiers, frozen_world *world, const ek_budget *budget, int *line) {
    static const char no_memory[] = "there was no memory to compile it";
    translation translated;
    ek_error ignored;
    const char *reason = compile_translate(world, &tiers->arena, &translated);
    *line = translated.line;
    tiers->account = ek_account_open(budget, SIZE_MAX, "The script");
    size_t charged = tiers->arena.size > EK_MIB ? tiers->arena.size : 0; /* as with a first chunk of heap */
    if (reason == NULL && !ek_account_charge(&tiers->account, charged, &ignored)) reason = no_memory;
    if (reason == NULL &&
        (tiers->frozen = image_build(tiers->setup, world, &translated, budget, &tiers->image)) == NULL)
        reason = "its top level holds a fraction as a key, or a value that compiled code cannot";
    if (reason == NULL && (tiers->module = cache_acquire(&translated.source)) == NULL) reason = no_memory;
    ek_bytes_free(&translated.source);
    tiers->build_seconds = build_seconds + build_seconds_per_instruction * (double)translated.instructions;
    return reason;
}

/* Where only this unit's budget was at fault, another unit tries again. */
static stage translate(compile_setup *tiers, const ek_budget *budget) {
    ek_error error = {0};
    script_vm *vm = script_borrow_vm(tiers->setup, budget, &error);
    if (vm == NULL) return UNTRANSLATED;
    frozen_world world;
    int line = 0;
    const char *reason = compile_copy_world(vm, tiers->setup->game->strategy_count, &tiers->arena, &world, &error);
    script_give_back_vm(tiers->setup, vm);
    if (reason == NULL) reason = translate_world(tiers, &world, budget, &line);
    if (reason == NULL) return TRANSLATED;
    drop_translation(tiers);
    if (error.code == EK_CANCELLED) return UNTRANSLATED;
    tiering_note_hand_back(tiers, line, reason);
    return LUA_ONLY;
}

static void translate_once(compile_setup *tiers, const ek_budget *budget) {
    stage expected = UNTRANSLATED;
    if (!atomic_compare_exchange_strong(&tiers->stage, &expected, TRANSLATING)) return;
    double start = ek_thread_seconds();
    tiers->stage = translate(tiers, budget);
    tiers->history->translation_seconds = ek_thread_seconds() - start;
}

static void look_for_code(compile_setup *tiers) {
    const char *reason = NULL;
    const void *entry_points = cache_entry_points(tiers->module, &reason);
    if (reason != NULL) tiering_note_hand_back(tiers, 0, reason);
    pthread_mutex_lock(&tiers->lock);
    if (tiers->stage == TRANSLATED && (entry_points != NULL || reason != NULL)) {
        tiers->image.entry_points = entry_points;
        tiers->stage = entry_points != NULL ? READY : LUA_ONLY;
    }
    pthread_mutex_unlock(&tiers->lock);
}

bool tiering_is_open(const compile_setup *tiers) { return tiers->stage < READY; }

bool tiering_prepare(compile_setup *tiers, const ek_budget *budget, ek_error *error) {
    if (!tiering_is_open(tiers) || ek_compile_current_settings().mode != EK_COMPILE_ALWAYS) return true;
    translate_once(tiers, budget);
    if (tiers->stage != TRANSLATED) return true;
    cache_request_build(tiers->module);
    if (!cache_wait(tiers->module, budget, error)) return false;
    look_for_code(tiers);
    return true;
}

/* Work of unknown length is taken to go on for longer than it has. So are many short requests for one script. */
static bool repays(const compile_setup *tiers, double spent, double ahead) {
    double build = tiers->build_seconds;
    static const double warming_up = 0.03, doubt = 0.2; /* one block is a poor sample, and the first is slow */
    if (ahead < 0) return spent > build / 2;
    return spent > 5 * build || (spent > warming_up && ahead > 3 * build + doubt);
}

void tiering_note_time(compile_setup *tiers, double seconds, double ahead, const ek_budget *budget) {
    double in_game =
        (double)atomic_fetch_add(&tiers->history->lua_microseconds, (uint64_t)(seconds * 1e6)) / 1e6 + seconds;
    pthread_mutex_lock(&tiers->lock);
    double in_setup = tiers->lua_seconds += seconds;
    tiers->last_noted = ek_now();
    pthread_mutex_unlock(&tiers->lock);
    if (in_game >= seconds_before_translating && in_setup >= tiers->history->translation_seconds)
        translate_once(tiers, budget);
    if (tiers->stage != TRANSLATED) return;
    if (repays(tiers, cache_add_seconds(tiers->module, seconds), ahead)) {
        cache_request_build(tiers->module);
        tiers->build_requested = true;
    }
    look_for_code(tiers);
}

machine *tiering_borrow_machine(compile_setup *tiers, const ek_budget *budget) {
    if (tiers->stage != READY) return NULL;
    for (size_t i = 0; i < SPARE_MACHINES; i++) {
        machine *m = atomic_exchange(&tiers->spares[i], NULL);
        if (m != NULL) return m;
    }
    return steps_new_machine(&tiers->image, budget);
}

void tiering_give_back_machine(compile_setup *tiers, machine *m) {
    borrowed_end(m);
    steps_clear(m);
    for (size_t i = 0; i < SPARE_MACHINES; i++) {
        machine *empty = NULL;
        if (atomic_compare_exchange_strong(&tiers->spares[i], &empty, m)) return;
    }
    machine_free(m);
}

void tiering_note_compiled_play(compile_setup *tiers) {
    if (!tiers->played) tiers->played = true;
}

ek_compilation tiering_report(compile_setup *tiers) {
    if (tiers->stage == TRANSLATED) look_for_code(tiers);
    pthread_mutex_lock(&tiers->lock);
    /* Games that are walked in a graph need no engine, so none is on its way. */
    bool in_use = tiers->last_noted == 0 || tiers->build_requested || ek_now() - tiers->last_noted < idle_seconds;
    ek_compilation report = {.compiled = tiers->played,
                             .pending = tiering_is_open(tiers) && in_use,
                             .line = tiers->line,
                             .reason = tiers->reason};
    pthread_mutex_unlock(&tiers->lock);
    return report;
}
