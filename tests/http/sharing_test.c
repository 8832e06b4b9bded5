/* Many clients and few workers. The long work here never ends by itself, so any reply beside it shows that the server
 * did not wait for it, with no need to time anything. */
#include <signal.h>
#include <sys/socket.h>

#include "work.h"

SERVER_SUITE(sharing);

static int hold_a_worker(const char *path, const char *body) {
    double before = metric("evenkeel_requests_at_work");
    int connection = begin_post(path, body);
    EVENTUALLY(metric("evenkeel_requests_at_work") > before);
    return connection;
}

Test(sharing, the_reply_is_the_same_on_any_workers_and_without_vectors) {
    const char *const *settings[] = {WORDS("--workers", "1"), WORDS("--workers", "2"), WORDS("--workers", "7"),
                                     WORDS("--simd", "off")};
    const char *const paths[] = {"/v1/simulate?games=1000003&seed=5", "/v1/simulate?preset=box&precision=0.003&seed=5",
                                 "/v1/sweep?vary.board_length=5..9&method=simulation&games=50000&seed=5"};
    const char *first[3];
    for (size_t setting = 0; setting < 4; setting++) {
        start_server(settings[setting]);
        for (size_t index = 0; index < 3; index++) {
            reply report = get(paths[index]);
            ASSERT_STATUS(report, 200);
            if (setting == 0) first[index] = without_meta(report.json);
            cr_assert_str_eq(without_meta(report.json), first[index]);
        }
        stop_server();
    }
}

SERVER_TEST(sharing, one_big_request_uses_every_worker, "--workers", "3", NO_TIME_LIMIT) {
    int big = begin_post("/v1/simulate", AS_REQUEST(LONG_SIMULATION));
    EVENTUALLY(metric("evenkeel_busy_threads") == 3);
    close(big);
}

SERVER_TEST(sharing, a_lone_request_keeps_to_its_one_worker, "--workers", "1", NO_TIME_LIMIT) {
    int big = hold_a_worker("/v1/simulate", AS_REQUEST(LONG_SIMULATION));
    for (int look = 0; look < 20; look++, usleep(5000)) cr_assert_leq(metric("evenkeel_busy_threads"), 1);
    close(big);
}

SERVER_TEST(sharing, a_small_request_is_answered_beside_a_big_one, "--workers", "1", NO_TIME_LIMIT) {
    int big = hold_a_worker("/v1/simulate", AS_REQUEST(LONG_SIMULATION));
    ASSERT_STATUS(post("/v1/simulate", AS_REQUEST(SMALL_SIMULATION)), 200);
    cr_assert_eq(metric("evenkeel_requests_at_work"), 1);
    close(big);
}

SERVER_TEST(sharing, short_units_run_while_solves_hold_every_worker, "--workers", "1", NO_TIME_LIMIT) {
    int solves[] = {hold_a_worker("/v1/solve", AS_REQUEST(LONG_SOLVE)),
                    hold_a_worker("/v1/solve", AS_REQUEST(LONG_SOLVE))};
    ASSERT_STATUS(post("/v1/simulate", AS_REQUEST(SMALL_SIMULATION)), 200);
    ASSERT_STATUS(post("/v1/simulate", "{\"games\": 1e6}"), 200);
    cr_assert_eq(metric("evenkeel_requests_at_work"), 2);
    close(solves[0]);
    close(solves[1]);
}

SERVER_TEST(sharing, a_solve_passes_long_ones_which_pause_and_then_stop_at_once_when_their_clients_leave, "--workers",
            "1", NO_TIME_LIMIT) {
    enum { COUNT = 8 };
    int solves[COUNT];
    for (size_t index = 0; index < COUNT; index++) solves[index] = hold_a_worker("/v1/solve", AS_REQUEST(LONG_SOLVE));
    EVENTUALLY(metric("evenkeel_paused_threads") == COUNT - 1);
    ASSERT_STATUS(post("/v1/solve", "{\"board_length\": 15}"), 200);
    cr_assert_eq(metric("evenkeel_requests_at_work"), COUNT);
    for (size_t index = 0; index < COUNT; index++) close(solves[index]);
    EVENTUALLY(metric("evenkeel_requests_at_work") == 0);
    cr_assert_eq(metric("evenkeel_paused_threads") + metric("evenkeel_memory_used_bytes"), 0);
}

SERVER_TEST(sharing, a_small_request_is_answered_beside_slow_scripts, "--workers", "1", NO_TIME_LIMIT) {
    const char *slow = "{\"script\": \"for i = 1, 4e6 do end sides = {'a', 'b'} function setup() return {n = 0} end "
                       "function turn(s) for i = 1, 4e6 do end s.n = s.n + roll(6) end\", \"games\": 2}";
    int scripts[] = {hold_a_worker("/v1/simulate", slow), hold_a_worker("/v1/simulate", slow)};
    ASSERT_STATUS(post("/v1/simulate", AS_REQUEST(SMALL_SIMULATION)), 200);
    cr_assert_eq(metric("evenkeel_requests_at_work"), 2);
    close(scripts[0]);
    close(scripts[1]);
}

SERVER_TEST(sharing, a_job_that_holds_the_worker_keeps_no_solve_and_no_small_job_waiting, "--workers", "1") {
    const char *job = post_job(AS_JOB("solve", LONG_SOLVE));
    EVENTUALLY(job_has_status(job, "running"));
    ASSERT_STATUS(post("/v1/solve", "{\"board_length\": 21}"), 200);
    assert_job_equals_direct(post_job(AS_JOB("simulate", SMALL_SIMULATION)), "simulate", SMALL_SIMULATION);
    cr_assert(job_has_status(job, "running"));
}

SERVER_TEST(sharing, jobs_get_on_beside_each_other_and_beside_a_big_request, "--workers", "1", NO_TIME_LIMIT) {
    int big = hold_a_worker("/v1/simulate", AS_REQUEST(LONG_SIMULATION));
    const char *first = post_job(AS_JOB("simulate", LONG_SIMULATION)),
               *second = post_job(AS_JOB("simulate", LONG_SIMULATION));
    EVENTUALLY(number_at(get(first), "progress") > 0 && number_at(get(second), "progress") > 0);
    close(big);
}

SERVER_TEST(sharing, a_client_that_hangs_up_stops_its_work, "--workers", "2", NO_TIME_LIMIT) {
    close(hold_a_worker("/v1/simulate", AS_REQUEST(LONG_SIMULATION)));
    EVENTUALLY(metric("evenkeel_requests_at_work") == 0);
    close(hold_a_worker("/v1/solve", AS_REQUEST(LONG_SOLVE)));
    EVENTUALLY(metric("evenkeel_http_requests_total{route=\"/v1/solve\",status=\"499\"}") == 1);
    cr_assert(metric("evenkeel_busy_threads") == 0 && metric("evenkeel_memory_used_bytes") == 0);
}

SERVER_TEST(sharing, a_client_that_only_stops_sending_gets_its_reply, "--workers", "1", NO_TIME_LIMIT) {
    double games = games_lasting(0.3);
    int connection = begin_post("/v1/simulate", formatted("{\"games\": %.0f}", games));
    shutdown(connection, SHUT_WR);
    reply report = read_reply(connection);
    cr_assert(strncmp(report.head, "HTTP/1.1 200 OK\r\n", 17) == 0, "%s", report.head);
    cr_assert_eq(number_at(report, "games"), games);
}

SERVER_TEST(sharing, a_client_that_stops_sending_and_later_leaves_stops_its_work, NO_TIME_LIMIT) {
    int connection = hold_a_worker("/v1/simulate", AS_REQUEST(LONG_SIMULATION));
    shutdown(connection, SHUT_WR);
    char first;
    cr_assert(read(connection, &first, 1) == 1 && first == 'H');
    cr_assert_eq(metric("evenkeel_requests_at_work"), 1);
    close(connection);
    EVENTUALLY(metric("evenkeel_requests_at_work") == 0);
}

SERVER_TEST(sharing, work_that_cannot_finish_in_time_is_refused_by_its_pace, NULL) {
    ASSERT_PROBLEM(post("/v1/simulate", "{\"games\": 1e12, \"board_length\": 1000}"), 422, "At its pace");
}

SERVER_TEST(sharing, the_time_limit_ends_work_that_shows_no_pace, "--max-seconds", "0.3") {
    ASSERT_PROBLEM(post("/v1/solve", AS_REQUEST(LONG_SOLVE)), 422, "--max-seconds");
}

SERVER_TEST(sharing, a_stop_finishes_short_work_and_refuses_the_rest, "--workers", "1", NO_TIME_LIMIT) {
    const char *brief = formatted("{\"games\": %.0f}", games_lasting(0.05));
    const char *answered = "evenkeel_http_requests_total{route=\"/v1/simulate\",status=\"200\"}";
    double before = metric(answered);
    int endless = hold_a_worker("/v1/simulate", AS_REQUEST(LONG_SIMULATION)),
        finishing = begin_post("/v1/simulate", brief);
    EVENTUALLY(metric("evenkeel_requests_at_work") == 2 || metric(answered) > before);
    kill(server.pid, SIGTERM);
    EVENTUALLY(get("/readyz").status == 503);
    ASSERT_PROBLEM(post("/v1/simulate", "{}"), 503, "shutting down");
    ASSERT_STATUS(get("/healthz"), 200);
    ASSERT_STATUS(read_reply(finishing), 200);
    kill(server.pid, SIGINT); /* a second signal ends the wait */
    ASSERT_PROBLEM(read_reply(endless), 503, "shutting down");
    await_clean_exit();
}

SERVER_TEST(sharing, a_stop_ends_paused_solves_and_jobs_too, "--workers", "1", NO_TIME_LIMIT) {
    int solves[3];
    post_job(AS_JOB("solve", LONG_SOLVE));
    for (size_t index = 0; index < 3; index++) solves[index] = hold_a_worker("/v1/solve", AS_REQUEST(LONG_SOLVE));
    EVENTUALLY(metric("evenkeel_paused_threads") == 3);
    kill(server.pid, SIGTERM);
    kill(server.pid, SIGINT);
    for (size_t index = 0; index < 3; index++) ASSERT_PROBLEM(read_reply(solves[index]), 503, "shutting down");
    await_clean_exit();
}

SERVER_TEST(sharing, the_time_limit_holds_while_a_large_request_is_read, "--max-seconds", "0.001") {
    ek_bytes body = {0};
    ek_bytes_add_text(&body, "{\"task\": \"solve\", \"game\": \"chutes-and-ladders\", \"jumps\": {\"1\": 2");
    for (int key = 2; key <= 40000; key++) ek_bytes_format(&body, ", \"%d\": 2", key);
    ek_bytes_add_text(&body, "}}");
    ASSERT_CONTAINS(text_at(post("/v1/jobs", ek_bytes_text(&body)), "detail"), "--max-seconds");
    ek_bytes_free(&body);
}

SERVER_TEST(sharing, a_stop_does_not_wait_for_idle_or_half_sent_requests, NULL) {
    int idle = open_connection(), half_sent = open_connection();
    send_text(half_sent, "POST /v1/simulate HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\n{");
    EVENTUALLY(metric("evenkeel_memory_used_bytes") > 0);
    stop_server();
    cr_assert(read_reply(idle).status == 0 && read_reply(half_sent).status == 0);
}
