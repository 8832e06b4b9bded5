/* deploy/nginx.conf, run by nginx itself with only its addresses and file names changed. */
#include <signal.h>

#include "work.h"

SERVER_SUITE(proxy);

static const char *replaced(const char *text, const char *old, const char *fresh) {
    const char *place = strstr(text, old);
    cr_assert(place != NULL, "deploy/nginx.conf no longer has \"%s\"", old);
    return formatted("%.*s%s%s", (int)(place - text), text, fresh, place + strlen(old));
}

static void make_certificate(void) {
    trusted_certificate = scratch_path("fullchain.pem");
    const char *log = scratch_path("openssl.log");
    pid_t openssl =
        spawn_process(WORDS("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                            "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout",
                            scratch_path("privkey.pem"), "-out", trusted_certificate),
                      log, log);
    cr_assert_eq(wait_for_exit(openssl), 0, "%s", read_file(log, NULL));
}

static void write_configuration(unsigned port) {
    const char *site = read_file("deploy/nginx.conf", NULL), *folder = scratch_path("");
    site = replaced(site, "127.0.0.1:8080", formatted("127.0.0.1:%u", server.port));
    site = replaced(site, "listen 443", formatted("listen 127.0.0.1:%u", port));
    site = replaced(replaced(site, "/etc/evenkeel/", folder), "/etc/evenkeel/", folder);
    write_file(scratch_path("nginx.conf"),
               formatted("daemon off; master_process off; pid nginx.pid; error_log stderr; events {}\n"
                         "http { access_log off; client_body_temp_path a; proxy_temp_path b; fastcgi_temp_path c;\n"
                         "uwsgi_temp_path d; scgi_temp_path e;\n%s}\n",
                         site));
}

/* From here on the client's requests go through the proxy. nginx writes its pid once it is listening. */
static pid_t start_proxy(void) {
    unsigned port = free_port();
    make_certificate();
    write_configuration(port);
    const char *log = scratch_path("nginx.log");
    pid_t nginx =
        spawn_process(WORDS("/usr/sbin/nginx", "-e", "stderr", "-p", scratch_path(""), "-c", "nginx.conf"), log, log);
    EVENTUALLY(access(scratch_path("nginx.pid"), F_OK) == 0 || strstr(read_file(log, NULL), "[emerg]") != NULL);
    cr_assert(strstr(read_file(log, NULL), "[emerg]") == NULL, "%s", read_file(log, NULL));
    server.url = formatted("https://127.0.0.1:%u", port);
    return nginx;
}

static void stop_proxy(pid_t nginx) {
    kill(nginx, SIGTERM);
    cr_assert_eq(wait_for_exit(nginx), 0);
}

SERVER_TEST(proxy, the_dashboards_requests_pass_through_tls, "--token", "secret") {
    pid_t nginx = start_proxy();
    const char *token = "Authorization: Bearer secret";
    const char *const *dashboard = WORDS(token, "Host: evenkeel.example.org", "Origin: https://evenkeel.example.org");
    ASSERT_STATUS(get("/"), 200);
    ASSERT_STATUS(get("/v1/games"), 401);
    ASSERT_STATUS(request("POST", "/v1/simulate", "{}", dashboard), 200);
    ASSERT_STATUS(request("POST", "/v1/simulate", "{}", WORDS(token, formatted("Origin: %s", server.url))), 200);
    ASSERT_STATUS(request("POST", "/v1/simulate", "{}", WORDS(token, "Origin: https://other.example")), 403);
    ASSERT_PROBLEM(request("POST", "/v1/simulate", formatted("%1100000s", "{}"), dashboard), 413, "1 MiB");

    reply job = request("POST", "/v1/jobs", AS_JOB("simulate", SMALL_SIMULATION), dashboard);
    ASSERT_CONTAINS(request("GET", formatted("%s/events", header_of(job, "Location")), NULL, dashboard).body,
                    "event: done\n");
    stop_proxy(nginx);
}

SERVER_TEST(proxy, a_server_without_a_token_is_not_opened_to_all_by_the_proxy, NULL) {
    pid_t nginx = start_proxy();
    ASSERT_PROBLEM(request("GET", "/v1/games", NULL, WORDS("Host: evenkeel.example.org")), 403, "--token");
    stop_proxy(nginx);
}
