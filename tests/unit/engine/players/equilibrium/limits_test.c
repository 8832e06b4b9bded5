/* Games that cannot be solved, and work that is stopped. */
#include <string.h>

#include "fixture.h"

TestSuite(limits, .timeout = 120, .fini = forget_answer);

#define GAME(state, turn)                                                                                              \
    "sides = {'a', 'b'} function setup() " state " end function view() return {} end\nfunction turn(s) " turn " end\n"

static ek_budget with_nodes(uint64_t nodes) {
    ek_budget budget = {.limits = ek_direct_limits};
    budget.limits.states = nodes;
    return budget;
}

Test(limits, a_tree_that_is_too_large_is_refused_with_its_size_and_the_way_on) {
    ek_budget budget = with_nodes(54);
    problem kuhn = {.path = BUNDLED("kuhn-poker"), .budget = &budget};
    expect_refusal(kuhn, EK_BEYOND_LIMIT, "has 55 nodes, and the limit for solving a game with secrets is 54");
    expect_refusal(kuhn, EK_BEYOND_LIMIT, "learned");
    cr_expect_eq(try_solve(kuhn)->error.remedies, EK_TRY_JOB);
    budget = with_nodes(55);
    cr_expect(try_solve(kuhn)->solved);
}

Test(limits, a_job_is_offered_only_where_it_has_room) {
    problem hopeless = {
        .source =
            GAME("return {n = 0}",
                 "s.x = choose('a', {1, 2, 3}) + choose('b', {1, 2}) s.n = s.n + 1 if s.n == 30 then return 'a' end")};
    expect_refusal(hopeless, EK_BEYOND_LIMIT, "about 10^2");
    cr_expect_eq(try_solve(hopeless)->error.remedies, 0);
}

Test(limits, a_card_game_of_real_size_is_refused_from_probes) {
    expect_refusal((problem){.path = BUNDLED("sixteen-spies"), .rule = "face_up", .setting = 0}, EK_BEYOND_LIMIT,
                   "roughly");
}

Test(limits, a_game_of_too_many_open_states_is_refused_from_probes) {
    ek_budget budget = with_nodes(100000);
    const char *source =
        "sides = {'a', 'b'} local bids = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}\n"
        "function setup() return {} end function view(s) return s end\n"
        "function turn(s) s[#s + 1] = 12 * choose('a', bids) + choose('b', bids) return s[9] and 'a' end";
    expect_refusal((problem){.source = source, .budget = &budget}, EK_BEYOND_LIMIT, "nodes or more");
}

Test(limits, a_large_shuffle_is_refused_from_probes) {
    expect_refusal((problem){.source = GAME("local d = {} for i = 1, 20 do d[i] = i end return shuffle(d)",
                                            "return choose('a', sides)")},
                   EK_BEYOND_LIMIT, "about 10^18");
}

/* Each turn's 400 rolls come to just two results, which a probe of the rolls alone would not see. */
Test(limits, draws_that_merge_do_not_count_as_a_large_tree) {
    const char *source = GAME("return {n = 0, hits = 0}",
                              "if roll(400) > 200 then s.hits = s.hits + 1 end s.n = s.n + 1\n"
                              "if s.n == 9 then return choose('a', {true, false}) == (s.hits > 4) and 'a' or 'b' end");
    expect_value((problem){.source = source}, 0);
}

Test(limits, a_cycle_that_never_shows_its_secret_is_refused) {
    expect_refusal(
        (problem){.source = GAME("return {x = roll(2)}", "if choose('a', {1, 2}) == s.x then return 'a' end")},
        EK_BEYOND_LIMIT, "has no end");
}

Test(limits, a_secret_that_is_kept_too_long_is_refused) {
    expect_refusal(
        (problem){.source = GAME("return {n = 0}", "s.n = s.n + 1 if s.n == 3000 then return choose('a', sides) end")},
        EK_BEYOND_LIMIT, "2,000 turns");
}

Test(limits, a_turn_of_choices_without_end_is_refused) {
    expect_refusal((problem){.source = GAME("return {}", "while choose('a', {1, 2}) == 1 do end return 'a'")},
                   EK_BEYOND_LIMIT, "a turn of its own");
}

Test(limits, best_against_worst_is_refused) {
    expect_refusal((problem){.path = BUNDLED("kuhn-poker"), .strategies = {"best", "worst"}}, EK_NOT_APPLICABLE,
                   "best against worst");
}

Test(limits, a_fault_on_a_rare_path_gives_its_line) {
    const answer *found =
        try_solve((problem){.source = GAME("return {x = spin{1000000, 1}}",
                                           "if s.x == 2 then error('rare') end return choose('a', sides)")});
    cr_expect_eq(found->error.code, EK_BAD_SCRIPT);
    cr_expect_eq(found->error.line, 2);
}

Test(limits, a_cancelled_solve_stops) {
    atomic_bool cancelled = true;
    ek_budget budget = {.limits = ek_direct_limits, .cancelled = &cancelled};
    cr_expect_eq(try_solve((problem){.path = BUNDLED("liars-dice"), .budget = &budget})->error.code, EK_CANCELLED);
}

Test(limits, running_out_of_memory_at_any_point_gives_all_of_it_back) {
    ek_memory memory = {.capacity = 1 << 30};
    ek_budget budget = {.limits = ek_direct_limits, .memory = &memory};
    problem game = {.path = BUNDLED("kuhn-poker"), .rule = "cards", .setting = 4, .budget = &budget};
    for (budget.limits.solve_bytes = 100; !try_solve(game)->solved;
         budget.limits.solve_bytes += budget.limits.solve_bytes / 16) {
        cr_assert_eq(try_solve(game)->error.code, EK_BEYOND_LIMIT);
        forget_answer();
        cr_assert_eq(atomic_load(&memory.used), 0);
    }
    forget_answer();
    cr_expect_eq(atomic_load(&memory.used), 0);
}

Test(limits, a_precision_beyond_rounding_is_reported_as_missed) {
    const answer *found = solve((problem){.path = BUNDLED("kuhn-poker"), .maximise = "chips", .precision = 1e-17});
    cr_expect_not(ek_is_true(ek_get(ek_get(found->report, "equilibrium"), "precision_met")));
    cr_expect_not_null(strstr(found->summary, "wider than was asked"));
    cr_expect(found->low < -1.0 / 18 && -1.0 / 18 < found->high);
}
