#include "study/tasks/impact/survey.h"

#include "study/scores/solving.h"
#include "study/tasks/impact/selection.h"
#include "study/words.h"

enum { GAMES = 4000, SLOW_GAMES = 100, MOST_TURNS = 1000000, RANDOM_GAMES = 2000, MOST_RANDOM_TURNS = 20000 };

/* Good play may never meet an option that still matters, since the other side steers clear of it. So random play is
 * asked as well, for which options there are and who can be offered them. */
static bool take_censuses(ek_trial *trial, bool is_slow, ek_census *played, ek_census *at_random,
                          const ek_budget *budget, ek_error *error) {
    ek_players players = ek_trial_players(trial);
    uint64_t games = trial->request->games > 0 ? trial->request->games : is_slow ? SLOW_GAMES : GAMES;
    ek_census_request request = {{.seed = trial->spec.seed, .games = games, .max_turns = trial->max_turns},
                                 MOST_TURNS,
                                 trial->request->confidence};
    if (!ek_take_census(&players, &request, &trial->arena, played, budget, error)) return false;
    ek_lineup lineup = {.restrictions = trial->lineup.restrictions};
    players = (ek_players){.setup = trial->setup, .lineup = &lineup};
    request = (ek_census_request){{.games = RANDOM_GAMES, .max_turns = MOST_RANDOM_TURNS}, MOST_RANDOM_TURNS, 0.95};
    *at_random = (ek_census){0};
    if (ek_take_census(&players, &request, &trial->arena, at_random, budget, error)) return true;
    *at_random = (ek_census){0};
    return error->code == EK_BAD_SCRIPT; /* a fault that the request's own strategies do not meet */
}

static const char *describe_play(ek_trial *trial) {
    ek_bytes words = {0};
    ek_add_assumed_play(&words, trial->setup, &trial->lineup, trial->setup->choosers & ~trial->setup->idle_sides);
    ek_preparation_describe(trial->players, &words);
    return ek_keep_words(&trial->arena, &words);
}

static bool survey(ek_trial *trial, bool is_solved, const ek_budget *budget, ek_error *error) {
    ek_option_survey *result = trial->result = ek_arena_alloc(&trial->arena, 1, sizeof *result);
    ek_value *details = ek_put_object(&trial->arena, NULL, NULL);
    if (result == NULL) return ek_fail_memory(error);
    *result = (ek_option_survey){.is_solved = is_solved,
                                 .is_slow = ek_lineup_slow_player(&trial->lineup) != NULL,
                                 .assumptions = describe_play(trial),
                                 .details = details};
    ek_census played, at_random;
    ek_selection selection;
    if (!take_censuses(trial, result->is_slow, &played, &at_random, budget, error) ||
        !ek_select_options(trial->request, &played, &at_random, &trial->arena, &selection, error) ||
        !ek_audit_scores(trial, 0, details, budget, error))
        return false;
    result->options = selection.options;
    result->option_count = selection.count;
    result->left_out = selection.left_out;
    result->has_more = played.incomplete || at_random.incomplete;
    result->warnings = trial->warnings.first;
    return !trial->arena.failed || ek_fail_memory(error);
}

static bool survey_solved(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    return survey(trial, true, budget, error);
}

static bool survey_unsolved(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    return survey(trial, false, budget, error);
}

static bool start(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    return ek_solve_or_prepare(trial, &(ek_solving_steps){false, true, survey_solved, survey_unsolved}, budget, error);
}

static bool start_if_cheap(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    return ek_solve_or_prepare(trial, &(ek_solving_steps){true, true, survey_solved, survey_unsolved}, budget, error);
}

static void code_result(ek_codec *codec, void *result) {
    ek_option_survey *found = result;
    found->is_solved = ek_code_flag(codec, found->is_solved);
    found->is_slow = ek_code_flag(codec, found->is_slow);
    found->options = ek_code_array(codec, found->options, &found->option_count, sizeof *found->options);
    for (size_t i = 0; i < found->option_count; i++) {
        ek_option_usage *option = &found->options[i];
        option->tag = ek_code_text(codec, option->tag);
        option->name = ek_code_text(codec, option->name);
        option->sides = ek_code_below(codec, option->sides, 1U << EK_MAX_SIDES);
        ek_code_usage(codec, &option->usage);
    }
    found->left_out = ek_code_count(codec, found->left_out);
    found->has_more = ek_code_flag(codec, found->has_more);
    found->assumptions = ek_code_text(codec, found->assumptions);
    found->details = ek_code_value(codec, found->details);
    found->warnings = ek_code_warnings(codec, found->warnings);
}

const ek_trial_type ek_survey_trial = {
    .start = start, .result_size = sizeof(ek_option_survey), .code_result = code_result};

const ek_trial_type ek_cheap_survey_trial = {
    .start = start_if_cheap, .result_size = sizeof(ek_option_survey), .code_result = code_result};
