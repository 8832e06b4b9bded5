#include "study/chances/survey.h"

#include <math.h>

enum { MOST_GAMES = 200, SHARE_OF_BUDGET = 50 };

bool ek_take_survey(const ek_trial *trial, uint64_t max_turns, double turns, ek_survey *survey, const ek_budget *budget,
                    ek_error *error) {
    ek_lineup lineup = ek_lineup_with_stand_ins(&trial->lineup);
    ek_players players = ek_trial_players(trial);
    players.lineup = &lineup;
    ek_match *match = ek_match_new(&players, max_turns, budget, error);
    bool fine = match != NULL;
    uint64_t games = 0;
    *survey = (ek_survey){0};
    const ek_game *game = trial->setup->game;
    if (fine && game->turn_work != NULL) fine = game->turn_work(trial->setup, &survey->instructions, budget, error);
    turns = fmin(turns, ek_affordable_turns(game, survey) / SHARE_OF_BUDGET);
    for (; fine && games < MOST_GAMES && survey->turns < turns; games++) {
        ek_ending ending;
        ek_match_use_replica(match, games % ek_lineup_replicas(&lineup));
        fine = ek_match_play(match, ek_game_seed(trial->spec.seed, games), &ending, error) != EK_STEP_FAILED;
        survey->turns += (double)(ek_match_turns(match) - trial->setup->turns_before);
        survey->has_chance |= ek_match_rolls(match) > 0;
        for (size_t side = 0; side < EK_MAX_SIDES; side++)
            survey->choices[side] += (double)ek_match_decisions(match, side);
    }
    ek_match_free(match);
    survey->turns /= fmax(1, (double)games);
    for (size_t side = 0; side < EK_MAX_SIDES; side++) survey->choices[side] /= fmax(1, (double)games);
    return fine;
}

double ek_affordable_turns(const ek_game *game, const ek_survey *survey) {
    static const double usual_instructions = 60; /* in a turn of a small script */
    if (!game->traits.has_slow_turns) return game->playout != NULL ? 1e8 : 5e7;
    return 8e6 / fmax(1, survey->instructions / usual_instructions);
}

double ek_game_cost(const ek_survey *survey, const ek_lineup *lineup) {
    double cost = survey->turns + 1;
    for (size_t side = 0; side < EK_MAX_SIDES; side++)
        cost += survey->choices[side] * ek_lineup_choice_cost(lineup, side, survey->turns);
    return cost;
}

void ek_code_survey(ek_codec *codec, ek_survey *survey) {
    survey->turns = ek_code_real(codec, survey->turns);
    survey->instructions = ek_code_real(codec, survey->instructions);
    survey->has_chance = ek_code_flag(codec, survey->has_chance);
    for (size_t side = 0; side < EK_MAX_SIDES; side++)
        survey->choices[side] = ek_code_real(codec, survey->choices[side]);
}

double ek_playout_cost(const ek_survey *survey, const ek_lineup *lineup) {
    return ek_game_cost(survey, lineup) / 2 + 2;
}
