/* Short ways to set up, play and solve Five colours. Everything lasts until `tidy_up`, a suite's `.fini`. */
#ifndef TESTS_COLOURS_FIXTURE_H
#define TESTS_COLOURS_FIXTURE_H

#include "engine/match.h"
#include "engine/proof.h"

enum { FIRST, SECOND, DRAW };

/* 0 and NULL stand for the defaults. */
typedef struct {
    int width, height, colours;
    bool no_borders;
    const char *full_board;
    const char *opening; /* moves between commas */
} rules;

extern const char *const full_board_rules[4];
extern const char *const outcome_names[3];
extern ek_budget budget; /* a direct request's; a test may change it */
extern ek_error error;   /* of the last call that failed */
extern ek_arena arena;

rules with_defaults(rules given);

/* For a failing test's message. */
const char *describe(rules given);

/* `try_open` gives NULL where `open_rules` fails the test. */
const ek_setup *try_open(rules given);
const ek_setup *open_rules(rules given);

const ek_lineup *lineup_of(const ek_setup *setup, const char *first, const char *second);

/* Turn by turn, with `best` by the game's own method. NULL on failure. */
const ek_tally *play_live(const ek_setup *setup, const ek_lineup *lineup, uint64_t games, uint64_t max_turns);
const ek_tally *play_in_kernel(const ek_setup *setup, const ek_lineup *lineup, uint64_t games, uint64_t max_turns);

double share(const ek_tally *tally, size_t outcome);
double mean(const ek_tally *tally, const char *measure);

/* The details of a proof under best play, or NULL. */
const ek_value *prove_best(const ek_setup *setup, ek_proof_method method, bool explain);
const char *text_at(const ek_value *object, const char *name);

void tidy_up(void);

#endif
