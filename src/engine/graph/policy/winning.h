/* Playing for the win. With two sides the payoff is the first side's chance to win less the second's, which each raises
 * or lowers; with any other number it is the chance of the one side that has open choices. */
#ifndef EK_GRAPH_WINNING_H
#define EK_GRAPH_WINNING_H

#include "engine/graph/policy/policy_iteration.h"

/* Settles the picks of `sides`, as bits. Among equal options it takes those that make the game likeliest to end. */
bool ek_play_to_win(ek_policy_iteration *iteration, const ek_setup *setup, const ek_lineup *lineup, unsigned sides);

#endif
