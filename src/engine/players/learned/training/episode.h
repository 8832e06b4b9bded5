/* The steps of one training game, kept until its result says what to learn from them. */
#ifndef EK_LEARNED_TRAINING_EPISODE_H
#define EK_LEARNED_TRAINING_EPISODE_H

#include "engine/players/learned/network/vectors.h"

/* A decision, or with no options a position between turns. */
typedef struct {
    learned_row hidden;
    size_t first_term, first_output; /* its bounds start at first_output too */
    size_t options, outputs, pick, seat;
    bool is_detour; /* picked at random, so it says nothing of the policy */
    double points;  /* counted so far */
} learned_step;

/* All zeros is empty. A step's outputs have one place to spare, so that they lie in step with its bounds. */
typedef struct {
    learned_step *steps;
    learned_term *terms;
    uint32_t *bounds;
    float *outputs, *chances;
    float *anchors; /* the options' chances under the mean network, where play is drawn towards that */
    size_t step_count, term_count, output_count;
    size_t step_capacity, term_capacity, output_capacity;
} learned_episode;

static inline void learned_episode_clear(learned_episode *episode) {
    episode->step_count = episode->term_count = episode->output_count = 0;
}

/* Appends a step with a copy of these bounds, and room for its terms and outputs. A very long game forgets its start.
 * NULL without memory. */
learned_step *learned_episode_add(learned_episode *episode, const uint32_t *bounds, size_t outputs);

static inline learned_example learned_episode_example(const learned_episode *episode, const learned_step *step) {
    return (learned_example){episode->terms + step->first_term, episode->bounds + step->first_output, step->outputs};
}

void learned_episode_free(learned_episode *episode);

#endif
