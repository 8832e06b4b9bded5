/* Requests to the test's server, through libcurl or a bare socket. Replies last as long as the test. */
#ifndef TESTS_SUPPORT_CLIENT_H
#define TESTS_SUPPORT_CLIENT_H

#include <jansson.h>

#include "support/server.h"

typedef struct {
    long status;
    const char *head, *body;
    size_t size;  /* of the body */
    json_t *json; /* or NULL */
} reply;

/* `body` and `headers` may be NULL. A request that gets no reply fails the test. */
reply request(const char *method, const char *path, const char *body, const char *const *headers);
reply get(const char *path);
reply post(const char *path, const char *body);

/* The one certificate that HTTPS requests trust. */
extern const char *trusted_certificate;

/* "" if it is missing. */
const char *header_of(reply answer, const char *name);

/* `path` is such as "outcomes.fish.count" or "jobs.0.id". The last two fail the test unless there is such a value. */
json_t *json_at(reply answer, const char *path);
const char *text_at(reply answer, const char *path);
double number_at(reply answer, const char *path);

/* Compact JSON without any `meta`, the one part that may differ between runs. */
const char *without_meta(const json_t *report);

#define ASSERT_STATUS(answer, expected)                                                                                \
    do {                                                                                                               \
        reply checked = (answer);                                                                                      \
        cr_assert(checked.status == (expected), "Got %ld, not %d: %.900s", checked.status, expected, checked.body);    \
    } while (0)

#define ASSERT_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const char *whole = (text);                                                                                    \
        cr_assert(strstr(whole, part) != NULL, "No \"%s\" in: %.900s", part, whole);                                   \
    } while (0)

/* A problem+json reply with this status, whose detail has these words. */
#define ASSERT_PROBLEM(answer, expected, words)                                                                        \
    do {                                                                                                               \
        reply problem = (answer);                                                                                      \
        ASSERT_STATUS(problem, expected);                                                                              \
        cr_assert_str_eq(header_of(problem, "Content-Type"), "application/problem+json");                              \
        cr_assert(((expected) == 503) == (*header_of(problem, "Retry-After") != '\0'));                                \
        ASSERT_CONTAINS(text_at(problem, "detail"), words);                                                            \
    } while (0)

/* One sample of /metrics, such as `evenkeel_jobs{status="queued"}`; 0 if it is not there. */
double metric(const char *sample);

/* Jobs. */
const char *post_job(const char *body); /* gives its path, /v1/jobs/ID */
bool job_has_status(const char *path, const char *status);
reply await_job(const char *path); /* until it has ended */

/* Bare sockets, for what a well-behaved client would not do. */
int open_connection(void);
void send_text(int connection, const char *text);

/* Posts on a new connection, which the server closes after its reply. */
int begin_post(const char *path, const char *body);

/* Reads until the server closes the connection, and closes it too. The status is 0 if nothing came. */
reply read_reply(int connection);

#endif
