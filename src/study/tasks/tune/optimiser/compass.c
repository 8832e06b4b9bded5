#include "study/tasks/tune/optimiser/compass.h"

#include <stdlib.h>
#include <string.h>

/* Another pass follows one that has cut the loss to this share. */
static const double WORTH_A_PASS = 0.9;

/* Towards the game as it stands first, since fewer changes are better. */
void ek_compass_start(ek_compass *compass, const ek_search_points *points, size_t base) {
    *compass = (ek_compass){.base = base, .loss_before = points->items[base].loss, .may_turn = true};
    for (size_t j = 0; j < points->space->variable_count; j++)
        compass->steps[j] = (points->space->variables[j].stride + 1) / 2 * (points->items[base].levels[j] > 0 ? -1 : 1);
}

static void take_step(const ek_compass *compass, const ek_search_points *points, int32_t *levels) {
    const ek_space *space = points->space;
    size_t j = compass->variable;
    memcpy(levels, points->items[compass->base].levels, space->variable_count * sizeof *levels);
    int32_t level = ek_clamp_level(&space->variables[j], (double)levels[j] + compass->steps[j]);
    if (level != 0) levels[ek_rival(space, levels, j)] = 0;
    levels[j] = level;
}

/* Each variable ends between two worse values, so the next pass looks closer. */
static bool next_variable(ek_compass *compass, const ek_search_points *points) {
    int32_t *step = &compass->steps[compass->variable];
    *step = abs(*step) >= 3 ? *step / 3 : *step / abs(*step);
    compass->may_turn = true;
    if (++compass->variable < points->space->variable_count) return true;
    double loss = points->items[compass->base].loss;
    bool has_gained = loss < WORTH_A_PASS * compass->loss_before;
    compass->variable = 0;
    compass->loss_before = loss;
    return has_gained;
}

bool ek_compass_next(ek_compass *compass, const ek_search_points *points, int32_t *levels) {
    for (;;) {
        take_step(compass, points, levels);
        size_t found = ek_points_find(points, levels);
        if (found == points->count) return true;
        const ek_search_point *point = &points->items[found], *base = &points->items[compass->base];
        if (point->loss + point->error < base->loss) {
            compass->base = found;
            compass->may_turn = false;
        } else if (compass->may_turn) {
            compass->steps[compass->variable] *= -1;
            compass->may_turn = false;
        } else if (!next_variable(compass, points)) {
            return false;
        }
    }
}
