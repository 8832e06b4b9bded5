#include "cli/running.h"

#include <pty.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>

static json_t *parsed_outputs; /* keeps them until the test ends */

/* Gives a script that starts with `command`'s surroundings. */
static const char *prepare(const char *command) {
    const char *program = scratch_path("evenkeel"), *tested = getenv("TESTED_PROGRAM");
    cr_assert(access(program, X_OK) == 0 || (tested != NULL && symlink(tested, program) == 0));
    for (char **variable = environ; *variable != NULL;) {
        if (strncmp(*variable, "EVENKEEL_", 9) != 0) {
            variable++;
            continue;
        }
        unsetenv(formatted("%.*s", (int)strcspn(*variable, "="), *variable));
        variable = environ;
    }
    return formatted("cd %s; PATH=$PWD:$PATH; unset NO_COLOR COLUMNS; export TERM=xterm; %s", scratch_path(""),
                     command);
}

run in_pipe(const char *command) {
    const char *output = scratch_path(".output"), *errors = scratch_path(".errors");
    int status = wait_for_exit(spawn_process(WORDS("sh", "-c", prepare(command)), output, errors));
    return (run){status, read_file(output, NULL), read_file(errors, NULL)};
}

static run run_on_terminal(unsigned columns, const char *command, const char *cue) {
    const char *script = prepare(command);
    int terminal;
    pid_t child = forkpty(&terminal, NULL, NULL, &(struct winsize){.ws_row = 40, .ws_col = (unsigned short)columns});
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        signal(SIGINT, SIG_DFL); /* a test run in the background would pass it on ignored */
        execlp("sh", "sh", "-c", script, NULL);
        _exit(127);
    }
    cr_assert(child > 0);
    ek_bytes shown = {0};
    char piece[4096];
    for (ssize_t size; (size = read(terminal, piece, sizeof piece)) > 0;) {
        for (ssize_t i = 0; i < size; i++) {
            if (piece[i] == '\n' && shown.size > 0 && shown.data[shown.size - 1] == '\r') shown.size--;
            ek_bytes_add_byte(&shown, (uint8_t)piece[i]);
        }
        if (cue == NULL || strstr(ek_bytes_text(&shown), cue) == NULL) continue;
        cr_assert(write(terminal, "\003", 1) == 1);
        cue = NULL;
    }
    run finished = {wait_for_exit(child), formatted("%s", ek_bytes_text(&shown)), ""};
    close(terminal);
    ek_bytes_free(&shown);
    return finished;
}

/* On a busy machine any run may last long enough to get a progress bar, which ends by erasing its line. */
run on_terminal(unsigned columns, const char *command) {
    run finished = run_on_terminal(columns, command, NULL);
    const char *erased = strstr(finished.output, "\r\033[K");
    if (erased != NULL) finished.output = erased + strlen("\r\033[K");
    return finished;
}

run interrupted(const char *command, const char *cue) { return run_on_terminal(80, command, cue); }

reply json_of(run finished) {
    json_t *json = json_loads(finished.output, 0, NULL);
    cr_assert(json != NULL, "This is not JSON: %.500s %.500s", finished.output, finished.errors);
    if (parsed_outputs == NULL) parsed_outputs = json_array();
    json_array_append_new(parsed_outputs, json);
    return (reply){.body = finished.output, .json = json};
}

size_t widest_line(const char *text) {
    size_t widest = 0;
    for (size_t width = 0; *text != '\0'; text++) {
        width = *text == '\n' ? 0 : width + ((*text & 0xc0) != 0x80);
        if (width > widest) widest = width;
    }
    return widest;
}
