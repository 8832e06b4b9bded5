#include "games/script/script.h"

#include <stdlib.h>
#include <string.h>

#include "base/text/text.h"
#include "games/script/compile/compile.h"
#include "games/script/declare/declarations.h"
#include "games/script/declare/outcomes.h"
#include "games/script/diagnose/explain.h"
#include "games/script/load/heading.h"
#include "games/script/load/interpreters.h"
#include "games/script/load/program.h"
#include "games/script/load/setup.h"
#include "games/script/load/top_level.h"
#include "games/script/play/instance.h"
#include "games/script/play/samples.h"
#include "games/script/sandbox/vm.h"

enum { DEFAULT_MAX_TURNS = 10000 };

typedef struct {
    script_game *script;
    ek_bytes scratch;
    ek_setup defaults; /* only so that faulty sides are refused at once */
} loading;

static int parse_and_declare(lua_State *lua) {
    loading *load = lua_touserdata(lua, 1);
    script_game *script = load->script;
    script_parse(lua, script, &load->scratch);
    if (script->arena.failed) return 0;
    script_run_top_level(lua, script, NULL);
    script_read_declarations(lua, script);
    script_read_outcomes(lua, &load->defaults);
    return 0;
}

static bool read_script(script_game *script, const ek_budget *budget, ek_error *error) {
    loading load = {.script = script, .defaults = {.game = &script->game}};
    script_vm *vm = script_vm_new(budget, error);
    bool read = vm != NULL && script_vm_run(vm, parse_and_declare, &load, error) == EK_STEP_PLAYING;
    if (!read && vm != NULL && script->usage.count > 0) script_explain_fault(vm, script, error);
    script_vm_free(vm);
    ek_bytes_free(&load.scratch);
    ek_arena_free(&load.defaults.arena);
    return script->arena.failed ? ek_fail_memory(error) : read;
}

static void release(const ek_game *game) {
    script_game *script = (script_game *)game;
    ek_arena_free(&script->arena);
    ek_bytes_free(&script->compiled);
    free(script);
}

const ek_game *ek_script_load(const char *name, const char *source, size_t size, const ek_budget *budget,
                              ek_error *error) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    size_t skipped = size >= 3 && memcmp(source, byte_order_mark, 3) == 0 ? 3 : 0;
    if (!script_check_text(source + skipped, size - skipped, error)) return NULL;
    script_game *script = calloc(1, sizeof *script);
    if (script == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    ek_game *game = &script->game;
    *game = (ek_game){
        .name = ek_arena_text(&script->arena, name),
        .title = "Your own game",
        .description = "A game written in Lua.",
        .source = ek_arena_text_n(&script->arena, source + skipped, size - skipped),
        .max_turns = DEFAULT_MAX_TURNS,
        .traits = {.has_slow_turns = true, .suits_search = true},
        .setup_size = sizeof(script_setup),
        .open = script_open_setup,
        .close = script_close_setup,
        .turn_work = script_turn_work,
        .release = release,
    };
    script_set_instance_functions(game);
    script_read_heading(game->source, &script->arena, &game->title, &game->description);
    if (!read_script(script, budget, error)) {
        release(game);
        return NULL;
    }
    compile_wrap(script);
    return game;
}
