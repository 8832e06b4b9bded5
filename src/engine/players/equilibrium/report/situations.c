#include "engine/players/equilibrium/report/situations.h"

#include <stdlib.h>

#include "engine/players/equilibrium/report/reach.h"

typedef struct {
    const eq_plans *plans;
    const double *visits;
    double *below;  /* by the seat's sequence: the chance of all the leaves that follow it */
    uint8_t *shown; /* by observation: in how many situations, up to 2 */
    eq_situation *situations;
    size_t count;
} listing;

static uint32_t observation_of(const eq_subgames *game, const eq_situation *situation) {
    const eq_seat_tree *tree = &game->trees[situation->seat];
    return eq_history_at(tree, tree->infosets[situation->infoset].history)->observation;
}

static void list_subgame(listing *list, uint32_t subgame, uint32_t seat) {
    const eq_subgames *game = list->plans->game;
    const eq_subgame *start = &game->subgames[subgame];
    double *below = list->below + start->first_sequence[seat];
    for (eq_leaves leaf = eq_leaves_of(game, subgame); leaf.at < leaf.end; leaf.at++)
        below[leaf.at->sequences[seat]] += eq_leaf_reach(list->plans, subgame, leaf.at);
    for (uint32_t infoset = start[1].first_infoset[seat]; infoset-- > start->first_infoset[seat];) {
        const eq_infoset *set = &game->trees[seat].infosets[infoset];
        double reach = 0;
        for (uint32_t option = 0; option < set->option_count; option++) reach += below[set->first + option];
        below[set->parent] += reach;
        eq_situation *added = &list->situations[list->count++];
        *added = (eq_situation){reach * list->visits[subgame], seat, subgame, infoset, false};
        uint8_t *shown = &list->shown[observation_of(game, added)];
        if (*shown < 2) ++*shown;
    }
}

static int likeliest_first(const void *left_situation, const void *right_situation) {
    const eq_situation *left = left_situation, *right = right_situation;
    if (left->reach != right->reach) return left->reach > right->reach ? -1 : 1;
    if (left->seat != right->seat) return left->seat < right->seat ? -1 : 1;
    return (left->infoset > right->infoset) - (left->infoset < right->infoset);
}

eq_situation *eq_list_situations(ek_work *work, const eq_solution *solution, size_t *count) {
    const eq_subgames *game = &solution->game;
    eq_plans plans;
    listing list = {.plans = &plans};
    *count = (size_t)game->trees[0].infoset_count + game->trees[1].infoset_count;
    if (!eq_find_plans(work, game, &plans)) return NULL;
    list.visits = eq_find_visits(work, &plans, &solution->order);
    if (list.visits == NULL || !EK_ALLOC(work, list.shown, game->graph.observations.count) ||
        !EK_ALLOC(work, list.situations, *count)) {
        return NULL;
    }
    for (uint32_t seat = 0; seat < EQ_SEATS; seat++) {
        if (!EK_ALLOC(work, list.below, game->trees[seat].sequence_count)) return NULL;
        for (uint32_t subgame = 0; subgame < game->count; subgame++) list_subgame(&list, subgame, seat);
        ek_work_free(work, list.below);
    }
    for (size_t i = 0; i < *count; i++)
        list.situations[i].ambiguous = list.shown[observation_of(game, &list.situations[i])] > 1;
    qsort(list.situations, *count, sizeof *list.situations, likeliest_first);
    for (size_t seat = 0; seat < EQ_SEATS; seat++) ek_work_free(work, plans.plans[seat]);
    return list.situations;
}

/* The information set that has this sequence of the subgame's, which is not the empty one. */
static const eq_infoset *owner_of(const eq_subgames *game, const eq_situation *situation, uint32_t sequence) {
    const eq_infoset *sets = game->trees[situation->seat].infosets;
    uint32_t low = game->subgames[situation->subgame].first_infoset[situation->seat], high = situation->infoset;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(sets[middle].first <= sequence ? &low : &high) = middle;
    }
    return &sets[low];
}

size_t eq_list_memories(const eq_subgames *game, const eq_situation *situation, eq_memory memories[EQ_MAX_MEMORIES]) {
    const eq_seat_tree *tree = &game->trees[situation->seat];
    uint32_t root = EQ_AFTER_SEQUENCE | game->subgames[situation->subgame].first_sequence[situation->seat];
    size_t count = 0;
    for (uint32_t place = tree->infosets[situation->infoset].history; place != root && count < EQ_MAX_MEMORIES;) {
        uint32_t answer = EQ_NONE;
        if (place & EQ_AFTER_SEQUENCE) {
            const eq_infoset *set = owner_of(game, situation, place - root);
            answer = place - root - set->first;
            place = set->history;
        }
        memories[count++] = (eq_memory){eq_history_at(tree, place)->observation, answer};
        place = eq_history_at(tree, place)->before;
    }
    return count;
}
