/* Runs the real program, in the test's scratch folder, with none of the caller's EVENKEEL_ variables. */
#ifndef TESTS_CLI_RUNNING_H
#define TESTS_CLI_RUNNING_H

#include <string.h>

#include "support/client.h"

#define CLI_SUITE(name) TestSuite(name, .timeout = 120, .fini = remove_scratch)

typedef struct {
    int status; /* 128 plus the signal, if one ended it */
    const char *output, *errors;
} run;

/* `command` is for sh, where `evenkeel` is the program. */
run in_pipe(const char *command);

/* On a terminal of this width, `output` has both streams, with plain line ends. */
run on_terminal(unsigned columns, const char *command);

/* The same, but once `cue` has been printed it presses Ctrl-C. */
run interrupted(const char *command, const char *cue);

/* The output as JSON, for json_at and its like. */
reply json_of(run finished);

/* In characters, which is columns for all but East Asian text. */
size_t widest_line(const char *text);

#define ASSERT_EXIT(finished, expected)                                                                                \
    do {                                                                                                               \
        run ended = (finished);                                                                                        \
        cr_assert(ended.status == (expected), "Exit %d, not %d: %.500s %.500s", ended.status, expected, ended.output,  \
                  ended.errors);                                                                                       \
    } while (0)

#define ASSERT_LACKS(text, part) cr_assert(strstr(text, part) == NULL, "Found \"%s\" in: %.900s", part, text)

#endif
