/* In a cycle, numbers L are a lower bound if, whatever the opponent does in a subgame, the mean of the payoff and the
 * next L is at least that subgame's own. Where play may never end it must be more wherever L is above 0, so that it
 * cannot stay there for ever (Everett, 1957). So a guess is lowered until that holds. It moves on a grid and is
 * compared by differences, because along an endless cycle the condition is an equality, which only exact arithmetic can
 * confirm. Upper bounds mirror this. */
#include "engine/players/equilibrium/solve/bounds.h"

#include <math.h>

enum { COARSENING = 8 };

#define HASTE 4.0 /* over the patience; at most a sixteenth of a fall is then overshoot */

/* What the seat is sure to gain over `base` in this subgame, in its own favour and after all rounding. */
static bool sure_gain(const eq_proof *proof, uint32_t subgame, size_t seat, double base, double *gain) {
    eq_form *form = &proof->solver->form;
    double slack = -eq_sign_of(seat) * eq_form_rounding(form->game, subgame);
    eq_valuation valuation = {.values = proof->bounds[seat], .base = base, .slack = slack};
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

/* How a seat's bounds give way. */
typedef struct {
    size_t seat;
    const double *guesses;
    double grid;
    double haste; /* a claim above 0 gives way by at least this share of what it has already */
} descent;

/* A policy for the win was found with impatience, and may count on an opponent that will not wait. So before a bound
 * gives way, the seat may try the policy that suits the bounds themselves. */
static bool check_bound(const eq_proof *proof, const descent *way, uint32_t subgame, bool *moved) {
    bool for_the_win = proof->solver->form.game->graph.seats.lineup->objective.measure == NULL;
    double *bound = &proof->bounds[way->seat][subgame], claim = eq_sign_of(way->seat) * *bound, gain;
    if (for_the_win && claim <= -1) return true; /* nothing is worse than a sure loss */
    bool strictly = for_the_win && claim > 0;
    if (!sure_gain(proof, subgame, way->seat, *bound, &gain)) return false;
    if (for_the_win && proof->mends && !upholds(gain, strictly) && !eq_improve_policy(proof->solver, way->seat, &gain))
        return false;
    if (upholds(gain, strictly)) return true;
    double hasty = strictly ? fmin(claim, way->haste * fabs(way->guesses[subgame] - *bound)) : 0;
    *bound -= eq_sign_of(way->seat) * way->grid * fmax(1, floor(fmax(-gain, hasty) / way->grid));
    *moved = true;
    return true;
}

/* `*moved` stays true if the bounds have not come to rest. */
static bool descend(const eq_proof *proof, eq_component component, const descent *way, uint64_t most, bool *moved) {
    snap(proof->bounds[way->seat], component, eq_sign_of(way->seat), way->grid);
    *moved = true;
    for (uint64_t sweeps = 0; *moved && sweeps < most; sweeps++) {
        *moved = false;
        for (uint32_t i = component.count; i-- > 0;) {
            if (!check_bound(proof, way, component.subgames[i], moved)) return false;
        }
    }
    return true;
}

/* A poor guess would take too long to walk down a fine grid. Mostly it is one that only waiting upheld, so such claims
 * are hurried first; after that the grid is coarsened. */
static bool prove_cycle(const eq_proof *proof, eq_component component, descent way) {
    for (uint32_t i = 0; i < component.count; i++)
        proof->bounds[way.seat][component.subgames[i]] = way.guesses[component.subgames[i]];
    bool moved;
    if (!descend(proof, component, &way, proof->patience, &moved)) return false;
    way.haste = HASTE / proof->patience;
    for (uint64_t most = COARSENING * (uint64_t)proof->patience; moved; most += most / 4) {
        if (!descend(proof, component, &way, most, &moved)) return false;
        way.grid *= COARSENING;
    }
    return true;
}

bool eq_prove_bounds(const eq_proof *proof, eq_component component, const double *guesses, double grain) {
    for (size_t seat = 0; seat < EQ_SEATS; seat++) {
        double gain;
        if (component.cyclic) {
            if (!prove_cycle(proof, component, (descent){seat, guesses, grid_for(component, guesses, grain), 0}))
                return false;
        } else if (sure_gain(proof, component.subgames[0], seat, 0, &gain)) {
            proof->bounds[seat][component.subgames[0]] = eq_sign_of(seat) * gain;
        } else {
            return false;
        }
    }
    return true;
}
