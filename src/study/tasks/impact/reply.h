/* An impact's document and its rows for CSV. */
#ifndef EK_STUDY_IMPACT_REPLY_H
#define EK_STUDY_IMPACT_REPLY_H

#include "study/tasks/impact/findings.h"

/* The findings are in the reply's arena: one for each of the request's rule sets, of which some has no fault. */
void ek_write_impact(const ek_request *request, const ek_impact_findings *rows, size_t count,
                     const ek_warning *warnings, ek_result *reply);

#endif
