/* A profile's first trial: it finds whether the state graph fits, counts decisions and measures the drama. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/graph/drama.h"
#include "study/report/report.h"
#include "study/tasks/profile/estimated_drama.h"
#include "study/tasks/profile/trials.h"

enum { SURVEY_SHARE = 50, WALK_SURVEY_TURNS = 1000, MOST_LOOKS = 64, FEWEST_LOOKS = 8, FEWEST_GAMES = 8 };
enum { FEWEST_PLAYOUTS = 32, MOST_PLAYOUTS = 4096, MOST_WALKED_BLOCKS = 300, WALK_SLOWDOWN = 3 };

typedef struct {
    ek_drama_effort effort;
    ek_drama_walk *walk;
    double decisions; /* with a walk */
    ek_survey survey;
    unsigned choosers;
} drama;

static void release(ek_trial *trial) {
    ek_drama_walk_free(((drama *)trial->own)->walk);
    free(trial->own);
}

/* The turns at hand are split between games and playouts, since each kind of error falls with the root of its count. */
static void size_estimate(ek_trial *trial, drama *own) {
    double turns = ek_affordable_turns(trial->setup->game), length = own->survey.turns + 1;
    double game = 2 * ek_game_cost(&own->survey, &trial->lineup),
           playout = ek_playout_cost(&own->survey, &trial->lineup);
    ek_lineup cheap = ek_without_searches(&trial->lineup);
    own->effort.searches = playout * FEWEST_LOOKS * FEWEST_GAMES * FEWEST_PLAYOUTS <= turns;
    if (!own->effort.searches) playout = ek_playout_cost(&own->survey, &cheap);
    double looks = fmax(FEWEST_LOOKS, fmin(MOST_LOOKS, turns / playout / (4 * FEWEST_GAMES * FEWEST_PLAYOUTS)));
    double sweep = own->effort.source == EK_ODDS_CERTAIN ? 0 : fmin(looks, length) * playout;
    uint64_t playouts = FEWEST_PLAYOUTS;
    while (playouts < MOST_PLAYOUTS && (double)(playouts * playouts) * sweep < 2 * turns) playouts *= 2;
    own->effort.looks = (uint64_t)looks;
    own->effort.playouts = playouts;
    double games = fmax(FEWEST_GAMES, fmin(turns / (game + sweep * (double)playouts), 2000));
    trial->spec.games = (uint64_t)fmin(games, (double)trial->spec.games);
    trial->block_games = 1;
    trial->kernel = "direct";
}

static bool prepare_walk(ek_trial *trial, drama *own, const ek_budget *budget, ek_error *error) {
    own->choosers = ek_chain_choosers(trial->chain);
    own->walk = ek_drama_walk_new(trial->chain, budget, error);
    trial->block_games = ek_chain_block_games(trial->chain, trial->max_turns) / WALK_SLOWDOWN + 1;
    trial->kernel = "graph";
    if (trial->request->games == 0)
        trial->spec.games =
            (uint64_t)fmin((double)trial->spec.games, (double)(MOST_WALKED_BLOCKS * trial->block_games));
    return own->walk != NULL &&
           (own->choosers == 0 || ek_chain_decisions(trial->chain, &own->decisions, budget, error));
}

static bool prepare(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    drama *own = trial->own = calloc(1, sizeof *own);
    if (own == NULL) return ek_fail_memory(error);
    unsigned uses = EK_CHAIN_PLAY | EK_CHAIN_DECISIONS | (ek_trial_needs_policy(trial) ? EK_CHAIN_PICK : 0);
    if (!ek_odds_prepare(trial, uses, &own->effort.source, budget, error)) return false;
    ek_budget allowed = ek_odds_budget(trial, budget);
    if (own->effort.source == EK_ODDS_FROM_GRAPH && !prepare_walk(trial, own, &allowed, error)) {
        if (trial->spec.method != EK_METHOD_AUTO || error->code != EK_BEYOND_LIMIT) return false;
        ek_drama_walk_free(own->walk);
        *own = (drama){.effort.source = EK_ODDS_FROM_PLAYOUTS};
    }
    if (own->walk != NULL)
        return own->choosers == 0 || ek_take_survey(trial, WALK_SURVEY_TURNS, &own->survey, budget, error);
    if (!ek_take_survey(trial, ek_affordable_turns(trial->setup->game) / SURVEY_SHARE, &own->survey, budget, error))
        return false;
    for (size_t side = 0; side < EK_MAX_SIDES; side++)
        own->choosers |= (unsigned)(own->survey.choices[side] > 0) << side;
    size_estimate(trial, own);
    return true;
}

static bool play(const ek_trial *trial, const ek_block *block, ek_tally *tally, const ek_budget *budget,
                 ek_error *error) {
    const drama *own = trial->own;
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

static void put_measure(const ek_evidence *evidence, scale of, ek_arena *arena, ek_value *parent) {
    const ek_measure_figures *figures = ek_find_measure(evidence->figures, of.name);
    ek_estimate estimate = estimate_of(evidence, of, "");
    /* With exact chances the tally has no such readings, and fmin and fmax pass over their NaN. */
    estimate.low = fmin(estimate.low, estimate_of(evidence, of, EK_AT_LEAST).low);
    estimate.high = fmax(estimate.high, estimate_of(evidence, of, EK_AT_MOST).high);
    ek_value *measure = ek_put_object(arena, parent, of.name);
    ek_put_real(arena, measure, "mean", estimate.value);
    if (figures == NULL) {
        ek_put_null(arena, measure, "interval");
        ek_put_real(arena, measure, "share", 0);
        return;
    }
    ek_put_interval(arena, measure, "interval", estimate);
    if (figures->share < 1) ek_put_real(arena, measure, "share", figures->share);
}

static void put_drama(const ek_evidence *evidence, const drama *own, ek_arena *arena, ek_value *answer) {
    ek_value *result = ek_put_object(arena, answer, "drama");
    bool estimated = own->effort.source == EK_ODDS_FROM_PLAYOUTS;
    ek_put_text(arena, result, "chances", estimated ? "estimated" : "exact");
    ek_put_integer(arena, result, "games", (int64_t)evidence->figures->games);
    if (estimated) ek_put_integer(arena, result, "playouts", (int64_t)own->effort.playouts);
    if (estimated && !own->effort.searches && ek_lineup_has(evidence->lineup, EK_MCTS))
        ek_put_text(arena, result, "chances_assume", "random");
    if (evidence->figures->unfinished > 0) ek_put_real(arena, result, "unfinished", evidence->figures->unfinished);
    for (size_t i = 0; i < EK_COUNT(drama_scales); i++) put_measure(evidence, drama_scales[i], arena, result);
}

static ek_value *put_survey(const drama *own, unsigned choosers, ek_arena *arena, ek_value *answer) {
    ek_value *survey = ek_put_object(arena, answer, "survey"), *choices = ek_put_list(arena, survey, "choices");
    for (size_t side = 0; side < EK_MAX_SIDES; side++) ek_put_real(arena, choices, NULL, own->survey.choices[side]);
    ek_put_real(arena, survey, "turns", own->survey.turns);
    ek_put_integer(arena, survey, "choosers", choosers);
    return survey;
}

static bool put_warning(ek_trial *trial, ek_value *survey, const ek_budget *budget, ek_error *error) {
    const ek_proof *forced;
    if (!ek_trial_find_forced_win(trial, &forced, budget, error)) return false;
    if (forced == NULL) return true;
    ek_value *warning = ek_put_object(&trial->arena, trial->answer, "warning");
    ek_put_text(&trial->arena, warning, "forced_win", trial->setup->outcomes[forced->outcome]);
    ek_put_text(&trial->arena, survey, "forced_win", forced->reason);
    return true;
}

static bool conclude(ek_trial *trial, const ek_tally *tally, const ek_budget *budget, ek_error *error) {
    const drama *own = trial->own;
    ek_arena *arena = &trial->arena;
    ek_figures figures;
    ek_figures_from_tally(tally, arena, &figures);
    ek_evidence evidence = {
        .request = trial->request, .setup = trial->setup, .lineup = &trial->lineup, .figures = &figures};
    unsigned choosers = own->choosers;
    const ek_measure_figures *seen = ek_find_measure(&figures, EK_CHOOSERS);
    for (size_t i = 0; seen != NULL && i < seen->point_count; i++) choosers |= (unsigned)seen->points[i].value;
    trial->answer = ek_put_object(arena, NULL, NULL);
    ek_put_rules_and_strategy(arena, trial->answer, trial->setup, &trial->lineup);
    bool exact = own->walk != NULL || trial->setup->choiceless;
    ek_estimate decisions = estimate_of(&evidence, (scale){EK_DECISIONS, 1, INFINITY}, "");
    ek_put_real(arena, trial->answer, "decisions", exact ? own->decisions : decisions.value);
    if (!exact && !isnan(decisions.value)) ek_put_interval(arena, trial->answer, "decisions_interval", decisions);
    put_drama(&evidence, own, arena, trial->answer);
    return put_warning(trial, put_survey(own, choosers, arena, trial->answer), budget, error);
}

const ek_trial_type ek_drama_trial = {.prepare = prepare, .play = play, .conclude = conclude, .release = release};
