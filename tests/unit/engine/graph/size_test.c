#include "engine/graph/explore/size.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

#include "engine/graph/chain.h"
#include "games/script/script.h"

TestSuite(size, .timeout = 120);

/* Two turns, after the first of which the game is in one of `faces` states. */
static bool seems_larger(const char *faces, uint64_t states) {
    char source[256];
    snprintf(source, sizeof source,
             "sides = {'a'} function setup() return {} end "
             "function turn(s) if s.n then return 'a' end s.n = roll(%s) end",
             faces);
    ek_budget budget = {.limits = ek_direct_limits};
    ek_error error;
    const ek_game *game = ek_script_load("script", source, strlen(source), &budget, &error);
    cr_assert_not_null(game, "%s", error.detail);
    ek_setup *setup = ek_setup_open(game, NULL, &budget, &error);
    ek_lineup lineup = {0};
    bool is_larger = ek_has_more_states(setup, &lineup, states, 100000, &budget);
    ek_setup_free(setup);
    ek_game_release(game);
    return is_larger;
}

Test(size, a_game_within_the_limit_is_never_taken_for_larger) {
    cr_expect_not(seems_larger("6", 10000));
    cr_expect_not(seems_larger("9990", 10000));
}

Test(size, a_game_far_beyond_it_is) { cr_expect(seems_larger("1000000000000", 10000)); }

/* Exploring to the limit would pass the budget's memory first. */
Test(size, exploring_gives_up_a_hopeless_game_long_before_the_limit) {
    const char *source = "sides = {'a'} function setup() return {n = 0} end "
                         "function turn(s) if s.n > 1e12 then return 'a' end s.n = s.n * 400 + roll(400) end";
    ek_budget budget = {.limits = ek_direct_limits};
    budget.limits.states = 3000000;
    budget.limits.solve_bytes = 64 << 20;
    ek_error error;
    const ek_game *game = ek_script_load("script", source, strlen(source), &budget, &error);
    ek_setup *setup = ek_setup_open(game, NULL, &budget, &error);
    cr_assert_null(
        ek_chain_build(setup, &(ek_lineup){0}, &(ek_chain_options){.uses = EK_CHAIN_SOLVE}, &budget, &error));
    cr_expect(strstr(error.detail, "more than 3,000,000 states"), "%s", error.detail);
    ek_setup_free(setup);
    ek_game_release(game);
}
