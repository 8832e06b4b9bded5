#include "study/run/schedule.h"

enum { SMALLEST_BLOCK = 256, FEWEST_GAMES_AT_A_STOP = 32 };

static uint64_t growing_size(uint64_t games_before) {
    return games_before / 4 < SMALLEST_BLOCK ? SMALLEST_BLOCK : games_before / 4;
}

static uint64_t blocks_for(uint64_t games, uint64_t block_games) { return (games + block_games - 1) / block_games; }

ek_schedule ek_schedule_of(uint64_t games, uint64_t block_games, bool has_stops) {
    ek_schedule schedule = {.games = games, .block_games = block_games, .has_stops = has_stops};
    while (has_stops && schedule.growing_games < games && growing_size(schedule.growing_games) < block_games) {
        schedule.growing_games += growing_size(schedule.growing_games);
        schedule.growing_blocks++;
    }
    uint64_t rest = schedule.growing_games < games ? games - schedule.growing_games : 0;
    schedule.blocks = schedule.growing_blocks + blocks_for(rest, block_games);
    return schedule;
}

uint64_t ek_schedule_games_before(const ek_schedule *schedule, uint64_t block) {
    if (block >= schedule->blocks) return schedule->games;
    if (block >= schedule->growing_blocks)
        return schedule->growing_games + (block - schedule->growing_blocks) * schedule->block_games;
    uint64_t games = 0;
    for (; block > 0; block--) games += growing_size(games);
    return games;
}

uint64_t ek_schedule_stop_after(const ek_schedule *schedule, uint64_t block) {
    if (!schedule->has_stops) return schedule->blocks;
    if (block < schedule->growing_blocks) return block + 1;
    uint64_t stop = schedule->growing_blocks;
    while (stop <= block && stop < schedule->blocks) {
        uint64_t games = ek_schedule_games_before(schedule, stop);
        stop += blocks_for(games == 0 ? FEWEST_GAMES_AT_A_STOP : games / 4, schedule->block_games);
    }
    return stop < schedule->blocks ? stop : schedule->blocks;
}
