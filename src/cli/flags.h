/* One table of flags drives the command line, the environment and the help. */
#ifndef EK_CLI_FLAGS_H
#define EK_CLI_FLAGS_H

#include <stdbool.h>
#include <stddef.h>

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

#endif
