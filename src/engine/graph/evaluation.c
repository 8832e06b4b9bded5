/* What the present picks are worth within one component. Where play goes round 10^12 times, an option that gains 1e-21
 * a visit gains 1e-9 in all, and a double cannot tell it from its rival. So the values are refined to about 30 digits:
 * the equations are checked in wide numbers, and solved again for what they miss. */
#include "engine/graph/contest.h"

enum { MOST_REFINEMENTS = 4 };

/* Marks the members from which the picks can leave the component. From the others, play never ends. */
static uint32_t mark_leavers(ek_contest *contest) {
    const ek_rows *nodes = &contest->graph->nodes;
    uint32_t count = ek_member_count(contest), queued = 0;
    for (uint32_t member = 0; member < count; member++) {
        uint32_t node = ek_member_node(contest, member);
        bool leaves = false;
        EK_EACH_EDGE(edge, nodes, node) {
            leaves = leaves || (ek_member_at(contest, edge) >= count && ek_chance_under_picks(contest, node, edge) > 0);
        }
        contest->marked[member] = leaves;
        if (leaves) contest->queue[queued++] = member;
    }
    for (uint32_t next = 0; next < queued; next++) {
        const uint32_t *starts = &contest->inward_starts[contest->queue[next]];
        for (uint32_t i = starts[0]; i < starts[1]; i++) {
            ek_inward_edge in = contest->inward[i];
            if (contest->marked[in.from] ||
                ek_chance_under_picks(contest, ek_member_node(contest, in.from), in.edge) == 0)
                continue;
            contest->marked[in.from] = true;
            contest->queue[queued++] = in.from;
        }
    }
    return queued;
}

/* A member that cannot leave becomes an exit that yields nothing. */
static bool build_system(ek_contest *contest) {
    ek_system *system = &contest->system;
    uint32_t count = ek_member_count(contest);
    if (!ek_system_start(contest->work, system, count, contest->inward_starts[count])) return false;
    for (uint32_t member = 0; member < count; member++) {
        uint32_t node = ek_member_node(contest, member);
        double exit = contest->marked[member] ? 0 : 1;
        EK_EACH_EDGE(edge, &contest->graph->nodes, node) {
            double chance = contest->marked[member] ? ek_chance_under_picks(contest, node, edge) : 0;
            uint32_t target = ek_member_at(contest, edge);
            if (target >= count) exit += chance;
            if (target < count && target != member && chance > 0) ek_rows_put(&system->links, target, chance);
        }
        ek_system_close_node(system, exit);
    }
    return ek_system_prepare(contest->work, system);
}

/* Fills `vector` with how far each member's successors are, on average, above its own value. */
static void find_misses(ek_contest *contest) {
    for (uint32_t member = 0; member < ek_member_count(contest); member++) {
        uint32_t node = ek_member_node(contest, member);
        ek_wide miss = {0, 0};
        EK_EACH_EDGE(edge, &contest->graph->nodes, node) {
            double chance = ek_chance_under_picks(contest, node, edge);
            if (chance == 0) continue;
            ek_wide above = ek_wide_subtract(ek_value_at(contest, edge), contest->values[node]);
            miss = ek_wide_add(miss, ek_wide_scale(above, chance));
        }
        contest->vector[member] = miss.high;
    }
}

/* Infinite if any is no number. */
static double largest_in_vector(const ek_contest *contest) {
    double largest = 0;
    for (uint32_t member = 0; member < ek_member_count(contest); member++) {
        double size = isnan(contest->vector[member]) ? INFINITY : fabs(contest->vector[member]);
        if (size > largest) largest = size;
    }
    return largest;
}

static bool refine(ek_contest *contest) {
    for (int round = 0; round <= MOST_REFINEMENTS; round++) {
        find_misses(contest);
        if (round > 0 && largest_in_vector(contest) < 1e-31) return true;
        if (!ek_system_backward(contest->work, &contest->system, contest->vector)) return false;
        if (round > 0 && largest_in_vector(contest) > 1e-9) {
            /* Beyond some 10^22 turns a correction is mostly rounding. The first solve is good to a double anyway. */
            contest->least_gain = fmax(contest->least_gain, 1e-14);
            return true;
        }
        for (uint32_t member = 0; member < ek_member_count(contest); member++) {
            ek_wide *value = &contest->values[ek_member_node(contest, member)];
            *value = ek_wide_add(*value, (ek_wide){contest->vector[member], 0});
        }
    }
    return true;
}

bool ek_contest_evaluate(ek_contest *contest) {
    uint32_t count = ek_member_count(contest);
    contest->has_endless_member = mark_leavers(contest) < count;
    if (!ek_work_spend(contest->work, 4 * (uint64_t)contest->edge_count) || !build_system(contest)) return false;
    /* Sweeps gain from a good start. Elimination is accurate from none, however long play lasts. */
    bool from_nothing = contest->system.sweeps == 0;
    for (uint32_t member = 0; member < count; member++) {
        ek_wide *value = &contest->values[ek_member_node(contest, member)];
        contest->earlier[member] = value->high;
        if (from_nothing || !contest->marked[member]) *value = (ek_wide){0, 0};
    }
    if (!refine(contest)) return false;
    for (uint32_t member = 0; member < count; member++)
        contest->vector[member] = contest->values[ek_member_node(contest, member)].high - contest->earlier[member];
    contest->change = largest_in_vector(contest);
    return true;
}
