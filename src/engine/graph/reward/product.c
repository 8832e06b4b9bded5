#include "engine/graph/reward/product.h"

#include <string.h>

#include "base/text/text.h"
#include "engine/graph/reward/levels.h"

/* So little that a group with a share of 1e-12 still has nine digits. */
#define NEGLIGIBLE_SHARE 1e-21

/* Until all states are known, an ending's target is its number under this tag. */
#define ENDING_TAG (UINT32_C(1) << 31)

enum { MOST_TOTALS = 100000, LEFT_OUT = 0 /* the ending for endless play and the totals that are not followed */ };

typedef struct {
    int64_t target, total;
} pair;

typedef struct {
    ek_work *work;
    const ek_step_rewards *steps;
    ek_product *product;
    int64_t lowest, highest;
    ek_keys states, endings; /* of pairs */
    ek_turn_graph turns;
} maker;

static pair pair_at(const ek_keys *keys, uint32_t number) {
    size_t size;
    pair held;
    memcpy(&held, ek_keys_at(keys, number, &size), sizeof held);
    return held;
}

static bool find_totals_that_matter(maker *making, double finished) {
    uint32_t *one_group;
    if (!EK_ALLOC(making->work, one_group, making->steps->markov->ending_count)) return false;
    ek_levels_goal goal = {one_group, 1, NEGLIGIBLE_SHARE * finished, INFINITY, MOST_TOTALS};
    ek_levels_result levels;
    if (!ek_follow_levels(making->work, making->steps, &goal, &levels)) return false;
    ek_work_free(making->work, one_group);
    ek_work_free(making->work, levels.points);
    making->lowest = levels.lowest;
    making->highest = levels.highest;
    if (levels.unplaced <= 1000 * goal.negligible) return true;
    making->work->met_fixed_limit = true;
    return ek_fail(making->work->error, EK_BEYOND_LIMIT, "by",
                   "\"%s\" takes more than %s values, the limit for grouping by it in an exact solve.",
                   making->steps->name, ek_grouped(MOST_TOTALS).text);
}

static bool fail_too_large(const maker *making) {
    return ek_fail(making->work->error, EK_BEYOND_LIMIT, "by",
                   "Grouping by \"%s\" takes a state for each of its values, and more than %s in all, the limit for an "
                   "exact solve.",
                   making->steps->name, ek_grouped(making->work->budget->limits.states).text);
}

/* EK_NO_KEY after a failure. */
static uint32_t target_for(maker *making, pair next) {
    uint32_t endless = ek_endless(making->steps->markov);
    if (next.target == endless) return ENDING_TAG | LEFT_OUT;
    if (next.total < making->lowest || next.total > making->highest) {
        making->product->is_complete = false;
        making->product->is_open_below |= next.total < making->lowest;
        return ENDING_TAG | LEFT_OUT;
    }
    if (next.target < endless) return ek_keys_add(making->work, &making->states, &next, sizeof next);
    return ENDING_TAG | ek_keys_add(making->work, &making->endings, &next, sizeof next);
}

static bool add_row(maker *making, pair state) {
    const ek_markov *markov = making->steps->markov;
    const ek_rows *rows = ek_counted_rows(markov);
    ek_turn_graph *turns = &making->turns;
    uint32_t length = ek_row_length(rows, (uint32_t)state.target);
    if (!ek_rows_open(making->work, &turns->rows, length) ||
        (markov->rewards != NULL && !EK_RESERVE(making->work, turns->rewards, turns->rows.edge_count + length)))
        return false;
    EK_EACH_EDGE (edge, rows, state.target) {
        uint32_t target =
            target_for(making, (pair){rows->targets[edge], state.total + ek_step_amount(making->steps, edge)});
        if (target == EK_NO_KEY) return false;
        if (markov->rewards != NULL) turns->rewards[turns->rows.edge_count] = markov->rewards[edge];
        ek_rows_put(&turns->rows, target, rows->chances[edge]);
    }
    ek_rows_close(&turns->rows);
    if (making->states.count > making->work->budget->limits.states) return fail_too_large(making);
    return ek_work_spend(making->work, 8 * (uint64_t)length);
}

static bool number_endings(maker *making) {
    ek_product *product = making->product;
    ek_rows *rows = &making->turns.rows;
    uint32_t count = making->turns.ending_count = making->endings.count;
    if (!EK_ALLOC(making->work, product->origins, count) || !EK_ALLOC(making->work, product->totals, count))
        return false;
    for (uint32_t ending = LEFT_OUT + 1; ending < count; ending++) {
        pair held = pair_at(&making->endings, ending);
        product->origins[ending] = (uint32_t)held.target - ek_ending_target(making->steps->markov, 0);
        product->totals[ending] = held.total;
    }
    for (uint32_t edge = 0; edge < rows->edge_count; edge++) {
        if (rows->targets[edge] & ENDING_TAG) rows->targets[edge] = rows->count + (rows->targets[edge] & ~ENDING_TAG);
        ek_work_tick(making->work, 1);
    }
    return true;
}

bool ek_product_make(ek_work *work, const ek_step_rewards *steps, double finished, ek_product *product) {
    *product = (ek_product){.is_complete = true};
    maker making = {.work = work,
                    .steps = steps,
                    .product = product,
                    .turns = {.truncation = LEFT_OUT, .roundings = steps->markov->roundings}};
    if (!find_totals_that_matter(&making, finished) || ek_keys_add(work, &making.endings, "", 0) == EK_NO_KEY ||
        target_for(&making, (pair){EK_BEGINNING, steps->start}) == EK_NO_KEY)
        return false;
    for (uint32_t state = 0; state < making.states.count; state++)
        if (!add_row(&making, pair_at(&making.states, state))) return false;
    if (!number_endings(&making)) return false;
    ek_keys_free(work, &making.states);
    ek_keys_free(work, &making.endings);
    return ek_markov_make(work, &making.turns, &product->markov);
}
