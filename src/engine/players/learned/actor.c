#include "engine/players/learned/actor.h"

#include <stdlib.h>

#include "engine/players/learned/network/softmax.h"

/* Where nothing is secret there is no need to mix, so play leans further to the best option than training did. It stops
 * short of always taking it, which would repeat one game for ever where there are no dice. */
static const float OPEN_SHARPNESS = 4;

static const float VIEW_SHARPNESS = 6;

static float sharpness(const learned_schema *schema) {
    return learned_seeks_equilibrium(schema) ? 1 : schema->has_views ? VIEW_SHARPNESS : OPEN_SHARPNESS;
}

bool learned_actor_open(learned_actor *actor, const learned_schema *schema, unsigned sides, ek_error *error) {
    actor->vectors = learned_best_vectors();
    return learned_observer_open(&actor->observer, schema, sides, error);
}

void learned_actor_close(learned_actor *actor) {
    learned_observer_close(&actor->observer);
    free(actor->terms);
    free(actor->outputs);
}

static bool reserve(learned_actor *actor) {
    const learned_observer *observer = &actor->observer;
    if (observer->encoder.count <= actor->term_capacity && observer->outputs <= actor->output_capacity) return true;
    free(actor->terms);
    free(actor->outputs);
    actor->terms = malloc(observer->encoder.capacity * sizeof *actor->terms);
    actor->outputs = malloc(observer->output_capacity * sizeof *actor->outputs);
    actor->term_capacity = actor->terms != NULL ? observer->encoder.capacity : 0;
    actor->output_capacity = actor->outputs != NULL ? observer->output_capacity : 0;
    return actor->terms != NULL && actor->outputs != NULL;
}

float *learned_actor_outputs(learned_actor *actor, const learned_network *network, ek_error *error) {
    const learned_observer *observer = &actor->observer;
    if (!reserve(actor)) {
        ek_fail_memory(error);
        return NULL;
    }
    learned_network_look_up(network, observer->encoder.features, observer->encoder.count, actor->terms);
    learned_row hidden;
    actor->vectors->forward(network->weights, &(learned_example){actor->terms, observer->bounds, observer->outputs},
                            &hidden, actor->outputs);
    return actor->outputs;
}

bool learned_actor_start_game(void *actor, size_t replica, bool resumed, ek_error *error) {
    (void)replica, (void)resumed, (void)error;
    learned_observer_start_game(&((learned_actor *)actor)->observer);
    return true;
}

bool learned_actor_see_turn(void *actor, ek_instance *instance, ek_error *error) {
    return learned_observer_see_turn(&((learned_actor *)actor)->observer, instance, error);
}

bool learned_actor_see_choice(void *actor, const ek_decision *decision, size_t pick, ek_error *error) {
    return learned_observer_see_choice(&((learned_actor *)actor)->observer, decision, pick, error);
}

void learned_actor_see_roll(void *actor, uint64_t faces, uint64_t result) {
    learned_turn_log_roll(&((learned_actor *)actor)->observer.turn, faces, result);
}

bool learned_actor_choose(void *agent, const ek_choice *choice, size_t *pick, ek_error *error) {
    learned_actor *actor = agent;
    const ek_decision *decision = choice->decision;
    const learned_network *network = actor->networks[decision->side];
    if (network == NULL) {
        *pick = ek_random_below(choice->random, decision->option_count);
        return true;
    }
    if (!learned_observer_describe(&actor->observer, decision, false, error)) return false;
    float *logits = learned_actor_outputs(actor, network, error);
    if (logits == NULL) return false;
    learned_softmax(logits, decision->option_count, sharpness(actor->observer.encoder.schema), logits);
    *pick = learned_sample(logits, decision->option_count, choice->random);
    return true;
}

const ek_agent_type learned_actor_type = {
    .choose = learned_actor_choose,
    .start_game = learned_actor_start_game,
    .see_turn = learned_actor_see_turn,
    .see_choice = learned_actor_see_choice,
    .see_roll = learned_actor_see_roll,
};
