/* The sliced player on plain words. */
#include "games/race/sliced/words.h"

#include "games/race/kernel.h"
#include "games/race/sliced/batch.h"

const race_player race_word_player = {.name = "words", .play = play_block};
