/* The agents of one match: one for each policy, or for each player that has none. One thread at a time. */
#ifndef EK_PLAYERS_AGENTS_H
#define EK_PLAYERS_AGENTS_H

#include "engine/players/preparation.h"

typedef struct {
    const ek_agent_type *type;
    void *policy, *state;
} ek_agent;

/* It must not move while it is open. */
typedef struct {
    size_t count;
    ek_agent all[EK_MAX_SIDES + 1];
    const ek_agent *of_side[EK_MAX_SIDES]; /* NULL for a side that has none */
    bool need_moment, observe;             /* whether any does */
} ek_agents;

/* `agents` starts as all zeros. Close it even after a failure. */
bool ek_agents_open(ek_agents *agents, const ek_setup *setup, const ek_lineup *lineup, const ek_preparation *prepared,
                    const ek_budget *budget, ek_error *error);
void ek_agents_close(ek_agents *agents);

/* Adds one agent that plays no side. */
void ek_agents_add_observer(ek_agents *agents, const ek_agent_type *type, void *state);

/* Each passes the call of that name in ek_agent_type to the agents that have it. */
bool ek_agents_start_game(ek_agents *agents, size_t replica, bool resumed, ek_error *error);
bool ek_agents_see_turn(ek_agents *agents, ek_instance *instance, ek_error *error);
bool ek_agents_see_choice(ek_agents *agents, const ek_decision *decision, size_t pick, ek_error *error);
void ek_agents_see_roll(ek_agents *agents, uint64_t faces, uint64_t result);

#endif
