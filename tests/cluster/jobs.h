/* Jobs for the cluster's tests. A request's `fields` are the inside of a JSON object. */
#ifndef TESTS_CLUSTER_JOBS_H
#define TESTS_CLUSTER_JOBS_H

#include "machines.h"

#define SEEDED "\"seed\": 7"

/* Longer than any test. */
#define ENDLESS_SIMULATION "\"games\": 1e12"

/* A script with too many states for a graph, so that Lua plays every turn. `prelude` starts each turn. */
#define WALK_SCRIPT(prelude)                                                                                           \
    "sides = {'a', 'b'} rules = {steps = 50} function setup() return {n = 0, sum = 0} end function turn(s) " prelude   \
    " s.n = s.n + 1 s.sum = s.sum + roll(1000) if s.n >= rules.steps then "                                            \
    "return s.sum & 1 == 0 and 'a' or 'b', {sum = s.sum} end end"
#define WALK(prelude) "\"script\": \"" WALK_SCRIPT(prelude) "\""

#define SIMULATED_ROWS(rule, from, to)                                                                                 \
    "\"method\": \"simulation\", \"vary\": {\"" rule "\": {\"from\": " #from ", \"to\": " #to "}}"

typedef struct {
    const char *task, *fields, *path;
} job;

/* A sanitizer slows the built-in games' blocks until a short job has only a few, but it hardly slows Lua. */
#define USUAL_GAME SEEDED ", " WALK("")

/* How many games one thread simulates in about that much CPU time, and the fields with those `games` added. */
double games_lasting(const char *fields, double seconds);
const char *lasting(const char *fields, double seconds);

job begin_job(const char *task, const char *fields);

/* A simulation that lasts long enough for a test to do something to it on the way. */
job begin_usual_job(void);

/* Asserts that the job ends with the reply from the task's own route, which no other machine helps with. */
void assert_one_machine_result(job begun);

/* The same, for new jobs until one has raised that cluster metric, or until a worker has done part of one. */
void repeat_job_until_counted(const char *counter, const char *task, const char *fields);
void assert_shared(const char *task, const char *fields);

void cancel_job(job begun);

#endif
