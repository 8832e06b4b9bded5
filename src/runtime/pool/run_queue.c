#include "runtime/pool/run_queue.h"

#include <math.h>

static const double JOBS_WEIGHT = 1.0 / 8;   /* of all jobs, against all direct requests */
static const double MOST_SECONDS_OWED = 0.5; /* to work that could not use its share, and then gets ahead of the rest */
static const double SHORT_SECONDS = 1;       /* a request that has had less counts as short */
static const double FAIR_PER_PRIORITY = 0.5; /* seconds of fair queuing for each second of priority */

/* Long units that all advanced together would all hold their memory at once, and would all end late. So only the
 * oldest, one for each worker, have their full weight. The others still creep on, in case the first ones wait for them.
 */
static const double LONG_UNIT_SECONDS = 2, LONG_UNIT_SECONDS_IF_CROWDED = 0.05, DEFERRED_WEIGHT = 1.0 / 64;

/* A unit that has had this long may never end, so the next no longer waits for it, unless memory is short. */
static const double HEAD_START_SECONDS = 10;

/* A thread that reaches no budget check for this long is blocked, perhaps by a paused one, or cannot be preempted. */
static const double STALLED_SECONDS = 0.05;

/* Bounds the threads: beyond it, only work that has no thread gets one. */
enum { MAX_PAUSED_PER_WORKER = 4 };

void ek_run_queue_init(ek_run_queue *queue, unsigned workers, const ek_memory *memory) {
    *queue = (ek_run_queue){.workers = workers, .memory = memory};
    TAILQ_INIT(&queue->active);
}

void ek_run_queue_add(ek_run_queue *queue, ek_work *work) {
    work->state.stage = EK_WORK_NEW;
    work->state.virtual_time = queue->virtual_time;
    ++*(work->is_job ? &queue->jobs : &queue->requests);
    TAILQ_INSERT_TAIL(&queue->active, work, state.link);
}

void ek_run_queue_remove(ek_run_queue *queue, ek_work *work) {
    --*(work->is_job ? &queue->jobs : &queue->requests);
    TAILQ_REMOVE(&queue->active, work, state.link);
}

bool ek_run_queue_has_free_worker(const ek_run_queue *queue, double now) {
    if (queue->running < queue->workers) return true;
    unsigned responsive = 0;
    for (const ek_slice *slice = LIST_FIRST(&queue->slices); slice != NULL; slice = LIST_NEXT(slice, link))
        responsive += !slice->is_paused && now - slice->started < STALLED_SECONDS;
    return responsive < queue->workers;
}

static bool has_ended(const ek_work *work) {
    return work->state.stage == EK_WORK_STUDYING && ek_study_ended(work->state.study);
}

static bool can_use_new_thread(const ek_run_queue *queue, const ek_work *work) {
    const struct ek_work_state *state = &work->state;
    if (state->running == 0 && (state->stage == EK_WORK_NEW || has_ended(work))) return true;
    bool may_spread = state->running < queue->workers && queue->paused < MAX_PAUSED_PER_WORKER * queue->workers;
    return state->stage == EK_WORK_STUDYING && (state->running == 0 || may_spread) && ek_study_has_unit(state->study);
}

/* The oldest, which is likeliest to end and free its memory. */
static ek_slice *paused_slice_of(const ek_run_queue *queue, const ek_work *work) {
    ek_slice *best = NULL;
    if (work->state.paused == 0) return NULL;
    for (ek_slice *slice = LIST_FIRST(&queue->slices); slice != NULL; slice = LIST_NEXT(slice, link))
        if (slice->work == work && slice->is_paused) best = slice;
    return best;
}

static bool is_deferred(const ek_run_queue *queue, const ek_slice *slice) {
    bool is_crowded = queue->memory != NULL && queue->memory->used > queue->memory->capacity / 2;
    double long_seconds = is_crowded ? LONG_UNIT_SECONDS_IF_CROWDED : LONG_UNIT_SECONDS;
    if (slice == NULL || slice->seconds < long_seconds) return false;
    unsigned ahead = 0;
    for (const ek_slice *older = LIST_NEXT(slice, link); older != NULL; older = LIST_NEXT(older, link))
        ahead += older->work->is_job == slice->work->is_job && older->seconds >= long_seconds &&
                 (is_crowded || older->seconds < HEAD_START_SECONDS);
    return ahead >= queue->workers;
}

static bool is_short(const ek_run_queue *queue, const ek_work *work) {
    return !work->is_job && work->state.served < SHORT_SECONDS && !is_deferred(queue, paused_slice_of(queue, work));
}

/* Requests have their first slice in the order in which they came. After that, service and age count alike against one:
 * by service alone, many long requests that had just begun to share a worker would all look short. */
static bool outranks(const ek_work *work, const ek_work *earlier) {
    if (earlier->state.served < EK_SLICE_SECONDS) return false;
    return work->state.served < EK_SLICE_SECONDS ||
           work->state.served - work->started < earlier->state.served - earlier->started;
}

ek_run_choice ek_run_queue_choose(const ek_run_queue *queue, bool has_thread) {
    bool allows_priority = queue->fair_seconds_due < EK_SLICE_SECONDS;
    ek_work *shortest = NULL, *fairest = NULL;
    for (ek_work *work = TAILQ_FIRST(&queue->active); work != NULL; work = TAILQ_NEXT(work, state.link)) {
        /* It only has to unwind. */
        if (work->state.paused > 0 && (work->state.cancelled || has_ended(work)))
            return (ek_run_choice){work, paused_slice_of(queue, work), true};
        bool is_shorter = allows_priority && (shortest == NULL || outranks(work, shortest)) && is_short(queue, work);
        bool is_fairer = fairest == NULL || work->state.virtual_time < fairest->state.virtual_time;
        if (!is_shorter && !is_fairer) continue;
        if (work->state.paused == 0 && !(has_thread && can_use_new_thread(queue, work))) continue;
        if (is_shorter) shortest = work;
        if (is_fairer) fairest = work;
    }
    ek_work *chosen = shortest != NULL ? shortest : fairest;
    return (ek_run_choice){chosen, chosen != NULL ? paused_slice_of(queue, chosen) : NULL, shortest != NULL};
}

/* A direct request weighs 1. */
static double weight_of_all_jobs(const ek_run_queue *queue) {
    return queue->jobs == 0 ? 0 : JOBS_WEIGHT * fmax(queue->requests, 1);
}

/* A slice is paid for in advance, or every free worker would choose the same work. */
void ek_run_queue_start(ek_run_queue *queue, ek_run_choice choice, ek_slice *slice, double now) {
    struct ek_work_state *state = &choice.work->state;
    if (slice->is_paused) {
        state->paused--;
        queue->paused--;
    } else {
        *slice = (ek_slice){.work = choice.work};
        LIST_INSERT_HEAD(&queue->slices, slice, link);
    }
    slice->is_paused = false;
    slice->has_priority = choice.has_priority;
    slice->started = now;
    slice->weight = choice.work->is_job ? weight_of_all_jobs(queue) / queue->jobs : 1;
    if (is_deferred(queue, slice)) slice->weight *= DEFERRED_WEIGHT;
    state->virtual_time = fmax(state->virtual_time, queue->virtual_time - MOST_SECONDS_OWED);
    if (!choice.has_priority) queue->virtual_time = fmax(queue->virtual_time, state->virtual_time);
    state->virtual_time += EK_SLICE_SECONDS / slice->weight;
    state->running++;
    queue->running++;
}

/* The queue's time moves on with every slice, or a stream of newcomers would keep older work waiting for ever. */
static void charge(ek_run_queue *queue, ek_slice *slice, double now) {
    struct ek_work_state *state = &slice->work->state;
    double seconds = now - slice->started;
    double due = queue->fair_seconds_due + (slice->has_priority ? seconds * FAIR_PER_PRIORITY : -seconds);
    queue->fair_seconds_due = fmin(fmax(due, -EK_PREEMPT_SECONDS), 2 * EK_PREEMPT_SECONDS);
    queue->virtual_time += seconds / (queue->requests + weight_of_all_jobs(queue));
    queue->running--;
    state->virtual_time += (seconds - EK_SLICE_SECONDS) / slice->weight;
    state->served += seconds;
    state->running--;
    slice->seconds += seconds;
}

void ek_run_queue_pause(ek_run_queue *queue, ek_slice *slice, double now) {
    charge(queue, slice, now);
    slice->is_paused = true;
    slice->work->state.paused++;
    queue->paused++;
}

void ek_run_queue_stop(ek_run_queue *queue, ek_slice *slice, double now) {
    charge(queue, slice, now);
    LIST_REMOVE(slice, link);
    slice->work = NULL;
}

ek_slice *ek_run_queue_victim(const ek_run_queue *queue) {
    if (queue->fair_seconds_due >= EK_SLICE_SECONDS) return NULL;
    for (ek_slice *slice = LIST_FIRST(&queue->slices); slice != NULL; slice = LIST_NEXT(slice, link))
        if (!slice->is_paused && slice->work->state.served >= EK_SLICE_SECONDS) return slice;
    return NULL;
}
