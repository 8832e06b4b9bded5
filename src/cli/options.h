/* The command line and the environment, read into options. One table of flags drives both, and the help. */
#ifndef EK_CLI_OPTIONS_H
#define EK_CLI_OPTIONS_H

#include "http/server.h"
#include "study/request.h"

typedef struct ek_command ek_command;

/* Text points into the program's arguments or its environment. */
typedef struct {
    const ek_command *command; /* NULL when none is named */
    ek_server_options server;  /* the other commands take their settings from here too */
    const char *script;        /* a path, or NULL */
    bool help, version;
    const char **operands; /* what is neither the command nor a flag */
    size_t operand_count;
} ek_options;

/* Commands that take the same flags, as bits. */
enum {
    EK_SERVE_COMMAND = 1,
    EK_WORKER_COMMAND = 2,
    EK_TASK_COMMANDS = 4,
    EK_GAMES_COMMAND = 8,
    EK_DAEMON_COMMANDS = EK_SERVE_COMMAND | EK_WORKER_COMMAND,
    EK_ALL_COMMANDS = 0xff,
};

struct ek_command {
    const char *name;
    unsigned group;
    ek_task task;         /* for EK_TASK_COMMANDS */
    const char *operands; /* as the help shows them */
    const char *summary;  /* NULL for a task, whose descriptor has this and the examples */
    const char *examples; /* arguments, one example a line */
    /* Gives the exit status. For a failure that it has not reported, it fills `error` instead. */
    int (*run)(const ek_options *options, ek_error *error);
};

extern const ek_command ek_commands[];
extern const size_t ek_command_count;

typedef struct {
    const char *name;  /* without the dashes; its variable is EVENKEEL_ and this in capitals */
    const char *value; /* as the help shows it; NULL for a switch, which reads as "true" */
    unsigned groups;
    const char *help;
    const char *wanted; /* what `read` accepts, in words */
    bool (*read)(const char *text, void *place);
    size_t offset; /* of that place in ek_options */
} ek_flag;

extern const ek_flag ek_flags[];
extern const size_t ek_flag_count;

/* A flag overrides its variable. `operands` lives in `arena`. After a failure, `command` is set if it was reached. */
bool ek_read_options(int count, char *const *arguments, ek_arena *arena, ek_options *options, ek_error *error);

#endif
