#include "engine/graph/measure/turns.h"

#include "engine/graph/measure/transient.h"

enum { STEPS_PER_PACE = 256 };

static bool leads_to_ending(const ek_markov *markov, uint32_t state) {
    EK_EACH_EDGE (edge, &markov->states, state) {
        if (markov->states.targets[edge] > ek_endless(markov)) return true;
    }
    return false;
}

/* Breadth first. `steps` is all zeros, with room for every state. */
static uint32_t fewest_steps(ek_work *work, const ek_markov *markov, uint32_t *steps, uint32_t *queue) {
    const ek_rows *rows = &markov->states;
    uint32_t state = EK_BEGINNING, queued = 0;
    for (uint32_t next = 0; !leads_to_ending(markov, state); state = queue[next++]) {
        EK_EACH_EDGE (edge, rows, state) {
            uint32_t target = rows->targets[edge];
            if (target >= rows->count || steps[target] != 0) continue;
            steps[target] = steps[state] + 1;
            queue[queued++] = target;
        }
        ek_work_tick(work, 2 * (uint64_t)ek_row_length(rows, state));
    }
    return steps[state] + 1;
}

/* 0 where there is no bound. Every state can end, so any cycle makes games of any length. */
static uint32_t most_steps(ek_work *work, const ek_markov *markov, uint32_t *steps) {
    const ek_rows *rows = &markov->states;
    if (markov->cycles.count > 0) return 0;
    for (uint32_t state = rows->count; state-- > 0;) {
        if (ek_has_loop(markov, state)) return 0;
        uint32_t most = 0;
        EK_EACH_EDGE (edge, rows, state) {
            if (rows->targets[edge] < rows->count && steps[rows->targets[edge]] > most)
                most = steps[rows->targets[edge]];
        }
        steps[state] = most + 1;
        ek_tick_for_rows(work, rows, state);
    }
    return steps[EK_BEGINNING];
}

static bool find_range(const ek_measuring *measuring, int64_t offset, ek_measure_figures *figures) {
    ek_work *work = measuring->work;
    const ek_markov *markov = measuring->markov;
    uint32_t *steps, *queue;
    if (!EK_ALLOC(work, steps, markov->states.count) || !EK_ALLOC(work, queue, markov->states.count)) return false;
    figures->min = offset + fewest_steps(work, markov, steps, queue);
    uint32_t most = measuring->graph->frontier_bound > 0 ? 0 : most_steps(work, markov, steps);
    figures->unbounded = most == 0;
    figures->max = most == 0 ? figures->min : offset + most;
    ek_work_free(work, steps);
    ek_work_free(work, queue);
    return ek_work_spend(work, markov->states.edge_count);
}

static void find_moments(const ek_measuring *measuring, int64_t offset, ek_measure_figures *figures) {
    double steps = 0, pairs = 0;
    for (uint32_t ending = 0; ending < measuring->markov->ending_count; ending++) {
        steps += measuring->flow->endings[ending].moments[EK_STEPS];
        pairs += measuring->flow->endings[ending].moments[EK_STEP_PAIRS];
    }
    double mean = steps / measuring->finished;
    ek_set_moments(figures, (double)offset + mean, 2 * pairs / measuring->finished - mean - mean * mean);
}

/* What has yet to end after `step` of the last advance, as a share of the finished games. */
static double tail_after(const ek_measuring *measuring, const ek_transient *transient, int step, double listed) {
    double later = transient->playing;
    for (int i = step + 1; i < EK_STEPS_PER_ADVANCE; i++) later += transient->ended[i];
    later /= measuring->finished;
    /* That sum is accurate however small it gets, but some of it may never end. */
    return fmin(later, measuring->markov->can_be_endless ? fmax(0, 1 - listed) : 1);
}

/* Refuses a distribution whose pace shows that it cannot even get as far as the mean in time. */
static bool keeps_pace(const ek_work *work, double started_cpu, int64_t steps, const ek_measure_figures *figures) {
    if (steps % STEPS_PER_PACE != 0 || figures->tail < 0.5) return true;
    ek_budget budget = *work->budget;
    budget.started_cpu = started_cpu;
    budget.repeats = 1;
    return ek_budget_pace(&budget, (double)steps / fmin(figures->mean, EK_MAX_VALUES), work->error);
}

static bool find_distribution(const ek_measuring *measuring, int64_t offset, ek_measure_figures *figures) {
    ek_work *work = measuring->work;
    ek_transient transient;
    ek_point *points = NULL;
    size_t count = 0;
    ek_wide listed = {0, 0};
    double started_cpu = ek_thread_seconds();
    if (!ek_transient_start(work, measuring->markov, &transient)) return false;
    for (int64_t steps = 0;; steps++) {
        int step = (int)(steps % EK_STEPS_PER_ADVANCE);
        if (step == 0 && !ek_transient_advance(work, &transient)) return false;
        ek_point point = {offset + steps + 1, fmin(1, transient.ended[step] / measuring->finished), 0};
        if (point.value < figures->min) continue;
        if (point.probability > 0 || count == 0) {
            if (!EK_RESERVE(work, points, count + 1)) return false;
            points[count++] = point;
            ek_wide_accumulate(&listed, point.probability);
        }
        figures->tail = tail_after(measuring, &transient, step, listed.high + listed.low);
        if (figures->tail <= EK_UNLISTED || count == EK_MAX_VALUES) break;
        if (measuring->depth == EK_SOLVE_QUANTILES && listed.high > EK_PAST_QUANTILES) break;
        /* Any state could have led to an ending by now, so the chances have underflowed, and may do so for ever. */
        if (point.value - points[count - 1].value > (int64_t)measuring->markov->states.count + EK_MAX_VALUES) break;
        if (!keeps_pace(work, started_cpu, steps, figures)) return false;
    }
    if (count == 1 && figures->tail == 0) points[0].probability = 1;
    return ek_keep_points(measuring, points, count, figures);
}

bool ek_measure_turns(const ek_measuring *measuring, ek_measure_figures *figures) {
    int64_t offset = (int64_t)measuring->turns_before - 1;
    *figures = (ek_measure_figures){.name = EK_TURNS, .share = 1};
    if (!find_range(measuring, offset, figures)) return false;
    find_moments(measuring, offset, figures);
    return find_distribution(measuring, offset, figures);
}
