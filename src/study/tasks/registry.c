#include "study/tasks/registry.h"

#define NAME(constant, name) #name,
const char *const ek_task_names[EK_TASK_COUNT] = {EK_TASK_MAP(NAME)};

#define DESCRIPTOR(constant, name) &ek_##name##_task,
const ek_task_descriptor *const ek_tasks[EK_TASK_COUNT] = {EK_TASK_MAP(DESCRIPTOR)};
