#include "engine/players/equilibrium/solve/order.h"

#include "engine/graph/components.h"

static bool list_successors(ek_work *work, const eq_subgames *game, ek_rows *rows) {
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
        ek_rows_close(rows);
    }
    ek_work_free(work, listed_for);
    return true;
}

static bool leads_to_itself(const ek_rows *rows, uint32_t subgame) {
    for (uint32_t edge = rows->starts[subgame]; edge < rows->starts[subgame + 1]; edge++) {
        if (rows->targets[edge] == subgame) return true;
    }
    return false;
}

bool eq_find_order(ek_work *work, const eq_subgames *game, eq_order *order) {
    ek_rows rows = {0};
    ek_components found;
    *order = (eq_order){0};
    if (!list_successors(work, game, &rows) || !ek_components_find(work, &rows, 0, &found) ||
        !EK_ALLOC(work, order->starts, (size_t)found.count + 1) || !EK_ALLOC(work, order->cyclic, found.count)) {
        return false;
    }
    for (uint32_t first = 0, passed = 0; first < found.count;) {
        ek_span span = ek_component_from(&found.cycles, &passed, first);
        order->cyclic[order->count] = span.end - first > 1 || leads_to_itself(&rows, found.order[first]);
        order->has_cycles |= order->cyclic[order->count];
        order->starts[++order->count] = first = span.end;
    }
    order->subgames = found.order;
    ek_rows_free(work, &rows);
    return true;
}
