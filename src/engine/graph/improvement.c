/* Strategy improvement within one component (Hoffman and Karp): the lowering side answers the raising side's picks as
 * well as it can, the raising side then improves on them, and so on until neither can.
 *
 * Endless play pays 0, and no single change shows what it would gain: an option that leads round in a circle is worth
 * just what its node already is. So a side with no better option also looks for a trap, a set of nodes that are worse
 * for it than 0 and in which it can keep play by equally good options. Staying there is a strict gain. With no better
 * option and no trap, the values solve the optimality equations and neither side can profit from endless play, so the
 * picks are optimal. */
#include "engine/graph/contest.h"

/* As a share of the value at stake. It is well above the error of an evaluation, and too small to add up to 1e-9 in
 * fewer than 10^18 choices. */
#define LEAST_GAIN 1e-27

/* What rounding in a plain double might pass for a gain. */
#define NOISE 1e-13

enum { MOST_WARMING_SWEEPS = 4000, PATIENT_ROUNDS = 4, SPARE_ROUNDS = 1000 };

/* The least gain that tells two options at this node apart. */
static double margin_at(const ek_contest *contest, uint32_t node) {
    return contest->least_gain * fmax(fabs(contest->values[node].high), contest->least_stake);
}

/* Takes the best option if it beats the pick by more than `least_gain`. */
static bool improve_pick(ek_contest *contest, uint32_t node, double least_gain) {
    double aim = ek_aim_at(contest, node);
    uint32_t before = contest->picks[node], pick = before;
    EK_EACH_EDGE(edge, &contest->graph->nodes, node) {
        double gain = aim * ek_wide_gap(ek_value_at(contest, edge), ek_value_at(contest, pick));
        if (gain > least_gain && ek_is_allowed(contest, edge)) pick = edge;
    }
    contest->picks[node] = pick;
    return pick != before;
}

/* Gives how far the node's value moved. */
static double look_ahead(ek_contest *contest, uint32_t node) {
    const ek_rows *nodes = &contest->graph->nodes;
    double value = 0, before = contest->values[node].high;
    if (contest->graph->owners[node] == EK_NO_OWNER) {
        EK_EACH_EDGE(edge, nodes, node) value += nodes->chances[edge] * ek_value_at(contest, edge).high;
    } else {
        improve_pick(contest, node, NOISE);
        value = ek_value_at(contest, contest->picks[node]).high;
    }
    contest->values[node] = (ek_wide){value, 0};
    return fabs(value - before);
}

/* Value iteration proves nothing, but it cheaply gets most picks right, which saves most evaluations. Some sweeps go
 * against the order, for values that have to travel that way. */
static bool warm_up(ek_contest *contest) {
    uint32_t count = ek_member_count(contest);
    double change = 1;
    for (uint32_t sweep = 0; sweep < MOST_WARMING_SWEEPS && sweep < 8 + count / 8 && change > NOISE; sweep++) {
        change = 0;
        for (uint32_t i = 0; i < count; i++) {
            double moved = look_ahead(contest, ek_member_node(contest, sweep % 4 == 1 ? i : count - 1 - i));
            if (moved > change) change = moved;
        }
        if (!ek_work_spend(contest->work, contest->edge_count)) return false;
    }
    return true;
}

static bool improve_picks(ek_contest *contest, int aim) {
    bool improved = false;
    for (uint32_t member = 0; member < ek_member_count(contest); member++) {
        uint32_t node = ek_member_node(contest, member);
        if (ek_aim_at(contest, node) == aim && improve_pick(contest, node, margin_at(contest, node))) improved = true;
    }
    return improved;
}

/* Whether play may take this edge while the side with `aim` tries for a trap. The lowering side answers fixed picks,
 * but the raising side must reckon with any equally good answer. */
static bool may_take(const ek_contest *contest, uint32_t node, uint32_t edge, int aim) {
    if (ek_chance_under_picks(contest, node, edge) > 0) return true;
    int own_aim = ek_aim_at(contest, node);
    if (own_aim == 0 || (own_aim > 0 && aim < 0) || !ek_is_allowed(contest, edge)) return false;
    return own_aim * ek_wide_gap(ek_value_at(contest, edge), contest->values[node]) >= -margin_at(contest, node);
}

static bool is_losing(ek_wide value, int aim) { return aim * value.high < -NOISE; }

/* Notes that `edge` leaves the trap, and whether the member is therefore out of it too: the trapping side's once it has
 * no way to stay, and any other at once. `counts` holds the ways to stay, and then the way out. */
static bool escapes_by(ek_contest *contest, uint32_t member, uint32_t edge, int aim) {
    uint32_t node = ek_member_node(contest, member);
    if (!contest->marked[member] || !may_take(contest, node, edge, aim)) return false;
    if (ek_aim_at(contest, node) == aim && --contest->counts[member] > 0) return false;
    contest->marked[member] = false;
    contest->counts[member] = edge;
    return true;
}

/* Marks the largest trap, and gives its size. The losing members outside it are queued, `escaped` of them. */
static uint32_t mark_trap(ek_contest *contest, int aim, uint32_t *escaped) {
    const ek_rows *nodes = &contest->graph->nodes;
    uint32_t count = ek_member_count(contest), losing = 0, queued = 0;
    for (uint32_t member = 0; member < count; member++) {
        uint32_t node = ek_member_node(contest, member);
        contest->marked[member] = is_losing(contest->values[node], aim);
        if (!contest->marked[member]) continue;
        losing++;
        contest->counts[member] = 0;
        EK_EACH_EDGE(edge, nodes, node) contest->counts[member] += may_take(contest, node, edge, aim);
        EK_EACH_EDGE(edge, nodes, node) {
            bool leaves = ek_member_at(contest, edge) >= count || !is_losing(ek_value_at(contest, edge), aim);
            if (leaves && escapes_by(contest, member, edge, aim)) contest->queue[queued++] = member;
        }
    }
    for (uint32_t next = 0; next < queued; next++) {
        const uint32_t *starts = &contest->inward_starts[contest->queue[next]];
        for (uint32_t i = starts[0]; i < starts[1]; i++) {
            ek_inward_edge in = contest->inward[i];
            if (escapes_by(contest, in.from, in.edge, aim)) contest->queue[queued++] = in.from;
        }
    }
    *escaped = queued;
    return losing - queued;
}

static void stay_in_trap(ek_contest *contest, int aim) {
    uint32_t count = ek_member_count(contest);
    for (uint32_t member = 0; member < count; member++) {
        uint32_t node = ek_member_node(contest, member);
        if (!contest->marked[member] || ek_aim_at(contest, node) != aim) continue;
        EK_EACH_EDGE(edge, &contest->graph->nodes, node) {
            uint32_t target = ek_member_at(contest, edge);
            if (target >= count || !contest->marked[target] || !may_take(contest, node, edge, aim)) continue;
            contest->picks[node] = edge;
            break;
        }
    }
}

/* Where the raising side has no trap, the lowering side takes the ways out that show it. They are as good as its picks
 * against the present ones, and also keep any other opponent from stalling. */
static bool spring_trap(ek_contest *contest, int aim) {
    uint32_t escaped;
    if (mark_trap(contest, aim, &escaped) > 0) {
        stay_in_trap(contest, aim);
        return true;
    }
    for (uint32_t i = 0; aim > 0 && i < escaped; i++) {
        uint32_t member = contest->queue[i], node = ek_member_node(contest, member);
        if (ek_aim_at(contest, node) < 0) contest->picks[node] = contest->counts[member];
    }
    return false;
}

static bool has_aim(const ek_contest *contest, int aim) {
    for (uint32_t member = 0; member < ek_member_count(contest); member++)
        if (ek_aim_at(contest, ek_member_node(contest, member)) == aim) return true;
    return false;
}

static bool start(ek_contest *contest) {
    for (uint32_t member = 0; member < ek_member_count(contest); member++)
        contest->values[ek_member_node(contest, member)] = (ek_wide){0, 0};
    if (contest->keep_picks && !ek_contest_evaluate(contest)) return false;
    return warm_up(contest);
}

bool ek_contest_improve(ek_contest *contest) {
    bool lowers = has_aim(contest, -1), raises = has_aim(contest, +1);
    contest->least_gain = LEAST_GAIN;
    contest->least_stake = 0;
    unsigned idle_rounds = 0;
    if ((lowers || raises) && !start(contest)) return false;
    for (uint64_t round = 0; round < SPARE_ROUNDS + 4 * (uint64_t)ek_member_count(contest); round++) {
        if (!ek_contest_evaluate(contest)) return false;
        /* Changes that move no value are chasing ties, and must not do so for ever. */
        if (round > 0 && contest->change < 1e-15) idle_rounds++;
        if (idle_rounds > PATIENT_ROUNDS && contest->change < 1e-15) {
            contest->least_stake = 1;
            if (contest->least_gain < 1e-15) contest->least_gain *= 4;
        }
        if (lowers && (improve_picks(contest, -1) || spring_trap(contest, -1))) continue;
        if (!raises || !(improve_picks(contest, +1) || spring_trap(contest, +1))) return true;
    }
    return ek_fail_tangled(ek_member_count(contest), contest->work->error);
}
