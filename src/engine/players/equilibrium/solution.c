#include "engine/players/equilibrium/solution.h"

#include <math.h>
#include <stdlib.h>

#include "engine/players/equilibrium/explore/cut.h"
#include "engine/players/equilibrium/explore/explore.h"
#include "engine/players/equilibrium/explore/unfold.h"
#include "engine/players/equilibrium/solve/uniqueness.h"
#include "engine/tally/figures.h"

#define DEFAULT_PRECISION 0.0005

/* Of a best response's value. Rounding alone can take a very large game past EK_EXACT_BOUND, but not this far. */
#define LOOSEST_RESPONSE 1e-6

ek_work eq_work_open(const ek_budget *budget, ek_error *error) {
    ek_work work = ek_work_open(budget, 0, 0, error);
    work.pool.account.purpose = "Solving a game with secrets";
    return work;
}

/* Two things show only in play, and exploring then starts again: that a turn has no end, and which side has choices,
 * where several are told to optimise. */
static bool explore(ek_work *work, const ek_setup *setup, const ek_lineup *lineup, eq_turn_graph *graph) {
    eq_seats seats = eq_seats_of(setup, lineup);
    for (bool has_loops = false, reseated = false; !eq_explore(work, &seats, has_loops, (eq_listener){0}, graph);) {
        bool reseats = graph->intruders != 0 && !graph->chooses[0] && !reseated;
        if (!reseats && graph->has_loops == has_loops) return false;
        if (reseats) seats = eq_seats_for(setup, lineup, (size_t)__builtin_ctz(graph->intruders));
        reseated |= reseats;
        has_loops = graph->has_loops;
        eq_scores_free(&graph->scores);
        ek_pool_free(&work->pool);
        *work->error = (ek_error){0};
        *work = eq_work_open(work->budget, work->error);
    }
    return true;
}

static bool check_response(const eq_values *values, ek_error *error) {
    if (values->high - values->low <= LOOSEST_RESPONSE * (1 + fabs(values->high))) return true;
    return ek_fail(error, EK_NOT_APPLICABLE, "strategy",
                   "The best response in this game could only be bounded, to between %.7g and %.7g, since play can go "
                   "round its cycles for very long. Give the game a limit on its turns, or use learned.",
                   values->low, values->high);
}

static bool solve(ek_work *work, eq_solution *solution, double precision) {
    eq_subgames *game = &solution->game;
    if (!eq_cut(work, game) || !eq_unfold(work, game)) return false;
    eq_turn_graph_trim(work, &game->graph);
    bool alone = game->graph.seats.count == 1;
    solution->width = alone ? EK_EXACT_BOUND : 2 * (precision > 0 ? precision : DEFAULT_PRECISION);
    if (!eq_find_order(work, game, &solution->order) ||
        !eq_solve_backward(work, game, &solution->order, solution->width, &solution->values)) {
        return false;
    }
    if (alone) return check_response(&solution->values, work->error);
    return eq_check_lengths(work, game, &solution->same_length) &&
           eq_check_uniqueness(work, game, solution->values.values, &solution->unique);
}

static void offer_ways_on(const ek_work *work) {
    ek_error *error = work->error;
    if (error->code != EK_BEYOND_LIMIT && error->code != EK_BEYOND_SERVER) return;
    if (error->code == EK_BEYOND_SERVER) {
        ek_error_append(error, " The strategy learned needs no solving.");
        return;
    }
    ek_withdraw_remedies(error);
    ek_error_append(error, " For skilled play, simulate it with the strategy learned.");
    if (!work->met_fixed_limit) ek_offer_remedies(work->budget, 0, error);
}

eq_solution *eq_solution_find(const ek_setup *setup, const ek_lineup *lineup, double precision, const ek_budget *budget,
                              ek_error *error) {
    eq_solution *solution = calloc(1, sizeof *solution);
    if (solution == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    ek_work work = eq_work_open(budget, error);
    bool found = explore(&work, setup, lineup, &solution->game.graph) && solve(&work, solution, precision);
    solution->pool = work.pool;
    if (found) return solution;
    offer_ways_on(&work);
    eq_solution_free(solution);
    return NULL;
}

void eq_solution_free(eq_solution *solution) {
    if (solution == NULL) return;
    eq_scores_free(&solution->game.graph.scores);
    ek_pool_free(&solution->pool);
    free(solution);
}
