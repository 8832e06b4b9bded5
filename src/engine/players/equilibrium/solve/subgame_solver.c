#include "engine/players/equilibrium/solve/subgame_solver.h"

#include "engine/players/equilibrium/solve/cfr.h"

bool eq_subgame_solver_open(eq_subgame_solver *solver, ek_work *work, const eq_subgames *game) {
    *solver = (eq_subgame_solver){.form = {.work = work, .game = game}, .oracle = eq_double_oracle_new(work)};
    return solver->oracle != NULL;
}

void eq_subgame_solver_close(eq_subgame_solver *solver) {
    eq_form_free(&solver->form);
    ek_work_free(solver->form.work, solver->oracle);
}

/* Where the other seat has no choice. */
static bool respond(const eq_form *form, size_t seat, double *value) {
    const double certain = 1;
    if (!eq_utilities(form, seat, &certain, form->utilities)) return false;
    double earned = eq_best_response(&form->seats[seat], form->utilities, form->seats[seat].policy);
    *value = seat == 0 ? earned : -earned;
    return true;
}

/* A large subgame's policies may be good enough as they stand, from an earlier pass. */
static bool first_guess(eq_subgame_solver *solver, double guarantees[EQ_SEATS]) {
    const eq_form *form = &solver->form;
    if (eq_is_small(form)) return eq_run_double_oracle(solver->oracle, form, guarantees);
    solver->approximated = true;
    return eq_guarantee(form, 0, form->seats[0].policy, &guarantees[0]) &&
           eq_guarantee(form, 1, form->seats[1].policy, &guarantees[1]);
}

bool eq_solve_subgame(eq_subgame_solver *solver, double tolerance, double *value) {
    const eq_form *form = &solver->form;
    for (size_t seat = 0; seat < EQ_SEATS; seat++) {
        if (form->seats[1 - seat].infoset_count == 0) return respond(form, seat, value);
    }
    double guarantees[EQ_SEATS], noise = eq_form_rounding(form->game, form->subgame) * form->scale;
    if (!first_guess(solver, guarantees)) return false;
    if (tolerance < 16 * noise) tolerance = 16 * noise;
    if (-guarantees[1] - guarantees[0] > tolerance) {
        if (!eq_run_cfr(form, tolerance, guarantees)) return false;
        solver->exhausted |= -guarantees[1] - guarantees[0] > tolerance;
    }
    solver->approximated |= -guarantees[1] - guarantees[0] > 16 * noise;
    *value = (guarantees[0] - guarantees[1]) / 2;
    return true;
}
