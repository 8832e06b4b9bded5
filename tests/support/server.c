#include "support/server.h"

#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

enum { MAX_WORDS = 32 };

struct test_server server;

void keep_scripts_slow(void) { setenv("EVENKEEL_COMPILE", "off", 1); }

static pid_t launch(const char *const *flags, const char *output_path, const char *error_path) {
    const char *command[MAX_WORDS] = {getenv("TESTED_PROGRAM"), "serve"};
    cr_assert(command[0] != NULL, "Set TESTED_PROGRAM to the program's path, as `make check-http` does.");
    size_t count = 2;
    bool has_port = false;
    for (; *flags != NULL; flags++) {
        cr_assert(count + 3 < MAX_WORDS);
        has_port |= strcmp(*flags, "--port") == 0;
        command[count++] = *flags;
    }
    if (!has_port) {
        command[count++] = "--port";
        command[count] = "0";
    }
    setenv("XDG_STATE_HOME", scratch_path("state"), 1);
    keep_scripts_slow();
    return spawn_process(command, output_path, error_path);
}

static bool has_printed_address(void) {
    const char *address = strstr(server_output(), "http://");
    if (address == NULL) {
        cr_assert(waitpid(server.pid, NULL, WNOHANG) == 0, "The server did not start: %s", server_log());
        return false;
    }
    server.port = (unsigned)strtoul(strrchr(address, ':') + 1, NULL, 10);
    server.url = formatted("http://127.0.0.1:%u", server.port);
    return true;
}

void start_server(const char *const *flags) {
    static unsigned starts;
    server.output_path = scratch_path(formatted("output-%u", ++starts));
    server.log_path = scratch_path(formatted("log-%u", starts));
    server.pid = launch(flags, server.output_path, server.log_path);
    EVENTUALLY(has_printed_address());
}

static void expect_exit(int expected) {
    int status = wait_for_exit(server.pid);
    server.pid = 0;
    const char *log = server_log();
    size_t length = strlen(log), shown = 12000;
    cr_assert(status == expected, "The server ended with %d:\n%s", status, log + (length > shown ? length - shown : 0));
}

void await_clean_exit(void) { expect_exit(0); }

static void signal_server(int number) { cr_assert(server.pid > 0 && kill(server.pid, number) == 0); }

void stop_server(void) {
    signal_server(SIGTERM);
    await_clean_exit();
}

void kill_server(void) {
    signal_server(SIGKILL);
    expect_exit(128 + SIGKILL);
}

int run_refused_server(const char *const *flags, const char **message) {
    int status = wait_for_exit(launch(flags, scratch_path("refused-output"), scratch_path("refused-log")));
    *message = read_file(scratch_path("refused-log"), NULL);
    return status;
}

const char *server_output(void) { return read_file(server.output_path, NULL); }

const char *server_log(void) { return read_file(server.log_path, NULL); }

size_t server_descriptors(void) {
    glob_t found;
    cr_assert(glob(formatted("/proc/%d/fd/*", server.pid), GLOB_NOSORT, NULL, &found) == 0);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

const char *store_folder(void) { return scratch_path("state/evenkeel"); }

const char *store_file(void) { return scratch_path("state/evenkeel/jobs.db"); }
