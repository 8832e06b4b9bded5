/* Without cycles, all of a state's arrivals over several steps are known by the time its place comes, so one pass over
 * the graph takes all the steps of an advance, with a short vector on each edge. With cycles each step takes a pass. */
#include "engine/chain/wave.h"

/* Less is dropped: it is far below anything reported, and processors are slow near underflow. */
#define FAINTEST 1e-280

#define NO_STATES ((ek_span){UINT32_MAX, 0})

typedef double pair __attribute__((vector_size(2 * sizeof(double))));

typedef union {
    double steps[EK_WAVE_STEPS];
    pair pairs[EK_WAVE_STEPS / 2];
} stretch;

/* Endless play and the endings each have one place after the states. */
enum { SINKS = 2 };

static inline uint32_t lesser(uint32_t a, uint32_t b) { return a < b ? a : b; }

static inline void include(ek_span *span, ek_span more) {
    span->first = lesser(span->first, more.first);
    span->end = more.end > span->end ? more.end : span->end;
}

static bool find_reaches(ek_work *work, ek_wave *wave) {
    const ek_rows *rows = &wave->markov->states;
    if (!EK_ALLOC(work, wave->reaches, rows->count)) return false;
    for (uint32_t state = 0; state < rows->count; state++) {
        wave->reaches[state] = NO_STATES;
        EK_EACH_EDGE(edge, rows, state) {
            uint32_t target = rows->targets[edge];
            if (target < rows->count) include(&wave->reaches[state], (ek_span){target, target + 1});
        }
    }
    return true;
}

bool ek_wave_start(ek_work *work, const ek_markov *markov, ek_wave *wave) {
    *wave = (ek_wave){.markov = markov, .active = {EK_BEGINNING, EK_BEGINNING + 1}};
    size_t places = (size_t)markov->states.count + SINKS;
    bool cyclic = markov->cycles.count > 0;
    if (!EK_ALLOC(work, wave->present, places) ||
        !EK_ALLOC(work, wave->coming, cyclic ? places : places * EK_WAVE_STEPS))
        return false;
    wave->present[EK_BEGINNING] = 1;
    return !cyclic || find_reaches(work, wave);
}

static bool take_step(ek_work *work, ek_wave *wave, double *ended) {
    const ek_rows rows = wave->markov->states;
    double *present = wave->present, *coming = wave->coming;
    uint32_t sink = rows.count + 1;
    ek_span active = wave->active, reached = NO_STATES;
    uint64_t edges = active.first < active.end ? (active.end - active.first) / 4 : 0; /* for the empty states */
    for (uint32_t state = active.first; state < active.end; state++) {
        double here = present[state];
        present[state] = 0;
        if (here < FAINTEST) continue;
        include(&reached, wave->reaches[state]);
        edges += ek_row_length(&rows, state);
        EK_EACH_EDGE(edge, &rows, state) coming[lesser(rows.targets[edge], sink)] += here * rows.chances[edge];
    }
    *ended = coming[sink];
    coming[sink] = 0;
    wave->present = coming;
    wave->coming = present;
    wave->active = reached;
    return ek_work_spend(work, edges);
}

/* Gives what is in a state before each step, and leaves what is there after the last in `present`. False for nothing.
 */
static inline bool occupy(double *present, stretch *arriving, double stay, stretch *here) {
    pair any = {*present, 0};
    for (int i = 0; i < EK_WAVE_STEPS / 2; i++) any += arriving->pairs[i];
    bool occupied = any[0] + any[1] >= FAINTEST;
    double now = occupied ? *present : 0;
    for (int step = 0; occupied && step < EK_WAVE_STEPS; step++) {
        here->steps[step] = now;
        now = arriving->steps[step] + stay * now;
    }
    *present = now;
    *arriving = (stretch){0};
    return occupied;
}

static bool take_all_steps(ek_work *work, ek_wave *wave) {
    const ek_rows rows = wave->markov->states;
    stretch *arrivals = (stretch *)wave->coming;
    uint32_t sink = rows.count + 1, end = wave->active.end;
    ek_span left = NO_STATES;
    for (uint32_t state = wave->active.first; state < end; state++) {
        uint32_t edge = rows.starts[state], last = rows.starts[state + 1];
        double stay = rows.targets[edge] == state ? rows.chances[edge++] : 0;
        stretch here;
        if (!occupy(&wave->present[state], &arrivals[state], stay, &here)) continue;
        if (wave->present[state] > 0) include(&left, (ek_span){state, state + 1});
        if (!ek_work_spend(work, 2 * (uint64_t)(last - edge))) return false;
        for (; edge < last; edge++) {
            uint32_t target = rows.targets[edge];
            stretch *there = &arrivals[lesser(target, sink)];
            for (int i = 0; i < EK_WAVE_STEPS / 2; i++) there->pairs[i] += here.pairs[i] * rows.chances[edge];
            if (target >= end && target < rows.count) end = target + 1;
        }
    }
    for (int step = 0; step < EK_WAVE_STEPS; step++) wave->ended[step] = arrivals[sink].steps[step];
    arrivals[sink] = (stretch){0};
    wave->active = left;
    return true;
}

bool ek_wave_advance(ek_work *work, ek_wave *wave) {
    if (wave->markov->cycles.count == 0) {
        if (!take_all_steps(work, wave)) return false;
    } else {
        for (int step = 0; step < EK_WAVE_STEPS; step++)
            if (!take_step(work, wave, &wave->ended[step])) return false;
    }
    double playing = 0;
    for (uint32_t state = wave->active.first; state < wave->active.end; state++) playing += wave->present[state];
    wave->playing = playing;
    return true;
}
