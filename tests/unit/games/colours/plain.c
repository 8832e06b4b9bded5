#include "plain.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const names[] = {"red", "blue", "green", "yellow", "purple", "orange", "brown", "pink"};

static int cell_count(const plain_game *game) { return game->rules.width * game->rules.height; }

plain_game plain_new(rules given) {
    plain_game game = {.rules = with_defaults(given)};
    memset(game.paint, PLAIN_EMPTY, sizeof game.paint);
    return game;
}

static int colour_at(const plain_game *game, int column, int row) {
    const rules *given = &game->rules;
    int border = column < 0 ? 0 : row == given->height ? 1 : column == given->width ? 2 : row < 0 ? 3 : PLAIN_EMPTY;
    if (border == PLAIN_EMPTY) return game->paint[row * given->width + column];
    return given->no_borders ? PLAIN_EMPTY : border;
}

bool plain_legal(const plain_game *game, plain_move move) {
    int column = move.cell % game->rules.width, row = move.cell / game->rules.width;
    return game->paint[move.cell] == PLAIN_EMPTY && colour_at(game, column - 1, row) != move.colour &&
           colour_at(game, column + 1, row) != move.colour && colour_at(game, column, row - 1) != move.colour &&
           colour_at(game, column, row + 1) != move.colour;
}

int plain_moves(const plain_game *game, plain_move *moves) {
    int count = 0;
    for (int cell = 0; cell < cell_count(game); cell++) {
        for (int colour = 0; colour < game->rules.colours && game->paint[cell] == PLAIN_EMPTY; colour++)
            if (plain_legal(game, (plain_move){cell, colour})) moves[count++] = (plain_move){cell, colour};
    }
    return count;
}

void plain_play(plain_game *game, plain_move move) {
    game->paint[move.cell] = (signed char)move.colour;
    game->moves++;
}

void plain_undo(plain_game *game, plain_move move) {
    game->paint[move.cell] = PLAIN_EMPTY;
    game->moves--;
}

void plain_record(plain_game *game, plain_move move) {
    size_t length = strlen(game->history);
    snprintf(game->history + length, sizeof game->history - length, "%s%s", length > 0 ? "," : "",
             plain_spell(game, move).text);
    plain_play(game, move);
}

void plain_play_down_to(plain_game *game, int open_cells, ek_random *random) {
    for (plain_move moves[8 * PLAIN_CELLS];;) {
        int count = plain_moves(game, moves), open = 0;
        for (int i = 0; i < count; i++) open += i == 0 || moves[i].cell != moves[i - 1].cell;
        if (count == 0 || open <= open_cells) return;
        plain_record(game, moves[ek_random_below(random, (uint64_t)count)]);
    }
}

rules plain_rules(const plain_game *game) {
    rules given = game->rules;
    given.opening = game->history;
    return given;
}

plain_text plain_spell(const plain_game *game, plain_move move) {
    plain_text spelt;
    snprintf(spelt.text, sizeof spelt.text, "%c%d %s", 'a' + move.cell % game->rules.width,
             move.cell / game->rules.width + 1, names[move.colour]);
    return spelt;
}

plain_move plain_read(const plain_game *game, const char *text) {
    char *colour;
    plain_move move = {.cell = ((int)strtol(text + 1, &colour, 10) - 1) * game->rules.width + text[0] - 'a'};
    while (move.colour < 7 && strcmp(names[move.colour], colour + 1) != 0) move.colour++;
    return move;
}

int plain_outcome(const plain_game *game) {
    const char *rule = game->rules.full_board;
    int last_mover = game->moves % 2 == 1 ? FIRST : SECOND;
    if (game->moves < cell_count(game) || strcmp(rule, "last_mover_wins") == 0) return last_mover;
    return strcmp(rule, "draw") == 0 ? DRAW : strcmp(rule, "first_loses") == 0 ? SECOND : FIRST;
}

enum { MEMORY_SLOTS = 1 << 16 };

/* One position a slot, by a 64-bit hash. An entry counts only within its own era. */
typedef struct {
    uint64_t hash, era;
    double value;
} recollection;

static recollection memory[MEMORY_SLOTS];
static uint64_t era = 1;

void plain_forget(void) { era++; }

static recollection blank_for(const plain_game *game) {
    uint64_t hash = 0;
    for (int cell = 0; cell < cell_count(game); cell++)
        hash = (hash ^ hash >> 31 ^ (uint64_t)(game->paint[cell] + 2)) * UINT64_C(0x9e3779b97f4a7c15);
    return (recollection){.hash = hash, .era = era};
}

static bool recall(recollection *wanted) {
    const recollection *slot = &memory[wanted->hash >> 48];
    wanted->value = slot->value;
    return slot->hash == wanted->hash && slot->era == era;
}

static double remember(recollection blank, double value) {
    blank.value = value;
    memory[blank.hash >> 48] = blank;
    return value;
}

int plain_best_outcome(plain_game *game) {
    recollection known = blank_for(game);
    if (recall(&known)) return (int)known.value;
    plain_move moves[8 * PLAIN_CELLS];
    int count = plain_moves(game, moves), mover = game->moves % 2, best = count == 0 ? plain_outcome(game) : 1 - mover;
    for (int i = 0; i < count && best != mover; i++) {
        plain_play(game, moves[i]);
        int outcome = plain_best_outcome(game);
        plain_undo(game, moves[i]);
        if (outcome != 1 - mover) best = outcome;
    }
    return (int)remember(known, best);
}

double plain_best_against_random(plain_game *game, int side) {
    recollection known = blank_for(game);
    if (recall(&known)) return known.value;
    plain_move moves[8 * PLAIN_CELLS];
    int count = plain_moves(game, moves);
    double best = 0, sum = 0;
    for (int i = 0; i < count; i++) {
        plain_play(game, moves[i]);
        double chance = plain_best_against_random(game, side);
        plain_undo(game, moves[i]);
        sum += chance;
        if (chance > best) best = chance;
    }
    return remember(known, count == 0 ? plain_outcome(game) == side : game->moves % 2 == side ? best : sum / count);
}

void plain_random_lengths(plain_game *game, double weight, double *lengths) {
    plain_move moves[8 * PLAIN_CELLS];
    int count = plain_moves(game, moves);
    if (count == 0) lengths[game->moves] += weight;
    for (int i = 0; i < count; i++) {
        plain_play(game, moves[i]);
        plain_random_lengths(game, weight / count, lengths);
        plain_undo(game, moves[i]);
    }
}
