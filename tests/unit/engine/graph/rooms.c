#include "rooms.h"

#include <math.h>
#include <string.h>

enum { MOST_TURNS = 100, ZERO_GOLD = MOST_GOLD * MOST_TURNS, AMOUNTS = 2 * ZERO_GOLD + 1, PRIZES = 3 };

static passage random_passage(ek_random *random, uint64_t seed, int room, bool leaves) {
    int lowest = seed % 2 == 1 ? -MOST_GOLD : 0, first_room = seed % 4 == 0 ? room + 1 : 0;
    passage way = {.next =
                       leaves ? LEAVE : first_room + (int)ek_random_below(random, (uint64_t)(ROOMS + 1 - first_room))};
    if (ek_random_below(random, 2) == 0)
        way.gold = lowest + (int)ek_random_below(random, (uint64_t)(MOST_GOLD + 1 - lowest));
    way.outcome = (int)ek_random_below(random, 2);
    way.prize = (int)ek_random_below(random, PRIZES) - 1;
    return way;
}

rooms random_rooms(uint64_t seed) {
    ek_random random = ek_random_stream(seed, EK_STREAM_DICE, 0);
    rooms plan;
    for (int room = 0; room < ROOMS; room++)
        for (int way = 0; way < DOORS * FACES; way++)
            plan.passages[room][way / FACES][way % FACES] = random_passage(&random, seed, room, way % FACES == 0);
    plan.passages[0][0][0].gold = plan.passages[0][0][0].prize = 1; /* so that every game has both measures */
    return plan;
}

static int walk_on(toy_instance *instance) {
    int room = instance->at[0], door = toy_choose(instance, (size_t)room % 2, DOORS);
    passage way = ((const rooms *)instance->data)->passages[room][door][toy_roll(instance, FACES)];
    if (way.gold != 0) toy_count(instance, "gold", way.gold);
    instance->at[0] = way.next;
    if (way.next != LEAVE) return TOY_PLAYING;
    if (way.prize != NO_PRIZE) toy_measure(instance, "prize", way.prize);
    return way.outcome;
}

toy rooms_game(const rooms *plan) { return (toy){.turn = walk_on, .data = plan}; }

static game_end ends[MOST_TURNS * AMOUNTS * 2 * PRIZES];

static size_t play_turn(const rooms *plan, int turn, double now[ROOMS][AMOUNTS], size_t count) {
    double next[ROOMS][AMOUNTS] = {0}, ended[AMOUNTS][2][PRIZES] = {0};
    for (int place = 0; place < ROOMS * AMOUNTS; place++) {
        int room = place / AMOUNTS, gold = place % AMOUNTS;
        for (int i = 0; now[room][gold] > 0 && i < DOORS * FACES; i++) {
            passage way = plan->passages[room][i / FACES][i % FACES];
            *(way.next == LEAVE ? &ended[gold + way.gold][way.outcome][way.prize + 1]
                                : &next[way.next][gold + way.gold]) += now[room][gold] / (DOORS * FACES);
        }
    }
    memcpy(now, next, sizeof next);
    for (int i = 0; i < AMOUNTS * 2 * PRIZES; i++) {
        int gold = i / (2 * PRIZES), outcome = i / PRIZES % 2, prize = i % PRIZES;
        double chance = ended[gold][outcome][prize];
        if (chance > (turn < MOST_TURNS / 4 ? 0 : 1e-20))
            ends[count++] = (game_end){outcome, turn, gold - ZERO_GOLD, prize - 1, chance};
    }
    return count;
}

const game_end *list_game_ends(const rooms *plan, size_t *count) {
    double now[ROOMS][AMOUNTS] = {0};
    now[0][ZERO_GOLD] = 1;
    *count = 0;
    for (int turn = 1; turn <= MOST_TURNS; turn++) *count = play_turn(plan, turn, now, *count);
    return ends;
}

static double door_value(const passage *ways, const char *measure, const double *values) {
    double sum = 0;
    for (const passage *way = ways; way < ways + FACES; way++) {
        if (strcmp(measure, "prize") != 0) {
            sum += strcmp(measure, "gold") == 0 ? way->gold : 1;
        } else if (way->next == LEAVE && way->prize != NO_PRIZE) {
            sum += way->prize;
        }
        sum += values[way->next];
    }
    return sum / FACES;
}

double plain_best_mean(const rooms *plan, const char *measure, int first_aim, int second_aim) {
    double values[ROOMS + 1] = {0};
    for (int i = 0; i < MOST_TURNS * ROOMS; i++) {
        int room = i % ROOMS, aim = room % 2 == 0 ? first_aim : second_aim;
        double one = door_value(plan->passages[room][0], measure, values);
        double other = door_value(plan->passages[room][1], measure, values);
        values[room] = aim == 0 ? (one + other) / 2 : aim > 0 ? fmax(one, other) : fmin(one, other);
    }
    return values[0];
}
