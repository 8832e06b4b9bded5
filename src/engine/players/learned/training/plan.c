#include "engine/players/learned/training/plan.h"

#include <math.h>

#include "engine/players/learned/training/assessment.h"

/* Work is in about nanoseconds of a compiled script, for one replica. */
static const double DEFAULT_WORK = 4.5e9, STAGE_WORK = 1.5e8;

/* A side learns less from a game of which it sees only a part. */
static const double TIMES_WITH_VIEWS = 1.7;

enum { AMPLE_GAMES = 60000, FEWEST_GAMES = 200, MAX_STAGES_PER_STEP = 512 };

/* Down to a round number, so that like rules train alike. */
static uint64_t rounded(double games) {
    static const uint64_t steps[] = {80, 60, 50, 40, 30, 25, 20, 15, 10};
    uint64_t unit = 1;
    while ((double)unit * 100 <= games) unit *= 10;
    size_t at = 0;
    while (steps[at] > 10 && (double)(steps[at] * unit) > games) at++;
    return steps[at] * unit;
}

uint64_t learned_default_games(const learned_schema *schema) {
    if (schema->choosers == 0) return FEWEST_GAMES;
    double games = fmax(FEWEST_GAMES, fmin(DEFAULT_WORK / schema->work_per_game, AMPLE_GAMES));
    return rounded(games * (schema->has_views ? TIMES_WITH_VIEWS : 1));
}

uint64_t learned_refresher_games(uint64_t games) { return (games + 5) / 6; }

size_t learned_stage_count(const learned_schema *schema, uint64_t games) {
    double per_step = schema->work_per_game * (double)games / (LEARNED_CURVE_STEPS * STAGE_WORK);
    return LEARNED_CURVE_STEPS * (per_step < MAX_STAGES_PER_STEP ? (size_t)per_step + 1 : MAX_STAGES_PER_STEP);
}

bool learned_run_stage(const learned_course *course, size_t stage, learned_replica *replica, const ek_budget *budget,
                       ek_error *error) {
    size_t stages = learned_stage_count(course->schema, course->games), per_step = stages / LEARNED_CURVE_STEPS;
    size_t done = stage + 1;
    if (stage == 0 && !learned_assess_against_random(course, 0, replica, budget, error)) return false;
    if (!learned_self_play(course, course->games * stage / stages, course->games * done / stages, replica, budget,
                           error))
        return false;
    if (done % per_step == 0 && !learned_assess_against_random(course, done / per_step, replica, budget, error))
        return false;
    if (done == stages / 2) {
        learned_network_free(&replica->halfway);
        return learned_network_copy(&replica->halfway, &replica->network) || ek_fail_memory(error);
    }
    if (done < stages || replica->halfway.capacity == 0) return true;
    bool assessed = learned_assess_gain(course, replica, budget, error);
    learned_network_free(&replica->halfway);
    return assessed;
}
