/* Memory that is freed all at once. A failure is sticky, so a builder checks `failed` once, at its end. */
#ifndef EK_ARENA_H
#define EK_ARENA_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

/* All zeros is an empty arena. One thread at a time. */
typedef struct {
    struct ek_arena_chunk *chunks;
    char *next;
    size_t left;
    size_t size; /* bytes taken from the system */
    bool failed;
} ek_arena;

/* Zeroed room for `count` items, or NULL. */
void *ek_arena_alloc(ek_arena *arena, size_t count, size_t size);

/* These give "" rather than NULL when memory runs out. */
const char *ek_arena_text(ek_arena *arena, const char *text);
const char *ek_arena_text_n(ek_arena *arena, const char *text, size_t length);
const char *ek_arena_format(ek_arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
const char *ek_arena_vformat(ek_arena *arena, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* Leaves an empty arena that can be used again. */
void ek_arena_free(ek_arena *arena);

#endif
