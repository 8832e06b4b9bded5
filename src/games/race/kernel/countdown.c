#include "games/race/kernel/countdown.h"

#include <endian.h>
#include <string.h>

/* The loops over the fish have a fixed length and no branch, which compilers make short work of. */
static uint16_t longest_way(const race_countdown *game) {
    int16_t longest = 0;
    for (unsigned fish = 0; fish < RACE_MAX_COLOURS; fish++) {
        if ((int16_t)game->left[fish] > longest) longest = (int16_t)game->left[fish];
    }
    return (uint16_t)longest;
}

static void aim_boat(race_countdown *game, uint16_t target) {
    game->left[RACE_BOAT_COUNTER] = (uint16_t)(game->boat_target - target);
    game->boat_target = target;
}

race_countdown race_countdown_start(const race_setup *race) {
    race_countdown game = {.swimmers = (UINT64_C(1) << race->fish) - 1,
                           .swimming = (uint8_t)race->fish,
                           .boat_target = (uint16_t)(race->length + 1)};
    memset(game.counter_of, RACE_BOAT_COUNTER, sizeof game.counter_of);
    for (unsigned fish = 0; fish < race->fish; fish++) {
        game.counter_of[fish] = (uint8_t)fish;
        game.left[fish] = (uint16_t)(game.boat_target - race->starts[fish]);
    }
    game.left[RACE_PICK_COUNTER] = 1;
    aim_boat(&game, longest_way(&game));
    return game;
}

/* `caught` is 1 or 0 for each fish. The products gather eight of those as bits, and add them all up. */
static void remove_swimmers(race_countdown *game, const uint8_t caught[RACE_MAX_COLOURS]) {
    uint64_t sums = 0;
    for (unsigned fish = 0; fish < RACE_MAX_COLOURS; fish += 8) {
        uint64_t flags;
        memcpy(&flags, caught + fish, sizeof flags);
        game->swimmers ^= le64toh(flags) * 0x0102040810204080U >> 56 << fish;
        sums += flags;
    }
    uint8_t count = (uint8_t)(sums * 0x0101010101010101U >> 56);
    game->swimming -= count;
    game->caught += count;
}

static void catch_fish(race_countdown *game, uint8_t caught_counter) {
    uint8_t caught[RACE_MAX_COLOURS];
    uint16_t boat = game->boat_target;
    for (unsigned fish = 0; fish < RACE_MAX_COLOURS; fish++) {
        caught[fish] = game->left[fish] == boat;
        game->left[fish] = caught[fish] ? 0 : game->left[fish];
        game->counter_of[fish] = caught[fish] ? caught_counter : game->counter_of[fish];
    }
    remove_swimmers(game, caught);
}

void race_countdown_move_boat(race_countdown *game, const race_setup *race) {
    uint16_t hindmost = longest_way(game);
    if (hindmost == game->boat_target) {
        catch_fish(game, race->caught_moves_boat ? RACE_BOAT_COUNTER : RACE_IDLE_COUNTER);
        hindmost = longest_way(game);
    }
    aim_boat(game, hindmost);
}
