/* One call of a script's `setup` or `turn`, as the calls within it see it. */
#ifndef EK_SCRIPT_PLAY_H
#define EK_SCRIPT_PLAY_H

#include <lua.h>

#include "engine/game.h"
#include "games/script/diagnose/answers.h"
#include "games/script/play/words.h"

typedef enum { SCRIPT_IN_TURN, SCRIPT_IN_STRATEGY, SCRIPT_IN_VIEW /* or `twin` */ } script_caller;

/* A player's call for a view or a twin in the middle of a turn. */
typedef struct {
    size_t answer_count; /* before the choice that it is for */
    size_t side;
    const ek_flat_node *option; /* whose twin is wanted; NULL for the side's view */
} script_look;

typedef struct script_play {
    const ek_setup *setup;
    unsigned *notices;    /* the instance's */
    ek_oracle *oracle;    /* NULL between turns */
    script_caller caller; /* `setup` counts as a turn */
    /* Adds the state, the mistake's line and a hint to the error of a look that has just failed. */
    void (*complete_look_error)(struct script_play *play, const script_look *look, ek_error *error);
    const script_look *failed_look; /* to be repeated, where the step is run again to trace it */
    script_answers answers;
    script_words words; /* only where the oracle listens */
} script_play;

/* The play that a call belongs to. Raises at the top level, in a view, or for too many arguments; `usage` shows the
 * right way. */
script_play *script_play_for(lua_State *lua, const char *call, int most_arguments, const char *usage);

static inline ek_stream script_stream(const script_play *play) {
    return play->caller == SCRIPT_IN_STRATEGY ? EK_STREAM_STRATEGY : EK_STREAM_DICE;
}

static inline bool script_wants_narration(const script_play *play) {
    return play->oracle->say != NULL && !play->words.own && !play->words.full && play->caller == SCRIPT_IN_TURN;
}

/* Every answer of the oracle passes through here. It stops the run for EK_STOP. */
ek_answer script_take_answer(lua_State *lua, ek_answer answer);

/* From 0. */
ek_answer script_ask_roll(lua_State *lua, const script_play *play, uint64_t faces);

/* Pushes the contents of the list at `index`, and gives its length, which is at least 1. `items` is for messages. */
lua_Integer script_push_list(lua_State *lua, int index, const char *call, const char *items);

/* Whether the value at `index` is a whole number that a measure can hold. */
bool script_to_measure(lua_State *lua, int index, lua_Integer *value);

#endif
