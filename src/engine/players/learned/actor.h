/* An observer and the networks that play its sides. Live play, training and tests of strength all build on it. */
#ifndef EK_LEARNED_ACTOR_H
#define EK_LEARNED_ACTOR_H

#include "engine/players/learned/features/observer.h"
#include "engine/players/learned/network/network.h"
#include "engine/players/player.h"

/* One thread at a time. */
typedef struct {
    learned_observer observer;
    const learned_vectors *vectors;
    const learned_network *networks[EK_MAX_SIDES]; /* borrowed; NULL plays at random */
    learned_term *terms;
    float *outputs;
    size_t term_capacity, output_capacity;
} learned_actor;

/* Into zeros. `sides` has a bit for each side that a network may play. Close it even after a failure. */
bool learned_actor_open(learned_actor *actor, const learned_schema *schema, unsigned sides, ek_error *error);
void learned_actor_close(learned_actor *actor);

/* The network's outputs for what the observer has just described, valid until the next call; NULL without memory. */
float *learned_actor_outputs(learned_actor *actor, const learned_network *network, ek_error *error);

/* For an agent that starts with an actor. It has no `open` or `close`. */
extern const ek_agent_type learned_actor_type;

/* Its members. */
bool learned_actor_start_game(void *actor, size_t replica, bool resumed, ek_error *error);
bool learned_actor_see_turn(void *actor, ek_instance *instance, ek_error *error);
bool learned_actor_see_choice(void *actor, const ek_decision *decision, size_t pick, ek_error *error);
void learned_actor_see_roll(void *actor, uint64_t faces, uint64_t result);
bool learned_actor_choose(void *actor, const ek_choice *choice, size_t *pick, ek_error *error);

#endif
