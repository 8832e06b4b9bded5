#include "study/trial/survey.h"

#include <math.h>

enum { MOST_GAMES = 200 };

ek_lineup ek_without_searches(const ek_lineup *lineup) {
    ek_lineup cheap = *lineup;
    for (size_t side = 0; side < EK_MAX_SIDES; side++)
        if (cheap.sides[side].kind == EK_MCTS) cheap.sides[side] = (ek_strategy){.kind = EK_RANDOM};
    return cheap;
}

uint64_t ek_playout_max_turns(const ek_trial *trial) {
    uint64_t usual = trial->setup->game->max_turns;
    return trial->request->task == EK_TASK_REPLAY && trial->max_turns < usual ? usual : trial->max_turns;
}

bool ek_take_survey(const ek_trial *trial, double turns, ek_survey *survey, const ek_budget *budget, ek_error *error) {
    ek_lineup lineup = ek_without_searches(&trial->lineup);
    ek_players players = ek_trial_players(trial);
    players.lineup = &lineup;
    ek_match *match = ek_match_new(&players, ek_playout_max_turns(trial), budget, error);
    bool fine = match != NULL;
    uint64_t games = 0;
    *survey = (ek_survey){0};
    for (; fine && games < MOST_GAMES && survey->turns < turns; games++) {
        ek_ending ending;
        fine = ek_match_play(match, ek_game_seed(trial->spec.seed, games), &ending, error) != EK_STEP_FAILED;
        survey->turns += (double)(ek_match_turns(match) - trial->setup->turns_before);
        for (size_t side = 0; side < EK_MAX_SIDES; side++)
            survey->choices[side] += (double)ek_match_decisions(match, side);
    }
    ek_match_free(match);
    survey->turns /= fmax(1, (double)games);
    for (size_t side = 0; side < EK_MAX_SIDES; side++) survey->choices[side] /= fmax(1, (double)games);
    return fine;
}

double ek_affordable_turns(const ek_game *game) {
    return game->traits.has_slow_turns ? 8e6 : game->playout ? 1e8 : 5e7;
}

double ek_game_cost(const ek_survey *survey, const ek_lineup *lineup) {
    static const double turns_to_start_a_playout = 6;
    double cost = survey->turns + 1;
    for (size_t side = 0; side < EK_MAX_SIDES; side++)
        if (lineup->sides[side].kind == EK_MCTS)
            cost +=
                survey->choices[side] * lineup->sides[side].playouts * (survey->turns / 2 + turns_to_start_a_playout);
    return cost;
}

double ek_playout_cost(const ek_survey *survey, const ek_lineup *lineup) {
    return ek_game_cost(survey, lineup) / 2 + 2;
}
