#include "engine/players/equilibrium/report/reach.h"

#include "engine/players/equilibrium/solve/sequence_form.h"

enum { MAX_ROUNDS = 10000 };

#define NEGLIGIBLE 1e-14

bool eq_find_plans(ek_work *work, const eq_subgames *game, eq_plans *plans) {
    plans->game = game;
    for (size_t seat = 0; seat < EQ_SEATS; seat++) {
        if (!EK_ALLOC(work, plans->plans[seat], game->trees[seat].sequence_count)) return false;
        for (uint32_t subgame = 0; subgame < game->count; subgame++) {
            eq_treeplex choices = eq_treeplex_of(game, subgame, seat);
            eq_plan(&choices, choices.policy, plans->plans[seat] + game->subgames[subgame].first_sequence[seat]);
            if (!ek_work_spend(work, choices.sequence_count)) return false;
        }
    }
    return true;
}

/* Counts the games that are `arriving` at a subgame as visits, and sends them on. */
static bool pass_on(ek_work *work, const eq_plans *plans, uint32_t subgame, double *arriving, double *visits) {
    double share = arriving[subgame];
    arriving[subgame] = 0;
    visits[subgame] += share;
    for (eq_leaves leaf = eq_leaves_of(plans->game, subgame); leaf.at < leaf.end; leaf.at++) {
        uint32_t next = eq_result_at(plans->game, leaf.at->result)->next;
        if (next != EQ_NONE) arriving[next] += share * eq_leaf_reach(plans, subgame, leaf.at);
        if (!ek_work_spend(work, 1)) return false;
    }
    return true;
}

double *eq_find_visits(ek_work *work, const eq_plans *plans, const eq_order *order) {
    double *visits, *arriving;
    if (!EK_ALLOC(work, visits, plans->game->count) || !EK_ALLOC(work, arriving, plans->game->count)) return NULL;
    arriving[0] = 1;
    for (uint32_t number = 0; number < order->count; number++) {
        eq_component component = eq_component_at(order, number);
        double moved = 1;
        for (unsigned round = 0; moved > NEGLIGIBLE && round < MAX_ROUNDS; round++) {
            moved = 0;
            for (uint32_t i = 0; i < component.count; i++) {
                uint32_t subgame = component.subgames[i];
                moved += arriving[subgame];
                if (arriving[subgame] > 0 && !pass_on(work, plans, subgame, arriving, visits)) return NULL;
            }
        }
    }
    ek_work_free(work, arriving);
    return visits;
}
