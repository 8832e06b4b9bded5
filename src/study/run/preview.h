/* The figures so far, for a job that is being watched and for a command that is interrupted. */
#ifndef EK_STUDY_RUN_PREVIEW_H
#define EK_STUDY_RUN_PREVIEW_H

#include "study/run/dispatcher.h"

/* As ek_study_preview. */
const ek_value *ek_make_preview(const ek_dispatcher *dispatcher, bool is_detailed, ek_arena *arena);

#endif
