/* One call of a script's `setup` or `turn`: the calls through which it asks the oracle, and what it returns. */
#ifndef EK_SCRIPT_PLAY_H
#define EK_SCRIPT_PLAY_H

#include "games/script/vm.h"

enum { SCRIPT_MAX_WORDS = 4000 }; /* bytes that one turn adds to a replay */

typedef struct script_play {
    const ek_setup *setup;
    ek_oracle *oracle;
    ek_ending *ending;
    bool saves; /* the state has been saved before, so each turn may as well encode it in order */
    bool ended;
    bool in_strategy;
    /* Only where someone listens: the script's own words, or until it says any, a plain account of the turn. */
    bool script_spoke, words_full;
    size_t word_bytes;
    char words[SCRIPT_MAX_WORDS + sizeof " ..."];
} script_play;

/* calls.c */

/* Adds roll, spin, take, choose and say to the table on top of the stack. */
void script_add_game_calls(lua_State *lua);

/* The oracle's answer, from 0. Stops the run if the oracle says so. */
ek_answer script_ask_roll(lua_State *lua, script_play *play, uint64_t faces);

/* ending.c */

/* Reads what `turn` returned, which is all from index `first` up, into `play`. `turn` is the function's own index. */
void script_read_ending(lua_State *lua, script_play *play, int turn, int first);

/* words.c */

static inline bool script_wants_narration(const script_play *play) {
    return play->oracle->say != NULL && !play->script_spoke && !play->words_full && !play->in_strategy;
}

/* Adds a sentence to the plain account. */
void script_narrate(script_play *play, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Adds the script's own words, which replace the plain account. */
void script_add_words(script_play *play, const char *text, size_t length);

/* Gives the turn's words to the oracle, if it listens. */
void script_speak(script_play *play, bool in_setup);

#endif
