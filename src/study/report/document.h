/* A report as the members of a reply. */
#ifndef EK_STUDY_REPORT_DOCUMENT_H
#define EK_STUDY_REPORT_DOCUMENT_H

#include "study/report/report.h"

/* Adds them to `parent`, an object. The warnings are left to the caller, which may have more. */
void ek_put_report(ek_arena *arena, ek_value *parent, const ek_game *game, const ek_report *report);

#endif
