#include "engine/graph/solve/chances.h"

#include "engine/graph/solve/linear_system.h"

typedef struct {
    ek_work *work;
    const ek_markov *markov;
    size_t side_count;
    double *chances;
    ek_system system;
    double *vector;
} finder;

/* What the edges from `state` to the targets from `first_outside` on bring the side. */
static double yield_of(const finder *finding, uint32_t state, uint32_t first_outside, size_t side) {
    const ek_rows *rows = &finding->markov->states;
    double sum = 0;
    EK_EACH_EDGE (edge, rows, state) {
        uint32_t target = rows->targets[edge];
        if (target >= first_outside) sum += rows->chances[edge] * finding->chances[target * finding->side_count + side];
    }
    ek_work_tick(finding->work, ek_row_length(rows, state));
    return sum;
}

static void set_chance(finder *finding, uint32_t state, size_t side, double chance) {
    finding->chances[state * finding->side_count + side] = chance < 1 ? chance : 1;
}

static bool solve_state(finder *finding, uint32_t state) {
    const ek_rows *rows = &finding->markov->states;
    double elsewhere = ek_chance_to_move_on(rows, state);
    for (size_t side = 0; side < finding->side_count; side++)
        set_chance(finding, state, side, yield_of(finding, state, state + 1, side) / elsewhere);
    return ek_work_spend(finding->work, ek_row_length(rows, state));
}

static bool solve_cycle(finder *finding, ek_span span) {
    if (!EK_RESERVE(finding->work, finding->vector, span.end - span.first) ||
        !ek_system_of_component(finding->work, &finding->markov->states, span, &finding->system))
        return false;
    for (size_t side = 0; side < finding->side_count; side++) {
        for (uint32_t state = span.first; state < span.end; state++)
            finding->vector[state - span.first] = yield_of(finding, state, span.end, side);
        if (!ek_system_backward(finding->work, &finding->system, finding->vector)) return false;
        for (uint32_t state = span.first; state < span.end; state++)
            set_chance(finding, state, side, finding->vector[state - span.first]);
    }
    return true;
}

double *ek_chances_find(ek_work *work, const ek_markov *markov, const ek_endings *endings, size_t side_count) {
    finder finding = {.work = work, .markov = markov, .side_count = side_count};
    if (!EK_ALLOC(work, finding.chances, ek_target_count(markov) * side_count)) return NULL;
    for (uint32_t ending = 0; ending < markov->ending_count; ending++) {
        size_t outcome = ek_endings_outcome(endings, ending);
        if (outcome < side_count) set_chance(&finding, ek_ending_target(markov, ending), outcome, 1);
    }
    uint32_t passed = 0;
    for (ek_span span = {markov->states.count, 0}; span.first > 0;) {
        span = ek_component_before(&markov->cycles, &passed, span.first);
        if (!(span.end - span.first == 1 ? solve_state(&finding, span.first) : solve_cycle(&finding, span)))
            return NULL;
    }
    ek_work_free(work, finding.vector);
    ek_system_free(work, &finding.system);
    return finding.chances;
}
