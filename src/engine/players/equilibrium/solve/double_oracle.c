#include "engine/players/equilibrium/solve/double_oracle.h"

#include <string.h>

#include "engine/players/equilibrium/solve/simplex.h"

enum { MAX_SEQUENCES = EQ_MAX_MATRIX + 1 };

#define CLOSE_ENOUGH 1e-14 /* of the payoffs' scale */

typedef struct {
    double policy[MAX_SEQUENCES], plan[MAX_SEQUENCES];
} pure_strategy;

struct eq_double_oracle {
    eq_matrix_game matrix;
    pure_strategy strategies[EQ_SEATS][EQ_MAX_MATRIX + 1]; /* the one after the matrix's is a candidate */
};

eq_double_oracle *eq_double_oracle_new(ek_work *work) { return ek_work_alloc(work, 1, sizeof(eq_double_oracle)); }

bool eq_is_small(const eq_form *form) {
    return form->seats[0].sequence_count <= MAX_SEQUENCES && form->seats[1].sequence_count <= MAX_SEQUENCES;
}

static double *candidate_of(eq_double_oracle *oracle, size_t seat) {
    return oracle->strategies[seat][oracle->matrix.sizes[seat]].policy;
}

static bool candidate_is_new(eq_double_oracle *oracle, const eq_form *form, size_t seat) {
    size_t bytes = form->seats[seat].sequence_count * sizeof(double);
    for (size_t i = 0; i < oracle->matrix.sizes[seat]; i++) {
        if (memcmp(oracle->strategies[seat][i].policy, candidate_of(oracle, seat), bytes) == 0) return false;
    }
    return oracle->matrix.sizes[seat] < EQ_MAX_MATRIX;
}

static bool add_candidate(eq_double_oracle *oracle, const eq_form *form, size_t seat) {
    size_t number = oracle->matrix.sizes[seat]++, other = 1 - seat;
    pure_strategy *added = &oracle->strategies[seat][number];
    eq_plan(&form->seats[seat], added->policy, added->plan);
    if (oracle->matrix.sizes[other] == 0) return true;
    if (!eq_utilities(form, other, added->plan, form->utilities)) return false;
    for (size_t i = 0; i < oracle->matrix.sizes[other]; i++) {
        double earned = 0;
        for (uint32_t sequence = 0; sequence < form->seats[other].sequence_count; sequence++) {
            earned += oracle->strategies[other][i].plan[sequence] * form->utilities[sequence];
        }
        *(seat == 0 ? &oracle->matrix.payoffs[number][i] : &oracle->matrix.payoffs[i][number]) =
            seat == 0 ? -earned : earned;
    }
    return true;
}

/* A seat with one choice starts with all its options, and any other with the first of each. */
static bool add_first_strategies(eq_double_oracle *oracle, const eq_form *form, size_t number) {
    const eq_treeplex *seat = &form->seats[number];
    for (uint32_t option = 0; option < (seat->infoset_count == 1 ? seat->infosets[0].option_count : 1); option++) {
        double *policy = candidate_of(oracle, number);
        memset(policy, 0, seat->sequence_count * sizeof *policy);
        for (uint32_t i = 0; i < seat->infoset_count; i++) policy[seat->infosets[i].first + option] = 1;
        if (!add_candidate(oracle, form, number)) return false;
    }
    return true;
}

/* Sets the seat's policy to its mix, and the other's candidate to the best response. */
static bool respond_to_mix(eq_double_oracle *oracle, const eq_form *form, size_t number, double *guarantee) {
    const eq_treeplex *seat = &form->seats[number];
    memset(seat->policy, 0, seat->sequence_count * sizeof *seat->policy);
    for (size_t i = 0; i < oracle->matrix.sizes[number]; i++) {
        const pure_strategy *pure = &oracle->strategies[number][i];
        double weight = oracle->matrix.weights[number][i];
        if (weight > 0) eq_accumulate(seat, pure->policy, pure->plan, weight, seat->policy);
    }
    eq_normalise(seat, seat->policy, 0, seat->policy);
    eq_plan(seat, seat->policy, form->plan);
    if (!eq_utilities(form, 1 - number, form->plan, form->utilities)) return false;
    *guarantee = -eq_best_response(&form->seats[1 - number], form->utilities, candidate_of(oracle, 1 - number));
    return true;
}

bool eq_run_double_oracle(eq_double_oracle *oracle, const eq_form *form, double guarantees[EQ_SEATS]) {
    oracle->matrix.sizes[0] = oracle->matrix.sizes[1] = 0;
    if (!add_first_strategies(oracle, form, 0) || !add_first_strategies(oracle, form, 1)) return false;
    for (bool grown = true; grown;) {
        if (!ek_work_spend(form->work, eq_solve_matrix(&oracle->matrix)) ||
            !respond_to_mix(oracle, form, 0, &guarantees[0]) || !respond_to_mix(oracle, form, 1, &guarantees[1])) {
            return false;
        }
        if (-guarantees[1] - guarantees[0] <= CLOSE_ENOUGH * form->scale) break;
        grown = false;
        for (size_t seat = 0; seat < EQ_SEATS; seat++) {
            if (!candidate_is_new(oracle, form, seat)) continue;
            if (!add_candidate(oracle, form, seat)) return false;
            grown = true;
        }
    }
    return true;
}
