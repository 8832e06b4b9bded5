#include "study/run/stage.h"

#include <string.h>

void ek_stage_open(ek_stage_tracker *stage, size_t parts) {
    stage->parts = parts;
    stage->issued = stage->ended = 0;
}

void ek_stage_close(ek_stage_tracker *stage) { ek_bytes_free(&stage->returned); }

bool ek_stage_has_parts(const ek_stage_tracker *stage) {
    return stage->returned.size > 0 || stage->issued < stage->parts;
}

size_t ek_stage_take(ek_stage_tracker *stage) {
    if (stage->returned.size == 0) return stage->issued++;
    size_t part;
    stage->returned.size -= sizeof part;
    memcpy(&part, stage->returned.data + stage->returned.size, sizeof part);
    return part;
}

bool ek_stage_give_back(ek_stage_tracker *stage, size_t part) {
    ek_bytes_add(&stage->returned, &part, sizeof part);
    return !stage->returned.failed;
}

void ek_stage_end_part(ek_stage_tracker *stage, size_t part, const ek_error *fault) {
    stage->ended++;
    if (fault == NULL || (stage->fault.code != EK_OK && stage->fault_at < part)) return;
    stage->fault = *fault;
    stage->fault_at = part;
}

bool ek_stage_succeeded(const ek_stage_tracker *stage, ek_error *error) {
    if (stage->fault.code == EK_OK) return true;
    *error = stage->fault;
    return false;
}
