/* Which parts of a stage of preparation are out, and how those that are back went. One thread at a time. */
#ifndef EK_STUDY_RUN_STAGE_H
#define EK_STUDY_RUN_STAGE_H

#include "base/error.h"

/* All zeros is a stage without parts. */
typedef struct {
    size_t parts, issued, ended;
    ek_bytes returned; /* of size_t: parts to hand out again */
    size_t fault_at;   /* the first part that failed, if `fault` has a code */
    ek_error fault;
} ek_stage_tracker;

void ek_stage_open(ek_stage_tracker *stage, size_t parts);
void ek_stage_close(ek_stage_tracker *stage);

bool ek_stage_has_parts(const ek_stage_tracker *stage);
size_t ek_stage_take(ek_stage_tracker *stage);

/* False without memory. */
bool ek_stage_give_back(ek_stage_tracker *stage, size_t part);

/* `fault` is NULL for a part that succeeded. All parts run even so, which makes the first fault the same every time. */
void ek_stage_end_part(ek_stage_tracker *stage, size_t part, const ek_error *fault);

static inline bool ek_stage_is_over(const ek_stage_tracker *stage) { return stage->ended == stage->parts; }
bool ek_stage_succeeded(const ek_stage_tracker *stage, ek_error *error);

#endif
