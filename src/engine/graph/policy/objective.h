/* Playing for the mean of a measure, and the proof of how near the result is to the optimum. */
#ifndef EK_GRAPH_OBJECTIVE_H
#define EK_GRAPH_OBJECTIVE_H

#include "engine/graph/policy/policy_iteration.h"

/* The optimal mean is within `bound` of `value`. */
typedef struct {
    double value, bound;
} ek_optimum;

static inline const char *ek_objective_field(const ek_objective *objective) {
    return objective->minimise ? "minimise" : "maximise";
}

/* Sets the endings' values and `rewards`, by node, so that a game's payoff is this measure, or 0 where it has none. */
bool ek_pay_for_measure(ek_policy_iteration *iteration, const ek_setup *setup, ek_measure_source measure,
                        double *rewards);

/* Settles the picks of `sides`, as bits. It refuses a game in which play may never end at no loss to anyone. */
bool ek_play_for_mean(ek_policy_iteration *iteration, const ek_setup *setup, const ek_lineup *lineup, unsigned sides,
                      ek_optimum *optimum);

#endif
