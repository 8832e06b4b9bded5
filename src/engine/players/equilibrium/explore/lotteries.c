#include "engine/players/equilibrium/explore/lotteries.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    eq_fingerprint print;
    uint32_t choice;
} known_choice;

eq_lotteries eq_lotteries_open(ek_work *work, eq_turn_graph *graph) {
    return (eq_lotteries){.work = work, .graph = graph, .choices = EQ_TABLE(known_choice, sizeof(eq_fingerprint))};
}

void eq_lotteries_free(eq_lotteries *pending) {
    ek_work_free(pending->work, pending->branches);
    ek_work_free(pending->work, pending->starts);
    eq_table_free(pending->work, &pending->choices);
}

bool eq_lotteries_start(eq_lotteries *pending) {
    if (!EK_RESERVE(pending->work, pending->starts, pending->start_count + 1)) return false;
    pending->starts[pending->start_count++] = pending->branch_count;
    return true;
}

bool eq_lotteries_add(eq_lotteries *pending, eq_branch branch) {
    if (!EK_RESERVE(pending->work, pending->branches, pending->branch_count + 1)) return false;
    pending->branches[pending->branch_count++] = branch;
    return true;
}

static uint64_t destination(const eq_branch *branch) {
    return (uint64_t)branch->kind << 62 | (uint64_t)branch->target << 32 | branch->counts;
}

/* A total order, so that every qsort leaves the same sums. */
static int compare_branches(const void *left_branch, const void *right_branch) {
    const eq_branch *left = left_branch, *right = right_branch;
    if (destination(left) != destination(right)) return destination(left) < destination(right) ? -1 : 1;
    return (left->chance > right->chance) - (left->chance < right->chance);
}

/* Kahan's summation costs two roundings, however many branches merge. */
void eq_lotteries_end_option(eq_lotteries *pending) {
    uint32_t first = pending->starts[pending->start_count - 1], count = pending->branch_count - first, kept = 1;
    if (count == 1) return;
    eq_branch *branches = pending->branches + first;
    qsort(branches, count, sizeof *branches, compare_branches);
    double excess = 0;
    for (uint32_t i = 1; i < count; i++) {
        eq_branch *last = &branches[kept - 1];
        if (destination(&branches[i]) != destination(last)) {
            branches[kept++] = branches[i];
            excess = 0;
            continue;
        }
        double addend = branches[i].chance - excess, sum = last->chance + addend;
        excess = (sum - last->chance) - addend;
        last->chance = sum;
    }
    pending->branch_count = first + kept;
}

static uint32_t end_of(const eq_lotteries *pending, uint32_t lottery) {
    return lottery + 1 < pending->start_count ? pending->starts[lottery + 1] : pending->branch_count;
}

/* Copies the newest `count` lotteries to the graph. */
static bool store(eq_lotteries *pending, uint32_t count) {
    eq_turn_graph *graph = pending->graph;
    uint32_t first = pending->start_count - count, from = pending->starts[first];
    uint32_t to = graph->lottery_count > 0 ? graph->lottery_starts[graph->lottery_count] : 0;
    size_t branches = pending->branch_count - from;
    if (!EK_RESERVE(pending->work, graph->lottery_starts, (size_t)graph->lottery_count + count + 1) ||
        !EK_RESERVE(pending->work, graph->branches, to + branches)) {
        return false;
    }
    memcpy(graph->branches + to, pending->branches + from, branches * sizeof(eq_branch));
    graph->lottery_starts[graph->lottery_count] = to;
    for (uint32_t lottery = first; lottery < pending->start_count; lottery++) {
        graph->lottery_starts[++graph->lottery_count] = to + end_of(pending, lottery) - from;
    }
    return true;
}

static void drop(eq_lotteries *pending, uint32_t count) {
    pending->start_count -= count;
    pending->branch_count = pending->starts[pending->start_count];
}

static eq_fingerprint contents_of(const eq_lotteries *pending, eq_choice choice) {
    eq_fingerprint print = {.high = choice.observation};
    for (uint32_t lottery = pending->start_count - choice.option_count; lottery < pending->start_count; lottery++) {
        size_t size = (end_of(pending, lottery) - pending->starts[lottery]) * sizeof(eq_branch);
        print = eq_fingerprint_bytes(print, pending->branches + pending->starts[lottery], size);
    }
    return print;
}

/* Equal choices share a number, so that two dice which matter only by their sum merge ahead of a choice too. */
bool eq_lotteries_end_choice(eq_lotteries *pending, eq_choice choice, double chance) {
    eq_turn_graph *graph = pending->graph;
    known_choice fresh = {contents_of(pending, choice), graph->choice_count};
    uint32_t known = eq_table_add(pending->work, &pending->choices, &fresh);
    if (known == EQ_NONE) return false;
    uint32_t number = ((const known_choice *)pending->choices.records)[known].choice;
    if (number == graph->choice_count) {
        choice.first_lottery = graph->lottery_count;
        if (!store(pending, choice.option_count) || !EK_RESERVE(pending->work, graph->choices, number + 1))
            return false;
        graph->choices[graph->choice_count++] = choice;
    }
    drop(pending, choice.option_count);
    return eq_lotteries_add(pending, eq_branch_to(EQ_TO_CHOICE, number, chance, EQ_NO_COUNTS));
}

bool eq_lotteries_end_turn(eq_lotteries *pending, uint32_t *lottery) {
    eq_lotteries_end_option(pending);
    *lottery = pending->graph->lottery_count;
    if (!store(pending, 1)) return false;
    drop(pending, 1);
    pending->choices.count = 0;
    eq_table_forget(pending->work, &pending->choices);
    return true;
}
