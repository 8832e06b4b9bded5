#include "study/tasks/tune/optimiser/proposal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "study/tasks/tune/optimiser/failures.h"

enum { FEWEST_MOVES = 1500, MOVES_PER_VARIABLE = 300, MOST_WORK = 4000000, MOST_EDITS = 4 };

/* However well a slope is known here, it is this uncertain a move away, as a share of its square. */
static const double DOUBT = 0.02;

/* In widths of a band. Anything cooler cannot trade one set of changes for another. */
static const double HEAT = 3, KNOWN_FAILURE = 1;

/* A signal that some variable moves. */
typedef struct {
    double value, variance;
} prediction;

typedef struct {
    double slope, variance;
} effect;

typedef struct {
    const ek_linear_model *model;
    ek_proposal_style style;
    ek_random *random;
    size_t count;                         /* of the signals that can move */
    size_t *signals;                      /* their indices */
    effect *effects;                      /* for each variable, on each of them */
    prediction *now, *kept;               /* the second is as before the move in hand */
    ek_variable reach[EK_MOST_VARIABLES]; /* the ranges, within the radius */
    int32_t levels[EK_MOST_VARIABLES];
    size_t changes;
    double size;
    ek_known_failures failures;
    struct {
        size_t variable;
        int32_t level;
    } edits[MOST_EDITS]; /* what the move in hand replaced */
    size_t edit_count;
} annealer;

static double uniform(annealer *state) { return (double)(ek_random_next(state->random) >> 11) * 0x1p-53; }

static size_t pick(annealer *state, size_t count) { return (size_t)ek_random_below(state->random, count); }

static void note_level(annealer *state, size_t j, int32_t level) {
    state->changes = state->changes + (level != 0) - (state->levels[j] != 0);
    state->size = fmax(0, state->size + state->reach[j].size * (abs(level) - abs(state->levels[j])));
    state->levels[j] = level;
}

static void edit(annealer *state, size_t j, int32_t level) {
    const ek_variable *variable = &state->reach[j];
    double centre = ek_coordinate(variable, state->model->centre[j]);
    double from = ek_coordinate(variable, state->levels[j]) - centre, to = ek_coordinate(variable, level) - centre;
    const effect *effects = state->effects + j * state->count;
    for (size_t k = 0; k < state->count; k++) {
        state->now[k].value += effects[k].slope * (to - from);
        state->now[k].variance += effects[k].variance * (to * to - from * from);
    }
    state->edits[state->edit_count].variable = j;
    state->edits[state->edit_count++].level = state->levels[j];
    note_level(state, j, level);
}

static void set_level(annealer *state, size_t j, double wanted) {
    int32_t level = ek_clamp_level(&state->reach[j], wanted);
    size_t rival = ek_rival(state->model->space, state->levels, j);
    if (level == state->levels[j]) return;
    if (rival != j) edit(state, rival, 0);
    edit(state, j, level);
}

/* The level of one variable that best offsets the signals as they are, by least squares. */
static double offsetting_level(const annealer *state, size_t j) {
    const effect *effects = state->effects + j * state->count;
    const ek_variable *variable = &state->reach[j];
    double along = 0, square = 1e-12;
    for (size_t k = 0; k < state->count; k++) {
        if (ek_magnitude(state->model->space, state->signals[k], state->now[k].value) == 0) continue;
        along += effects[k].slope * state->now[k].value;
        square += effects[k].slope * effects[k].slope;
    }
    int32_t level = state->levels[j];
    return level - along / square / fmax(1e-12, ek_coordinate(variable, level + 1) - ek_coordinate(variable, level));
}

/* Mostly one that is changed already, or few moves would keep the changes few. */
static size_t pick_variable(annealer *state) {
    size_t count = state->model->space->variable_count, j = pick(state, count);
    for (int tries = 0; tries < 2 && state->levels[j] == 0; tries++) j = pick(state, count);
    return j;
}

/* One variable moves, and half the time another makes up for it. */
static void make_move(annealer *state) {
    size_t j = pick_variable(state);
    double kind = uniform(state), share = uniform(state), span = state->reach[j].high - state->reach[j].low;
    double step = (uniform(state) < 0.5 ? -1 : 1) * (1 + floor(share * share * share * span / 2));
    if (span == 1) step = state->levels[j] == state->reach[j].low ? 1 : -1;
    state->edit_count = 0;
    set_level(state, j, kind < 0.15 ? 0 : kind < 0.3 ? offsetting_level(state, j) : state->levels[j] + step);
    size_t other = pick_variable(state);
    if (other != j && uniform(state) < 0.5) set_level(state, other, offsetting_level(state, other));
}

static void take_back(annealer *state) {
    memcpy(state->now, state->kept, state->count * sizeof *state->now);
    while (state->edit_count > 0) {
        state->edit_count--;
        note_level(state, state->edits[state->edit_count].variable, state->edits[state->edit_count].level);
    }
}

static double energy_of(const annealer *state) {
    double sum = 0, cost = ek_cost(state->changes, state->size);
    for (size_t k = 0; k < state->count; k++) {
        double magnitude = ek_magnitude(state->model->space, state->signals[k], state->now[k].value);
        double reach = sqrt(magnitude * magnitude + fabs(state->now[k].variance));
        double excess = reach - state->style.aim * state->model->signals[state->signals[k]].limit;
        if (excess > 0) sum += excess * excess;
    }
    double over_cap = cost >= state->style.cap ? 1 + cost - state->style.cap : 0;
    return sqrt(sum) + state->style.thrift * ((double)state->changes + state->size) + over_cap;
}

static bool prepare(annealer *state, ek_arena *arena) {
    const ek_linear_model *model = state->model;
    const ek_space *space = model->space;
    state->signals = ek_arena_alloc(arena, space->signal_count, sizeof *state->signals);
    state->now = ek_arena_alloc(arena, space->signal_count, sizeof *state->now);
    state->kept = ek_arena_alloc(arena, space->signal_count, sizeof *state->kept);
    state->effects = ek_arena_alloc(arena, space->signal_count * space->variable_count, sizeof *state->effects);
    if (arena->failed) return false;
    for (size_t k = 0; k < space->signal_count; k++) {
        if (model->signals[k].covariance == NULL) continue;
        state->now[state->count].value = model->signals[k].mean[space->variable_count];
        state->signals[state->count++] = k;
    }
    for (size_t j = 0; j < space->variable_count; j++) {
        const ek_variable *variable = &space->variables[j];
        double reach = fmax(1, state->style.radius * variable->stride);
        state->reach[j] = *variable;
        state->reach[j].low = ek_clamp_level(variable, model->centre[j] - reach);
        state->reach[j].high = ek_clamp_level(variable, model->centre[j] + reach);
        note_level(state, j, model->centre[j]);
        for (size_t k = 0; k < state->count; k++) {
            const ek_signal_model *signal = &model->signals[state->signals[k]];
            double slope = signal->mean[j], variance = ek_slope_variance(model, signal, j) + DOUBT * slope * slope;
            state->effects[j * state->count + k] = (effect){slope, state->style.caution * variance};
        }
    }
    return true;
}

/* The failures are counted only where they could change what happens to the move. */
static double full_energy(const annealer *state, double ceiling) {
    double energy = energy_of(state);
    return energy < ceiling ? energy + KNOWN_FAILURE * (double)ek_count_failures(&state->failures, state->levels)
                            : energy;
}

static bool is_new(const annealer *state, const ek_search_points *tried) {
    return ek_cost(state->changes, state->size) < state->style.cap &&
           ek_points_find(tried, state->levels) == tried->count;
}

static bool anneal(annealer *state, const ek_search_points *tried, int32_t *levels) {
    size_t variables = state->model->space->variable_count, moves = FEWEST_MOVES + MOVES_PER_VARIABLE * variables;
    if (moves * state->count > MOST_WORK) moves = FEWEST_MOVES + MOST_WORK / state->count;
    double energy = full_energy(state, INFINITY), least = INFINITY, heat = HEAT * (1 + energy / 8);
    for (size_t move = 0; move < moves; move++) {
        double left = 1 - (double)move / (double)moves;
        memcpy(state->kept, state->now, state->count * sizeof *state->now);
        make_move(state);
        double threshold = energy + heat * left * left * left * uniform(state);
        double next = state->edit_count > 0 ? full_energy(state, fmax(threshold, least)) : INFINITY;
        if (next < least && is_new(state, tried)) {
            least = next;
            memcpy(levels, state->levels, variables * sizeof *levels);
        }
        if (next < threshold)
            energy = next;
        else
            take_back(state);
    }
    return isfinite(least);
}

bool ek_propose(const ek_linear_model *model, const ek_search_points *tried, ek_proposal_style style, ek_random *random,
                int32_t *levels) {
    ek_arena arena = {0};
    annealer state = {.model = model, .style = style, .random = random};
    if (style.avoids_failures) state.failures = ek_list_failures(model, tried, &arena);
    bool found = prepare(&state, &arena) && state.count > 0 && anneal(&state, tried, levels);
    model->arena->failed |= arena.failed;
    ek_arena_free(&arena);
    return found;
}
