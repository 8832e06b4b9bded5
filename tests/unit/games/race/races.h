/* What the race's tests share: rules as a struct, and ways to play them. */
#ifndef TESTS_RACES_H
#define TESTS_RACES_H

#include "games/race/kernel/kernel.h"

enum { NO_CAP = 1000000 };

/* A member that is left out keeps the game's default. */
typedef struct {
    unsigned length, colours, fishers;
    unsigned start;                 /* for every fish */
    unsigned starts[RACE_MAX_FISH]; /* or for each, up to the first 0 */
    const char *names[RACE_MAX_COLOURS + 1];
    const char *caught_roll, *safe_roll, *tie;
    const char *strategy;
} race_rules;

extern const ek_budget no_limits;

ek_setup *try_race(const race_rules *rules, ek_error *error);
ek_setup *open_race(const race_rules *rules); /* the test fails if they are refused */
ek_lineup lineup_for(const ek_setup *setup, const char *strategy);
race_plan plan_for(const ek_setup *setup, const char *strategy);

/* Any valid rules and strategy within these bounds. */
race_rules random_rules(ek_random *random, unsigned max_length, unsigned max_colours);

/* For a failed test's message; valid until the next call. */
const char *describe_rules(const race_rules *rules);

/* A NULL `backend` leaves the choice to the kernel. */
ek_tally play_by_kernel(const race_rules *rules, const race_backend *backend, ek_block block);
ek_tally play_by_instance(const race_rules *rules, ek_block block);

/* Frees both. */
bool same_tallies(ek_tally left, ek_tally right);

/* How many games had this value. */
uint64_t games_with(const ek_tally *tally, const char *measure, int64_t value);

/* In standard errors. The right chances pass it a few times in a million. */
#define MAX_MISFIT 4.5

/* Pearson's chi-squared test, as a standard score. A count where the chance is 0 gives infinity. */
double misfit(const uint64_t *counts, const double *chances, size_t size);

#endif
