#include "engine/players/equilibrium/solve/order.h"

#include "engine/graph/components.h"

/* `loops` marks the subgames that lead to themselves. */
static bool list_successors(ek_work *work, const eq_subgames *game, ek_rows *rows, bool *loops) {
    uint32_t *listed_for; /* by subgame: the last one that led to it, plus one */
    if (!EK_ALLOC(work, listed_for, game->count)) return false;
    for (uint32_t subgame = 0; subgame < game->count; subgame++) {
        size_t leaves = game->subgames[subgame + 1].first_leaf - game->subgames[subgame].first_leaf;
        if (!ek_rows_open(work, rows, leaves < game->count ? leaves : game->count) || !ek_work_spend(work, leaves))
            return false;
        for (eq_leaves leaf = eq_leaves_of(game, subgame); leaf.at < leaf.end; leaf.at++) {
            uint32_t next = eq_result_at(game, leaf.at->result)->next;
            if (next == EQ_NONE || listed_for[next] == subgame + 1) continue;
            listed_for[next] = subgame + 1;
            ek_rows_put(rows, next, 0);
        }
        loops[subgame] = listed_for[subgame] == subgame + 1;
        ek_rows_close(rows);
    }
    ek_work_free(work, listed_for);
    return true;
}

bool eq_find_order(ek_work *work, const eq_subgames *game, eq_order *order) {
    ek_rows rows = {0};
    ek_components found;
    bool *loops;
    *order = (eq_order){0};
    if (!EK_ALLOC(work, loops, game->count) || !list_successors(work, game, &rows, loops) ||
        !ek_components_find(work, &rows, 0, &found) || !EK_ALLOC(work, order->starts, (size_t)found.count + 1) ||
        !EK_ALLOC(work, order->cyclic, found.count)) {
        return false;
    }
    for (uint32_t first = 0, passed = 0; first < found.count;) {
        ek_span span = ek_component_from(&found.cycles, &passed, first);
        order->cyclic[order->count] = span.end - first > 1 || loops[found.order[first]];
        order->has_cycles |= order->cyclic[order->count];
        order->starts[++order->count] = first = span.end;
    }
    order->subgames = found.order;
    ek_rows_free(work, &rows);
    ek_work_free(work, loops);
    return true;
}
