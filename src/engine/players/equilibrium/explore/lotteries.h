/* Builds a turn's lotteries and choices in the graph, from its branches in depth-first order. */
#ifndef EK_EQUILIBRIUM_LOTTERIES_H
#define EK_EQUILIBRIUM_LOTTERIES_H

#include "engine/players/equilibrium/explore/turn_graph.h"

/* Stacks of what is not complete yet. */
typedef struct {
    ek_work *work;
    eq_turn_graph *graph;
    eq_branch *branches;
    uint32_t *starts; /* of each lottery in `branches` */
    uint32_t branch_count, start_count;
    eq_table choices; /* those of this turn, by their contents */
} eq_lotteries;

eq_lotteries eq_lotteries_open(ek_work *work, eq_turn_graph *graph);
void eq_lotteries_free(eq_lotteries *pending);

/* Starts the lottery of a turn or of an option. Branches go to the newest that has not ended. */
bool eq_lotteries_start(eq_lotteries *pending);
bool eq_lotteries_add(eq_lotteries *pending, eq_branch branch);
void eq_lotteries_end_option(eq_lotteries *pending);

/* After its last option has ended: turns a choice's lotteries into one branch of the lottery around it. */
bool eq_lotteries_end_choice(eq_lotteries *pending, eq_choice choice, double chance);

bool eq_lotteries_end_turn(eq_lotteries *pending, uint32_t *lottery);

#endif
