/* Unruly clients. After each, the server must hold what it held before; under ASan its exit status shows any leak. */
#include <sys/resource.h>
#include <sys/socket.h>

#include "http/transport/connections.h"
#include "wire/wire.h"
#include "work.h"

SERVER_SUITE(limits);

static void await_no_other_connection(void) {
    double started = ek_now();
    EVENTUALLY(metric("evenkeel_http_connections") == 1);
    cr_assert_lt(ek_now() - started, 20, "Only the limit on idle time closed the connections");
}

static size_t settled_descriptors(void) {
    ASSERT_STATUS(read_reply(begin_post("/v1/simulate", "{\"games\": 10}")), 200);
    return server_descriptors();
}

static void assert_nothing_is_held(size_t descriptors) {
    await_no_other_connection();
    EVENTUALLY(metric("evenkeel_memory_used_bytes") == 0);
    EVENTUALLY(server_descriptors() <= descriptors);
}

static void close_all(const int *connections, size_t count) {
    for (size_t index = 0; index < count; index++) close(connections[index]);
}

static int send_part_of_a_body(int size) {
    int connection = open_connection();
    send_text(connection, formatted("POST /v1/simulate HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
                                    "Content-Length: %d\r\n\r\n{%*s",
                                    size + 2, size, ""));
    return connection;
}

SERVER_TEST(limits, a_thousand_idle_and_stalled_connections_leave_the_server_answering, NULL) {
    enum { COUNT = 1000 };
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    size_t descriptors = settled_descriptors();
    int connections[COUNT];
    for (size_t index = 0; index < COUNT; index++) {
        connections[index] = index % 4 == 0 ? send_part_of_a_body(100) : open_connection();
        if (index % 4 == 1) send_text(connections[index], "GET /v1/simu");
        if (index % 4 == 2) send_text(connections[index], "GET /v1/simulate HTTP/1.1\r\nHost: loc");
    }
    EVENTUALLY(metric("evenkeel_http_connections") == COUNT + 1);
    ASSERT_STATUS(get("/healthz"), 200);
    cr_assert_str_eq(text_at(await_job(post_job(AS_JOB("simulate", SMALL_SIMULATION))), "status"), "done");

    int beyond_the_limit[50];
    for (size_t index = 0; index < 50; index++) beyond_the_limit[index] = open_connection();
    int waiting = begin_post("/v1/simulate", AS_REQUEST(SMALL_SIMULATION));
    close_all(connections, COUNT);
    ASSERT_STATUS(read_reply(waiting), 200);
    close_all(beyond_the_limit, 50);
    assert_nothing_is_held(descriptors);
}

SERVER_TEST(limits, a_slow_sender_is_answered_in_the_end, NULL) {
    int connection = open_connection();
    for (const char *rest = "POST /v1/simulate HTTP/1.0\r\nContent-Length: 8\r\n\r\ngames=12"; *rest != '\0'; rest++) {
        send_text(connection, formatted("%c", *rest));
        ASSERT_STATUS(get("/healthz"), 200);
    }
    cr_assert_eq(number_at(read_reply(connection), "games"), 12);
}

static bool is_cut_off_after(ek_connections *connections, int client, double seconds) {
    ek_connections_expire(connections, ek_now() + seconds);
    return recv(client, &(char){0}, 1, MSG_DONTWAIT) == 0;
}

/* Without a server, whose clock would take a minute. */
Test(limits, a_request_that_takes_too_long_to_arrive_is_cut_off) {
    static ek_connections connections;
    int dripping[2], uploading[2], answered[2], *pairs[] = {dripping, uploading, answered};
    for (size_t index = 0; index < 3; index++) {
        cr_assert(socketpair(AF_UNIX, SOCK_STREAM, 0, pairs[index]) == 0);
        ek_connections_add(&connections, pairs[index][0]);
    }
    ek_connections_note_body(&connections, uploading[0], EK_MAX_BODY);
    ek_connections_note_request(&connections, answered[0]);
    cr_assert(!is_cut_off_after(&connections, dripping[1], 30));
    cr_assert(is_cut_off_after(&connections, dripping[1], 61));
    ek_connections_remove(&connections, dripping[0]);
    cr_assert(!is_cut_off_after(&connections, uploading[1], 150));
    cr_assert(is_cut_off_after(&connections, uploading[1], 190));
    cr_assert(!is_cut_off_after(&connections, answered[1], 1e6));
    ek_connections_await_request(&connections, answered[0]);
    cr_assert(is_cut_off_after(&connections, answered[1], 61));
}

SERVER_TEST(limits, a_reply_that_nobody_reads_counts_as_memory_until_the_client_leaves, NULL) {
    size_t descriptors = settled_descriptors();
    int connection = open_connection();
    /* More than the kernel's buffers will take. */
    for (int count = 0; count < 100; count++)
        send_text(connection, "GET /v1/sweep?vary.board_length=60..79&method=simulation&games=1000&distributions=true "
                              "HTTP/1.1\r\nHost: localhost\r\n\r\n");
    EVENTUALLY(metric("evenkeel_requests_at_work") == 0 && metric("evenkeel_memory_used_bytes") > 50000 &&
               metric("evenkeel_requests_at_work") == 0);
    ASSERT_STATUS(get("/healthz"), 200);
    close(connection);
    assert_nothing_is_held(descriptors);
}

SERVER_TEST(limits, hang_ups_at_every_stage_leave_nothing_behind, NO_TIME_LIMIT) {
    size_t descriptors = settled_descriptors();
    const char *job = post_job(AS_JOB("simulate", LONG_SIMULATION));
    for (int round = 0; round < 20; round++) {
        int watcher = open_connection(), oversized = open_connection();
        send_text(watcher, formatted("GET %s/events HTTP/1.1\r\nHost: localhost\r\n\r\n", job));
        send_text(oversized, "POST /v1/simulate HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999999\r\n\r\n{");
        int connections[] = {watcher, oversized, send_part_of_a_body(5000),
                             begin_post("/v1/simulate", AS_REQUEST(LONG_SIMULATION)),
                             begin_post("/v1/simulate", AS_REQUEST(SMALL_SIMULATION))};
        usleep((unsigned)round * 500);
        if (round % 2 == 1) /* a reset, rather than an orderly close */
            for (size_t index = 0; index < 5; index++)
                setsockopt(connections[index], SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
        close_all(connections, 5);
    }
    await_no_other_connection();
    ASSERT_STATUS(request("DELETE", job, NULL, NULL), 200);
    assert_nothing_is_held(descriptors);
}

SERVER_TEST(limits, a_flood_of_big_requests_waits_beyond_sixty_four, "--workers", "1", "--max-seconds", "86400") {
    enum { COUNT = 80 };
    size_t descriptors = settled_descriptors();
    int connections[COUNT];
    for (size_t index = 0; index < COUNT; index++)
        connections[index] = begin_post("/v1/simulate", "{\"games\": 2e9, \"board_length\": 21}");
    EVENTUALLY(metric("evenkeel_requests_waiting") == COUNT - 64);
    cr_assert_eq(metric("evenkeel_requests_at_work"), 64);
    ASSERT_STATUS(get("/healthz"), 200);
    int small = begin_post("/v1/simulate", AS_REQUEST(SMALL_SIMULATION));
    close_all(connections, COUNT);
    ASSERT_STATUS(read_reply(small), 200);
    assert_nothing_is_held(descriptors);
}

/* Each connection holds a few bytes short of 1 MiB. */
static void fill_memory(int *connections, size_t count) {
    enum { SIZE = (1 << 20) - 50 };
    for (size_t index = 0; index < count; index++) connections[index] = send_part_of_a_body(SIZE);
    EVENTUALLY(metric("evenkeel_memory_used_bytes") >= (double)count * SIZE);
}

SERVER_TEST(limits, a_flood_of_large_bodies_gets_503_once_the_memory_is_full, "--max-memory", "16M") {
    size_t descriptors = settled_descriptors();
    int hoarders[16];
    fill_memory(hoarders, 16);
    for (int count = 0; count < 10; count++) {
        int late = send_part_of_a_body(500000);
        send_text(late, "}");
        ASSERT_PROBLEM(read_reply(late), 503, "--max-memory");
    }
    ASSERT_PROBLEM(get("/v1/solve"), 503, "--max-memory");
    ASSERT_STATUS(get("/healthz"), 200);
    close_all(hoarders, 16);
    assert_nothing_is_held(descriptors);
    ASSERT_STATUS(get("/v1/solve"), 200);
}

SERVER_TEST(limits, a_job_waits_for_memory_and_then_goes_on, "--max-memory", "16M") {
    const char *fields = "\"board_length\": 21";
    int hoarders[15];
    fill_memory(hoarders, 15);
    const char *job = post_job(formatted("{\"task\": \"solve\", %s}", fields));
    EVENTUALLY(json_at(get(job), "note") != NULL);
    close_all(hoarders, 15);
    assert_job_equals_direct(job, "solve", fields);
}

SERVER_TEST(limits, work_that_could_never_fit_in_the_memory_is_refused_for_good, "--max-memory", "16M") {
    ASSERT_PROBLEM(post("/v1/solve", "{\"board_length\": 61}"), 422, "--max-memory");
    reply job = await_job(post_job(AS_JOB("solve", "\"board_length\": 61")));
    ASSERT_CONTAINS(text_at(job, "error.detail"), "--max-memory");
}

SERVER_TEST(limits, a_large_stored_result_waits_for_memory_but_the_list_does_not, "--max-memory", "16M") {
    const char *job = post_job(AS_JOB("sweep", "\"vary\": {\"board_length\": {\"from\": 5, \"to\": 60}}, "
                                               "\"method\": \"simulation\", \"games\": 100"));
    cr_assert_gt(await_job(job).size, 32 * 1024);
    int hoarders[16];
    fill_memory(hoarders, 16);
    ASSERT_PROBLEM(get(job), 503, "--max-memory");
    cr_assert_str_eq(text_at(get("/v1/jobs"), "jobs.0.status"), "done");
    close_all(hoarders, 16);
    EVENTUALLY(get(job).status == 200);
}
