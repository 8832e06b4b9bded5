/* Every command: one for each task, and those that run no task. */
#ifndef EK_CLI_COMMANDS_H
#define EK_CLI_COMMANDS_H

#include "base/error.h"
#include "study/tasks/registry.h"

enum { EK_EXIT_ANSWERED, EK_EXIT_NOT_MET, EK_EXIT_BAD_REQUEST };

struct ek_options;

/* Commands that take the same flags, as bits. */
enum {
    EK_SERVE_COMMAND = 1,
    EK_WORKER_COMMAND = 2,
    EK_TASK_COMMANDS = 4,
    EK_GAMES_COMMAND = 8,
    EK_DAEMON_COMMANDS = EK_SERVE_COMMAND | EK_WORKER_COMMAND,
    EK_ALL_COMMANDS = 0xff,
};

typedef struct {
    const char *name;
    unsigned group;
    ek_task task;         /* for EK_TASK_COMMANDS */
    const char *operands; /* as the help shows them */
    const char *summary;  /* NULL for a task, whose descriptor has this and the examples */
    const char *examples; /* arguments, one example a line */
    /* Gives the exit status. For a failure that it has not reported, it fills `error` instead. */
    int (*run)(const struct ek_options *options, ek_error *error);
} ek_command;

extern const ek_command ek_commands[];
extern const size_t ek_command_count;

#endif
