/* One report, from games played. */
#include <stdio.h>

#include "study/tasks/plan.h"
#include "study/trial/report_trial.h"

/* A simulation with `seconds` cannot know how many games it will play, which is what exploring is weighed against. It
 * starts with few, and if it plays them all with time to spare, it starts again with as many as its pace promises. */
enum { FIRST_PAYING_GAMES = 2048 };

typedef struct {
    double began; /* the last round */
    uint64_t paying_games;
    const ek_report *longest;
} timed_simulation;

static double seconds_left(const ek_plan *plan) { return plan->options->started + plan->request->seconds - ek_now(); }

static uint64_t most_games(const ek_request *request) { return request->games > 0 ? request->games : EK_MAX_GAMES; }

static void ask_timed(ek_plan *plan, timed_simulation *timed, double paying_games) {
    ek_trial_spec spec = ek_trial_spec_of(plan->request);
    spec.games = most_games(plan->request);
    spec.seconds = fmax(seconds_left(plan), 1e-6);
    spec.paying_games = timed->paying_games = (uint64_t)fmin(paying_games, (double)spec.games);
    timed->began = ek_now();
    ek_plan_ask(plan, &spec);
}

static bool begin_timed(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    if (budget->max_seconds > 0 && plan->request->seconds >= budget->max_seconds) {
        ek_fail_time(budget, plan->request->seconds, error);
        snprintf(error->field, sizeof error->field, "seconds");
        return false;
    }
    ek_trial trial;
    ek_trial_spec spec = ek_trial_spec_of(plan->request);
    bool opened = ek_open_trial(plan->request, &spec, &trial, budget, error);
    ek_trial_close(&trial);
    timed_simulation *timed = plan->state = ek_arena_alloc(&plan->arena, 1, sizeof *timed);
    if (timed == NULL) return ek_fail_memory(error);
    ask_timed(plan, timed, FIRST_PAYING_GAMES);
    return opened;
}

static bool plan_simulation(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    if (plan->request->seconds == 0) return ek_plan_single(plan, budget, error);
    if (plan->round == 0) return begin_timed(plan, budget, error);
    timed_simulation *timed = plan->state;
    const ek_report *report = ek_plan_result(plan, plan->trials->count - 1, &plan->arena, error);
    if (report == NULL) return false;
    if (timed->longest == NULL || report->games > timed->longest->games) timed->longest = report;
    double promised = (double)report->games * seconds_left(plan) / (ek_now() - timed->began);
    bool was_held_back =
        report->games == timed->paying_games && report->games < most_games(plan->request) && !report->precision_met;
    if (was_held_back && promised > 1.25 * (double)report->games) {
        ask_timed(plan, timed, 1.5 * promised);
    } else {
        ek_reply_with_report(plan->request, timed->longest, &plan->reply);
    }
    return true;
}

static const ek_planner planner = {plan_simulation, {&ek_report_trial}};

const ek_task_descriptor ek_simulate_task = {
    .summary = "Play many games, and say whether the game is fair",
    .examples = "games=1e7\ngame.lua precision=0.001 seed=1\nrequest.json require.edge.max=0.03",
    .fields = EK_REPORT_FIELDS | EK_FIELD(SECONDS),
    .method = EK_METHOD_SIMULATION,
    .has_one_method = true,
    .planner = &planner,
};
