/* Runs a turn along given answers, on an instance of its own, and says where that leads. */
#ifndef EK_LOOPS_RUNNER_H
#define EK_LOOPS_RUNNER_H

#include "engine/game.h"
#include "engine/graph/work.h"
#include "engine/handful/results.h"
#include "engine/tally/counters.h"

/* Chances are whole numbers of parts in this, always rounded down, so that what is lost is known exactly. */
#define EK_CERTAIN (UINT64_C(1) << 62)

/* A roll, a spin and a choice have one answer each, and a handful one for each of its numbers. */
typedef struct {
    ek_answer *list;
    size_t count;
} ek_answers;

bool ek_answers_add(ek_work *work, ek_answers *answers, const ek_answer *more, size_t count);

typedef enum { EK_AT_DRAW, EK_AT_CHOICE, EK_AT_END, EK_AT_FAILURE } ek_run_stop;

typedef struct {
    ek_oracle oracle;
    ek_work *work;
    ek_instance *instance;
    const uint8_t *state; /* the caller sets these two; NULL for `begin` */
    size_t state_size;
    uint64_t runs;

    /* Of the last run. Runs with equal keys go on alike. The key is empty where the game could not tell. */
    ek_bytes key;
    /* Where it was asked to list the draw: each result's answers, and its chance. None if there are too many. */
    ek_answers results;
    uint64_t *chances;
    size_t result_count, result_width;

    /* The rest is private. */
    const ek_answer *next, *end;
    uint64_t most_results;
    ek_run_stop stop;
    ek_counters counters;
    ek_handful_results handful;
} ek_turn_runner;

/* Close it after a failure too. */
bool ek_runner_open(ek_turn_runner *runner, ek_work *work, const ek_setup *setup, const ek_lineup *lineup);
void ek_runner_close(ek_turn_runner *runner);

/* With `most_results` above 0 it lists the draw that it stops at, and otherwise it finds the key. */
ek_run_stop ek_runner_run(ek_turn_runner *runner, const ek_answers *answers, uint64_t most_results);

#endif
