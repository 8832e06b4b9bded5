/* Each signal as a linear function of the variables around a centre, kept up to date by a Kalman filter. A reading
 * counts for less the further it lies from the centre, and slopes grow less certain as the centre moves: that is how
 * the model follows a function that curves. Unlike a fit from scratch, it keeps what old probes said until something
 * contradicts it. */
#ifndef EK_STUDY_TASKS_TUNE_OPTIMISER_MODEL_H
#define EK_STUDY_TASKS_TUNE_OPTIMISER_MODEL_H

#include "study/tasks/tune/optimiser/points.h"

typedef struct {
    double *mean;       /* each variable's slope by the stride, and last the value at the centre */
    double *covariance; /* of those, row by row; NULL while no variable has been seen to move the signal */
    bool *depends;      /* on each variable, as probes have shown */
    double limit;
} ek_signal_model;

typedef struct {
    const ek_space *space;
    ek_arena *arena;
    const int32_t *centre;
    ek_signal_model *signals;
} ek_linear_model;

/* The model borrows the points' levels. False without memory. */
bool ek_model_open(ek_linear_model *model, const ek_space *space, ek_arena *arena, const ek_search_point *centre);

/* Takes one variable's slopes afresh from a point that differs from the centre in that alone. Both were measured with
 * the same dice, so a signal that the variable cannot move shows no change at all. */
void ek_model_probe(ek_linear_model *model, size_t variable, const ek_search_point *centre,
                    const ek_search_point *probe);

void ek_model_move(ek_linear_model *model, const int32_t *centre);

/* Learns from the point's latest readings. */
void ek_model_observe(ek_linear_model *model, const ek_search_point *point);

/* The largest signal at these levels, as a multiple of its limit. */
double ek_model_worst(const ek_linear_model *model, const int32_t *levels);

static inline double ek_slope_variance(const ek_linear_model *model, const ek_signal_model *signal, size_t variable) {
    return signal->covariance != NULL ? signal->covariance[variable * (model->space->variable_count + 2)] : 0;
}

#endif
