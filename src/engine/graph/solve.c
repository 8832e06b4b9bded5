#include "engine/graph/measures.h"
#include "engine/graph/parts.h"

/* Dividing by the total makes a sure outcome exactly 1. It cannot move any outcome further from the truth than the sum
 * of all their errors, over that total. Gives the chance that a game ends, before the division. */
static double fill_outcomes(const ek_chain *chain, const ek_flow *flow, ek_figures *figures) {
    ek_wide sums[EK_MAX_OUTCOMES] = {0};
    for (uint32_t ending = 0; ending < chain->markov.ending_count; ending++)
        ek_wide_accumulate(&sums[ek_endings_outcome(&chain->graph.endings, ending)],
                           flow->endings[ending].moments[EK_CHANCE]);
    double finished = 0;
    for (size_t i = 0; i < EK_MAX_OUTCOMES; i++) finished += figures->outcomes[i] = sums[i].high + sums[i].low;
    double total = finished + flow->endless;
    for (size_t i = 0; i < EK_MAX_OUTCOMES; i++) figures->outcomes[i] /= total;
    figures->unfinished = flow->endless / total;
    figures->error_bound = flow->misplaced / total + (double)(chain->setup->outcome_count + 8) * EK_ROUNDING;
    return finished;
}

static bool solve(ek_work *work, const ek_chain *chain, ek_solve_depth depth, ek_arena *arena, ek_figures *figures) {
    ek_flow flow;
    if (!ek_flow_find(work, &chain->markov, depth != EK_SOLVE_OUTCOMES, &flow)) return false;
    *figures = (ek_figures){.states = chain->graph.state_count - 1};
    double finished = fill_outcomes(chain, &flow, figures);
    if (depth == EK_SOLVE_OUTCOMES || finished == 0) return true;
    ek_measuring measuring = {work, &chain->markov, &flow, finished, arena};
    figures->measures = ek_arena_alloc(arena, 1 + chain->graph.endings.measure_count, sizeof *figures->measures);
    if (figures->measures == NULL) return ek_fail_memory(work->error);
    figures->measure_count = 1;
    return ek_measure_endings(&measuring, &chain->graph.endings, figures) &&
           ek_measure_turns(&measuring, chain->setup->turns_before, depth, &figures->measures[0]) &&
           (!arena->failed || ek_fail_memory(work->error));
}

bool ek_chain_solve(const ek_chain *chain, ek_solve_depth depth, ek_arena *arena, ek_figures *figures,
                    const ek_budget *budget, ek_error *error) {
    if (!ek_chain_serves(chain, EK_CHAIN_SOLVE, error)) return false;
    ek_work work = ek_work_open(budget, chain->pool.account.held, chain->options.max_steps, error);
    return ek_work_close(&work, solve(&work, chain, depth, arena, figures));
}

bool ek_chain_decisions(const ek_chain *chain, double *mean, const ek_budget *budget, ek_error *error) {
    if (!ek_chain_serves(chain, EK_CHAIN_DECISIONS, error)) return false;
    ek_work work = ek_work_open(budget, chain->pool.account.held, chain->options.max_steps, error);
    ek_flow flow = {0};
    bool found = chain->graph.choosers == 0 || ek_flow_find(&work, &chain->markov, false, &flow);
    *mean = flow.decisions;
    return ek_work_close(&work, found);
}
