/* Requests of known sorts. Each is the inside of a JSON object, so that a test can add to it. */
#ifndef TESTS_HTTP_WORK_H
#define TESTS_HTTP_WORK_H

#include "support/client.h"

#define AS_REQUEST(fields) "{" fields "}"
#define AS_JOB(task, fields) "{\"task\": \"" task "\", " fields "}"

/* Flags that keep the long work below from being refused for its pace. */
#define NO_TIME_LIMIT "--max-seconds", "86400"

#define SMALL_SIMULATION "\"games\": 1000, \"seed\": 1"
#define SMALL_SWEEP "\"vary\": {\"board_length\": [5, 7]}, \"method\": \"simulation\", " SMALL_SIMULATION

/* Longer than any test, in short units. */
#define LONG_SIMULATION "\"games\": 2e10, \"seed\": 1"

/* Longer than any test, in one unit that holds its worker. */
#define LONG_SOLVE                                                                                                     \
    "\"script\": \"sides = {'a', 'b'} function setup() return {n = 0} end "                                            \
    "function turn(s) for i = 1, 1e5 do end s.n = s.n + 1 if s.n > 1e6 then return 'a' end end\""

/* How many games of the default race this server plays in roughly that time. No test may rely on it. */
double games_lasting(double seconds);

/* Runs SQL on the default store. Gives the last value that it selects, or "". */
const char *run_sql(const char *sql);

/* Makes the default store from tests/http/fixtures/NAME.sql, or an empty file for NULL. */
void load_fixture(const char *name);

/* As /readyz says. */
bool takes_jobs(void);

typedef struct {
    const char *bytes;
    size_t size;
} snapshot;

snapshot snapshot_of_store(void);
void assert_untouched(snapshot before);

/* Asserts that the job ends with the reply that the same fields get from the task's own route. */
void assert_job_equals_direct(const char *job, const char *task, const char *fields);

#endif
