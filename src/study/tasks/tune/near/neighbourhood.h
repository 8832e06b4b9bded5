/* The rule sets near a given one, drawn from the game's rule declarations. A neighbour is one or two steps. */
#ifndef EK_STUDY_TASKS_TUNE_NEAR_NEIGHBOURHOOD_H
#define EK_STUDY_TASKS_TUNE_NEAR_NEIGHBOURHOOD_H

#include "study/trial/spec.h"

/* A number moves by `offset` units. Any other rule takes its value number `offset`, from 1. No step has offset 0. */
typedef struct {
    size_t rule;
    int32_t offset;
} ek_rule_step;

typedef struct {
    const ek_game *game;
    const ek_value *rules; /* resolved: the centre */
} ek_neighbourhood;

/* A second step with offset 0 is none. */
typedef struct {
    ek_rule_step first, second;
} ek_neighbour;

enum { EK_FARTHEST_OFFSET = (1 << 19) - 1 };

/* Sets the spec's changes, in `arena`. */
void ek_neighbour_changes(const ek_neighbourhood *around, ek_neighbour neighbour, ek_arena *arena, ek_trial_spec *spec);

/* A fixed order, by which ties between candidates are broken. */
int ek_neighbour_order(ek_neighbour a, ek_neighbour b);

static inline void ek_add_neighbour(ek_bytes *neighbours, ek_neighbour neighbour) {
    ek_bytes_add(neighbours, &neighbour, sizeof neighbour);
}

/* Whether the rule is a number that can move by any offset, so that a search may close in on a value. */
bool ek_rule_slides(const ek_neighbourhood *around, size_t rule);

/* The offset nearest to this one, on the way from 0, that the rule allows. */
int32_t ek_allowed_offset(const ek_neighbourhood *around, ek_rule_step step);

/* Appends the one-step neighbours to try first. */
void ek_first_neighbours(const ek_neighbourhood *around, ek_bytes *neighbours);

/* How large a change is: a number's move as a share of its size, and 1 for any other. 0 for none. */
double ek_change_size(const ek_value *from, const ek_value *to);

#endif
