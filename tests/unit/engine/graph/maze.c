#include "maze.h"

#include <math.h>

maze maze_random(uint64_t seed, bool stiff) {
    ek_random random = ek_random_stream(seed, EK_STREAM_DICE, 0);
    maze made = {.room_count = 2 + (int)ek_random_below(&random, MAX_ROOMS - 1)};
    uint64_t inner_doors_in_ten = 5 + ek_random_below(&random, 4);
    for (int room = 0; room < made.room_count; room++) {
        made.rooms[room].owner = (int)ek_random_below(&random, 3);
        made.rooms[room].door_count = 2 + (ek_random_below(&random, 4) == 0);
        for (int door = 0; door < MAX_DOORS; door++) {
            bool inner = ek_random_below(&random, 10) < inner_doors_in_ten;
            made.rooms[room].doors[door] = inner ? (int)ek_random_below(&random, (uint64_t)made.room_count)
                                                 : made.room_count + (int)ek_random_below(&random, MAZE_OUTCOMES);
            uint64_t weight = 1 + ek_random_below(&random, 3);
            made.rooms[room].weights[door] = stiff && inner ? weight * 1000000000000 : weight;
        }
    }
    return made;
}

static int maze_turn(toy_instance *instance) {
    const maze *rooms = instance->data;
    int owner = rooms->rooms[instance->at[0]].owner;
    size_t count = (size_t)rooms->rooms[instance->at[0]].door_count;
    int door = owner == BY_CHANCE ? toy_spin(instance, rooms->rooms[instance->at[0]].weights, count)
                                  : toy_choose(instance, (size_t)owner, count);
    instance->at[0] = rooms->rooms[instance->at[0]].doors[door];
    return instance->at[0] < rooms->room_count ? TOY_PLAYING : instance->at[0] - rooms->room_count;
}

toy maze_game(const maze *rooms) { return (toy){.turn = maze_turn, .data = rooms}; }

static long double door_weight(const maze *rooms, const maze_plan *plan, int room, int door) {
    int owner = rooms->rooms[room].owner;
    if (owner == BY_CHANCE) return (long double)rooms->rooms[room].weights[door];
    long double slips = plan->slips[owner];
    return slips / rooms->rooms[room].door_count + (door == plan->doors[room] ? 100 - slips : 0);
}

/* Bypasses the rooms one by one, the first last. A room with no way on leads to endless play, in the last column. */
maze_result maze_play(const maze *rooms, const maze_plan *plan) {
    int count = rooms->room_count, endless = count + MAZE_OUTCOMES;
    long double ways[MAX_ROOMS][MAX_ROOMS + MAZE_OUTCOMES + 1] = {0};
    for (int room = 0; room < count; room++)
        for (int door = 0; door < rooms->rooms[room].door_count; door++)
            ways[room][rooms->rooms[room].doors[door]] += door_weight(rooms, plan, room, door);
    for (int room = count; room-- > 0;) {
        long double total = ways[room][room] = 0;
        for (int next = 0; next <= endless; next++) total += ways[room][next];
        if (total == 0) total = ways[room][endless] = 1;
        for (int next = 0; next <= endless; next++) ways[room][next] /= total;
        for (int before = 0; before < room; before++) {
            long double through = ways[before][room];
            ways[before][room] = 0;
            for (int next = 0; through > 0 && next <= endless; next++) ways[before][next] += through * ways[room][next];
        }
    }
    const long double *ends = &ways[0][count];
    return (maze_result){{(double)ends[FIRST], (double)ends[SECOND], (double)ends[DRAW]},
                         (double)(ends[FIRST] + ends[SECOND] + ends[DRAW]),
                         (double)(ends[FIRST] - ends[SECOND])};
}

bool maze_next_plan(const maze *rooms, int side, maze_plan *plan) {
    for (int room = 0; room < rooms->room_count; room++) {
        if (rooms->rooms[room].owner != side) continue;
        if (++plan->doors[room] < rooms->rooms[room].door_count) return true;
        plan->doors[room] = 0;
    }
    return false;
}

double maze_best_reply(const maze *rooms, maze_plan plan, int side, int aim) {
    for (int room = 0; room < rooms->room_count; room++)
        if (rooms->rooms[room].owner == side) plan.doors[room] = 0;
    plan.slips[side] = 0;
    double most = -1;
    do most = fmax(most, aim * maze_play(rooms, &plan).edge);
    while (maze_next_plan(rooms, side, &plan));
    return aim * most;
}

void maze_read_picks(const maze *rooms, const ek_chain *chain, int side, maze_plan *plan) {
    for (int room = 0; room < rooms->room_count; room++) {
        int32_t state[TOY_SLOTS] = {room};
        ek_moment moment = {.state = (const uint8_t *)state, .state_size = sizeof state};
        size_t pick = 0;
        ek_error error;
        /* A room that no door leads to has no pick, and needs none. */
        if (rooms->rooms[room].owner == side && ek_chain_pick(chain, NULL, &moment, &pick, &error))
            plan->doors[room] = (int)pick;
    }
}
