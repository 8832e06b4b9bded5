#include "games/script/sandbox/heap.h"

#include <stdlib.h>
#include <string.h>

#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/limits.h"
#include "games/script/sandbox/meter.h"
#include "games/script/sandbox/vm.h"

enum {
    ACCOUNT_STEP = 128 << 10, /* so that the shared counter is seldom touched */
    /* Lua answers a refusal with a full collection and a second try. A script that lives at the cap could make every
     * allocation cost one. */
    MOST_REFUSALS = 16,
    STRING_OVERHEAD = 25, /* Lua's header and the final NUL */
    /* Shorter strings may be shared with ones made earlier, so charging for them would depend on history. */
    CHARGED_STRING = 256,
    FIRST_BUFFER = 256,
    IDLE_HEAP = 1 << 20
};

/* A turn makes and drops many small tables, so some freed blocks are kept for reuse. Not so under AddressSanitizer,
 * from which that would hide mistakes. */
#ifdef __SANITIZE_ADDRESS__
enum { MOST_SPARE_BLOCKS = 0 };
#else
enum { MOST_SPARE_BLOCKS = 2048 };
#endif

/* A bin holds the sizes for which malloc gives one size of block. */
static inline size_t bin_of(size_t size) { return (size + 7) / 16; }

static inline void *take_block(script_heap *heap, size_t size) {
    size_t bin = bin_of(size);
    if (bin >= SCRIPT_HEAP_BINS) return malloc(size);
    void **block = heap->spares[bin];
    if (block == NULL) return malloc(16 * bin + 8);
    heap->spares[bin] = *block;
    heap->spare_count--;
    return block;
}

static inline void drop_block(script_heap *heap, void *block, size_t size) {
    size_t bin = bin_of(size);
    if (bin >= SCRIPT_HEAP_BINS || heap->spare_count == MOST_SPARE_BLOCKS) {
        free(block);
        return;
    }
    *(void **)block = heap->spares[bin];
    heap->spares[bin] = block;
    heap->spare_count++;
}

static void *resize_block(script_heap *heap, void *block, size_t old_size, size_t new_size) {
    if (bin_of(new_size) >= SCRIPT_HEAP_BINS) return realloc(block, new_size);
    void *resized = take_block(heap, new_size);
    if (resized == NULL) return NULL;
    memcpy(resized, block, old_size < new_size ? old_size : new_size);
    drop_block(heap, block, old_size);
    return resized;
}

void script_heap_close(script_heap *heap) {
    for (size_t bin = 0; bin < SCRIPT_HEAP_BINS; bin++)
        while (heap->spares[bin] != NULL) free(take_block(heap, 16 * bin + 8));
    ek_account_close(&heap->account);
}

static inline bool admit(script_heap *heap, size_t extra) {
    if (heap->refusals >= MOST_REFUSALS || extra > SCRIPT_MAX_HEAP - heap->used) {
        heap->refusal.code = EK_OK;
        return false;
    }
    size_t needed = heap->used + extra;
    return needed <= heap->account.held ||
           ek_account_charge(&heap->account, needed - heap->account.held + ACCOUNT_STEP, &heap->refusal);
}

void *script_heap_allocate(void *context, void *block, size_t old_size, size_t new_size) {
    script_vm *vm = context;
    script_heap *heap = &vm->heap;
    size_t held = block != NULL ? old_size : 0; /* for a new block, `old_size` is its type */
    if (new_size == 0) {
        if (block != NULL) drop_block(heap, block, held);
        heap->used -= held;
        return NULL;
    }
    heap->refused = new_size > held && !admit(heap, new_size - held);
    if (heap->refused) {
        heap->refusals += heap->refusal.code == EK_OK;
        return NULL;
    }
    void *resized = block != NULL ? resize_block(heap, block, held, new_size) : take_block(heap, new_size);
    if (resized == NULL) {
        heap->refused = true;
        ek_fail_memory(&heap->refusal);
        return NULL;
    }
    heap->used += new_size - held;
    heap->allocations++;
    if (new_size > CHARGED_STRING && held == 0 && old_size == LUA_TSTRING)
        script_meter_note_string(vm->lua, new_size - STRING_OVERHEAD);
    return resized;
}

void script_heap_fail(const script_heap *heap, int line, ek_error *error) {
    if (heap->refusal.code != EK_OK) {
        *error = heap->refusal;
        return;
    }
    script_fail(error, line,
                "the script needs more than its %d MiB of memory. Look for a table that grows, or a function that "
                "calls itself, without end.",
                SCRIPT_MAX_HEAP >> 20);
}

void script_raise_memory(lua_State *lua) {
    script_vm *vm = script_vm_of(lua);
    script_heap_fail(&vm->heap, vm->meter.line, vm->error);
    script_halt(lua, EK_STEP_FAILED);
}

void script_need_stack(lua_State *lua, int count) {
    if (lua_checkstack(lua, count)) return;
    script_vm *vm = script_vm_of(lua);
    if (vm->heap.refused) script_raise_memory(lua);
    script_fail_lua(vm->error, script_current_line(lua), "stack overflow");
    script_halt(lua, EK_STEP_FAILED);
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
    heap->refusal.code = EK_OK;
    if (++heap->refusals >= MOST_REFUSALS) script_raise_memory(lua);
    lua_gc(lua, LUA_GCCOLLECT);
}

void script_heap_trim(lua_State *lua) {
    script_heap *heap = &script_vm_of(lua)->heap;
    if (heap->account.held <= 2 * heap->idle + IDLE_HEAP) return;
    lua_gc(lua, LUA_GCCOLLECT);
    ek_account_refund(&heap->account, heap->account.held - heap->used);
    heap->idle = heap->used;
}
