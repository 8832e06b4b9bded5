/* The yardstick for Five colours: random games under the default rules, with the list of legal moves made anew each
 * turn. Usage: plain_colours SIDE GAMES. Prints games a CPU second, the first player's share and the mean turns. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MAX_SIDE = 100, COLOURS = 4, RED = 1, BLUE = 2, GREEN = 4, YELLOW = 8 };

/* Each cell holds its colour as a bit, and the borders are a frame of painted cells. */
static uint8_t board[(MAX_SIDE + 2) * (MAX_SIDE + 2)];
static int moves[MAX_SIDE * MAX_SIDE * COLOURS + 1];

static int random_below(uint64_t *state, int bound) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (int)((*state >> 32) * (uint64_t)bound >> 32);
}

static void clear_board(int side) {
    for (int row = 0, cell = 0; row <= side + 1; row++) {
        for (int column = 0; column <= side + 1; column++, cell++)
            board[cell] = column == 0 ? RED : row > side ? BLUE : column > side ? GREEN : row == 0 ? YELLOW : 0;
    }
}

static int list_moves(int side) {
    int count = 0, stride = side + 2;
    for (int row = 1; row <= side; row++) {
        for (int cell = row * stride + 1; cell <= row * stride + side; cell++) {
            if (board[cell] != 0) continue;
            int taken = board[cell - 1] | board[cell + 1] | board[cell - stride] | board[cell + stride];
            for (int colour = 0; colour < COLOURS; colour++)
                if (!(taken >> colour & 1)) moves[count++] = cell * COLOURS + colour;
        }
    }
    return count;
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    int side = (int)strtol(argv[1], NULL, 10);
    long games = strtol(argv[2], NULL, 10), first_wins = 0, all_turns = 0;
    if (side < 1 || side > MAX_SIDE) return 2;
    uint64_t state = 1;
    clock_t began = clock();
    for (long game = 0; game < games; game++) {
        clear_board(side);
        int turns = 0;
        for (int count; (count = list_moves(side)) > 0; turns++) {
            int move = moves[random_below(&state, count)];
            board[move / COLOURS] = (uint8_t)(1 << move % COLOURS);
        }
        first_wins += turns % 2 == 1 && turns < side * side;
        all_turns += turns;
    }
    double played = (double)games, seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
    printf("%.0f %.6f %.4f\n", played / seconds, (double)first_wins / played, (double)all_turns / played);
    return 0;
}
