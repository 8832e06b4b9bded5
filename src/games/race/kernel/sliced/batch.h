/* The bit-sliced backend: a batch is as many games as a plane has bits, and each step rolls the die once for all of
 * them. A batch runs until its last game ends. That leaves bits idle, but to stop sooner would favour short games. Each
 * instruction set compiles this once; planes.h says what it must define first. */
#ifndef EK_GAMES_RACE_SLICED_BATCH_H
#define EK_GAMES_RACE_SLICED_BATCH_H

#include "games/race/kernel/results.h"
#include "games/race/kernel/sliced/die.h"
#include "games/race/kernel/sliced/river.h"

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

/* Gives the steps that it took, which are fewer than `limit` only if every game has ended. */
INLINE unsigned play_steps(sliced_batch *batch, const race_plan *plan, river_shape shape, unsigned limit,
                           plane *turns) {
    generator dice = batch->dice;
    plane running = batch->running;
    unsigned steps = 0;
    do {
        plane rolled = roll_die(plan, shape.colours, &dice, batch->river.shown);
        increment(turns, ROUND_BITS, running & rolled);
        running = play_roll(&batch->river, plan, shape, running, rolled);
    } while (++steps < limit && any(running));
    batch->dice = dice;
    batch->running = running;
    return steps;
}

/* The published game's die and fish, on rivers of 8 to 31 strips, have copies of their own. */
INLINE unsigned play_shaped_steps(sliced_batch *batch, const race_plan *plan, unsigned limit, plane *turns) {
    unsigned colours = plan->race->colours, fish = plan->race->fish, bits = plan->strip_bits;
    if (plan->pick != RACE_PICK_NONE)
        return play_steps(batch, plan, (river_shape){colours, fish, bits, true}, limit, turns);
    bool published = colours == 6 && fish == 4;
    if (published && bits == 4) return play_steps(batch, plan, (river_shape){6, 4, 4, false}, limit, turns);
    if (published && bits == 5) return play_steps(batch, plan, (river_shape){6, 4, 5, false}, limit, turns);
    return play_steps(batch, plan, (river_shape){colours, fish, bits, false}, limit, turns);
}

static TARGET void play_round(sliced_batch *batch, const race_plan *plan, unsigned limit) {
    plane turns[ROUND_BITS];
    set_number(turns, ROUND_BITS, 0);
    unsigned steps = play_shaped_steps(batch, plan, limit, turns);
    batch->steps += steps;
    batch->unchecked_cost += (uint64_t)steps * plan->turn_cost;
    if (batch->steps >> batch->turn_bits != 0) batch->turns[batch->turn_bits++] = NO_GAMES;
    plane carry = add(batch->turns, turns, ROUND_BITS);
    for (unsigned bit = ROUND_BITS; bit < batch->turn_bits; bit++) carry = increment(&batch->turns[bit], 1, carry);
}

/* The games that have needed more turns than they may have. */
static TARGET plane overdue(const sliced_batch *batch, uint64_t max_turns) {
    return batch->steps > max_turns ? exceeds_limit(batch->turns, batch->turn_bits, max_turns) : NO_GAMES;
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

INLINE void count_catches(const sliced_river *river, unsigned fish, unsigned bits, plane games, race_results *results) {
    plane catches[RACE_MAX_DIE_BITS];
    set_number(catches, bits, 0);
    for (unsigned i = 0; i < fish; i++) increment(catches, bits, river->fish[i].caught);
    count_by_value(catches, bits, games, fish, results->by_catch);
}

static TARGET bool record_batch(const sliced_batch *batch, const race_setup *race, plane games, uint64_t max_turns,
                                race_results *results, ek_error *error) {
    if (batch->steps >= results->turn_room && !race_results_grow(results, batch->steps, error)) return false;
    plane unfinished = overdue(batch, max_turns), finished = games & ~unfinished;
    if (any(unfinished)) results->unfinished += count_games(&unfinished);
    count_by_value(batch->turns, batch->turn_bits, finished, batch->steps, results->by_turns);
    if (race->fish < DIGIT_VALUES) {
        count_catches(&batch->river, race->fish, DIGIT_BITS, finished, results);
    } else {
        count_catches(&batch->river, race->fish, RACE_MAX_DIE_BITS, finished, results);
    }
    return true;
}

static TARGET bool play_block(const race_plan *plan, const ek_block *block, race_results *results,
                              const ek_budget *budget, ek_error *error) {
    seeder dice_seeds, strategy_seeds;
    open_seeder(&dice_seeds, block, EK_STREAM_DICE);
    open_seeder(&strategy_seeds, block, EK_STREAM_STRATEGY);
    sliced_batch batch; /* mostly room for fish that few rules have, so it is not cleared */
    batch.unchecked_cost = 0;
    for (uint64_t index = 0; index * PLANE_GAMES < block->games; index++) {
        plane games = first_games(block->games - index * PLANE_GAMES);
        batch.running = games;
        seed_generator(&batch.dice, &dice_seeds, index);
        if (plan->pick == RACE_PICK_RANDOM) seed_generator(&batch.river.strategy, &strategy_seeds, index);
        reset_river(&batch.river, plan, games);
        if (!play_batch(&batch, plan, block->max_turns, budget, error) ||
            !record_batch(&batch, plan->race, games, block->max_turns, results, error)) {
            return false;
        }
    }
    return true;
}

#endif
