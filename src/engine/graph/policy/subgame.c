#include "engine/graph/policy/subgame.h"

#include <string.h>

#include "engine/rules.h"

bool ek_subgame_start(ek_work *work, ek_subgame *game, uint32_t members, size_t edges, size_t exits) {
    game->work = work;
    game->edges.count = game->edges.edge_count = 0;
    return EK_RESERVE(work, game->edges.starts, members + 2) && ek_rows_open(work, &game->edges, edges) &&
           EK_RESERVE(work, game->values, members + exits) && EK_RESERVE(work, game->rewards, members) &&
           EK_RESERVE(work, game->aims, members) && EK_RESERVE(work, game->picks, members) &&
           EK_RESERVE(work, game->barred, edges) && EK_RESERVE(work, game->inward_starts, members + 2) &&
           EK_RESERVE(work, game->marked, members) && EK_RESERVE(work, game->queue, members);
}

bool ek_subgame_index(ek_subgame *game) {
    const ek_rows *edges = &game->edges;
    uint32_t count = edges->count;
    /* Counted two places on, so that filling moves each start to where it belongs. */
    uint32_t *starts = memset(game->inward_starts, 0, (count + 2) * sizeof *starts);
    for (uint32_t member = 0; member < count; member++) {
        EK_EACH_EDGE (edge, edges, member) {
            if (!ek_leaves(game, edge)) starts[edges->targets[edge] + 2]++;
        }
        ek_work_tick(game->work, ek_row_length(edges, member));
    }
    for (uint32_t i = 2; i < count + 2; i++) starts[i] += starts[i - 1];
    if (!EK_RESERVE(game->work, game->inward, starts[count + 1])) return false;
    for (uint32_t member = 0; member < count; member++) {
        EK_EACH_EDGE (edge, edges, member) {
            if (!ek_leaves(game, edge))
                game->inward[starts[edges->targets[edge] + 1]++] = (ek_inward_edge){member, edge};
        }
        ek_work_tick(game->work, ek_row_length(edges, member));
    }
    return true;
}

static bool leaves_at_once(const ek_subgame *game, uint32_t member) {
    EK_EACH_EDGE (edge, &game->edges, member) {
        if (ek_leaves(game, edge) && ek_chance_under_picks(game, member, edge) > 0) return true;
    }
    return false;
}

uint32_t ek_subgame_mark_leavers(ek_subgame *game) {
    uint32_t count = ek_member_count(game), queued = 0;
    for (uint32_t member = 0; member < count; member++) {
        game->marked[member] = leaves_at_once(game, member);
        if (game->marked[member]) game->queue[queued++] = member;
        ek_work_tick(game->work, 4);
    }
    for (uint32_t next = 0; next < queued && queued < count; next++) {
        EK_EACH_INWARD(in, game, game->queue[next]) {
            if (game->marked[in->from] || ek_chance_under_picks(game, in->from, in->edge) == 0) continue;
            game->marked[in->from] = true;
            game->queue[queued++] = in->from;
        }
        ek_work_tick(game->work, 8);
    }
    return queued;
}

/* Marks the member if it takes this edge, or can be made to. */
static bool steer(ek_subgame *game, uint32_t member, uint32_t edge, int aim) {
    if (game->marked[member]) return false;
    if (ek_chance_under_picks(game, member, edge) == 0) {
        if (game->aims[member] == 0 || game->aims[member] == -aim || game->barred[edge]) return false;
        game->picks[member] = edge;
    }
    return game->marked[member] = true;
}

uint32_t ek_subgame_steer_out(ek_subgame *game, int aim) {
    uint32_t queued = 0;
    for (uint32_t member = 0; member < ek_member_count(game); member++) {
        EK_EACH_EDGE (edge, &game->edges, member) {
            if (ek_leaves(game, edge)) steer(game, member, edge, aim);
        }
        if (game->marked[member]) game->queue[queued++] = member;
        ek_work_tick(game->work, 4);
    }
    for (uint32_t next = 0; next < queued; next++) {
        EK_EACH_INWARD(in, game, game->queue[next]) {
            if (steer(game, in->from, in->edge, aim)) game->queue[queued++] = in->from;
        }
        ek_work_tick(game->work, 8);
    }
    return queued;
}

void ek_subgame_free(ek_work *work, ek_subgame *game) {
    void *blocks[] = {game->values,        game->rewards, game->aims,   game->picks, game->barred,
                      game->inward_starts, game->inward,  game->marked, game->queue};
    for (size_t i = 0; i < EK_COUNT(blocks); i++) ek_work_free(work, blocks[i]);
    ek_rows_free(work, &game->edges);
    *game = (ek_subgame){0};
}
