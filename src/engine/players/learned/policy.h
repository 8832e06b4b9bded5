/* Training as a policy's stages: a survey, and then a part for each replica in every stage. A part works on a copy, so
 * one that fails leaves nothing changed. */
#ifndef EK_LEARNED_POLICY_H
#define EK_LEARNED_POLICY_H

#include "engine/players/learned/model.h"
#include "engine/players/player.h"

extern const ek_policy_type learned_policy_type;

/* Of a ready policy. */
const learned_model *learned_policy_model(const void *policy);
unsigned learned_policy_sides(const void *policy);

#endif
