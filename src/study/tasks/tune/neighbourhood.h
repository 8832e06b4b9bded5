/* The rule sets near a given one, drawn from the game's rule declarations. A neighbour is one or two steps, and its
 * trial's id spells them out, so that another machine can tell the rules from the id alone. */
#ifndef EK_STUDY_TASKS_TUNE_NEIGHBOURHOOD_H
#define EK_STUDY_TASKS_TUNE_NEIGHBOURHOOD_H

#include "study/trial/trial.h"

/* A number moves by `offset` units. Any other rule takes its value number `offset`, from 1. No step has offset 0. */
typedef struct {
    size_t rule;
    int32_t offset;
} ek_rule_step;

typedef struct {
    const ek_game *game;
    const ek_value *rules; /* resolved: the centre */
} ek_neighbourhood;

enum { EK_NEIGHBOUR_ID_BITS = 60, EK_FARTHEST_OFFSET = (1 << 19) - 1 };

uint64_t ek_neighbour_id(ek_rule_step step);
uint64_t ek_neighbour_pair_id(ek_rule_step first, ek_rule_step second);

/* The one step of this neighbour, or a step with offset 0 if it has two. */
ek_rule_step ek_neighbour_step(uint64_t id);

/* Sets the spec's changes, in `arena`. False for an id that names no neighbour. */
bool ek_neighbour_changes(const ek_neighbourhood *around, uint64_t id, ek_arena *arena, ek_trial_spec *spec);

/* Whether the rule is a number that can move by any offset, so that a search may close in on a value. */
bool ek_rule_slides(const ek_neighbourhood *around, size_t rule);

/* The offset nearest to this one, on the way from 0, that the rule allows. */
int32_t ek_allowed_offset(const ek_neighbourhood *around, ek_rule_step step);

/* Appends the ids of the one-step neighbours to try first. */
void ek_first_neighbours(const ek_neighbourhood *around, ek_bytes *ids);

/* How large a change is: a number's move as a share of its size, and 1 for any other. 0 for none. */
double ek_change_size(const ek_value *from, const ek_value *to);

#endif
