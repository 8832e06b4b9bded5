/* Compass search: it moves one variable at a time, and keeps each step that lowers the loss. It needs no model, so it
 * finds values that have a sweet spot, where a line through the probes always overshoots. */
#ifndef EK_STUDY_TASKS_TUNE_OPTIMISER_COMPASS_H
#define EK_STUDY_TASKS_TUNE_OPTIMISER_COMPASS_H

#include "study/tasks/tune/optimiser/points.h"

typedef struct {
    int32_t steps[EK_MOST_VARIABLES]; /* in levels, each in the direction to try first */
    size_t base;                      /* the point with the lowest loss */
    double loss_before;               /* this pass over the variables */
    size_t variable;
    bool may_turn; /* the variable has been tried in one direction at most, and has not moved */
} ek_compass;

/* `base` has been measured. */
void ek_compass_start(ek_compass *compass, const ek_search_points *points, size_t base);

/* Gives a new point, which must be in `points` and measured by the next call. False once a pass has gained little. */
bool ek_compass_next(ek_compass *compass, const ek_search_points *points, int32_t *levels);

#endif
