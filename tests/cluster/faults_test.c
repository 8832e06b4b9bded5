/* Machines that come, go, freeze and die in mid-job. */
#include <sqlite3.h>
#include <stdlib.h>

#include "jobs.h"

SERVER_SUITE(faults);

static void kill_in_mid_batch(worker *killed, unsigned workers) {
    freeze_in_mid_batch(*killed, workers);
    signal_worker(*killed, SIGKILL);
    wait_for_exit(killed->pid);
    killed->pid = 0;
}

CLUSTER_TEST(faults, a_worker_killed_in_mid_unit_changes_no_result, "") {
    job simulation = begin_usual_job();
    kill_in_mid_batch(helper, 1);
    assert_one_machine_result(simulation);
    cr_assert_gt(cluster_metric("units_taken_back_total"), 0);
}

CLUSTER_TEST(faults, a_killed_workers_batch_goes_to_another, "") {
    worker second = start_worker(WORDS(NULL));
    begin_job("simulate", ENDLESS_SIMULATION);
    kill_in_mid_batch(&second, 2);
    EVENTUALLY(cluster_metric("batches_redelivered_total") > 0);
}

CLUSTER_TEST(faults, a_worker_frozen_and_thawed_changes_no_result, "") {
    job simulation = begin_usual_job();
    freeze_in_mid_batch(*helper, 1);
    EVENTUALLY(number_at(get(simulation.path), "progress") > 0.5);
    signal_worker(*helper, SIGCONT);
    assert_one_machine_result(simulation);
}

CLUSTER_TEST(faults, a_job_ends_without_its_frozen_worker_whose_late_result_is_ignored, "") {
    job sweep = begin_job("sweep", formatted("%s, " SIMULATED_ROWS("board_length", 6, 16), lasting(SEEDED, 0.05)));
    freeze_in_mid_batch(*helper, 1);
    await_job(sweep.path);
    double units = cluster_metric("remote_units_total");
    signal_worker(*helper, SIGCONT);
    assert_one_machine_result(sweep);
    await_idle_threads(1);
    cr_assert_eq(cluster_metric("remote_units_total"), units);
}

/* The record's kind and its blocks come before the count of each outcome. */
static double games_in_record(ek_reader record) {
    double games = 0;
    for (int skipped = 0; skipped < 2; skipped++) ek_unpack_unsigned(&record);
    for (uint64_t outcomes = ek_unpack_unsigned(&record); outcomes > 0; outcomes--)
        games += (double)ek_unpack_unsigned(&record);
    cr_assert_not(record.failed);
    return games;
}

/* A checkpoint holds the games of the unbroken prefix. */
static double games_checkpointed(void) {
    sqlite3 *database;
    sqlite3_stmt *query;
    cr_assert(sqlite3_open_v2(store_file(), &database, SQLITE_OPEN_READONLY, NULL) == SQLITE_OK);
    sqlite3_busy_timeout(database, 10000);
    cr_assert(sqlite3_prepare_v2(database, "SELECT record FROM checkpoints", -1, &query, NULL) == SQLITE_OK);
    double games = 0;
    if (sqlite3_step(query) == SQLITE_ROW)
        games = games_in_record(
            (ek_reader){.data = sqlite3_column_blob(query, 0), .left = (size_t)sqlite3_column_bytes(query, 0)});
    sqlite3_finalize(query);
    sqlite3_close(database);
    return games;
}

/* Once the lease is revoked, every game before the frozen batch has been played, so a longer prefix lies past it. */
CLUSTER_TEST(faults, checkpoints_go_on_past_a_frozen_worker, "") {
    begin_job("simulate", ENDLESS_SIMULATION);
    freeze_in_mid_batch(*helper, 1);
    EVENTUALLY(cluster_metric("batches_running") == 0);
    double played = metric("evenkeel_games_played_total");
    EVENTUALLY(games_checkpointed() > played);
    signal_worker(*helper, SIGCONT);
}

Test(faults, a_worker_added_late_helps) {
    start_broker("");
    start_cluster_server(WORDS(NULL));
    job simulation = begin_job("simulate", lasting(USUAL_GAME, 1));
    EVENTUALLY(number_at(get(simulation.path), "progress") > 0);
    worker late = start_worker(WORDS(NULL));
    assert_one_machine_result(simulation);
    cr_assert_gt(cluster_metric("remote_units_total"), 0);
    stop_worker(late);
    stop_server();
}

CLUSTER_TEST(faults, a_worker_stopped_in_mid_unit_hands_it_back, "") {
    job simulation = begin_usual_job();
    EVENTUALLY(cluster_metric("batches_running") == 1);
    stop_worker(*helper);
    helper->pid = 0;
    ASSERT_CONTAINS(log_of(*helper), "event=stopped signal=15");
    EVENTUALLY(cluster_metric("batches_running") == 0);
    assert_one_machine_result(simulation);
}

CLUSTER_TEST(faults, a_broker_restart_changes_no_result_and_sharing_resumes, "") {
    job simulation = begin_usual_job();
    EVENTUALLY(cluster_metric("batches_running") == 1);
    kill_broker();
    EVENTUALLY(has_logged(server_log(), "The connection to the NATS broker was lost. Local work goes on"));
    cr_assert_eq(cluster_metric("connected"), 0);
    start_broker("");
    assert_one_machine_result(simulation);
    await_idle_threads(1);
    assert_shared("simulate", lasting(USUAL_GAME, 0.3));
}

CLUSTER_TEST(faults, a_frozen_broker_holds_up_neither_a_job_nor_a_stop, "") {
    job simulation = begin_usual_job();
    EVENTUALLY(cluster_metric("batches_running") == 1);
    cr_assert(kill(broker.pid, SIGSTOP) == 0);
    assert_one_machine_result(simulation);
}

CLUSTER_TEST(faults, a_server_killed_and_restarted_changes_no_result, "") {
    job simulation = begin_job("simulate", lasting(USUAL_GAME, 1));
    EVENTUALLY(cluster_metric("remote_units_total") > 1 && games_checkpointed() > 0);
    kill_server();
    start_cluster_server(WORDS(NULL));
    assert_one_machine_result(simulation);
    cr_assert_gt(cluster_metric("batches_lent_total"), 0);
}

Test(faults, an_unreachable_broker_is_reported_and_joined_when_it_comes) {
    start_cluster_server(WORDS(NULL));
    worker early = launch_worker(getenv("TESTED_PROGRAM"), WORDS("--nats", broker_url(), "--workers", "1"));
    const char *complaint = formatted("broker=%s detail=\"The NATS broker is unreachable", broker_url());
    EVENTUALLY(has_logged(server_log(), complaint) && has_logged(log_of(early), complaint));
    assert_one_machine_result(begin_job("simulate", SEEDED));
    cr_assert_eq(cluster_metric("connected"), 0);
    start_broker("");
    await_idle_threads(1);
    assert_shared("simulate", lasting(USUAL_GAME, 0.3));
    stop_worker(early);
    stop_server();
}

Test(faults, a_broker_without_jetstream_is_reported) {
    start_broker_without_jetstream("");
    start_cluster_server(WORDS(NULL));
    EVENTUALLY(has_logged(server_log(), "has no JetStream: start it with -js"));
    assert_one_machine_result(begin_job("simulate", SEEDED));
    stop_server();
}
