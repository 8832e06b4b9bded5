/* The sliced player on plain words, for any processor: 64 games at a time. */
#include "games/race/kernel.h"

#define TARGET
typedef uint64_t plane;

static inline bool any(plane bits) { return bits != 0; }
static inline plane busy_words(plane bits) { return bits != 0 ? UINT64_MAX : 0; }
static inline plane rotate_24(plane word) { return ek_rotate_left(word, 24); }

#include "games/race/sliced/batch.h"

static bool usable(void) { return true; }

const race_player race_word_player = {.name = "words", .usable = usable, .play = play_block};
