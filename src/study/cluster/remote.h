/* The far side of sharing a study: computing the units that another machine has leased. Any threads may call at once.
 */
#ifndef EK_STUDY_CLUSTER_REMOTE_H
#define EK_STUDY_CLUSTER_REMOTE_H

#include <pthread.h>

#include "study/run/active_trial.h"
#include "study/run/unit.h"

typedef struct {
    const ek_request *request;
    bool simd;
    pthread_mutex_t lock;    /* held while a trial is prepared for its blocks, so that this is done once */
    ek_active_trial *active; /* newest first */
} ek_remote;

/* Borrows the request. */
ek_remote ek_remote_open(const ek_request *request, bool simd);
void ek_remote_close(ek_remote *remote);

/* As ek_study_compute. */
bool ek_remote_compute(ek_remote *remote, const ek_unit *unit, ek_bytes *result, const ek_budget *budget,
                       ek_error *error);

#endif
