#include "engine/players/mcts/player.h"

#include "base/text/text.h"
#include "engine/players/mcts/mcts.h"
#include "engine/players/registry.h"
#include "engine/players/secrets.h"

enum { DEFAULT_PLAYOUTS = 1000, MAX_PLAYOUTS = 1000000, TURNS_TO_START_A_PLAYOUT = 6 };

static bool parse_playouts(const char *text, const char *field, ek_strategy *strategy, ek_error *error) {
    return ek_parse_setting(text, 1, MAX_PLAYOUTS, &strategy->setting) ||
           ek_fail(error, EK_BAD_REQUEST, field,
                   "In mcts:N, N is the number of games searched a move: a whole number from 1 to %s, not \"%.40s\".",
                   ek_grouped(MAX_PLAYOUTS).text, text);
}

static bool number(const ek_strategy *strategy, unsigned *playouts) {
    *playouts = strategy->setting;
    return *playouts != DEFAULT_PLAYOUTS;
}

static bool offered(const ek_game *game) { return game->traits.suits_search; }

static bool refuses(const ek_game *game, const char *field, ek_error *why) {
    if (!game->traits.has_views) return ek_refuses_secrets("mcts", game, field, why);
    ek_fail(why, EK_NOT_APPLICABLE, field,
            "mcts searches from the whole state, so it would see what this game's view hides. Use learned, or best "
            "where the game is small.");
    return true;
}

/* On average a choice has half the game still to come. */
static double choice_cost(const ek_strategy *strategy, double game_turns) {
    return strategy->setting * (game_turns / 2 + TURNS_TO_START_A_PLAYOUT);
}

static void *open_agent(void *policy, const ek_setup *setup, const ek_lineup *lineup, const ek_budget *budget,
                        ek_error *error) {
    (void)policy;
    return ek_mcts_new(setup, lineup, budget, error);
}

static void close_agent(void *agent) { ek_mcts_free(agent); }

static bool choose(void *agent, const ek_choice *choice, size_t *pick, ek_error *error) {
    ek_mcts_question question = {.moment = choice->moment,
                                 .side = choice->decision->side,
                                 .options = choice->decision->option_count,
                                 .playouts = choice->strategy->setting,
                                 .turns_left = choice->turns_left};
    return ek_mcts_pick(agent, &question, choice->random, pick, error);
}

static const ek_agent_type agent_type = {
    .open = open_agent, .close = close_agent, .choose = choose, .needs_moment = true};

const ek_player ek_mcts_player = {
    .name = "mcts",
    .default_setting = DEFAULT_PLAYOUTS,
    .parse = parse_playouts,
    .number = number,
    .offered = offered,
    .refuses = refuses,
    .play = EK_PLAY_SAMPLED,
    .ambition = 1,
    .why_inexact = "searches at random",
    .sees_whole_state = true,
    .choice_cost = choice_cost,
    .stand_in = &ek_random_player,
    .skill = 10,
    .ladders = EK_LADDER_ESTIMATED,
    .rung_settings = (const unsigned[]){1000, 300, 100, 30, 0},
    .agent = &agent_type,
};
