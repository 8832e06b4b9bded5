#include "engine/players/equilibrium/solve/backward.h"

#include <math.h>

#include "engine/players/equilibrium/solve/bounds.h"
#include "engine/players/equilibrium/solve/stalling.h"

enum { MAX_PASSES = 6, FIRST_SWEEPS = 64, REFINEMENT = 8 };

/* Errors in a cycle recur at every visit, so they are held to this share of the tolerance. */
#define CYCLE_SHARE 1e-3

typedef struct {
    eq_subgame_solver solver;
    eq_proof proof;
    double *values;
    bool *marks;
    double tolerance; /* for one subgame */
    bool for_the_win, alone;
} induction;

static bool fail_endless(const induction *solving) {
    const ek_objective *objective = &solving->solver.form.game->graph.seats.lineup->objective;
    return ek_fail(solving->solver.form.work->error, EK_NOT_APPLICABLE, objective->minimise ? "minimise" : "maximise",
                   "A side can keep this game from ever ending, so \"%s\" has no mean to play for, and might grow "
                   "without end. Give the game a limit on its turns, or play for the win.",
                   objective->measure);
}

static bool require_ending(induction *solving, eq_component component) {
    bool stalls = false;
    if (!solving->for_the_win && !eq_can_stall(&solving->solver.form, component, solving->marks, &stalls)) return false;
    return !stalls || fail_endless(solving);
}

/* One sweep of Shapley's iteration, in which each subgame moves its value towards 0 by `impatience`. A seat that
 * optimises alone also pays a trifle for it, and so takes a draw rather than play for ever. */
static bool sweep(induction *solving, eq_component component, double impatience, bool *settled) {
    eq_form *form = &solving->solver.form;
    double tolerance = fmax(solving->tolerance / 4, impatience), toll = solving->alone ? impatience * CYCLE_SHARE : 0;
    double slight = (impatience > 0 ? impatience : solving->tolerance * CYCLE_SHARE) / 8;
    *settled = true;
    for (uint32_t i = component.count; i-- > 0;) {
        double *value = &solving->values[component.subgames[i]], found;
        if (!eq_form_load(form, component.subgames[i], &(eq_valuation){.values = solving->values}) ||
            !eq_solve_subgame(&solving->solver, tolerance, &found)) {
            return false;
        }
        found = copysign(fmax(0, fabs(found) - impatience), found) - toll;
        *settled &= fabs(found - *value) <= slight + 0x1p-50 * form->scale;
        *value = found;
    }
    return true;
}

static bool settle(induction *solving, eq_component component, double impatience, unsigned most) {
    bool settled = false;
    for (unsigned sweeps = 0; !settled && sweeps < most; sweeps++) {
        if (!sweep(solving, component, impatience, &settled)) return false;
    }
    return true;
}

/* A side that can win at any time might never get round to it, and a value that is too high would uphold itself round a
 * cycle. A little impatience cures both, but slowly, so it is lowered in steps. */
static bool solve_cycle(induction *solving, eq_component component) {
    if (!solving->for_the_win)
        return settle(solving, component, 0, REFINEMENT * solving->proof.patience) &&
               require_ending(solving, component);
    double last = solving->tolerance * CYCLE_SHARE > 0x1p-44 ? solving->tolerance * CYCLE_SHARE : 0x1p-44;
    for (double impatience = 1; impatience > last;) {
        impatience /= REFINEMENT;
        if (!settle(solving, component, impatience, solving->proof.patience)) return false;
    }
    return true;
}

static bool solve_component(induction *solving, eq_component component) {
    eq_form *form = &solving->solver.form;
    uint32_t first = component.subgames[0];
    bool solved = component.cyclic
                      ? solve_cycle(solving, component)
                      : eq_form_load(form, first, &(eq_valuation){.values = solving->values}) &&
                            eq_solve_subgame(&solving->solver, solving->tolerance, &solving->values[first]);
    return solved && eq_prove_bounds(&solving->proof, component, solving->values, solving->tolerance * CYCLE_SHARE);
}

/* How far errors add up shows only at the end, and values that are slow to settle often lie where good play never goes.
 * So the first pass is hasty, and each further one is finer and more patient. */
static bool run_passes(induction *solving, const eq_order *order, double width, eq_values *found) {
    for (unsigned pass = 0; pass < MAX_PASSES; pass++) {
        for (uint32_t number = order->count; number-- > 0;) {
            if (!solve_component(solving, eq_component_at(order, number))) return false;
        }
        found->low = solving->proof.bounds[0][0];
        found->high = solving->proof.bounds[1][0];
        double reached = found->high - found->low;
        if (reached <= width || solving->solver.exhausted || !(solving->solver.approximated || order->has_cycles))
            break;
        double least_step = order->has_cycles ? 1.0 / REFINEMENT : 0.01;
        solving->tolerance *= width / reached / 2 > least_step ? width / reached / 2 : least_step;
        solving->proof.patience *= 4;
        solving->proof.mends = true;
    }
    return true;
}

static bool start_at_random(ek_work *work, eq_subgames *game) {
    for (size_t seat = 0; seat < EQ_SEATS; seat++) {
        if (!EK_ALLOC(work, game->trees[seat].policy, game->trees[seat].sequence_count)) return false;
        for (uint32_t subgame = 0; subgame < game->count; subgame++) {
            eq_treeplex choices = eq_treeplex_of(game, subgame, seat);
            eq_normalise(&choices, choices.policy, 0, choices.policy);
        }
    }
    return true;
}

bool eq_solve_backward(ek_work *work, eq_subgames *game, const eq_order *order, double width, eq_values *found) {
    induction solving = {.tolerance = 0.99 * width, /* the rest is for rounding */
                         .for_the_win = game->graph.seats.lineup->objective.measure == NULL,
                         .alone = game->graph.seats.count == 1};
    if (!start_at_random(work, game) || !EK_ALLOC(work, solving.values, game->count) ||
        !eq_subgame_solver_open(&solving.solver, work, game) || !EK_ALLOC(work, solving.marks, game->count) ||
        !EK_ALLOC(work, solving.proof.bounds[0], game->count) ||
        !EK_ALLOC(work, solving.proof.bounds[1], game->count)) {
        return false;
    }
    solving.proof.solver = &solving.solver;
    solving.proof.patience = FIRST_SWEEPS;
    /* If random play can be stalled then so can any, and the iteration might not settle. */
    for (uint32_t number = 0; number < order->count; number++) {
        if (!require_ending(&solving, eq_component_at(order, number))) return false;
    }
    if (!run_passes(&solving, order, width, found)) return false;
    found->values = solving.values;
    for (size_t seat = 0; seat < EQ_SEATS; seat++) ek_work_free(work, solving.proof.bounds[seat]);
    eq_subgame_solver_close(&solving.solver);
    return true;
}
