/* Discounted CFR+ with alternating updates: a seat plays in proportion to its positive regrets, of which the early ones
 * fade, and the average weighs each policy by the fourth power of its iteration. After a while it turns predictive, and
 * counts the latest regrets twice. Measured on poker and liar's dice, that takes twice the iterations to a coarse
 * answer but a fiftieth to a fine one. Now and then the average and the latest policy each meet a best response, and
 * the best so far is kept. */
#include "engine/players/equilibrium/solve/cfr.h"

#include <string.h>

enum { MAX_ITERATIONS = 1000000, FIRST_CHECK = 8, PREDICT_AFTER = 500 };

/* What regrets count for in one iteration: those so far, and the latest again. */
typedef struct {
    double decay, forecast;
} weighting;

typedef struct {
    double *regrets, *policy, *plan, *average;
} minimiser;

typedef struct {
    const eq_form *form;
    minimiser seats[EQ_SEATS];
    double *candidate; /* room for either seat's policy */
    double *guarantees;
} solver;

static void match_regrets(const eq_treeplex *seat, const eq_infoset *set, minimiser *state, double *utilities,
                          weighting weights) {
    const double *earned = utilities + set->first;
    double *regrets = state->regrets + set->first, *policy = state->policy + set->first;
    double expected = 0, sum = 0, total = 0;
    for (uint32_t option = 0; option < set->option_count; option++) {
        expected += policy[option] * earned[option];
        sum += earned[option];
    }
    for (uint32_t option = 0; option < set->option_count; option++) {
        double regret = earned[option] - expected, kept = weights.decay * regrets[option] + regret;
        regrets[option] = kept > 0 ? kept : 0;
        double forecast = regrets[option] + weights.forecast * regret;
        total += policy[option] = forecast > 0 ? forecast : 0;
    }
    double share = total > 0 ? 1 / total : 0, even = total > 0 ? 0 : 1.0 / set->option_count;
    for (uint32_t option = 0; option < set->option_count; option++) policy[option] = policy[option] * share + even;
    if (seat->slips > 0) expected += seat->slips * (sum / set->option_count - expected);
    utilities[set->parent] += expected;
}

static bool update(solver *solving, size_t number, double iteration) {
    const eq_form *form = solving->form;
    const eq_treeplex *seat = &form->seats[number];
    minimiser *state = &solving->seats[number];
    if (!eq_utilities(form, number, solving->seats[1 - number].plan, form->utilities)) return false;
    weighting weights = {iteration * iteration / (iteration * iteration + 1), iteration > PREDICT_AFTER};
    for (uint32_t i = seat->infoset_count; i-- > 0;) {
        match_regrets(seat, &seat->infosets[i], state, form->utilities, weights);
    }
    eq_plan(seat, state->policy, state->plan);
    eq_accumulate(seat, state->policy, state->plan, iteration * iteration * iteration * iteration, state->average);
    return true;
}

/* Adopts the policy that these weights give, if it guarantees at least `needed`. */
static bool try_policy(solver *solving, size_t number, const double *weights, double least_share, double needed) {
    const eq_treeplex *seat = &solving->form->seats[number];
    double guarantee;
    eq_normalise(seat, weights, least_share, solving->candidate);
    if (!eq_guarantee(solving->form, number, solving->candidate, &guarantee)) return false;
    if (guarantee < needed) return true;
    solving->guarantees[number] = guarantee;
    memcpy(seat->policy, solving->candidate, seat->sequence_count * sizeof *seat->policy);
    return true;
}

static bool check(solver *solving) {
    for (size_t seat = 0; seat < EQ_SEATS; seat++) {
        if (!try_policy(solving, seat, solving->seats[seat].average, 0, solving->guarantees[seat]) ||
            !try_policy(solving, seat, solving->seats[seat].policy, 0, solving->guarantees[seat])) {
            return false;
        }
    }
    return true;
}

/* An average keeps traces of early mistakes. They are dropped where the tolerance allows, so that a designer reads
 * "never" and not "once in 100,000". */
static bool tidy(solver *solving, double tolerance) {
    static const double least_shares[] = {1e-5, 1e-4, 1e-3, 1e-2};
    for (size_t i = 0; i < EK_COUNT(least_shares); i++) {
        for (size_t seat = 0; seat < EQ_SEATS; seat++) {
            double needed = -solving->guarantees[1 - seat] - tolerance;
            if (solving->guarantees[seat] < needed) needed = solving->guarantees[seat];
            if (!try_policy(solving, seat, solving->form->seats[seat].policy, least_shares[i], needed)) return false;
        }
    }
    return true;
}

static bool iterate(solver *solving, double tolerance) {
    const eq_form *form = solving->form;
    /* The limit on a search's nodes, at about 100 entries to one, allows some seconds directly and hours in a job. */
    double affordable = 100 * (double)form->work->budget->limits.nodes / (double)(form->entry_count + 1);
    for (uint32_t iteration = 1, next_check = FIRST_CHECK; iteration <= MAX_ITERATIONS && iteration <= affordable;
         iteration++) {
        if (!update(solving, 0, iteration) || !update(solving, 1, iteration)) return false;
        if (iteration < next_check) continue;
        next_check += FIRST_CHECK + iteration / 12;
        if (!check(solving)) return false;
        if (-solving->guarantees[1] - solving->guarantees[0] <= tolerance) break;
    }
    return tidy(solving, tolerance);
}

static double *open_minimiser(const eq_treeplex *seat, double *room, minimiser *state) {
    size_t count = seat->sequence_count;
    *state = (minimiser){room, room + count, room + 2 * count, room + 3 * count};
    eq_normalise(seat, state->policy, 0, state->policy);
    eq_plan(seat, state->policy, state->plan);
    return room + 4 * count;
}

bool eq_run_cfr(const eq_form *form, double tolerance, double guarantees[EQ_SEATS]) {
    size_t first = form->seats[0].sequence_count, second = form->seats[1].sequence_count;
    double *room;
    if (!EK_ALLOC(form->work, room, 4 * (first + second) + (first > second ? first : second))) return false;
    solver solving = {.form = form, .guarantees = guarantees};
    double *rest = open_minimiser(&form->seats[0], room, &solving.seats[0]);
    solving.candidate = open_minimiser(&form->seats[1], rest, &solving.seats[1]);
    bool solved = iterate(&solving, tolerance);
    ek_work_free(form->work, room);
    return solved;
}
