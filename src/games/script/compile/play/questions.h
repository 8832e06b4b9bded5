/* Compiled code's questions to the oracle. Every answer is noted, so that Lua can be led to the same point. */
#ifndef EK_SCRIPT_COMPILE_QUESTIONS_H
#define EK_SCRIPT_COMPILE_QUESTIONS_H

#include "games/script/compile/runtime/machine.h"

/* Noted after each answer that hands a decision to an own strategy: which of these the oracle has. */
enum { ORACLE_OFFERS = 1, ORACLE_CONFIRMS = 2 };

static inline ek_answer answers_optional_parts(const ek_oracle *oracle) {
    return (oracle->offers != NULL ? ORACLE_OFFERS : 0) | (oracle->confirm != NULL ? ORACLE_CONFIRMS : 0);
}

void answers_grow(machine *m, size_t extra);

/* Call before asking, since an answer that could not be noted could not be asked for again. */
static inline void answers_make_room(machine *m, size_t extra) {
    if (RT_RARELY(m->answer_capacity - m->answer_count < extra)) answers_grow(m, extra);
}

static inline ek_answer answers_note(machine *m, ek_answer answer) {
    if (RT_RARELY(answer == EK_STOP)) machine_halt(m, HALT_STOPPED);
    return m->answers[m->answer_count++] = answer;
}

void questions_fill_host(rt_host *host);

#endif
