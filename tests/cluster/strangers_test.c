/* Messages that do not belong, workers that do not fit, and units that cannot be done. */
#include <stdlib.h>

#include "jobs.h"
#include "runtime/cluster/broker/connection.h"

SERVER_SUITE(strangers);

/* One more client of the test's broker, which hears whatever is said to a server. */
typedef struct {
    natsConnection *connection;
    natsSubscription *subscription;
} listener;

static listener start_listening(void) {
    listener self;
    cr_assert(natsConnection_ConnectTo(&self.connection, broker_url()) == NATS_OK);
    cr_assert(natsConnection_SubscribeSync(&self.subscription, self.connection, "evenkeel.server.*") == NATS_OK);
    cr_assert(natsConnection_Flush(self.connection) == NATS_OK);
    return self;
}

static void stop_listening(listener self) {
    cr_assert(natsConnection_Flush(self.connection) == NATS_OK);
    natsSubscription_Destroy(self.subscription);
    natsConnection_Destroy(self.connection);
}

static natsMsg *next_results(listener self) {
    for (;;) {
        natsMsg *received;
        ek_message message;
        cr_assert(natsSubscription_NextMsg(&received, self.subscription, 30000) == NATS_OK);
        if (ek_read_nats_message(received, &message) && message.kind == EK_MESSAGE_RESULTS) return received;
        natsMsg_Destroy(received);
    }
}

static void publish(listener self, const char *subject, const void *data, size_t size) {
    cr_assert(natsConnection_Publish(self.connection, subject, data, (int)size) == NATS_OK);
}

CLUSTER_TEST(strangers, a_duplicate_result_counts_once, "") {
    enum { COPIES = 3 };
    listener echo = start_listening();
    job simulation = begin_usual_job();
    natsMsg *results = next_results(echo);
    for (int copy = 0; copy < COPIES; copy++)
        publish(echo, natsMsg_GetSubject(results), natsMsg_GetData(results), (size_t)natsMsg_GetDataLength(results));
    natsMsg_Destroy(results);
    stop_listening(echo);
    assert_one_machine_result(simulation);
    cr_assert_geq(cluster_metric("duplicate_results_total"), COPIES);
    cr_assert_eq(cluster_metric("messages_dropped_total"), 0);
}

CLUSTER_TEST(strangers, malformed_and_foreign_messages_are_dropped_and_counted, "") {
    listener stranger = start_listening();
    job simulation = begin_usual_job();
    natsMsg *results = next_results(stranger);
    ek_bytes damaged = {0}, misplaced = {0};
    ek_bytes_add(&damaged, natsMsg_GetData(results), (size_t)natsMsg_GetDataLength(results));
    damaged.data[damaged.size / 2] ^= 1;
    ek_message_begin(&misplaced, EK_MESSAGE_BATCH, &(ek_batch_id){.server = "0123456789abcdef"});
    ek_message_seal(&misplaced);
    ek_name queue = ek_queue_subject();
    const char *subjects[] = {natsMsg_GetSubject(results), queue.text, EK_ALL_SERVERS, EK_ALL_WORKERS};
    size_t sent = 0;
    for (size_t index = 0; index < EK_COUNT(subjects); index++, sent += 5) {
        publish(stranger, subjects[index], "", 0);
        publish(stranger, subjects[index], "{\"hello\": 1}", 12);
        publish(stranger, subjects[index], damaged.data, damaged.size);
        publish(stranger, subjects[index], natsMsg_GetData(results), damaged.size - 1);
        publish(stranger, subjects[index], misplaced.data, misplaced.size);
    }
    natsMsg_Destroy(results);
    ek_bytes_free(&damaged);
    ek_bytes_free(&misplaced);
    stop_listening(stranger);
    assert_one_machine_result(simulation);
    EVENTUALLY(cluster_metric("messages_dropped_total") == (double)sent);
    ASSERT_CONTAINS(log_of(*helper), "event=message_dropped");
}

static void assert_both_explain(worker other) {
    EVENTUALLY(has_logged(log_of(other), "this worker has protocol version 999"));
    ASSERT_CONTAINS(log_of(other), "takes no work");
    EVENTUALLY(has_logged(server_log(), "A worker has protocol version 999"));
}

Test(strangers, a_worker_of_another_protocol_version_takes_no_work_and_says_why) {
    start_broker("");
    const char *const *flags = WORDS("--nats", broker_url(), "--workers", "1");
    worker early = launch_worker(getenv("OTHER_ENGINE_PROGRAM"), flags);
    EVENTUALLY(has_logged(log_of(early), "event=broker_connected"));
    start_cluster_server(WORDS(NULL));
    assert_both_explain(early);
    worker late = launch_worker(getenv("OTHER_ENGINE_PROGRAM"), flags);
    assert_both_explain(late);
    assert_one_machine_result(begin_job("simulate", lasting(USUAL_GAME, 0.2)));
    cr_assert_eq(cluster_metric("batches_lent_total"), 0);
    cr_assert_geq(cluster_metric("engine_mismatches_total"), 2);
    stop_worker(early);
    stop_worker(late);
    ASSERT_CONTAINS(log_of(late), "units=0");
    stop_server();
}

/* Every row but the first has the fault, with the same error whichever machine met it. */
CLUSTER_TEST(strangers, a_scripts_fault_on_a_worker_is_the_one_that_the_server_would_meet, "") {
    const char *script = WALK("if s.n == 49 and roll(1000) == 1 then error('unlucky') end");
    assert_shared("sweep", formatted(SEEDED ", %s, \"games\": 10000, " SIMULATED_ROWS("steps", 49, 64), script));
}

CLUSTER_TEST(strangers, a_unit_that_fails_everywhere_fails_its_job_with_the_cause, "") {
    const char *fields = SEEDED ", \"games\": 1e5, " WALK("if s.n == 49 and roll(5000) == 1 then error('unlucky') end");
    reply ended = await_job(begin_job("simulate", fields).path);
    cr_assert_str_eq(text_at(ended, "status"), "failed");
    ASSERT_CONTAINS(text_at(ended, "error.detail"), "unlucky");
    cr_assert_str_eq(text_at(ended, "error.detail"),
                     text_at(post("/v1/simulate", formatted("{%s}", fields)), "detail"));
    cr_assert_gt(cluster_metric("batches_lent_total"), 0);
    cr_assert_eq(cluster_metric("batches_running") + cluster_metric("batches_queued"), 0);
}

#define HUNGRY_WALK WALK("if s.n == 49 then local list = {} for i = 1, 3e5 do list[i] = i end end")

Test(strangers, a_script_past_a_workers_memory_is_left_to_the_server) {
    start_broker("");
    worker small = start_worker(WORDS("--max-memory", "2M"));
    start_cluster_server(WORDS(NULL));
    await_idle_threads(1);
    job hungry = begin_job("simulate", SEEDED ", \"games\": 1e4, " HUNGRY_WALK);
    EVENTUALLY(has_logged(server_log(), "event=remote_unit_failed"));
    ASSERT_CONTAINS(server_log(), "(--max-memory)");
    ASSERT_CONTAINS(log_of(small), "(--max-memory)");
    cr_assert(job_has_status(hungry.path, "running"));
    cr_assert_eq(cluster_metric("remote_units_total"), 0);
    stop_worker(small);
    stop_server();
}
