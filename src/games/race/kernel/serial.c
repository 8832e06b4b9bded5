/* The sliced backends' games, played one at a time. A sliced step must visit every fish, where a roll here touches only
 * the piece that moves. The dice and the random picks are still drawn on planes, for 64 games in step, so the tally is
 * the same. Only for dice of over RACE_SMALL_DIE faces. */
#include "games/race/kernel/sliced/unslice.h"

#include "games/race/kernel/countdown.h"
#include "games/race/kernel/kernel.h"
#include "games/race/kernel/sliced/choice.h"
#include "games/race/kernel/sliced/die.h"

enum { STEPS_PER_CHECK = 1024 };

typedef struct {
    const race_plan *plan;
    race_countdown games[WORD_GAMES];
    generator dice, strategy;
    plane running, emptied; /* the latter have ended in this step */
    uint64_t running_count;
    uint32_t wraps[WORD_GAMES]; /* of the counter of steps without a roll */
    uint8_t faces[WORD_GAMES];
    uint64_t steps;
} serial_batch;

static void roll_faces(serial_batch *batch) {
    plane pattern[BYTE_BITS] = {0};
    generator dice = batch->dice;
    switch (batch->plan->die_bits) {
    case 4: draw_pattern(batch->plan, 4, &dice, pattern); break;
    case 5: draw_pattern(batch->plan, 5, &dice, pattern); break;
    default: draw_pattern(batch->plan, RACE_MAX_DIE_BITS, &dice, pattern); break;
    }
    batch->dice = dice;
    transpose(pattern);
    memcpy(batch->faces, pattern, sizeof batch->faces);
}

INLINE unsigned counter_rolled(const serial_batch *batch, unsigned index) {
    return batch->games[index].counter_of[batch->faces[byte_of(index)]];
}

INLINE plane count_down_game(serial_batch *batch, unsigned index) {
    return --batch->games[index].left[counter_rolled(batch, index)] == 0;
}

/* Gives the games in which a counter ran out. While most are running, it is quicker not to skip the others. */
__attribute__((noinline)) static plane count_down(serial_batch *batch) {
    plane expired = NO_GAMES;
    if (batch->running_count > WORD_GAMES / 2) {
#pragma GCC unroll 64
        for (unsigned index = WORD_GAMES; index > 0; index--) expired = 2 * expired + count_down_game(batch, index - 1);
        return expired & batch->running;
    }
    for (plane games = batch->running; games != 0; games &= games - 1) {
        expired |= count_down_game(batch, lowest(games)) << lowest(games);
    }
    return expired;
}

INLINE void save_fish(serial_batch *batch, unsigned index, unsigned fish) {
    race_countdown_save_fish(&batch->games[index], batch->plan->race, fish);
    batch->emptied |= (plane)(batch->games[index].swimming == 0) << index;
}

/* Of several fish on the same strip, the first in colour order. */
static unsigned farthest_fish(const race_countdown *game, bool back) {
    unsigned flip = back ? UINT16_MAX : 0, least = UINT32_MAX;
    for (uint64_t fish = game->swimmers; fish != 0; fish &= fish - 1) {
        unsigned key = (game->left[lowest(fish)] ^ flip) << BYTE_BITS | lowest(fish);
        least = key < least ? key : least;
    }
    return least % RACE_MAX_COLOURS;
}

/* Gives each game's rank in its byte. */
static void draw_ranks(serial_batch *batch, plane choosing, plane ranks[BYTE_BITS]) {
    plane last[BYTE_BITS] = {0};
    for (plane games = choosing; games != 0; games &= games - 1) {
        ((uint8_t *)last)[byte_of(lowest(games))] = batch->games[lowest(games)].swimming - 1;
    }
    transpose(last);
    switch (rank_bits(batch->plan->race->fish)) {
    case 2: draw_rank(&batch->strategy, last, 2, choosing, ranks); break;
    case 4: draw_rank(&batch->strategy, last, 4, choosing, ranks); break;
    default: draw_rank(&batch->strategy, last, RACE_MAX_DIE_BITS, choosing, ranks); break;
    }
    transpose(ranks);
}

static void play_picks(serial_batch *batch, plane choosing) {
    race_pick pick = batch->plan->pick;
    plane ranks[BYTE_BITS] = {0};
    if (pick == RACE_PICK_RANDOM) draw_ranks(batch, choosing, ranks);
    for (; choosing != 0; choosing &= choosing - 1) {
        unsigned index = lowest(choosing);
        race_countdown *game = &batch->games[index];
        unsigned fish = pick == RACE_PICK_RANDOM ? select_bit(game->swimmers, ((const uint8_t *)ranks)[byte_of(index)])
                                                 : farthest_fish(game, pick == RACE_PICK_BACK);
        game->left[RACE_PICK_COUNTER] = 1;
        if (--game->left[fish] == 0) save_fish(batch, index, fish);
    }
}

/* The games are sorted by what ran out before any is dealt with, which spares a branch that is hard to predict. */
static void play_expiries(serial_batch *batch, plane expired) {
    plane arriving = NO_GAMES, choosing = NO_GAMES, sailing = NO_GAMES;
    for (; expired != 0; expired &= expired - 1) {
        unsigned index = lowest(expired), counter = counter_rolled(batch, index);
        arriving |= (plane)(counter < RACE_MAX_FISH) << index;
        choosing |= (plane)(counter == RACE_PICK_COUNTER) << index;
        sailing |= (plane)(counter == RACE_BOAT_COUNTER) << index;
        if (counter == RACE_NO_ROLL_COUNTER) batch->wraps[index]++;
    }
    for (; arriving != 0; arriving &= arriving - 1)
        save_fish(batch, lowest(arriving), counter_rolled(batch, lowest(arriving)));
    for (; sailing != 0; sailing &= sailing - 1) {
        race_countdown *game = &batch->games[lowest(sailing)];
        race_countdown_move_boat(game, batch->plan->race);
        batch->emptied |= (plane)(game->swimming == 0) << lowest(sailing);
    }
    if (choosing != 0) play_picks(batch, choosing);
}

static uint64_t turns_of(const serial_batch *batch, unsigned index) {
    uint16_t no_rolls = (uint16_t)(0 - batch->games[index].left[RACE_NO_ROLL_COUNTER]);
    return batch->steps - ((uint64_t)batch->wraps[index] << 16) - no_rolls;
}

static bool record_endings(serial_batch *batch, uint64_t max_turns, race_results *results, ek_error *error) {
    batch->running ^= batch->emptied;
    for (; batch->emptied != 0; batch->emptied &= batch->emptied - 1) {
        unsigned index = lowest(batch->emptied);
        batch->running_count--;
        if (!race_results_add(results, turns_of(batch, index), max_turns, batch->games[index].caught, error))
            return false;
    }
    return true;
}

/* An overdue game plays on while others need to, since its picks move the generator that they share. */
static bool all_overdue(const serial_batch *batch, uint64_t max_turns) {
    if (batch->steps <= max_turns) return false;
    for (plane games = batch->running; games != 0; games &= games - 1) {
        if (turns_of(batch, lowest(games)) <= max_turns) return false;
    }
    return true;
}

static bool play_batch(serial_batch *batch, uint64_t max_turns, race_results *results, const ek_budget *budget,
                       ek_error *error) {
    for (batch->steps = 0; batch->running != 0 && !all_overdue(batch, max_turns);) {
        if (batch->steps % STEPS_PER_CHECK == 0 && !ek_budget_check(budget, error)) return false;
        batch->steps++;
        roll_faces(batch);
        plane expired = count_down(batch);
        if (expired == 0) continue;
        play_expiries(batch, expired);
        if (!record_endings(batch, max_turns, results, error)) return false;
    }
    results->unfinished += batch->running_count;
    return true;
}

static bool play_block(const race_plan *plan, const ek_block *block, race_results *results, const ek_budget *budget,
                       ek_error *error) {
    race_countdown start = race_countdown_start(plan->race);
    memset(start.counter_of + plan->race->colours, RACE_NO_ROLL_COUNTER, RACE_MAX_COLOURS - plan->race->colours);
    seeder dice_seeds, strategy_seeds;
    open_seeder(&dice_seeds, block, EK_STREAM_DICE);
    open_seeder(&strategy_seeds, block, EK_STREAM_STRATEGY);
    serial_batch batch = {.plan = plan};
    for (uint64_t index = 0; index * WORD_GAMES < block->games; index++) {
        for (unsigned game = 0; game < WORD_GAMES; game++) batch.games[game] = start;
        batch.running = first_games(block->games - index * WORD_GAMES);
        batch.running_count = count_games(&batch.running);
        memset(batch.wraps, 0, sizeof batch.wraps);
        seed_generator(&batch.dice, &dice_seeds, index);
        seed_generator(&batch.strategy, &strategy_seeds, index);
        if (!play_batch(&batch, block->max_turns, results, budget, error)) return false;
    }
    return true;
}

const race_backend race_serial_backend = {.name = "serial", .play = play_block};
