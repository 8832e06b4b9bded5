#include "wire/read/task_list.h"

const char *ek_tasks_using(ek_arena *arena, ek_field_id id, const char *conjunction) {
    const char *earlier = NULL, *last = NULL;
    for (size_t task = 0; task < EK_TASK_COUNT; task++) {
        if (id != EK_FIELD_TASK && (ek_tasks[task]->fields >> id & 1) == 0) continue;
        if (last != NULL) earlier = earlier == NULL ? last : ek_arena_format(arena, "%s, %s", earlier, last);
        last = ek_task_names[task];
    }
    if (last == NULL) return "no task";
    return earlier == NULL ? last : ek_arena_format(arena, "%s %s %s", earlier, conjunction, last);
}
