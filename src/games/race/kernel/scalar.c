/* One game at a time, for rules without choices. A sliced step must visit every fish, where a roll here touches only
 * the piece that moves, so this does better with very many fish on a long river. */
#include "games/race/kernel/countdown.h"
#include "games/race/kernel/kernel.h"

/* One random word serves for this many rolls: they are its first digits in base `faces`. */
enum { ROLLS_PER_WORD = 8, TURNS_BETWEEN_CHECKS = 100000 };

typedef struct {
    ek_random random;
    uint64_t faces;
    uint64_t sequences; /* faces ^ ROLLS_PER_WORD, at most 2^48 */
    uint64_t surplus;   /* the words that must be rejected, so that every sequence has as many */
} scalar_die;

static scalar_die make_die(unsigned faces) {
    scalar_die die = {.faces = faces, .sequences = 1};
    for (unsigned i = 0; i < ROLLS_PER_WORD; i++) die.sequences *= faces;
    die.surplus = (0 - die.sequences) % die.sequences;
    return die;
}

/* Rejects as ek_random_below does, so there is no bias at all. */
static uint64_t draw_digits(scalar_die *die) {
    uint64_t word = ek_random_next(&die->random);
    while (word * die->sequences < die->surplus) word = ek_random_next(&die->random);
    return word;
}

static unsigned next_digit(uint64_t *digits, uint64_t faces) {
    ek_uint128 product = (ek_uint128)*digits * faces;
    *digits = (uint64_t)product;
    return (unsigned)(product >> 64);
}

/* Gives the game's turns, or more than `max_turns` if it needs more. */
static uint64_t play_game(race_countdown *game, const race_setup *race, scalar_die die, uint64_t max_turns) {
    uint64_t turns = 0;
    for (; turns <= max_turns; turns += ROLLS_PER_WORD) {
        uint64_t digits = draw_digits(&die);
#pragma GCC unroll 8
        for (unsigned roll = 1; roll <= ROLLS_PER_WORD; roll++) {
            unsigned counter = game->counter_of[(next_digit(&digits, die.faces) - race->fishers) % RACE_MAX_COLOURS];
            if (__builtin_expect(--game->left[counter] != 0, true)) continue;
            if (counter == RACE_BOAT_COUNTER) race_countdown_move_boat(game, race);
            if (counter < RACE_MAX_FISH) race_countdown_save_fish(game, race, counter);
            if (game->swimming == 0) return turns + roll;
        }
    }
    return turns;
}

static bool play_block(const race_plan *plan, const ek_block *block, race_results *results, const ek_budget *budget,
                       ek_error *error) {
    const race_countdown start = race_countdown_start(plan->race);
    scalar_die die = make_die(plan->race->colours);
    for (uint64_t game = 0, unchecked_turns = 0; game < block->games; game++) {
        race_countdown river = start;
        die.random = ek_random_stream(block->seed, EK_STREAM_DICE, block->first_game + game);
        uint64_t turns = play_game(&river, plan->race, die, block->max_turns);
        if (!race_results_add(results, turns, block->max_turns, river.caught, error)) return false;
        unchecked_turns += turns;
        if (unchecked_turns < TURNS_BETWEEN_CHECKS) continue;
        unchecked_turns = 0;
        if (!ek_budget_check(budget, error)) return false;
    }
    return true;
}

const race_backend race_scalar_backend = {.name = "scalar", .play = play_block};
