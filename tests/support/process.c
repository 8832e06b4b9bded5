#include "support/process.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>

static ek_arena texts;
static const char *scratch;

const char *formatted(const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    cr_assert(length >= 0);
    const char *kept = ek_arena_text(&texts, text);
    free(text);
    return kept;
}

const char *scratch_path(const char *name) {
    if (scratch == NULL) {
        char pattern[] = "/tmp/evenkeel-test-XXXXXX";
        cr_assert(mkdtemp(pattern) != NULL);
        scratch = formatted("%s", pattern);
    }
    return formatted("%s/%s", scratch, name);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

void remove_scratch(void) {
    if (scratch != NULL) nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *read_file(const char *path, size_t *size) {
    ek_bytes content = {0};
    char piece[4096];
    FILE *file = fopen(path, "re");
    for (size_t length; file != NULL && (length = fread(piece, 1, sizeof piece, file)) > 0;)
        ek_bytes_add(&content, piece, length);
    if (file != NULL) fclose(file);
    char *kept = ek_arena_alloc(&texts, content.size + 1, 1);
    memcpy(kept, ek_bytes_text(&content), content.size);
    if (size != NULL) *size = content.size;
    ek_bytes_free(&content);
    return kept;
}

void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "we");
    cr_assert(file != NULL && fputs(text, file) >= 0 && fclose(file) == 0, "Cannot write %s", path);
}

pid_t spawn_process(const char *const *command, const char *output_path, const char *error_path) {
    int flags = O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC;
    int output = open(output_path, flags, 0600), errors = open(error_path, flags, 0600);
    cr_assert(output >= 0 && errors >= 0);
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(output, STDOUT_FILENO);
        dup2(errors, STDERR_FILENO);
        closefrom(STDERR_FILENO + 1);
        execvp(command[0], (char *const *)command);
        perror(command[0]);
        _exit(127);
    }
    cr_assert(child > 0);
    close(output);
    close(errors);
    return child;
}

int wait_for_exit(pid_t process) {
    int status = 0;
    EVENTUALLY(waitpid(process, &status, WNOHANG) == process);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

unsigned free_port(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int probe = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    cr_assert(bind(probe, (struct sockaddr *)&address, size) == 0);
    cr_assert(getsockname(probe, (struct sockaddr *)&address, &size) == 0);
    close(probe);
    return ntohs(address.sin_port);
}
