#include "study/tasks/profile/drama_trial.h"

#include <stdio.h>
#include <stdlib.h>

#include "engine/graph/drama.h"
#include "study/report/evidence.h"
#include "study/tasks/profile/estimated_drama.h"
#include "study/tasks/profile/learned_drama.h"
#include "study/tasks/profile/readings.h"
#include "study/trial/audit.h"
#include "study/trial/method.h"

enum { WALK_SURVEY_TURNS = 1000, MOST_LOOKS = 64, FEWEST_LOOKS = 8, FEWEST_GAMES = 8 };
enum { FEWEST_PLAYOUTS = 32, MOST_PLAYOUTS = 4096, MOST_WALKED_BLOCKS = 300, WALK_SLOWDOWN = 3 };
enum { ENOUGH_GAMES = 2000, TURNS_PER_BLOCK = 2000 };

typedef struct {
    ek_drama_effort effort;
    ek_drama_walk *walk;
    double decisions; /* with a walk */
    ek_learned_chances *learned;
    ek_odds_quality quality;
    ek_survey survey;
    unsigned choosers;
} drama_work;

static void release(ek_trial *trial) {
    ek_drama_walk_free(((drama_work *)trial->own)->walk);
    ek_learned_chances_free(((drama_work *)trial->own)->learned);
    free(trial->own);
}

/* The turns at hand are split between games and playouts, since each kind of error falls with the root of its count. */
static uint64_t size_playouts(const ek_trial *trial, drama_work *own) {
    double turns = ek_affordable_turns(trial->setup->game, &own->survey), length = own->survey.turns + 1;
    double game = 2 * ek_game_cost(&own->survey, &trial->lineup),
           playout = ek_playout_cost(&own->survey, &trial->lineup);
    ek_lineup cheap = ek_lineup_with_stand_ins(&trial->lineup);
    own->effort.searches = playout * FEWEST_LOOKS * FEWEST_GAMES * FEWEST_PLAYOUTS <= turns;
    if (!own->effort.searches) playout = ek_playout_cost(&own->survey, &cheap);
    double looks = fmax(FEWEST_LOOKS, fmin(MOST_LOOKS, turns / playout / (4 * FEWEST_GAMES * FEWEST_PLAYOUTS)));
    double sweep = own->effort.source == EK_ODDS_CERTAIN ? 0 : fmin(looks, length) * playout;
    uint64_t playouts = FEWEST_PLAYOUTS;
    while (playouts < MOST_PLAYOUTS && (double)(playouts * playouts) * sweep < 2 * turns) playouts *= 2;
    own->effort.looks = (uint64_t)looks;
    own->effort.playouts = playouts;
    return (uint64_t)fmax(FEWEST_GAMES, fmin(turns / (game + sweep * (double)playouts), ENOUGH_GAMES));
}

/* Playouts have no bias, so they serve wherever they can afford the games. */
static bool prepare_estimate(ek_trial *trial, drama_work *own, const ek_budget *budget, ek_error *error) {
    uint64_t games = size_playouts(trial, own), wanted = trial->spec.games;
    bool are_few = games < wanted && games < ENOUGH_GAMES / 2;
    trial->block_games = 1;
    trial->facts.kernel = EK_LIVE_KERNEL;
    if (own->effort.source == EK_ODDS_FROM_PLAYOUTS &&
        (ek_must_learn_odds(trial) || (are_few && ek_can_learn_odds(trial)))) {
        uint64_t lessons = ek_games_to_learn_from(trial, &own->survey);
        if (wanted < lessons / EK_TRAINING_PER_GAME) lessons = wanted * EK_TRAINING_PER_GAME;
        own->learned = ek_learn_odds(trial, trial->max_turns, lessons, &own->quality, budget, error);
        if (own->learned == NULL) return false;
        games = lessons / 3 > ENOUGH_GAMES ? lessons / 3 : lessons < ENOUGH_GAMES ? lessons : ENOUGH_GAMES;
        trial->block_games += (uint64_t)(TURNS_PER_BLOCK / ek_game_cost(&own->survey, &trial->lineup));
    }
    trial->spec.games = games < wanted ? games : wanted;
    return true;
}

static bool prepare_walk(ek_trial *trial, drama_work *own, const ek_budget *budget, ek_error *error) {
    own->choosers = ek_chain_choosers(trial->chain);
    own->walk = ek_drama_walk_new(trial->chain, budget, error);
    trial->block_games = ek_chain_block_games(trial->chain, trial->max_turns) / WALK_SLOWDOWN + 1;
    trial->facts.kernel = EK_GRAPH_KERNEL;
    if (trial->request->games == 0)
        trial->spec.games =
            (uint64_t)fmin((double)trial->spec.games, (double)(MOST_WALKED_BLOCKS * trial->block_games));
    return own->walk != NULL &&
           (own->choosers == 0 || ek_chain_decisions(trial->chain, &own->decisions, budget, error));
}

static bool choose_effort(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    drama_work *own = trial->own = calloc(1, sizeof *own);
    if (own == NULL) return ek_fail_memory(error);
    own->effort.source = ek_odds_source_of(trial);
    ek_budget allowed = ek_odds_budget(trial, budget);
    if (own->effort.source == EK_ODDS_FROM_GRAPH && !prepare_walk(trial, own, &allowed, error)) {
        if (trial->spec.method != EK_METHOD_AUTO || error->code != EK_BEYOND_LIMIT) return false;
        ek_drama_walk_free(own->walk);
        *own = (drama_work){.effort.source = EK_ODDS_FROM_PLAYOUTS};
    }
    if (own->walk != NULL)
        return ek_take_survey(trial, trial->max_turns, WALK_SURVEY_TURNS, &own->survey, budget, error);
    if (!ek_take_survey(trial, trial->max_turns, INFINITY, &own->survey, budget, error)) return false;
    for (size_t side = 0; side < EK_MAX_SIDES; side++)
        own->choosers |= (unsigned)(own->survey.choices[side] > 0) << side;
    return prepare_estimate(trial, own, budget, error);
}

static bool start(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    unsigned uses = EK_CHAIN_PLAY | EK_CHAIN_DECISIONS | (ek_trial_needs_policy(trial) ? EK_CHAIN_PICK : 0);
    return ek_odds_prepare(trial, uses | ek_audit_chain_uses(trial), choose_effort, budget, error);
}

static bool play(const ek_trial *trial, const ek_block *block, ek_tally *tally, const ek_budget *budget,
                 ek_error *error) {
    const drama_work *own = trial->own;
    if (own->learned != NULL)
        return ek_play_learned_drama(trial, own->learned, &own->quality, block, tally, budget, error);
    return own->walk != NULL ? ek_drama_walk_play(own->walk, block, tally, budget, error)
                             : ek_estimate_drama(trial, &own->effort, block, tally, budget, error);
}

typedef struct {
    const char *name;
    double parts; /* the tally's count for 1 */
    double most;
} scale;

static const scale drama_scales[] = {
    {EK_LEAD_CHANGES, 1, INFINITY}, {EK_COMEBACK, 1, 1}, {EK_DECIDED_AT, EK_DECIDED_AT_PARTS, 1}};

static ek_estimate estimate_of(const ek_evidence *evidence, scale of, const char *suffix) {
    char name[EK_MAX_NAME + 1];
    snprintf(name, sizeof name, "%s%s", of.name, suffix);
    const ek_measure_figures *measure = ek_find_measure(evidence->figures, name);
    if (measure == NULL) return (ek_estimate){NAN, NAN, NAN};
    if (of.parts == 1 && of.most == 1) {
        ek_interval interval = ek_wilson_interval((uint64_t)llround(measure->mean * (double)measure->count),
                                                  measure->count, ek_normal_z(evidence->request->confidence));
        return (ek_estimate){measure->mean, interval.low, interval.high};
    }
    ek_estimate mean = ek_mean_estimate(evidence, measure);
    return (ek_estimate){mean.value / of.parts, fmax(mean.low / of.parts, 0), fmin(mean.high / of.parts, of.most)};
}

static ek_drama_measure measure_of(const ek_evidence *evidence, scale of) {
    const ek_measure_figures *figures = ek_find_measure(evidence->figures, of.name);
    ek_estimate estimate = estimate_of(evidence, of, "");
    /* With exact chances the tally has no such readings, and fmin and fmax pass over their NaN. */
    estimate.low = fmin(estimate.low, estimate_of(evidence, of, EK_AT_LEAST).low);
    estimate.high = fmax(estimate.high, estimate_of(evidence, of, EK_AT_MOST).high);
    return (ek_drama_measure){estimate, figures == NULL ? 0 : figures->share};
}

static void read_figures(const ek_trial *trial, const ek_figures *figures, ek_drama *result) {
    const drama_work *own = trial->own;
    ek_evidence evidence = {.request = trial->request, .setup = trial->setup, .figures = figures};
    const ek_measure_figures *seen = ek_find_measure(figures, EK_CHOOSERS);
    result->choosers = own->choosers;
    for (size_t i = 0; seen != NULL && i < seen->point_count; i++) result->choosers |= (unsigned)seen->points[i].value;
    result->counts_decisions = own->walk != NULL || trial->setup->choiceless;
    result->decisions = result->counts_decisions ? ek_exactly(own->decisions)
                                                 : estimate_of(&evidence, (scale){EK_DECISIONS, 1, INFINITY}, "");
    result->games = figures->games;
    result->unfinished = figures->unfinished;
    for (size_t i = 0; i < EK_DRAMA_MEASURE_COUNT; i++) result->measures[i] = measure_of(&evidence, drama_scales[i]);
}

static bool conclude(ek_trial *trial, const ek_sample *sample, const ek_budget *budget, ek_error *error) {
    const drama_work *own = trial->own;
    ek_arena *arena = &trial->arena;
    const ek_proof *forced;
    ek_figures figures;
    ek_figures_from_tally(&sample->tallies[0], arena, &figures);
    ek_drama *result = trial->result = ek_arena_alloc(arena, 1, sizeof *result);
    if (result == NULL || arena->failed) return ek_fail_memory(error);
    if (!ek_find_forced_win(trial->setup, false, arena, &forced, budget, error)) return false;
    read_figures(trial, &figures, result);
    result->conditions = ek_conditions_of(trial->setup, &trial->lineup, arena);
    result->survey = own->survey;
    if (own->effort.source == EK_ODDS_FROM_PLAYOUTS)
        result->playouts = own->learned != NULL ? own->quality.games : own->effort.playouts;
    result->quality = own->quality;
    const ek_player *slow = ek_lineup_slow_player(&trial->lineup);
    if (result->playouts > 0 && !own->effort.searches && slow != NULL) {
        result->slow_player = slow->name;
        result->stand_in = slow->stand_in->name;
    }
    result->forced_win = forced != NULL ? trial->setup->outcomes[forced->outcome] : NULL;
    result->forced_win_reason = forced != NULL ? forced->reason : NULL;
    ek_warn_of_unfinished(&trial->warnings, figures.unfinished, trial->max_turns);
    if (!ek_trial_audit(trial, sample->tallies[0].notices, budget, error)) return false;
    result->warnings = trial->warnings.first;
    return true;
}

static void code_result(ek_codec *codec, void *coded) {
    ek_drama *result = coded;
    ek_code_conditions(codec, &result->conditions);
    ek_code_survey(codec, &result->survey);
    result->choosers = ek_code_below(codec, result->choosers, (size_t)1 << EK_MAX_SIDES);
    result->decisions = ek_code_estimate(codec, result->decisions);
    result->counts_decisions = ek_code_flag(codec, result->counts_decisions);
    result->games = ek_code_count(codec, result->games);
    result->playouts = ek_code_count(codec, result->playouts);
    ek_code_odds_quality(codec, &result->quality);
    result->slow_player = ek_code_optional_text(codec, result->slow_player);
    if (result->slow_player != NULL) result->stand_in = ek_code_text(codec, result->stand_in);
    result->unfinished = ek_code_real(codec, result->unfinished);
    for (ek_drama_measure *measure = result->measures; measure < result->measures + EK_DRAMA_MEASURE_COUNT; measure++) {
        measure->mean = ek_code_estimate(codec, measure->mean);
        measure->share = ek_code_real(codec, measure->share);
    }
    result->forced_win = ek_code_optional_text(codec, result->forced_win);
    if (result->forced_win != NULL) result->forced_win_reason = ek_code_text(codec, result->forced_win_reason);
    result->warnings = ek_code_warnings(codec, result->warnings);
}

const ek_trial_type ek_drama_trial = {
    .start = start,
    .play = play,
    .conclude = conclude,
    .release = release,
    .result_size = sizeof(ek_drama),
    .code_result = code_result,
};

static void put_measure(ek_arena *arena, ek_value *parent, const char *name, const ek_drama_measure *measure) {
    ek_value *object = ek_put_object(arena, parent, name);
    ek_put_real(arena, object, "mean", measure->mean.value);
    if (measure->share > 0) ek_put_interval(arena, object, "interval", measure->mean);
    if (measure->share == 0) ek_put_null(arena, object, "interval");
    if (measure->share < 1) ek_put_real(arena, object, "share", measure->share);
}

void ek_put_drama(ek_arena *arena, ek_value *document, const ek_drama *drama) {
    ek_put_conditions(arena, document, &drama->conditions);
    ek_put_real(arena, document, "decisions", drama->decisions.value);
    if (!drama->counts_decisions && !isnan(drama->decisions.value))
        ek_put_interval(arena, document, "decisions_interval", drama->decisions);
    ek_value *object = ek_put_object(arena, document, "drama");
    ek_put_text(arena, object, "chances", drama->playouts > 0 ? "estimated" : "exact");
    ek_put_integer(arena, object, "games", (int64_t)drama->games);
    if (drama->playouts > 0) ek_put_integer(arena, object, "playouts", (int64_t)drama->playouts);
    if (drama->quality.games > 0) ek_put_calibration(arena, object, &drama->quality);
    if (drama->stand_in != NULL) ek_put_text(arena, object, "chances_assume", drama->stand_in);
    if (drama->unfinished > 0) ek_put_real(arena, object, "unfinished", drama->unfinished);
    for (size_t i = 0; i < EK_DRAMA_MEASURE_COUNT; i++)
        put_measure(arena, object, drama_scales[i].name, &drama->measures[i]);
    if (drama->forced_win != NULL)
        ek_put_text(arena, ek_put_object(arena, document, "warning"), "forced_win", drama->forced_win);
}
