/* The sliced backend on plain words. */
#include "games/race/kernel/sliced/words.h"

#include "games/race/kernel/kernel.h"
#include "games/race/kernel/sliced/batch.h"

const race_backend race_word_backend = {.name = "words", .words = PLANE_WORDS, .play = play_block};
