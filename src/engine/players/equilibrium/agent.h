/* Live play under a solution's policies. It follows each seat's history from what that seat is shown, and nothing else.
 */
#ifndef EK_EQUILIBRIUM_AGENT_H
#define EK_EQUILIBRIUM_AGENT_H

#include "engine/players/equilibrium/subgames.h"
#include "engine/players/player.h"

/* These are the members of ek_agent_type. The agent borrows `game`, and follows the sides whose bits are set. */
void *eq_agent_open(const eq_subgames *game, unsigned sides, ek_error *error);
void eq_agent_close(void *agent);
bool eq_agent_start_game(void *agent, size_t replica, bool resumed, ek_error *error);
bool eq_agent_see_turn(void *agent, ek_instance *instance, ek_error *error);
bool eq_agent_see_choice(void *agent, const ek_decision *decision, size_t pick, ek_error *error);
bool eq_agent_choose(void *agent, const ek_choice *choice, size_t *pick, ek_error *error);

#endif
