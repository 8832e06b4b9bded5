#include "classics.h"

static int two_dice(toy_instance *instance) {
    int first = toy_roll(instance, 6);
    return first + toy_roll(instance, 6) + 2;
}

static int craps_turn(toy_instance *instance) {
    int sum = two_dice(instance), point = instance->at[0];
    if (point != 0) return sum == point ? FIRST : sum == 7 ? SECOND : TOY_PLAYING;
    instance->at[0] = sum;
    return sum == 7 || sum == 11 ? FIRST : sum <= 3 || sum == 12 ? SECOND : TOY_PLAYING;
}

toy craps(void) { return (toy){.turn = craps_turn}; }

static int cherries_turn(toy_instance *instance) {
    static const int sectors[] = {1, 2, 3, 4, -2, -2, -10};
    int picked = instance->at[0] + sectors[toy_roll(instance, 7)];
    instance->at[0] = picked > 0 ? picked : 0;
    return picked >= 10 ? FIRST : TOY_PLAYING;
}

toy cherries(void) { return (toy){.turn = cherries_turn, .sides = 1}; }

static int chutes_turn(toy_instance *instance) {
    static const int jumps[101] = {
        [1] = 38,  [4] = 14,  [9] = 31,  [21] = 42, [28] = 84, [36] = 44, [51] = 67, [71] = 91, [80] = 100, [16] = 6,
        [47] = 26, [49] = 11, [56] = 53, [62] = 19, [64] = 60, [87] = 24, [93] = 73, [95] = 75, [98] = 78};
    int mover = instance->at[3], square = instance->at[mover] + toy_roll(instance, 6) + 1;
    if (square <= 100) instance->at[mover] = jumps[square] != 0 ? jumps[square] : square;
    instance->at[3] = (mover + 1) % (int)instance->base.setup->side_count;
    return instance->at[mover] == 100 ? mover : TOY_PLAYING;
}

toy chutes_and_ladders(size_t players) { return (toy){.turn = chutes_turn, .sides = players}; }

/* The state is both scores, the total at stake, and who moves. */
static int pig_turn(toy_instance *instance) {
    int mover = instance->at[3];
    bool holds = toy_choose(instance, (size_t)mover, 2) == 0;
    int face = holds ? 0 : toy_roll(instance, 6) + 1;
    if (face > 1) {
        instance->at[2] += face;
        return instance->at[mover] + instance->at[2] >= *(const int *)instance->data ? mover : TOY_PLAYING;
    }
    if (holds) instance->at[mover] += instance->at[2];
    instance->at[2] = 0;
    instance->at[3] = 1 - mover;
    return TOY_PLAYING;
}

toy pig(const int *goal) { return (toy){.turn = pig_turn, .data = goal}; }

/* The first slot holds the fruit taken from each tree, in base 5, and the second the raven's steps. */
static int orchard_turn(toy_instance *instance) {
    static const int units[] = {1, 5, 25, 125};
    int face = toy_roll(instance, 6), bearing[4], count = 0;
    if (face == 5) return ++instance->at[1] == 5 ? SECOND : TOY_PLAYING;
    for (int tree = 0; tree < 4; tree++)
        if (instance->at[0] / units[tree] % 5 < 4 && (face == 4 || face == tree)) bearing[count++] = tree;
    if (count > 0) instance->at[0] += units[bearing[toy_choose(instance, FIRST, (size_t)count)]];
    return instance->at[0] == 624 ? FIRST : TOY_PLAYING;
}

toy orchard(void) { return (toy){.turn = orchard_turn}; }

/* Adds to `ways` each set of open tiles, from `tile` up, that brings `shut` the rest of the roll. */
static size_t list_ways(int shut, int tile, int rest, int *ways) {
    if (rest == 0) *ways = shut;
    if (rest == 0 || tile > 9 || tile > rest) return rest == 0;
    size_t count = shut >> tile & 1 ? 0 : list_ways(shut | 1 << tile, tile + 1, rest - tile, ways);
    return count + list_ways(shut, tile + 1, rest, ways + count);
}

static int box_turn(toy_instance *instance) {
    int ways[32];
    size_t count = list_ways(instance->at[0], 1, two_dice(instance), ways);
    if (count == 0) return 1;
    instance->at[0] = ways[toy_choose(instance, FIRST, count)];
    return instance->at[0] == 0x3fe ? FIRST : TOY_PLAYING;
}

toy shut_the_box(void) { return (toy){.turn = box_turn, .sides = 1}; }
