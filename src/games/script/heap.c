/* Lua's allocator: it caps the heap, charges it to the memory that all work shares, and notices long strings, which
 * the instruction count alone would miss. */
#include <stdlib.h>
#include <string.h>

#include "games/script/vm.h"

enum {
    ACCOUNT_STEP = 128 << 10, /* so that the shared counter is seldom touched */
    /* Lua answers a refusal with a full collection and a second try. A script that lives at the cap could make every
     * allocation cost one. */
    MOST_REFUSALS = 16,
    STRING_OVERHEAD = 25, /* Lua's header and the final NUL */
    /* Shorter strings may be shared with ones made earlier, so charging for them would depend on history. */
    CHARGED_STRING = 256,
    BYTES_AN_INSTRUCTION = 16,
    FIRST_BUFFER = 256,
    IDLE_HEAP = 1 << 20
};

static bool admit(script_heap *heap, size_t extra) {
    heap->refusal.code = EK_OK;
    if (heap->refusals >= MOST_REFUSALS || extra > SCRIPT_MAX_HEAP - heap->used) return false;
    size_t needed = heap->used + extra;
    return needed <= heap->account.held ||
           ek_account_charge(&heap->account, needed - heap->account.held + ACCOUNT_STEP, &heap->refusal);
}

/* An overlong string is let through and refused at the next instruction, where the line is known. */
static void note_string(script_vm *vm, size_t length) {
    script_meter *meter = &vm->meter;
    meter->spent += length / BYTES_AN_INSTRUCTION;
    if (length > meter->longest) meter->longest = length;
    if (length <= SCRIPT_MAX_STRING) return;
    meter->overlong = true;
    lua_sethook(vm->lua, lua_gethook(vm->lua), LUA_MASKCOUNT, 1);
}

void *script_heap_allocate(void *context, void *block, size_t old_size, size_t new_size) {
    script_vm *vm = context;
    script_heap *heap = &vm->heap;
    size_t held = block != NULL ? old_size : 0; /* for a new block, `old_size` is its type */
    if (new_size == 0) {
        free(block);
        heap->used -= held;
        return NULL;
    }
    heap->refused = new_size > held && !admit(heap, new_size - held);
    if (heap->refused) {
        heap->refusals += heap->refusal.code == EK_OK;
        return NULL;
    }
    void *resized = block != NULL ? realloc(block, new_size) : malloc(new_size);
    if (resized == NULL) {
        heap->refused = true;
        ek_fail_memory(&heap->refusal);
        return NULL;
    }
    heap->used += new_size - held;
    if (new_size > CHARGED_STRING && held == 0 && old_size == LUA_TSTRING) note_string(vm, new_size - STRING_OVERHEAD);
    return resized;
}

void script_buffer_grow(lua_State *lua, script_buffer *buffer, size_t size) {
    size_t capacity = buffer->capacity > 0 ? buffer->capacity : FIRST_BUFFER;
    while (capacity < size) capacity *= 2;
    if (capacity == buffer->capacity) return;
    script_need_stack(lua, 2);
    char *data = lua_newuserdatauv(lua, capacity, 0);
    if (buffer->capacity > 0) memcpy(data, buffer->data, buffer->capacity);
    memset(data + buffer->capacity, 0, capacity - buffer->capacity);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, buffer);
    *buffer = (script_buffer){data, capacity};
}

void script_heap_make_room(lua_State *lua) {
    script_heap *heap = &script_vm_of(lua)->heap;
    if (SCRIPT_MAX_HEAP - heap->used >= 4 * SCRIPT_MAX_STRING) return;
    if (++heap->refusals >= MOST_REFUSALS) script_raise_memory(lua);
    lua_gc(lua, LUA_GCCOLLECT);
}

void script_heap_trim(script_vm *vm) {
    script_heap *heap = &vm->heap;
    if (heap->account.held <= 2 * heap->idle + IDLE_HEAP) return;
    lua_gc(vm->lua, LUA_GCCOLLECT);
    ek_account_refund(&heap->account, heap->account.held - heap->used);
    heap->idle = heap->used;
}
