/* Who runs next: the scheduler's policy, with no thread, lock or clock of its own.
 *
 * Work takes turns by the time that it has had (start-time fair queuing), so a request with long units gets no more
 * than one with short units, and a newcomer goes at once. While direct requests want the workers, all jobs together
 * get a ninth of the time. */
#ifndef EK_RUNTIME_ROTA_H
#define EK_RUNTIME_ROTA_H

#include "runtime/scheduler.h"

#define EK_SLICE_SECONDS 0.002

typedef enum {
    EK_LANE_WORKER, /* any unit, for as long as it takes */
    EK_LANE_SHORT,  /* one extra thread for short units, while every worker is busy */
    EK_LANE_MEDIUM, /* one more, with more patience, while every worker is held by a long unit */
    EK_LANE_COUNT
} ek_lane;

typedef struct {
    ek_work *work; /* NULL while the thread is idle */
    ek_lane lane;
    double started;
    double patience; /* how long a unit may run before it is postponed; 0 for ever */
    double weight;
} ek_slice;

typedef struct {
    ek_work *first, *last;
    unsigned count;
} ek_work_list;

void ek_work_list_add(ek_work_list *list, ek_work *work);
void ek_work_list_remove(ek_work_list *list, ek_work *work);

typedef struct {
    unsigned workers;
    ek_slice *slices; /* one for each of ek_rota_threads(workers) */
    ek_work_list active;
    unsigned jobs; /* among the active */
    double clock;  /* the turn that a newcomer gets */
} ek_rota;

unsigned ek_rota_threads(unsigned workers);

void ek_rota_join(ek_rota *rota, ek_work *work);
void ek_rota_leave(ek_rota *rota, ek_work *work);

/* What an idle thread should do now; `work` is NULL for nothing. */
ek_slice ek_rota_choose(const ek_rota *rota, double now);

/* `slice` is one of rota->slices, and holds what ek_rota_choose gave. */
void ek_rota_start(ek_rota *rota, ek_slice *slice);
void ek_rota_stop(ek_rota *rota, ek_slice *slice, double now);

#endif
