#include "engine/players/equilibrium/explore/explore.h"

#include "engine/players/equilibrium/explore/size.h"
#include "engine/players/equilibrium/explore/turns.h"

enum { RUNS_BEFORE_PROBING = 10000, PROBE_TURNS = 200, TWINS_PER_SEAT = 2 };

/* A random path through the graph. The tree multiplies only while something is secret, and a state is known to be so
 * only once another with the same view has been found. So the probe takes such twins along. */
typedef struct {
    ek_random random;
    uint32_t state, twins[EQ_SEATS][TWINS_PER_SEAT];
    unsigned twin_count[EQ_SEATS];
} probe;

/* Counts the ways in which a lottery leads to a further turn, and keeps the state of a fair pick among them. Paths that
 * end the game are passed over, or few probes would get deep into it. */
static void pick_successor(const eq_turn_graph *graph, uint32_t lottery, ek_random *random, uint64_t *ways,
                           uint32_t *state) {
    for (uint32_t i = 0; i < eq_branch_count(graph, lottery); i++) {
        eq_branch branch = eq_branch_at(graph, lottery, i);
        if (branch.kind == EQ_TO_STATE && ek_random_below(random, ++*ways) == 0) *state = branch.target;
        if (branch.kind != EQ_TO_CHOICE) continue;
        const eq_choice *choice = &graph->choices[branch.target];
        for (uint32_t option = 0; option < choice->option_count; option++) {
            pick_successor(graph, choice->first_lottery + option, random, ways, state);
        }
    }
}

static void consider_twin(const eq_turn_graph *graph, probe *path, uint32_t state) {
    for (size_t seat = 0; state != path->state && seat < graph->seats.count; seat++) {
        if (eq_state_at(graph, state)->views[seat] != eq_state_at(graph, path->state)->views[seat]) continue;
        /* Reservoir sampling keeps a fair few of them. */
        uint64_t place = path->twin_count[seat]++;
        if (place >= TWINS_PER_SEAT) place = ek_random_below(&path->random, place + 1);
        if (place < TWINS_PER_SEAT) path->twins[seat][place] = state;
    }
}

static void find_twins(const eq_turn_graph *graph, probe *path, uint32_t lottery) {
    for (uint32_t i = 0; i < eq_branch_count(graph, lottery); i++) {
        eq_branch branch = eq_branch_at(graph, lottery, i);
        if (branch.kind == EQ_TO_STATE) consider_twin(graph, path, branch.target);
        if (branch.kind != EQ_TO_CHOICE) continue;
        const eq_choice *choice = &graph->choices[branch.target];
        for (uint32_t option = 0; option < choice->option_count; option++) {
            find_twins(graph, path, choice->first_lottery + option);
        }
    }
}

static bool move_on(eq_turns *turns, probe *path, uint32_t state) {
    const probe before = *path;
    path->state = state;
    path->twin_count[0] = path->twin_count[1] = 0;
    find_twins(turns->graph, path, eq_state_at(turns->graph, before.state)->lottery);
    for (size_t seat = 0; seat < EQ_SEATS; seat++) {
        for (unsigned i = 0; i < before.twin_count[seat] && i < TWINS_PER_SEAT; i++) {
            if (!eq_turns_list(turns, before.twins[seat][i])) return false;
            find_twins(turns->graph, path, eq_state_at(turns->graph, before.twins[seat][i])->lottery);
        }
    }
    return true;
}

/* Estimates the nodes at one depth of the largest subgame that the path passes through. */
static bool run_probe(eq_turns *turns, uint64_t number, double *largest) {
    probe path = {.random = ek_random_stream(0, EK_STREAM_PLAYOUT, number), .state = EQ_BEGINNING};
    double width = 1;
    for (unsigned turn = 0; turn < PROBE_TURNS; turn++) {
        if (!eq_turns_list(turns, path.state)) return false;
        uint64_t ways = 0;
        uint32_t next = EQ_NONE;
        pick_successor(turns->graph, eq_state_at(turns->graph, path.state)->lottery, &path.random, &ways, &next);
        if (ways == 0) break;
        width *= (double)ways;
        if (width > *largest) *largest = width;
        if (!ek_work_spend(turns->work, ways) || !move_on(turns, &path, next)) return false;
        if (!eq_is_secret(turns->graph, path.state)) width = 1;
    }
    return true;
}

/* The turns that probes list are needed anyway, so they cost next to nothing in a game that fits. */
static bool probe_game(eq_turns *turns) {
    eq_probes probes = {0};
    for (uint64_t number = 0; number < EQ_PROBES; number++) {
        double estimate = 0;
        if (!run_probe(turns, turns->graph->runs + number, &estimate) || !eq_probes_add(turns->work, &probes, estimate))
            return false;
    }
    return true;
}

/* A game may also be too large for the number of its open states. Those that wait are known to differ, so a few of
 * their turns show the least that is still to come. */
static bool probe_waiting(eq_turns *turns, uint32_t first) {
    eq_probes probes = {.is_of_part = true};
    uint32_t waiting = turns->graph->states.count - first;
    ek_random random = ek_random_stream(1, EK_STREAM_PLAYOUT, first);
    for (uint64_t number = 0; number < EQ_PROBES; number++) {
        double runs;
        if (!eq_turns_estimate(turns, first + (uint32_t)ek_random_below(&random, waiting), number, &runs) ||
            !eq_probes_add(turns->work, &probes, runs * waiting))
            return false;
    }
    return true;
}

static bool list_states(eq_turns *turns) {
    uint64_t next_probe = RUNS_BEFORE_PROBING, next_count = RUNS_BEFORE_PROBING;
    for (uint32_t state = EQ_BEGINNING; state < turns->graph->states.count; state++) {
        if (turns->graph->runs >= next_probe) {
            if (!probe_game(turns)) return false;
            next_probe = 4 * turns->graph->runs;
        }
        if (turns->graph->runs >= next_count) {
            if (!probe_waiting(turns, state)) return false;
            next_count = turns->graph->runs + turns->graph->runs / 4;
        }
        eq_turns_release_before(turns, state);
        if (!eq_turns_list(turns, state)) return false;
    }
    return true;
}

bool eq_explore(ek_work *work, const eq_seats *seats, bool has_loops, eq_listener listener, eq_turn_graph *graph) {
    *graph = (eq_turn_graph){.seats = *seats,
                             .has_loops = has_loops,
                             .states = EQ_TABLE(eq_state, sizeof(eq_fingerprint)),
                             .observations = EQ_TABLE(eq_observation, sizeof(eq_fingerprint))};
    eq_turns turns;
    bool explored = eq_turns_open(&turns, work, graph, listener) && list_states(&turns);
    eq_turns_close(&turns);
    if (explored) eq_table_forget(work, &graph->states);
    return explored;
}

void eq_turn_graph_trim(ek_work *work, eq_turn_graph *graph) {
    eq_table_free(work, &graph->states);
    ek_work_free(work, graph->choices);
    ek_work_free(work, graph->lottery_starts);
    ek_work_free(work, graph->branches);
    graph->choices = NULL;
    graph->lottery_starts = NULL;
    graph->branches = NULL;
}
