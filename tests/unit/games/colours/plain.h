/* The rules of Five colours at face value, sharing no code with the game, for the tests to check it against. */
#ifndef TESTS_COLOURS_PLAIN_H
#define TESTS_COLOURS_PLAIN_H

#include "base/random.h"
#include "fixture.h"

enum { PLAIN_CELLS = 144, PLAIN_EMPTY = -1 };

typedef struct {
    int cell, colour; /* cell = row * width + column */
} plain_move;

typedef struct {
    rules rules; /* its `opening` is not read */
    int moves;
    signed char paint[PLAIN_CELLS];
    char history[12 * PLAIN_CELLS]; /* what `plain_record` has played, as an opening */
} plain_game;

plain_game plain_new(rules given);
bool plain_legal(const plain_game *game, plain_move move);

/* In board order. */
int plain_moves(const plain_game *game, plain_move *moves);
void plain_play(plain_game *game, plain_move move);
void plain_undo(plain_game *game, plain_move move);
void plain_record(plain_game *game, plain_move move);

/* Records random moves until at most `open_cells` cells can still be played. */
void plain_play_down_to(plain_game *game, int open_cells, ek_random *random);

/* The rules, with the history as their opening. They borrow from `game`. */
rules plain_rules(const plain_game *game);

typedef struct {
    char text[24];
} plain_text;
plain_text plain_spell(const plain_game *game, plain_move move);
plain_move plain_read(const plain_game *game, const char *text);

/* Of a game that is over: FIRST, SECOND or DRAW. */
int plain_outcome(const plain_game *game);

/* Minimax, remembering positions until `plain_forget`, which must come before any other rules. */
int plain_best_outcome(plain_game *game);
void plain_forget(void);

/* The chance that `side` wins when it plays for that, and the other side plays at random. It remembers as above. */
double plain_best_against_random(plain_game *game, int side);

/* Under random play, the chance that the game lasts each number of moves. Adds `weight` times those to `lengths`. */
void plain_random_lengths(plain_game *game, double weight, double *lengths);

#endif
