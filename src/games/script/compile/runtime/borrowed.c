#include "games/script/compile/runtime/borrowed.h"

#include <string.h>

#include "games/script/load/interpreters.h"
#include "games/script/sandbox/heap.h"

enum { MOST_RESULTS = 256, CALL_WORK = 300 };

/* Two kinds of jump must not cross, so nothing under Lua's protection may hand back, nor allocate in the heap. */
typedef struct {
    machine *m;
    builtin function;
    rt_pack arguments;
    int count; /* of results, or -1 for too many or too long */
    frozen_value results[MOST_RESULTS];
    size_t length;
    char text[MACHINE_LONGEST_TEXT]; /* of the one result that may be a text */
} loan;

static void push_function(lua_State *lua, builtin function) {
    const builtin_info *info = &compile_builtins[function];
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, info) != LUA_TNIL) return;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_BUILTINS);
    lua_pushnil(lua);
    while (lua_next(lua, -2)) {
        bool found = strcmp(lua_tostring(lua, -1), info->name) == 0;
        lua_pop(lua, 1);
        if (!found) continue;
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, info);
        return;
    }
}

/* These functions see no more of a table or a function than its type. */
static void push_word(lua_State *lua, const machine *m, rt_word word) {
    const ek_symbol *symbol = rt_has_tag(word, RT_TEXT) ? &text_of(&m->texts, word)->symbol : NULL;
    if (symbol != NULL) {
        lua_pushlstring(lua, symbol->text, symbol->length);
        return;
    }
    switch (kind_of(word)) {
    case KIND_NIL: lua_pushnil(lua); break;
    case KIND_INTEGER: lua_pushinteger(lua, rt_integer_of(word)); break;
    case KIND_REAL: lua_pushnumber(lua, rt_real_of(word)); break;
    case KIND_TABLE: lua_newtable(lua); break;
    case KIND_FUNCTION: lua_pushcfunction(lua, lua_gettop); break;
    default: lua_pushboolean(lua, word == RT_TRUE);
    }
}

static bool read_result(lua_State *lua, int index, loan *lent, frozen_value *result) {
    int held = lua_type(lua, index);
    *result = (frozen_value){.kind = held == LUA_TNIL ? KIND_NIL : KIND_TABLE};
    if (held == LUA_TBOOLEAN) result->kind = lua_toboolean(lua, index) ? KIND_TRUE : KIND_FALSE;
    if (held == LUA_TNUMBER) *result = (frozen_value){.kind = KIND_REAL, .real = lua_tonumber(lua, index)};
    if (lua_isinteger(lua, index)) *result = (frozen_value){.kind = KIND_INTEGER, .integer = lua_tointeger(lua, index)};
    if (held == LUA_TSTRING) {
        const char *bytes = lua_tolstring(lua, index, &lent->length);
        if (lent->length > sizeof lent->text) return false;
        memcpy(lent->text, bytes, lent->length);
        result->kind = KIND_TEXT;
    }
    return result->kind & compile_builtins[lent->function].results;
}

static int run_loan(lua_State *lua) {
    loan *lent = lua_touserdata(lua, 1);
    script_need_stack(lua, lent->arguments.count + LUA_MINSTACK);
    push_function(lua, lent->function);
    int first = lua_gettop(lua);
    for (int i = 0; i < lent->arguments.count; i++) push_word(lua, lent->m, lent->arguments.items[i]);
    lua_call(lua, lent->arguments.count, LUA_MULTRET);
    int count = lua_gettop(lua) - first + 1;
    bool fits = count <= MOST_RESULTS;
    for (int i = 0; i < count && fits; i++) fits = read_result(lua, first + i, lent, &lent->results[i]);
    lent->count = fits ? count : -1;
    return 0;
}

static rt_word word_of(machine *m, const loan *lent, const frozen_value *result) {
    switch (result->kind) {
    case KIND_INTEGER: return rt_wide(&m->core, result->integer);
    case KIND_REAL: return rt_box_real(&m->core, result->real);
    case KIND_TEXT: return machine_text(m, lent->text, lent->length);
    case KIND_NIL: return RT_NIL;
    default: return rt_boolean(result->kind == KIND_TRUE);
    }
}

rt_pack borrowed_call(machine *m, builtin function, rt_pack arguments, size_t *cost) {
    ek_error ignored; /* Lua will meet it again */
    if (m->lender == NULL) m->lender = script_borrow_vm(m->image->setup, m->budget, &ignored);
    script_vm *vm = m->lender;
    loan lent;
    lent.m = m;
    lent.function = function;
    lent.arguments = arguments;
    machine_require(m, vm != NULL && script_vm_run(vm, run_loan, &lent, &ignored) == EK_STEP_PLAYING);
    if (lent.count < 0) machine_hand_back(m, REASON_TEXT);
    *cost = vm->meter.spent;
    machine_note_work(m, (long)*cost + CALL_WORK);
    rt_word *words = rt_allocate(&m->core, (size_t)lent.count);
    for (int i = 0; i < lent.count; i++) words[i] = word_of(m, &lent, &lent.results[i]);
    return (rt_pack){words, lent.count};
}

void borrowed_end(machine *m) {
    if (m->lender != NULL) script_give_back_vm(m->image->setup, m->lender);
    m->lender = NULL;
}
