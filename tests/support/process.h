/* Child processes and scratch files for one test. Criterion gives each test a process of its own; when that ends, for
 * whatever reason, its children die with it. */
#ifndef TESTS_SUPPORT_PROCESS_H
#define TESTS_SUPPORT_PROCESS_H

#include <criterion/criterion.h>
#include <sys/types.h>
#include <unistd.h>

#include "base/budget.h"

/* A list that ends in NULL. WORDS(NULL) is an empty one. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Polls until `condition` holds, and fails the test if that takes half a minute. */
#define EVENTUALLY(condition)                                                                                          \
    for (double give_up_at = ek_now() + 30; !(condition); usleep(10000))                                               \
    cr_assert(ek_now() < give_up_at, "This never came true: %s", #condition)

/* Text that lasts as long as the test. */
const char *formatted(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A path in the test's own folder, which remove_scratch deletes. */
const char *scratch_path(const char *name);
void remove_scratch(void);

/* The whole file, with a NUL after it; "" if it is missing. `size` may be NULL. */
const char *read_file(const char *path, size_t *size);
void write_file(const char *path, const char *text);

/* Starts `command[0]`, found by PATH, with its standard output and error going to these files. */
pid_t spawn_process(const char *const *command, const char *output_path, const char *error_path);

/* Its exit status, or 128 plus the signal that ended it. */
int wait_for_exit(pid_t process);

/* A loopback port that was free a moment ago, for programs that cannot choose their own. */
unsigned free_port(void);

#endif
