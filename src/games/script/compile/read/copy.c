#include "games/script/compile/read/copy.h"

#include <string.h>

#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/keys.h"
#include "games/script/sandbox/tables.h"

enum { MOST_ENTRIES = 200000, MOST_FUNCTIONS = 5000, MOST_DUMPED = 8 << 20 };

/* The stack. The first three map what has been met to its copy; the last lists closures whose upvalues are to do. */
enum { TEXTS = 1, CLOSURES, DUMPS, BUILTINS, WAITING };

typedef struct {
    lua_State *lua;
    ek_arena *arena;
    frozen_world *world;
    ek_bytes dump;
    size_t entries, dumped;
    lua_Integer waiting;
    frozen_text **last_text;
    const char *reason;
} copier;

static _Noreturn void refuse(copier *copy, const char *reason) {
    copy->reason = reason;
    script_halt(copy->lua, EK_STEP_STOPPED);
}

static void *allocate(copier *copy, size_t count, size_t size) {
    void *block = ek_arena_alloc(copy->arena, count + 1, size);
    if (block == NULL) refuse(copy, "there was no memory to compile it");
    return block;
}

/* These two take the key from the top of the stack, where it stays. */
static void *recall(const copier *copy, int map) {
    lua_pushvalue(copy->lua, -1);
    lua_rawget(copy->lua, map);
    void *found = lua_touserdata(copy->lua, -1);
    lua_pop(copy->lua, 1);
    return found;
}

static void remember(const copier *copy, int map, void *made) {
    lua_pushvalue(copy->lua, -1);
    lua_pushlightuserdata(copy->lua, made);
    lua_rawset(copy->lua, map);
}

static frozen_text *text_on_top(copier *copy) {
    frozen_text *text = recall(copy, TEXTS);
    if (text != NULL) return text;
    size_t length = 0;
    const char *bytes = lua_tolstring(copy->lua, -1, &length);
    text = allocate(copy, 0, sizeof *text);
    *text = (frozen_text){.literal = {.kind = KIND_TEXT, .literal = true, .text = text},
                          .bytes = memcpy(allocate(copy, length, 1), bytes, length),
                          .length = length,
                          .symbol = -1,
                          .number = -1};
    *copy->last_text = text;
    copy->last_text = &text->next;
    copy->world->text_count++;
    remember(copy, TEXTS, text);
    return text;
}

static frozen_text *spelt_text(copier *copy, const char *bytes, size_t length) {
    lua_pushlstring(copy->lua, bytes, length);
    frozen_text *text = text_on_top(copy);
    lua_pop(copy->lua, 1);
    text->in_bytecode = true;
    return text;
}

static frozen_function *add_function(copier *copy, const bytecode_function *code, frozen_function *parent) {
    frozen_world *world = copy->world;
    if (world->function_count == MOST_FUNCTIONS) refuse(copy, "it has too many functions");
    frozen_function *function = allocate(copy, 0, sizeof *function);
    *function = (frozen_function){.code = code,
                                  .texts = allocate(copy, (size_t)code->constant_count, sizeof(frozen_text *)),
                                  .parent = parent,
                                  .children = allocate(copy, (size_t)code->child_count, sizeof(frozen_function *)),
                                  .next = world->functions,
                                  .number = world->function_count++};
    world->functions = function;
    for (int i = 0; i < code->constant_count; i++)
        if (code->constants[i].kind == BYTECODE_TEXT)
            function->texts[i] = spelt_text(copy, code->constants[i].text, code->constants[i].length);
    for (int i = 0; i < code->child_count; i++)
        function->children[i] = add_function(copy, &code->children[i], function);
    return function;
}

static int add_to_dump(lua_State *lua, const void *piece, size_t size, void *dump) {
    (void)lua;
    ek_bytes_add(dump, piece, size);
    return 0;
}

/* Closures with the same bytecode share a function. */
static int function_on_top(copier *copy) {
    lua_State *lua = copy->lua;
    if (lua_iscfunction(lua, -1)) {
        lua_pushvalue(lua, -1);
        builtin known = lua_rawget(lua, BUILTINS) == LUA_TSTRING ? compile_find_builtin(lua_tostring(lua, -1)) : 0;
        lua_pop(lua, 1);
        return (int)known;
    }
    copy->dump.size = 0;
    lua_dump(lua, add_to_dump, &copy->dump, false);
    copy->dumped += copy->dump.size;
    if (copy->dump.failed || copy->dumped > MOST_DUMPED) refuse(copy, "it has too many functions");
    lua_pushlstring(lua, (const char *)copy->dump.data, copy->dump.size);
    frozen_function *function = recall(copy, DUMPS);
    if (function == NULL) {
        const bytecode_function *code = bytecode_read(copy->dump.data, copy->dump.size, copy->arena);
        if (code == NULL) refuse(copy, "its bytecode could not be read");
        function = add_function(copy, code, NULL);
        remember(copy, DUMPS, function);
    }
    lua_pop(lua, 1);
    return function->number;
}

static frozen_closure *add_closure(copier *copy, int function) {
    frozen_closure *closure = allocate(copy, 0, sizeof *closure);
    *closure = (frozen_closure){
        .self = {.kind = KIND_FUNCTION, .closure = closure}, .function = function, .next = copy->world->closures};
    return copy->world->closures = closure;
}

static frozen_closure *closure_on_top(copier *copy) {
    frozen_closure *closure = recall(copy, CLOSURES);
    if (closure != NULL) return closure;
    closure = add_closure(copy, function_on_top(copy));
    remember(copy, CLOSURES, closure);
    if (closure->function < BUILTIN_TOTAL) return closure;
    lua_pushvalue(copy->lua, -1);
    lua_rawseti(copy->lua, WAITING, ++copy->waiting);
    return closure;
}

static frozen_value pop_value(copier *copy) {
    lua_State *lua = copy->lua;
    frozen_value value = {.kind = KIND_NIL};
    if (++copy->entries > 2 * MOST_ENTRIES) refuse(copy, "its top level holds over 200,000 values");
    int type = lua_type(lua, -1);
    if (type == LUA_TBOOLEAN) value.kind = lua_toboolean(lua, -1) ? KIND_TRUE : KIND_FALSE;
    if (type == LUA_TNUMBER) value = (frozen_value){.kind = KIND_REAL, .real = lua_tonumber(lua, -1)};
    if (lua_isinteger(lua, -1)) value = (frozen_value){.kind = KIND_INTEGER, .integer = lua_tointeger(lua, -1)};
    if (type == LUA_TSTRING) value = (frozen_value){.kind = KIND_TEXT, .text = text_on_top(copy)};
    if (type == LUA_TFUNCTION) value = closure_on_top(copy)->self;
    if (type == LUA_TTABLE) {
        lua_Integer number = script_constant_number(lua, -1);
        if (number < 1 || (size_t)number > copy->world->table_count) refuse(copy, "a top-level table is not frozen");
        value = (frozen_value){.kind = KIND_TABLE, .table = &copy->world->tables[number - 1]};
    }
    lua_pop(lua, 1);
    return value;
}

static void copy_table(copier *copy, size_t number) {
    lua_State *lua = copy->lua;
    frozen_table *table = &copy->world->tables[number - 1];
    table->self = (frozen_value){.kind = KIND_TABLE, .table = table};
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_CONSTANTS);
    lua_rawgeti(lua, -1, (lua_Integer)number);
    int contents = script_push_contents(lua, lua_gettop(lua));
    script_keys keys;
    script_sort_keys(lua, contents, &keys);
    table->entries = allocate(copy, keys.count, sizeof *table->entries);
    for (; table->count < keys.count; table->count++) {
        script_push_key(lua, &keys.keys[table->count]);
        table->entries[table->count].key = pop_value(copy);
        script_push_value(lua, contents, &keys.keys[table->count]);
        table->entries[table->count].value = pop_value(copy);
    }
    lua_settop(lua, WAITING);
}

static void copy_upvalues(copier *copy, lua_Integer waiting) {
    lua_State *lua = copy->lua;
    lua_rawgeti(lua, WAITING, waiting);
    frozen_closure *closure = recall(copy, CLOSURES);
    lua_Debug about;
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">u", &about);
    closure->upvalue_count = about.nups;
    closure->upvalues = allocate(copy, about.nups, sizeof *closure->upvalues);
    for (int i = 0; i < about.nups; i++) {
        lua_getupvalue(lua, -1, i + 1);
        closure->upvalues[i] = pop_value(copy);
    }
    lua_pop(lua, 1);
}

static frozen_value copy_slot(copier *copy, int slot) {
    lua_rawgeti(copy->lua, LUA_REGISTRYINDEX, slot);
    return pop_value(copy);
}

static void copy_roots(copier *copy) {
    static const char *const words[WORD_TOTAL] = {"nil", "boolean", "number", "string", "table", "function", "#", "n"};
    lua_State *lua = copy->lua;
    frozen_world *world = copy->world;
    for (int i = 0; i < WORD_TOTAL; i++) world->words[i] = spelt_text(copy, words[i], strlen(words[i]));
    world->ipairs_step = add_closure(copy, BUILTIN_IPAIRS_STEP)->self;
    world->setup = copy_slot(copy, SCRIPT_SLOT_SETUP);
    world->turn = copy_slot(copy, SCRIPT_SLOT_TURN);
    world->view = copy_slot(copy, SCRIPT_SLOT_VIEW);
    world->strategies = allocate(copy, world->strategy_count, sizeof *world->strategies);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_STRATEGIES);
    for (size_t i = 0; i < world->strategy_count; i++) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        world->strategies[i] = pop_value(copy);
    }
    lua_pushliteral(lua, "");
    luaL_getmetafield(lua, -1, "__index");
    world->string_library = pop_value(copy);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_SYMBOLS);
    for (; lua_rawgeti(lua, -1, (lua_Integer)world->symbol_count + 1) == LUA_TSTRING; lua_pop(lua, 1))
        text_on_top(copy)->symbol = (int)world->symbol_count++;
    lua_settop(lua, WAITING);
}

static int copy_all(lua_State *lua) {
    copier *copy = lua_touserdata(lua, 1);
    frozen_world *world = copy->world;
    lua_settop(lua, 0);
    script_need_stack(lua, 2 * LUA_MINSTACK);
    for (int map = TEXTS; map <= DUMPS; map++) lua_newtable(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_BUILTINS);
    lua_newtable(lua);
    if (world->table_count > MOST_ENTRIES) refuse(copy, "its top level holds over 200,000 values");
    world->tables = allocate(copy, world->table_count, sizeof *world->tables);
    copy_roots(copy);
    for (size_t number = 1; number <= world->table_count; number++) copy_table(copy, number);
    for (lua_Integer done = 1; done <= copy->waiting; done++) copy_upvalues(copy, done);
    return 0;
}

const char *compile_copy_world(script_vm *vm, size_t strategy_count, ek_arena *arena, frozen_world *world,
                               ek_error *error) {
    *world = (frozen_world){.table_count = (size_t)vm->constant_count,
                            .strategy_count = strategy_count,
                            .function_count = BUILTIN_TOTAL,
                            .longest_text = vm->meter.longest_frozen};
    copier copy = {.lua = vm->lua, .arena = arena, .world = world, .last_text = &world->texts};
    ek_step step = script_vm_run(vm, copy_all, &copy, error);
    ek_bytes_free(&copy.dump);
    return step == EK_STEP_FAILED ? "its top level could not be copied" : copy.reason;
}
