#include "engine/graph/policy/ties.h"

#include <string.h>

#include "engine/graph/policy/objective.h"
#include "engine/graph/policy/traps.h"

#define NOTABLE_DEVIATIONS 0.1

/* It may take this many steps, and as many again as the solve has taken. */
enum { SPARE_STEPS = 100000000 };

typedef struct {
    ek_policy_iteration *iteration;
    const ek_graph *graph;
    const ek_setup *setup;
    ek_policy_snapshot winning;
    unsigned tied_sides;
    bool *barred; /* by edge: all options but the pick and its equals */
    bool *wanted; /* by node: those that the others reach */
    uint32_t *queue;
    double *rewards;
} checker;

static unsigned sides_that_play_best(const ek_setup *setup, const ek_lineup *lineup) {
    unsigned sides = 0;
    for (size_t side = 0; side < setup->side_count; side++) {
        ek_strategy without_slips = lineup->sides[side];
        without_slips.slips = 0;
        if (ek_strategy_is_perfect(&without_slips)) sides |= 1U << side;
    }
    return sides;
}

static void bar_worse_options(checker *check, uint32_t node, unsigned sides) {
    const ek_rows *nodes = &check->graph->nodes;
    unsigned side = 1U << check->graph->owners[node] & sides;
    uint32_t pick = check->winning.picks[node];
    const ek_wide *values = check->winning.values;
    EK_EACH_EDGE (edge, nodes, node) {
        bool is_tie = side != 0 && nodes->targets[edge] != nodes->targets[pick] &&
                      fabs(ek_wide_gap(values[nodes->targets[edge]], values[nodes->targets[pick]])) <= EK_NOISE;
        check->barred[edge] = edge != pick && !is_tie;
        if (is_tie) check->tied_sides |= side;
    }
}

static void find_ties(checker *check, unsigned sides) {
    const ek_rows *nodes = &check->graph->nodes;
    uint32_t queued = 1;
    check->queue[0] = check->graph->state_nodes[EK_BEGINNING];
    check->wanted[check->queue[0]] = true;
    for (uint32_t next = 0; next < queued; next++) {
        uint32_t node = check->queue[next];
        if (check->graph->owners[node] != EK_NO_OWNER) bar_worse_options(check, node, sides);
        EK_EACH_EDGE (edge, nodes, node) {
            uint32_t target = nodes->targets[edge];
            if (check->barred[edge] || target >= nodes->count || check->wanted[target]) continue;
            check->wanted[target] = true;
            check->queue[queued++] = target;
        }
        ek_work_tick(check->iteration->work, ek_row_length(nodes, node));
    }
}

/* The mean payoff, with the ties broken to push it this way, or as they were for an `aim` of 0. */
static bool find_mean(const checker *check, int aim, double *mean) {
    ek_policy_iteration *iteration = check->iteration;
    ek_policy_goal goal = {
        .barred = check->barred, .wanted = check->wanted, .is_mean = true, .rewards = check->rewards};
    for (size_t side = 0; side < check->setup->side_count; side++)
        if (check->tied_sides >> side & 1) goal.aims[side] = aim;
    memcpy(iteration->picks, check->winning.picks, check->graph->nodes.count * sizeof *iteration->picks);
    if (!ek_policy_iteration_run(iteration, &goal)) return false;
    *mean = iteration->gains_for_ever ? aim * (double)INFINITY : ek_start_value(iteration);
    return true;
}

/* Pays each ending that has the measure its distance from `centre`, to the power 0, 1 or 2. */
static void pay_deviations(const checker *check, size_t measure, double centre, int power) {
    const ek_endings *endings = &check->graph->endings;
    for (uint32_t ending = 0; ending < ek_endings_count(endings); ending++) {
        int64_t value = 0;
        double payoff = ek_endings_measure(endings, ending, measure, &value);
        for (int i = 0; i < power; i++) payoff *= (double)value - centre;
        ek_ending_values(check->iteration)[ending] = (ek_wide){payoff, 0};
    }
}

static double notable_shift(double mean, double variance) {
    return NOTABLE_DEVIATIONS * sqrt(fmax(variance, 0)) + 1e-7 * fmax(1, fabs(mean));
}

/* Only some games may have the measure, so its mean is a ratio. That passes a mark just if the games' distances from
 * the mark add up to more than 0. `moves` becomes the way that it can, if any. */
static bool check_ending_measure(const checker *check, size_t measure, int *moves) {
    double moments[3], mean = 0;
    for (int power = 0; power < 3; power++) {
        pay_deviations(check, measure, mean, power);
        if (!find_mean(check, 0, &moments[power])) return false;
        if (!(moments[0] > 0)) return true;
        if (power == 1) mean = moments[1] / moments[0];
    }
    for (int aim = +1; aim >= -1 && *moves == 0; aim -= 2) {
        double beyond;
        pay_deviations(check, measure, mean + aim * notable_shift(mean, moments[2] / moments[0]), 1);
        if (!find_mean(check, aim, &beyond)) return false;
        if (aim * beyond > 1e-12 * moments[0]) *moves = aim;
    }
    return true;
}

/* The variance of a sum of rewards is the mean sum of each draw's variance in the value of where it leads. */
static void pay_for_variance(const checker *check) {
    const ek_rows *nodes = &check->graph->nodes;
    const ek_wide *values = check->iteration->values;
    for (uint32_t node = 0; node < nodes->count; node++) {
        double expected = values[node].high - check->rewards[node];
        check->rewards[node] = 0;
        if (!check->wanted[node] || check->graph->owners[node] != EK_NO_OWNER) continue;
        EK_EACH_EDGE (edge, nodes, node) {
            double deviation = values[nodes->targets[edge]].high - expected;
            check->rewards[node] += nodes->chances[edge] * deviation * deviation;
        }
        ek_work_tick(check->iteration->work, ek_row_length(nodes, node));
    }
}

static bool check_counter(const checker *check, size_t counter, int *moves) {
    double highest, lowest, mean, variance;
    if (!ek_pay_for_measure(check->iteration, check->setup, (ek_measure_source){EK_FROM_COUNTER, counter},
                            check->rewards) ||
        !find_mean(check, +1, &highest) || !find_mean(check, -1, &lowest) || !find_mean(check, 0, &mean))
        return false;
    pay_for_variance(check);
    if (!find_mean(check, 0, &variance)) return false;
    double shift = notable_shift(mean, variance);
    *moves = highest > mean + shift ? +1 : lowest < mean - shift ? -1 : 0;
    return true;
}

static bool check_measures(checker *check, unsigned sides, ek_tie_break *found) {
    ek_work *work = check->iteration->work;
    const ek_graph *graph = check->graph;
    uint32_t count = graph->nodes.count;
    if (!EK_ALLOC(work, check->barred, graph->nodes.edge_count) || !EK_ALLOC(work, check->wanted, count) ||
        !EK_ALLOC(work, check->queue, count) || !EK_ALLOC(work, check->rewards, count))
        return false;
    find_ties(check, sides);
    size_t returned = graph->endings.measure_count;
    for (size_t i = 0; check->tied_sides != 0 && i < returned + graph->rewards.counter_count; i++) {
        int moves = 0;
        if (!(i < returned ? check_ending_measure(check, i, &moves) : check_counter(check, i - returned, &moves)))
            return false;
        if (moves == 0) continue;
        *found = (ek_tie_break){.sides = check->tied_sides, .can_rise = moves > 0};
        memcpy(found->measure.text,
               i < returned ? graph->endings.measure_names[i] : graph->rewards.names[i - returned].text,
               sizeof found->measure.text);
        return true;
    }
    return true;
}

bool ek_find_tie_break(ek_policy_iteration *iteration, const ek_setup *setup, const ek_lineup *lineup,
                       ek_tie_break *found) {
    const ek_graph *graph = iteration->graph;
    unsigned sides = sides_that_play_best(setup, lineup) & graph->open_sides;
    if (sides == 0 || graph->endings.measure_count + graph->rewards.counter_count == 0) return true;
    ek_work *work = iteration->work;
    uint64_t steps = work->steps, max_steps = work->max_steps;
    work->max_steps = 2 * steps + SPARE_STEPS;
    checker check = {.iteration = iteration, .graph = graph, .setup = setup};
    bool has_snapshot = ek_snapshot_take(iteration, &check.winning);
    bool checked = has_snapshot && check_measures(&check, sides, found);
    if (has_snapshot) ek_snapshot_restore(iteration, &check.winning);
    ek_snapshot_free(work, &check.winning);
    void *blocks[] = {check.barred, check.wanted, check.queue, check.rewards};
    for (size_t i = 0; i < EK_COUNT(blocks); i++) ek_work_free(work, blocks[i]);
    work->steps = work->next_check = steps;
    work->max_steps = max_steps;
    if (checked || work->error->code != EK_BEYOND_LIMIT) return checked;
    *work->error = (ek_error){0};
    return true;
}

void ek_warn_of_tie_break(const ek_tie_break *found, const ek_setup *setup, ek_warnings *warnings) {
    if (found->sides == 0) return;
    unsigned first = (unsigned)__builtin_ctz(found->sides), last = 31 - (unsigned)__builtin_clz(found->sides);
    const char *measure = found->measure.text;
    ek_warn(warnings, "tie-break",
            "%s%s%s %s only for the win, and options that are equally good for that would make \"%s\" %s. So its "
            "figures show how ties happened to be broken, not good play. %s%s.",
            setup->outcomes[first], last != first ? " and " : "", last != first ? setup->outcomes[last] : "",
            last != first ? "play" : "plays", measure, found->can_rise ? "higher" : "lower",
            setup->side_count <= 2 ? "To play for it, use maximise or minimise, as in maximise="
                                   : "Write a strategy that plays for ",
            measure);
}
