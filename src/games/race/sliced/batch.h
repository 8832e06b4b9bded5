/* The bit-sliced player: a batch is as many games as a plane has bits, and each step rolls the die once for all of
 * them. A batch runs until its last game ends. That leaves bits idle, but to stop sooner would favour short games. Each
 * instruction set compiles this once; planes.h says what it must define first. */
#ifndef EK_GAMES_RACE_SLICED_BATCH_H
#define EK_GAMES_RACE_SLICED_BATCH_H

#include "games/race/results.h"
#include "games/race/sliced/river.h"

/* Turns are counted in a short number for a round of steps, and only then added to the long one. */
enum { ROUND_BITS = 5, ROUND_STEPS = (1 << ROUND_BITS) - 1, MAX_TURN_BITS = 64 };

enum { COST_BETWEEN_CHECKS = 2000000 }; /* about 0.2 ms */

typedef struct {
    sliced_river river;
    generator dice;
    plane running;
    plane turns[MAX_TURN_BITS];
    unsigned turn_bits;
    uint64_t steps; /* no game has had more turns than this */
    uint64_t unchecked_cost;
} sliced_batch;

/* Gives the steps that it took: fewer than `limit` once every game has ended. */
INLINE unsigned play_steps(sliced_batch *batch, const race_plan *plan, bool picks, unsigned limit, plane *turns) {
    generator dice = batch->dice;
    plane running = NO_GAMES;
    unsigned steps = 0;
    for (; steps < limit; steps++) {
        plane rolled = roll_die(plan, &dice, batch->river.shown);
        running = play_roll(&batch->river, plan, picks, rolled);
        if (!any(running)) break;
        increment(turns, ROUND_BITS, running & rolled);
    }
    batch->dice = dice;
    batch->running = running;
    return steps;
}

static TARGET void play_round(sliced_batch *batch, const race_plan *plan, unsigned limit) {
    plane turns[ROUND_BITS] = {0};
    unsigned steps = plan->pick == RACE_PICK_NONE ? play_steps(batch, plan, false, limit, turns)
                                                  : play_steps(batch, plan, true, limit, turns);
    batch->steps += steps;
    batch->unchecked_cost += (uint64_t)steps * plan->step_cost;
    if (batch->steps >> batch->turn_bits != 0) batch->turns[batch->turn_bits++] = NO_GAMES;
    increment(batch->turns + ROUND_BITS, batch->turn_bits - ROUND_BITS, add(batch->turns, turns, ROUND_BITS));
}

/* The games that have needed more turns than they may have. */
static TARGET plane overdue(const sliced_batch *batch, uint64_t max_turns) {
    if (batch->steps <= max_turns) return NO_GAMES;
    plane cap[MAX_TURN_BITS];
    set_number(cap, batch->turn_bits, max_turns);
    return exceeds(batch->turns, cap, batch->turn_bits);
}

static TARGET bool play_batch(sliced_batch *batch, const race_plan *plan, uint64_t max_turns, const ek_budget *budget,
                              ek_error *error) {
    unsigned round = max_turns < ROUND_STEPS ? (unsigned)max_turns + 1 : ROUND_STEPS;
    batch->steps = 0;
    batch->turn_bits = ROUND_BITS;
    set_number(batch->turns, ROUND_BITS, 0);
    do {
        play_round(batch, plan, round);
        if (batch->unchecked_cost < COST_BETWEEN_CHECKS) continue;
        batch->unchecked_cost = 0;
        if (!ek_budget_check(budget, error)) return false;
    } while (any(batch->running & ~overdue(batch, max_turns)));
    return true;
}

static TARGET bool record_batch(const sliced_batch *batch, const race_setup *race, plane games, uint64_t max_turns,
                                race_results *results, ek_error *error) {
    if (!race_results_reserve(results, batch->steps, error)) return false;
    plane unfinished = overdue(batch, max_turns), finished = games & ~unfinished;
    results->unfinished += count_games(&unfinished);
    count_by_value(batch->turns, batch->turn_bits, finished, batch->steps, results->by_turns);

    plane catches[RACE_MAX_DIE_BITS] = {0};
    for (unsigned i = 0; i < race->fish; i++) increment(catches, RACE_MAX_DIE_BITS, batch->river.fish[i].caught);
    count_by_value(catches, RACE_MAX_DIE_BITS, finished, race->fish, results->by_catch);
    return true;
}

static TARGET bool play_block(const race_plan *plan, const ek_block *block, race_results *results,
                              const ek_budget *budget, ek_error *error) {
    ek_random dice_seeds = ek_random_stream(block->seed, EK_STREAM_DICE, block->first_game);
    ek_random strategy_seeds = ek_random_stream(block->seed, EK_STREAM_STRATEGY, block->first_game);
    sliced_batch batch; /* mostly room for fish that few rules have, so it is not cleared */
    batch.unchecked_cost = 0;
    for (uint64_t started = 0; started < block->games; started += PLANE_GAMES) {
        plane games = first_games(block->games - started);
        seed_generator(&batch.dice, &dice_seeds);
        if (plan->pick == RACE_PICK_RANDOM) seed_generator(&batch.river.strategy, &strategy_seeds);
        set_out(&batch.river, plan, games);
        if (!play_batch(&batch, plan, block->max_turns, budget, error) ||
            !record_batch(&batch, plan->race, games, block->max_turns, results, error)) {
            return false;
        }
    }
    return true;
}

#endif
