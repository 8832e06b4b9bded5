/* Every task. Its line here gives it a route, a command with its help, and a job. */
#ifndef EK_STUDY_TASKS_REGISTRY_H
#define EK_STUDY_TASKS_REGISTRY_H

#include <stdbool.h>

#include "study/fields.h"

/* The constant, and the name. The task defines the descriptor ek_NAME_task. */
#define EK_TASK_MAP(X)                                                                                                 \
    X(EK_TASK_SIMULATE, simulate)                                                                                      \
    X(EK_TASK_SOLVE, solve)                                                                                            \
    X(EK_TASK_SWEEP, sweep)                                                                                            \
    X(EK_TASK_TUNE, tune)                                                                                              \
    X(EK_TASK_REPLAY, replay)                                                                                          \
    X(EK_TASK_SYMMETRY, symmetry)                                                                                      \
    X(EK_TASK_PROFILE, profile)                                                                                        \
    X(EK_TASK_IMPACT, impact)                                                                                          \
    X(EK_TASK_TOURNAMENT, tournament)

#define EK_TASK_CONSTANT(constant, name) constant,
typedef enum { EK_TASK_MAP(EK_TASK_CONSTANT) EK_TASK_COUNT } ek_task;
#undef EK_TASK_CONSTANT

typedef enum { EK_METHOD_AUTO, EK_METHOD_EXACT, EK_METHOD_SIMULATION } ek_method;

typedef struct {
    const char *summary;  /* one line, for the help */
    const char *examples; /* a command's arguments, one example a line */
    ek_field_set fields;  /* those that it uses */
    ek_method method;     /* the default */
    bool has_one_method;  /* any other is refused */
    bool needs_axes;      /* a request without `vary` or `variants` is refused */
    bool aims_at_fair;    /* where the request has no `target` */
    bool offers_csv;
    const struct ek_planner *planner;
} ek_task_descriptor;

#define EK_TASK_DECLARATION(constant, name) extern const ek_task_descriptor ek_##name##_task;
EK_TASK_MAP(EK_TASK_DECLARATION)
#undef EK_TASK_DECLARATION

extern const char *const ek_task_names[EK_TASK_COUNT];
extern const ek_task_descriptor *const ek_tasks[EK_TASK_COUNT];

#endif
