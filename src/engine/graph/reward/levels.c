#include "engine/graph/reward/levels.h"

#include "engine/graph/reward/closure.h"
#include "engine/graph/solve/heap.h"

/* A level with this share of the negligible chance is dropped, so that a sweep comes to an end. */
#define FAINT_SHARE 1e-6

/* For a total that can fall, where there is no way to list just the lowest values. Some seconds. */
#define MOST_SWEEPING_STEPS UINT64_C(2000000000)

/* Makes a total a heap's unsigned key. */
#define BIAS (INT64_C(1) << 62)

enum { MOST_LEVELS = 2000000, RECENT_TOTALS = 64 };

typedef struct {
    uint32_t target;
    double chance;
} arrival;

typedef struct {
    arrival *arrivals;
    uint32_t count;
    double chance; /* of them all */
} level;

typedef struct {
    ek_work *work;
    const ek_step_rewards *steps;
    const ek_levels_goal *goal;
    ek_levels_result *result;
    double negligible;
    bool can_fall;
    ek_closure closure;

    ek_keys totals; /* which number the levels */
    level *levels;
    struct {
        int64_t total;
        uint32_t number_plus_one;
    } recent[RECENT_TOTALS]; /* saves most look-ups */

    /* The totals that have something, in the order of this sweep and of the next. */
    int direction;
    ek_heap ahead, behind;
    int64_t total; /* of the level at hand */

    ek_keys point_keys;
    double ended, dropped;
} follower;

static uint32_t number_level(follower *levels, int64_t total) {
    size_t slot = (size_t)total % RECENT_TOTALS;
    if (levels->recent[slot].number_plus_one != 0 && levels->recent[slot].total == total)
        return levels->recent[slot].number_plus_one - 1;
    uint32_t known = levels->totals.count, number = ek_keys_add(levels->work, &levels->totals, &total, sizeof total);
    if (number == EK_NO_KEY || !EK_RESERVE(levels->work, levels->levels, levels->totals.count)) return EK_NO_KEY;
    if (number == known) levels->levels[number] = (level){0};
    levels->recent[slot].total = total;
    levels->recent[slot].number_plus_one = number + 1;
    return number;
}

static bool arrive(follower *levels, int64_t total, uint32_t target, double chance) {
    uint32_t number = number_level(levels, total);
    if (number == EK_NO_KEY) return false;
    level *there = &levels->levels[number];
    if (there->count == 0) {
        bool is_ahead = levels->direction * (total - levels->total) >= 0;
        int64_t key = BIAS + (is_ahead ? levels->direction : -levels->direction) * total;
        if (!ek_heap_push(levels->work, is_ahead ? &levels->ahead : &levels->behind, (uint64_t)key)) return false;
    }
    if (!EK_RESERVE(levels->work, there->arrivals, there->count + 1)) return false;
    there->arrivals[there->count++] = (arrival){target, chance};
    there->chance += chance;
    return true;
}

/* A game ends with the total at hand. */
static bool end_at(follower *levels, uint32_t target, double chance) {
    uint32_t group = levels->goal->group_of[target - ek_ending_target(levels->steps->markov, 0)];
    if (group >= levels->goal->group_count) return true;
    ek_levels_result *result = levels->result;
    int64_t key[] = {levels->total, group};
    uint32_t number = ek_keys_add(levels->work, &levels->point_keys, key, sizeof key);
    if (number == EK_NO_KEY || !EK_RESERVE(levels->work, result->points, levels->point_keys.count)) return false;
    if (number == result->count) result->points[result->count++] = (ek_level_point){levels->total, group, 0};
    result->points[number].chance += chance;
    levels->ended += chance;
    return ek_work_spend(levels->work, 8);
}

static bool depart(follower *levels, ek_departure departure) {
    uint32_t target = levels->steps->rows->targets[departure.edge];
    int64_t amount = ek_step_amount(levels->steps, departure.edge);
    ek_work_tick(levels->work, 2);
    if (target == ek_endless(levels->steps->markov)) return true;
    return amount == 0 ? end_at(levels, target, departure.chance)
                       : arrive(levels, levels->total + amount, target, departure.chance);
}

static bool follow_arrivals(follower *levels, const level *taken) {
    for (const arrival *next = taken->arrivals; next < taken->arrivals + taken->count; next++) {
        ek_work_tick(levels->work, 1);
        if (next->target < levels->steps->rows->count) {
            ek_closure_add(&levels->closure, next->target, next->chance);
        } else if (!end_at(levels, next->target, next->chance)) {
            return false;
        }
    }
    if (!ek_closure_run(&levels->closure)) return false;
    for (size_t i = 0; i < levels->closure.departure_count; i++)
        if (!depart(levels, levels->closure.departures[i])) return false;
    return true;
}

static bool follow_next_level(follower *levels) {
    if (levels->ahead.count == 0) {
        ek_heap empty = levels->ahead;
        levels->ahead = levels->behind;
        levels->behind = empty;
        levels->direction = -levels->direction;
    }
    levels->total = levels->direction * ((int64_t)ek_heap_pop(&levels->ahead) - BIAS);
    uint32_t number = number_level(levels, levels->total);
    if (number == EK_NO_KEY) return false;
    level taken = levels->levels[number];
    levels->levels[number] = (level){0};
    if (taken.chance < FAINT_SHARE * levels->negligible) {
        levels->dropped += taken.chance;
    } else {
        if (levels->total < levels->result->lowest) levels->result->lowest = levels->total;
        if (levels->total > levels->result->highest) levels->result->highest = levels->total;
        if (!follow_arrivals(levels, &taken)) return false;
    }
    ek_work_free(levels->work, taken.arrivals);
    return ek_work_spend(levels->work, 32 + taken.count);
}

static double chance_in(const follower *levels, const ek_heap *heap, int direction) {
    double chance = 0;
    for (uint32_t i = 0; i < heap->count; i++) {
        int64_t total = direction * ((int64_t)heap->numbers[i] - BIAS);
        chance += levels->levels[ek_keys_find(&levels->totals, &total, sizeof total)].chance;
        ek_work_tick(levels->work, 4);
    }
    return chance;
}

/* Added up afresh, since subtracting from a running sum would lose a rest this small. */
static double chance_waiting(const follower *levels) {
    return chance_in(levels, &levels->ahead, levels->direction) +
           chance_in(levels, &levels->behind, -levels->direction);
}

static bool has_enough(const follower *levels) {
    return !levels->can_fall &&
           (levels->ended > levels->goal->enough_chance || levels->result->count >= levels->goal->enough_points ||
            levels->totals.count > MOST_LEVELS);
}

static bool fail_too_wide(const follower *levels) {
    levels->work->met_fixed_limit = true;
    return ek_fail(
        levels->work->error, EK_BEYOND_LIMIT, NULL,
        "The counter \"%s\" can fall, and takes so many values, or wanders for so long, that its distribution "
        "is past the limit of an exact solve. Count gains and losses under two names, as positive numbers.",
        levels->steps->name);
}

static bool follow_all(follower *levels) {
    uint64_t last_step = levels->work->steps + MOST_SWEEPING_STEPS;
    for (uint32_t until_sum = 0; levels->ahead.count + levels->behind.count > 0 && !has_enough(levels); until_sum--) {
        if (until_sum == 0) {
            if (chance_waiting(levels) < levels->negligible) break;
            until_sum = 1 + (levels->ahead.count + levels->behind.count) / 4;
        }
        if (!follow_next_level(levels)) return false;
        if (levels->can_fall && (levels->totals.count > MOST_LEVELS || levels->work->steps > last_step))
            return fail_too_wide(levels);
    }
    levels->result->unplaced = levels->dropped + chance_waiting(levels);
    return true;
}

static void survey(follower *levels) {
    const ek_step_rewards *steps = levels->steps;
    bool has_circles = steps->markov->cycles.count > 0;
    for (uint32_t state = 0; state < steps->rows->count; state++) {
        has_circles |= ek_has_loop(steps->markov, state);
        EK_EACH_EDGE (edge, steps->rows, state) levels->can_fall |= ek_step_amount(steps, edge) < 0;
        ek_tick_for_rows(levels->work, steps->rows, state);
    }
    levels->negligible = has_circles ? levels->goal->negligible : 0;
}

bool ek_follow_levels(ek_work *work, const ek_step_rewards *steps, const ek_levels_goal *goal,
                      ek_levels_result *result) {
    *result = (ek_levels_result){.lowest = steps->start, .highest = steps->start};
    follower levels = {
        .work = work, .steps = steps, .goal = goal, .result = result, .direction = 1, .total = steps->start};
    survey(&levels);
    if (!ek_closure_open(work, steps, &levels.closure) || !arrive(&levels, steps->start, EK_BEGINNING, 1) ||
        !follow_all(&levels))
        return false;
    for (uint32_t number = 0; number < levels.totals.count; number++)
        ek_work_free(work, levels.levels[number].arrivals);
    ek_work_free(work, levels.levels);
    ek_work_free(work, levels.ahead.numbers);
    ek_work_free(work, levels.behind.numbers);
    ek_keys_free(work, &levels.totals);
    ek_keys_free(work, &levels.point_keys);
    ek_closure_close(&levels.closure);
    return true;
}
