/* Seeded small games as explicit graphs, each written out as a script and solved apart from the engine. */
#ifndef EK_TEST_RANDOM_GAMES_H
#define EK_TEST_RANDOM_GAMES_H

#include "base/bytes.h"
#include "base/random.h"

enum { MAX_NODES = 400, MAX_CHILDREN = 3 };

typedef enum { DRAW, CHOICE, END_OF_TURN, ENDING } node_kind;

typedef struct {
    node_kind kind;
    int depth, count, children[MAX_CHILDREN];
    int weights[MAX_CHILDREN]; /* of a draw */
    int side, tag, reversed;   /* of a choice, whose options may come in reverse order */
    int views[2];
    int points;  /* counted on arrival */
    int outcome; /* of an ending */
} game_node;

typedef struct {
    game_node nodes[MAX_NODES];
    int count;
} random_game;

void make_random_game(ek_random *random, int depth, random_game *game);
void write_random_game(const random_game *game, ek_bytes *source);

typedef struct {
    bool for_points;
    double slips[2]; /* 1 for a side that plays at random */
} game_aim;

/* The first side's value, by the sequence-form linear program over whole histories. */
double value_by_linear_program(const random_game *game, game_aim aim);

#endif
