/* The game is solved again with a trifle of a measure added to the payoff, which breaks ties for it, and then against.
 */
#include "engine/players/equilibrium/report/ties.h"

#include <math.h>
#include <string.h>

#include "engine/graph/policy/ties.h"
#include "engine/players/equilibrium/report/figures.h"

#define TRIFLE 1e-9
#define NOTICEABLE 0.1 /* of the measure's standard deviation */

enum { MAX_MEASURES_TRIED = 8 };

/* Gives `nudged` results and policies of its own, in the work's pool. */
static bool solve_nudged(ek_work *work, const ek_measure_figures *measure, double sign, eq_solution *nudged) {
    eq_subgames *game = &nudged->game;
    eq_result *results;
    if (!EK_ALLOC(work, results, game->results.count)) return false;
    double weight = sign * TRIFLE / (1 + fabs(measure->mean) + measure->stddev);
    for (uint32_t number = 0; number < game->results.count; number++) {
        eq_result *result = &results[number];
        *result = *eq_result_at(game, number);
        result->payoff += weight * eq_scores_measure(&game->graph.scores, result->ending, result->counts, result->turns,
                                                     measure->name);
    }
    game->results.records = results;
    return eq_solve_backward(work, game, &nudged->order, nudged->width, &nudged->values);
}

static bool can_move(const eq_solution *solution, const ek_measure_figures *measure, double sign, bool *moves,
                     const ek_budget *budget, ek_error *error) {
    ek_work work = eq_work_open(budget, error);
    eq_solution nudged = *solution;
    ek_arena arena = {0};
    ek_figures figures;
    bool solved = solve_nudged(&work, measure, sign, &nudged) &&
                  eq_find_figures(&nudged, NULL, EK_SOLVE_QUANTILES, &arena, &figures, budget, error);
    const ek_measure_figures *moved = solved ? ek_find_measure(&figures, measure->name) : NULL;
    *moves = moved != NULL && sign * (moved->mean - measure->mean) >
                                  NOTICEABLE * measure->stddev + EK_EXACT_BOUND * (1 + fabs(measure->mean));
    ek_arena_free(&arena);
    ek_pool_free(&work.pool);
    return solved;
}

static bool find_tie_break(const eq_solution *solution, const ek_figures *figures, ek_tie_break *found,
                           const ek_budget *budget, ek_error *error) {
    for (size_t i = 0; i < figures->measure_count && i <= MAX_MEASURES_TRIED; i++) {
        const ek_measure_figures *measure = &figures->measures[i];
        if (strcmp(measure->name, EK_TURNS) == 0) continue;
        bool can_fall = false;
        if (!can_move(solution, measure, 1, &found->can_rise, budget, error) ||
            (!found->can_rise && !can_move(solution, measure, -1, &can_fall, budget, error))) {
            return false;
        }
        if (!found->can_rise && !can_fall) continue;
        found->sides = 1U << solution->game.graph.seats.sides[0];
        memcpy(found->measure.text, measure->name, strlen(measure->name) + 1);
        break;
    }
    return true;
}

bool eq_warn_of_ties(const eq_solution *solution, ek_warnings *warnings, const ek_budget *budget, ek_error *error) {
    const eq_seats *seats = &solution->game.graph.seats;
    if (seats->count > 1 || seats->orientation < 0 || seats->lineup->objective.measure != NULL ||
        solution->order.has_cycles)
        return true;
    ek_arena arena = {0};
    ek_figures figures;
    ek_tie_break found = {0};
    bool checked = eq_find_figures(solution, NULL, EK_SOLVE_QUANTILES, &arena, &figures, budget, error) &&
                   find_tie_break(solution, &figures, &found, budget, error);
    ek_arena_free(&arena);
    if (checked) ek_warn_of_tie_break(&found, seats->setup, warnings);
    return checked;
}
