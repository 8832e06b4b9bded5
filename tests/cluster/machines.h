/* A real broker on a free loopback port, and real workers, beside the test's server. */
#ifndef TESTS_CLUSTER_MACHINES_H
#define TESTS_CLUSTER_MACHINES_H

#include <signal.h>

#include "support/client.h"

extern struct test_broker {
    pid_t pid;
    unsigned port;
} broker;

/* The same port for the whole test, whether or not the broker runs. */
const char *broker_url(void);

/* `settings` are lines of its configuration file. */
void start_broker_without_jetstream(const char *settings);
void start_broker(const char *settings);
void kill_broker(void);

typedef struct {
    pid_t pid;
    const char *output_path, *log_path;
} worker;

/* `evenkeel worker` from this program, with just these flags. */
worker launch_worker(const char *program, const char *const *flags);

/* A worker with one thread on the test's broker. It returns once that has connected. */
worker start_worker(const char *const *flags);

/* Sends SIGTERM, and fails the test unless the exit status is 0. */
void stop_worker(worker stopped);
void signal_worker(worker signalled, int number);
const char *log_of(worker logging);
bool has_logged(const char *log, const char *words);

/* A server with one thread on the test's broker. */
void start_cluster_server(const char *const *flags);

/* The broker, the server and one worker, whom the server has seen. */
worker start_cluster(const char *broker_settings);

/* `name` is without evenkeel_cluster_. */
double cluster_metric(const char *name);
void await_idle_threads(unsigned count);

/* Leaves the worker stopped by SIGSTOP, with a batch in hand. `workers` counts it and any others. */
void freeze_in_mid_batch(worker frozen, unsigned workers);

double cpu_seconds_of(pid_t process);

/* A test beside start_cluster's three, whose worker is `helper`. Those still running must then stop cleanly. */
#define CLUSTER_TEST(suite, name, broker_settings)                                                                     \
    static void suite##_##name##_body(worker *helper);                                                                 \
    Test(suite, name) {                                                                                                \
        worker first = start_cluster(broker_settings);                                                                 \
        suite##_##name##_body(&first);                                                                                 \
        if (first.pid != 0) stop_worker(first);                                                                        \
        stop_server();                                                                                                 \
    }                                                                                                                  \
    static void suite##_##name##_body(__attribute__((unused)) worker *helper)

#endif
