/* The race as a state graph. No rule tells one fish from another, so a state is the boat, the number caught and the
 * sorted strips of the fish in the river: 1,685 states under the default rules, besides the 35 in which a game is over.
 */
#ifndef EK_GAMES_RACE_STATES_H
#define EK_GAMES_RACE_STATES_H

#include "engine/graph/expander.h"

extern const ek_expander ek_race_expander;

#endif
