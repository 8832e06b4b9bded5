#include "games/script/compile/native/cc.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/budget.h"
#include "base/embed.h"
#include "games/script/compile/settings.h"
#include "games/script/compile/translate/translate.h"

EK_EMBED(ek_compile_values_header, "src/games/script/compile/runtime/values.h");
EK_EMBED(ek_compile_abi_header, "src/games/script/compile/runtime/abi.h");

enum { OUTPUT_FILE = 3, MOST_WAITED_SECONDS = 180, NOT_FOUND = 127, NOT_EXECUTABLE = 126, COMPLAINT_BYTES = 200 };

/* 60 s of CPU time, 1 GiB of memory and 64 MiB in a file. A limit that is already lower stays. Floats must round as
 * Lua's do, and integers wrap. */
static const char shell_script[] =
    "umask 077; set -f; { ulimit -t 60; ulimit -v 1048576; ulimit -f 131072; ulimit -c 0; } 2>/dev/null; "
    "compiler=${1%% *}; exec $compiler $2 ${1#\"$compiler\"} -std=gnu11 -fwrapv -ffp-contract=off -fno-math-errno "
    "-fstack-clash-protection -fno-plt -fno-asynchronous-unwind-tables -w -pipe -fPIC -shared -nostdinc -nostdlib "
    "-x c - -o /proc/self/fd/3";

/* The lower level takes two thirds of the time, and its code is a tenth slower. */
static char *optimisation_for(int input) {
    enum { LARGE_SOURCE = 100 << 10 };
    struct stat about;
    return fstat(input, &about) == 0 && about.st_size > LARGE_SOURCE ? "-O1" : "-O2";
}

static _Atomic pid_t running;
static atomic_bool exiting;

static __attribute__((destructor)) void stop_at_exit(void) {
    exiting = true;
    pid_t group = running;
    if (group > 0) kill(-group, SIGTERM);
}

/* Above the numbers that the child's files will get. */
static int file_in_memory(const char *name) {
    int made = memfd_create(name, MFD_CLOEXEC), moved = made < 0 ? -1 : fcntl(made, F_DUPFD_CLOEXEC, OUTPUT_FILE + 1);
    if (made >= 0) close(made);
    return moved;
}

static bool write_all(int file, const void *data, size_t size) {
    for (ssize_t written = 0; size > 0; size -= (size_t)written, data = (const char *)data + written)
        if ((written = write(file, data, size)) <= 0) return false;
    return true;
}

static bool write_source(int file, const ek_bytes *source) {
    return write_all(file, ek_compile_values_header, strlen(ek_compile_values_header)) &&
           write_all(file, ek_compile_abi_header, strlen(ek_compile_abi_header)) &&
           write_all(file, source->data, source->size) && lseek(file, 0, SEEK_SET) == 0;
}

/* The child gets none of our other files, and of the environment, which may hold keys, only these. */
static void pick_environment(char *picked[3]) {
    size_t count = 0;
    for (char **variable = environ; *variable != NULL && count < 2; variable++)
        if (strncmp(*variable, "PATH=", 5) == 0 || strncmp(*variable, "TMPDIR=", 7) == 0) picked[count++] = *variable;
    picked[count] = NULL;
}

static pid_t spawn(const char *command, int input, int complaints, int output) {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    char *arguments[] = {"sh", "-c", (char *)shell_script, "sh", (char *)command, optimisation_for(input), NULL},
         *environment[3];
    pick_environment(environment);
    posix_spawn_file_actions_init(&files);
    posix_spawnattr_init(&attributes);
    pid_t child = -1;
    bool failed =
        posix_spawn_file_actions_adddup2(&files, complaints, STDOUT_FILENO) ||
        posix_spawn_file_actions_adddup2(&files, complaints, STDERR_FILENO) ||
        posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO) ||
        posix_spawn_file_actions_adddup2(&files, output, OUTPUT_FILE) ||
        posix_spawn_file_actions_addclosefrom_np(&files, OUTPUT_FILE + 1) ||
        posix_spawnattr_setsigmask(&attributes, &none) || posix_spawnattr_setsigdefault(&attributes, &all) ||
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF) ||
        posix_spawn(&child, "/bin/sh", &files, &attributes, arguments, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return failed ? -1 : child;
}

/* Keeps the start of what the child says, until it closes the pipe or is late. */
static bool listen_to(int pipe_end, char complaint[COMPLAINT_BYTES]) {
    size_t kept = 0;
    for (double deadline = ek_now() + MOST_WAITED_SECONDS; ek_now() < deadline;) {
        if (poll(&(struct pollfd){.fd = pipe_end, .events = POLLIN}, 1, 1000) <= 0) continue;
        char heard[4096];
        ssize_t size = read(pipe_end, heard, sizeof heard);
        if (size == 0) return true;
        for (ssize_t i = 0; i < size && kept + 1 < COMPLAINT_BYTES; i++)
            complaint[kept++] = heard[i] >= ' ' && heard[i] <= '~' ? heard[i] : ' ';
    }
    return false;
}

static const char *run_compiler(int input, int output, char complaint[COMPLAINT_BYTES]) {
    const char *command = ek_compile_current_settings().command;
    int ends[2], status = 0;
    if (pipe2(ends, O_CLOEXEC) != 0) return "the C compiler could not be started";
    pid_t child = spawn(command != NULL && *command != '\0' ? command : "cc", input, ends[1], output);
    close(ends[1]);
    running = child;
    bool in_time = child > 0 && listen_to(ends[0], complaint);
    close(ends[0]);
    if (child <= 0) return "the C compiler could not be started";
    if (!in_time) kill(-child, SIGKILL);
    running = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    if (!in_time) return "the C compiler took too long";
    if (WIFEXITED(status) && (WEXITSTATUS(status) == NOT_FOUND || WEXITSTATUS(status) == NOT_EXECUTABLE))
        return "there is no C compiler; install gcc";
    return status == 0 ? NULL : "the C compiler failed, or passed its limit on time or memory";
}

static const char *load(native_library *library, char complaint[COMPLAINT_BYTES]) {
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", library->file);
    library->handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    library->entry_points = library->handle != NULL ? dlsym(library->handle, COMPILE_ENTRY_POINTS) : NULL;
    if (library->entry_points != NULL) return NULL;
    const char *words = dlerror();
    snprintf(complaint, COMPLAINT_BYTES, "%s", words != NULL ? words : "");
    return "the compiled code could not be loaded";
}

const char *cc_build(const ek_bytes *source, native_library *library) {
    char complaint[COMPLAINT_BYTES] = "", sentence[2 * COMPLAINT_BYTES];
    *library = (native_library){.file = file_in_memory("script.so")};
    int input = file_in_memory("script.c");
    const char *reason = library->file >= 0 && input >= 0 && write_source(input, source)
                             ? run_compiler(input, library->file, complaint)
                             : "the C compiler could not be started";
    if (input >= 0) close(input);
    if (reason == NULL && !exiting) reason = load(library, complaint);
    if (library->entry_points != NULL) return NULL;
    cc_unload(library);
    if (exiting) return "the program is ending";
    snprintf(sentence, sizeof sentence, "Scripts play in Lua, which is slower, since %s.%s%s", reason,
             complaint[0] != '\0' ? " It said: " : "", complaint);
    compile_log_failure(sentence);
    return reason;
}

void cc_unload(native_library *library) {
    if (library->handle != NULL) dlclose(library->handle);
    if (library->file >= 0) close(library->file);
    *library = (native_library){.file = -1};
}
