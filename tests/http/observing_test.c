/* The log and the metrics. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "work.h"

SERVER_SUITE(observing);

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) count++;
    return count;
}

SERVER_TEST(observing, each_request_has_one_log_line_with_the_id_of_its_reply, NULL) {
    reply first = post("/v1/simulate", AS_REQUEST(SMALL_SIMULATION)), second = get("/nowhere");
    stop_server();
    cr_assert_eq(count_of(server_log(), " method="), 2);
    ASSERT_CONTAINS(server_log(),
                    formatted(" id=%s client=127.0.0.1 method=POST path=/v1/simulate status=200 bytes=%zu ",
                              header_of(first, "X-Request-Id"), first.size));
    ASSERT_CONTAINS(server_log(), formatted(" id=%s client=127.0.0.1 method=GET path=/nowhere status=404 ",
                                            header_of(second, "X-Request-Id")));
    cr_assert_str_neq(header_of(first, "X-Request-Id"), header_of(second, "X-Request-Id"));
}

SERVER_TEST(observing, a_refusal_by_the_http_library_is_logged_with_its_status, NULL) {
    int connection = open_connection();
    send_text(connection, "POST /v1/simulate HTTP/1.1\r\nHost: localhost\r\nContent-Length: some\r\n\r\n");
    ASSERT_STATUS(read_reply(connection), 400);
    stop_server();
    ASSERT_CONTAINS(server_log(), " path=/v1/simulate status=400 ");
}

SERVER_TEST(observing, a_proxys_id_is_kept_only_if_it_is_plain, NULL) {
    cr_assert_str_eq(header_of(request("GET", "/healthz", NULL, WORDS("X-Request-Id: a-1")), "X-Request-Id"), "a-1");
    reply odd = request("GET", "/healthz", NULL, WORDS("X-Request-Id: a status=500"));
    cr_assert(strstr(header_of(odd, "X-Request-Id"), "status") == NULL);
}

SERVER_TEST(observing, a_path_cannot_forge_a_log_line_or_colour_a_terminal, NULL) {
    int connection = open_connection();
    send_text(connection, "GET /\x1b[31m%0Astatus=200\" HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
    ASSERT_STATUS(read_reply(connection), 404);
    stop_server();
    ASSERT_CONTAINS(server_log(), " path=/%1B[31m%0Astatus%3D200%22 status=404 ");
}

Test(observing, a_log_that_nobody_reads_holds_up_neither_requests_nor_the_stop) {
    const char *pipe_path = scratch_path("log-1");
    cr_assert(mkfifo(pipe_path, 0600) == 0);
    int unread = open(pipe_path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    cr_assert(fcntl(unread, F_SETPIPE_SZ, 4096) == 4096);
    start_server(WORDS(NULL));
    server.log_path = scratch_path("none");
    for (int count = 0; count < 100; count++) ASSERT_STATUS(get("/healthz"), 200);
    stop_server();
    close(unread);
}

Test(observing, a_compiler_that_is_missing_or_fails_is_logged_once_and_lua_plays) {
    for (const char *const *compiler = WORDS(scratch_path("no-cc"), "false"); *compiler != NULL; compiler++) {
        setenv("EVENKEEL_CC", *compiler, 1);
        start_server(WORDS("--compile", "always"));
        for (const char *const *game = WORDS("pig", "craps"); *game != NULL; game++) {
            reply report = get(formatted("/v1/simulate?game=%s&games=10", *game));
            cr_assert(json_is_false(json_at(report, "meta.compiled")), "%s", report.body);
        }
        stop_server();
        cr_assert_eq(count_of(server_log(), " event=compiler_unavailable detail=\""), 1, "%s", server_log());
    }
}

SERVER_TEST(observing, metrics_count_requests_games_and_jobs, "--workers", "3") {
    post("/v1/simulate", AS_REQUEST(SMALL_SIMULATION));
    post("/v1/simulate", "{\"games\": 0}");
    await_job(post_job(AS_JOB("simulate", SMALL_SIMULATION)));
    cr_assert_eq(metric("evenkeel_http_requests_total{route=\"/v1/simulate\",status=\"200\"}"), 1);
    cr_assert_eq(metric("evenkeel_http_requests_total{route=\"/v1/simulate\",status=\"400\"}"), 1);
    cr_assert_eq(metric("evenkeel_http_request_duration_seconds_bucket{route=\"/v1/simulate\",le=\"+Inf\"}"), 2);
    cr_assert_eq(metric("evenkeel_games_played_total"), 2000);
    cr_assert_eq(metric("evenkeel_jobs_ended_total{status=\"done\"}"), 1);
    cr_assert_eq(metric("evenkeel_workers"), 3);
    ASSERT_CONTAINS(header_of(get("/metrics"), "Content-Type"), "text/plain; version=0.0.4");
}

SERVER_TEST(observing, no_label_comes_from_a_clients_text, NULL) {
    for (const char *const *path = WORDS("/marker", "/v1/games/marker", "/v1/jobs/marker"); *path != NULL; path++)
        ASSERT_STATUS(get(*path), 404);
    ASSERT_STATUS(request("MARKER", "/healthz", NULL, NULL), 405);
    cr_assert(strcasestr(get("/metrics").body, "marker") == NULL);
    cr_assert_eq(metric("evenkeel_http_requests_total{route=\"other\",status=\"404\"}"), 1);
    cr_assert_eq(metric("evenkeel_http_requests_total{route=\"/v1/jobs/{id}\",status=\"404\"}"), 1);
}
