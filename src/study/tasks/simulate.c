/* One report, from games played. */
#include "study/tasks/plan.h"
#include "study/trial/report_trial.h"

static const ek_planner planner = {ek_plan_single, {&ek_report_trial}};

const ek_task_descriptor ek_simulate_task = {
    .summary = "Play many games, and say whether the game is fair",
    .examples = "games=1e7\ngame.lua precision=0.001 seed=1\nrequest.json require.edge.max=0.03",
    .fields = EK_REPORT_FIELDS,
    .method = EK_METHOD_SIMULATION,
    .has_one_method = true,
    .planner = &planner,
};
