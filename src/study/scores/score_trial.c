#include "study/scores/score_trial.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text/text.h"
#include "engine/restrictions/filter.h"
#include "study/scores/solving.h"
#include "study/words.h"

enum { BLOCK_GAMES = 2 * EK_BATCHES, DEFAULT_GAMES = 400 * EK_BATCHES, SLOW_GAMES = 20 * EK_BATCHES };

/* A tally has a measure for each batch, whose values are outcomes, or those of the objective. Its first two outcomes
 * count the games that ended and those that did not. PLAYED_FOR counts those that had the objective's measure. */
enum { ENDED, UNFINISHED };
#define PLAYED_FOR "has objective"

/* By default an equilibrium's value is proven within a range of 0.001, and a share of the wins moves half as far. */
#define EQUILIBRIUM_BOUND 0.0005

typedef struct {
    char text[8];
} batch_name;

static batch_name name_of_batch(size_t batch) {
    batch_name name;
    snprintf(name.text, sizeof name.text, "b%u", (unsigned)batch % 100);
    return name;
}

/* NULL where the scores are shares of the wins. */
static const char *scored_measure(const ek_trial *trial) {
    return trial->type == &ek_score_trial ? trial->lineup.objective.measure : NULL;
}

static ek_scores *new_scores(ek_trial *trial) {
    ek_scores *scores = trial->result = ek_arena_alloc(&trial->arena, 1, sizeof *scores);
    if (scores == NULL) return NULL;
    scores->conditions = ek_conditions_of(trial->setup, &trial->lineup, &trial->arena);
    if (trial->spec.is_brief) scores->conditions.rules = ek_put_object(&trial->arena, NULL, NULL);
    scores->replicas = ek_lineup_replicas(&trial->lineup);
    return scores;
}

static bool finish(ek_trial *trial, unsigned notices, const ek_budget *budget, ek_error *error) {
    if (!ek_audit_scores(trial, notices, ek_put_object(&trial->arena, NULL, NULL), budget, error)) return false;
    ((ek_scores *)trial->result)->warnings = trial->warnings.first;
    return !(trial->arena.failed || trial->warnings.arena.failed) || ek_fail_memory(error);
}

static double mean_of(const ek_figures *figures, const char *name) {
    const ek_measure_figures *measure = ek_find_measure(figures, name);
    return measure != NULL ? measure->mean * measure->share : 0;
}

static double win_share(const ek_figures *figures, size_t side, size_t side_count) {
    double nobody = 1;
    for (size_t winner = 0; winner < side_count; winner++) nobody -= figures->outcomes[winner];
    return figures->outcomes[side] + (side_count > 1 ? fmax(nobody, 0) / (double)side_count : 0);
}

static bool fail_no_measure(const ek_trial *trial, ek_error *error) {
    return ek_fail(error, EK_BAD_REQUEST, ek_aim_field(trial->request), "No game had the measure \"%.80s\".",
                   trial->lineup.objective.measure);
}

static void warn_of_endless_games(ek_warnings *warnings, double share) {
    if (share <= 0) return;
    ek_bytes percent = {0};
    ek_add_percent(&percent, share);
    ek_warn(warnings, "unfinished",
            "In one trial %s of games can never end. Each counts as a game that nobody wins. Give the game a rule that "
            "ends them, such as a draw.",
            ek_keep_words(&warnings->arena, &percent));
}

static bool take_figures(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    const ek_objective *objective = &trial->lineup.objective;
    const ek_player *solver = ek_lineup_solver(trial->setup, &trial->lineup);
    size_t sides = trial->setup->side_count;
    ek_figures figures;
    if (!ek_trial_figures(trial, &figures, budget, error)) return false;
    if (objective->measure != NULL && !trial->spec.is_brief && ek_find_measure(&figures, objective->measure) == NULL)
        return fail_no_measure(trial, error);
    ek_scores *scores = new_scores(trial);
    if (scores == NULL) return ek_fail_memory(error);
    for (size_t side = 0; side < sides; side++)
        scores->means[side] = scored_measure(trial) == NULL
                                  ? win_share(&figures, side, sides)
                                  : ek_objective_sign(objective, side) * mean_of(&figures, objective->measure);
    scores->is_equilibrium = solver != NULL && strcmp(solver->method, "equilibrium") == 0;
    scores->error_bound = scored_measure(trial) != NULL ? figures.objective_bound : figures.error_bound;
    if (scores->is_equilibrium) scores->error_bound = fmax(scores->error_bound, EQUILIBRIUM_BOUND);
    scores->overruled = mean_of(&figures, EK_OVERRULED_PICKS);
    scores->has_usage = trial->spec.restriction != NULL && trial->spec.restriction->kind == EK_WATCH;
    if (scores->has_usage) scores->usage = ek_usage_from_figures(trial->setup, &figures);
    warn_of_endless_games(&trial->warnings, figures.unfinished);
    return finish(trial, 0, budget, error);
}

static bool start_playing(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    (void)budget, (void)error;
    trial->plays_live = true;
    trial->facts.kernel = EK_LIVE_KERNEL;
    trial->block_games = ek_lineup_slow_player(&trial->lineup) != NULL ? 1 : BLOCK_GAMES;
    return true;
}

static bool start(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    return ek_solve_or_prepare(trial, &(ek_solving_steps){.solved = take_figures, .unsolved = start_playing}, budget,
                               error);
}

static bool start_if_cheap(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    ek_solving_steps steps = {.must_be_cheap = true, .solved = take_figures, .unsolved = start_playing};
    return ek_solve_or_prepare(trial, &steps, budget, error);
}

static bool has_measure(const char *name, const ek_ending *ending, const ek_counters *counters) {
    for (size_t i = 0; i < ending->measure_count; i++)
        if (strcmp(ending->measures[i].name, name) == 0) return true;
    return strcmp(name, EK_TURNS) == 0 || ek_counters_find(counters, name) != NULL;
}

static void add_game(const ek_trial *trial, ek_match *match, const ek_ending *ending, uint64_t game, ek_tally *tally) {
    static const ek_ending none = {.outcome = EK_MAX_OUTCOMES};
    const char *measure = trial->lineup.objective.measure;
    const ek_counters *counters = ek_match_counters(match);
    tally->outcomes[ending != NULL ? ENDED : UNFINISHED]++;
    tally->notices |= ek_match_instance(match)->notices;
    tally->out_of_memory |= counters->out_of_memory;
    if (ending == NULL) ending = &none;
    int64_t value = scored_measure(trial) != NULL ? ek_game_measure(measure, ending, ek_match_turns(match), counters)
                                                  : (int64_t)ending->outcome;
    ek_tally_add_measure(tally, name_of_batch(game % EK_BATCHES).text, value, 1);
    if (measure != NULL && has_measure(measure, ending, counters)) ek_tally_add_measure(tally, PLAYED_FOR, 1, 1);
    int64_t overruled = ek_counters_value(counters, EK_OVERRULED_PICKS);
    if (overruled > 0) ek_tally_add_measure(tally, EK_OVERRULED_PICKS, overruled, 1);
}

static bool play(const ek_trial *trial, const ek_block *block, ek_tally *tallies, const ek_budget *budget,
                 ek_error *error) {
    ek_players players = ek_trial_players(trial);
    size_t replicas = ek_lineup_replicas(&trial->lineup);
    ek_match *match = ek_match_new(&players, block->max_turns, budget, error);
    bool fine = match != NULL;
    for (uint64_t game = block->first_game; fine && game < block->first_game + block->games; game++) {
        ek_ending ending;
        ek_match_use_replica(match, game % replicas);
        ek_step step = ek_match_play(match, ek_game_seed(block->seed, game), &ending, error);
        fine = step != EK_STEP_FAILED;
        if (fine) add_game(trial, match, step == EK_STEP_ENDED ? &ending : NULL, game, &tallies[game % replicas]);
    }
    ek_match_free(match);
    return fine;
}

static double total_of(const ek_trial *trial, const ek_measure_tally *batch, size_t side) {
    size_t sides = trial->setup->side_count;
    const ek_objective *objective = &trial->lineup.objective;
    if (scored_measure(trial) != NULL) return ek_objective_sign(objective, side) * (double)batch->sum;
    uint64_t shares = 0;
    for (const ek_bin *bin = batch->bins; bin < batch->bins + batch->bin_count; bin++)
        shares += bin->count * ek_win_shares((size_t)bin->value, side, sides);
    return (double)shares / (double)sides;
}

static void read_batches(const ek_trial *trial, const ek_tally *tally, ek_scores *scores) {
    for (size_t batch = 0; batch < EK_BATCHES; batch++) {
        const ek_measure_tally *games = ek_tally_find(tally, name_of_batch(batch).text);
        for (size_t side = 0; games != NULL && side < trial->setup->side_count; side++) {
            double total = total_of(trial, games, side);
            scores->batches[side * EK_BATCHES + batch] = total / (double)games->count;
            scores->means[side] += total / (double)scores->games;
        }
    }
    const ek_measure_tally *overruled = ek_tally_find(tally, EK_OVERRULED_PICKS);
    if (overruled != NULL) scores->overruled = (double)overruled->sum / (double)scores->games;
}

static bool take_tally(ek_trial *trial, const ek_tally *tally, const ek_budget *budget, ek_error *error) {
    if (!ek_tally_check(tally, error)) return false;
    if (trial->lineup.objective.measure != NULL && !trial->spec.is_brief && ek_tally_find(tally, PLAYED_FOR) == NULL)
        return fail_no_measure(trial, error);
    ek_scores *scores = new_scores(trial);
    if (scores == NULL) return ek_fail_memory(error);
    scores->games = ek_tally_games(tally);
    scores->batch_values = trial->setup->side_count * EK_BATCHES;
    scores->batches = ek_arena_alloc(&trial->arena, scores->batch_values, sizeof *scores->batches);
    if (scores->batches == NULL) return ek_fail_memory(error);
    read_batches(trial, tally, scores);
    if (tally->outcomes[UNFINISHED] > 0)
        ek_warn(&trial->warnings, "unfinished",
                "Some games had not ended after %s turns: %s of %s in one trial. Each counts as a game that nobody "
                "wins, with what it had counted so far. Raise max_turns, or give the rules a way to end.",
                ek_grouped(trial->max_turns).text, ek_grouped(tally->outcomes[UNFINISHED]).text,
                ek_grouped(scores->games).text);
    return finish(trial, tally->notices, budget, error);
}

static bool conclude(ek_trial *trial, const ek_sample *sample, const ek_budget *budget, ek_error *error) {
    ek_tally scratch = {0};
    bool taken = take_tally(trial, ek_sample_total(sample, &scratch), budget, error);
    ek_tally_free(&scratch);
    return taken;
}

static void code_result(ek_codec *codec, void *result) { ek_code_scores(codec, result); }

const ek_trial_type ek_score_trial = {
    .start = start, .play = play, .conclude = conclude, .result_size = sizeof(ek_scores), .code_result = code_result};

const ek_trial_type ek_win_share_trial = {
    .start = start, .play = play, .conclude = conclude, .result_size = sizeof(ek_scores), .code_result = code_result};

const ek_trial_type ek_cheap_win_share_trial = {.start = start_if_cheap,
                                                .play = play,
                                                .conclude = conclude,
                                                .result_size = sizeof(ek_scores),
                                                .code_result = code_result};

uint64_t ek_score_games(const ek_request *request, size_t trials, size_t figures, bool is_slow) {
    uint64_t most = request->games > 0 ? request->games : EK_MAX_GAMES;
    if (request->precision == 0 && request->games > 0) return request->games;
    double games = is_slow ? SLOW_GAMES : DEFAULT_GAMES;
    if (request->precision > 0) {
        /* At worst a game's score has a deviation of a half, and a margin covers the noise in judging that. */
        double confidence = 1 - (1 - request->confidence) / (double)figures;
        double half_width = 1.4 * ek_mean_interval(0, 0.5, EK_BATCHES, confidence).high * sqrt(EK_BATCHES);
        games = half_width * half_width / (request->precision * request->precision);
    }
    double batches = ceil(games / (double)trials / EK_BATCHES);
    return (uint64_t)fmin(batches * EK_BATCHES, (double)most);
}
