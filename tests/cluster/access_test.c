/* Credentials and TLS, which must work and never be shown. */
#include <arpa/inet.h>
#include <stdlib.h>

#include "jobs.h"

SERVER_SUITE(access);

#define SECRET "hunter2"

static const char *url_with(const char *start) { return formatted("%s127.0.0.1:%u", start, broker.port); }

static worker launch_with(const char *const *flags) { return launch_worker(getenv("TESTED_PROGRAM"), flags); }

static void assert_hidden(const char *text, const char *secret) {
    cr_assert(strstr(text, secret) == NULL, "The secret is in: %.2000s", text);
}

static void assert_all_hide(worker helper, const char *secret) {
    assert_hidden(get("/metrics").body, secret);
    stop_worker(helper);
    stop_server();
    const char *texts[] = {server_log(), server_output(), log_of(helper), read_file(helper.output_path, NULL)};
    for (size_t index = 0; index < sizeof texts / sizeof *texts; index++) assert_hidden(texts[index], secret);
}

static void assert_flags_work(const char *const *flags, const char *secret) {
    setenv("EVENKEEL_WORKERS", "1", 1);
    worker helper = launch_with(flags);
    EVENTUALLY(has_logged(log_of(helper), "event=broker_"));
    ASSERT_CONTAINS(log_of(helper), "event=broker_connected");
    start_server(flags);
    await_idle_threads(1);
    job endless = begin_job("simulate", ENDLESS_SIMULATION);
    EVENTUALLY(cluster_metric("remote_units_total") > 0);
    cancel_job(endless);
    assert_all_hide(helper, secret);
}

static void assert_flags_fail(const char *const *flags, const char *complaint) {
    worker helper = launch_with(flags);
    start_server(flags);
    EVENTUALLY(has_logged(log_of(helper), "event=broker_") && has_logged(server_log(), "event=broker_"));
    ASSERT_CONTAINS(log_of(helper), complaint);
    ASSERT_CONTAINS(server_log(), complaint);
    assert_all_hide(helper, SECRET);
}

Test(access, a_password_in_the_url) {
    start_broker("authorization { user: ann, password: \"" SECRET "@a,b/c\" }");
    assert_flags_work(WORDS("--nats", url_with("nats://ann:" SECRET "%40a,b/c@")), SECRET);
    assert_flags_fail(WORDS("--nats", url_with("nats://ann:" SECRET "@")), "refused the credentials");
}

Test(access, a_token_in_the_url_or_the_environment) {
    start_broker("authorization { token: " SECRET " }");
    assert_flags_fail(WORDS("--nats", broker_url()), "refused the credentials");
    assert_flags_work(WORDS("--nats", url_with("nats://" SECRET "@")), SECRET);
    setenv("EVENKEEL_NATS", broker_url(), 1);
    setenv("EVENKEEL_NATS_TOKEN", SECRET, 1);
    assert_flags_work(WORDS(NULL), SECRET);
}

static const char *run_tool(const char *const *command) {
    int status = wait_for_exit(spawn_process(command, scratch_path("tool-output"), scratch_path("tool-log")));
    cr_assert_eq(status, 0, "%s", read_file(scratch_path("tool-log"), NULL));
    return read_file(scratch_path("tool-output"), NULL);
}

Test(access, a_credentials_file) {
    const char *file = scratch_path("user.creds");
    start_broker(run_tool(WORDS("node", "tests/cluster/credentials.mjs", file)));
    const char *seed = formatted("%.20s", strstr(read_file(file, NULL), "\nSU") + 1);
    assert_flags_work(WORDS("--nats", broker_url(), "--nats-creds", file), seed);
}

/* Signed by itself, so it is its own authority. The file holds the key too. */
static const char *make_certificate(const char *name, const char *address) {
    const char *file = scratch_path(name);
    run_tool(WORDS("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj",
                   formatted("/CN=%s", name), "-addext", formatted("subjectAltName=IP:%s", address), "-keyout", file,
                   "-out", file));
    return file;
}

static void start_tls_broker(const char *own, const char *more) {
    start_broker(formatted("tls { cert_file: \"%s\", key_file: \"%s\", timeout: 30\n%s\n}", own, own, more));
}

Test(access, tls_with_a_client_certificate) {
    const char *own = make_certificate("own", "127.0.0.1"), *client = make_certificate("client", "127.0.0.1");
    start_tls_broker(own, formatted("verify: true, ca_file: \"%s\"", client));
    const char *url = url_with("tls://");
    assert_flags_work(WORDS("--nats", url, "--nats-ca", own, "--nats-cert", client, "--nats-key", client), "PRIVATE");
    assert_flags_fail(WORDS("--nats", url, "--nats-ca", own), "--nats-cert");
    assert_flags_fail(WORDS("--nats", url, "--nats-ca", client), "TLS with the NATS broker failed");
}

Test(access, a_certificate_for_another_host_is_refused) {
    const char *own = make_certificate("own", "127.0.0.2");
    start_tls_broker(own, "");
    assert_flags_fail(WORDS("--nats", url_with("tls://"), "--nats-ca", own), "mismatch");
}

Test(access, tls_never_falls_back_to_plain_text) {
    start_broker("");
    assert_flags_fail(WORDS("--nats", url_with("tls://ann:" SECRET "@")), "the NATS broker has none");
}

/* On the broker's port. Its clients wait in the kernel's queue until `greet` takes them. */
static int listen_as_broker(void) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)broker.port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    cr_assert(bind(listener, (struct sockaddr *)&address, sizeof address) == 0 && listen(listener, 8) == 0);
    return listener;
}

/* Asks a waiting client for TLS, and then never says another word to it. */
static bool greet(int listener) {
    static const char greeting[] =
        "INFO {\"server_id\":\"stalling\",\"tls_required\":true,\"max_payload\":1048576}\r\n";
    int client = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
    return client >= 0 && send(client, greeting, strlen(greeting), MSG_NOSIGNAL) > 0;
}

Test(access, a_broker_that_stalls_in_the_handshake_is_tried_again_and_holds_up_no_stop) {
    broker_url();
    int listener = listen_as_broker();
    worker helper = launch_with(WORDS("--nats", url_with("tls://")));
    for (int tries = 0; tries < 2; tries++) EVENTUALLY(greet(listener));
    EVENTUALLY(has_logged(log_of(helper), "stalled in the TLS handshake"));
    stop_worker(helper);
}

Test(access, a_stall_on_reconnecting_is_no_different) {
    const char *own = make_certificate("own", "127.0.0.1");
    start_tls_broker(own, "");
    start_server(WORDS("--nats", url_with("tls://"), "--nats-ca", own));
    EVENTUALLY(cluster_metric("connected") == 1);
    kill_broker();
    int listener = listen_as_broker();
    for (int tries = 0; tries < 2; tries++) EVENTUALLY(greet(listener));
    stop_server();
}

static void assert_refused(const char *const *flags, const char *complaint) {
    const char *message;
    cr_assert_eq(run_refused_server(flags, &message), 2);
    ASSERT_CONTAINS(message, complaint);
    assert_hidden(message, SECRET);
    worker refused = launch_with(flags);
    cr_assert_eq(wait_for_exit(refused.pid), 2);
    assert_hidden(log_of(refused), SECRET);
}

Test(access, wrong_flags_are_refused_without_showing_a_secret) {
    const char *url = broker_url(), *junk = scratch_path("junk"), *with_secret = url_with("nats://ann:" SECRET "@");
    write_file(junk, SECRET);
    assert_refused(WORDS("--nats", "nats://127.0.0.1:" SECRET), "needs a port");
    assert_refused(WORDS("--nats", url_with("http://ann:" SECRET "@")), "scheme");
    assert_refused(WORDS("--nats", with_secret, "--nats-token", SECRET), "given twice");
    assert_refused(WORDS("--nats", url, "--nats-token", formatted("%s\"", SECRET)), "double quote");
    assert_refused(WORDS("--nats", url, "--nats-creds", SECRET), "cannot be read");
    assert_refused(WORDS("--nats", url, "--nats-ca", junk), "PEM");
    assert_refused(WORDS("--nats", url, "--nats-key", junk), "go together");
    assert_refused(WORDS("--nats-token", SECRET), "without --nats");
    assert_refused(WORDS(with_secret), "flags");
    assert_refused(WORDS(formatted("--nat=%s", with_secret)), "--nats");
}
