#include "jobs.h"

#include <math.h>

double games_lasting(const char *fields, double seconds) {
    static const double sample_seconds = 0.015;
    double spent = INFINITY;
    for (uint64_t games = 1;; games *= 4) {
        double before = cpu_seconds_of(server.pid), spent_on_fewer = spent;
        ASSERT_STATUS(post("/v1/simulate", formatted("{%s, \"games\": %ju}", fields, (uintmax_t)games)), 200);
        spent = cpu_seconds_of(server.pid) - before;
        if (spent > sample_seconds && spent > 2 * spent_on_fewer) /* the games, not the request, take the time */
            return ceil((double)games * seconds / spent);
    }
}

const char *lasting(const char *fields, double seconds) {
    return formatted("%s, \"games\": %.0f", fields, games_lasting(fields, seconds));
}

job begin_job(const char *task, const char *fields) {
    return (job){task, fields, post_job(formatted("{\"task\": \"%s\", %s}", task, fields))};
}

job begin_usual_job(void) { return begin_job("simulate", lasting(USUAL_GAME, 0.6)); }

void assert_one_machine_result(job begun) {
    reply ended = await_job(begun.path);
    cr_assert_str_eq(text_at(ended, "status"), "done", "%.2000s", ended.body);
    reply direct = post(formatted("/v1/%s", begun.task), formatted("{%s}", begun.fields));
    ASSERT_STATUS(direct, 200);
    cr_assert(strcmp(without_meta(json_at(ended, "result")), without_meta(direct.json)) == 0,
              "The job gave %.3000s\nand one machine %.3000s", without_meta(json_at(ended, "result")), direct.body);
}

/* On a busy machine a short job may end before a worker gets a turn. */
void repeat_job_until_counted(const char *counter, const char *task, const char *fields) {
    double before = cluster_metric(counter), give_up_at = ek_now() + 60;
    while (cluster_metric(counter) == before) {
        cr_assert_lt(ek_now(), give_up_at, "%s never rose for %.200s", counter, fields);
        assert_one_machine_result(begin_job(task, fields));
    }
}

void assert_shared(const char *task, const char *fields) {
    repeat_job_until_counted("remote_units_total", task, fields);
}

void cancel_job(job begun) { ASSERT_STATUS(request("DELETE", begun.path, NULL, NULL), 200); }
