#include "http/access.h"
#include "work.h"

SERVER_SUITE(access);

static reply ask_with(const char *const *headers) { return request("GET", "/v1/simulate?games=10", NULL, headers); }

SERVER_TEST(access, a_token_guards_the_api_and_the_metrics_but_not_the_probes, "--token", "open-sesame") {
    const char *const *guarded = WORDS("/v1/games", "/v1/jobs", "/metrics", "/V1//games/", "/%761/games");
    for (; *guarded != NULL; guarded++) {
        ASSERT_PROBLEM(get(*guarded), 401, "Authorization: Bearer");
        ASSERT_STATUS(request("GET", *guarded, NULL, WORDS("Authorization: bearer open-sesame")), 200);
    }
    ASSERT_CONTAINS(header_of(get("/v1/unknown"), "WWW-Authenticate"), "Bearer");
    for (const char *const *open = WORDS("/healthz", "/readyz", "/openapi.json"); *open != NULL; open++)
        ASSERT_STATUS(get(*open), 200);
}

SERVER_TEST(access, only_the_whole_token_will_do, "--token", "abab") {
    for (const char *const *guess = WORDS("Bearer ab", "Bearer ababab", "Bearer ABAB", "Bearer ", "Basic abab", "abab");
         *guess != NULL; guess++)
        ASSERT_STATUS(ask_with(WORDS(formatted("Authorization: %s", *guess))), 401);
}

SERVER_TEST(access, a_token_is_never_logged, "--token", "open-sesame") {
    ASSERT_STATUS(ask_with(WORDS("Authorization: Bearer open-sesame")), 200);
    ASSERT_STATUS(get("/v1/games?token=open-sesame"), 401);
    stop_server();
    ASSERT_CONTAINS(server_log(), "status=401");
    cr_assert(strstr(server_log(), "sesame") == NULL && strstr(server_output(), "sesame") == NULL);
}

SERVER_TEST(access, beyond_loopback_the_server_makes_a_token_and_prints_it, "--host", "0.0.0.0") {
    const char *printed = strstr(server_output(), "Authorization: Bearer ");
    cr_assert(printed != NULL);
    const char *header = formatted("%.*s", (int)strcspn(printed, "\n"), printed);
    ASSERT_STATUS(ask_with(NULL), 401);
    ASSERT_STATUS(ask_with(WORDS(header, "Host: studio.example:8080", "Origin: http://studio.example:8080")), 200);
    ASSERT_STATUS(ask_with(WORDS(header, "Host: studio.example:8080", "Origin: http://other.example:8080")), 403);
    stop_server();
    cr_assert(strstr(server_log(), strrchr(header, ' ') + 1) == NULL);
}

/* Not through a real server, which would be open to the whole network for the length of the test. */
Test(access, public_makes_no_token) {
    ek_access access;
    ek_error error;
    cr_assert(ek_access_init(&access, &(ek_server_options){.host = "0.0.0.0", .is_public = true}, false, &error));
    cr_assert(access.token == NULL && !access.checks_host);
    ek_access_free(&access);
}

SERVER_TEST(access, pages_of_other_sites_are_refused, NULL) {
    const char *const *foreign = WORDS("Origin: https://other.example", "Origin: null", "Origin: http://127.0.0.1:1",
                                       formatted("Origin: %s.other.example", server.url), "Sec-Fetch-Site: cross-site",
                                       "Sec-Fetch-Site: same-site", "Referer: http://other.example/page");
    for (; *foreign != NULL; foreign++) {
        reply refusal = ask_with(WORDS(*foreign));
        ASSERT_PROBLEM(refusal, 403, "--cors");
        cr_assert_str_empty(header_of(refusal, "Access-Control-Allow-Origin"));
    }
    ASSERT_STATUS(request("POST", "/v1/jobs", AS_JOB("simulate", SMALL_SIMULATION), WORDS("Origin: null")), 403);
    cr_assert_eq(json_array_size(json_at(get("/v1/jobs"), "jobs")), 0);
}

SERVER_TEST(access, the_servers_own_page_and_its_address_bar_are_let_in, NULL) {
    ASSERT_STATUS(ask_with(WORDS(formatted("Origin: %s", server.url))), 200);
    ASSERT_STATUS(ask_with(WORDS(formatted("Referer: %s/#state", server.url))), 200);
    ASSERT_STATUS(ask_with(WORDS("Sec-Fetch-Site: same-origin")), 200);
    ASSERT_STATUS(ask_with(WORDS("Sec-Fetch-Site: none")), 200);
}

SERVER_TEST(access, a_loopback_server_answers_only_to_local_names, NULL) {
    for (const char *const *host = WORDS("localhost:8080", "LOCALHOST", "app.localhost", "[::1]:8080", "127.0.0.2");
         *host != NULL; host++)
        ASSERT_STATUS(ask_with(WORDS(formatted("Host: %s", *host))), 200);
    for (const char *const *host = WORDS("other.example", "localhost.other.example", "127.0.0.1.other.example", "[");
         *host != NULL; host++)
        ASSERT_PROBLEM(ask_with(WORDS(formatted("Host: %s", *host), "Sec-Fetch-Site: same-origin")), 403, *host);
}

SERVER_TEST(access, cors_lets_in_the_named_sites_alone, "--cors", "https://a.example/,https://b.example:443", "--token",
            "secret") {
    reply preflight = request("OPTIONS", "/v1/simulate", NULL,
                              WORDS("Origin: https://b.example", "Access-Control-Request-Method: POST"));
    ASSERT_STATUS(preflight, 204);
    cr_assert_str_eq(header_of(preflight, "Access-Control-Allow-Origin"), "https://b.example");
    ASSERT_CONTAINS(header_of(preflight, "Access-Control-Allow-Headers"), "Authorization");

    reply tokenless = ask_with(WORDS("Origin: https://a.example", "Sec-Fetch-Site: cross-site"));
    ASSERT_STATUS(tokenless, 401);
    cr_assert_str_eq(header_of(tokenless, "Access-Control-Allow-Origin"), "https://a.example");
    ASSERT_STATUS(ask_with(WORDS("Origin: https://a.example", "Authorization: Bearer secret")), 200);
    ASSERT_STATUS(ask_with(WORDS("Origin: http://a.example", "Authorization: Bearer secret")), 403);
}

SERVER_TEST(access, cors_can_name_every_site, "--cors", "*") {
    cr_assert_str_eq(header_of(ask_with(WORDS("Origin: https://a.example")), "Access-Control-Allow-Origin"), "*");
}

Test(access, an_origin_or_a_token_that_could_never_match_is_refused_at_the_start) {
    const char *message;
    cr_assert_eq(run_refused_server(WORDS("--cors", "a.example"), &message), 2);
    ASSERT_CONTAINS(message, "https://");
    cr_assert_eq(run_refused_server(WORDS("--token", "two words"), &message), 2);
    cr_assert(strstr(message, "--token") != NULL && strstr(message, "two words") == NULL);
}
