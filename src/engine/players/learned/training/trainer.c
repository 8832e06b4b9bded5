#include "engine/players/learned/training/trainer.h"

#include <math.h>

#include "engine/players/learned/network/softmax.h"

/* The mean network is brought up to date at each of so many ticks of training. */
enum { MIN_UPDATES = 1000, TICKS = 200, FIRST_TICK_OF_MEAN = 120 };

/* The optimiser learns from the differences within a batch, so one needs several games. */
enum { MIN_BATCH_GAMES = 3, MIN_BATCH_STEPS = 8 };

static const float BATCH_STEPS = 256;
static const float INPUT_RATE = 0.04F;
static const float OUTPUT_RATE = 0.0035F;
static const float RATE_DECAY = 0.9F; /* the share of the rates that is gone by the end */
static const float INPUT_SPREAD = 0.3F;
static const float OUTPUT_SPREAD = 0.15F;
static const float RECENT_SHARE = 0.3F;

bool learned_trainer_open(learned_trainer *trainer, const learned_schema *schema, learned_replica *replica,
                          learned_schedule schedule, ek_error *error) {
    trainer->replica = replica;
    trainer->schedule = schedule;
    return learned_actor_open(&trainer->actor, schema, ~0U, error);
}

void learned_trainer_close(learned_trainer *trainer) {
    learned_actor_close(&trainer->actor);
    learned_episode_free(&trainer->episode);
    learned_optimiser_free(&trainer->optimiser);
}

void learned_trainer_start_game(learned_trainer *trainer, uint64_t game) {
    trainer->game = game;
    trainer->progress = (float)game / (float)trainer->schedule.games;
    learned_episode_clear(&trainer->episode);
}

static const learned_schema *schema_of(const learned_trainer *trainer) {
    return trainer->actor.observer.encoder.schema;
}

/* A large view adds up many rows, so each has to be smaller and move less. */
static float input_size(const learned_trainer *trainer) {
    return sqrtf(20 / (schema_of(trainer)->nodes_per_view + 10));
}

/* Random weights tell the hidden units apart. Later on they would only disturb what has been learned. */
static bool add_rows(learned_trainer *trainer, learned_term *terms) {
    const learned_observer *observer = &trainer->actor.observer;
    const learned_feature *features = observer->encoder.features;
    learned_network *network = &trainer->replica->network;
    size_t inputs = observer->bounds[0], rest = observer->encoder.count - inputs;
    uint64_t seed = trainer->schedule.seed;
    float spread = !trainer->schedule.is_refresher && trainer->progress < 0.02F ? 1 : 0;
    return learned_network_grow(network, features, inputs, seed, spread * INPUT_SPREAD * input_size(trainer), terms) &&
           learned_network_grow(network, features + inputs, rest, seed, spread * OUTPUT_SPREAD, terms + inputs);
}

learned_step *learned_trainer_step(learned_trainer *trainer, size_t seat, ek_error *error) {
    const learned_observer *observer = &trainer->actor.observer;
    const learned_network *network = &trainer->replica->network;
    learned_episode *episode = &trainer->episode;
    learned_step *step = learned_episode_add(episode, observer->bounds, observer->outputs);
    learned_term *terms = step != NULL ? episode->terms + step->first_term : NULL;
    if (step == NULL ||
        (!learned_network_look_up(network, observer->encoder.features, observer->encoder.count, terms) &&
         !add_rows(trainer, terms))) {
        ek_fail_memory(error);
        return NULL;
    }
    step->options = observer->options;
    step->seat = seat;
    step->is_detour = false;
    step->points = 0;
    float *outputs = episode->outputs + step->first_output, *chances = episode->chances + step->first_output;
    learned_example example = learned_episode_example(episode, step);
    trainer->actor.vectors->forward(network->weights, &example, &step->hidden, outputs);
    if (step->options > 0) learned_softmax(outputs, step->options, 1, chances);
    learned_softmax(outputs + step->options, schema_of(trainer)->sides + 1, 1, chances + step->options);
    return step;
}

static void update_scales(learned_scales *scales, const learned_batch *batch) {
    double count = (double)batch->steps, even = 1 / (double)++scales->batches;
    /* Estimates of points are made in these units, so those must drift more slowly than the network learns. */
    double rate = even > 0.02 ? even : 0.02, slow_rate = even > 0.002 ? even : 0.002;
    scales->advantage_square += rate * (batch->advantage_square / count - scales->advantage_square);
    scales->points += slow_rate * (batch->points / count - scales->points);
    scales->points_square += slow_rate * (batch->points_square / count - scales->points_square);
}

static void update(learned_trainer *trainer) {
    learned_replica *replica = trainer->replica;
    if (trainer->batch.steps > 0) {
        float rate = trainer->schedule.rate * (1 - RATE_DECAY * trainer->progress);
        update_scales(&replica->scales, &trainer->batch);
        learned_optimiser_step(&trainer->optimiser, &replica->network, trainer->actor.vectors,
                               rate * INPUT_RATE * input_size(trainer), rate * OUTPUT_RATE, replica->scales.batches);
    }
    trainer->batch = (learned_batch){0};
}

/* The finished network is a mean of the later ones, the latest counting most. That takes out the noise of the last
 * steps, and any circling round an equilibrium. */
static bool update_mean(learned_trainer *trainer) {
    learned_replica *replica = trainer->replica;
    uint64_t tick = (trainer->game + 1) * TICKS / trainer->schedule.games;
    bool is_recent = trainer->schedule.keeps_recent_mean;
    if (tick <= replica->scales.tick || (tick < FIRST_TICK_OF_MEAN && !is_recent)) return true;
    replica->scales.tick = tick;
    float share = tick > FIRST_TICK_OF_MEAN ? 2 / (float)(tick - FIRST_TICK_OF_MEAN + 2) : 1;
    if (is_recent && share > RECENT_SHARE) share = RECENT_SHARE;
    if (!learned_network_blend(&replica->mean, &replica->network, share)) return false;
    if (tick < TICKS) return true;
    learned_network_free(&replica->network);
    replica->network = replica->mean;
    replica->mean = (learned_network){0};
    return true;
}

bool learned_trainer_end_game(learned_trainer *trainer, const learned_lesson *lesson, const learned_result *result,
                              bool ends_batch, ek_error *error) {
    if (!learned_optimiser_fit(&trainer->optimiser, &trainer->replica->network)) return ek_fail_memory(error);
    trainer->replica->scales.is_contested |= result->is_contested;
    learned_learn(lesson, &trainer->episode, result, &trainer->optimiser, &trainer->batch);
    bool is_full =
        (float)trainer->batch.steps >= BATCH_STEPS || trainer->batch.games * MIN_UPDATES >= trainer->schedule.games;
    if (!ends_batch && (!is_full || trainer->batch.games < MIN_BATCH_GAMES || trainer->batch.steps < MIN_BATCH_STEPS))
        return true;
    update(trainer);
    return update_mean(trainer) || ek_fail_memory(error);
}
