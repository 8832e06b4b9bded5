/* Koller, Megiddo and von Stengel's linear program, with nothing of the engine's: a history is a string of all that the
 * side has seen, there are no subgames, and a slip is a move of chance. With every payoff made positive, the first side
 * maximises v[root] subject to
 *     the plan x of each information set adds up to at most its parent's, and x[empty] <= 1;
 *     for each sequence s of the second side, v[its information set] <= (x A)[s] + the v of the sets that follow s. */
#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

#include "random_games.h"

enum { MAX_SEQUENCES = 700, MAX_HISTORY = 200, OFFSET = 40 };

typedef struct {
    char history[MAX_HISTORY];
    int parent, first, count;
} infoset;

typedef struct {
    char history[MAX_HISTORY];
    int sequence;
} memory;

typedef struct {
    memory sides[2];
    double chance;
    int points;
} path;

typedef struct {
    const random_game *game;
    game_aim aim;
    infoset sets[2][MAX_SEQUENCES];
    int set_counts[2], sequence_counts[2];
    double payoffs[MAX_SEQUENCES][MAX_SEQUENCES];
} program;

static void note(memory *side, char what, int number) {
    size_t length = strlen(side->history);
    snprintf(side->history + length, MAX_HISTORY - length, "%c%d", what, number);
}

static int first_sequence(program *lp, int side, const memory *known, int count) {
    for (int i = 0; i < lp->set_counts[side]; i++) {
        if (strcmp(lp->sets[side][i].history, known->history) == 0) return lp->sets[side][i].first;
    }
    cr_assert_leq(lp->sequence_counts[side] + count, MAX_SEQUENCES);
    infoset *set = &lp->sets[side][lp->set_counts[side]++];
    *set = (infoset){.parent = known->sequence, .first = lp->sequence_counts[side], .count = count};
    memcpy(set->history, known->history, MAX_HISTORY);
    lp->sequence_counts[side] += count;
    return set->first;
}

static void walk(program *lp, int number, path at);

/* A side that slips knows afterwards what it took, and that it slipped. */
static void walk_choice(program *lp, const game_node *node, path at) {
    memory *known = &at.sides[node->side];
    double slips = lp->aim.slips[node->side];
    note(known, 'c', node->views[node->side]);
    note(known, 'o', 100 * node->tag + 10 * node->count + (node->reversed && node->count > 1));
    for (int pick = 0; pick < 2 * node->count; pick++) {
        bool slipped = pick >= node->count;
        path next = at;
        next.chance *= slipped ? slips / node->count : 1 - slips;
        if (next.chance == 0) continue;
        note(&next.sides[node->side], 'a', pick);
        if (!slipped) next.sides[node->side].sequence = first_sequence(lp, node->side, known, node->count) + pick;
        walk(lp, node->children[pick % node->count], next);
    }
}

static void walk(program *lp, int number, path at) {
    const game_node *node = &lp->game->nodes[number];
    int total = node->weights[0] + node->weights[1] + node->weights[2];
    at.points += node->points;
    if (node->kind == ENDING) {
        int payoff = lp->aim.for_points ? at.points : (node->outcome == 0) - (node->outcome == 1);
        lp->payoffs[at.sides[0].sequence][at.sides[1].sequence] += at.chance * (payoff + OFFSET);
    } else if (node->kind == CHOICE) {
        walk_choice(lp, node, at);
    } else {
        for (int i = 0; i < node->count; i++) {
            path next = at;
            next.chance *= (double)node->weights[i] / total;
            for (int side = 0; node->kind == END_OF_TURN && side < 2; side++) {
                note(&next.sides[side], 't', lp->game->nodes[node->children[0]].views[side]);
            }
            walk(lp, node->children[i], next);
        }
    }
}

/* The last row is the objective, negated, and the last column the bounds. */
typedef struct {
    int rows, columns;
    long double *cells;
    int *labels; /* the variable of each column, and then of each row */
} tableau;

static long double *cell(const tableau *table, int row, int column) {
    return &table->cells[row * (table->columns + 1) + column];
}

static void exchange(const tableau *table, int row, int column) {
    long double pivot = *cell(table, row, column);
    for (int other = 0; other <= table->rows; other++) {
        long double ratio = *cell(table, other, column) / pivot;
        if (other == row || ratio == 0) continue;
        long double *target = cell(table, other, 0), *source = cell(table, row, 0);
        for (int j = 0; j <= table->columns; j++) target[j] -= ratio * source[j];
        target[column] = -ratio;
    }
    for (int j = 0; j <= table->columns; j++) *cell(table, row, j) /= pivot;
    *cell(table, row, column) = 1 / pivot;
    int label = table->labels[column];
    table->labels[column] = table->labels[table->columns + row];
    table->labels[table->columns + row] = label;
}

static int binding_row(const tableau *table, int column) {
    int best = -1;
    long double least = 0;
    for (int row = 0; row < table->rows; row++) {
        if (*cell(table, row, column) < 1e-9) continue;
        long double ratio = *cell(table, row, table->columns) / *cell(table, row, column);
        bool earlier = best >= 0 && table->labels[table->columns + row] < table->labels[table->columns + best];
        if (best >= 0 && ratio > least + (earlier ? 1e-13 : -1e-13)) continue;
        best = row;
        least = ratio;
    }
    return best;
}

/* Bland's rule, which cannot cycle. */
static double maximise(const tableau *table) {
    for (int i = 0; i < table->rows + table->columns; i++) table->labels[i] = i;
    for (;;) {
        int column = -1;
        for (int j = 0; j < table->columns; j++) {
            if (*cell(table, table->rows, j) < -1e-12 && (column < 0 || table->labels[j] < table->labels[column]))
                column = j;
        }
        if (column < 0) return (double)*cell(table, table->rows, table->columns);
        int row = binding_row(table, column);
        cr_assert_geq(row, 0);
        exchange(table, row, column);
    }
}

static void fill(const tableau *table, const program *lp) {
    int root = lp->sequence_counts[0], plan_rows = lp->sequence_counts[1];
    for (int second = 0; second < lp->sequence_counts[1]; second++) {
        for (int first = 0; first < root; first++) *cell(table, second, first) = -lp->payoffs[first][second];
    }
    *cell(table, 0, root) = 1;
    for (int i = 0; i < lp->set_counts[1]; i++) {
        const infoset *set = &lp->sets[1][i];
        *cell(table, set->parent, root + 1 + i) = -1;
        for (int option = 0; option < set->count; option++) *cell(table, set->first + option, root + 1 + i) = 1;
    }
    *cell(table, plan_rows, 0) = *cell(table, plan_rows, table->columns) = 1;
    for (int i = 0; i < lp->set_counts[0]; i++) {
        const infoset *set = &lp->sets[0][i];
        *cell(table, plan_rows + 1 + i, set->parent) = -1;
        for (int option = 0; option < set->count; option++) *cell(table, plan_rows + 1 + i, set->first + option) = 1;
    }
    *cell(table, table->rows, root) = -1;
}

double value_by_linear_program(const random_game *game, game_aim aim) {
    program *lp = calloc(1, sizeof *lp);
    cr_assert_not_null(lp);
    lp->game = game;
    lp->aim = aim;
    lp->sequence_counts[0] = lp->sequence_counts[1] = 1;
    walk(lp, 0, (path){.chance = 1});
    tableau table = {.rows = lp->sequence_counts[1] + 1 + lp->set_counts[0],
                     .columns = lp->sequence_counts[0] + 1 + lp->set_counts[1]};
    table.cells = calloc((size_t)(table.rows + 1) * (table.columns + 1), sizeof *table.cells);
    table.labels = calloc((size_t)table.rows + table.columns, sizeof *table.labels);
    cr_assert(table.cells != NULL && table.labels != NULL);
    fill(&table, lp);
    double value = maximise(&table) - OFFSET;
    free(table.cells);
    free(table.labels);
    free(lp);
    return value;
}
