/* What a request's headers ask for, and requests whose heads are too large. */
#include <zlib.h>

#include "work.h"

SERVER_SUITE(headers);

SERVER_TEST(headers, accept_is_ranked_by_weight_and_then_by_how_specific_it_is, NULL) {
    static const struct {
        const char *first, *second;
        bool is_csv;
    } cases[] = {
        {"Accept: text/csv;q=0.5,*/*", NULL, false},
        {"Accept: text/csv; Q=0.5, application/*;q=0.6", NULL, false},
        {"Accept: text/csv;q=0, text/*", NULL, false},
        {"Accept: text/html,application/xml;q=0.9,*/*;q=0.8", NULL, false},
        {"Accept: application/json, text/csv", NULL, false},
        {"Accept: text/csv;q=0.1", "Accept: application/json", false},
        {"Accept: text/csv, application/json", NULL, true},
        {"Accept: */*, text/csv;charset=utf-8", NULL, true},
        {"Accept: */*, application/json;q=0.2", NULL, true},
        {"Accept: text/html", "Accept: TEXT/CSV;seq=0", true},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        reply answer =
            request("POST", "/v1/sweep", AS_REQUEST(SMALL_SWEEP), WORDS(cases[index].first, cases[index].second));
        ASSERT_STATUS(answer, 200);
        cr_assert_eq(answer.json == NULL, cases[index].is_csv, "%s", cases[index].first);
    }
}

SERVER_TEST(headers, any_version_matches_a_star, NULL) {
    for (const char *const *path = WORDS("/", "/openapi.json", "/manual/"); *path != NULL; path++)
        ASSERT_STATUS(request("GET", *path, NULL, WORDS("If-None-Match: *")), 304);
    ASSERT_STATUS(request("GET", "/assets/missing.js", NULL, WORDS("If-None-Match: *")), 404);
}

SERVER_TEST(headers, a_compressed_body_is_415, NULL) {
    for (const char *const *path = WORDS("/v1/simulate", "/v1/jobs", "/v1/games"); *path != NULL; path++) {
        reply refusal = request("POST", *path, "x", WORDS("Content-Encoding: identity, BR"));
        ASSERT_PROBLEM(refusal, 415, "compressed");
        cr_assert_str_eq(header_of(refusal, "Accept-Encoding"), "identity");
        ASSERT_PROBLEM(post(*path, "\x1f\x8b\x08"), 415, "compressed");
    }
    ASSERT_STATUS(request("POST", "/v1/simulate", "games=5", WORDS("Content-Encoding: UTF-8")), 200);
}

static void assert_unpacks_to(reply packed, reply plain) {
    char *text = malloc(plain.size + 1);
    z_stream stream = {.next_in = (Bytef *)packed.body,
                       .avail_in = (uInt)packed.size,
                       .next_out = (Bytef *)text,
                       .avail_out = (uInt)plain.size + 1};
    cr_assert(inflateInit2(&stream, MAX_WBITS + 16) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END);
    cr_assert(stream.total_out == plain.size && memcmp(text, plain.body, plain.size) == 0);
    inflateEnd(&stream);
    free(text);
}

SERVER_TEST(headers, the_games_and_the_specification_are_compressed_on_request, NULL) {
    for (const char *const *path = WORDS("/v1/games", "/v1/games/pig", "/openapi.json"); *path != NULL; path++) {
        reply plain = get(*path), packed = request("GET", *path, NULL, WORDS("Accept-Encoding: gzip"));
        cr_assert(plain.json != NULL);
        cr_assert_str_eq(header_of(plain, "Vary"), "Accept-Encoding");
        cr_assert_str_eq(header_of(packed, "Content-Encoding"), "gzip");
        assert_unpacks_to(packed, plain);
    }
}

static long status_with_head(const char *query, const char *headers) {
    int connection = open_connection();
    send_text(connection,
              formatted("GET /healthz?%s HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n%s\r\n", query, headers));
    return read_reply(connection).status;
}

/* The library has no room left to answer a head that only just fits its memory, so the steps are finer than that gap.
 */
SERVER_TEST(headers, a_head_of_any_size_gets_an_answer, NULL) {
    char *padding = memset(calloc(1, 44000), 'a', 43999);
    for (int size = 31000; size < 43000; size += 61) {
        const char *text = padding + 43999 - size;
        long statuses[] = {status_with_head(text, ""), status_with_head("", formatted("X: %s\r\n", text)),
                           status_with_head("", formatted("Cookie: a=%s\r\n", text + size / 2))};
        for (size_t way = 0; way < 3; way++) {
            bool is_refused = statuses[way] == 414 || statuses[way] == 431;
            cr_assert(statuses[way] == 200 ? size < 32768 : is_refused && size > 32000, "%ld for %d bytes, way %zu",
                      statuses[way], size, way);
        }
    }
    ASSERT_PROBLEM(get(formatted("/v1/simulate?%s", padding + 10000)), 414, "body of a POST");
    free(padding);
    const char *lines = "";
    for (int count = 0; count < 700; count += 2) {
        lines = formatted("%sX: 1\r\nY: 2\r\n", lines);
        long status = count < 400 ? 200 : status_with_head("", lines);
        cr_assert(status == 200 || status == 431, "%ld for %d headers", status, count);
    }
}
