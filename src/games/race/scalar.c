/* One game at a time. A sliced step must visit every fish, where a roll here touches only the piece that moves, so this
 * is the quicker way with very many fish on a long river. */
#include "games/race/kernel.h"

/* One random word serves for this many rolls: they are its first digits in base `faces`. */
enum { ROLLS_PER_WORD = 8, TURNS_BETWEEN_CHECKS = 100000 };

typedef struct {
    ek_random random;
    uint64_t faces;
    uint64_t sequences; /* faces ^ ROLLS_PER_WORD, at most 2^48 */
    uint64_t surplus;   /* the words that must be rejected, so that every sequence has as many */
} scalar_die;

/* Most rolls only count a face down, and so cost no branch that is hard to foresee. A swimming fish's face counts its
 * moves to the sea. The others never run out if they do nothing, and run out at every roll if they do something. */
enum { IDLE_FACE = INT32_MAX, BOAT_FACE = -1, PICK_FACE = -2 };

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
    scalar_river river = {.boat_left = (int32_t)race->length + 1, .swimming = race->fish};
    for (unsigned face = 0; face < race->fishers; face++) river.left[face] = BOAT_FACE;
    for (unsigned i = 0; i < race->fish; i++) river.left[race->fishers + i] = river.boat_left - race->starts[i];
    return river;
}

static bool swims(const scalar_river *river, unsigned face) {
    return (river->left[face] > 0) & (river->left[face] < river->boat_left);
}

static void reach_sea(scalar_river *river, const race_plan *plan, unsigned face) {
    river->left[face] = plan->pick == RACE_PICK_NONE ? IDLE_FACE : PICK_FACE;
    river->swimming--;
}

/* Loops over all faces have a fixed length and no branch, so that compilers can use vectors. */
static void move_boat(scalar_river *river, const race_plan *plan) {
    int32_t boat = --river->boat_left, caught_face = plan->race->caught_moves_boat ? BOAT_FACE : IDLE_FACE;
    unsigned catches = 0;
    for (unsigned face = 0; face < RACE_MAX_COLOURS; face++) catches += river->left[face] == boat;
    if (catches == 0) return;
    for (unsigned face = 0; face < RACE_MAX_COLOURS; face++) {
        if (river->left[face] == boat) river->left[face] = caught_face;
    }
    river->swimming -= catches;
    river->caught += catches;
}

static unsigned farthest_fish(const scalar_river *river, bool front) {
    int32_t flip = front ? INT32_MAX : 0, best = 0;
    for (unsigned face = 0; face < RACE_MAX_COLOURS; face++) {
        int32_t merit = (river->left[face] ^ flip) & -(int32_t)swims(river, face);
        best = merit > best ? merit : best;
    }
    unsigned face = 0;
    while (river->left[face] != (best ^ flip)) face++;
    return face;
}

static unsigned random_fish(const scalar_river *river, ek_random *strategy) {
    unsigned face = 0;
    for (uint64_t rank = ek_random_below(strategy, river->swimming) + 1; rank > 0; face++) rank -= swims(river, face);
    return face - 1;
}

static void move_picked_fish(scalar_river *river, const race_plan *plan, ek_random *strategy) {
    unsigned face = plan->pick == RACE_PICK_RANDOM ? random_fish(river, strategy)
                                                   : farthest_fish(river, plan->pick == RACE_PICK_FRONT);
    if (--river->left[face] == 0) reach_sea(river, plan, face);
}

/* Plays a roll of a face that has run out. */
static void act(scalar_river *river, const race_plan *plan, unsigned face, ek_random *strategy) {
    switch (river->left[face]) {
    case BOAT_FACE: move_boat(river, plan); break;
    case PICK_FACE: move_picked_fish(river, plan, strategy); break;
    default: reach_sea(river, plan, face); break;
    }
}

/* Gives the turns that it played, which may pass `max_turns` by a few. */
static uint64_t play_game(scalar_river *river, const race_plan *plan, scalar_die die, ek_random *strategy,
                          uint64_t max_turns) {
    uint64_t turns = 0;
    for (; turns <= max_turns; turns += ROLLS_PER_WORD) {
        uint64_t digits = draw_digits(&die);
        for (unsigned roll = 1; roll <= ROLLS_PER_WORD; roll++) {
            unsigned face = next_digit(&digits, die.faces);
            if (__builtin_expect(river->left[face] > 1, true)) {
                river->left[face]--;
                continue;
            }
            act(river, plan, face, strategy);
            if (river->swimming == 0) return turns + roll;
        }
    }
    return turns;
}

static bool record_game(const scalar_river *river, uint64_t turns, uint64_t max_turns, race_results *results, ek_error *error) {
    if (turns > max_turns) {
        results->unfinished++;
        return true;
    }
    if (turns >= results->turn_room && !race_results_grow(results, turns, error)) return false;
    results->by_turns[turns]++;
    results->by_catch[river->caught]++;
    return true;
}

static bool play_block(const race_plan *plan, const ek_block *block, race_results *results, const ek_budget *budget,
                       ek_error *error) {
    const race_setup *race = plan->race;
    const scalar_river start = set_out(race);
    scalar_die die = make_die(race->colours);
    ek_random strategy = ek_random_stream(block->seed, EK_STREAM_STRATEGY, block->first_game);
    for (uint64_t game = 0, unchecked_turns = 0; game < block->games; game++) {
        scalar_river river = start;
        die.random = ek_random_stream(block->seed, EK_STREAM_DICE, block->first_game + game);
        uint64_t turns = play_game(&river, plan, die, &strategy, block->max_turns);
        if (!record_game(&river, turns, block->max_turns, results, error)) return false;
        unchecked_turns += turns;
        if (unchecked_turns < TURNS_BETWEEN_CHECKS) continue;
        unchecked_turns = 0;
        if (!ek_budget_check(budget, error)) return false;
    }
    return true;
}

const race_player race_scalar_player = {.name = "scalar", .play = play_block};
