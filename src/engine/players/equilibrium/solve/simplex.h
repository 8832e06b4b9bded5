/* A small matrix game, by the simplex method. */
#ifndef EK_EQUILIBRIUM_SIMPLEX_H
#define EK_EQUILIBRIUM_SIMPLEX_H

#include <stddef.h>

enum { EQ_MAX_MATRIX = 80 };

typedef struct {
    size_t sizes[2];                              /* rows and columns */
    double payoffs[EQ_MAX_MATRIX][EQ_MAX_MATRIX]; /* to the side that picks the row */
    double weights[2][EQ_MAX_MATRIX];             /* of the rows and of the columns, in proportion to their chances */
    double tableau[EQ_MAX_MATRIX + 1][EQ_MAX_MATRIX + 1];
} eq_matrix_game;

/* Fills `weights`, and gives the work that took. Rounding can spoil the answer, so the caller must check it. */
size_t eq_solve_matrix(eq_matrix_game *game);

#endif
