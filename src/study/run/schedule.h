/* How a simulation's games are cut into blocks, and where it may stop early. It follows from the request alone.
 *
 * Blocks are all of one size, but for the last. With a `precision` they start small and grow with the games played,
 * and the simulation looks at its intervals at fixed stops, about each 25% of growth. */
#ifndef EK_STUDY_RUN_SCHEDULE_H
#define EK_STUDY_RUN_SCHEDULE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t games, block_games;
    bool has_stops;
    uint64_t growing_blocks, growing_games; /* before blocks reach their full size */
    uint64_t blocks;
} ek_schedule;

ek_schedule ek_schedule_of(uint64_t games, uint64_t block_games, bool has_stops);

/* The games in all blocks before this one. `block` is at most `blocks`. */
uint64_t ek_schedule_games_before(const ek_schedule *schedule, uint64_t block);

/* The first stop past `block`, as a number of blocks; at the latest, the end. */
uint64_t ek_schedule_stop_after(const ek_schedule *schedule, uint64_t block);

#endif
