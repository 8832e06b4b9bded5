/* One subgame as a zero-sum game in sequence form, and the three passes that every solver is made of. A policy gives
 * each option's chance, a plan each sequence's, and the mean payoff is bilinear in the two seats' plans. */
#ifndef EK_EQUILIBRIUM_SEQUENCE_FORM_H
#define EK_EQUILIBRIUM_SEQUENCE_FORM_H

#include "engine/players/equilibrium/subgames.h"

/* One seat's choices. */
typedef struct {
    const eq_infoset *infosets;
    uint32_t infoset_count, sequence_count;
    double slips;
    double *policy; /* the subgame's part of the seat's, which solvers overwrite */
} eq_treeplex;

typedef struct {
    uint32_t sequences[EQ_SEATS];
    double payoff; /* to seat 0, times the leaf's chance */
} eq_entry;

/* Its arrays serve one subgame after another. */
typedef struct {
    ek_work *work;
    const eq_subgames *game;
    uint32_t subgame;
    eq_treeplex seats[EQ_SEATS];
    eq_entry *entries;
    size_t entry_count;
    double scale;             /* the largest payoff of a leaf, of either sign */
    double *plan, *utilities; /* scratch, with room for either seat's sequences */
} eq_form;

/* What a leaf is worth: its own payoff and its next subgame's value, less `base`. Then `slack` times
 * the size of those terms is added, to push it past any rounding. */
typedef struct {
    const double *values; /* by subgame */
    double base, slack;
} eq_valuation;

/* What a payoff is worth to the seat. */
static inline double eq_sign_of(size_t seat) { return seat == 0 ? 1 : -1; }

eq_treeplex eq_treeplex_of(const eq_subgames *game, uint32_t subgame, size_t seat);

/* Turns to a subgame, with no entries yet but room for one a leaf. */
bool eq_form_select(eq_form *form, uint32_t subgame);
void eq_form_add(eq_form *form, const eq_leaf *leaf, double payoff);
bool eq_form_load(eq_form *form, uint32_t subgame, const eq_valuation *valuation); /* both, for every leaf */
void eq_form_free(eq_form *form);

/* A bound on the relative error of each leaf's part in what eq_guarantee gives. */
double eq_form_rounding(const eq_subgames *game, uint32_t subgame);

void eq_plan(const eq_treeplex *seat, const double *policy, double *plan);

/* What each of the seat's sequences earns it at the leaves that follow directly, against the other's plan. */
bool eq_utilities(const eq_form *form, size_t seat, const double *other_plan, double *utilities);

/* The most that the seat can make of `utilities`, which are used up. It fills `policy` unless that is NULL, with the
 * first of equal options. */
double eq_best_response(const eq_treeplex *seat, double *utilities, double *policy);

/* The least that the seat gets by this policy, whatever the other does. */
bool eq_guarantee(const eq_form *form, size_t seat, const double *policy, double *least);

/* Turns weights into a policy that adds up exactly, after dropping the options with a share under `least`. Where all
 * weights are 0 the options are equally likely. The two may be one array. */
void eq_normalise(const eq_treeplex *seat, const double *weights, double least, double *policy);

/* Adds `weight` times a policy to `weights`, each information set as often as its plan gets there. */
void eq_accumulate(const eq_treeplex *seat, const double *policy, const double *plan, double weight, double *weights);

#endif
