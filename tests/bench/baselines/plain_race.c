/* The yardstick for speed: the default kind of race, one game at a time, with one cheap draw a roll.
 * Usage: plain_race STRIPS COLOURS FISHERS GAMES. Prints games a CPU second, the fishers' share and the mean turns. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOVES_BOAT = -1, MAX_COLOURS = 64 };

static inline int next_face(uint64_t *counter, int faces) {
    *counter += 0xa0761d6478bd642fU;
    unsigned __int128 product = (unsigned __int128)*counter * (*counter ^ 0xe7037ed1a0b428dbU);
    uint64_t draw = (uint64_t)(product >> 64) ^ (uint64_t)product;
    return (int)((unsigned __int128)draw * (unsigned)faces >> 64);
}

static inline int count_catches(int strips, int colours, int fish, uint64_t *counter, long *turns) {
    int strip_of[MAX_COLOURS]; /* the fish come first */
    for (int colour = 0; colour < fish; colour++) strip_of[colour] = (strips + 1) / 2;
    for (int colour = fish; colour < colours; colour++) strip_of[colour] = MOVES_BOAT;
    int caught = 0;
    for (int boat = 0, in_river = fish; in_river > 0; ++*turns) {
        int *strip = &strip_of[next_face(counter, colours)];
        if (*strip != MOVES_BOAT) {
            if (*strip <= strips && (*strip)++ == strips) in_river--;
            continue;
        }
        boat++;
        for (int colour = 0; colour < fish; colour++) {
            if (strip_of[colour] != boat) continue;
            strip_of[colour] = MOVES_BOAT;
            caught++;
            in_river--;
        }
    }
    return caught;
}

int main(int argc, char **argv) {
    if (argc != 5) return 2;
    int strips = (int)strtol(argv[1], NULL, 10), colours = (int)strtol(argv[2], NULL, 10);
    int fish = colours - (int)strtol(argv[3], NULL, 10);
    long games = strtol(argv[4], NULL, 10), fishers_wins = 0, turns = 0;
    if (colours > MAX_COLOURS || fish < 1 || fish >= colours) return 2;
    uint64_t counter = 0;
    clock_t began = clock();
    for (long left = games; left > 0; left--)
        fishers_wins += count_catches(strips, colours, fish, &counter, &turns) * 2 > fish;
    double played = (double)games, seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
    printf("%.0f %.6f %.4f\n", played / seconds, (double)fishers_wins / played, (double)turns / played);
    return 0;
}
