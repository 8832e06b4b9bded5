/* What observations stand for. A solution keeps only their fingerprints, so the game is explored again to see them. */
#ifndef EK_EQUILIBRIUM_RECALL_H
#define EK_EQUILIBRIUM_RECALL_H

#include "engine/players/equilibrium/explore/turn_graph.h"

typedef struct {
    uint32_t observation;
    const ek_value *view, *phrases; /* the latter as eq_view_phrases gives them */
    /* The rest is of a decision, and NULL for a view between turns. */
    const ek_value *tag, *options, *option_names;
    const char *tag_name;
} eq_sight;

typedef struct {
    ek_work *work;
    eq_table sights;
    ek_arena arena; /* holds their values; the caller frees it */
} eq_recall;

eq_recall eq_recall_open(ek_work *work);
bool eq_recall_want(eq_recall *recall, uint32_t observation);

/* Fills the sights that are wanted. */
bool eq_recall_run(eq_recall *recall, const eq_turn_graph *original);

const eq_sight *eq_recall_sight(const eq_recall *recall, uint32_t observation); /* one that was wanted */

#endif
