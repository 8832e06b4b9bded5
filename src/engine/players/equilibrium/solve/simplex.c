/* With the payoffs A moved to between 1 and 2, the column side maximises the sum of y such that Ay <= 1 and y >= 0.
 * That starts feasible at y = 0, and its dual gives the rows' weights. */
#include "engine/players/equilibrium/solve/simplex.h"

/* Smaller gains are rounding, and smaller pivots would magnify it. */
#define LEAST_GAIN 1e-14
#define LEAST_PIVOT 1e-10

enum { PIVOTS_PER_LINE = 20 }; /* ends a cycle among degenerate pivots */

static void fill_tableau(eq_matrix_game *game) {
    size_t rows = game->sizes[0], columns = game->sizes[1];
    double low = game->payoffs[0][0], high = low;
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            low = game->payoffs[row][column] < low ? game->payoffs[row][column] : low;
            high = game->payoffs[row][column] > high ? game->payoffs[row][column] : high;
        }
    }
    double scale = high - low > 0x1p-900 ? 1 / (high - low) : 0;
    for (size_t row = 0; row <= rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            game->tableau[row][column] = row < rows ? 1 + (game->payoffs[row][column] - low) * scale : -1;
        }
        game->tableau[row][columns] = row < rows;
    }
}

/* The column that gains most, or the number of columns at the optimum. */
static size_t entering_column(const eq_matrix_game *game) {
    const double *costs = game->tableau[game->sizes[0]];
    size_t best = 0;
    for (size_t column = 1; column < game->sizes[1]; column++) best = costs[column] < costs[best] ? column : best;
    return costs[best] < -LEAST_GAIN ? best : game->sizes[1];
}

/* Harris's ratio test: of the rows that bind first, give or take rounding, the one with the largest pivot. */
static size_t leaving_row(const eq_matrix_game *game, size_t column) {
    size_t rows = game->sizes[0], last = game->sizes[1], best = rows;
    double step = 1e300, largest = LEAST_PIVOT;
    for (size_t row = 0; row < rows; row++) {
        double entry = game->tableau[row][column], room = game->tableau[row][last] + LEAST_GAIN;
        if (entry > LEAST_PIVOT && room < step * entry) step = room / entry;
    }
    for (size_t row = 0; row < rows; row++) {
        double entry = game->tableau[row][column];
        if (entry <= largest || game->tableau[row][last] > step * entry) continue;
        largest = entry;
        best = row;
    }
    return best;
}

static void pivot(eq_matrix_game *game, size_t pivot_row, size_t pivot_column) {
    size_t rows = game->sizes[0], columns = game->sizes[1];
    double *source = game->tableau[pivot_row], inverse = 1 / source[pivot_column];
    source[pivot_column] = 1;
    for (size_t column = 0; column <= columns; column++) source[column] *= inverse;
    for (size_t row = 0; row <= rows; row++) {
        double *target = game->tableau[row], factor = target[pivot_column];
        if (row == pivot_row || factor == 0) continue;
        target[pivot_column] = 0;
        for (size_t column = 0; column <= columns; column++) target[column] -= factor * source[column];
        if (target[columns] < 0) target[columns] = 0;
    }
}

static double weight_of(double entry) { return entry > LEAST_GAIN ? entry : 0; }

size_t eq_solve_matrix(eq_matrix_game *game) {
    size_t rows = game->sizes[0], columns = game->sizes[1], pivots = 0;
    /* Which variable each line stands for: a column's y, or after those a row's slack. */
    size_t in_row[EQ_MAX_MATRIX] = {0}, in_column[EQ_MAX_MATRIX] = {0};
    for (size_t row = 0; row < rows; row++) in_row[row] = columns + row;
    for (size_t column = 0; column < columns; column++) in_column[column] = column;
    fill_tableau(game);
    for (; pivots < PIVOTS_PER_LINE * (rows + columns); pivots++) {
        size_t column = entering_column(game), row = column < columns ? leaving_row(game, column) : rows;
        if (row == rows) break;
        pivot(game, row, column);
        size_t leaving = in_row[row];
        in_row[row] = in_column[column];
        in_column[column] = leaving;
    }
    for (size_t row = 0; row < rows; row++) game->weights[0][row] = 0;
    for (size_t column = 0; column < columns; column++) {
        game->weights[1][column] = 0;
        if (in_column[column] >= columns)
            game->weights[0][in_column[column] - columns] = weight_of(game->tableau[rows][column]);
    }
    for (size_t row = 0; row < rows; row++) {
        if (in_row[row] < columns) game->weights[1][in_row[row]] = weight_of(game->tableau[row][columns]);
    }
    return (pivots + 1) * rows * columns;
}
