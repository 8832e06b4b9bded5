#include "study/chances/learned_odds.h"

#include <math.h>

#include "study/chances/odds.h"
#include "study/trial/method.h"

enum { FEWEST_GAMES = 16, MOST_GAMES = 20000, CHECKED_POSITIONS = 32, FEWEST_PLAYOUTS = 4, MOST_PLAYOUTS = 256 };

/* The playouts cannot show a smaller error; and where there can be none, this is a usual one. */
static const double least_error = 0.015, usual_error = 0.05;

bool ek_can_learn_odds(const ek_trial *trial) {
    return trial->setup->game->view != NULL && ek_lineup_slow_player(&trial->lineup) == NULL;
}

static bool has_players_who_remember(const ek_trial *trial) {
    return trial->setup->game->traits.has_views && ek_trial_needs_policy(trial);
}

bool ek_must_learn_odds(const ek_trial *trial) {
    return ek_can_learn_odds(trial) && (has_players_who_remember(trial) || ek_lineup_replicas(&trial->lineup) > 1);
}

uint64_t ek_games_to_learn_from(const ek_trial *trial, const ek_survey *survey) {
    double games = 2 * ek_affordable_turns(trial->setup->game, survey) / ek_game_cost(survey, &trial->lineup);
    return (uint64_t)fmax(FEWEST_GAMES, fmin(games, MOST_GAMES));
}

typedef struct {
    const ek_trial *trial;
    uint64_t playouts_each;
    ek_match *match;
    ek_chances_reader *reader;
    ek_playouts playouts;
    ek_odds_quality *quality;
    double squares, comparisons;
} check;

/* The playouts' own noise is taken off, so that on average this adds the square of the true distance. */
static bool compare_with_playouts(check *self, uint64_t seed, const double *chances, ek_error *error) {
    if (!ek_playouts_start(&self->playouts, self->match, seed, error) ||
        !ek_playouts_extend(&self->playouts, self->playouts_each, error))
        return false;
    for (size_t side = 0; side < self->trial->setup->side_count; side++) {
        double found = ek_playouts_chance(&self->playouts, side), miss = chances[side] - found;
        self->squares += miss * miss - found * (1 - found) / (double)(self->playouts_each - 1);
        self->comparisons++;
    }
    return true;
}

static void add_to_bins(check *self, const double *chances, size_t outcome) {
    for (size_t side = 0; side < self->trial->setup->side_count; side++) {
        size_t bin = (size_t)fmin(fmax(chances[side] * EK_CALIBRATION_BINS, 0), EK_CALIBRATION_BINS - 1);
        self->quality->bins[bin].count++;
        self->quality->bins[bin].predicted += chances[side];
        self->quality->bins[bin].observed += side == outcome;
    }
}

/* The game is played once for its length and its outcome, and again for its chances. `where` is the share of the way
 * through it at which to compare with playouts, or -1. */
static bool check_game(check *self, uint64_t seed, double where, ek_error *error) {
    ek_ending ending;
    ek_step step = ek_match_play(self->match, seed, &ending, error);
    if (step == EK_STEP_FAILED) return false;
    size_t outcome = step == EK_STEP_ENDED ? ending.outcome : EK_MAX_OUTCOMES;
    uint64_t turns = ek_match_turns(self->match) - self->trial->setup->turns_before;
    if (ek_match_begin(self->match, seed, &ending, error) == EK_STEP_FAILED) return false;
    for (uint64_t turn = 0; turn < turns; turn++) {
        double chances[EK_MAX_SIDES];
        if (!ek_read_chances(self->reader, ek_match_instance(self->match), chances, error)) return false;
        add_to_bins(self, chances, outcome);
        if (where >= 0 && turn == (uint64_t)(where * (double)turns) &&
            !compare_with_playouts(self, seed, chances, error))
            return false;
        if (ek_match_turn(self->match, &ending, error) == EK_STEP_FAILED) return false;
    }
    return true;
}

static bool check_games(check *self, uint64_t games, ek_error *error) {
    uint64_t seed = ek_derived_seed(self->trial->spec.seed, EK_STREAM_RECHECK, UINT64_MAX);
    uint64_t compared = has_players_who_remember(self->trial) ? 0
                        : games < CHECKED_POSITIONS           ? games
                                                              : CHECKED_POSITIONS;
    size_t replicas = ek_lineup_replicas(&self->trial->lineup);
    for (uint64_t game = 0; game < games; game++) {
        ek_match_use_replica(self->match, game % replicas);
        ek_match_use_replica(self->playouts.match, game % replicas);
        double where = game < compared ? ((double)game + 0.5) / (double)compared : -1;
        if (!check_game(self, ek_game_seed(seed, game), where, error)) return false;
    }
    ek_odds_quality *quality = self->quality;
    for (size_t bin = 0; bin < EK_CALIBRATION_BINS; bin++) {
        quality->bins[bin].predicted /= fmax(1, (double)quality->bins[bin].count);
        quality->bins[bin].observed /= fmax(1, (double)quality->bins[bin].count);
    }
    double measured = self->comparisons > 0 ? sqrt(fmax(0, self->squares / self->comparisons)) : usual_error;
    quality->error = fmax(least_error, measured);
    return true;
}

ek_learned_chances *ek_learn_odds(const ek_trial *trial, uint64_t max_turns, uint64_t games, ek_odds_quality *quality,
                                  const ek_budget *budget, ek_error *error) {
    ek_players players = ek_trial_players(trial);
    ek_learned_chances *chances = ek_learn_chances(&players, trial->spec.seed, max_turns, games, budget, error);
    if (chances == NULL) return NULL;
    *quality = (ek_odds_quality){.games = games};
    check self = {.trial = trial,
                  .playouts_each = (uint64_t)fmax(FEWEST_PLAYOUTS, fmin((double)games / 50, MOST_PLAYOUTS)),
                  .match = ek_match_new(&players, max_turns, budget, error),
                  .quality = quality};
    if (self.match != NULL) self.reader = ek_chances_reader_new(chances, error);
    bool checked = self.reader != NULL && ek_playouts_open(&self.playouts, trial, max_turns, true, budget, error) &&
                   check_games(&self, games / 10 + 1, error);
    ek_playouts_close(&self.playouts);
    ek_chances_reader_free(self.reader);
    ek_match_free(self.match);
    if (checked) return chances;
    ek_learned_chances_free(chances);
    return NULL;
}

double ek_calibration_error(const ek_odds_quality *quality) {
    double count = 0, distance = 0;
    for (size_t bin = 0; bin < EK_CALIBRATION_BINS; bin++) {
        count += (double)quality->bins[bin].count;
        distance += (double)quality->bins[bin].count * fabs(quality->bins[bin].predicted - quality->bins[bin].observed);
    }
    return distance / fmax(1, count);
}

void ek_put_calibration(ek_arena *arena, ek_value *parent, const ek_odds_quality *quality) {
    ek_value *calibration = ek_put_object(arena, parent, "calibration");
    ek_put_integer(arena, calibration, "learned_from", (int64_t)quality->games);
    ek_put_real(arena, calibration, "error", ek_calibration_error(quality));
    ek_put_real(arena, calibration, "typical_miss", quality->error);
    ek_value *bins = ek_put_list(arena, calibration, "bins");
    for (size_t bin = 0; bin < EK_CALIBRATION_BINS; bin++) {
        if (quality->bins[bin].count == 0) continue;
        ek_value *item = ek_put_object(arena, bins, NULL);
        ek_put_real(arena, item, "predicted", quality->bins[bin].predicted);
        ek_put_real(arena, item, "observed", quality->bins[bin].observed);
        ek_put_integer(arena, item, "count", (int64_t)quality->bins[bin].count);
    }
}

void ek_code_odds_quality(ek_codec *codec, ek_odds_quality *quality) {
    quality->games = ek_code_count(codec, quality->games);
    if (quality->games == 0) return;
    quality->error = ek_code_real(codec, quality->error);
    for (size_t bin = 0; bin < EK_CALIBRATION_BINS; bin++) {
        quality->bins[bin].count = ek_code_count(codec, quality->bins[bin].count);
        quality->bins[bin].predicted = ek_code_real(codec, quality->bins[bin].predicted);
        quality->bins[bin].observed = ek_code_real(codec, quality->bins[bin].observed);
    }
}
