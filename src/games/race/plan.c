#include "games/race/plan.h"

#include <math.h>

_Static_assert(RACE_MAX_LENGTH < 1 << RACE_MAX_STRIP_BITS && RACE_MAX_COLOURS <= 1 << RACE_MAX_DIE_BITS,
               "the planes must hold every strip and every face");

/* Costs are in operations on planes. They steer speed and the size of a block, so they need only be roughly right. */
enum {
    DRAW_COST = 16,
    FISH_COST = 8,
    STRIP_BIT_COST = 4,
    STEP_OVERHEAD = 40,
    BATCH_OVERHEAD = 1000,
    BLOCK_COST = 12000000,
    BLOCK_GRAIN = 512 /* games in the widest plane */
};

static bool find_pick(const race_setup *race, const ek_strategy *strategy, race_pick *pick) {
    if (race->base.choiceless) {
        *pick = race->safe_moves_fish ? RACE_PICK_ONLY : RACE_PICK_NONE;
    } else if (strategy->kind == EK_OWN) {
        *pick = strategy->own == RACE_FRONT ? RACE_PICK_FRONT : RACE_PICK_BACK;
    } else {
        *pick = RACE_PICK_RANDOM;
        return strategy->kind == EK_RANDOM;
    }
    return true;
}

static double void_share(const race_plan *plan) { return 1 - plan->race->colours / (double)(1U << plan->die_bits); }

/* A reroll pays while it saves more idle steps than it costs. The strategy has no say, so that all get the same dice.
 */
static void plan_die(race_plan *plan) {
    const race_setup *race = plan->race;
    plan->die_bits = race_bit_length(race->colours - 1);
    plan->even_bits = (unsigned)__builtin_ctz(race->colours);
    plan->step_cost =
        STEP_OVERHEAD + plan->die_bits * DRAW_COST + race->fish * (FISH_COST + plan->strip_bits * STRIP_BIT_COST);
    unsigned reroll_cost = (plan->die_bits - plan->even_bits) * (DRAW_COST + STRIP_BIT_COST);
    double idle = void_share(plan);
    while ((plan->step_cost + reroll_cost) * (1 - idle) < plan->step_cost * (1 - idle * void_share(plan))) {
        plan->rerolls++;
        plan->step_cost += reroll_cost;
        idle *= void_share(plan);
    }
}

bool race_make_plan(const race_setup *race, const ek_lineup *lineup, race_plan *plan) {
    *plan = (race_plan){.race = race, .strip_bits = race_bit_length(race->length)};
    if (!find_pick(race, &lineup->sides[RACE_FISH_WIN], &plan->pick)) return false;
    plan_die(plan);
    if (!race->base.choiceless) plan->step_cost *= 2;
    return true;
}

/* The turns of the longest game in a batch, roughly. A fish is in the river until its own moves take it to the sea, or
 * the boat, which gains `fishers - 1` strips on it for each of them, has made up its lead. */
static double longest_game(const race_setup *race) {
    double moves = 0;
    for (unsigned i = 0; i < race->fish; i++) {
        double to_sea = race->length + 1 - race->starts[i];
        moves = fmax(moves, race->fishers > 1 ? fmin(to_sea, race->starts[i] / (race->fishers - 1.0)) : to_sea);
    }
    return race->colours * (moves + 2 * sqrt(moves) + 2.0 / race->fishers);
}

uint64_t race_block_games(const race_plan *plan, uint64_t max_turns) {
    double steps = fmin(longest_game(plan->race), (double)max_turns) + 1;
    uint64_t batches = (uint64_t)(BLOCK_COST / (BATCH_OVERHEAD + steps * plan->step_cost));
    return BLOCK_GRAIN * (batches > 0 ? batches : 1);
}
