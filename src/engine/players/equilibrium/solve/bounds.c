/* In a cycle, numbers L are a lower bound if two things hold. Whatever the opponent does in a subgame, the mean of the
 * payoff and the next L is at least that subgame's own; and L is at most 0 wherever the opponent can make play endless.
 * So a guess is lowered until they do. It moves on a grid and is compared by differences, because along an endless
 * cycle the first condition is an equality, which only exact arithmetic can confirm. Upper bounds mirror this. */
#include "engine/players/equilibrium/solve/bounds.h"

#include <math.h>

enum { SWEEPS_BEFORE_COARSENING = 2000 };

bool eq_proof_open(eq_proof *proof, ek_work *work, const eq_subgames *game) {
    return EK_ALLOC(work, proof->bounds[0], game->count) && EK_ALLOC(work, proof->bounds[1], game->count) &&
           EK_ALLOC(work, proof->stalls, game->count);
}

void eq_proof_close(eq_proof *proof, ek_work *work) {
    ek_work_free(work, proof->bounds[0]);
    ek_work_free(work, proof->bounds[1]);
    ek_work_free(work, proof->stalls);
}

static double sign_of(size_t seat) { return seat == 0 ? 1 : -1; }

/* What the seat is sure to gain over `base` in this subgame, in its own favour and after all rounding. */
static bool sure_gain(eq_form *form, const eq_proof *proof, uint32_t subgame, size_t seat, double base, double *gain) {
    double slack = -sign_of(seat) * eq_form_rounding(form->game, subgame);
    eq_valuation valuation = {.values = proof->bounds[seat], .discount = 1, .base = base, .slack = slack};
    return eq_form_load(form, subgame, &valuation) && eq_guarantee(form, seat, form->seats[seat].policy, gain);
}

/* Whether the seat's policy has some chance to leave the stalling subgames from here, whatever the other does. */
static bool can_escape(eq_form *form, const eq_proof *proof, uint32_t subgame, size_t seat, bool *escapes) {
    if (!eq_form_select(form, subgame)) return false;
    for (eq_leaves leaf = eq_leaves_of(form->game, subgame); leaf.at < leaf.end; leaf.at++) {
        uint32_t next = eq_result_at(form->game, leaf.at->result)->next;
        if (next == EQ_NONE || !proof->stalls[next]) eq_form_add(form, leaf.at, sign_of(seat));
    }
    double chance;
    if (!eq_guarantee(form, seat, form->seats[seat].policy, &chance)) return false;
    *escapes = chance > 0;
    return true;
}

static bool mark_stalls(eq_form *form, eq_proof *proof, eq_component component, size_t seat) {
    for (uint32_t i = 0; i < component.count; i++) proof->stalls[component.subgames[i]] = true;
    for (bool shrunk = true; shrunk;) {
        shrunk = false;
        for (uint32_t i = component.count; i-- > 0;) {
            uint32_t subgame = component.subgames[i];
            bool escapes = false;
            if (proof->stalls[subgame] && !can_escape(form, proof, subgame, seat, &escapes)) return false;
            proof->stalls[subgame] &= !escapes;
            shrunk |= escapes;
        }
    }
    return true;
}

bool eq_can_stall(eq_form *form, eq_proof *proof, eq_component component, size_t seat, bool *can) {
    if (!mark_stalls(form, proof, component, seat)) return false;
    *can = false;
    for (uint32_t i = 0; i < component.count; i++) {
        *can |= proof->stalls[component.subgames[i]];
        proof->stalls[component.subgames[i]] = false;
    }
    return true;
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

static bool sweep(eq_form *form, eq_proof *proof, eq_component component, size_t seat, double grid, bool *moved) {
    bool for_the_win = form->game->graph.seats.lineup->objective.measure == NULL;
    *moved = false;
    for (uint32_t i = component.count; i-- > 0;) {
        double *bound = &proof->bounds[seat][component.subgames[i]], gain;
        if (for_the_win && sign_of(seat) * *bound <= -1) continue; /* nothing is worse than a sure loss */
        if (!sure_gain(form, proof, component.subgames[i], seat, *bound, &gain)) return false;
        if (gain >= 0) continue;
        *bound -= sign_of(seat) * grid * (-gain > grid ? floor(-gain / grid) : 1);
        *moved = true;
    }
    return true;
}

static bool prove_cycle(eq_form *form, eq_proof *proof, eq_component component, size_t seat, const double *guesses,
                        double grid) {
    if (!mark_stalls(form, proof, component, seat)) return false;
    for (uint32_t i = 0; i < component.count; i++) {
        uint32_t subgame = component.subgames[i];
        bool capped = proof->stalls[subgame] && sign_of(seat) * guesses[subgame] > 0;
        proof->bounds[seat][subgame] = capped ? 0 : guesses[subgame];
        proof->stalls[subgame] = false;
    }
    /* A poor guess would take too long to walk down a fine grid. */
    for (uint64_t patience = SWEEPS_BEFORE_COARSENING;; patience += patience / 4) {
        snap(proof->bounds[seat], component, sign_of(seat), grid);
        bool moved = true;
        for (uint64_t sweeps = 0; moved && sweeps < patience; sweeps++) {
            if (!sweep(form, proof, component, seat, grid, &moved)) return false;
        }
        if (!moved) return true;
        grid *= 4;
    }
}

bool eq_prove_bounds(eq_form *form, eq_proof *proof, eq_component component, const double *guesses, double grain) {
    for (size_t seat = 0; seat < EQ_SEATS; seat++) {
        double gain;
        if (component.cyclic) {
            if (!prove_cycle(form, proof, component, seat, guesses, grid_for(component, guesses, grain))) return false;
        } else if (sure_gain(form, proof, component.subgames[0], seat, 0, &gain)) {
            proof->bounds[seat][component.subgames[0]] = sign_of(seat) * gain;
        } else {
            return false;
        }
    }
    return true;
}
