/* What is shared out, and how, while every machine is sound. */
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "jobs.h"

SERVER_SUITE(sharing);

static const double SECONDS = 0.4;

static const char *with_many_blocks(const char *fields, double fewest_games) {
    return formatted("%s, \"games\": %.0f", fields, fmax(games_lasting(fields, SECONDS), fewest_games));
}

CLUSTER_TEST(sharing, simulations_of_each_kind_of_game, "") {
    assert_shared("simulate", with_many_blocks(SEEDED, 4e6));
    assert_shared("simulate", with_many_blocks(SEEDED ", \"game\": \"five-colours\"", 4e4));
    assert_shared("simulate", lasting(USUAL_GAME, SECONDS));
    cr_assert_gt(cluster_metric("remote_seconds_total"), 0);
    cr_assert_eq(cluster_metric("batches_running") + cluster_metric("batches_queued"), 0);
    cr_assert_eq(cluster_metric("messages_dropped_total") + cluster_metric("units_failed_total"), 0);
}

CLUSTER_TEST(sharing, a_precision_stops_at_the_same_game, "") {
    double precision = 1 / sqrt(games_lasting(USUAL_GAME, 2 * SECONDS));
    assert_shared("simulate", formatted(USUAL_GAME ", \"precision\": %g", precision));
}

CLUSTER_TEST(sharing, small_rows_travel_several_to_a_message, "") {
    assert_shared("sweep",
                  formatted("%s, " SIMULATED_ROWS("board_length", 1, 40) ", \"variants\": [%s]",
                            lasting(SEEDED, SECONDS / 400),
                            "{\"tie\": \"fish\"}, {\"tie\": \"draw\"}, {\"tie\": \"fishers\"}, {\"fishers\": 1}, "
                            "{\"fishers\": 3}, {\"fishers\": 6}"));
    double units = cluster_metric("remote_units_total"), batches = cluster_metric("batches_lent_total");
    begin_job("sweep", SEEDED ", \"games\": 1000, \"method\": \"simulation\", "
                              "\"vary\": {\"board_length\": \"41..540\", \"fish_start\": \"1..40\"}");
    EVENTUALLY(cluster_metric("remote_units_total") - units > 2 * (cluster_metric("batches_lent_total") - batches));
}

CLUSTER_TEST(sharing, the_blocks_of_large_rows, "") {
    assert_shared("sweep", formatted("%s, " SIMULATED_ROWS("steps", 50, 51), lasting(USUAL_GAME, SECONDS)));
}

CLUSTER_TEST(sharing, a_tune, "") {
    assert_shared("tune", formatted("%s, \"method\": \"simulation\"", lasting(SEEDED, SECONDS / 40)));
}

CLUSTER_TEST(sharing, a_profile, "") {
    assert_shared("profile", SEEDED ", \"preset\": \"box\", \"method\": \"simulation\", \"games\": 200");
}

/* Each byte of the comment takes six in JSON. */
CLUSTER_TEST(sharing, a_request_as_large_as_a_message, "") {
    ek_bytes fields = {0};
    ek_bytes_add_text(&fields, SEEDED ", \"script\": \"" WALK_SCRIPT("") " --");
    while (fields.size < EK_MIB - 64) ek_bytes_add_text(&fields, "\\u0001");
    ek_bytes_format(&fields, "\", \"games\": %.0f", games_lasting(USUAL_GAME, 2 * SECONDS));
    assert_shared("simulate", ek_bytes_text(&fields));
    ek_bytes_free(&fields);
}

CLUSTER_TEST(sharing, results_past_the_payload_limit_are_left_to_the_server, "max_payload: 512") {
    const char *walk = lasting(USUAL_GAME, SECONDS / 8);
    repeat_job_until_counted("units_failed_total", "sweep",
                             formatted("%s, " SIMULATED_ROWS("steps", 51, 58) ", \"distributions\": true", walk));
    repeat_job_until_counted("units_failed_total", "simulate", lasting(USUAL_GAME, SECONDS));
    EVENTUALLY(has_logged(server_log(), "past the broker's max_payload"));
}

CLUSTER_TEST(sharing, two_servers_on_one_broker_keep_their_jobs_apart, "") {
    struct test_server first = server;
    start_cluster_server(WORDS("--data", scratch_path("second")));
    await_idle_threads(1);
    struct test_server second = server;
    const char *unseeded = lasting(WALK(""), SECONDS);
    job second_job = begin_job("simulate", formatted("\"seed\": 2, %s", unseeded));
    server = first;
    assert_shared("simulate", formatted("\"seed\": 1, %s", unseeded));
    server = second;
    assert_one_machine_result(second_job);
    assert_shared("simulate", second_job.fields);
    stop_server();
    server = first;
}

Test(sharing, the_queue_follows_the_number_of_workers) {
    start_broker("");
    start_cluster_server(WORDS(NULL));
    EVENTUALLY(cluster_metric("connected") == 1);
    assert_one_machine_result(begin_job("simulate", lasting(USUAL_GAME, SECONDS / 2)));
    cr_assert_eq(cluster_metric("batches_lent_total"), 0);

    worker large = launch_worker(getenv("TESTED_PROGRAM"), WORDS("--nats", broker_url(), "--workers", "12"));
    await_idle_threads(12);
    signal_worker(large, SIGSTOP);
    begin_job("simulate", ENDLESS_SIMULATION);
    EVENTUALLY(cluster_metric("batches_queued") > 1);
    cr_assert_leq(cluster_metric("batches_queued"), 12);
    signal_worker(large, SIGCONT);
    stop_worker(large);
    stop_server();
}

#define SLOW_WALK WALK("for i = 1, 1e6 do end")

CLUSTER_TEST(sharing, a_worker_explores_a_script_while_the_server_does, "") {
    job exploring = begin_job("simulate", SLOW_WALK ", " ENDLESS_SIMULATION);
    EVENTUALLY(has_logged(log_of(*helper), "event=job_joined") && cluster_metric("idle_threads") == 0);
    cr_assert_eq(number_at(get(exploring.path), "progress"), 0);
    cancel_job(exploring);
    await_idle_threads(1);
}

/* Each row is one unit that would take hours. */
CLUSTER_TEST(sharing, cancelling_stops_a_long_unit_on_a_worker, "") {
    job sweep = begin_job("sweep", SLOW_WALK ", \"method\": \"exact\", \"vary\": {\"steps\": [5, 6]}");
    EVENTUALLY(cluster_metric("idle_threads") == 0 && cluster_metric("batches_running") == 1);
    cancel_job(sweep);
    await_idle_threads(1);
    cr_assert_eq(cluster_metric("remote_units_total"), 0);
}

/* A worker's replies are the same either way, so its compiler leaves a mark. */
Test(sharing, a_worker_compiles_a_script_once_for_all_rows_and_says_so_if_it_cannot) {
    const char *compiler = scratch_path("cc"), *runs = scratch_path("runs");
    write_file(compiler, formatted("#!/bin/sh\ncc \"$@\" && echo compiled >> '%s'\n", runs));
    cr_assert(chmod(compiler, 0700) == 0);
    start_broker("");
    start_cluster_server(WORDS(NULL));
    setenv("EVENKEEL_CC", compiler, 1);
    worker able = start_worker(WORDS("--compile", "always"));
    setenv("EVENKEEL_CC", scratch_path("no-cc"), 1);
    worker unable = start_worker(WORDS("--compile", "always"));
    begin_job("sweep", USUAL_GAME ", \"games\": 100, " SIMULATED_ROWS("steps", 50, 50000));
    EVENTUALLY(has_logged(log_of(unable), "event=compiler_unavailable") && *read_file(runs, NULL) != '\0');
    double units = cluster_metric("remote_units_total");
    EVENTUALLY(cluster_metric("remote_units_total") > units + 20);
    cr_assert_str_eq(read_file(runs, NULL), "compiled\n");
    stop_worker(able);
    stop_worker(unable);
    stop_server();
}
