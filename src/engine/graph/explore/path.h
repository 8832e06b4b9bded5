/* The questions that lead through a turn to one of its leaves, each with its current answer. Moving on from path to
 * path visits the leaves depth first. */
#ifndef EK_GRAPH_PATH_H
#define EK_GRAPH_PATH_H

#include "engine/graph/work.h"
#include "engine/handful/results.h"

enum { EK_MAX_TURN_DEPTH = 1000, EK_MAX_TURN_BRANCHES = 1000000 };

typedef enum { EK_ASK_ROLL, EK_ASK_SPIN, EK_ASK_HANDFUL, EK_ASK_CHOICE, EK_ASK_OWN_CHOICE } ek_question_kind;

typedef struct {
    ek_question_kind kind;
    uint64_t count;        /* of its answers, possible or not */
    uint64_t answer;       /* the current one */
    uint64_t answers_left; /* possible ones after that */
    size_t weights;        /* where a spin's start in the path's `weights` */
    size_t handful;        /* a handful's place in the path's `handfuls` */
} ek_question;

/* All zeros is empty. */
typedef struct {
    ek_question questions[EK_MAX_TURN_DEPTH];
    size_t depth;
    uint64_t *weights;
    size_t weight_count;
    ek_handful_results *handfuls;
    size_t handful_count, handfuls_made;
} ek_path;

/* Starts listing the results of the handful that will be pushed next, unless there are more than `most`. NULL after a
 * failure. */
const ek_handful_results *ek_path_prepare_handful(ek_work *work, ek_path *path, const ek_handful *handful,
                                                  uint64_t most);

/* Appends a question, at its first answer. There must be room. `weights` are a spin's, and are copied. */
bool ek_path_push(ek_work *work, ek_path *path, ek_question question, const uint64_t *weights);

/* Of the branch that the last question's answer takes. */
static inline uint64_t ek_path_weight(const ek_path *path) {
    if (path->depth == 0) return 1;
    const ek_question *last = &path->questions[path->depth - 1];
    return last->kind == EK_ASK_SPIN ? path->weights[last->weights + last->answer] : 1;
}

/* Gives the next answer to the last question that has one, and drops those after it. False once the path is empty. */
bool ek_path_advance(ek_path *path);

/* If the path ends by repeating a few questions and answers again and again, how many; else 0. */
size_t ek_path_period(const ek_path *path);

void ek_path_free(ek_work *work, ek_path *path);

#endif
