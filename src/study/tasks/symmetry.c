/* Whether copying the opponent decides the game. The game's own prover knows; this only asks it. */
#include "study/tasks/plan.h"

static bool prepare(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    const ek_setup *setup = trial->setup;
    trial->answer = ek_put_object(&trial->arena, NULL, NULL);
    ek_put_text(&trial->arena, trial->answer, "game", setup->game->name);
    ek_put_copy(&trial->arena, trial->answer, "rules", setup->rules);
    return setup->game->prover->symmetry(setup, &trial->arena, trial->answer, budget, error);
}

static bool plan_symmetry(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    const ek_game *game = plan->request->game;
    if (game->prover != NULL) return ek_plan_single(plan, budget, error);
    return ek_fail(error, EK_NOT_APPLICABLE, "game",
                   "%s cannot be checked for a mirror strategy: that takes a built-in board game without chance. This "
                   "does not show that it has none. Use solve with the strategy best to see who can force a win.",
                   game->name);
}

static bool describe(const ek_plan *plan, uint64_t id, ek_arena *arena, ek_trial_spec *spec) {
    static const ek_trial_type type = {.prepare = prepare};
    (void)plan, (void)arena;
    spec->type = &type;
    return id == 0;
}

static const ek_planner planner = {.plan = plan_symmetry, .describe = describe, .single = true};

const ek_task_descriptor ek_symmetry_task = {
    .summary = "Check whether copying the opponent decides the game",
    .examples = "request.json",
    .fields = EK_GAME_FIELDS,
    .planner = &planner,
};
