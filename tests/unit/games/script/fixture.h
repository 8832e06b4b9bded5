/* Ways to load and play a script in a test. */
#ifndef EK_TEST_SCRIPT_FIXTURE_H
#define EK_TEST_SCRIPT_FIXTURE_H

#include <criterion/criterion.h>

#include "engine/match.h"
#include "games/script/script.h"

/* A whole script around the body of `turn`, which is on line 3. `top` is on line 1. */
#define SCRIPT(top, state, body)                                                                                       \
    "sides = {'a', 'b'} " top "\nfunction setup() return " state " end\nfunction turn(s) " body " end"
#define TURN(body) SCRIPT("", "{}", body)

extern const ek_budget plain_budget;

/* `rules` is Lua, such as "goal = 3", or NULL. Gives NULL and fills `error` where the script or the rules are refused.
 */
ek_setup *try_open(const char *source, const char *rules, ek_error *error);
ek_setup *open_script(const char *source, const char *rules);
ek_setup *open_bundled(const char *name, const char *rules);
void close_script(ek_setup *setup);

/* One strategy for all sides; NULL is random. */
ek_lineup lineup_of(const ek_setup *setup, const char *strategy);

typedef struct {
    ek_step step;
    uint64_t turns;
    unsigned notices;
    char outcome[EK_MAX_NAME + 1];
    char state[1024]; /* the last one, as ek_value_describe gives it */
    char words[4200]; /* of the last step */
    ek_error error;
} played;

/* Plays one game of up to 50 turns twice: directly, and moving the state to another table before each turn. Both must
 * come to the same. */
played play_both_ways(const char *source, const char *rules, const char *strategy);

void expect_outcome(const char *source, const char *outcome);

/* The script must be refused or fail in play, at `line`, with `cause` in the detail. */
void expect_fault(const char *source, int line, const char *cause);

#endif
