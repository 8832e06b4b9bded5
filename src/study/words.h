/* Pieces of the sentences in replies. */
#ifndef EK_STUDY_WORDS_H
#define EK_STUDY_WORDS_H

#include "engine/game.h"

/* A side as the subject or object of a sentence: "the fishers", "the second player", "Ann". */
void ek_add_side(ek_bytes *words, const char *side);

/* A side and its verb, which gets an "s" where the side is singular: "the fishers win", "the hare wins". */
void ek_add_side_doing(ek_bytes *words, const char *side, const char *verb);

/* "59.4%". Nothing short of certain is rounded to 0% or 100%. */
void ek_add_percent(ek_bytes *words, double probability);

/* A difference of probabilities: "18.9 points". */
void ek_add_points(ek_bytes *words, double difference);

/* ", " or " and ", as suits the item at `index` of `count`; nothing before the first. */
void ek_add_separator(ek_bytes *words, size_t index, size_t count);

/* Adds a full stop, and makes a capital of the opening word unless that is a side's name. */
void ek_end_first_sentence(ek_bytes *words);

/* Whole sentences on the play that an answer assumes. `choosers` has a bit for each side with choices. */
void ek_add_assumed_play(ek_bytes *words, const ek_setup *setup, const ek_lineup *lineup, unsigned choosers);

/* Whole sentences that warn of a forced win. `reason` is a proof's. */
void ek_add_forced_win(ek_bytes *words, const char *side, const char *reason);

/* Gives a copy of the words in `arena`, and frees them. */
const char *ek_keep_words(ek_arena *arena, ek_bytes *words);

/* Adds the words under `name`, and frees them. */
void ek_put_words(ek_arena *arena, ek_value *parent, const char *name, ek_bytes *words);

#endif
