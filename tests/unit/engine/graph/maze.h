/* Small random games full of cycles, ties and dead ends, and their answers by brute force. Each room takes a turn: its
 * owner, or chance, picks one of its doors. */
#ifndef TESTS_GRAPH_MAZE_H
#define TESTS_GRAPH_MAZE_H

#include "toy.h"

enum { MAX_ROOMS = 9, MAX_DOORS = 3, BY_CHANCE = 2, MAZE_OUTCOMES = 3 };

typedef struct {
    int room_count;
    struct {
        int owner, door_count;
        int doors[MAX_DOORS]; /* a room, or `room_count` plus an outcome */
        uint64_t weights[MAX_DOORS];
    } rooms[MAX_ROOMS];
} maze;

/* How the sides play: a door for each room, which its owner takes unless it slips. */
typedef struct {
    int doors[MAX_ROOMS];
    unsigned slips[2]; /* 100 for random play */
} maze_plan;

typedef struct {
    double outcomes[MAZE_OUTCOMES], finished, edge; /* the edge is the first side's chance less the second's */
} maze_result;

/* In a `stiff` one, some doors are 10^12 times likelier than others. */
maze maze_random(uint64_t seed, bool stiff);
toy maze_game(const maze *rooms);

maze_result maze_play(const maze *rooms, const maze_plan *plan);

/* Steps through every way to set the doors of `side`, from all zeros. False when it is back there. */
bool maze_next_plan(const maze *rooms, int side, maze_plan *plan);

/* The highest edge, or with `aim` -1 the lowest, that `side` can reach against the other side's part of `plan`. */
double maze_best_reply(const maze *rooms, maze_plan plan, int side, int aim);

/* Fills in the doors that `chain` picks for `side`. */
void maze_read_picks(const maze *rooms, const ek_chain *chain, int side, maze_plan *plan);

#endif
