/* From the evidence to a report. */
#ifndef EK_STUDY_REPORT_BUILD_H
#define EK_STUDY_REPORT_BUILD_H

#include "study/report/evidence.h"

/* Before any work: refuses names in `target` and `require` that this setup cannot have. */
bool ek_report_vet(const ek_request *request, const ek_setup *setup, ek_error *error);

/* The report lives in `arena`, and borrows from the evidence's setup and figures. It fails where `require` names a
 * measure that no game had. */
ek_report *ek_report_build(const ek_evidence *evidence, ek_arena *arena, ek_error *error);

#endif
