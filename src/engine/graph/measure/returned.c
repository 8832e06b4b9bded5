#include "engine/graph/measure/returned.h"

int64_t ek_returned_value(const ek_measuring *measuring, uint32_t ending, size_t measure) {
    bool is_objective = measuring->objective.kind == EK_FROM_ENDINGS && measuring->objective.index == measure;
    int64_t value = is_objective ? 0 : EK_NO_VALUE;
    ek_endings_measure(&measuring->graph->endings, ek_ending_origin(measuring, ending), measure, &value);
    return value;
}

static bool add_measure(const ek_measuring *measuring, const ek_ending_group *group, size_t measure, ek_point *points,
                        ek_figures *figures) {
    size_t count = 0;
    for (const uint32_t *ending = group->endings; ending < group->endings + group->ending_count; ending++) {
        ek_point point = {ek_returned_value(measuring, *ending, measure), ek_ending_chance(measuring, *ending), 0};
        if (point.value != EK_NO_VALUE) points[count++] = point;
        ek_work_tick(measuring->work, 4);
    }
    bool in_all = count == group->ending_count;
    count = ek_merge_points(measuring->work, points, count);
    double total = 0;
    for (size_t i = 0; i < count; i++) total += points[i].probability;
    if (total == 0) return true;
    for (size_t i = 0; i < count; i++) points[i].probability /= total;
    ek_measure_figures *added = &figures->measures[figures->measure_count++];
    *added = (ek_measure_figures){
        .name = ek_arena_text(measuring->arena, measuring->graph->endings.measure_names[measure]),
        .share = in_all ? 1 : fmin(total / group->chance, 1 - EK_ROUNDING),
        .min = points[0].value,
        .max = points[count - 1].value,
    };
    ek_set_moments_from_points(points, count, added);
    return ek_list_points(measuring, points, count, added) && ek_work_spend(measuring->work, 16 * count);
}

bool ek_measure_returned(const ek_measuring *measuring, const ek_ending_group *group, ek_figures *figures) {
    ek_point *points;
    if (!EK_ALLOC(measuring->work, points, group->ending_count)) return false;
    for (size_t measure = 0; measure < measuring->graph->endings.measure_count; measure++)
        if (!add_measure(measuring, group, measure, points, figures)) return false;
    ek_work_free(measuring->work, points);
    return true;
}
