/* The equilibrium of a small zero-sum game of two players. */
#ifndef EK_STUDY_TOURNAMENT_MATRIX_GAME_H
#define EK_STUDY_TOURNAMENT_MATRIX_GAME_H

#include <stddef.h>

enum { EK_MOST_MATRIX_ROWS = 32 };

/* `payoffs` is square, by row, and has the row player's payoffs from 0 to 1. Gives an optimal mix of the rows. */
void ek_solve_matrix_game(const double *payoffs, size_t size, double *mix);

#endif
