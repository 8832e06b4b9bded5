#include "runtime/crashes.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const char file_name[] = "crashes";
static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};

/* A signal handler has no other way to reach these. */
static int watched_folder = -1;
static struct sigaction earlier_actions[NSIG];
static _Thread_local const ek_crash_note *volatile blamed;

/* The process then ends as it would have: a true fault recurs on return, and a signal that was sent is sent again. */
static void on_fault(int number, siginfo_t *cause, void *context) {
    (void)context;
    static atomic_flag is_noted = ATOMIC_FLAG_INIT; /* several threads may meet one fault */
    const ek_crash_note *note = blamed;
    if (note != NULL && !atomic_flag_test_and_set(&is_noted)) {
        int file = openat(watched_folder, file_name, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR);
        ssize_t written = write(file, note->line, strlen(note->line));
        (void)written; /* nothing more can be done about a failure */
    }
    sigaction(number, &earlier_actions[number], NULL);
    if (cause->si_code <= 0) raise(number);
}

void ek_crashes_watch(int folder) {
    watched_folder = folder;
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t index = 0; index < sizeof faults / sizeof *faults; index++)
        sigaction(faults[index], &action, &earlier_actions[faults[index]]);
}

/* The fault may be that the thread's own stack is full. The pool's threads last as long as the process, as does this.
 */
static void give_handler_a_stack(void) {
    enum { STACK_BYTES = 64 * 1024 };
    stack_t stack;
    if (sigaltstack(NULL, &stack) != 0 || !(stack.ss_flags & SS_DISABLE)) return;
    void *place = mmap(NULL, STACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (place != MAP_FAILED) sigaltstack(&(stack_t){.ss_sp = place, .ss_size = STACK_BYTES}, NULL);
}

void ek_crashes_blame(const ek_crash_note *note) {
    static _Thread_local bool is_prepared;
    if (note != NULL && !is_prepared) {
        is_prepared = true;
        give_handler_a_stack();
    }
    blamed = note;
}

unsigned ek_crashes_count(const ek_crash_note *note) {
    int descriptor = openat(watched_folder, file_name, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return 0;
    FILE *file = fdopen(descriptor, "r");
    if (file == NULL) {
        close(descriptor);
        return 0;
    }
    unsigned count = 0;
    for (ek_crash_note left; fgets(left.line, sizeof left.line, file) != NULL;)
        count += strcmp(left.line, note->line) == 0;
    fclose(file);
    return count;
}

void ek_crashes_forget(void) { unlinkat(watched_folder, file_name, 0); }
