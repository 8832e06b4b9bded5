/* A match in which one agent of the caller's plays every side, under the rules and the aim that a policy is for. */
#ifndef EK_LEARNED_TRAINING_HOST_H
#define EK_LEARNED_TRAINING_HOST_H

#include "engine/match.h"

/* Training draws its seeds by these purposes, apart from one another and from the games that are reported. */
typedef enum {
    SEEDS_OF_SURVEY,
    SEEDS_OF_WEIGHTS,
    SEEDS_OF_PRACTICE,
    SEEDS_OF_CURVE,
    SEEDS_OF_SETTLING,
    SEEDS_OF_CHANCES
} learned_seeds;

uint64_t learned_seed(uint64_t seed, learned_seeds purpose, size_t replica);

/* No replay plays as training did, so its faults have no seed to give. Returns false. */
static inline bool learned_without_seed(ek_error *error) {
    error->has_seed = false;
    return false;
}

/* It must not move while it is open. */
typedef struct {
    ek_lineup lineup; /* first, so that the agent's `open` finds the rest */
    ek_player player;
    ek_agent_type type;
    void *agent;
    const ek_policy_request *request;
    uint64_t max_turns;
    ek_match *match;
} learned_host;

/* How a game came out. */
typedef struct {
    bool is_contested;            /* some sides won and others did not */
    float wins[EK_MAX_SIDES + 1]; /* each side's share of the win, and then nobody's */
    double points;                /* the objective's measure */
} learned_result;

/* All but the points. NULL is a game that did not end, which nobody wins. */
learned_result learned_result_of(const ek_ending *ending, size_t sides);

/* Borrows `request`, `agent` and `budget`. `type` has no `open` or `close`. Close it even after a failure. */
bool learned_host_open(learned_host *host, const ek_policy_request *request, const ek_agent_type *type, void *agent,
                       uint64_t max_turns, const ek_budget *budget, ek_error *error);
void learned_host_close(learned_host *host);

bool learned_host_play(learned_host *host, uint64_t seed, learned_result *result, ek_error *error);

/* In mid-game: as much of the objective's measure as has been counted. */
double learned_host_points(const learned_host *host);

#endif
