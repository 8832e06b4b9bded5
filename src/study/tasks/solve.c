/* One report, worked out exactly unless the request allows another method. */
#include "study/tasks/plan.h"
#include "study/trial/report_trial.h"

static const ek_planner planner = {ek_plan_single, {&ek_report_trial}};

const ek_task_descriptor ek_solve_task = {
    .summary = "Give the same report exactly, without playing",
    .examples = "strategy=best\ngame.lua method=auto\n--script game.lua request.json",
    .fields = EK_REPORT_FIELDS | EK_FIELD(EXPLAIN) | EK_FIELD(PROOF),
    .method = EK_METHOD_EXACT,
    .planner = &planner,
};
