/* In a cycle, numbers L are a lower bound if, whatever the opponent does in a subgame, the mean of the payoff and the
 * next L is at least that subgame's own. Where play may never end it must be more wherever L is above 0, so that it
 * cannot stay there for ever (Everett, 1957). So a guess is lowered until that holds. It moves on a grid and is
 * compared by differences, because along an endless cycle the condition is an equality, which only exact arithmetic can
 * confirm. Upper bounds mirror this. */
#include "engine/players/equilibrium/solve/bounds.h"

#include <math.h>

enum { SWEEPS_BEFORE_COARSENING = 2000 };

/* What the seat is sure to gain over `base` in this subgame, in its own favour and after all rounding. */
static bool sure_gain(const eq_proof *proof, uint32_t subgame, size_t seat, double base, double *gain) {
    eq_form *form = &proof->solver->form;
    double slack = -eq_sign_of(seat) * eq_form_rounding(form->game, subgame);
    eq_valuation valuation = {.values = proof->bounds[seat], .discount = 1, .base = base, .slack = slack};
    return eq_form_load(form, subgame, &valuation) && eq_guarantee(form, seat, form->seats[seat].policy, gain);
}

/* A power of two near `grain`, whose multiples are exact up to well past the guesses. */
static double grid_for(eq_component component, const double *guesses, double grain) {
    double grid = 1;
    for (uint32_t i = 0; i < component.count; i++) {
        double least = (1 + fabs(guesses[component.subgames[i]])) * 0x1p-48;
        if (least > grain) grain = least;
    }
    while (grid > grain) grid /= 2;
    return grid;
}

static void snap(double *bounds, eq_component component, double sign, double grid) {
    for (uint32_t i = 0; i < component.count; i++) {
        double *bound = &bounds[component.subgames[i]];
        *bound = sign * floor(sign * *bound / grid) * grid;
    }
}

static bool upholds(double gain, bool strictly) { return strictly ? gain > 0 : gain >= 0; }

/* A policy for the win was found under a discount, and may count on an opponent that will not wait. So before a bound
 * gives way, the seat tries the policy that suits the bounds themselves. */
static bool check_bound(const eq_proof *proof, uint32_t subgame, size_t seat, double grid, bool *moved) {
    bool for_the_win = proof->solver->form.game->graph.seats.lineup->objective.measure == NULL;
    double *bound = &proof->bounds[seat][subgame], claim = eq_sign_of(seat) * *bound, gain;
    if (for_the_win && claim <= -1) return true; /* nothing is worse than a sure loss */
    bool strictly = for_the_win && claim > 0;
    if (!sure_gain(proof, subgame, seat, *bound, &gain)) return false;
    if (for_the_win && !upholds(gain, strictly) && !eq_improve_policy(proof->solver, seat, &gain)) return false;
    if (upholds(gain, strictly)) return true;
    *bound -= eq_sign_of(seat) * grid * (-gain > grid ? floor(-gain / grid) : 1);
    *moved = true;
    return true;
}

static bool prove_cycle(const eq_proof *proof, eq_component component, size_t seat, const double *guesses,
                        double grid) {
    for (uint32_t i = 0; i < component.count; i++)
        proof->bounds[seat][component.subgames[i]] = guesses[component.subgames[i]];
    /* A poor guess would take too long to walk down a fine grid. */
    for (uint64_t patience = SWEEPS_BEFORE_COARSENING;; patience += patience / 4) {
        snap(proof->bounds[seat], component, eq_sign_of(seat), grid);
        for (uint64_t sweeps = 0; sweeps < patience; sweeps++) {
            bool moved = false;
            for (uint32_t i = component.count; i-- > 0;) {
                if (!check_bound(proof, component.subgames[i], seat, grid, &moved)) return false;
            }
            if (!moved) return true;
        }
        grid *= 4;
    }
}

bool eq_prove_bounds(const eq_proof *proof, eq_component component, const double *guesses, double grain) {
    for (size_t seat = 0; seat < EQ_SEATS; seat++) {
        double gain;
        if (component.cyclic) {
            if (!prove_cycle(proof, component, seat, guesses, grid_for(component, guesses, grain))) return false;
        } else if (sure_gain(proof, component.subgames[0], seat, 0, &gain)) {
            proof->bounds[seat][component.subgames[0]] = eq_sign_of(seat) * gain;
        } else {
            return false;
        }
    }
    return true;
}
