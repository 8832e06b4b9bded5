#include "engine/graph/measure/groups.h"

#include <string.h>

#include "engine/graph/measure/accumulated.h"
#include "engine/graph/measure/returned.h"
#include "engine/graph/reward/product.h"

bool ek_make_room_for_measures(const ek_measuring *measuring, ek_figures *figures) {
    size_t most = 1 + measuring->graph->endings.measure_count + measuring->graph->rewards.counter_count;
    figures->measures = ek_arena_alloc(measuring->arena, most, sizeof *figures->measures);
    return figures->measures != NULL || ek_fail_memory(measuring->work->error);
}

static void fill_outcomes(const ek_measuring *measuring, const ek_ending_group *group, ek_figures *figures) {
    for (const uint32_t *ending = group->endings; ending < group->endings + group->ending_count; ending++) {
        size_t outcome = ek_endings_outcome(&measuring->graph->endings, ek_ending_origin(measuring, *ending));
        figures->outcomes[outcome] += ek_ending_chance(measuring, *ending);
        ek_work_tick(measuring->work, 2);
    }
    for (size_t outcome = 0; outcome < EK_MAX_OUTCOMES; outcome++) figures->outcomes[outcome] /= group->chance;
}

static bool describe_groups(const ek_measuring *measuring, const int64_t *values, ek_figures *whole) {
    ek_partition partition;
    if (!ek_partition_endings(measuring, values, &partition)) return false;
    whole->group_width = partition.width;
    if (partition.count == 0) return true;
    whole->groups = ek_arena_alloc(measuring->arena, partition.count, sizeof *whole->groups);
    if (whole->groups == NULL) return ek_fail_memory(measuring->work->error);
    whole->group_count = partition.count;
    ek_figures *figures[EK_MAX_GROUPS + 1];
    for (uint32_t i = 0; i < partition.count; i++) {
        const ek_ending_group *group = &partition.groups[i];
        bool missing = group->value == EK_NO_VALUE;
        whole->groups[i] = (ek_group_figures){
            .value = missing ? 0 : group->value,
            .missing = missing,
            .share = fmin(1, group->chance / measuring->finished * (1 - whole->unfinished)),
            .figures = {.states = whole->states, .error_bound = fmin(1, 2 * whole->error_bound / group->chance)},
        };
        figures[i] = &whole->groups[i].figures;
        fill_outcomes(measuring, group, figures[i]);
        if (!ek_make_room_for_measures(measuring, figures[i]) || !ek_measure_returned(measuring, group, figures[i]))
            return false;
    }
    return ek_measure_grouped_turns(measuring, &partition, figures) &&
           ek_measure_counters(measuring, &partition, figures);
}

/* Near the edge of the totals that were followed, groups lack some of their games. They are also too rare to list. */
static bool leave_out_rare_totals(const ek_measuring *measuring, ek_product *product) {
    ek_point *totals;
    uint32_t count = product->markov.ending_count;
    if (!EK_ALLOC(measuring->work, totals, count)) return false;
    for (uint32_t ending = 0; ending < count; ending++)
        totals[ending] = (ek_point){product->totals[ending], ek_ending_chance(measuring, ending), 0};
    size_t low = 0, high = ek_merge_points(measuring->work, totals, count);
    double unlisted = EK_UNLISTED / 2 * measuring->finished;
    for (double rest = 0; high > 1 && (rest += totals[high - 1].probability) <= unlisted;) high--;
    for (double rest = 0; product->is_open_below && low + 1 < high && (rest += totals[low].probability) <= unlisted;)
        low++;
    for (uint32_t ending = 0; ending < count; ending++)
        if (product->totals[ending] < totals[low].value || product->totals[ending] > totals[high - 1].value)
            product->totals[ending] = EK_LEFT_OUT;
    ek_work_free(measuring->work, totals);
    return true;
}

static bool group_by_total(const ek_measuring *measuring, ek_measure_source source, ek_figures *figures) {
    ek_step_rewards steps;
    ek_product product;
    ek_flow flow;
    if (!ek_step_rewards_of(measuring, source, &steps) ||
        !ek_product_make(measuring->work, &steps, measuring->finished, &product) ||
        !ek_flow_find(measuring->work, &product.markov, false, &flow))
        return false;
    ek_measuring extended = *measuring;
    extended.markov = &product.markov;
    extended.flow = &flow;
    extended.origins = product.origins;
    return (product.is_complete || leave_out_rare_totals(&extended, &product)) &&
           describe_groups(&extended, product.totals, figures);
}

bool ek_measure_groups(const ek_measuring *measuring, const char *by, ek_figures *figures) {
    bool by_outcome = strcmp(by, EK_BY_OUTCOME) == 0;
    ek_measure_source source = ek_graph_measure(measuring->graph, by);
    if (!by_outcome && (source.kind == EK_FROM_TURNS || source.kind == EK_FROM_COUNTER))
        return group_by_total(measuring, source, figures);
    int64_t *values;
    if (!EK_ALLOC(measuring->work, values, measuring->markov->ending_count)) return false;
    for (uint32_t ending = 0; ending < measuring->markov->ending_count; ending++) {
        values[ending] = by_outcome ? (int64_t)ek_endings_outcome(&measuring->graph->endings, ending)
                         : source.kind == EK_FROM_ENDINGS ? ek_returned_value(measuring, ending, source.index)
                                                          : EK_NO_VALUE;
        ek_work_tick(measuring->work, 2);
    }
    return describe_groups(measuring, values, figures);
}
