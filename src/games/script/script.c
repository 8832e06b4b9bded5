#include "games/script/script.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "games/script/loader.h"

enum { DEFAULT_MAX_TURNS = 10000 };

static bool check_text(const char *source, size_t size, ek_error *error) {
    if (size > SCRIPT_MAX_SOURCE)
        return ek_fail(error, EK_TOO_LARGE, "script", "The script has %s bytes; the limit is %d KiB.",
                       ek_grouped(size).text, SCRIPT_MAX_SOURCE >> 10);
    if (size > 0 && source[0] == LUA_SIGNATURE[0])
        return script_fail(error, 1, "this is compiled Lua bytecode, which is refused. Send the script's text.");
    int line = 1;
    for (size_t at = 0, width = 0; at < size; at += width) {
        width = ek_utf8_character(source + at, size - at);
        if (width == 0) return script_fail(error, line, "this is not UTF-8 text. Save the script as UTF-8.");
        line += source[at] == '\n';
    }
    return true;
}

static void push_compiled(lua_State *lua, const char *text) {
    int status = luaL_loadbufferx(lua, text, strlen(text), "=script", "t");
    if (status == LUA_ERRMEM) script_raise_memory(lua);
    /* Lua's parser reports its own depth as an error at run time, and without a line. */
    if (status == LUA_ERRRUN) script_raise_at(lua, 0, "The script nests its brackets, blocks or operators too deep.");
    if (status != LUA_OK) lua_error(lua);
}

static int add_bytecode(lua_State *lua, const void *piece, size_t size, void *bytes) {
    (void)lua;
    ek_bytes_add(bytes, piece, size);
    return 0;
}

typedef struct {
    script_game *script;
    ek_bytes rewritten;
    ek_setup defaults; /* only so that faulty sides are refused at once */
} loading;

static int compile_and_declare(lua_State *lua) {
    loading *load = lua_touserdata(lua, 1);
    script_game *script = load->script;
    /* The text as it was written is parsed first, so that a syntax error quotes it. */
    push_compiled(lua, script->game.source);
    script_meter_check(lua);
    script_source_scan(script->game.source, &script->arena, &script->source, &load->rewritten);
    push_compiled(lua, ek_bytes_text(&load->rewritten));
    lua_dump(lua, add_bytecode, &script->compiled, false);
    lua_settop(lua, 1);
    script->arena.failed |= load->rewritten.failed || script->compiled.failed;
    if (script->arena.failed) return 0;
    script_run_top_level(lua, script, NULL);
    script_read_declarations(lua, script);
    script_read_outcomes(lua, &load->defaults);
    return 0;
}

static bool read_script(script_game *script, const ek_budget *budget, ek_error *error) {
    loading load = {.script = script};
    script_vm *vm = script_vm_new(&script->source, budget, error);
    bool read = vm != NULL && script_vm_run(vm, compile_and_declare, &load, error) == EK_STEP_PLAYING;
    script_vm_free(vm);
    ek_bytes_free(&load.rewritten);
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
    if (!check_text(source + skipped, size - skipped, error)) return NULL;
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
        .traits = {.has_chance = true, .has_slow_turns = true, .suits_search = true},
        .setup_size = sizeof(script_setup),
        .open = script_open_setup,
        .close = script_close_setup,
        .release = release,
    };
    script_set_instance_functions(game);
    script_source_heading(game->source, &script->arena, &game->title, &game->description);
    if (read_script(script, budget, error)) return game;
    release(game);
    return NULL;
}
