/* Tasks named in a message, which tells the user where a field would work. */
#ifndef EK_WIRE_READ_TASK_LIST_H
#define EK_WIRE_READ_TASK_LIST_H

#include "base/arena.h"
#include "study/tasks/registry.h"

/* The tasks that use the field, as "simulate, solve or sweep" where `conjunction` is "or". */
const char *ek_tasks_using(ek_arena *arena, ek_field_id id, const char *conjunction);

#endif
