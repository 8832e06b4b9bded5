/* Plays a script in Lua and compiled, with the same answers, and compares all that an engine could see of it. */
#ifndef TESTS_COMPILE_TWINS_H
#define TESTS_COMPILE_TWINS_H

#include "games/script/compile/settings.h"
#include "games/script/script.h"

typedef struct {
    const char *name; /* for messages */
    const char *source;
    int64_t which;             /* if not 0, the value of its rule `which`: many cases can share one compilation */
    unsigned games, max_turns; /* 0 for 20 and 300 */
} twin_request;

typedef struct {
    ek_compilation compilation;
    unsigned ended, failed; /* games */
    ek_error fault;         /* the first */
} twin_result;

/* The generated code is built under the sanitizers whenever the tests are. */
void use_compile_mode(ek_compile_mode mode);

/* A test sets this to have the code built as it is for users, which takes the C compiler three times as long. */
extern bool optimises;

/* Fails the test where the two differ. */
twin_result play_twins(twin_request request);

/* The same, and no game may fail or be handed back. */
void expect_compiled_alike(twin_request request);

char *read_source(const char *path); /* the caller frees it */
const ek_game *load_script(const char *source);
ek_setup *open_setup_in(ek_compile_mode mode, const ek_game *game, const ek_value *rules);
extern const ek_budget unhurried;

#endif
