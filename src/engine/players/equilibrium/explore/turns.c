#include "engine/players/equilibrium/explore/turns.h"

#include <math.h>
#include <string.h>

#include "engine/players/equilibrium/explore/random_path.h"
#include "engine/players/equilibrium/explore/size.h"

/* A run is taken for this many of the steps by which the budget is checked. */
enum { RUN_STEPS = 512, RUNS_BEFORE_PROBING = 4096 };

bool eq_turns_open(eq_turns *turns, ek_work *work, eq_turn_graph *graph, eq_listener listener) {
    const ek_setup *setup = graph->seats.setup;
    *turns = (eq_turns){.work = work, .graph = graph, .questions = eq_questions_open(work, graph, listener)};
    if (graph->has_loops && (turns->merger = ek_merger_open(work, setup, graph->seats.lineup, (ek_merging){0})) == NULL)
        return false;
    turns->instance = setup->game->open_instance(setup, graph->seats.lineup, work->budget, work->error);
    return turns->instance != NULL && eq_table_add(work, &graph->states, &(eq_state){.lottery = EQ_NONE}) != EQ_NONE;
}

void eq_turns_close(eq_turns *turns) {
    if (turns->instance != NULL) {
        turns->graph->roundings += turns->loop_roundings;
        turns->graph->notices = turns->instance->notices;
        turns->graph->seats.setup->game->close_instance(turns->instance);
    }
    ek_merger_close(turns->merger);
    eq_questions_free(&turns->questions);
    ek_bytes_free(&turns->start);
    ek_bytes_free(&turns->saved);
    ek_work_free(turns->work, turns->waiting);
}

static bool keep_saved(eq_turns *turns, eq_state *state) {
    uint32_t size = (uint32_t)turns->saved.size;
    if (!EK_RESERVE(turns->work, turns->waiting, turns->waiting_size + sizeof size + size)) return false;
    state->saved_at = turns->waiting_base + turns->waiting_size;
    memcpy(turns->waiting + turns->waiting_size, &size, sizeof size);
    if (size > 0) memcpy(turns->waiting + turns->waiting_size + sizeof size, turns->saved.data, size);
    turns->waiting_size += (uint32_t)sizeof size + size;
    return true;
}

static bool fetch_saved(eq_turns *turns, uint32_t state) {
    const uint8_t *place =
        turns->waiting + (uint32_t)(eq_state_at(turns->graph, state)->saved_at - turns->waiting_base);
    uint32_t size;
    memcpy(&size, place, sizeof size);
    turns->start.size = 0;
    ek_bytes_add(&turns->start, place + sizeof size, size);
    return !turns->start.failed || ek_fail_memory(turns->work->error);
}

void eq_turns_release_before(eq_turns *turns, uint32_t state) {
    uint32_t spent = eq_state_at(turns->graph, state)->saved_at - turns->waiting_base;
    if (spent <= turns->waiting_size / 8) return;
    turns->waiting_size -= spent;
    turns->waiting_base += spent;
    memmove(turns->waiting, turns->waiting + spent, turns->waiting_size);
}

static bool observe_views(eq_turns *turns, eq_state *state) {
    eq_turn_graph *graph = turns->graph;
    for (size_t seat = 0; seat < graph->seats.count; seat++) {
        eq_fingerprint print;
        ek_flat *shown = &turns->questions.shown;
        if (!eq_observe_turn(turns->instance, graph->seats.sides[seat], shown, &print, turns->work->error))
            return false;
        uint32_t known = graph->observations.count;
        state->views[seat] = eq_questions_observe(&turns->questions, print);
        if (state->views[seat] == EQ_NONE) return false;
        if (state->views[seat] < known) eq_observation_at(&graph->observations, state->views[seat])->shared = true;
    }
    return true;
}

/* The number of the state on the instance, or EQ_NONE after a failure. */
static uint32_t add_state(eq_turns *turns) {
    eq_turn_graph *graph = turns->graph;
    turns->saved.size = 0;
    if (!graph->seats.setup->game->save(turns->instance, &turns->saved, turns->work->error)) return EQ_NONE;
    if (turns->saved.failed) {
        ek_fail_memory(turns->work->error);
        return EQ_NONE;
    }
    eq_fingerprint print = eq_fingerprint_bytes((eq_fingerprint){0}, turns->saved.data, turns->saved.size);
    uint32_t known = graph->states.count;
    uint32_t number = eq_table_add(turns->work, &graph->states, &(eq_state){.print = print, .lottery = EQ_NONE});
    if (number != known) return number;
    eq_state *state = eq_state_at(graph, number);
    return keep_saved(turns, state) && observe_views(turns, state) ? number : EQ_NONE;
}

static ek_step run(eq_turns *turns, uint32_t state, ek_oracle *oracle, ek_ending *ending) {
    if (!ek_work_spend(turns->work, RUN_STEPS)) return EK_STEP_FAILED;
    const uint8_t *start = state == EQ_BEGINNING ? NULL : turns->start.data;
    if (turns->merger != NULL) oracle = ek_merger_start(turns->merger, oracle, start, turns->start.size);
    return ek_play_from(turns->instance, state == EQ_BEGINNING, start, turns->start.size, oracle, ending,
                        turns->work->error);
}

/* What a loop left out is shared among its other results, and so is allowed for like rounding. */
static void allow_for_loops(eq_turns *turns) {
    unsigned roundings = (unsigned)ceil(ek_merger_last_run(turns->merger).left_out * 0x1p54);
    if (roundings > turns->loop_roundings) turns->loop_roundings = roundings;
}

static bool list_branch(eq_turns *turns, uint32_t state, bool *more) {
    if (++turns->graph->runs > eq_node_limit(turns->work->budget)) return eq_fail_size(turns->work, 0, EQ_SIZE_PASSED);
    ek_ending ending;
    eq_questions_rewind(&turns->questions);
    ek_step step = run(turns, state, &turns->questions.oracle, &ending);
    if (step == EK_STEP_FAILED || step == EK_STEP_STOPPED) return false;
    if (turns->merger != NULL) allow_for_loops(turns);
    bool ended = step == EK_STEP_ENDED;
    uint32_t target = ended ? eq_scores_add_ending(turns->work, &turns->graph->scores, &ending) : add_state(turns);
    return target != EQ_NONE &&
           eq_questions_advance(&turns->questions, ended ? EQ_TO_ENDING : EQ_TO_STATE, target, more);
}

static bool estimate_runs(eq_turns *turns, uint32_t state, uint64_t probe, double *runs) {
    ek_ending ending;
    eq_random_path path = eq_random_path_open(turns->graph->seats.lineup, probe, turns->work);
    ek_step step = run(turns, state, &path.oracle, &ending);
    *runs = path.branching;
    return step != EK_STEP_FAILED && step != EK_STEP_STOPPED;
}

/* A shuffle or a large deal can make one turn too large by itself. */
static bool probe_turn(eq_turns *turns, uint32_t state) {
    eq_probes probes = {0};
    for (uint64_t probe = 0; probe < EQ_PROBES; probe++) {
        double runs;
        if (!estimate_runs(turns, state, probe, &runs) || !eq_probes_add(turns->work, &probes, runs)) return false;
    }
    return true;
}

bool eq_turns_estimate(eq_turns *turns, uint32_t state, uint64_t probe, double *runs) {
    return fetch_saved(turns, state) && estimate_runs(turns, state, probe, runs);
}

bool eq_turns_list(eq_turns *turns, uint32_t state) {
    if (eq_state_at(turns->graph, state)->lottery != EQ_NONE) return true;
    if (state != EQ_BEGINNING && !fetch_saved(turns, state)) return false;
    if (!eq_lotteries_start(&turns->questions.pending)) return false;
    bool more = true;
    for (uint64_t runs = 1; more; runs++) {
        if (!list_branch(turns, state, &more)) return false;
        if (runs == RUNS_BEFORE_PROBING && !probe_turn(turns, state)) return false;
    }
    return eq_lotteries_end_turn(&turns->questions.pending, &eq_state_at(turns->graph, state)->lottery);
}
