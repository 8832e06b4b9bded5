#include "engine/players/learned/training/host.h"

uint64_t learned_seed(uint64_t seed, learned_seeds purpose, size_t replica) {
    return ek_derived_seed(seed, EK_STREAM_PLAYOUT, ~((uint64_t)purpose << 8 | replica));
}

static void *find_agent(void *policy, const ek_setup *setup, const ek_lineup *lineup, const ek_budget *budget,
                        ek_error *error) {
    (void)policy, (void)setup, (void)budget, (void)error;
    return ((const learned_host *)lineup)->agent;
}

bool learned_host_open(learned_host *host, const ek_policy_request *request, const ek_agent_type *type, void *agent,
                       uint64_t max_turns, const ek_budget *budget, ek_error *error) {
    *host = (learned_host){
        .lineup = *request->lineup,
        .player = {.name = "learned", .play = EK_PLAY_SAMPLED, .agent = &host->type},
        .type = *type,
        .agent = agent,
        .request = request,
        .max_turns = max_turns,
    };
    host->type.open = find_agent;
    for (size_t side = 0; side < EK_MAX_SIDES; side++)
        host->lineup.sides[side] = (ek_strategy){.player = &host->player};
    host->match =
        ek_match_new(&(ek_players){.setup = request->setup, .lineup = &host->lineup}, max_turns, budget, error);
    return host->match != NULL;
}

void learned_host_close(learned_host *host) { ek_match_free(host->match); }

static double points_of(const learned_host *host, const ek_ending *ending) {
    const char *measure = host->lineup.objective.measure;
    if (measure == NULL) return 0;
    return (double)ek_game_measure(measure, ending, ek_match_turns(host->match), ek_match_counters(host->match));
}

double learned_host_points(const learned_host *host) {
    static const ek_ending none;
    return points_of(host, &none);
}

/* A shared win counts as its shares, not as the lot that follows, which is only noise. */
learned_result learned_result_of(const ek_ending *ending, size_t sides) {
    uint32_t winners = ending != NULL ? ending->sharers : 0;
    if (winners == 0 && ending != NULL && ending->outcome < sides) winners = 1U << ending->outcome;
    int count = __builtin_popcount(winners);
    learned_result result = {.is_contested = count > 0 && (size_t)count < sides};
    for (size_t side = 0; side < sides; side++) result.wins[side] = winners >> side & 1 ? 1 / (float)count : 0;
    result.wins[sides] = count == 0 ? 1 : 0;
    return result;
}

bool learned_host_play(learned_host *host, uint64_t seed, learned_result *result, ek_error *error) {
    ek_ending ending;
    ending.sharers = 0;
    ek_step step = ek_match_play(host->match, seed, &ending, error);
    if (step == EK_STEP_FAILED) return learned_without_seed(error);
    *result = learned_result_of(step == EK_STEP_ENDED ? &ending : NULL, host->request->setup->side_count);
    result->points = step == EK_STEP_ENDED ? points_of(host, &ending) : learned_host_points(host);
    return true;
}
