/* One game at a time, for rules without choices. A sliced step must visit every fish, where a roll here touches only
 * the piece that moves, so this does better with very many fish on a long river. */
#include "games/race/kernel.h"

/* One random word serves for this many rolls: they are its first digits in base `faces`. */
enum { ROLLS_PER_WORD = 8, TURNS_BETWEEN_CHECKS = 100000 };

typedef struct {
    ek_random random;
    uint64_t faces;
    uint64_t sequences; /* faces ^ ROLLS_PER_WORD, at most 2^48 */
    uint64_t surplus;   /* the words that must be rejected, so that every sequence has as many */
} scalar_die;

/* Most rolls only count a face down, and so take no branch that is hard to foresee. A swimming fish's face counts its
 * moves to the sea. A face that does nothing never runs out, and one that moves the boat always has. */
enum { IDLE_FACE = INT32_MAX, BOAT_FACE = 0 };

typedef struct {
    int32_t left[RACE_MAX_COLOURS];
    int32_t boat_left; /* its own moves to the sea */
    unsigned swimming, caught;
} scalar_river;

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
    unsigned digit = (unsigned)((ek_uint128)*digits * faces >> 64);
    *digits *= faces;
    return digit;
}

static scalar_river set_out(const race_setup *race) {
    scalar_river river = {.left = {BOAT_FACE}, .boat_left = (int32_t)race->length + 1, .swimming = race->fish};
    for (unsigned i = 0; i < race->fish; i++) river.left[race->fishers + i] = river.boat_left - race->starts[i];
    return river;
}

static void move_boat(scalar_river *river, const race_setup *race) {
    int32_t boat = --river->boat_left;
    unsigned catches = 0;
    /* A fixed length lets compilers use vectors. */
    for (unsigned face = 0; face < RACE_MAX_COLOURS; face++) catches += river->left[face] == boat;
    if (catches == 0) return;
    for (unsigned face = race->fishers; face < race->colours; face++) {
        if (river->left[face] == boat) river->left[face] = race->caught_moves_boat ? BOAT_FACE : IDLE_FACE;
    }
    river->swimming -= catches;
    river->caught += catches;
}

/* Gives the game's turns, or more than `max_turns` if it needs more. */
static uint64_t play_game(scalar_river *river, const race_setup *race, scalar_die die, uint64_t max_turns) {
    uint64_t turns = 0;
    for (; turns <= max_turns; turns += ROLLS_PER_WORD) {
        uint64_t digits = draw_digits(&die);
        for (unsigned roll = 1; roll <= ROLLS_PER_WORD; roll++) {
            int32_t *left = &river->left[next_digit(&digits, die.faces)];
            if (__builtin_expect(*left > 1, true)) {
                --*left;
                continue;
            }
            if (*left == BOAT_FACE) {
                move_boat(river, race);
            } else {
                *left = IDLE_FACE;
                river->swimming--;
            }
            if (river->swimming == 0) return turns + roll;
        }
    }
    return turns;
}

static bool record_game(uint64_t turns, unsigned caught, race_results *results, ek_error *error) {
    if (turns >= results->turn_room && !race_results_grow(results, turns, error)) return false;
    results->by_turns[turns]++;
    results->by_catch[caught]++;
    return true;
}

static bool play_block(const race_plan *plan, const ek_block *block, race_results *results, const ek_budget *budget,
                       ek_error *error) {
    const scalar_river start = set_out(plan->race);
    scalar_die die = make_die(plan->race->colours);
    for (uint64_t game = 0, unchecked_turns = 0; game < block->games; game++) {
        scalar_river river = start;
        die.random = ek_random_stream(block->seed, EK_STREAM_DICE, block->first_game + game);
        uint64_t turns = play_game(&river, plan->race, die, block->max_turns);
        if (turns > block->max_turns) {
            results->unfinished++;
        } else if (!record_game(turns, river.caught, results, error)) {
            return false;
        }
        unchecked_turns += turns;
        if (unchecked_turns < TURNS_BETWEEN_CHECKS) continue;
        unchecked_turns = 0;
        if (!ek_budget_check(budget, error)) return false;
    }
    return true;
}

const race_player race_scalar_player = {.name = "scalar", .play = play_block};
