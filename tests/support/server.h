/* The real program, named by TESTED_PROGRAM, serving on a free loopback port. A test has one server at a time, and
 * support/client.h talks to it. Its state folder lies in the test's scratch folder, and outlasts a restart. */
#ifndef TESTS_SUPPORT_SERVER_H
#define TESTS_SUPPORT_SERVER_H

#include "support/process.h"

extern struct test_server {
    pid_t pid; /* 0 when it is not running */
    unsigned port;
    const char *url; /* without the last slash */
    const char *output_path, *log_path;
} server;

#define SERVER_SUITE(name) TestSuite(name, .timeout = 120, .fini = remove_scratch)

/* A test that runs beside a server with these flags, or NULL. The server must then stop cleanly. */
#define SERVER_TEST(suite, name, ...)                                                                                  \
    static void suite##_##name##_body(void);                                                                           \
    Test(suite, name) {                                                                                                \
        start_server(WORDS(__VA_ARGS__));                                                                              \
        suite##_##name##_body();                                                                                       \
        if (server.pid != 0) stop_server();                                                                            \
    }                                                                                                                  \
    static void suite##_##name##_body(void)

/* Tests use scripts as work of a steady pace, so the programs that they start compile none unless a flag says so. */
void keep_scripts_slow(void);

void start_server(const char *const *flags);

/* Sends SIGTERM, and fails the test unless the exit status is 0: that is how a sanitizer's findings count. */
void stop_server(void);
void await_clean_exit(void);

/* SIGKILL. It fails the test if the server had already died. */
void kill_server(void);

/* Runs a server that should refuse to start, beside any other. Gives its exit status, and its standard error. */
int run_refused_server(const char *const *flags, const char **message);

const char *server_output(void); /* standard output so far */
const char *server_log(void);    /* standard error so far */
size_t server_descriptors(void);

/* The default store, whether or not it exists yet. */
const char *store_folder(void);
const char *store_file(void);

#endif
