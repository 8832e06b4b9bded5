/* Planes as plain words, for any processor: 64 games at a time. */
#ifndef EK_GAMES_RACE_SLICED_WORDS_H
#define EK_GAMES_RACE_SLICED_WORDS_H

#include <stdbool.h>

#include "base/random.h"

#define TARGET
typedef uint64_t plane;

static inline bool any(plane bits) { return bits != 0; }
static inline plane busy_words(plane bits) { return bits != 0 ? UINT64_MAX : 0; }
static inline plane rotate_24(plane word) { return ek_rotate_left(word, 24); }

#endif
