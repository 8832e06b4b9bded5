#include "engine/chain/elimination.h"

#include <string.h>

#define NONE UINT32_MAX

/* About 250 MiB. It is fixed, so that the method does not depend on where a request runs. */
enum { MAX_LINKS = 7000000 };

/* A join costs about as much time as visiting this many edges. */
enum { STEPS_A_JOIN = 8 };

typedef struct ek_elimination_node {
    uint32_t first_out, first_in; /* lists of links, which keep those of removed nodes: they are the factors */
    uint32_t outs, ins;           /* links with nodes that remain */
    uint32_t rank;                /* in the order of removal; NONE until then */
    uint32_t queued_cost;
    double exit, pivot;
} node;

typedef struct ek_elimination_link {
    uint32_t from, to, next_out, next_in;
    double chance; /* divided by the pivot, once `from` is removed */
} link;

bool ek_elimination_outgrown(uint64_t link_count) { return link_count > MAX_LINKS; }

bool ek_fail_too_long(ek_error *error) {
    return ek_fail(error, EK_BEYOND_LIMIT, NULL,
                   "Play can be expected to last more than 10^90 turns, the limit for an exact solve.");
}

static uint32_t *slot_for(const ek_elimination *elimination, uint32_t from, uint32_t to) {
    uint64_t mask = (UINT64_C(1) << elimination->slot_bits) - 1;
    uint64_t index = ((uint64_t)from << 32 | to) * UINT64_C(0x9e3779b97f4a7c15) >> (64 - elimination->slot_bits);
    for (;; index = (index + 1) & mask) {
        uint32_t *slot = &elimination->slots[index];
        if (*slot == NONE || (elimination->links[*slot].from == from && elimination->links[*slot].to == to))
            return slot;
    }
}

static bool make_room(ek_work *work, ek_elimination *elimination, size_t more_links) {
    size_t needed = elimination->link_count + more_links;
    if (!EK_RESERVE(work, elimination->links, needed)) return false;
    if (2 * needed < (size_t)1 << elimination->slot_bits) return true;
    while (2 * needed >= (size_t)1 << elimination->slot_bits) elimination->slot_bits++;
    if (!EK_RESERVE(work, elimination->slots, (size_t)1 << elimination->slot_bits)) return false;
    memset(elimination->slots, 0xff, sizeof *elimination->slots << elimination->slot_bits);
    for (uint32_t i = 0; i < elimination->link_count; i++)
        *slot_for(elimination, elimination->links[i].from, elimination->links[i].to) = i;
    return true;
}

static void add_chance(ek_elimination *elimination, uint32_t from, uint32_t to, double chance) {
    uint32_t *slot = slot_for(elimination, from, to);
    if (*slot != NONE) {
        elimination->links[*slot].chance += chance;
        return;
    }
    node *source = &elimination->nodes[from], *target = &elimination->nodes[to];
    *slot = elimination->link_count++;
    elimination->links[*slot] = (link){from, to, source->first_out, target->first_in, chance};
    source->first_out = target->first_in = *slot;
    source->outs++;
    target->ins++;
}

static uint32_t cost_of(const node *subject) {
    uint64_t pairs = (uint64_t)subject->ins * subject->outs;
    return pairs < NONE ? (uint32_t)pairs : NONE - 1;
}

/* A node whose cost has risen keeps its old place, and goes back into the queue when that comes up. */
static bool queue_if_cheaper(ek_work *work, ek_elimination *elimination, uint32_t index) {
    node *subject = &elimination->nodes[index];
    if (subject->rank != NONE || cost_of(subject) >= subject->queued_cost) return true;
    if (!EK_RESERVE(work, elimination->queue, elimination->queued + 1)) return false;
    subject->queued_cost = cost_of(subject);
    uint64_t *queue = elimination->queue, entry = (uint64_t)subject->queued_cost << 32 | index;
    uint32_t place = elimination->queued++;
    for (; place > 0 && queue[(place - 1) / 2] > entry; place = (place - 1) / 2) queue[place] = queue[(place - 1) / 2];
    queue[place] = entry;
    return true;
}

static uint32_t take_cheapest(ek_elimination *elimination) {
    uint64_t *queue = elimination->queue, cheapest = queue[0], last = queue[--elimination->queued];
    uint32_t place = 0;
    for (uint32_t child = 1; child < elimination->queued; place = child, child = 2 * child + 1) {
        child += child + 1 < elimination->queued && queue[child + 1] < queue[child];
        if (queue[child] >= last) break;
        queue[place] = queue[child];
    }
    queue[place] = last;
    return (uint32_t)cheapest;
}

bool ek_elimination_start(ek_work *work, ek_elimination *elimination, const ek_rows *links, const double *exits) {
    uint32_t count = elimination->count = links->count;
    elimination->removed = elimination->link_count = elimination->slot_bits = elimination->queued = 0;
    elimination->joins = elimination->rows_changed = 0;
    if (!EK_RESERVE(work, elimination->nodes, count) || !EK_RESERVE(work, elimination->order, count) ||
        !EK_RESERVE(work, elimination->onward, count) || !make_room(work, elimination, links->edge_count + count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        elimination->nodes[i] =
            (node){.first_out = NONE, .first_in = NONE, .rank = NONE, .queued_cost = NONE, .exit = exits[i]};
    for (uint32_t i = 0; i < count; i++) {
        EK_EACH_EDGE(edge, links, i) add_chance(elimination, i, links->targets[edge], links->chances[edge]);
        if (!ek_work_spend(work, (uint64_t)STEPS_A_JOIN * ek_row_length(links, i))) return false;
    }
    for (uint32_t i = 0; i < count; i++)
        if (!queue_if_cheaper(work, elimination, i)) return false;
    return true;
}

/* Finds the node's pivot, and divides its exit and its onward links by it. */
static bool take_pivot(ek_elimination *elimination, node *leaving) {
    ek_wide sum = {leaving->exit, 0};
    uint32_t count = 0;
    for (uint32_t out = leaving->first_out; out != NONE; out = elimination->links[out].next_out) {
        node *target = &elimination->nodes[elimination->links[out].to];
        if (target->rank != NONE) continue;
        target->ins--;
        elimination->onward[count++] = out;
        ek_wide_accumulate(&sum, elimination->links[out].chance);
    }
    leaving->pivot = sum.high + sum.low;
    if (leaving->pivot < 1e-200) return false;
    leaving->exit /= leaving->pivot;
    for (uint32_t i = 0; i < count; i++) elimination->links[elimination->onward[i]].chance /= leaving->pivot;
    return true;
}

/* Sends what went along `in` straight on to where its target led. What would come back only repeats a turn. */
static bool bypass(ek_work *work, ek_elimination *elimination, const node *leaving, link in) {
    if (!make_room(work, elimination, leaving->outs)) return false;
    elimination->nodes[in.from].outs--;
    elimination->nodes[in.from].exit += in.chance * leaving->exit;
    for (uint32_t i = 0; i < leaving->outs; i++) {
        const link *out = &elimination->links[elimination->onward[i]];
        if (out->to != in.from) add_chance(elimination, in.from, out->to, in.chance * out->chance);
    }
    elimination->rows_changed++;
    elimination->joins += leaving->outs + 1;
    return queue_if_cheaper(work, elimination, in.from) &&
           ek_work_spend(work, (uint64_t)STEPS_A_JOIN * (leaving->outs + 1));
}

static bool remove_node(ek_work *work, ek_elimination *elimination, uint32_t index) {
    node *leaving = &elimination->nodes[index];
    leaving->rank = elimination->removed;
    elimination->order[elimination->removed++] = index;
    if (!take_pivot(elimination, leaving)) return ek_fail_too_long(work->error);
    for (uint32_t in = leaving->first_in; in != NONE; in = elimination->links[in].next_in) {
        link inward = elimination->links[in];
        if (elimination->nodes[inward.from].rank == NONE && !bypass(work, elimination, leaving, inward)) return false;
    }
    for (uint32_t i = 0; i < leaving->outs; i++)
        if (!queue_if_cheaper(work, elimination, elimination->links[elimination->onward[i]].to)) return false;
    return true;
}

bool ek_elimination_continue(ek_work *work, ek_elimination *elimination, uint64_t allowance) {
    while (!ek_elimination_done(elimination) && elimination->joins <= allowance &&
           !ek_elimination_outgrown(elimination->link_count)) {
        uint32_t index = take_cheapest(elimination);
        node *cheapest = &elimination->nodes[index];
        if (cheapest->rank != NONE) continue;
        bool has_risen = cost_of(cheapest) > cheapest->queued_cost;
        cheapest->queued_cost = NONE;
        if (!(has_risen ? queue_if_cheaper : remove_node)(work, elimination, index)) return false;
    }
    return true;
}

/* Adds `amount`, by the chances of its links, to the nodes that outlasted `from`: ahead of it, or else behind. */
static void spread(const ek_elimination *elimination, const node *from, bool ahead, double amount, double *vector) {
    for (uint32_t i = ahead ? from->first_out : from->first_in; i != NONE;) {
        const link *step = &elimination->links[i];
        uint32_t other = ahead ? step->to : step->from;
        if (elimination->nodes[other].rank > from->rank) vector[other] += amount * step->chance;
        i = ahead ? step->next_out : step->next_in;
    }
}

/* The reverse of `spread`. */
static double collect(const ek_elimination *elimination, const node *from, bool ahead, const double *vector) {
    double sum = 0;
    for (uint32_t i = ahead ? from->first_out : from->first_in; i != NONE;) {
        const link *step = &elimination->links[i];
        uint32_t other = ahead ? step->to : step->from;
        if (elimination->nodes[other].rank > from->rank) sum += vector[other] * step->chance;
        i = ahead ? step->next_out : step->next_in;
    }
    return sum;
}

void ek_elimination_forward(const ek_elimination *elimination, double *vector) {
    for (uint32_t rank = 0; rank < elimination->count; rank++) {
        uint32_t index = elimination->order[rank];
        spread(elimination, &elimination->nodes[index], true, vector[index], vector);
    }
    for (uint32_t rank = elimination->count; rank-- > 0;) {
        uint32_t index = elimination->order[rank];
        const node *subject = &elimination->nodes[index];
        vector[index] = (vector[index] + collect(elimination, subject, false, vector)) / subject->pivot;
    }
}

void ek_elimination_backward(const ek_elimination *elimination, double *vector) {
    for (uint32_t rank = 0; rank < elimination->count; rank++) {
        uint32_t index = elimination->order[rank];
        vector[index] /= elimination->nodes[index].pivot;
        spread(elimination, &elimination->nodes[index], false, vector[index], vector);
    }
    for (uint32_t rank = elimination->count; rank-- > 0;) {
        uint32_t index = elimination->order[rank];
        vector[index] += collect(elimination, &elimination->nodes[index], true, vector);
    }
}

/* By the matrix-tree theorem, an expected number of visits is a ratio of two sums of positive products, in each of
 * which a node's row gives one factor at most. So changing the entries of one row by r roundings each changes every
 * result by 2r at most. A removal leaves each row that it changes within 5 roundings of an exact removal (2 for the
 * pivot, and a division, a product and a sum), and the arrivals likewise. Recovering the node's own visits takes a
 * rounding for each of those rows, and 4 more. By induction over the removals, these add up. */
double ek_elimination_roundings(const ek_elimination *elimination) {
    return (2 * 5 + 1) * (double)elimination->rows_changed + (5 + 4) * (double)elimination->count;
}

void ek_elimination_free(ek_work *work, ek_elimination *elimination) {
    void *blocks[] = {elimination->nodes, elimination->order, elimination->links,
                      elimination->slots, elimination->queue, elimination->onward};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) ek_work_free(work, blocks[i]);
    *elimination = (ek_elimination){0};
}
