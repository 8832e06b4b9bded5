#include "engine/players/learned/player.h"

#include <stdlib.h>

#include "base/text/text.h"
#include "engine/players/learned/actor.h"
#include "engine/players/learned/policy.h"

enum { MAX_GAMES = 100000000, TURNS_PER_CHOICE = 2 };

static bool parse_games(const char *text, const char *field, ek_strategy *strategy, ek_error *error) {
    return ek_parse_setting(text, 1, MAX_GAMES, &strategy->setting) ||
           ek_fail(error, EK_BAD_REQUEST, field,
                   "In learned:N, N is the number of games of training: a whole number from 1 to %s, not \"%.40s\".",
                   ek_grouped(MAX_GAMES).text, text);
}

static bool number(const ek_strategy *strategy, unsigned *games) {
    *games = strategy->setting;
    return *games > 0;
}

static bool offered(const ek_game *game) { return game->view != NULL; }

static bool refuses(const ek_game *game, const char *field, ek_error *why) {
    if (!game->traits.has_secrets || game->traits.has_views) return false;
    ek_fail(why, EK_NOT_APPLICABLE, field,
            "This game has hidden information, and learned would see it. Add a function view(state, side) that returns "
            "what that side can see.");
    return true;
}

static double choice_cost(const ek_strategy *strategy, double game_turns) {
    (void)strategy, (void)game_turns;
    return TURNS_PER_CHOICE;
}

typedef struct {
    learned_actor actor;
    const learned_model *model;
} agent;

static void close_agent(void *state) {
    learned_actor_close(state);
    free(state);
}

static void *open_agent(void *policy, const ek_setup *setup, const ek_lineup *lineup, const ek_budget *budget,
                        ek_error *error) {
    (void)setup, (void)lineup, (void)budget;
    agent *self = calloc(1, sizeof *self);
    if (self == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    self->model = learned_policy_model(policy);
    if (learned_actor_open(&self->actor, self->model->schema, learned_policy_sides(policy), error)) return self;
    close_agent(self);
    return NULL;
}

static bool start_game(void *state, size_t replica, bool resumed, ek_error *error) {
    agent *self = state;
    for (size_t side = 0; side < self->model->schema->sides; side++)
        self->actor.networks[side] = &self->model->replicas[replica % LEARNED_REPLICAS].network;
    return learned_actor_start_game(state, replica, resumed, error);
}

static const ek_agent_type agent_type = {
    .open = open_agent,
    .close = close_agent,
    .choose = learned_actor_choose,
    .start_game = start_game,
    .see_turn = learned_actor_see_turn,
    .see_choice = learned_actor_see_choice,
    .see_roll = learned_actor_see_roll,
};

const ek_player ek_learned_player = {
    .name = "learned",
    .parse = parse_games,
    .number = number,
    .offered = offered,
    .refuses = refuses,
    .play = EK_PLAY_SAMPLED,
    .ambition = 1,
    .why_inexact = "learns from sample games",
    .sees_whole_state = true,
    .replicas = LEARNED_REPLICAS,
    .choice_cost = choice_cost,
    .skill = 20,
    .ladders = EK_LADDER_ESTIMATED,
    .policy = &learned_policy_type,
    .agent = &agent_type,
};
