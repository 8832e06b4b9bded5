#include "engine/players/equilibrium/solve/subgame_solver.h"

#include <string.h>

#include "engine/players/equilibrium/solve/cfr.h"

bool eq_subgame_solver_open(eq_subgame_solver *solver, ek_work *work, const eq_subgames *game) {
    *solver = (eq_subgame_solver){.form = {.work = work, .game = game}, .oracle = eq_double_oracle_new(work)};
    return solver->oracle != NULL;
}

void eq_subgame_solver_close(eq_subgame_solver *solver) {
    eq_form_free(&solver->form);
    ek_work_free(solver->form.work, solver->spare);
    ek_work_free(solver->form.work, solver->oracle);
}

/* Where the other seat has no choice. */
static bool respond(const eq_form *form, size_t seat, double *value) {
    const double certain = 1;
    if (!eq_utilities(form, seat, &certain, form->utilities)) return false;
    double earned = eq_best_response(&form->seats[seat], form->utilities, form->seats[seat].policy);
    *value = eq_sign_of(seat) * earned;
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

bool eq_improve_policy(eq_subgame_solver *solver, size_t seat, double *guarantee) {
    eq_form trial = solver->form;
    bool alone = trial.seats[1 - seat].infoset_count == 0;
    if (trial.seats[seat].infoset_count == 0 || !(alone || eq_is_small(&trial))) return true;
    if (!EK_RESERVE(trial.work, solver->spare, (size_t)trial.seats[0].sequence_count + trial.seats[1].sequence_count))
        return false;
    trial.seats[0].policy = solver->spare;
    trial.seats[1].policy = solver->spare + trial.seats[0].sequence_count;
    double *policy = trial.seats[seat].policy, guarantees[EQ_SEATS];
    if (!(alone ? respond(&trial, seat, guarantees) : eq_run_double_oracle(solver->oracle, &trial, guarantees)) ||
        !eq_guarantee(&trial, seat, policy, &guarantees[seat])) {
        return false;
    }
    if (guarantees[seat] <= *guarantee) return true;
    *guarantee = guarantees[seat];
    memcpy(solver->form.seats[seat].policy + 1, policy + 1, (trial.seats[seat].sequence_count - 1) * sizeof *policy);
    return true;
}
