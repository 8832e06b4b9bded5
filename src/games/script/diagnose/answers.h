/* The answers that one step has had, and an oracle that gives them again, so that a faulty step can be traced. */
#ifndef EK_SCRIPT_ANSWERS_H
#define EK_SCRIPT_ANSWERS_H

#include "engine/oracle.h"

enum { SCRIPT_MOST_ANSWERS = 1024 }; /* a step with more is not traced */

typedef struct {
    size_t count; /* it may pass the room */
    ek_answer list[SCRIPT_MOST_ANSWERS];
} script_answers;

static inline void script_keep_answer(script_answers *answers, ek_answer answer) {
    if (answers->count < SCRIPT_MOST_ANSWERS) answers->list[answers->count] = answer;
    answers->count++;
}

typedef struct {
    ek_oracle oracle;
    const ek_answer *next, *end;
} script_repeater;

/* It takes the same kinds of question as `original` did, and answers EK_STOP once it has run out. */
script_repeater script_repeat_answers(const script_answers *answers, const ek_oracle *original);

#endif
