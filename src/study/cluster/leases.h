/* The home side of sharing a study: leasing units to other machines, and folding what comes back. One thread at a time.
 */
#ifndef EK_STUDY_CLUSTER_LEASES_H
#define EK_STUDY_CLUSTER_LEASES_H

#include "study/run/dispatcher.h"

/* Each is as the call of study.h that it serves. */
bool ek_lease_unit(ek_dispatcher *dispatcher, uint64_t blocks, ek_unit *unit);
bool ek_find_warm_up_unit(const ek_dispatcher *dispatcher, ek_unit *unit);
void ek_end_lease(ek_dispatcher *dispatcher, const ek_unit *unit, bool stays_local);
ek_acceptance ek_accept_leased(ek_dispatcher *dispatcher, const ek_unit *unit, ek_span result);

#endif
