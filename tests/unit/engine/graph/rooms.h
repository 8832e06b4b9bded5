/* Seeded random games of a few rooms, in which turns count gold, and plain solutions of them to check against. */
#ifndef TESTS_GRAPH_ROOMS_H
#define TESTS_GRAPH_ROOMS_H

#include "toy.h"

enum { ROOMS = 4, DOORS = 2, FACES = 3, LEAVE = ROOMS, NO_PRIZE = -1, MOST_GOLD = 2 };

typedef struct {
    int next; /* a room, or LEAVE */
    int gold, outcome, prize;
} passage;

/* The side `room % 2` picks a door, and a die picks a passage behind it. At least one face of each die leaves. */
typedef struct {
    passage passages[ROOMS][DOORS][FACES];
} rooms;

/* Odd seeds make games in which gold can be lost too, and every fourth seed one without circles. */
rooms random_rooms(uint64_t seed);
toy rooms_game(const rooms *plan);

/* One way for a game under random play to end. */
typedef struct {
    int outcome, turns, gold, prize;
    double chance;
} game_end;

/* All of them but about 1e-18, by following every room and amount of gold turn by turn. Valid until the next call. */
const game_end *list_game_ends(const rooms *plan, size_t *count);

/* The mean of "turns", "gold" or "prize" by value iteration, where each side raises it (+1), lowers it (-1) or plays at
 * random (0). */
double plain_best_mean(const rooms *plan, const char *measure, int first_aim, int second_aim);

#endif
