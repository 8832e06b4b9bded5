/* Solves and plays scripts with views, as a study would. */
#ifndef EK_TEST_EQUILIBRIUM_FIXTURE_H
#define EK_TEST_EQUILIBRIUM_FIXTURE_H

#include <criterion/criterion.h>

#include "engine/match.h"
#include "engine/players/preparation.h"
#include "engine/tally/figures.h"

typedef struct {
    const char *source;        /* or NULL for the file at `path` */
    const char *path;          /* from the project's root */
    const char *rule;          /* one whole-number rule, or NULL */
    int64_t setting;           /* of that rule */
    const char *strategies[4]; /* by side; NULL is best */
    const char *maximise, *minimise, *by;
    double precision;
    bool explain;
    const ek_budget *budget; /* or NULL for a direct request's */
} problem;

typedef struct {
    bool solved;
    ek_error error;
    const char *method, *summary;
    double low, high; /* of an equilibrium's value */
    ek_figures figures;
    ek_value *report;
    ek_warnings warnings;

    ek_arena arena;
    const ek_game *game;
    ek_setup *setup;
    ek_lineup lineup;
    ek_preparation *prepared;
} answer;

#define BUNDLED(name) "src/games/script/bundled/" name ".lua"
#define TEST_GAME(name) "tests/games/secrets/" name ".lua"

/* An answer lasts until the next one, or until forget_answer. `solve` fails the test on a refusal. */
const answer *try_solve(problem asked);
const answer *solve(problem asked);
void forget_answer(void);

double mean_of(const answer *found, const char *measure);
double edge_of(const answer *found);

/* Of a script without views, under best play. */
double edge_by_state_graph(const char *source);

/* The interval must hold `value`, which is known to within 1e-9, and be as narrow as was asked. */
void expect_value(problem asked, double value);
void expect_refusal(problem asked, ek_error_code code, const char *words);

/* Live games under the answer's strategies must agree with its outcomes and measures. */
void expect_play_agrees(const answer *found, uint64_t games);

#endif
