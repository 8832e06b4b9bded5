/* A stretch of chance within a turn runs from one draw up to the next choice or the turn's end. Runs that come to the
 * same continuation share a point, which makes it a small Markov chain. Probability flows through that until none is
 * left, so "roll until a six" has one point for each count, and "roll again on a tie" only a few in all. */
#ifndef EK_LOOPS_STRETCH_H
#define EK_LOOPS_STRETCH_H

#include "engine/loops/runner.h"

/* The ways out of a stretch, each with one of the sequences of answers that lead there. All zeros is empty. */
typedef struct {
    size_t count;
    uint64_t *chances; /* in parts of EK_CERTAIN; and then one more, for the rest that was too rare to follow */
    size_t *starts;    /* of each in `answers`, and then the end of the last */
    ek_answers answers;
    bool meets_choice;
} ek_exits;

/* Of the stretch that starts with the draw after `before`. It finds none where the stretch has an end anyway, or would
 * take more than `most_runs`. */
bool ek_find_exits(ek_turn_runner *runner, const ek_answers *before, uint64_t most_runs, ek_exits *exits);

void ek_exits_free(ek_work *work, ek_exits *exits); /* leaves it empty */

#endif
