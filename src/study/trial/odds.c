#include "study/trial/odds.h"

/* Exact chances are worth more than an exact row of a sweep, and are needed only a few times. */
enum { TIMES_CHEAP = 4, PLAYOUTS_BETWEEN_CHECKS = 16 };

ek_budget ek_odds_budget(const ek_trial *trial, const ek_budget *budget) {
    return trial->spec.method == EK_METHOD_AUTO ? ek_with_direct_limits(budget) : *budget;
}

bool ek_odds_explore(ek_trial *trial, unsigned uses, bool *fits, const ek_budget *budget, ek_error *error) {
    ek_method method = trial->spec.method;
    bool searches = ek_lineup_has(&trial->lineup, EK_MCTS);
    *fits = false;
    if (method == EK_METHOD_EXACT && searches)
        return ek_fail(error, EK_BAD_REQUEST, "strategy",
                       "mcts searches at random, so it has no exact chances. Use the method auto, or best.");
    if (method == EK_METHOD_SIMULATION || searches) return true;
    ek_budget allowed = ek_odds_budget(trial, budget);
    ek_chain_options options = {.uses = uses};
    if (method == EK_METHOD_AUTO && !ek_trial_needs_graph(trial)) {
        options = ek_cheap_options(trial->setup->game, uses);
        options.max_transitions *= TIMES_CHEAP;
        options.max_steps *= TIMES_CHEAP;
    }
    *fits = ek_trial_explore(trial, &options, &allowed, error);
    return *fits || (method == EK_METHOD_AUTO && error->code == EK_BEYOND_LIMIT);
}

bool ek_odds_prepare(ek_trial *trial, unsigned uses, ek_odds_source *source, const ek_budget *budget, ek_error *error) {
    const ek_prover *prover = trial->setup->game->prover;
    /* The graph's `best` may break ties otherwise than the game's own search, so its chances would be another game's.
     */
    if (prover != NULL && ek_trial_needs_policy(trial) && !ek_trial_needs_graph(trial)) {
        *source = prover->proves(trial->setup, &trial->lineup) ? EK_ODDS_CERTAIN : EK_ODDS_FROM_PLAYOUTS;
        return ek_trial_find_policy(trial, budget, error);
    }
    bool fits;
    if (!ek_odds_explore(trial, uses | EK_CHAIN_CHANCES, &fits, budget, error)) return false;
    *source = fits ? EK_ODDS_FROM_GRAPH : EK_ODDS_FROM_PLAYOUTS;
    return fits || ek_trial_find_policy(trial, budget, error);
}

bool ek_playouts_open(ek_playouts *playouts, const ek_trial *trial, bool searches, const ek_budget *budget,
                      ek_error *error) {
    *playouts = (ek_playouts){.trial = trial,
                              .budget = budget,
                              .lineup = searches ? trial->lineup : ek_without_searches(&trial->lineup),
                              .max_turns = ek_playout_max_turns(trial)};
    ek_players players = ek_trial_players(trial);
    players.lineup = &playouts->lineup;
    playouts->match = ek_match_new(&players, playouts->max_turns, budget, error);
    return playouts->match != NULL;
}

void ek_playouts_close(ek_playouts *playouts) {
    ek_match_free(playouts->match);
    ek_bytes_free(&playouts->state);
}

bool ek_playouts_start(ek_playouts *playouts, ek_match *live, uint64_t game_seed, ek_error *error) {
    playouts->turns = ek_match_turns(live);
    playouts->seed = ek_derived_seed(game_seed, EK_STREAM_PLAYOUT, playouts->turns);
    playouts->games = playouts->state.size = 0;
    for (size_t side = 0; side < EK_MAX_SIDES; side++) playouts->wins[side] = 0;
    return playouts->trial->setup->game->save(ek_match_instance(live), &playouts->state, error) &&
           (!playouts->state.failed || ek_fail_memory(error));
}

static bool is_all_random(const ek_lineup *lineup) {
    return !ek_lineup_has_policy(lineup) && !ek_lineup_has(lineup, EK_OWN) && !ek_lineup_has(lineup, EK_MCTS);
}

static ek_step play_out(ek_playouts *playouts, ek_ending *ending, ek_error *error) {
    const ek_game *game = playouts->trial->setup->game;
    uint64_t seed = ek_game_seed(playouts->seed, playouts->games), turns;
    if (!ek_match_resume(playouts->match, seed, &playouts->state, playouts->turns, error)) return EK_STEP_FAILED;
    if (game->playout == NULL || !is_all_random(&playouts->lineup)) {
        ek_step step = ek_match_finish(playouts->match, ending, error);
        if (step == EK_STEP_FAILED) error->has_seed = false; /* no replay starts in mid-game */
        return step;
    }
    ek_random random = ek_random_stream(seed, EK_STREAM_PLAYOUT, 0);
    ending->outcome = game->playout(ek_match_instance(playouts->match), &random, &turns);
    return playouts->turns + turns <= playouts->max_turns ? EK_STEP_ENDED : EK_STEP_PLAYING;
}

bool ek_playouts_extend(ek_playouts *playouts, uint64_t games, ek_error *error) {
    for (; playouts->games < games; playouts->games++) {
        if (playouts->games % PLAYOUTS_BETWEEN_CHECKS == 0 && !ek_budget_check(playouts->budget, error)) return false;
        ek_ending ending;
        ek_step step = play_out(playouts, &ending, error);
        if (step == EK_STEP_FAILED) return false;
        if (step == EK_STEP_ENDED && ending.outcome < playouts->trial->setup->side_count)
            playouts->wins[ending.outcome]++;
    }
    return true;
}
