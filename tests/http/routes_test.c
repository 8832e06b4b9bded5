#include "work.h"

SERVER_SUITE(routes);

SERVER_TEST(routes, the_main_job_gets_the_reference_figure, NULL) {
    reply report = post("/v1/simulate", "{\"board_length\": 11, \"colours\": 6, \"fishers\": 2, \"games\": 1000000, "
                                        "\"seed\": 1}");
    ASSERT_STATUS(report, 200);
    cr_assert_str_eq(header_of(report, "Content-Type"), "application/json");
    cr_assert_float_eq(number_at(report, "outcomes.fishers.probability"), 0.594344278, 0.002);
}

SERVER_TEST(routes, a_query_a_form_and_stray_slashes_get_the_same_reply, NULL) {
    const char *expected = without_meta(post("/v1/simulate", AS_REQUEST(SMALL_SIMULATION)).json);
    cr_assert_str_eq(without_meta(get("/v1/simulate?games=1e3&seed=1").json), expected);
    cr_assert_str_eq(without_meta(post("/v1/simulate/", "games=1000&seed=1").json), expected);
    cr_assert_str_eq(without_meta(post("//v1/simulate?seed=1", "{\"games\": 1000}").json), expected);
}

SERVER_TEST(routes, a_bad_request_names_its_field_and_the_server_goes_on, NULL) {
    reply refusal = post("/v1/simulate", "{\"fishers\": 6}");
    ASSERT_PROBLEM(refusal, 400, "fishers");
    cr_assert_str_eq(text_at(refusal, "field"), "rules.fishers");
    ASSERT_STATUS(post("/v1/simulate", "{\"games\": "), 400);
    ASSERT_STATUS(post("/v1/simulate", ""), 200);
}

SERVER_TEST(routes, a_sweep_is_csv_by_accept_or_by_format, NULL) {
    reply accepted = request("POST", "/v1/sweep", AS_REQUEST(SMALL_SWEEP), WORDS("Accept: text/csv"));
    cr_assert_str_eq(header_of(accepted, "Content-Type"), "text/csv; charset=utf-8");
    cr_assert(strncmp(accepted.body, "board_length,", 13) == 0, "%s", accepted.body);
    cr_assert_str_eq(post("/v1/sweep?format=csv", AS_REQUEST(SMALL_SWEEP)).body, accepted.body);
    reply ranked =
        request("POST", "/v1/sweep", AS_REQUEST(SMALL_SWEEP), WORDS("Accept: text/csv;q=0.5, application/json"));
    cr_assert_str_eq(header_of(ranked, "Content-Type"), "application/json");
}

SERVER_TEST(routes, games_are_listed_and_described, NULL) {
    ASSERT_CONTAINS(get("/v1/games").body, "\"fish-race\"");
    ASSERT_CONTAINS(get("/v1/games/fish%20race").body, "board_length");
    ASSERT_PROBLEM(get("/v1/games/fish-rice"), 404, "fish-race");
    ASSERT_CONTAINS(post("/v1/games", "{\"script\": \"rules = {laps = 3} sides = {'a', 'b'} function setup() return {} "
                                      "end function turn() return 'a' end\"}")
                        .body,
                    "laps");
}

SERVER_TEST(routes, the_probes_and_the_spec_answer, NULL) {
    cr_assert_str_eq(text_at(get("/healthz"), "status"), "ok");
    cr_assert(json_is_true(json_at(get("/readyz"), "jobs")));
    cr_assert(json_object_get(json_at(get("/openapi.json"), "paths"), "/v1/simulate") != NULL);
}

SERVER_TEST(routes, an_unknown_path_is_404_with_a_suggestion, NULL) {
    ASSERT_PROBLEM(get("/v1/simulat"), 404, "Did you mean \"/v1/simulate\"");
    ASSERT_PROBLEM(get("/healthz%00"), 404, "no route");
    ASSERT_PROBLEM(get("/%ff%22"), 404, "no route");
}

SERVER_TEST(routes, a_parameter_that_a_route_lacks_is_not_ignored, NULL) {
    ASSERT_PROBLEM(get("/v1/games?game=pig"), 400, "no parameter \"game\"");
}

SERVER_TEST(routes, a_query_of_thousands_of_names_is_answered, NULL) {
    const char *query = "&a";
    for (int doubling = 0; doubling < 12; doubling++) query = formatted("%s%s", query, query);
    reply refusal = get(formatted("/v1/simulate?games=5%s", query));
    cr_assert(refusal.status >= 400 && json_at(refusal, "detail") != NULL, "%s", refusal.body);
}

SERVER_TEST(routes, a_whole_url_may_stand_for_the_path, NULL) {
    cr_assert_eq(number_at(read_reply(begin_post("http://localhost/v1/simulate?games=7", "")), "games"), 7);
}

SERVER_TEST(routes, a_wrong_method_is_405_with_allow, NULL) {
    reply refusal = request("PUT", "/v1/simulate", "{}", NULL);
    ASSERT_PROBLEM(refusal, 405, "PUT");
    cr_assert_str_eq(header_of(refusal, "Allow"), "GET, HEAD, POST, OPTIONS");
    reply options = request("OPTIONS", "/v1/jobs/x", NULL, NULL);
    ASSERT_STATUS(options, 204);
    cr_assert_str_eq(header_of(options, "Allow"), "GET, HEAD, DELETE, OPTIONS");
}

SERVER_TEST(routes, head_gives_the_length_without_the_body, NULL) {
    int connection = open_connection();
    send_text(connection, "HEAD /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
    reply head = read_reply(connection);
    cr_assert_str_eq(header_of(head, "Content-Length"), formatted("%zu", get("/healthz").size));
    cr_assert(head.status == 200 && head.size == 0);
}

SERVER_TEST(routes, one_connection_carries_many_requests_refusals_included, NULL) {
    int connection = open_connection();
    send_text(connection, "POST /nowhere HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n{}"
                          "GET /v1/simulate?games=77 HTTP/1.1\r\nHost: localhost\r\n\r\n"
                          "GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
    reply replies = read_reply(connection);
    ASSERT_STATUS(replies, 404);
    ASSERT_CONTAINS(replies.body, "\"games\":77");
    ASSERT_CONTAINS(replies.body, "\"status\":\"ok\"");
}

static const char *padded_body(int size) { return formatted("{\"games\": 10%*s}", size - 13, ""); }

SERVER_TEST(routes, a_body_may_be_one_mebibyte_and_no_more, NULL) {
    const char *const *ways[] = {WORDS("Expect:"), WORDS("Expect: 100-continue"), WORDS("Transfer-Encoding: chunked")};
    for (size_t way = 0; way < 3; way++) {
        ASSERT_STATUS(request("POST", "/v1/simulate", padded_body(1 << 20), ways[way]), 200);
        ASSERT_PROBLEM(request("POST", "/v1/simulate", padded_body((1 << 20) + 1), ways[way]), 413, "1 MiB");
    }
}

SERVER_TEST(routes, a_client_that_sends_all_before_it_reads_still_sees_its_413, NULL) {
    ASSERT_PROBLEM(read_reply(begin_post("/v1/simulate", padded_body(16 << 20))), 413, "1 MiB");
}

SERVER_TEST(routes, a_body_announced_as_too_large_is_refused_before_it_is_sent, NULL) {
    int connection = open_connection();
    send_text(connection, "POST /v1/simulate HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999999\r\n\r\n");
    ASSERT_PROBLEM(read_reply(connection), 413, "1 MiB");
}

SERVER_TEST(routes, the_dashboard_needs_no_token_and_has_a_strict_policy, "--token", "secret") {
    reply page = get("/");
    ASSERT_CONTAINS(header_of(page, "Content-Type"), "text/html");
    ASSERT_CONTAINS(header_of(page, "Content-Security-Policy"), "default-src 'none'; script-src 'self';");
    cr_assert_str_eq(header_of(page, "X-Content-Type-Options"), "nosniff");
    ASSERT_PROBLEM(get("/assets/missing.js"), 404, "missing.js");
}

SERVER_TEST(routes, the_dashboard_is_compressed_on_request_and_revalidated, NULL) {
    reply plain = request("GET", "/", NULL, WORDS("Accept-Encoding: gzip;q=0"));
    reply packed = request("GET", "/", NULL, WORDS("Accept-Encoding: br, gzip"));
    ASSERT_CONTAINS(plain.body, "<html");
    cr_assert_str_eq(header_of(packed, "Content-Encoding"), "gzip");
    cr_assert(memcmp(packed.body, "\x1f\x8b", 2) == 0);
    ASSERT_STATUS(request("GET", "/", NULL, WORDS(formatted("If-None-Match: %s", header_of(plain, "ETag")))), 304);
    ASSERT_STATUS(request("GET", "/", NULL, WORDS("If-None-Match: \"older\"")), 200);
}

SERVER_TEST(routes, a_port_that_is_taken_is_a_clear_failure, NULL) {
    const char *message;
    cr_assert_eq(run_refused_server(WORDS("--port", formatted("%u", server.port)), &message), 4);
    ASSERT_CONTAINS(message, "--port");
}
