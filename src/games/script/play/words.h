/* What a replay says about a turn. None of it is charged to the script, so listening never changes a game. */
#ifndef EK_SCRIPT_WORDS_H
#define EK_SCRIPT_WORDS_H

#include "engine/oracle.h"

enum { SCRIPT_MAX_WORDS = 4000 }; /* bytes that one turn adds to a replay */

/* The script's own words, or until it says any, a plain account of the turn. */
typedef struct {
    bool own, full;
    size_t size;
    char text[SCRIPT_MAX_WORDS + sizeof " ..."];
} script_words;

static inline void script_words_clear(script_words *words) {
    words->own = words->full = false;
    words->size = 0;
}

/* Adds a sentence to the plain account. */
void script_narrate(script_words *words, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Adds the script's own words, which replace the plain account. */
void script_add_words(script_words *words, const char *text, size_t length);

/* Gives them to an oracle that listens. */
void script_speak(script_words *words, ek_oracle *oracle, bool in_setup);

#endif
