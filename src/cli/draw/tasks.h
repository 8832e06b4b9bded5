/* Replies as a terminal shows them. A drawing reads only the JSON reply, so the screen never says what that does not.
 */
#ifndef EK_CLI_DRAW_TASKS_H
#define EK_CLI_DRAW_TASKS_H

#include "cli/terminal/screen.h"
#include "study/tasks/registry.h"

/* The task's drawing, and then what any reply may have: warnings, unused fields and the time taken. */
void ek_draw_reply(ek_screen *screen, ek_task task, const ek_value *reply);

/* Each task has a drawing, named after it. */
#define EK_DRAWING_DECLARATION(constant, name) void ek_draw_##name(ek_screen *screen, const ek_value *reply);
EK_TASK_MAP(EK_DRAWING_DECLARATION)
#undef EK_DRAWING_DECLARATION

#endif
