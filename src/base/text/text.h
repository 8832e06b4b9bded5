/* Names as people type them, and text that is safe to pass on. */
#ifndef EK_BASE_TEXT_TEXT_H
#define EK_BASE_TEXT_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "base/text/utf8.h"

typedef struct {
    const char *start;
    size_t length;
} ek_text_span;

/* Without the spaces at either end, no-break spaces included. */
ek_text_span ek_trimmed(const char *start, size_t length);
const char *ek_trim(ek_arena *arena, const char *text);

/* Whether two spellings name the same thing: ASCII case and outer spaces do not count, inner spaces, '-' and '_' are
 * alike, and "color" is "colour". */
bool ek_name_matches(const char *typed, const char *name);

/* The one spelling that all those of a name share, for use as a key. */
const char *ek_name_key(ek_arena *arena, const char *name);

/* As ek_name_matches, where a `*` in `pattern` stands for any part of the name. */
bool ek_pattern_matches(const char *pattern, const char *name);

/* The index of the name that `typed` means, or -1. An exact spelling wins; else it must match just one. */
int ek_name_find(const char *typed, const char *const *names, size_t count);

/* The name that `typed` is most likely a slip for, or NULL. */
const char *ek_closest_name(const char *typed, const char *const *names, size_t count);

/* Ends `error->detail` with ` Did you mean "x"?` where a name is close, and with the names to choose from, or the first
 * few of many. Returns false. */
bool ek_suggest_name(ek_error *error, const char *typed, const char *const *names, size_t count);

/* 1234567 as "1,234,567", for sentences. Use it in place: `ek_grouped(games).text`. */
typedef struct {
    char text[28];
} ek_grouped_text;
ek_grouped_text ek_grouped(uint64_t number);

#endif
