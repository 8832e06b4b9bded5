#include "runtime/rota.h"

#include <math.h>

enum { MAX_THREADS_BESIDE_JOBS = 4 };

static const double JOBS_WEIGHT = 1.0 / 8;   /* of all jobs, against all direct requests */
static const double HELD_SECONDS = 0.02;     /* a slice this old is in a long unit, and may not end for minutes */
static const double SMALL_SECONDS = 0.01;    /* a request that has had less may yet turn out to be small */
static const double NEGLECTED_SECONDS = 0.5; /* a job that has waited this long is starving */
static const double MOST_SECONDS_OWED = 0.5; /* to work that could not use its share, and then gets ahead of the rest */

/* What a postponed unit has done is lost, so work that outlasts the last of these waits for a worker. */
enum { MEDIUM_TRIES = 2 };
static const double SHORT_PATIENCE = 0.015, MEDIUM_PATIENCE[MEDIUM_TRIES] = {0.25, 2};

void ek_work_list_add(ek_work_list *list, ek_work *work) {
    work->state.previous = list->last;
    work->state.next = NULL;
    *(list->last != NULL ? &list->last->state.next : &list->first) = work;
    list->last = work;
    list->count++;
}

void ek_work_list_remove(ek_work_list *list, ek_work *work) {
    ek_work *previous = work->state.previous, *next = work->state.next;
    *(previous != NULL ? &previous->state.next : &list->first) = next;
    *(next != NULL ? &next->state.previous : &list->last) = previous;
    list->count--;
}

static unsigned threads_beside_jobs(unsigned workers) {
    return workers < MAX_THREADS_BESIDE_JOBS ? workers : MAX_THREADS_BESIDE_JOBS;
}

unsigned ek_rota_threads(unsigned workers) { return workers + threads_beside_jobs(workers) + EK_LANE_COUNT - 1; }

void ek_rota_join(ek_rota *rota, ek_work *work) {
    work->state.stage = EK_WORK_NEW;
    work->state.turn = rota->clock;
    work->state.last_served = work->started;
    rota->jobs += work->is_job;
    ek_work_list_add(&rota->active, work);
}

void ek_rota_leave(ek_rota *rota, ek_work *work) {
    rota->jobs -= work->is_job;
    ek_work_list_remove(&rota->active, work);
}

/* What the threads are doing at one moment. */
typedef struct {
    double now;
    bool is_open[EK_LANE_COUNT];
    bool worker_for_job, all_held;
} openings;

static openings find_openings(const ek_rota *rota, double now) {
    unsigned busy[EK_LANE_COUNT] = {0}, held = 0, held_by_jobs = 0;
    for (unsigned index = 0; index < ek_rota_threads(rota->workers); index++) {
        const ek_slice *slice = &rota->slices[index];
        if (slice->work == NULL) continue;
        busy[slice->lane]++;
        if (slice->lane != EK_LANE_WORKER || now - slice->started < HELD_SECONDS) continue;
        held++;
        if (slice->work->is_job && held_by_jobs < threads_beside_jobs(rota->workers)) held_by_jobs++;
    }
    bool all_held = held >= rota->workers && held == busy[EK_LANE_WORKER];
    return (openings){.now = now,
                      .is_open = {[EK_LANE_WORKER] = busy[EK_LANE_WORKER] - held_by_jobs < rota->workers,
                                  [EK_LANE_SHORT] = busy[EK_LANE_SHORT] == 0,
                                  [EK_LANE_MEDIUM] = busy[EK_LANE_MEDIUM] == 0 && all_held},
                      .worker_for_job = busy[EK_LANE_WORKER] < rota->workers,
                      .all_held = all_held};
}

static bool awaits_conclusion(const ek_work *work) {
    return work->state.stage == EK_WORK_STUDYING && work->state.running == 0 && ek_study_ended(work->state.study);
}

static bool can_run(const ek_work *work, ek_taker taker) {
    const struct ek_work_state *state = &work->state;
    if (state->stage == EK_WORK_NEW) return state->running == 0 && (taker == EK_TAKE_ANY || !state->begin_is_long);
    return state->stage == EK_WORK_STUDYING && (ek_study_has_work(state->study, taker) || awaits_conclusion(work));
}

/* An extra thread never adds to work that already has one, so a lone request keeps to --workers cores. */
static bool suits(const ek_work *work, ek_lane lane, const openings *open) {
    const struct ek_work_state *state = &work->state;
    if (lane == EK_LANE_WORKER) return (!work->is_job || open->worker_for_job) && can_run(work, EK_TAKE_ANY);
    if (state->running > 0) return false;
    if (lane == EK_LANE_MEDIUM)
        return state->medium_tries < MEDIUM_TRIES && can_run(work, EK_TAKE_ANY) && !can_run(work, EK_TAKE_SHORT);
    bool is_urgent = work->is_job ? open->now - state->last_served > NEGLECTED_SECONDS : state->served < SMALL_SECONDS;
    return is_urgent || open->all_held ? can_run(work, EK_TAKE_SHORT) : awaits_conclusion(work);
}

static ek_work *next_in(const ek_rota *rota, ek_lane lane, const openings *open) {
    ek_work *best = NULL;
    for (ek_work *work = rota->active.first; work != NULL; work = work->state.next)
        if ((best == NULL || work->state.turn < best->state.turn) && suits(work, lane, open)) best = work;
    return best;
}

static double patience(const ek_work *work, ek_lane lane) {
    if (lane == EK_LANE_WORKER) return 0;
    return lane == EK_LANE_SHORT ? SHORT_PATIENCE : MEDIUM_PATIENCE[work->state.medium_tries];
}

ek_slice ek_rota_choose(const ek_rota *rota, double now) {
    openings open = find_openings(rota, now);
    for (ek_lane lane = EK_LANE_WORKER; lane < EK_LANE_COUNT; lane++) {
        ek_work *work = open.is_open[lane] ? next_in(rota, lane, &open) : NULL;
        if (work != NULL)
            return (ek_slice){.work = work, .lane = lane, .started = now, .patience = patience(work, lane)};
    }
    return (ek_slice){0};
}

/* A direct request weighs 1. */
static double weight_of_all_jobs(const ek_rota *rota) {
    return rota->jobs == 0 ? 0 : JOBS_WEIGHT * fmax(rota->active.count - rota->jobs, 1);
}

/* A slice is paid for in advance, or every idle thread would choose the same work. */
void ek_rota_start(ek_rota *rota, ek_slice *slice) {
    struct ek_work_state *state = &slice->work->state;
    slice->weight = slice->work->is_job ? weight_of_all_jobs(rota) / rota->jobs : 1;
    state->turn = fmax(state->turn, rota->clock - MOST_SECONDS_OWED);
    if (slice->lane == EK_LANE_WORKER) rota->clock = fmax(rota->clock, state->turn);
    state->turn += EK_SLICE_SECONDS / slice->weight;
    state->running++;
}

/* The clock moves on with every slice, or a stream of newcomers would keep older work waiting for ever. */
void ek_rota_stop(ek_rota *rota, ek_slice *slice, double now) {
    struct ek_work_state *state = &slice->work->state;
    double seconds = now - slice->started;
    state->turn += (seconds - EK_SLICE_SECONDS) / slice->weight;
    state->served += seconds;
    state->last_served = now;
    state->running--;
    if (slice->lane == EK_LANE_MEDIUM && seconds >= slice->patience) state->medium_tries++;
    rota->clock += seconds / (rota->active.count - rota->jobs + weight_of_all_jobs(rota));
    slice->work = NULL;
}
