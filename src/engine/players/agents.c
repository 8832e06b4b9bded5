#include "engine/players/agents.h"

static const ek_agent *find_agent(ek_agents *agents, const ek_agent_type *type, const void *policy) {
    for (ek_agent *agent = agents->all; agent < agents->all + agents->count; agent++)
        if (agent->type == type && agent->policy == policy) return agent;
    return NULL;
}

static const ek_agent *add_agent(ek_agents *agents, ek_agent agent) {
    const ek_agent_type *type = agent.type;
    agents->need_moment |= type->needs_moment;
    agents->observe |= type->see_turn != NULL || type->see_choice != NULL || type->see_roll != NULL;
    agents->all[agents->count] = agent;
    return &agents->all[agents->count++];
}

bool ek_agents_open(ek_agents *agents, const ek_setup *setup, const ek_lineup *lineup, const ek_preparation *prepared,
                    const ek_budget *budget, ek_error *error) {
    for (size_t side = 0; side < setup->side_count; side++) {
        const ek_player *player = ek_player_of(&lineup->sides[side]);
        if (player->play == EK_PLAY_FIXED) continue;
        void *policy = ek_preparation_policy(prepared, side, &player);
        if (player->agent == NULL || (player->policy != NULL && policy == NULL)) continue;
        const ek_agent_type *type = player->agent;
        agents->of_side[side] = find_agent(agents, type, policy);
        if (agents->of_side[side] != NULL) continue;
        void *state = type->open != NULL ? type->open(policy, setup, lineup, budget, error) : policy;
        if (type->open != NULL && state == NULL) return false;
        agents->of_side[side] = add_agent(agents, (ek_agent){type, policy, state});
    }
    return true;
}

void ek_agents_add_observer(ek_agents *agents, const ek_agent_type *type, void *state) {
    add_agent(agents, (ek_agent){.type = type, .state = state});
}

void ek_agents_close(ek_agents *agents) {
    for (ek_agent *agent = agents->all; agent < agents->all + agents->count; agent++)
        if (agent->type->close != NULL) agent->type->close(agent->state);
    agents->count = 0;
}

bool ek_agents_start_game(ek_agents *agents, size_t replica, bool resumed, ek_error *error) {
    for (ek_agent *agent = agents->all; agent < agents->all + agents->count; agent++)
        if (agent->type->start_game != NULL && !agent->type->start_game(agent->state, replica, resumed, error))
            return false;
    return true;
}

bool ek_agents_see_turn(ek_agents *agents, ek_instance *instance, ek_error *error) {
    for (ek_agent *agent = agents->all; agent < agents->all + agents->count; agent++)
        if (agent->type->see_turn != NULL && !agent->type->see_turn(agent->state, instance, error)) return false;
    return true;
}

bool ek_agents_see_choice(ek_agents *agents, const ek_decision *decision, size_t pick, ek_error *error) {
    for (ek_agent *agent = agents->all; agent < agents->all + agents->count; agent++)
        if (agent->type->see_choice != NULL && !agent->type->see_choice(agent->state, decision, pick, error))
            return false;
    return true;
}

void ek_agents_see_roll(ek_agents *agents, uint64_t faces, uint64_t result) {
    for (ek_agent *agent = agents->all; agent < agents->all + agents->count; agent++)
        if (agent->type->see_roll != NULL) agent->type->see_roll(agent->state, faces, result);
}
