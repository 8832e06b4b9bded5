#include "study/trial/diagnosis.h"

#include "base/text/text.h"

enum { TURNS_TO_SEARCH = 1000000, FEWEST_ENDLESS_GAMES = 50 }; /* the first is a second or two of Lua */

/* Plays until a game fails, or ends if `stops_at_an_ending`, or the turns are spent. Gives how the last one went. */
static ek_step play_games(const ek_diagnosis *games, bool stops_at_an_ending, uint64_t *played, const ek_budget *budget,
                          ek_error *error) {
    ek_match *match = ek_match_new(&games->players, games->max_turns, budget, error);
    ek_step step = match == NULL ? EK_STEP_FAILED : EK_STEP_PLAYING;
    for (uint64_t turns = 0;
         step != EK_STEP_FAILED && !(stops_at_an_ending && step == EK_STEP_ENDED) && turns < TURNS_TO_SEARCH;) {
        ek_ending ending;
        step = ek_match_play(match, ek_game_seed(games->seed, (*played)++), &ending, error);
        turns += ek_match_turns(match) + 1;
    }
    ek_match_free(match);
    return step;
}

bool ek_find_fault_seed(ek_diagnosis games, const ek_budget *budget, ek_error *error) {
    if (error->code != EK_BAD_SCRIPT || error->has_seed || error->line == 0) return false;
    bool is_replaced = ek_lineup_has_policy(games.players.lineup) || ek_lineup_sampler(games.players.lineup) != NULL;
    ek_lineup lineup = ek_lineup_unprepared(games.players.lineup);
    games.players = (ek_players){.setup = games.players.setup, .lineup = &lineup};
    ek_error met = {0};
    play_games(&games, false, &(uint64_t){0}, budget, &met);
    if (met.code == EK_CANCELLED || met.code == EK_BAD_SCRIPT) *error = met;
    if (met.code == EK_BAD_SCRIPT && is_replaced && !games.players.setup->choiceless)
        ek_error_append(error, " (The seed replays it under the strategy random.)");
    /* Random play asks for no view, so it cannot meet a fault in one. */
    bool skipped_views = is_replaced && games.players.setup->game->traits.has_views;
    if (met.code == EK_OK && !skipped_views)
        ek_error_append(error, " (This is too rare in play to find a seed for it.)");
    return false;
}

bool ek_check_that_games_end(ek_diagnosis games, const ek_budget *budget, ek_error *error) {
    if (games.max_turns > TURNS_TO_SEARCH / FEWEST_ENDLESS_GAMES) return true;
    uint64_t played = 0;
    ek_step step = play_games(&games, true, &played, budget, error);
    if (step != EK_STEP_PLAYING) return step == EK_STEP_ENDED;
    return ek_fail(
        error, EK_BAD_SCRIPT, "script",
        "No game ends: none of the first %s was over after %s turns. Check that turn returns a winner, as in "
        "return \"%s\", and that this can happen; or raise max_turns.",
        ek_grouped(played).text, ek_grouped(games.max_turns).text, games.players.setup->outcomes[0]);
}

bool ek_check_that_random_games_end(ek_diagnosis games, const ek_budget *budget, ek_error *error) {
    ek_lineup lineup = ek_lineup_unprepared(games.players.lineup);
    games.players = (ek_players){.setup = games.players.setup, .lineup = &lineup};
    return ek_check_that_games_end(games, budget, error);
}
