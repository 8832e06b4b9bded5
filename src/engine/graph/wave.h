/* Moves the probability of being in each state forward step by step, to see how much ends at each step. */
#ifndef EK_CHAIN_WAVE_H
#define EK_CHAIN_WAVE_H

#include "engine/graph/markov.h"

enum { EK_WAVE_STEPS = 8 };

typedef struct {
    const ek_markov *markov;
    double *present;  /* by state */
    double *coming;   /* room for arrivals */
    ek_span *reaches; /* by state, where there are cycles: the span of its edges */
    bool *awake;      /* by state, where there are none: whether it may hold anything */
    double faint;     /* less than this in a state is dropped */
    ek_span active;   /* the states outside it have nothing */

    /* Of the last advance. */
    double ended[EK_WAVE_STEPS];
    double playing; /* in the states afterwards */
} ek_wave;

/* With everything at the beginning. */
bool ek_wave_start(ek_work *work, const ek_markov *markov, ek_wave *wave);

/* Takes EK_WAVE_STEPS steps. */
bool ek_wave_advance(ek_work *work, ek_wave *wave);

#endif
