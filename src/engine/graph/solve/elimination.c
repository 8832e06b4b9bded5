#include "engine/graph/solve/elimination.h"

#define NONE UINT32_MAX

typedef struct ek_elimination_node {
    size_t first;          /* of its links; once it is removed, they and its exit are divided by its pivot */
    uint32_t outs, room;   /* links that it has, and could have where they stand */
    uint32_t ins;          /* links to it from nodes that remain */
    uint32_t first_source; /* that list keeps removed nodes too */
    uint32_t queued_cost;
    double exit, pivot; /* the pivot is 0 until it is removed */
} node;

typedef struct ek_elimination_source {
    uint32_t node, next;
} source;

bool ek_fail_too_long(ek_error *error) {
    return ek_fail(error, EK_BEYOND_LIMIT, NULL,
                   "Play can be expected to last more than 10^90 turns, the limit for an exact solve.");
}

static bool is_removed(const node *subject) { return subject->pivot > 0; }

static bool make_room(ek_work *work, ek_elimination *elimination, node *from, uint32_t more) {
    if (!EK_RESERVE(work, elimination->sources, (size_t)elimination->source_count + more)) return false;
    if (from->outs + more <= from->room) return true;
    size_t first = elimination->room_used;
    from->room = from->outs + more + (from->outs + more) / 2;
    elimination->room_used += from->room;
    if (!EK_RESERVE(work, elimination->targets, elimination->room_used) ||
        !EK_RESERVE(work, elimination->chances, elimination->room_used))
        return false;
    for (uint32_t i = 0; i < from->outs; i++) {
        elimination->targets[first + i] = elimination->targets[from->first + i];
        elimination->chances[first + i] = elimination->chances[from->first + i];
    }
    from->first = first;
    return true;
}

static void add_link(ek_elimination *elimination, uint32_t from, uint32_t to, double chance) {
    node *start = &elimination->nodes[from], *end = &elimination->nodes[to];
    elimination->targets[start->first + start->outs] = to;
    elimination->chances[start->first + start->outs++] = chance;
    elimination->sources[elimination->source_count] = (source){from, end->first_source};
    end->first_source = elimination->source_count++;
    end->ins++;
}

static uint32_t cost_of(const node *subject) {
    uint64_t pairs = (uint64_t)subject->ins * subject->outs;
    return pairs < NONE ? (uint32_t)pairs : NONE - 1;
}

/* A node whose cost has risen keeps its old place, and goes back into the queue when that comes up. */
static bool queue_if_cheaper(ek_work *work, ek_elimination *elimination, uint32_t index) {
    node *subject = &elimination->nodes[index];
    if (cost_of(subject) >= subject->queued_cost) return true;
    subject->queued_cost = cost_of(subject);
    return ek_heap_push(work, &elimination->queue, (uint64_t)subject->queued_cost << 32 | index);
}

/* Sets, or else clears, the places of the node's links. */
static void mark_places(ek_elimination *elimination, const node *from, bool set) {
    for (uint32_t i = 0; i < from->outs; i++) {
        elimination->places[elimination->targets[from->first + i]] = set ? i : NONE;
        elimination->joined[i] = NONE;
    }
}

static bool copy_links(ek_work *work, ek_elimination *elimination, const ek_rows *links, uint32_t index) {
    node *from = &elimination->nodes[index];
    if (!make_room(work, elimination, from, ek_row_length(links, index))) return false;
    EK_EACH_EDGE (edge, links, index) {
        uint32_t *place = &elimination->places[links->targets[edge]];
        if (*place == NONE) {
            *place = from->outs;
            add_link(elimination, index, links->targets[edge], 0);
        }
        elimination->chances[from->first + *place] += links->chances[edge];
    }
    mark_places(elimination, from, false);
    return ek_work_spend(work, 4 * (uint64_t)from->outs);
}

bool ek_elimination_start(ek_work *work, ek_elimination *elimination, const ek_rows *links, const double *exits) {
    uint32_t count = elimination->count = links->count;
    elimination->removed = elimination->queue.count = elimination->source_count = 0;
    elimination->inward.count = elimination->inward.edge_count = 0;
    elimination->joins = elimination->room_used = 0;
    if (!EK_RESERVE(work, elimination->nodes, count) || !EK_RESERVE(work, elimination->order, count) ||
        !EK_RESERVE(work, elimination->places, count) || !EK_RESERVE(work, elimination->joined, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        elimination->nodes[i] = (node){.first_source = NONE, .queued_cost = NONE, .exit = exits[i]};
        elimination->places[i] = NONE;
    }
    for (uint32_t i = 0; i < count; i++)
        if (!copy_links(work, elimination, links, i)) return false;
    for (uint32_t i = 0; i < count; i++)
        if (!queue_if_cheaper(work, elimination, i)) return false;
    return true;
}

static bool take_pivot(ek_elimination *elimination, node *leaving) {
    ek_wide sum = {leaving->exit, 0};
    for (uint32_t i = 0; i < leaving->outs; i++) ek_wide_accumulate(&sum, elimination->chances[leaving->first + i]);
    leaving->pivot = sum.high + sum.low;
    if (leaving->pivot < 1e-200) return false;
    leaving->exit /= leaving->pivot;
    for (uint32_t i = 0; i < leaving->outs; i++) elimination->chances[leaving->first + i] /= leaving->pivot;
    return true;
}

/* Gives the link's chance. */
static double cut_link(ek_elimination *elimination, node *from, uint32_t to) {
    size_t place = from->first, last = from->first + --from->outs;
    while (elimination->targets[place] != to) place++;
    double chance = elimination->chances[place];
    elimination->targets[place] = elimination->targets[last];
    elimination->chances[place] = elimination->chances[last];
    return chance;
}

/* Adds `chance` of the leaving node's links to those that node `index` has already. Gives how many it lacks. */
static uint32_t join_existing(ek_elimination *elimination, uint32_t index, const node *leaving, double chance) {
    const node *from = &elimination->nodes[index];
    uint32_t lacking = leaving->outs;
    for (size_t link = from->first; link < from->first + from->outs; link++) {
        uint32_t place = elimination->places[elimination->targets[link]];
        if (place == NONE) continue;
        elimination->chances[link] += chance * elimination->chances[leaving->first + place];
        elimination->joined[place] = index;
        lacking--;
    }
    /* What would come straight back only repeats a turn. */
    if (elimination->places[index] == NONE) return lacking;
    elimination->joined[elimination->places[index]] = index;
    return lacking - 1;
}

/* Sends what node `index` sent to node `gone` straight on to where that led. */
static bool bypass(ek_work *work, ek_elimination *elimination, uint32_t index, uint32_t gone) {
    node *from = &elimination->nodes[index];
    const node *leaving = &elimination->nodes[gone];
    double chance = cut_link(elimination, from, gone);
    ek_rows_put(&elimination->inward, index, chance);
    from->exit += chance * leaving->exit;
    uint32_t lacking = join_existing(elimination, index, leaving, chance);
    if (!make_room(work, elimination, from, lacking)) return false;
    for (uint32_t i = 0; lacking > 0 && i < leaving->outs; i++) {
        if (elimination->joined[i] == index) continue;
        size_t link = leaving->first + i;
        add_link(elimination, index, elimination->targets[link], chance * elimination->chances[link]);
    }
    uint64_t joins = from->outs + 8;
    elimination->joins += joins;
    return queue_if_cheaper(work, elimination, index) && ek_work_spend(work, joins);
}

static bool remove_node(ek_work *work, ek_elimination *elimination, uint32_t index) {
    node *leaving = &elimination->nodes[index];
    elimination->order[elimination->removed++] = index;
    if (!take_pivot(elimination, leaving)) return ek_fail_too_long(work->error);
    if (!ek_rows_open(work, &elimination->inward, leaving->ins)) return false;
    mark_places(elimination, leaving, true);
    for (uint32_t i = leaving->first_source; i != NONE; i = elimination->sources[i].next) {
        uint32_t from = elimination->sources[i].node;
        if (!is_removed(&elimination->nodes[from]) && !bypass(work, elimination, from, index)) return false;
    }
    mark_places(elimination, leaving, false);
    ek_rows_close(&elimination->inward);
    for (uint32_t i = 0; i < leaving->outs; i++) {
        uint32_t target = elimination->targets[leaving->first + i];
        elimination->nodes[target].ins--;
        if (!queue_if_cheaper(work, elimination, target)) return false;
    }
    return true;
}

bool ek_elimination_continue(ek_work *work, ek_elimination *elimination, uint64_t allowance) {
    while (!ek_elimination_done(elimination) && elimination->joins <= allowance &&
           elimination->room_used <= EK_ELIMINATION_ROOM) {
        ek_work_tick(work, 16);
        uint64_t entry = ek_heap_pop(&elimination->queue);
        node *cheapest = &elimination->nodes[(uint32_t)entry];
        if (is_removed(cheapest) || entry >> 32 != cheapest->queued_cost) continue;
        bool has_risen = cost_of(cheapest) > cheapest->queued_cost;
        cheapest->queued_cost = NONE;
        if (!(has_risen ? queue_if_cheaper : remove_node)(work, elimination, (uint32_t)entry)) return false;
    }
    return true;
}

void ek_elimination_forward(ek_work *work, const ek_elimination *elimination, double *vector) {
    const ek_rows *inward = &elimination->inward;
    for (uint32_t rank = 0; rank < elimination->count; rank++) {
        uint32_t index = elimination->order[rank];
        const node *from = &elimination->nodes[index];
        for (size_t link = from->first; link < from->first + from->outs; link++)
            vector[elimination->targets[link]] += vector[index] * elimination->chances[link];
        ek_tick_for_rows(work, inward, rank);
    }
    for (uint32_t rank = elimination->count; rank-- > 0;) {
        uint32_t index = elimination->order[rank];
        EK_EACH_EDGE (link, inward, rank) vector[index] += vector[inward->targets[link]] * inward->chances[link];
        vector[index] /= elimination->nodes[index].pivot;
        ek_tick_for_rows(work, inward, rank);
    }
}

void ek_elimination_backward(ek_work *work, const ek_elimination *elimination, double *vector) {
    const ek_rows *inward = &elimination->inward;
    for (uint32_t rank = 0; rank < elimination->count; rank++) {
        uint32_t index = elimination->order[rank];
        vector[index] /= elimination->nodes[index].pivot;
        EK_EACH_EDGE (link, inward, rank) vector[inward->targets[link]] += vector[index] * inward->chances[link];
        ek_tick_for_rows(work, inward, rank);
    }
    for (uint32_t rank = elimination->count; rank-- > 0;) {
        uint32_t index = elimination->order[rank];
        const node *from = &elimination->nodes[index];
        for (size_t link = from->first; link < from->first + from->outs; link++)
            vector[index] += vector[elimination->targets[link]] * elimination->chances[link];
        ek_tick_for_rows(work, inward, rank);
    }
}

/* By the matrix-tree theorem, an expected number of visits is a ratio of two sums of positive products, in each of
 * which a node's row gives one factor at most. So changing the entries of one row by r roundings each changes every
 * result by 2r at most. A removal leaves each row that it changes within 5 roundings of an exact removal (2 for the
 * pivot, and a division, a product and a sum), and the arrivals likewise. Recovering the node's own visits takes a
 * rounding for each of those rows, and 4 more. By induction over the removals, these add up. */
double ek_elimination_roundings(const ek_elimination *elimination) {
    return (2 * 5 + 1) * (double)elimination->inward.edge_count + (5 + 4) * (double)elimination->count;
}

void ek_elimination_free(ek_work *work, ek_elimination *elimination) {
    void *blocks[] = {elimination->nodes,   elimination->order,   elimination->queue.numbers, elimination->targets,
                      elimination->chances, elimination->sources, elimination->places,        elimination->joined};
    ek_rows_free(work, &elimination->inward);
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) ek_work_free(work, blocks[i]);
    *elimination = (ek_elimination){0};
}
