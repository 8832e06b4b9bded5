#include "games/script/load/program.h"

#include <lauxlib.h>
#include <string.h>

#include "base/text/text.h"
#include "games/script/diagnose/syntax.h"
#include "games/script/load/source.h"
#include "games/script/load/usage.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/limits.h"
#include "games/script/sandbox/meter.h"
#include "games/script/sandbox/vm.h"

bool script_check_text(const char *text, size_t size, ek_error *error) {
    if (size > SCRIPT_MAX_SOURCE)
        return ek_fail(error, EK_TOO_LARGE, "script", "The script has %s bytes; the limit is %d KiB.",
                       ek_grouped(size).text, SCRIPT_MAX_SOURCE >> 10);
    if (size > 0 && text[0] == LUA_SIGNATURE[0])
        return script_fail(error, 1, "this is compiled Lua bytecode, which is refused. Send the script's text.");
    int line = 1;
    for (size_t at = 0, width = 0; at < size; at += width) {
        width = ek_utf8_character(text + at, size - at);
        if (width == 0) return script_fail(error, line, "this is not UTF-8 text. Save the script as UTF-8.");
        line += text[at] == '\n';
    }
    return true;
}

static void push_compiled(lua_State *lua, const char *text) {
    int status = luaL_loadbufferx(lua, text, strlen(text), "=script", "t");
    if (status == LUA_ERRMEM) script_raise_memory(lua);
    /* Lua's parser reports its own depth as an error at run time, and without a line. */
    if (status == LUA_ERRRUN) script_raise_at(lua, 0, "The script nests its brackets, blocks or operators too deep.");
    if (status == LUA_OK) return;
    ek_error *error = script_vm_of(lua)->error;
    script_fail_lua(error, 0, lua_tostring(lua, -1));
    script_explain_syntax(text, error);
    script_halt(lua, EK_STEP_FAILED);
}

static int add_bytecode(lua_State *lua, const void *piece, size_t size, void *bytes) {
    (void)lua;
    ek_bytes_add(bytes, piece, size);
    return 0;
}

void script_parse(lua_State *lua, script_game *script, ek_bytes *scratch) {
    /* The text as it was written is parsed first, so that a syntax error quotes it. */
    push_compiled(lua, script->game.source);
    script_meter_check(lua);
    script_source_scan(script->game.source, &script->arena, &script->source, scratch);
    push_compiled(lua, ek_bytes_text(scratch));
    lua_dump(lua, add_bytecode, &script->compiled, false);
    lua_pop(lua, 2);
    script->arena.failed |= scratch->failed || script->compiled.failed;
    if (!script->arena.failed) script_read_usage(&script->compiled, &script->arena, &script->usage);
}

void *script_alloc(lua_State *lua, script_game *script, size_t count, size_t size) {
    void *room = ek_arena_alloc(&script->arena, count + 1, size);
    if (room != NULL) return room;
    ek_fail_memory(script_vm_of(lua)->error);
    script_halt(lua, EK_STEP_FAILED);
}
