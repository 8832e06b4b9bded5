#include "engine/graph/measure/solution.h"

#include "engine/graph/measure/accumulated.h"
#include "engine/graph/measure/groups.h"
#include "engine/graph/measure/returned.h"
#include "engine/graph/measure/turns.h"

/* Dividing by the total makes a sure outcome exactly 1. It cannot move any outcome further from the truth than the sum
 * of all their errors, over that total. Gives the chance that a game ends, before the division. */
static double fill_outcomes(const ek_solution_request *request, const ek_flow *flow, ek_figures *figures) {
    const ek_markov *markov = request->markov;
    ek_wide sums[EK_MAX_OUTCOMES] = {0};
    for (uint32_t ending = 0; ending < markov->ending_count; ending++)
        if (markov->ending_reached[ending])
            ek_wide_accumulate(&sums[ek_endings_outcome(&request->graph->endings, ending)],
                               flow->endings[ending].moments[EK_CHANCE]);
    double finished = 0;
    for (size_t i = 0; i < EK_MAX_OUTCOMES; i++) finished += figures->outcomes[i] = sums[i].high + sums[i].low;
    /* The bound on a frontier covers the games that never end too. */
    double endless = markov->can_be_endless && request->graph->frontier_bound == 0 ? flow->endless : 0,
           total = finished + endless;
    for (size_t i = 0; i < EK_MAX_OUTCOMES; i++) figures->outcomes[i] /= total;
    figures->unfinished = endless / total;
    figures->error_bound = (flow->misplaced + flow->truncated + request->graph->frontier_bound) / total +
                           (double)(request->setup->outcome_count + 8) * EK_ROUNDING;
    return finished;
}

static bool fill_measures(const ek_measuring *measuring, ek_figures *figures) {
    ek_partition all;
    if (!ek_make_room_for_measures(measuring, figures) || !ek_partition_endings(measuring, NULL, &all)) return false;
    figures->measure_count = 1;
    return ek_measure_returned(measuring, &all.groups[0], figures) &&
           ek_measure_turns(measuring, &figures->measures[0]) && ek_measure_counters(measuring, &all, &figures);
}

bool ek_solution_find(ek_work *work, const ek_solution_request *request, ek_arena *arena, ek_figures *figures) {
    ek_flow flow;
    if (!ek_flow_find(work, request->markov, request->depth != EK_SOLVE_OUTCOMES, &flow)) return false;
    *figures = (ek_figures){.states = request->graph->state_count - 1, .group_width = request->by != NULL};
    double finished = fill_outcomes(request, &flow, figures);
    if (flow.truncated > 0 && !(figures->error_bound <= EK_EXACT_BOUND)) return ek_fail_truncated(work);
    if (request->depth == EK_SOLVE_OUTCOMES || finished == 0) return true;
    ek_measuring measuring = {
        .work = work,
        .arena = arena,
        .depth = request->depth,
        .graph = request->graph,
        .turns_before = request->setup->turns_before,
        .objective = request->objective,
        .is_truncated = flow.truncated > 0 || request->graph->frontier_bound > 0,
        .markov = request->markov,
        .flow = &flow,
        .finished = finished,
    };
    return fill_measures(&measuring, figures) &&
           (request->by == NULL || ek_measure_groups(&measuring, request->by, figures)) &&
           (!arena->failed || ek_fail_memory(work->error));
}
