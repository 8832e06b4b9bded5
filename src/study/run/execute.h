/* Does the work of one unit. It holds no lock, and touches only what the unit was given. */
#ifndef EK_STUDY_RUN_EXECUTE_H
#define EK_STUDY_RUN_EXECUTE_H

#include "study/run/active_trial.h"
#include "study/run/unit.h"

typedef struct {
    ek_unit unit;
    ek_budget budget;
    ek_plan *plan; /* only EK_UNIT_PLAN changes it, and no other unit runs meanwhile */
    const ek_saved_records *saved;
    bool simd;
    enum { EK_SAVE_NOTHING, EK_SAVE_WHEN_READY, EK_SAVE_NOW } saves_players;
    ek_active_trial *active; /* EK_UNIT_TRIAL sets it */

    /* What came of it. */
    bool succeeded;
    ek_error error;
    bool ends_trial;  /* with a result or a lasting fault, which `record` has unless it is the study's only trial */
    ek_bytes record;  /* otherwise, that of the players if they were saved */
    ek_sample sample; /* of EK_UNIT_BLOCKS */
    bool awaited_compiler;       /* its games were interpreted, and those to come may be far quicker */
    double seconds, cpu_seconds; /* the second only where there is a deadline */
} ek_execution;

/* A study's only trial leaves its reply in the plan. */
void ek_execute(ek_execution *execution);

/* Frees what came of it, but for `active`. */
void ek_execution_close(ek_execution *execution);

#endif
