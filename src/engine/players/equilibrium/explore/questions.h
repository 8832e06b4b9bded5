/* The oracle that answers a turn's questions every way in turn, one run of the turn for each sequence of answers. */
#ifndef EK_EQUILIBRIUM_QUESTIONS_H
#define EK_EQUILIBRIUM_QUESTIONS_H

#include "engine/handful/results.h"
#include "engine/players/equilibrium/explore/lotteries.h"

/* Is told of each observation when it first gets its number, with the values that eq_observe_ gave. */
typedef struct {
    void (*see)(void *context, uint32_t observation, const ek_flat *shown);
    void *context;
} eq_listener;

typedef struct {
    ek_oracle oracle;
    eq_lotteries pending;
    eq_listener listener;
    ek_flat shown;
    struct eq_question *path;
    size_t depth, deepest;

    /* Of the run in hand. */
    size_t asked;
    double chance; /* since the last choice of a seat */
    unsigned roundings;
} eq_questions;

eq_questions eq_questions_open(ek_work *work, eq_turn_graph *graph, eq_listener listener);
void eq_questions_free(eq_questions *questions);

/* Call before each run. The oracle stops a run only with an error. */
void eq_questions_rewind(eq_questions *questions);

/* Takes the state or the ending that a run led to, and moves on to the next answers. `*more` says if there are any. */
bool eq_questions_advance(eq_questions *questions, eq_target_kind kind, uint32_t target, bool *more);

/* The number of the observation that `shown` holds, or EQ_NONE after a failure. */
uint32_t eq_questions_observe(eq_questions *questions, eq_fingerprint print);

#endif
