#include "machines.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>

enum { MAX_WORDS = 32 };

struct test_broker broker;

const char *broker_url(void) {
    if (broker.port == 0) broker.port = free_port();
    return formatted("nats://127.0.0.1:%u", broker.port);
}

bool has_logged(const char *log, const char *words) { return strstr(log, words) != NULL; }

void start_broker_without_jetstream(const char *settings) {
    const char *file = scratch_path("broker.conf"), *log = scratch_path("broker.log");
    const char *in_sbin = "/usr/sbin/nats-server"; /* which is not on every user's PATH */
    write_file(file, formatted("listen: \"%s\"\n%s\n", broker_url() + strlen("nats://"), settings));
    broker.pid = spawn_process(WORDS(access(in_sbin, X_OK) == 0 ? in_sbin : "nats-server", "-c", file), log, log);
    EVENTUALLY(has_logged(read_file(log, NULL), "Server is ready") || waitpid(broker.pid, NULL, WNOHANG) != 0);
    ASSERT_CONTAINS(read_file(log, NULL), "Server is ready");
}

void start_broker(const char *settings) {
    start_broker_without_jetstream(formatted("jetstream { store_dir: \"%s\" }\n%s", scratch_path("broker"), settings));
}

void kill_broker(void) {
    cr_assert(kill(broker.pid, SIGKILL) == 0);
    wait_for_exit(broker.pid);
}

static void join_words(const char **joined, const char *const *first, const char *const *second) {
    size_t count = 0;
    while (*first != NULL) joined[count++] = *first++;
    for (; *second != NULL; second++) {
        cr_assert(count + 1 < MAX_WORDS);
        joined[count++] = *second;
    }
    joined[count] = NULL;
}

worker launch_worker(const char *program, const char *const *flags) {
    static unsigned starts;
    const char *command[MAX_WORDS];
    cr_assert(program != NULL, "Run these tests with `make check-cluster`, which names the programs.");
    join_words(command, WORDS(program, "worker"), flags);
    worker started = {.output_path = scratch_path(formatted("worker-output-%u", ++starts))};
    started.log_path = scratch_path(formatted("worker-log-%u", starts));
    keep_scripts_slow();
    started.pid = spawn_process(command, started.output_path, started.log_path);
    return started;
}

const char *log_of(worker logging) { return read_file(logging.log_path, NULL); }

worker start_worker(const char *const *flags) {
    const char *all[MAX_WORDS];
    join_words(all, WORDS("--nats", broker_url(), "--workers", "1"), flags);
    worker started = launch_worker(getenv("TESTED_PROGRAM"), all);
    EVENTUALLY(has_logged(log_of(started), "event=broker_connected"));
    return started;
}

void signal_worker(worker signalled, int number) { cr_assert(signalled.pid > 0 && kill(signalled.pid, number) == 0); }

void stop_worker(worker stopped) {
    signal_worker(stopped, SIGTERM);
    int status = wait_for_exit(stopped.pid);
    cr_assert(status == 0, "The worker ended with %d:\n%.12000s", status, log_of(stopped));
}

void start_cluster_server(const char *const *flags) {
    const char *all[MAX_WORDS];
    join_words(all, WORDS("--nats", broker_url(), "--workers", "1", "--max-seconds", "86400"), flags);
    start_server(all);
}

double cluster_metric(const char *name) {
    const char *sample = formatted("evenkeel_cluster_%s", name);
    double value = metric(sample);
    if (value == 0) ASSERT_CONTAINS(get("/metrics").body, sample);
    return value;
}

void await_idle_threads(unsigned count) { EVENTUALLY(cluster_metric("idle_threads") >= count); }

worker start_cluster(const char *broker_settings) {
    start_broker(broker_settings);
    worker first = start_worker(WORDS(NULL));
    start_cluster_server(WORDS(NULL));
    await_idle_threads(1);
    return first;
}

static bool holds_batch_when_frozen(worker frozen, unsigned workers) {
    if (cluster_metric("batches_running") < workers) return false;
    signal_worker(frozen, SIGSTOP);
    cr_assert(waitpid(frozen.pid, NULL, WUNTRACED) == frozen.pid);
    usleep(10000); /* for what it has just sent */
    if (cluster_metric("batches_running") >= workers) return true;
    signal_worker(frozen, SIGCONT);
    return false;
}

void freeze_in_mid_batch(worker frozen, unsigned workers) { EVENTUALLY(holds_batch_when_frozen(frozen, workers)); }

double cpu_seconds_of(pid_t process) {
    clockid_t clock;
    struct timespec time = {0};
    cr_assert(clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &time) == 0);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}
