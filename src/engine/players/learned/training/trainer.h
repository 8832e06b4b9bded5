/* Trains a replica's network on games that its caller plays: it keeps each step, learns from each result, and updates
 * the weights batch by batch. */
#ifndef EK_LEARNED_TRAINING_TRAINER_H
#define EK_LEARNED_TRAINING_TRAINER_H

#include "engine/players/learned/actor.h"
#include "engine/players/learned/training/lesson.h"

typedef struct {
    uint64_t games; /* in the whole training */
    uint64_t seed;  /* of the first weights */
    float rate;     /* of learning, where 1 is the usual */
    bool is_refresher;
    bool keeps_recent_mean; /* from the start, and not only for the finished network */
} learned_schedule;

/* One thread at a time. */
typedef struct {
    learned_actor actor;
    learned_replica *replica;
    learned_schedule schedule;
    uint64_t game;
    float progress; /* from 0 to 1 */
    learned_episode episode;
    learned_optimiser optimiser;
    learned_batch batch;
} learned_trainer;

/* Into zeros. It borrows the schema and the replica. Close it even after a failure. */
bool learned_trainer_open(learned_trainer *trainer, const learned_schema *schema, learned_replica *replica,
                          learned_schedule schedule, ek_error *error);
void learned_trainer_close(learned_trainer *trainer);

void learned_trainer_start_game(learned_trainer *trainer, uint64_t game);

/* Runs the network on what the observer has described with estimates, and keeps that as a step. */
learned_step *learned_trainer_step(learned_trainer *trainer, size_t seat, ek_error *error);

/* `ends_batch` leaves nothing behind in the trainer, so that another can carry on. After the schedule's last game, the
 * replica's network is the finished one. */
bool learned_trainer_end_game(learned_trainer *trainer, const learned_lesson *lesson, const learned_result *result,
                              bool ends_batch, ek_error *error);

#endif
