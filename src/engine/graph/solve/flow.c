/* Why the bound holds. Probability that has arrived at a state ends somewhere, in shares that add up to 1. So if a step
 * of the calculation puts an amount e in the wrong place, the final chances are wrong by e in all, at most, and the
 * errors of all steps simply add up. Each step here charges for what it may have misplaced: a rounding costs
 * EK_ROUNDING times its result, and an edge's own chance is wrong by the chain's `roundings`. Terms of second order,
 * and underflow, are far within the margin at the end. */
#include "engine/graph/solve/flow.h"

#include <string.h>

#include "engine/graph/solve/linear_system.h"
#include "engine/tally/figures.h"

/* Beyond this the sums of steps could overflow, and what underflow drops could matter. */
#define MOST_VISITS 1e90

/* For each unit that arrives in a cycle: about 1e-12. */
#define GOOD_ENOUGH_ROUNDINGS 1e4

/* What a sum or a product of wide numbers may cost, for each unit of its operands. */
#define WIDE_ROUNDINGS (8 * EK_ROUNDING)

typedef struct {
    ek_work *work;
    const ek_markov *markov;
    int moment_count;
    ek_arrivals *arrivals; /* by target */
    double roundings;      /* the misplaced probability, in units of EK_ROUNDING */
    double decisions, truncated;
    ek_system system;
    double *visits[EK_MOMENT_COUNT], *corrections; /* by member of a cycle, as is `balance` */
    ek_wide *balance;
} flowing;

static inline void count_visits(flowing *flow, uint32_t state, double visits) {
    if (flow->markov->decisions != NULL) flow->decisions += visits * flow->markov->decisions[state];
    if (flow->markov->truncated != NULL) flow->truncated += visits * flow->markov->truncated[state];
}

static inline void pass_on(flowing *flow, uint32_t target, double chance, const ek_arrivals *visits) {
    double *there = flow->arrivals[target].moments;
    for (int moment = 0; moment < EK_MOMENT_COUNT; moment++) there[moment] += chance * visits->moments[moment];
    flow->roundings += there[EK_CHANCE];
}

static bool flow_through_state(flowing *flow, uint32_t state) {
    const ek_markov *markov = flow->markov;
    const ek_rows *rows = &markov->states;
    uint32_t first = rows->starts[state], end = rows->starts[state + 1];
    double stays = 1, roundings = markov->roundings + 1;
    if (ek_has_loop(markov, state)) {
        double elsewhere = 0;
        for (uint32_t edge = ++first; edge < end; edge++) elsewhere += rows->chances[edge];
        stays = 1 / elsewhere;
        roundings += markov->roundings + (end - first) + 2;
    }
    const double *arrived = flow->arrivals[state].moments;
    ek_arrivals visits;
    double lower = 0;
    for (int moment = 0; moment < EK_MOMENT_COUNT; moment++)
        lower = visits.moments[moment] = (arrived[moment] + lower) * stays;
    if (visits.moments[EK_CHANCE] > MOST_VISITS) return ek_fail_too_long(flow->work->error);
    flow->roundings += roundings * arrived[EK_CHANCE];
    count_visits(flow, state, visits.moments[EK_CHANCE]);
    for (uint32_t edge = first; edge < end; edge++) pass_on(flow, rows->targets[edge], rows->chances[edge], &visits);
    return ek_work_spend(flow->work, end - first);
}

/* The bound for any visits, however they were found; here they are `visits` plus `corrections`. Under them each state
 * sends out a little more or less than it takes in, by the amount left in `balance`. So they are the exact visits for
 * arrivals that differ by those amounts, and no more than that is misplaced. The sums are in wide numbers, since the
 * flows grow with the length of play. */
EK_CLONED_FOR_FMA static double imbalance(flowing *flow, ek_span span, double arrived) {
    const ek_rows *rows = &flow->markov->states;
    ek_wide *balance = flow->balance;
    uint32_t count = span.end - span.first;
    double moved = 0, handled = 0, unbalanced = 0;
    for (uint32_t member = 0; member < count; member++)
        balance[member] = (ek_wide){flow->arrivals[span.first + member].moments[EK_CHANCE], 0};
    for (uint32_t member = 0; member < count; member++) {
        ek_work_tick(flow->work, 4 * (uint64_t)ek_row_length(rows, span.first + member));
        ek_wide visits = ek_wide_sum(flow->visits[EK_CHANCE][member], flow->corrections[member]);
        EK_EACH_EDGE (edge, rows, span.first + member) {
            uint32_t target = rows->targets[edge] - span.first;
            if (target == member) continue;
            ek_wide amount = ek_wide_scale(visits, rows->chances[edge]);
            moved += amount.high;
            handled += 2 * amount.high + fabs(balance[member].high) + (target < count ? fabs(balance[target].high) : 0);
            balance[member] = ek_wide_subtract(balance[member], amount);
            if (target < count) balance[target] = ek_wide_add(balance[target], amount);
        }
    }
    for (uint32_t member = 0; member < count; member++) unbalanced += fabs(balance[member].high);
    /* The edges' own errors count twice: either on all that moves along them, or once a state (see elimination.c). */
    double given = 2 * flow->markov->roundings * fmin(moved, count * arrived);
    return unbalanced / EK_ROUNDING + WIDE_ROUNDINGS * handled + given + (flow->markov->roundings + 2) * arrived;
}

/* Solves again for the imbalance, and keeps the result if its bound is better. */
static bool correct_visits(flowing *flow, ek_span span, double arrived, double *roundings) {
    uint32_t count = span.end - span.first;
    double *visits = flow->visits[EK_CHANCE], *corrections = flow->corrections;
    for (uint32_t member = 0; member < count; member++) corrections[member] = flow->balance[member].high;
    if (!ek_system_forward(flow->work, &flow->system, corrections)) return false;
    for (uint32_t member = 0; member < count; member++)
        corrections[member] = fmax(corrections[member], -visits[member]);
    double corrected = imbalance(flow, span, arrived);
    if (!(corrected < *roundings)) return true;
    *roundings = corrected;
    for (uint32_t member = 0; member < count; member++) visits[member] += corrections[member];
    return true;
}

/* The bound for elimination, which does not grow with the length of play. Each state's row starts out wrong by the
 * chain's roundings and two for its exit, and counts twice (see elimination.c); leaving takes one more product. */
static double elimination_error(const flowing *flow, ek_span span, double arrived) {
    if (flow->system.sweeps != 0) return INFINITY;
    double given = flow->markov->roundings + 2;
    return arrived *
           (ek_elimination_roundings(&flow->system.elimination) + (2.0 * (span.end - span.first) + 1) * given);
}

static bool find_visits(flowing *flow, ek_span span, int moment) {
    double *visits = flow->visits[moment];
    for (uint32_t member = 0; member < span.end - span.first; member++) {
        visits[member] = flow->arrivals[span.first + member].moments[moment];
        if (moment > 0) visits[member] += flow->visits[moment - 1][member];
    }
    return ek_system_forward(flow->work, &flow->system, visits);
}

static bool find_chances(flowing *flow, ek_span span, double *roundings) {
    if (!find_visits(flow, span, EK_CHANCE)) return false;
    double arrived = 0, visits = 0;
    for (uint32_t state = span.first; state < span.end; state++) {
        arrived += flow->arrivals[state].moments[EK_CHANCE];
        visits += flow->visits[EK_CHANCE][state - span.first];
    }
    if (!(visits <= MOST_VISITS)) return ek_fail_too_long(flow->work->error);
    memset(flow->corrections, 0, (span.end - span.first) * sizeof *flow->corrections);
    *roundings = fmin(imbalance(flow, span, arrived), elimination_error(flow, span, arrived));
    return *roundings <= GOOD_ENOUGH_ROUNDINGS * arrived || correct_visits(flow, span, arrived, roundings);
}

static bool is_provable(double roundings) { return roundings * EK_ROUNDING < 0.9 * EK_EXACT_BOUND; }

static bool solve_cycle(flowing *flow, ek_span span) {
    ek_work *work = flow->work;
    uint32_t count = span.end - span.first;
    for (int moment = 0; moment < flow->moment_count; moment++)
        if (!EK_RESERVE(work, flow->visits[moment], count)) return false;
    double roundings = 0;
    if (!EK_RESERVE(work, flow->balance, count) || !EK_RESERVE(work, flow->corrections, count) ||
        !ek_system_of_component(work, &flow->markov->states, span, &flow->system) ||
        !find_chances(flow, span, &roundings))
        return false;
    flow->roundings += roundings;
    if (!is_provable(flow->roundings)) return ek_fail_tangled(count, work->error);
    for (int moment = 1; moment < flow->moment_count; moment++)
        if (!find_visits(flow, span, moment)) return false;
    return true;
}

static bool flow_through_cycle(flowing *flow, ek_span span) {
    const ek_markov *markov = flow->markov;
    if (!solve_cycle(flow, span)) return false;
    for (uint32_t state = span.first; state < span.end; state++) {
        ek_arrivals visits = {0};
        for (int moment = 0; moment < flow->moment_count; moment++)
            visits.moments[moment] = flow->visits[moment][state - span.first];
        count_visits(flow, state, visits.moments[EK_CHANCE]);
        ek_work_tick(flow->work, ek_row_length(&markov->states, state));
        EK_EACH_EDGE (edge, &markov->states, state) {
            uint32_t target = markov->states.targets[edge];
            if (target >= span.end) pass_on(flow, target, markov->states.chances[edge], &visits);
        }
    }
    return true;
}

/* Keeps the endings' arrivals and frees the rest. */
static bool conclude(flowing *flow, ek_flow *result) {
    ek_work *work = flow->work;
    const ek_markov *markov = flow->markov;
    *result = (ek_flow){.endless = flow->arrivals[ek_endless(markov)].moments[EK_CHANCE],
                        .misplaced = 1.01 * flow->roundings * EK_ROUNDING,
                        .truncated = 1.01 * flow->truncated,
                        .decisions = flow->decisions};
    if (!EK_ALLOC(work, result->endings, markov->ending_count)) return false;
    for (uint32_t ending = 0; ending < markov->ending_count; ending++)
        result->endings[ending] = flow->arrivals[ek_ending_target(markov, ending)];
    ek_work_free(work, flow->arrivals);
    ek_work_free(work, flow->balance);
    ek_work_free(work, flow->corrections);
    for (int moment = 0; moment < EK_MOMENT_COUNT; moment++) ek_work_free(work, flow->visits[moment]);
    ek_system_free(work, &flow->system);
    return true;
}

bool ek_flow_find(ek_work *work, const ek_markov *markov, bool with_steps, ek_flow *result) {
    flowing flow = {.work = work, .markov = markov, .moment_count = with_steps ? EK_MOMENT_COUNT : 1};
    if (!EK_ALLOC(work, flow.arrivals, ek_target_count(markov))) return false;
    flow.arrivals[EK_BEGINNING].moments[EK_CHANCE] = 1;
    uint32_t passed = 0;
    for (ek_span span = {0, 0}; span.end < markov->states.count;) {
        span = ek_component_from(&markov->cycles, &passed, span.end);
        if (!(span.end - span.first == 1 ? flow_through_state(&flow, span.first) : flow_through_cycle(&flow, span)))
            return false;
    }
    if (!is_provable(flow.roundings)) return ek_fail_tangled(markov->states.count, work->error);
    return conclude(&flow, result);
}
