#include "base/arena.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct ek_arena_chunk {
    struct ek_arena_chunk *previous;
    max_align_t data[];
};

enum { SMALLEST_CHUNK = 4000, LARGEST_CHUNK = 1 << 20 };

/* Each chunk is as large as all before it, so a small reply takes one malloc and a large one takes few. */
static bool add_chunk(ek_arena *arena, size_t needed) {
    size_t size = arena->size < SMALLEST_CHUNK ? SMALLEST_CHUNK : arena->size;
    if (size > LARGEST_CHUNK) size = LARGEST_CHUNK;
    if (size < needed) size = needed;
    struct ek_arena_chunk *chunk = malloc(sizeof *chunk + size);
    if (chunk == NULL) return false;
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    arena->next = (char *)chunk->data;
    arena->left = size;
    arena->size += size;
    return true;
}

static void *take(ek_arena *arena, size_t bytes) {
    size_t rounded = (bytes + alignof(max_align_t)) & ~(alignof(max_align_t) - 1);
    if (bytes > 0 && bytes % alignof(max_align_t) == 0) rounded = bytes;
    if (bytes > SIZE_MAX / 2 || (rounded > arena->left && !add_chunk(arena, rounded))) {
        arena->failed = true;
        return NULL;
    }
    void *place = arena->next;
    arena->next += rounded;
    arena->left -= rounded;
    return place;
}

void *ek_arena_alloc(ek_arena *arena, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes)) bytes = SIZE_MAX;
    void *place = take(arena, bytes);
    return place == NULL ? NULL : memset(place, 0, bytes);
}

const char *ek_arena_text_n(ek_arena *arena, const char *text, size_t length) {
    char *copy = take(arena, length + 1);
    if (copy == NULL) return "";
    if (length > 0) memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

const char *ek_arena_text(ek_arena *arena, const char *text) { return ek_arena_text_n(arena, text, strlen(text)); }

const char *ek_arena_vformat(ek_arena *arena, const char *format, va_list arguments) {
    char brief[256];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(brief, sizeof brief, format, again);
    va_end(again);
    if (length < 0) return "";
    if ((size_t)length < sizeof brief) return ek_arena_text_n(arena, brief, (size_t)length);
    char *text = take(arena, (size_t)length + 1);
    if (text == NULL) return "";
    vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

const char *ek_arena_format(ek_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = ek_arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void ek_arena_free(ek_arena *arena) {
    for (struct ek_arena_chunk *chunk = arena->chunks, *previous; chunk != NULL; chunk = previous) {
        previous = chunk->previous;
        free(chunk);
    }
    *arena = (ek_arena){0};
}
