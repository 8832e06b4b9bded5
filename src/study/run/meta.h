/* A reply's `meta`: all of it that may differ between two runs of one request. */
#ifndef EK_STUDY_RUN_META_H
#define EK_STUDY_RUN_META_H

#include "study/trial/trial.h"

/* For a trial whose work is over. */
void ek_add_work_facts(ek_work_facts *facts, const ek_trial *trial);

void ek_put_meta(ek_result *reply, const ek_request *request, const ek_work_facts *facts, double seconds);

#endif
