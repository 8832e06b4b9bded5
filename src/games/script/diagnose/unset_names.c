#include "games/script/diagnose/unset_names.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text/text.h"
#include "games/script/diagnose/hints.h"
#include "games/script/load/program.h"
#include "games/script/load/source.h"
#include "games/script/load/usage.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/keys.h"
#include "games/script/sandbox/meter.h"
#include "games/script/sandbox/tables.h"
#include "games/script/sandbox/vm.h"

enum { MOST_GUESSES = 50, SHORTEST_GUESSED = 3, NEARBY_LINES = 5 /* a statement may span several */ };

/* The stack. The last three are sets of names. */
enum { GLOBALS = 2, EXPECTED_NIL, FIELDS, VARIABLES };

typedef struct {
    lua_State *lua;
    const script_game *script;
    ek_error *error;
    int guesses;
    bool found;
    const char *culprit; /* the name in Lua's message, or "" */
    char words[400];     /* what is wrong with the name last examined */
} search;

static void add_name(lua_State *lua, int set, const char *name, size_t length) {
    lua_pushlstring(lua, name, length);
    lua_pushboolean(lua, true);
    lua_rawset(lua, set);
}

static bool has_name(lua_State *lua, int table, const char *name) {
    bool found = lua_getfield(lua, table, name) != LUA_TNIL;
    lua_pop(lua, 1);
    return found;
}

static void push_sets(lua_State *lua, const script_game *script) {
    if (lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_GLOBALS) != LUA_TTABLE) script_halt(lua, EK_STEP_STOPPED);
    while (lua_gettop(lua) < VARIABLES) lua_newtable(lua);
    for (const script_use *use = script->usage.uses; use < script->usage.uses + script->usage.count; use++) {
        if (use->kind == SCRIPT_USE_TEST) add_name(lua, EXPECTED_NIL, use->name, strlen(use->name));
        if (use->kind == SCRIPT_USE_WRITE)
            add_name(lua, use->owner != NULL ? FIELDS : VARIABLES, use->name, strlen(use->name));
    }
    for (size_t i = 0; i < script->source.mention_count; i++) {
        const script_mention *name = &script->source.mentions[i];
        if (name->is_string || name->declares_local)
            add_name(lua, name->is_string ? FIELDS : VARIABLES, name->text, name->length);
    }
    for (lua_pushnil(lua); lua_next(lua, GLOBALS); lua_pop(lua, 1))
        if (lua_type(lua, -2) == LUA_TSTRING) add_name(lua, VARIABLES, lua_tostring(lua, -2), lua_rawlen(lua, -2));
}

/* Among the keys of the table at `index`, or NULL. */
static const char *nearest_key(search *find, int index, const char *typed) {
    lua_State *lua = find->lua;
    if (strlen(typed) < SHORTEST_GUESSED || find->guesses++ >= MOST_GUESSES) return NULL;
    int top = lua_gettop(lua);
    script_keys keys;
    script_sort_keys(lua, script_push_contents(lua, index), &keys);
    const char **names = lua_newuserdatauv(lua, (keys.count + 1) * sizeof *names, 0);
    size_t count = 0;
    for (size_t i = 0; i < keys.count; i++)
        if (keys.keys[i].kind == SCRIPT_KEY_TEXT && strcmp(keys.keys[i].text, typed) != 0)
            names[count++] = keys.keys[i].text;
    const char *nearest = ek_closest_name(typed, names, count);
    lua_settop(lua, top);
    script_meter_check(lua);
    return nearest;
}

/* Gives true. */
static bool __attribute__((format(printf, 2, 3))) tell(search *find, const char *format, ...) {
    size_t length = strlen(find->words);
    va_list values;
    va_start(values, format);
    vsnprintf(find->words + length, sizeof find->words - length, format, values);
    va_end(values);
    return true;
}

static bool suggest(search *find, int table, const char *name, const char *hint) {
    if (hint != NULL) return tell(find, " %s", hint);
    const char *nearest = nearest_key(find, table, name);
    return nearest != NULL && tell(find, " Did you mean %s?", nearest);
}

static bool is_rule(const search *find, const char *name) {
    bool found = lua_getfield(find->lua, GLOBALS, "rules") == LUA_TTABLE && has_name(find->lua, -1, name);
    lua_pop(find->lua, 1);
    return found;
}

static bool describe_global(search *find, const char *name) {
    lua_State *lua = find->lua;
    int line = script_find_use(&find->script->usage, NULL, name, SCRIPT_USE_WRITE);
    if (line > 0) return tell(find, "%s has no value yet: it is set on line %d.", name, line);
    size_t count = 0;
    const script_mention *mentions = script_source_find(&find->script->source, name, 1, &count);
    bool is_text = false;
    for (size_t i = 0; i < count; i++) {
        if (mentions[i].declares_local)
            return tell(find, "%s is a local of line %d, and is known only from there to the end of that block.", name,
                        mentions[i].line);
        is_text |= mentions[i].is_string;
    }
    const char *hint = script_hint_for_absent(name, true);
    if (hint != NULL) return tell(find, "There is no %s here. %s", name, hint);
    tell(find, "%s is never defined.", name);
    if (is_rule(find, name)) return tell(find, " Did you mean rules.%s?", name);
    if (is_text) return tell(find, " For the text, write \"%s\" in quotes.", name);
    if (has_name(lua, FIELDS, name)) return tell(find, " Did you mean a field, as in state.%s?", name);
    suggest(find, VARIABLES, name, NULL);
    return true;
}

/* The global tables whose fields are all known. */
static bool is_fixed_table(const char *name) {
    static const char *const names[] = {"rules", "math", "table", "string", "utf8"};
    for (size_t i = 0; i < EK_COUNT(names); i++)
        if (strcmp(name, names[i]) == 0) return true;
    return false;
}

/* Whether this read can only give nil. If so, `words` says why. */
static bool examine(search *find, const script_use *use) {
    lua_State *lua = find->lua;
    lua_settop(lua, VARIABLES);
    find->words[0] = '\0';
    if (use->owner == NULL) return !has_name(lua, GLOBALS, use->name) && describe_global(find, use->name);
    if (is_fixed_table(use->owner)) {
        if (lua_getfield(lua, GLOBALS, use->owner) != LUA_TTABLE || has_name(lua, -1, use->name)) return false;
        tell(find, "There is no %s.%s.", use->owner, use->name);
        suggest(find, lua_gettop(lua), use->name,
                strcmp(use->owner, "rules") != 0 ? script_hint_for_absent(use->name, false) : NULL);
        return true;
    }
    if (has_name(lua, FIELDS, use->name)) return false;
    tell(find, "Nothing sets a field named %s.", use->name);
    bool named = strcmp(use->name, find->culprit) == 0;
    const char *hint = named ? script_hint_for_absent(use->name, false) : NULL;
    if (suggest(find, FIELDS, use->name, NULL) || (hint != NULL && suggest(find, FIELDS, use->name, hint))) return true;
    return (named || use->line == find->error->line) && has_name(lua, VARIABLES, use->name) &&
           tell(find, " For the entry whose key is in the variable, write [%s] in place of .%s.", use->name, use->name);
}

typedef enum { NAMED_BY_LUA, ON_FAULTY_LINE, ANYWHERE } scope;

static bool is_within(const search *find, const script_use *use, scope where) {
    if (use->kind != SCRIPT_USE_READ) return false;
    if (where == NAMED_BY_LUA)
        return abs(use->line - find->error->line) <= NEARBY_LINES && strcmp(use->name, find->culprit) == 0;
    if (where == ON_FAULTY_LINE) return use->line == find->error->line;
    /* At the top level much is yet to be set, and what the script tests somewhere may well be meant to be nil. */
    return script_vm_of(find->lua)->frozen && !has_name(find->lua, EXPECTED_NIL, use->name);
}

/* A field that is set under a name which stands nowhere else, and is close to another. */
static bool is_misspelt_write(search *find, const script_use *use) {
    size_t mentions = 0;
    if (use->kind != SCRIPT_USE_WRITE || use->owner == NULL) return false;
    script_source_find(&find->script->source, use->name, 1, &mentions);
    const char *nearest = mentions == 1 ? nearest_key(find, FIELDS, use->name) : NULL;
    if (nearest == NULL || script_find_use(&find->script->usage, "", nearest, SCRIPT_USE_READ) == 0) return false;
    script_add_hint(find->error, "Line %d sets %s, which nothing reads by name. Did you mean %s?", use->line, use->name,
                    nearest);
    return true;
}

/* With no name to suggest this is the weakest sign, since a script may compute its keys. */
static bool is_unset_field(search *find, const script_use *use) {
    if (use->owner == NULL || !is_within(find, use, *find->culprit != '\0' ? NAMED_BY_LUA : ON_FAULTY_LINE) ||
        is_fixed_table(use->owner) || has_name(find->lua, FIELDS, use->name))
        return false;
    script_add_hint(find->error, "Nothing sets a field named %s.", use->name);
    return true;
}

static int explain(lua_State *lua) {
    search *find = lua_touserdata(lua, 1);
    const script_usage *usage = &find->script->usage;
    push_sets(lua, find->script);
    for (scope where = NAMED_BY_LUA; where <= ANYWHERE; where++) {
        for (const script_use *use = usage->uses; use < usage->uses + usage->count; use++) {
            if (!is_within(find, use, where) || !examine(find, use)) continue;
            if (where == ANYWHERE)
                script_fail(find->error, use->line, "%s It reads as nil, which is the likely cause of this fault on %s",
                            find->words, find->error->detail);
            else
                script_add_hint(find->error, "%s", find->words);
            find->found = true;
            return 0;
        }
    }
    for (const script_use *use = usage->uses; use < usage->uses + usage->count && !find->found; use++)
        find->found = is_misspelt_write(find, use);
    for (const script_use *use = usage->uses; use < usage->uses + usage->count && !find->found; use++)
        find->found = is_unset_field(find, use);
    return 0;
}

bool script_find_unset_name(script_vm *vm, const script_game *script, const char *culprit, ek_error *error) {
    search find = {.lua = vm->lua, .script = script, .error = error, .culprit = culprit};
    ek_error ignored; /* the fault itself matters more than its explanation */
    script_vm_run(vm, explain, &find, &ignored);
    return find.found;
}
