/* With payoffs A made positive, the column player's problem is to maximise the sum of y subject to A y <= 1. The
 * simplex method solves that, and the prices of its constraints are the row player's mix, up to scale. */
#include "study/tasks/tournament/matrix_game.h"

#include <stdbool.h>

#define TINY 1e-11

enum { MOST_PIVOTS = 100000 }; /* Bland's rule ends far sooner; this only guards against rounding */

/* The last row is the objective, and the last column the right-hand side. */
typedef struct {
    size_t size;
    double cells[EK_MOST_MATRIX_ROWS + 1][2 * EK_MOST_MATRIX_ROWS + 1];
    size_t basis[EK_MOST_MATRIX_ROWS];
} tableau;

static void pivot(tableau *table, size_t row, size_t column) {
    size_t width = 2 * table->size + 1;
    double scale = table->cells[row][column];
    for (size_t k = 0; k < width; k++) table->cells[row][k] /= scale;
    for (size_t other = 0; other <= table->size; other++) {
        double factor = other == row ? 0 : table->cells[other][column];
        for (size_t k = 0; k < width; k++) table->cells[other][k] -= factor * table->cells[row][k];
    }
    table->basis[row] = column;
}

/* By Bland's rule, which cannot cycle: the first column that gains, and of the tightest rows the first in the basis. */
static bool improve(tableau *table) {
    size_t size = table->size, column = 0, leaving = size;
    while (column < 2 * size && table->cells[size][column] > -TINY) column++;
    double least = 0;
    for (size_t row = 0; column < 2 * size && row < size; row++) {
        if (table->cells[row][column] <= TINY) continue;
        double ratio = table->cells[row][2 * size] / table->cells[row][column];
        if (leaving < size && ratio > least - TINY &&
            (ratio > least + TINY || table->basis[row] > table->basis[leaving]))
            continue;
        leaving = row;
        least = ratio;
    }
    if (leaving < size) pivot(table, leaving, column);
    return leaving < size;
}

void ek_solve_matrix_game(const double *payoffs, size_t size, double *mix) {
    tableau table = {.size = size};
    for (size_t row = 0; row < size; row++) {
        for (size_t column = 0; column < size; column++) table.cells[row][column] = 1 + payoffs[row * size + column];
        table.cells[row][size + row] = table.cells[row][2 * size] = 1;
        table.cells[size][row] = -1;
        table.basis[row] = size + row;
    }
    for (size_t pivots = 0; pivots < MOST_PIVOTS && improve(&table);) pivots++;
    double total = 0;
    for (size_t row = 0; row < size; row++) {
        mix[row] = table.cells[size][size + row] > TINY ? table.cells[size][size + row] : 0;
        total += mix[row];
    }
    for (size_t row = 0; row < size; row++) mix[row] /= total;
}
