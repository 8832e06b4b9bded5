#include "study/tasks/tune/wide/search.h"

#include <math.h>
#include <stdlib.h>

#include "base/text/text.h"
#include "engine/statistics.h"
#include "study/report/evidence.h"
#include "study/tasks/tune/optimiser/optimiser.h"
#include "study/tasks/tune/wide/signals.h"
#include "study/tasks/tune/wide/variables.h"

enum {
    FEWEST_GAMES = 500,
    FEW_STATES = 100,
    MOST_SIGNALS = 20000,
    USUAL_TOP = 5,
    SIMULATED_FINALISTS = 3, /* unless more than the usual are asked for, since each costs many games */
    /* Each is another chance for luck to pass a near miss. Intervals that hold for all cases at once are wider than it
       takes to show that all are within bounds, which pays for these. */
    MOST_CONFIRMATIONS = 3
};

struct ek_wide_search {
    ek_plan *plan;
    ek_candidates *all;
    ek_variables variables;
    ek_signals signals;
    ek_space space;
    ek_optimiser optimiser;
    ek_reading *readings;
    size_t first_trial;    /* of the round being measured */
    size_t first_finalist; /* among the candidates, while they are being measured; else 0 */
    size_t counted;        /* points */
    double progress_before;
    unsigned confirmations;
};

uint64_t ek_confirming_games(const ek_request *request, size_t sides) {
    if (request->games > 0 || request->precision > 0) return ek_trial_spec_of(request).games;
    double tolerance = ek_tolerance(request, sides),
           most = ek_case_count(request) > 1 ? 2.5 * EK_DEFAULT_GAMES : EK_DEFAULT_GAMES;
    return 1000 * (uint64_t)(fmax(20000, fmin(256 / (tolerance * tolerance), most)) / 1000);
}

static uint64_t final_games_of(const ek_request *request, const ek_report *baseline) {
    double games = (double)ek_confirming_games(request, baseline->conditions.side_count),
           z = ek_normal_z(request->confidence);
    if (request->precision > 0) games = fmin(games, ceil(z * z / (4 * request->precision * request->precision)));
    return (uint64_t)games;
}

static size_t rule_sets_allowed(const ek_plan *plan, const ek_candidates *all, size_t variables, bool is_fallback) {
    size_t spent = all->measured + all->skipped, given = (size_t)plan->request->budget;
    if (given > 0) return given > spent ? given - spent : 0;
    return is_fallback ? 20 + 5 * variables : 60 + 15 * variables / 2;
}

bool ek_wide_search_open(ek_plan *plan, ek_candidates *all, bool is_fallback, ek_wide_search **opened,
                         ek_error *error) {
    const ek_request *request = plan->request;
    ek_wide_search *search = ek_arena_alloc(&plan->arena, 1, sizeof *search);
    if (search == NULL) return ek_fail_memory(error);
    *search = (ek_wide_search){.plan = plan, .all = all, .progress_before = is_fallback ? 0.85 : 0.02};
    /* Nobody asked for this search, and larger counts can make each rule set far dearer to measure. */
    bool stays_near = is_fallback && (all->baseline.is_simulated || all->baseline.report->states > FEW_STATES);
    if (!ek_list_variables(request, ek_baseline_conditions(all)->rules, stays_near, &plan->arena, &search->variables,
                           error))
        return false;
    size_t allowed = rule_sets_allowed(plan, all, search->variables.count, is_fallback);
    if (search->variables.count == 0 || allowed == 0) return true;
    search->signals =
        ek_list_signals(request, &all->baseline, final_games_of(request, all->baseline.report), &plan->arena);
    if (search->signals.count > MOST_SIGNALS)
        return ek_fail(error, EK_BEYOND_LIMIT, "across",
                       "A search can weigh %s figures, and these cases, sides and bounds make %s. Give fewer cases.",
                       ek_grouped(MOST_SIGNALS).text, ek_grouped(search->signals.count).text);
    search->space = (ek_space){search->variables.items, search->variables.count, search->signals.is_one_sided,
                               search->signals.count};
    search->readings = ek_arena_alloc(&plan->arena, search->signals.count, sizeof *search->readings);
    *opened = search;
    return ek_optimiser_open(&search->optimiser, &search->space, allowed, request->seed, &plan->arena) ||
           ek_fail_memory(error);
}

static ek_trial_spec spec_at(const ek_wide_search *search, size_t point, ek_arena *arena) {
    const ek_request *request = search->plan->request;
    ek_trial_spec spec = ek_trial_spec_of(request);
    spec.heeds_forced_wins = true;
    spec.seed = spec.training_seed = ek_derived_seed(request->seed, EK_STREAM_RECHECK, search->plan->round);
    spec.games = ek_confirming_games(request, search->all->baseline.report->conditions.side_count);
    spec.distributions = request->distributions;
    ek_changes_at(&search->variables, search->optimiser.points.items[point].levels, arena, &spec);
    return spec;
}

/* Where the baseline was too large to solve in every case, trying again for each rule set would cost more than its
 * games. */
static void ask_measurement(ek_wide_search *search, ek_measurement measurement) {
    const ek_case_results *baseline = &search->all->baseline;
    ek_arena scratch = {0};
    ek_trial_spec spec = spec_at(search, measurement.point, &scratch);
    double error = measurement.error * baseline->report->tolerance,
           sides = (double)baseline->report->conditions.side_count;
    double variance = baseline->report->target.outcome != NULL ? 0.25 : 2 / sides;
    spec.games = (uint64_t)fmin((double)search->signals.final_games, fmax(FEWEST_GAMES, variance / (error * error)));
    spec.precision = 0;
    spec.distributions = false;
    spec.is_brief = true;
    size_t simulated = 0;
    for (size_t i = 0; i < baseline->count; i++) simulated += baseline->reports[i]->source == EK_BY_SIMULATION;
    if (simulated == baseline->count) spec.method = EK_METHOD_SIMULATION;
    ek_ask_cases(search->plan, &spec);
    search->plan->arena.failed |= scratch.failed;
    ek_arena_free(&scratch);
}

static bool read_point(ek_wide_search *search, size_t point, size_t first_trial, const ek_budget *budget,
                       ek_error *error) {
    ek_arena scratch = {0};
    ek_error fault;
    ek_search_points *points = &search->optimiser.points;
    ek_case_results results = ek_read_cases(search->plan, first_trial, &scratch, &fault);
    if (point >= search->counted && points->items[point].changes > 0)
        ek_candidates_count(search->all, &results, &fault);
    if (results.report != NULL) {
        ek_read_signals(&search->signals, &results, search->readings);
        ek_points_record(points, point, search->readings);
        points->items[point].miss = results.report->target.miss;
    }
    search->plan->arena.failed |= scratch.failed;
    ek_arena_free(&scratch);
    return ek_plan_check(search->plan, budget, error);
}

/* Those that are met by their cost, and then the rest by their worst signal. */
static int by_promise(const void *a, const void *b) {
    const ek_search_point *x = *(const ek_search_point *const *)a, *y = *(const ek_search_point *const *)b;
    if (x->is_met != y->is_met) return x->is_met ? -1 : 1;
    double first = x->is_met ? x->cost : x->worst + x->error, second = y->is_met ? y->cost : y->worst + y->error;
    return first != second ? (first > second) - (first < second) : (x > y) - (x < y);
}

static void show_best(ek_wide_search *search) {
    const ek_search_points *points = &search->optimiser.points;
    const ek_search_point *best = NULL;
    for (const ek_search_point *point = points->items; point < points->items + points->count; point++)
        if (point->measured > 0 && (best == NULL || by_promise(&point, &best) < 0)) best = point;
    if (best == NULL) return;
    ek_trial_spec spec = {0};
    ek_arena scratch = {0};
    ek_changes_at(&search->variables, best->levels, &scratch, &spec);
    ek_show_best_so_far(search->all, search->plan, &spec, best->miss, best->is_met);
    search->plan->arena.failed |= scratch.failed;
    ek_arena_free(&scratch);
}

static bool ask_round(ek_wide_search *search) {
    ek_optimiser *optimiser = &search->optimiser;
    search->counted = optimiser->round_count == 0 && search->confirmations == 0 ? 0 : optimiser->points.count;
    if (!ek_optimiser_next(optimiser)) return false;
    search->first_trial = search->plan->trials->count;
    for (size_t i = 0; i < optimiser->round_count; i++) ask_measurement(search, optimiser->round[i]);
    double spent = (double)optimiser->points.count / (double)optimiser->points.capacity;
    search->plan->progress_after = search->progress_before + (0.95 - search->progress_before) * sqrt(spent);
    return true;
}

static void ask_finalist(ek_wide_search *search, const ek_search_point *finalist) {
    ek_candidates *all = search->all;
    size_t point = (size_t)(finalist - search->optimiser.points.items);
    for (size_t i = 0; i < all->count; i++)
        all->items[i].is_outdated |= all->items[i].is_from_search && all->items[i].point == point;
    ek_arena scratch = {0};
    ek_trial_spec spec = spec_at(search, point, &scratch);
    ek_candidates_ask(all, search->plan, (ek_candidate){.point = point, .is_from_search = true, .is_recheck = true},
                      &spec);
    search->plan->arena.failed |= scratch.failed;
    ek_arena_free(&scratch);
}

/* The cheapest that are met lie near the edge, so under simulation the safest one goes with them. The game as it stands
 * is a finalist only where nothing is better. */
static bool ask_finalists(ek_wide_search *search, ek_error *error) {
    const ek_search_points *points = &search->optimiser.points;
    const ek_search_point **ranked = calloc(points->count, sizeof(const ek_search_point *));
    if (ranked == NULL) return ek_fail_memory(error);
    size_t count = 0, top = search->plan->request->top, safest = 0;
    for (size_t i = 0; i < points->count; i++)
        if (points->items[i].measured > 0) ranked[count++] = &points->items[i];
    qsort(ranked, count, sizeof(const ek_search_point *), by_promise);
    if (search->all->baseline.is_simulated && top <= USUAL_TOP) top = SIMULATED_FINALISTS;
    for (size_t i = 0; i < count; i++)
        if (ranked[i]->is_met && ranked[i]->worst < ranked[safest]->worst) safest = i;
    if (search->all->baseline.is_simulated && safest >= top) ranked[top - 1] = ranked[safest];
    search->first_finalist = search->all->count;
    for (size_t i = 0; i < count && i < top; i++)
        if (i == 0 || ranked[i]->changes > 0) ask_finalist(search, ranked[i]);
    search->plan->progress_after = 1 - 0.05 / ++search->confirmations;
    free(ranked);
    return true;
}

/* Where finalists that seemed to be met have all failed, the search goes on with what that has shown. */
static bool read_finalists(ek_wide_search *search, bool *goes_on, const ek_budget *budget, ek_error *error) {
    const ek_candidates *all = search->all;
    ek_optimiser *optimiser = &search->optimiser;
    *goes_on = optimiser->best != SIZE_MAX && search->confirmations < MOST_CONFIRMATIONS;
    search->counted = optimiser->points.count;
    for (const ek_candidate *finalist = all->items + search->first_finalist; finalist < all->items + all->count;
         finalist++) {
        *goes_on &= finalist->simulated && !(finalist->target == EK_MET && finalist->checks == EK_MET);
        if (!read_point(search, finalist->point, finalist->index, budget, error)) return false;
        optimiser->points.items[finalist->point].is_met = false;
        optimiser->points.items[finalist->point].may_be_met = false;
    }
    search->first_finalist = 0;
    return true;
}

bool ek_wide_search_step(ek_wide_search *search, const ek_budget *budget, ek_error *error) {
    bool goes_on = true;
    size_t cases = ek_case_count(search->plan->request);
    if (search->first_finalist > 0 && !read_finalists(search, &goes_on, budget, error)) return false;
    if (!goes_on) return true;
    for (size_t i = 0; i < search->optimiser.round_count; i++)
        if (!read_point(search, search->optimiser.round[i].point, search->first_trial + i * cases, budget, error))
            return false;
    show_best(search);
    return (ask_round(search) || ask_finalists(search, error)) && ek_plan_check(search->plan, budget, error);
}
