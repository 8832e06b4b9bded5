/* Without cycles, all of a state's arrivals over several steps are known by the time its place comes, so one pass over
 * the graph takes all the steps of an advance, with a short vector on each edge. With cycles each step takes a pass. */
#include "engine/graph/measure/transient.h"

#include <string.h>

/* A state drops what it holds once that is this small a share of what ended in the last advance, which saves following
 * the stragglers through every state. All that is dropped stays far below the 1e-12 that is left unlisted. */
#define FAINT_SHARE 1e-25

/* Less is dropped from the start, since processors are slow near underflow. */
#define FAINTEST 1e-280

#define NO_STATES ((ek_span){UINT32_MAX, 0})

typedef double pair __attribute__((vector_size(2 * sizeof(double))));

/* An amount for each step of an advance. */
typedef struct {
    pair pairs[EK_STEPS_PER_ADVANCE / 2];
} stretch;

/* Endless play and the endings each have one place after the states. */
enum { SINKS = 2 };

static inline uint32_t lesser(uint32_t a, uint32_t b) { return a < b ? a : b; }

static inline void include(ek_span *span, ek_span more) {
    span->first = lesser(span->first, more.first);
    span->end = more.end > span->end ? more.end : span->end;
}

static bool find_reaches(ek_work *work, ek_transient *transient) {
    const ek_rows *rows = &transient->markov->states;
    if (!EK_ALLOC(work, transient->reaches, rows->count)) return false;
    for (uint32_t state = 0; state < rows->count; state++) {
        transient->reaches[state] = NO_STATES;
        EK_EACH_EDGE (edge, rows, state) {
            uint32_t target = rows->targets[edge];
            if (target < rows->count) include(&transient->reaches[state], (ek_span){target, target + 1});
        }
        ek_tick_for_rows(work, rows, state);
    }
    return true;
}

static bool find_inward_edges(ek_work *work, const ek_rows *rows, ek_rows *inward) {
    uint32_t sink = rows->count + 1;
    *inward = (ek_rows){.count = rows->count + SINKS, .edge_count = rows->edge_count};
    if (!EK_ALLOC(work, inward->starts, inward->count + 2) || !EK_TRIM(work, inward->targets, rows->edge_count) ||
        !EK_TRIM(work, inward->chances, rows->edge_count))
        return false;
    /* Counted two places on, so that filling moves each start to where it belongs. */
    for (uint32_t state = 0; state < rows->count; state++) {
        EK_EACH_EDGE (edge, rows, state) inward->starts[lesser(rows->targets[edge], sink) + 2]++;
        ek_tick_for_rows(work, rows, state);
    }
    for (uint32_t i = 2; i < inward->count + 2; i++) inward->starts[i] += inward->starts[i - 1];
    for (uint32_t state = 0; state < rows->count; state++) {
        EK_EACH_EDGE (edge, rows, state) {
            uint32_t at = inward->starts[lesser(rows->targets[edge], sink) + 1]++;
            inward->targets[at] = state;
            inward->chances[at] = rows->chances[edge];
        }
        ek_tick_for_rows(work, rows, state);
    }
    return true;
}

bool ek_transient_start(ek_work *work, const ek_markov *markov, ek_transient *transient) {
    *transient = (ek_transient){.markov = markov, .active = {EK_BEGINNING, EK_BEGINNING + 1}, .faint = FAINTEST};
    size_t places = (size_t)markov->states.count + SINKS;
    if (!EK_ALLOC(work, transient->present, places)) return false;
    transient->present[EK_BEGINNING] = 1;
    if (markov->cycles.count > 0)
        return EK_ALLOC(work, transient->coming, places) && find_reaches(work, transient) &&
               find_inward_edges(work, &markov->states, &transient->inward);
    if (!EK_ALLOC(work, transient->coming, (places + 1) * EK_STEPS_PER_ADVANCE) ||
        !EK_ALLOC(work, transient->awake, places))
        return false;
    /* So that each stretch is one line of the cache. */
    transient->coming += (0 - (uintptr_t)transient->coming) % sizeof(stretch) / sizeof(double);
    transient->awake[EK_BEGINNING] = true;
    return true;
}

/* Drops what is faint, and gives the edges of the states that still hold something. `reached` is where they lead. */
static uint64_t survey_step(ek_work *work, ek_transient *transient, ek_span *reached) {
    const ek_rows rows = transient->markov->states;
    double *present = transient->present, faint = transient->faint;
    const ek_span *reaches = transient->reaches;
    ek_span span = NO_STATES;
    uint64_t edges = 0;
    for (uint32_t state = transient->active.first, end = transient->active.end; state < end; state++) {
        if (present[state] < faint) {
            present[state] = 0;
        } else {
            include(&span, reaches[state]);
            edges += ek_row_length(&rows, state);
        }
    }
    ek_work_tick(work, (transient->active.end - transient->active.first) / 4);
    *reached = span;
    return edges;
}

static void scatter(ek_work *work, ek_transient *transient) {
    const ek_rows rows = transient->markov->states;
    double *coming = transient->coming;
    for (uint32_t state = transient->active.first; state < transient->active.end; state++) {
        ek_tick_for_rows(work, &rows, state);
        double here = transient->present[state];
        if (here == 0) continue;
        EK_EACH_EDGE (edge, &rows, state) {
            coming[lesser(rows.targets[edge], rows.count + 1)] += here * rows.chances[edge];
        }
    }
}

static void gather(ek_work *work, ek_transient *transient, ek_span places) {
    const ek_rows inward = transient->inward;
    const double *present = transient->present;
    double *coming = transient->coming;
    for (uint32_t place = places.first; place < places.end; place++) {
        double sum = 0;
        EK_EACH_EDGE (edge, &inward, place) sum += present[inward.targets[edge]] * inward.chances[edge];
        coming[place] = sum;
        ek_tick_for_rows(work, &inward, place);
    }
}

/* Gathering is the quicker for each edge, since no sum waits for a store, but it cannot skip the empty states. Both add
 * the same terms in the same order. */
static bool take_step(ek_work *work, ek_transient *transient, double *ended) {
    const ek_rows *inward = &transient->inward;
    double *present = transient->present, *coming = transient->coming;
    uint32_t sink = transient->markov->states.count + 1;
    ek_span active = transient->active, reached;
    *ended = 0;
    if (active.first >= active.end) return true;
    uint64_t edges = survey_step(work, transient, &reached);
    if (reached.first < reached.end &&
        inward->starts[reached.end] - inward->starts[reached.first] + ek_row_length(inward, sink) < 2 * edges) {
        gather(work, transient, reached);
        gather(work, transient, (ek_span){sink, sink + 1});
    } else {
        scatter(work, transient);
    }
    memset(&present[active.first], 0, (active.end - active.first) * sizeof *present);
    *ended = coming[sink];
    coming[sink] = 0;
    transient->present = coming;
    transient->coming = present;
    transient->active = reached;
    return ek_work_spend(work, edges + (active.end - active.first) / 4);
}

/* Gives what is in a state before each step, and leaves what is there after the last in `present`. */
static inline stretch occupy(double *present, stretch *arriving, double stay) {
    stretch here;
    double now = *present;
#pragma GCC unroll 4
    for (int i = 0; i < EK_STEPS_PER_ADVANCE / 2; i++) {
        double next = arriving->pairs[i][0] + stay * now;
        here.pairs[i] = (pair){now, next};
        now = arriving->pairs[i][1] + stay * next;
        arriving->pairs[i] = (pair){0, 0};
    }
    *present = now;
    return here;
}

/* Gives the end of the states that it has woken, or `end` if that is further. */
static inline uint32_t pass_on(const ek_rows *rows, ek_span edges, const stretch *here, ek_transient *transient,
                               uint32_t end) {
    stretch *arrivals = (stretch *)transient->coming;
    bool *awake = transient->awake;
    for (uint32_t edge = edges.first; edge < edges.end; edge++) {
        uint32_t target = lesser(rows->targets[edge], rows->count + 1);
        double chance = rows->chances[edge];
#pragma GCC unroll 4
        for (int i = 0; i < EK_STEPS_PER_ADVANCE / 2; i++) arrivals[target].pairs[i] += here->pairs[i] * chance;
        awake[target] = true;
        if (target >= end && target < rows->count) end = target + 1;
    }
    return end;
}

static bool take_all_steps(ek_work *work, ek_transient *transient) {
    const ek_rows rows = transient->markov->states;
    stretch *arrivals = (stretch *)transient->coming;
    ek_span left = NO_STATES;
    double playing = 0;
    for (uint32_t state = transient->active.first, end = transient->active.end; state < end; state++) {
        if (!transient->awake[state]) continue;
        ek_span edges = {rows.starts[state], rows.starts[state + 1]};
        double stay = rows.targets[edges.first] == state ? rows.chances[edges.first++] : 0;
        stretch here = occupy(&transient->present[state], &arrivals[state], stay);
        pair total = (here.pairs[0] + here.pairs[1]) + (here.pairs[2] + here.pairs[3]);
        if (total[0] + total[1] >= transient->faint) end = pass_on(&rows, edges, &here, transient, end);
        transient->awake[state] = transient->present[state] >= transient->faint;
        if (transient->awake[state]) {
            include(&left, (ek_span){state, state + 1});
        } else {
            transient->present[state] = 0;
        }
        playing += transient->present[state];
        if (!ek_work_spend(work, 2 * (uint64_t)(edges.end - edges.first))) return false;
    }
    stretch *sink = &arrivals[rows.count + 1];
    for (int step = 0; step < EK_STEPS_PER_ADVANCE; step++) transient->ended[step] = sink->pairs[step / 2][step % 2];
    *sink = (stretch){0};
    transient->active = left;
    transient->playing = playing;
    return true;
}

static bool take_each_step(ek_work *work, ek_transient *transient) {
    for (int step = 0; step < EK_STEPS_PER_ADVANCE; step++)
        if (!take_step(work, transient, &transient->ended[step])) return false;
    double playing = 0;
    for (uint32_t state = transient->active.first; state < transient->active.end; state++)
        playing += transient->present[state];
    transient->playing = playing;
    return true;
}

bool ek_transient_advance(ek_work *work, ek_transient *transient) {
    if (!(transient->markov->cycles.count == 0 ? take_all_steps : take_each_step)(work, transient)) return false;
    transient->faint = FAINTEST;
    for (int step = 0; step < EK_STEPS_PER_ADVANCE; step++) transient->faint += FAINT_SHARE * transient->ended[step];
    return true;
}
