#include "engine/players/learned/chances.h"

#include <stdlib.h>

#include "engine/players/learned/network/softmax.h"
#include "engine/players/learned/training/survey.h"
#include "engine/players/learned/training/trainer.h"

enum { POSITIONS_PER_GAME = 32 }; /* neighbouring turns of a longer game say much the same */

static const float CHANCES_LAMBDA = 0.6F;
static const float CHANCES_RATE = 0.4F;

struct ek_learned_chances {
    learned_schema *schema;
    learned_replica replica;
    size_t seats; /* from which the game is read: every one where the sides play alike, and else the first */
};

struct ek_chances_reader {
    learned_actor actor;
    const ek_learned_chances *chances;
};

typedef struct {
    learned_trainer trainer;
    ek_learned_chances *chances;
    ek_match *match;
    uint64_t max_turns, turns; /* the latter over all games so far */
} onlooker;

static bool plays_alike(const ek_lineup *lineup, const learned_schema *schema) {
    const ek_strategy *first = lineup->sides;
    for (const ek_strategy *other = first + 1; other < first + schema->sides; other++)
        if (other->player != first->player || other->setting != first->setting || other->slips != first->slips ||
            other->own != first->own)
            return false;
    return schema->is_turned && !schema->is_unequal && lineup->restrictions == NULL;
}

static bool look(onlooker *self, ek_random *random, ek_error *error) {
    size_t seat = ek_random_below(random, self->chances->seats);
    return learned_observer_describe_position(&self->trainer.actor.observer, ek_match_instance(self->match), seat,
                                              error) &&
           learned_trainer_step(&self->trainer, seat, error) != NULL;
}

static bool watch_game(onlooker *self, uint64_t seed, uint64_t game, ek_error *error) {
    static const ek_objective the_win;
    learned_trainer *trainer = &self->trainer;
    uint64_t length = self->turns / (game + 1) + 1;
    ek_random random = ek_random_stream(seed, EK_STREAM_PLAYOUT, 0);
    ek_ending ending;
    ending.sharers = 0;
    learned_trainer_start_game(trainer, game);
    ek_step step = ek_match_begin(self->match, seed, &ending, error);
    for (uint64_t turn = 0; step == EK_STEP_PLAYING && ek_match_turns(self->match) < self->max_turns;
         turn++, self->turns++) {
        if ((turn == 0 || ek_random_below(&random, length) < POSITIONS_PER_GAME) && !look(self, &random, error))
            return false;
        step = ek_match_turn(self->match, &ending, error);
    }
    if (step == EK_STEP_FAILED) return learned_without_seed(error);
    learned_result result = learned_result_of(step == EK_STEP_ENDED ? &ending : NULL, self->chances->schema->sides);
    learned_lesson lesson = {self->chances->schema, &the_win, trainer->replica, trainer->actor.vectors,
                             .lambda = CHANCES_LAMBDA};
    return learned_trainer_end_game(trainer, &lesson, &result, game + 1 == trainer->schedule.games, error);
}

static bool train(ek_learned_chances *chances, const ek_players *players, uint64_t seed, uint64_t max_turns,
                  uint64_t games, const ek_budget *budget, ek_error *error) {
    onlooker self = {
        .chances = chances, .match = ek_match_new(players, max_turns, budget, error), .max_turns = max_turns};
    learned_schedule schedule = {.games = games, .seed = seed, .rate = CHANCES_RATE};
    bool fine =
        self.match != NULL && learned_trainer_open(&self.trainer, chances->schema, &chances->replica, schedule, error);
    size_t replicas = ek_lineup_replicas(players->lineup);
    for (uint64_t game = 0; fine && game < games; game++) {
        ek_match_use_replica(self.match, game % replicas);
        fine = watch_game(&self, ek_game_seed(seed, game), game, error);
    }
    ek_match_free(self.match);
    learned_trainer_close(&self.trainer);
    return fine;
}

ek_learned_chances *ek_learn_chances(const ek_players *players, uint64_t seed, uint64_t max_turns, uint64_t games,
                                     const ek_budget *budget, ek_error *error) {
    ek_learned_chances *chances = calloc(1, sizeof *chances);
    if (chances != NULL && learned_network_open(&chances->replica.network)) {
        ek_policy_request request = {.setup = players->setup, .lineup = players->lineup, .max_turns = max_turns};
        chances->schema = learned_survey(&request, games, budget, error);
    } else {
        ek_fail_memory(error);
    }
    if (chances != NULL && chances->schema != NULL) {
        chances->seats = plays_alike(players->lineup, chances->schema) ? chances->schema->sides : 1;
        if (train(chances, players, learned_seed(seed, SEEDS_OF_CHANCES, 0), max_turns, games, budget, error))
            return chances;
    }
    ek_learned_chances_free(chances);
    return NULL;
}

void ek_learned_chances_free(ek_learned_chances *chances) {
    if (chances == NULL) return;
    learned_schema_free(chances->schema);
    learned_replica_free(&chances->replica);
    free(chances);
}

ek_chances_reader *ek_chances_reader_new(const ek_learned_chances *chances, ek_error *error) {
    ek_chances_reader *reader = calloc(1, sizeof *reader);
    if (reader == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    reader->chances = chances;
    if (learned_actor_open(&reader->actor, chances->schema, 0, error)) return reader;
    ek_chances_reader_free(reader);
    return NULL;
}

void ek_chances_reader_free(ek_chances_reader *reader) {
    if (reader != NULL) learned_actor_close(&reader->actor);
    free(reader);
}

bool ek_read_chances(ek_chances_reader *reader, ek_instance *instance, double chances[EK_MAX_SIDES], ek_error *error) {
    const ek_learned_chances *learned = reader->chances;
    size_t sides = learned->schema->sides;
    for (size_t side = 0; side < EK_MAX_SIDES; side++) chances[side] = 0;
    for (size_t seat = 0; seat < learned->seats; seat++) {
        if (!learned_observer_describe_position(&reader->actor.observer, instance, seat, error)) return false;
        float *estimates = learned_actor_outputs(&reader->actor, &learned->replica.network, error);
        if (estimates == NULL) return false;
        learned_softmax(estimates, sides + 1, 1, estimates);
        for (size_t side = 0; side < sides; side++)
            chances[side] += estimates[learned_relative_seat(side, seat, sides)] / (double)learned->seats;
    }
    return true;
}
