#include "engine/graph/policy/traps.h"

typedef struct {
    ek_subgame *game;
    int aim;
    ek_margin margin;
    uint32_t *ways; /* by member: how many ways it has to stay, and once it has escaped, its edge out */
} search;

/* Whether play may take this edge while the side tries for a trap. The lowering side answers fixed picks, but the
 * raising side must reckon with any equally good answer. */
static bool may_take(const search *trap, uint32_t member, uint32_t edge) {
    const ek_subgame *game = trap->game;
    if (ek_chance_under_picks(game, member, edge) > 0) return true;
    int own_aim = (int)game->aims[member];
    if (own_aim == 0 || (own_aim > 0 && trap->aim < 0) || game->barred[edge]) return false;
    return own_aim * ek_wide_gap(ek_value_at(game, edge), game->values[member]) >=
           -ek_margin_at(trap->margin, game, member);
}

static bool is_losing(const search *trap, ek_wide value) { return trap->aim * value.high < -EK_NOISE; }

/* Notes that `edge` leaves the trap, and gives whether the member is therefore out of it too: the trapping side's once
 * it has no way to stay, and any other at once. */
static bool escapes_by(const search *trap, uint32_t member, uint32_t edge) {
    ek_subgame *game = trap->game;
    if (!game->marked[member] || !may_take(trap, member, edge)) return false;
    if (game->aims[member] == trap->aim && --trap->ways[member] > 0) return false;
    game->marked[member] = false;
    trap->ways[member] = edge;
    return true;
}

/* Marks the largest trap, and gives its size. The losing members outside it are queued, `escaped` of them. */
static uint32_t mark_trap(const search *trap, uint32_t *escaped) {
    ek_subgame *game = trap->game;
    uint32_t losing = 0, queued = 0;
    for (uint32_t member = 0; member < ek_member_count(game); member++) {
        game->marked[member] = is_losing(trap, game->values[member]);
        if (!game->marked[member]) continue;
        losing++;
        trap->ways[member] = 0;
        EK_EACH_EDGE (edge, &game->edges, member) trap->ways[member] += may_take(trap, member, edge);
        EK_EACH_EDGE (edge, &game->edges, member) {
            bool leaves = ek_leaves(game, edge) || !is_losing(trap, ek_value_at(game, edge));
            if (leaves && escapes_by(trap, member, edge)) game->queue[queued++] = member;
        }
        ek_work_tick(game->work, 2 * (uint64_t)ek_row_length(&game->edges, member));
    }
    for (uint32_t next = 0; next < queued && queued < losing; next++) {
        EK_EACH_INWARD(in, game, game->queue[next]) {
            if (escapes_by(trap, in->from, in->edge)) game->queue[queued++] = in->from;
        }
        ek_work_tick(game->work, 8);
    }
    *escaped = queued;
    return losing - queued;
}

static void stay_inside(const search *trap) {
    ek_subgame *game = trap->game;
    for (uint32_t member = 0; member < ek_member_count(game); member++) {
        if (!game->marked[member] || game->aims[member] != trap->aim) continue;
        EK_EACH_EDGE (edge, &game->edges, member) {
            if (ek_leaves(game, edge) || !game->marked[game->edges.targets[edge]] || !may_take(trap, member, edge))
                continue;
            game->picks[member] = edge;
            break;
        }
    }
}

bool ek_stay_in_trap(ek_subgame *game, int aim, ek_margin margin, uint32_t *scratch) {
    search trap = {game, aim, margin, scratch};
    uint32_t escaped;
    if (mark_trap(&trap, &escaped) > 0) {
        stay_inside(&trap);
        return true;
    }
    for (uint32_t i = 0; aim > 0 && i < escaped; i++) {
        uint32_t member = game->queue[i];
        if (game->aims[member] < 0) game->picks[member] = trap.ways[member];
    }
    return false;
}
