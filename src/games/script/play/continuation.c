#include "games/script/play/continuation.h"

#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/keys.h"
#include "games/script/sandbox/vm.h"

/* Lua's interface tells code apart only by its line, and a line may have several calls or functions. So the next
 * instruction and a closure's code are read from the first members of CallInfo and LClosure, which all of 5.4 shares.
 */
_Static_assert(LUA_VERSION_NUM == 504, "these layouts are those of Lua 5.4");

typedef struct {
    const void *function, *top, *previous, *next, *instruction;
} call_head;

typedef struct {
    const void *next;
    unsigned char type, marks, upvalue_count;
    const void *gray_list, *code;
} closure_head;

enum { MOST_FRAMES = 128, MOST_NESTING = 64, STACK_PER_VALUE = 8 };

typedef struct {
    lua_State *lua;
    ek_bytes *out;
    int seen; /* a table that numbers the tables, functions and upvalues, so that sharing shows */
    lua_Integer seen_count;
    lua_Debug frames[MOST_FRAMES]; /* from the call itself down to the C function that started the turn */
    int frame_count;
} writer;

static void write_address(writer *self, const void *address) { ek_pack_unsigned(self->out, (uintptr_t)address); }

/* Pops a value and writes its number, or 0 if it is new. */
static bool is_new(writer *self) {
    lua_State *lua = self->lua;
    lua_pushvalue(lua, -1);
    lua_rawget(lua, self->seen);
    lua_Integer number = lua_tointeger(lua, -1);
    ek_pack_signed(self->out, number);
    lua_pop(lua, 1);
    lua_pushinteger(lua, number != 0 ? number : ++self->seen_count);
    lua_rawset(lua, self->seen);
    return number == 0;
}

static bool write_value(writer *self, int nesting);

static bool write_table(writer *self, int table, int nesting) {
    script_keys keys;
    script_sort_keys(self->lua, table, &keys);
    ek_pack_unsigned(self->out, keys.count);
    for (size_t i = 0; i < keys.count && !keys.unordered; i++) {
        script_push_key(self->lua, &keys.keys[i]);
        if (!write_value(self, nesting)) return false;
        script_push_value(self->lua, table, &keys.keys[i]);
        if (!write_value(self, nesting)) return false;
    }
    return !keys.unordered;
}

/* An upvalue may still be a local of a running function, which shows by a mark put in it. Nothing may raise here. */
static void write_alias(writer *self, int function, int upvalue) {
    lua_State *lua = self->lua;
    lua_pushlightuserdata(lua, self);
    lua_setupvalue(lua, function, upvalue);
    int alias = 0;
    for (int level = 1, place = 1; level < self->frame_count - 1; level++) {
        for (int local = 1; lua_getlocal(lua, &self->frames[level], local) != NULL; local++, place++) {
            if (lua_touserdata(lua, -1) == self) alias = place;
            lua_pop(lua, 1);
        }
    }
    lua_pushvalue(lua, -1);
    lua_setupvalue(lua, function, upvalue);
    ek_pack_signed(self->out, alias);
}

static bool write_function(writer *self, int function, int nesting) {
    lua_State *lua = self->lua;
    lua_CFunction in_c = lua_tocfunction(lua, function);
    ek_bytes_add(self->out, &in_c, sizeof in_c);
    if (in_c == NULL) write_address(self, ((const closure_head *)lua_topointer(lua, function))->code);
    for (int upvalue = 1; lua_getupvalue(lua, function, upvalue) != NULL; upvalue++) {
        lua_pushlightuserdata(lua, lua_upvalueid(lua, function, upvalue));
        if (is_new(self) && in_c == NULL) write_alias(self, function, upvalue);
        if (!write_value(self, nesting)) return false;
    }
    return true;
}

/* A table with a metatable is frozen, so its address stands for its contents. */
static bool write_object(writer *self, int object, int nesting) {
    lua_State *lua = self->lua;
    bool is_frozen = lua_istable(lua, object) && lua_getmetatable(lua, object);
    write_address(self, is_frozen ? lua_topointer(lua, object) : NULL);
    if (is_frozen) return true;
    lua_pushvalue(lua, object);
    if (!is_new(self)) return true;
    return nesting <= MOST_NESTING && (lua_istable(lua, object) ? write_table : write_function)(self, object, nesting);
}

/* Pops the value. */
static bool write_value(writer *self, int nesting) {
    lua_State *lua = self->lua;
    int value = lua_gettop(lua), type = lua_type(lua, value);
    bool written = true;
    script_need_stack(lua, STACK_PER_VALUE);
    ek_pack_signed(self->out, lua_isinteger(lua, value) ? LUA_NUMTYPES : type);
    if (type == LUA_TBOOLEAN) {
        ek_pack_signed(self->out, lua_toboolean(lua, value));
    } else if (lua_isinteger(lua, value)) {
        ek_pack_signed(self->out, lua_tointeger(lua, value));
    } else if (type == LUA_TNUMBER) {
        ek_pack_real(self->out, lua_tonumber(lua, value));
    } else if (type == LUA_TSTRING) {
        ek_pack_unsigned(self->out, lua_rawlen(lua, value));
        ek_bytes_add(self->out, lua_tostring(lua, value), lua_rawlen(lua, value));
    } else if (type != LUA_TNIL) {
        written = (type == LUA_TTABLE || type == LUA_TFUNCTION) && write_object(self, value, nesting + 1);
    }
    lua_settop(lua, value - 1);
    return written;
}

/* Locals and temporaries count up from 1, and extra arguments down from -1. */
static bool write_variables(writer *self, const lua_Debug *frame, int step) {
    for (int local = step; lua_getlocal(self->lua, frame, local) != NULL; local += step)
        if (!write_value(self, 0)) return false;
    ek_pack_signed(self->out, LUA_TNONE);
    return true;
}

static bool write_frame(writer *self, lua_Debug *frame) {
    lua_getinfo(self->lua, "f", frame);
    if (lua_iscfunction(self->lua, -1)) return false;
    write_address(self, ((const call_head *)frame->i_ci)->instruction);
    return write_value(self, 0) && write_variables(self, frame, 1) && write_variables(self, frame, -1);
}

static bool write_all(writer *self, int arguments) {
    lua_State *lua = self->lua;
    for (; lua_getstack(lua, self->frame_count, &self->frames[self->frame_count]); self->frame_count++)
        if (self->frame_count + 1 == MOST_FRAMES) return false;
    ek_pack_signed(self->out, self->frame_count);
    ek_pack_signed(self->out, arguments);
    lua_getinfo(lua, "f", &self->frames[0]);
    bool written = write_value(self, 0);
    for (int argument = 1; written && argument <= arguments; argument++) {
        lua_pushvalue(lua, argument);
        written = write_value(self, 0);
    }
    for (int level = 1; written && level < self->frame_count - 1; level++)
        written = write_frame(self, &self->frames[level]);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_STATE);
    return written && write_value(self, 0);
}

/* A top-level local that a turn sets for a while could be reached only through the frozen tables. */
void script_write_continuation(lua_State *lua, ek_bytes *out) {
    if (out == NULL || script_vm_of(lua)->watched_count > 0) return;
    int arguments = lua_gettop(lua);
    script_need_stack(lua, STACK_PER_VALUE);
    lua_newtable(lua);
    writer self = {.lua = lua, .out = out, .seen = arguments + 1};
    if (!write_all(&self, arguments)) out->size = 0;
    lua_settop(lua, arguments);
}
