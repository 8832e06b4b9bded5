/* Whether copying the opponent decides the game. */
#include "study/tasks/plan.h"

static bool start(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    const ek_setup *setup = trial->setup;
    ek_value *document = trial->result = ek_put_object(&trial->arena, NULL, NULL);
    ek_put_text(&trial->arena, document, "game", setup->game->name);
    ek_put_copy(&trial->arena, document, "rules", setup->rules);
    return ek_report_copying(setup, &trial->arena, document, budget, error);
}

static void write_reply(const ek_trial *trial, ek_result *reply) {
    reply->document = trial->result;
    ek_put_reply_warnings(&reply->arena, reply->document, trial->request, NULL);
}

static const ek_trial_type trial_type = {.start = start, .write_reply = write_reply};
static const ek_planner planner = {ek_plan_single, {&trial_type}};

const ek_task_descriptor ek_symmetry_task = {
    .summary = "Check whether copying the opponent decides the game",
    .examples = "request.json",
    .fields = EK_GAME_FIELDS,
    .planner = &planner,
};
