#include "games/script/declare/named_table.h"

#include "games/script/declare/names.h"
#include "games/script/load/program.h"
#include "games/script/load/source.h"
#include "games/script/load/top_level.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/keys.h"
#include "games/script/sandbox/show.h"
#include "games/script/sandbox/tables.h"

enum { MOST_NAMES = 256 };

/* Where the text first mentions this name, from `line` on. Lua's tables forget the order that their author chose. */
static size_t place_in_text(const script_game *script, const char *name, int line) {
    size_t count = 0;
    const script_mention *first = script_source_find(&script->source, name, line, &count);
    return first != NULL ? (size_t)(first->text - script->game.source) : SIZE_MAX;
}

static void add_in_order(const script_game *script, script_named_table *table, const char *name) {
    size_t place = place_in_text(script, name, table->line), i = table->count++;
    for (; i > 0 && place_in_text(script, table->names[i - 1], table->line) > place; i--)
        table->names[i] = table->names[i - 1];
    table->names[i] = name;
}

script_named_table script_push_named_table(lua_State *lua, script_game *script, const char *global,
                                           script_name_kind kind) {
    script_named_table table = {.line = script_push_global(lua, global)};
    if (lua_isnil(lua, -1)) lua_newtable(lua);
    if (!lua_istable(lua, -1))
        script_raise_at(lua, table.line, "%s must be a table of names, not %s.", global, script_show(lua, -1).text);
    table.contents = script_push_contents(lua, lua_gettop(lua));
    script_keys keys;
    script_sort_keys(lua, table.contents, &keys);
    if (keys.count > MOST_NAMES)
        script_raise_at(lua, table.line, "%s has %zu entries; the limit is %d.", global, keys.count, MOST_NAMES);
    table.names = script_alloc(lua, script, keys.count, sizeof *table.names);
    for (size_t i = 0; i < keys.count; i++) {
        if (keys.keys[i].kind != SCRIPT_KEY_TEXT)
            script_raise_at(lua, table.line, "each entry of %s needs a name, as in %s = { name = ... }.", global,
                            global);
        script_push_key(lua, &keys.keys[i]);
        add_in_order(script, &table, ek_arena_text(&script->arena, script_check_name(lua, -1, kind, table.line)));
        lua_pop(lua, 1);
    }
    return table;
}
