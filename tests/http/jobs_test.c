#include <math.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "work.h"

SERVER_SUITE(jobs);

static reply delete_job(const char *job) { return request("DELETE", job, NULL, NULL); }

SERVER_TEST(jobs, a_job_is_accepted_with_its_place_and_keeps_its_request, NULL) {
    reply accepted = post("/v1/jobs", "{\"task\": \"simulate\", \"games\": 1000}");
    ASSERT_STATUS(accepted, 202);
    cr_assert_str_eq(header_of(accepted, "Location"), formatted("/v1/jobs/%s", text_at(accepted, "id")));
    cr_assert_str_eq(text_at(accepted, "status"), "queued");
    cr_assert_eq(number_at(accepted, "progress"), 0);

    reply job = await_job(header_of(accepted, "Location"));
    cr_assert_str_eq(text_at(job, "task"), "simulate");
    cr_assert_str_eq(text_at(job, "game"), "fish-race");
    cr_assert_str_eq(text_at(job, "created"), text_at(accepted, "created"));
    cr_assert_eq(number_at(job, "progress"), 1);
    cr_assert_eq(number_at(job, "request.seed"), number_at(job, "result.seed"));
}

SERVER_TEST(jobs, every_task_gives_the_reply_of_its_route, NULL) {
    static const struct {
        const char *task, *fields;
    } cases[] = {
        {"simulate", SMALL_SIMULATION},
        {"solve", "\"board_length\": 7"},
        {"sweep", SMALL_SWEEP},
        {"tune", "\"vary\": {\"fish_start\": [3, 4, 5]}, \"board_length\": 7, \"seed\": 1"},
        {"replay", "\"seed\": 1"},
        {"symmetry", "\"game\": \"five-colours\""},
        {"profile", "\"preset\": \"box\", \"board_length\": 5, " SMALL_SIMULATION},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        const char *job = post_job(formatted("{\"task\": \"%s\", %s}", cases[index].task, cases[index].fields));
        assert_job_equals_direct(job, cases[index].task, cases[index].fields);
    }
}

SERVER_TEST(jobs, a_bad_request_is_refused_and_not_stored, NULL) {
    ASSERT_PROBLEM(post("/v1/jobs", "{}"), 400, "task");
    ASSERT_PROBLEM(post("/v1/jobs", AS_JOB("simulate", "\"gmes\": 5")), 400, "games");
    ASSERT_PROBLEM(post("/v1/jobs", AS_JOB("simulate", "\"fishers\": 6")), 400, "fishers");
    ASSERT_PROBLEM(post("/v1/jobs", AS_JOB("simulate", "\"strategy\": \"frnt\"")), 400, "front");
    cr_assert_str_eq(get("/v1/jobs").body, "{\"jobs\":[],\"next\":null}\n");
}

SERVER_TEST(jobs, what_a_solve_would_refuse_at_once_is_refused_when_posted, NULL) {
    const char *const *cases =
        WORDS("\"game\": \"pig\", \"strategy\": \"mcts\"", "\"board_length\": 1000",
              "\"strategy\": \"best\", \"script\": \"sides = {'a', 'b'} hidden = true function setup() "
              "return {} end function turn() choose('a', {1, 2}) return 'a' end\"");
    for (; *cases != NULL; cases++) {
        reply direct = post("/v1/solve", formatted("{%s}", *cases));
        reply posted = post("/v1/jobs", formatted("{\"task\": \"solve\", %s}", *cases));
        cr_assert_geq(direct.status, 400);
        cr_assert_str_eq(text_at(posted, "code"), text_at(direct, "code"));
    }
    cr_assert_null(json_at(get("/v1/jobs"), "jobs.0"));
    post_job(AS_JOB("solve", LONG_SOLVE));
}

SERVER_TEST(jobs, a_fault_in_play_fails_the_job_with_its_problem, NULL) {
    const char *job = post_job(AS_JOB("simulate", "\"script\": \"sides = {'a', 'b'} function setup() return {} end\\n"
                                                  "function turn() error('no dice') end\""));
    reply failed = await_job(job);
    cr_assert_str_eq(text_at(failed, "status"), "failed");
    cr_assert_eq(number_at(failed, "error.line"), 2);
    ASSERT_CONTAINS(text_at(get("/v1/jobs"), "jobs.0.error.detail"), "no dice");
    ASSERT_CONTAINS(get(formatted("%s/events", job)).body, "event: failed\ndata: {");
}

SERVER_TEST(jobs, a_result_is_csv_where_its_route_offers_that, NULL) {
    const char *sweep = post_job(AS_JOB("sweep", SMALL_SWEEP)), *replay = post_job(AS_JOB("replay", "\"seed\": 1"));
    await_job(sweep);
    await_job(replay);
    reply csv = get(formatted("%s?format=csv", sweep));
    cr_assert_str_eq(header_of(csv, "Content-Type"), "text/csv; charset=utf-8");
    cr_assert_str_eq(csv.body, post("/v1/sweep?format=csv", AS_REQUEST(SMALL_SWEEP)).body);
    cr_assert_str_eq(request("GET", sweep, NULL, WORDS("Accept: text/csv")).body, csv.body);
    ASSERT_PROBLEM(get(formatted("%s?format=csv", replay)), 400, "no CSV");
    cr_assert_str_eq(text_at(request("GET", replay, NULL, WORDS("Accept: text/csv")), "status"), "done");
    const char *unfinished =
        post_job(AS_JOB("sweep", "\"vary\": {\"tie\": [\"draw\"]}, \"method\": \"simulation\", " LONG_SIMULATION));
    ASSERT_PROBLEM(get(formatted("%s?format=csv", unfinished)), 404, "no result");
}

SERVER_TEST(jobs, delete_cancels_a_live_job_and_removes_an_ended_one, NULL) {
    const char *job = post_job(AS_JOB("simulate", LONG_SIMULATION));
    EVENTUALLY(number_at(get(job), "progress") > 0);
    cr_assert_str_eq(text_at(delete_job(job), "status"), "cancelled");
    EVENTUALLY(metric("evenkeel_busy_threads") == 0);
    kill_server();
    start_server(WORDS(NULL));
    cr_assert(job_has_status(job, "cancelled"));
    ASSERT_STATUS(delete_job(job), 204);
    ASSERT_PROBLEM(get(job), 404, "no job");
    ASSERT_PROBLEM(delete_job(job), 404, "no job");
    stop_server();
    cr_assert_str_eq(run_sql("SELECT (SELECT count(*) FROM documents) + (SELECT count(*) FROM checkpoints)"), "0");
}

SERVER_TEST(jobs, delete_with_keep_cancels_but_never_removes, NULL) {
    const char *ended = post_job(AS_JOB("simulate", SMALL_SIMULATION));
    await_job(ended);
    cr_assert_str_eq(text_at(delete_job(formatted("%s?keep=true", ended)), "status"), "done");
    ASSERT_PROBLEM(delete_job(formatted("%s?keep=ture", ended)), 400, "true");
    assert_job_equals_direct(ended, "simulate", SMALL_SIMULATION);
    const char *live = formatted("%s?keep=true", post_job(AS_JOB("simulate", LONG_SIMULATION)));
    for (int count = 0; count < 2; count++) cr_assert_str_eq(text_at(delete_job(live), "status"), "cancelled");
}

SERVER_TEST(jobs, a_cancel_that_races_the_end_leaves_one_ending_or_the_other, NULL) {
    for (unsigned round = 0; round < 30; round++) {
        const char *job = post_job(AS_JOB("simulate", SMALL_SIMULATION));
        usleep(round * 50);
        reply answer = delete_job(job), after = get(job);
        ASSERT_STATUS(after, answer.status == 204 ? 404 : 200);
        if (answer.status != 204) cr_assert_str_eq(text_at(after, "status"), text_at(answer, "status"));
    }
    EVENTUALLY(metric("evenkeel_jobs{status=\"running\"}") + metric("evenkeel_jobs{status=\"queued\"}") == 0);
}

SERVER_TEST(jobs, the_list_comes_in_pages_newest_first_without_results, NULL) {
    const char *ids[5];
    for (size_t index = 0; index < 5; index++)
        ids[index] = text_at(await_job(post_job(AS_JOB("simulate", SMALL_SIMULATION))), "id");
    reply first = get("/v1/jobs?limit=3");
    const char *live = post_job(AS_JOB("simulate", LONG_SIMULATION)); /* a newcomer does not shift the pages */
    reply second = get(formatted("/v1/jobs?limit=2&after=%s&status=", text_at(first, "next")));
    for (size_t index = 0; index < 5; index++)
        cr_assert_str_eq(text_at(index < 3 ? first : second, formatted("jobs.%zu.id", index % 3)), ids[4 - index]);
    cr_assert(json_is_null(json_at(second, "next")));
    cr_assert(json_at(first, "jobs.0.result") == NULL && json_at(first, "jobs.3") == NULL);

    EVENTUALLY(number_at(get("/v1/jobs"), "jobs.0.progress") > 0);
    reply running = get("/v1/jobs?status=Running");
    cr_assert(strstr(live, text_at(running, "jobs.0.id")) != NULL && json_at(running, "jobs.1") == NULL);
}

SERVER_TEST(jobs, the_list_gives_requests_when_asked_in_pages_of_bounded_size, NULL) {
    enum { JOBS = 20 };
    const char *script = formatted(
        "sides = {'a', 'b'} rules = {n = 1} function setup() return {} end function turn() return 'a' end --%*s",
        250000, "");
    for (int number = 0; number < JOBS; number++)
        post_job(formatted(AS_JOB("replay", "\"n\": %d, \"script\": \"%s\""), number, script));
    cr_assert_null(json_at(get("/v1/jobs"), "jobs.0.request"));
    reply first = get("/v1/jobs?requests=true"),
          second = get(formatted("/v1/jobs?requests=true&after=%s", text_at(first, "next")));
    cr_assert(strcmp(text_at(first, "jobs.0.request.script"), script) == 0);
    cr_assert_eq(json_array_size(json_at(first, "jobs")) + json_array_size(json_at(second, "jobs")), JOBS);
    cr_assert(json_is_null(json_at(second, "next")) && json_at(second, "jobs.0.result") == NULL);
}

SERVER_TEST(jobs, a_bad_parameter_is_named, NULL) {
    ASSERT_PROBLEM(get("/v1/jobs?limit=0"), 400, "1 to 1,000");
    ASSERT_PROBLEM(get("/v1/jobs?limit=1.5"), 400, "whole number");
    ASSERT_PROBLEM(get("/v1/jobs?limit=1&LIMIT=2"), 400, "twice");
    ASSERT_PROBLEM(get("/v1/jobs?after=soon"), 400, "next");
    ASSERT_PROBLEM(get("/v1/jobs?status=runing"), 400, "Did you mean \"running\"");
    ASSERT_PROBLEM(get("/v1/jobs?limt=5"), 400, "Did you mean \"limit\"");
    ASSERT_PROBLEM(get("/v1/jobs/x?format=xml"), 400, "csv");
}

static int watch(const char *job) {
    int connection = open_connection();
    send_text(connection, formatted("GET %s/events HTTP/1.0\r\n\r\n", job));
    char first;
    cr_assert(recv(connection, &first, 1, MSG_PEEK) == 1);
    return connection;
}

/* The first events may only say that the job has started. */
static bool shows_progress(const char *events) {
    for (const char *rest = events; (rest = strstr(rest, "\"progress\":")) != NULL; rest++)
        if (strtod(rest + 11, NULL) > 0) return strstr(events, "}\n\nevent: progress\n") != NULL;
    return false;
}

SERVER_TEST(jobs, events_give_rising_progress_and_then_the_ending, "--workers", "1") {
    const char *job = post_job(AS_JOB("simulate", LONG_SIMULATION));
    int connection = watch(job);
    char seen[32768] = "";
    EVENTUALLY(recv(connection, seen, sizeof seen - 1, MSG_PEEK) > 0 && shows_progress(seen));
    delete_job(job);
    reply stream = read_reply(connection);
    cr_assert_str_eq(header_of(stream, "Content-Type"), "text/event-stream");
    double progress = 0;
    for (const char *rest = stream.body; (rest = strstr(rest, "\"progress\":")) != NULL; rest++) {
        cr_assert_geq(strtod(rest + 11, NULL), progress);
        progress = strtod(rest + 11, NULL);
    }
    cr_assert_gt(progress, 0);
    ASSERT_CONTAINS(stream.body, "}\n\nevent: cancelled\ndata: {");
}

SERVER_TEST(jobs, a_running_job_and_its_events_have_the_figures_so_far, "--workers", "1") {
    const char *job = post_job(AS_JOB("simulate", LONG_SIMULATION));
    reply early, later;
    EVENTUALLY(json_at(early = get(job), "preview") != NULL);
    double games = number_at(early, "preview.games");
    EVENTUALLY(number_at(later = get(job), "preview.games") > fmax(games, 1e6));
    cr_assert(json_is_true(json_at(later, "preview.partial")));
    cr_assert_float_eq(number_at(later, "preview.outcomes.fishers.probability"), 0.594344278, 0.003);
    cr_assert_null(json_at(get("/v1/jobs"), "jobs.0.preview"));
    int connection = watch(job);
    delete_job(job);
    const char *events = read_reply(connection).body, *ending = strstr(events, "event: cancelled");
    ASSERT_CONTAINS(events, "\"preview\":{");
    cr_assert(ending != NULL && strstr(ending, "preview") == NULL && json_at(get(job), "preview") == NULL);
}

SERVER_TEST(jobs, events_end_with_done_and_are_404_for_an_unknown_job, NULL) {
    const char *events = formatted("%s/events", post_job(AS_JOB("simulate", "\"games\": 1e6")));
    ASSERT_CONTAINS(get(events).body, "event: done\ndata: {");
    cr_assert(strncmp(get(events).body, "event: done\n", 12) == 0);
    ASSERT_PROBLEM(get("/v1/jobs/unknown/events"), 404, "no job");
}

SERVER_TEST(jobs, an_event_source_that_has_seen_the_ending_is_told_to_stop, NULL) {
    const char *events = formatted("%s/events", post_job(AS_JOB("simulate", SMALL_SIMULATION)));
    const char *id = strstr(get(events).body, "\nid: ");
    cr_assert(id != NULL);
    const char *header = formatted("Last-Event-ID: %.*s", (int)strcspn(id + 5, "\n"), id + 5);
    ASSERT_STATUS(request("GET", events, NULL, WORDS(header)), 204);
    ASSERT_CONTAINS(request("GET", events, NULL, WORDS("Last-Event-ID: 7")).body, "event: done");
}

SERVER_TEST(jobs, head_on_the_events_has_no_body_and_leaves_the_connection_usable, NULL) {
    int connection = open_connection();
    send_text(connection, formatted("HEAD %s/events HTTP/1.1\r\nHost: localhost\r\n\r\n"
                                    "GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n",
                                    post_job(AS_JOB("simulate", LONG_SIMULATION))));
    reply both = read_reply(connection);
    cr_assert_str_eq(header_of(both, "Content-Type"), "text/event-stream");
    cr_assert(strncmp(both.body, "HTTP/1.1 200 OK", 15) == 0, "%s", both.body);
}

SERVER_TEST(jobs, a_stop_ends_the_event_streams, NULL) {
    int connection = watch(post_job(AS_JOB("simulate", LONG_SIMULATION)));
    stop_server();
    ASSERT_CONTAINS(read_reply(connection).body, "event: progress\n");
}

SERVER_TEST(jobs, a_thousand_may_wait_and_no_more, NULL) {
    post_job(AS_JOB("simulate", LONG_SIMULATION));
    stop_server();
    run_sql("WITH RECURSIVE copies (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < 1015) "
            "INSERT INTO jobs (number, id, task, game, created, checksum, status) "
            "SELECT n, printf('%024x', n), task, game, created, checksum, 'queued' FROM copies, jobs;"
            "INSERT INTO documents SELECT number, kind, content FROM jobs, documents WHERE number > 1;"
            "INSERT INTO checksums SELECT number, kind, first_job.checksum FROM jobs, checksums AS first_job WHERE "
            "number > 1");
    start_server(WORDS("--workers", "1"));
    EVENTUALLY(metric("evenkeel_jobs{status=\"running\"}") == 16);
    const char *last = post_job(AS_JOB("simulate", SMALL_SIMULATION));
    ASSERT_PROBLEM(post("/v1/jobs", AS_JOB("simulate", SMALL_SIMULATION)), 503, "1,000 jobs");
    cr_assert_str_eq(text_at(delete_job(last), "status"), "cancelled");
    post_job(AS_JOB("simulate", SMALL_SIMULATION));
}
