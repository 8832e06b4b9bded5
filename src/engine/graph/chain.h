/* A game's state graph with every side's strategy fixed, which makes it a Markov chain. It is built once and then
 * solved exactly, played by table look-up, or asked what `best` does. It knows no game. */
#ifndef EK_CHAIN_H
#define EK_CHAIN_H

#include "engine/game.h"
#include "engine/tally/figures.h"
#include "engine/warnings.h"

typedef struct ek_chain ek_chain; /* never changes once built, so threads share it without a lock */

/* What the chain will be used for, as bits, so that it keeps no more than it needs. */
enum {
    EK_CHAIN_SOLVE = 1,
    EK_CHAIN_PLAY = 2,
    EK_CHAIN_PICK = 4,
    EK_CHAIN_CHANCES = 8,
    EK_CHAIN_DECISIONS = 16,
    EK_CHAIN_TIES = 32 /* for ek_chain_warn */
};

typedef struct {
    unsigned uses;
    /* For a caller that has another method to fall back on: caps on counted work, below the budget's limits. Past
     * one, building or solving fails with EK_BEYOND_LIMIT. 0 is no cap. */
    uint64_t max_transitions; /* branches explored */
    uint64_t max_steps;       /* edges visited while solving */
    /* For a game without an expander, whose turn is run again for each branch. A run costs 32 units, the game's
     * `turn_work`, 8 for each question, and 1 for each option, weight, and byte of state loaded or saved. */
    uint64_t max_replay_work;

    /* Dice that may roll again without end, in one turn or over many, are followed until the rest is negligible. */
    bool may_truncate;
    const char *by; /* what ek_chain_solve groups the games by: EK_BY_OUTCOME, a measure, or NULL */
} ek_chain_options;

/* Explores the game and finds the policies of `best`, `best:N` and `worst`. They play for the lineup's objective, and
 * plan against other players as ek_lineup_ambition says. With a player that samples, the chain is only for
 * EK_CHAIN_PICK. Borrows `setup` until it is freed, and the rest for this call. */
ek_chain *ek_chain_build(const ek_setup *setup, const ek_lineup *lineup, const ek_chain_options *options,
                         const ek_budget *budget, ek_error *error);

/* A bit for each side that can meet a choice with more than one option. */
unsigned ek_chain_choosers(const ek_chain *chain);

/* The EK_NOTICE_ bits that exploring met. */
unsigned ek_chain_notices(const ek_chain *chain);

/* Adds `tie-break` if the chain was built with EK_CHAIN_TIES and a measure depends on how `best` breaks its ties. */
void ek_chain_warn(const ek_chain *chain, ek_warnings *warnings);

typedef enum {
    EK_SOLVE_OUTCOMES,     /* no measures */
    EK_SOLVE_QUANTILES,    /* distributions may stop once they pass the 90th percentile; all else is as below */
    EK_SOLVE_DISTRIBUTIONS /* until 1e-12 is left, or EK_MAX_VALUES are listed */
} ek_solve_depth;

/* Fails rather than give an `error_bound` above EK_EXACT_BOUND. Names and points live in `arena`. */
bool ek_chain_solve(const ek_chain *chain, ek_solve_depth depth, ek_arena *arena, ek_figures *figures,
                    const ek_budget *budget, ek_error *error);

/* The mean number of choices with more than one option that all sides together meet in a game, counted until it ends or
 * can no longer end. Exact. It needs EK_CHAIN_DECISIONS. */
bool ek_chain_decisions(const ek_chain *chain, double *mean, const ek_budget *budget, ek_error *error);

/* As in ek_kernel. A grouped tally gets its groups. */
uint64_t ek_chain_block_games(const ek_chain *chain, uint64_t max_turns);
bool ek_chain_play(const ek_chain *chain, const ek_block *block, ek_tally *tally, const ek_budget *budget,
                   ek_error *error);

/* From within `instance`'s call of `choose`, for a `best` or `worst` side with more than one option: what it picks when
 * it does not slip. */
bool ek_chain_pick(const ek_chain *chain, ek_instance *instance, const ek_moment *moment, size_t *pick,
                   ek_error *error);

/* Each side's chance to win from the state on `instance`, between turns; with no instance, from before `begin`. */
bool ek_chain_chances(const ek_chain *chain, ek_instance *instance, double chances[EK_MAX_SIDES], ek_error *error);

/* For other walks through the chain, such as drama.h's. It lasts as long as the chain. */
const struct ek_walk_tables *ek_chain_walk_tables(const ek_chain *chain);

void ek_chain_free(ek_chain *chain); /* accepts NULL */

#endif
