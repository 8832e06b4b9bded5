/* Lua's allocator. It caps the heap, charges it to the memory that all work shares, and tells the meter of long
 * strings, which the instruction count alone would miss. */
#ifndef EK_SCRIPT_HEAP_H
#define EK_SCRIPT_HEAP_H

#include <lua.h>

#include "base/budget.h"

enum { SCRIPT_HEAP_BINS = 9 }; /* of blocks up to 136 bytes */

typedef struct {
    ek_account account;
    size_t used;
    void *spares[SCRIPT_HEAP_BINS]; /* lists of freed blocks */
    unsigned spare_count;
    unsigned allocations; /* it wraps */
    size_t idle;          /* in use after the last trim */
    unsigned refusals;    /* in this run */
    bool refused;         /* the last request was refused */
    ek_error refusal;     /* of the last that was; EK_OK if the cap was the reason */
} script_heap;

/* A lua_Alloc, with the script_vm as its context. */
void *script_heap_allocate(void *context, void *block, size_t old_size, size_t new_size);

/* After the interpreter is closed. */
void script_heap_close(script_heap *heap);

/* Fills `error` after a request that gave no memory. */
void script_heap_fail(const script_heap *heap, int line, ek_error *error);

/* Ends the run after a call that gave no memory. */
_Noreturn void script_raise_memory(lua_State *lua);

/* Room for `count` more values on Lua's stack. */
void script_need_stack(lua_State *lua, int count);

/* Scratch memory that the interpreter owns, and counts as heap. All zeros is empty. It must stay at one address. */
typedef struct {
    void *data;
    size_t capacity;
} script_buffer;

/* Makes the capacity at least `size` bytes, keeping the contents. What is added is zeroed. */
void script_buffer_grow(lua_State *lua, script_buffer *buffer, size_t size);

/* Lua's string buffers bypass its collector, so call this before one is used: garbage must not make it fail. */
void script_heap_make_room(lua_State *lua);

/* Gives back what one turn may have piled up, before the interpreter lies idle. */
void script_heap_trim(lua_State *lua);

#endif
