/* A script with the learned player in every seat. Scripts here are written with ` for ". */
#ifndef TESTS_LEARNED_TABLE_H
#define TESTS_LEARNED_TABLE_H

#include <criterion/criterion.h>

#include "engine/match.h"

/* It must not move while it is open. */
typedef struct {
    const ek_game *game;
    ek_setup *setup;
    ek_lineup lineup;
    ek_policy_request request;
    ek_preparation *prepared;
    ek_tally tally; /* of the games last played, by all replicas */
} table;

extern const ek_budget test_budget;

void open_table(table *t, const char *script, unsigned training_games);
void close_table(table *t);

/* Runs this many stages of `prepared`, or all that are left, with each stage's parts in reverse if asked. */
void run_stages(ek_preparation *prepared, size_t stages, bool in_reverse);

/* Trains, unless that has been done, and plays. */
void play_games(table *t, uint64_t games);

double share_of(const table *t, size_t outcome);
double mean_of(const table *t, const char *measure);

#endif
