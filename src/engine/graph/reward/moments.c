#include "engine/graph/reward/moments.h"

#include "engine/graph/solve/linear_system.h"

enum { CHANCE, SUM, SQUARES, ORDERS };

typedef struct {
    ek_work *work;
    const ek_step_rewards *steps;
    double *at[ORDERS]; /* by target: what arrives, and once its component is solved, the sums over all its visits */
    ek_system system;
} flow;

/* What an edge adds to the moment of this order, besides carrying on that moment itself. */
static double added_by(const flow *moments, uint32_t state, uint32_t edge, int order) {
    if (order == CHANCE) return 0;
    double amount = (double)ek_step_amount(moments->steps, edge), gain = amount * moments->at[CHANCE][state];
    return order == SUM ? gain : amount * (2 * moments->at[SUM][state] + gain);
}

static void add_rewards_within(const flow *moments, ek_span span, int order) {
    const ek_rows *rows = moments->steps->rows;
    for (uint32_t state = span.first; state < span.end; state++) {
        EK_EACH_EDGE (edge, rows, state) {
            if (rows->targets[edge] < span.end)
                moments->at[order][rows->targets[edge]] += rows->chances[edge] * added_by(moments, state, edge, order);
        }
        ek_work_tick(moments->work, ek_row_length(rows, state));
    }
}

static bool solve_component(flow *moments, ek_span span) {
    const ek_rows *states = &moments->steps->markov->states;
    bool is_cycle = span.end - span.first > 1;
    if (!is_cycle && !ek_has_loop(moments->steps->markov, span.first)) return true;
    if (is_cycle && !ek_system_of_component(moments->work, states, span, &moments->system)) return false;
    for (int order = CHANCE; order < ORDERS; order++) {
        double *members = &moments->at[order][span.first];
        if (order > CHANCE) add_rewards_within(moments, span, order);
        if (!is_cycle) {
            *members /= ek_chance_to_move_on(states, span.first);
        } else if (!ek_system_forward(moments->work, &moments->system, members)) {
            return false;
        }
    }
    return true;
}

static bool pass_on(const flow *moments, ek_span span) {
    const ek_rows *rows = moments->steps->rows;
    for (uint32_t state = span.first; state < span.end; state++) {
        EK_EACH_EDGE (edge, rows, state) {
            for (int order = CHANCE; order < ORDERS && rows->targets[edge] >= span.end; order++)
                moments->at[order][rows->targets[edge]] +=
                    rows->chances[edge] * (moments->at[order][state] + added_by(moments, state, edge, order));
        }
        if (!ek_work_spend(moments->work, ORDERS * (uint64_t)ek_row_length(rows, state))) return false;
    }
    return true;
}

bool ek_reward_moments_find(ek_work *work, const ek_step_rewards *steps, ek_reward_moments **moments) {
    const ek_markov *markov = steps->markov;
    flow found = {.work = work, .steps = steps};
    for (int order = CHANCE; order < ORDERS; order++)
        if (!EK_ALLOC(work, found.at[order], ek_target_count(markov))) return false;
    found.at[CHANCE][EK_BEGINNING] = 1;
    uint32_t passed = 0;
    for (ek_span span = {0, 0}; span.end < markov->states.count;) {
        span = ek_component_from(&markov->cycles, &passed, span.end);
        if (!solve_component(&found, span) || !pass_on(&found, span)) return false;
    }
    if (!EK_ALLOC(work, *moments, markov->ending_count)) return false;
    for (uint32_t ending = 0; ending < markov->ending_count; ending++) {
        uint32_t target = ek_ending_target(markov, ending);
        (*moments)[ending] =
            (ek_reward_moments){found.at[CHANCE][target], found.at[SUM][target], found.at[SQUARES][target]};
    }
    for (int order = CHANCE; order < ORDERS; order++) ek_work_free(work, found.at[order]);
    ek_system_free(work, &found.system);
    return true;
}
