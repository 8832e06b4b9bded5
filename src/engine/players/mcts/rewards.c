#include "engine/players/mcts/rewards.h"

#include <math.h>

void ek_rewards_restart(ek_rewards *rewards) {
    ek_counters_clear(&rewards->counters);
    rewards->least = 0;
    rewards->greatest = rewards->objective.measure == NULL ? 1 : 0;
    rewards->has_origin = false;
}

static void score_win(const ek_rewards *rewards, const ek_ending *ending, double by_side[EK_MAX_SIDES]) {
    bool won = ending != NULL && ending->outcome < rewards->side_count;
    for (size_t side = 0; side < rewards->side_count; side++)
        by_side[side] = won ? side == ending->outcome : rewards->side_count == 2 ? 0.5 : 0;
}

static void score_measure(ek_rewards *rewards, const ek_ending *ending, uint64_t turns, double by_side[EK_MAX_SIDES]) {
    static const ek_ending cut_off;
    int64_t value =
        ek_game_measure(rewards->objective.measure, ending != NULL ? ending : &cut_off, turns, &rewards->counters);
    ek_counters_clear(&rewards->counters);
    if (!rewards->has_origin) rewards->origin = value;
    rewards->has_origin = true;
    for (size_t side = 0; side < rewards->side_count; side++)
        by_side[side] = (double)(ek_objective_sign(&rewards->objective, side) * (value - rewards->origin));
    rewards->least = fmin(rewards->least, by_side[0]);
    rewards->greatest = fmax(rewards->greatest, by_side[0]);
}

void ek_rewards_score(ek_rewards *rewards, const ek_ending *ending, uint64_t turns, double by_side[EK_MAX_SIDES]) {
    if (rewards->objective.measure == NULL) {
        score_win(rewards, ending, by_side);
    } else {
        score_measure(rewards, ending, turns, by_side);
    }
}

double ek_rewards_floor(const ek_rewards *rewards, size_t side) {
    return rewards->objective.measure == NULL || side == 0 ? rewards->least : -rewards->greatest;
}
