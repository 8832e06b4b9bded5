#include "games/race/kernel/plan.h"

#include <math.h>

_Static_assert(RACE_MAX_LENGTH < 1 << RACE_MAX_STRIP_BITS && RACE_MAX_COLOURS <= 1 << RACE_MAX_DIE_BITS,
               "the planes must hold every strip and every face");

/* Costs are in operations on planes. They steer speed and the size of a block, so they need only be roughly right. */
enum {
    DRAW_COST = 10,
    FISH_COST = 8,
    STRIP_BIT_COST = 4,
    STEP_OVERHEAD = 50,
    BATCH_OVERHEAD = 300,
    SCALAR_TURN_COST = 8,
    SERIAL_STEP_COST = 520,    /* of 64 games */
    SERIAL_ENDINGS_COST = 700, /* of their catches and arrivals, spread over the moves of a fish */
    BLOCK_COST = 10000000
};

/* Measured: with this many planes of fish, AVX2 is no faster than the scalar backend, unless many fishers keep that one
 * guessing at its branches. */
enum { SCALAR_FROM_PLANES = 480, SCALAR_UP_TO_FISHERS = 3, SCALAR_BLOCK_GRAIN = 16 };

static unsigned bit_length(unsigned number) { return 32 - (unsigned)__builtin_clz(number); }

static bool find_pick(const race_setup *race, const ek_strategy *strategy, race_pick *pick) {
    if (race->base.choiceless) {
        *pick = race->safe_moves_fish ? RACE_PICK_ONLY : RACE_PICK_NONE;
    } else if (ek_strategy_is_own(strategy)) {
        *pick = strategy->own == RACE_FRONT ? RACE_PICK_FRONT : RACE_PICK_BACK;
    } else {
        *pick = RACE_PICK_RANDOM;
        return ek_strategy_is_random(strategy);
    }
    return true;
}

/* A reroll pays while it saves more idle steps than it costs. The strategy has no say, so all get the same dice. */
static void plan_rerolls(race_plan *plan) {
    plan->even_bits = (unsigned)__builtin_ctz(plan->race->colours);
    unsigned reroll_cost = (plan->die_bits - plan->even_bits) * (DRAW_COST + STRIP_BIT_COST);
    double miss = 1 - plan->race->colours / (double)(1U << plan->die_bits), idle = miss;
    while ((plan->turn_cost + reroll_cost) * (1 - idle) < plan->turn_cost * (1 - idle * miss)) {
        plan->rerolls++;
        plan->turn_cost += reroll_cost;
        idle *= miss;
    }
    plan->turn_cost = (unsigned)(plan->turn_cost / (1 - idle));
}

bool race_make_plan(const race_setup *race, const ek_lineup *lineup, race_plan *plan) {
    *plan =
        (race_plan){.race = race, .strip_bits = bit_length(race->length), .die_bits = bit_length(race->colours - 1)};
    if (!find_pick(race, &lineup->sides[RACE_FISH_WIN], &plan->pick)) return false;
    plan->scalar = plan->pick == RACE_PICK_NONE && race->fish * plan->strip_bits >= SCALAR_FROM_PLANES &&
                   race->fishers <= SCALAR_UP_TO_FISHERS;
    plan->turn_cost =
        STEP_OVERHEAD + plan->die_bits * DRAW_COST + race->fish * (FISH_COST + plan->strip_bits * STRIP_BIT_COST);
    if (race->colours > RACE_SMALL_DIE) plan_rerolls(plan);
    return true;
}

/* The moves that a fish may make before the boat has made up its lead, with three standard deviations of luck. For each
 * move the boat gains `fishers - 1` strips, with a variance of `fishers + 1`. */
static double moves_until_caught(const race_setup *race, unsigned lead) {
    if (race->fishers == 1) return INFINITY;
    double gain = race->fishers - 1, luck = 3 * sqrt(race->fishers + 1);
    double root = (luck + sqrt(luck * luck + 4 * gain * lead)) / (2 * gain);
    return root * root;
}

/* The turns of the longest game in a batch, roughly. */
static double longest_game(const race_setup *race) {
    double moves = 0;
    for (unsigned i = 0; i < race->fish; i++) {
        double to_sea = race->length + 1 - race->starts[i];
        moves = fmax(moves, fmin(to_sea + 3 * sqrt(to_sea), moves_until_caught(race, race->starts[i])));
    }
    return race->colours * moves;
}

bool race_slicing_pays(const race_plan *plan, unsigned words) {
    if (plan->race->colours <= RACE_SMALL_DIE) return true;
    double serial_cost = SERIAL_STEP_COST + SERIAL_ENDINGS_COST / (longest_game(plan->race) / plan->race->colours);
    return plan->race->fish * (FISH_COST + plan->strip_bits * STRIP_BIT_COST) < words * serial_cost;
}

static uint64_t fill_block(uint64_t grain, double grain_cost) {
    return grain * (uint64_t)fmax(1, BLOCK_COST / grain_cost);
}

uint64_t race_block_games(const race_plan *plan, uint64_t max_turns) {
    double turns = fmin(longest_game(plan->race), (double)max_turns + 1);
    if (plan->scalar) return fill_block(SCALAR_BLOCK_GRAIN, SCALAR_BLOCK_GRAIN * (turns + 10) * SCALAR_TURN_COST);
    return fill_block(RACE_WIDEST_PLANE, BATCH_OVERHEAD + turns * plan->turn_cost);
}
