#include <math.h>
#include <string.h>

#include "ask.h"
#include "scripts.h"

TestSuite(report, .timeout = 300, .fini = forget_replies);

static const double fishers_win = 0.594344278, mean_turns = 26.300639;

static bool covers(const ek_value *report, const char *path, double truth) {
    const ek_value *figure = at(report, path);
    return number_at(figure, "interval/0") <= truth && truth <= number_at(figure, "interval/1");
}

Test(report, intervals_cover_the_truth_as_often_as_they_claim) {
    enum { SEEDS = 1500 };
    double outcome = 0, edge = 0, mean = 0, at_half = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        const ek_value *report = ask(EK_TASK_SIMULATE, "{'games': 500, 'seed': %d}", seed);
        outcome += covers(report, "outcomes/fishers", fishers_win);
        edge += covers(report, "verdict", 2 * fishers_win - 1);
        mean += covers(report, "measures/turns", mean_turns);
        report = ask(EK_TASK_SIMULATE, "{'games': 500, 'seed': %d, 'confidence': 0.5}", seed);
        at_half += covers(report, "measures/turns", mean_turns);
        forget_replies();
    }
    cr_expect_float_eq(outcome / SEEDS, 0.95, 0.02);
    cr_expect_float_eq(edge / SEEDS, 0.95, 0.02);
    cr_expect_float_eq(mean / SEEDS, 0.95, 0.02);
    cr_expect_float_eq(at_half / SEEDS, 0.5, 0.045);
}

Test(report, neighbouring_seeds_give_uncorrelated_results) {
    enum { SEEDS = 2000 };
    double previous = 0, products = 0;
    for (int seed = 0; seed <= SEEDS; seed++) {
        double share =
            number_at(ask(EK_TASK_SIMULATE, "{'games': 300, 'seed': %d}", seed), "outcomes/fishers/probability");
        double score = (share - fishers_win) / sqrt(fishers_win * (1 - fishers_win) / 300);
        products += score * previous;
        previous = score;
        forget_replies();
    }
    cr_expect_lt(fabs(products) / sqrt(SEEDS), 3.5);
}

Test(report, the_verdict_is_in_words_and_names_the_play) {
    const ek_value *report = ask(EK_TASK_SOLVE, "{'preset': 'box', 'strategy': 'best'}");
    cr_expect_str_eq(text_at(report, "verdict/summary"),
                     "The fishers win 50.5% of games and the fish 36.4%; 13.1% are drawn. That is unfair: the edge of "
                     "14.2 points is over the tolerance of 2. This assumes best play by the fish.");
    cr_expect_str_eq(text_at(report, "verdict/favours"), "fishers");
}

Test(report, many_sides_that_play_alike_are_counted_and_not_listed) {
    const ek_value *report =
        ask(EK_TASK_SIMULATE, "{'script': '%s', 'games': 10, 'strategy': {'b': 'first'}}",
            "sides = {[[a]], [[b]], [[c]], [[d]], [[e]]} strategies = {first = function() return 1 end} "
            "function setup() return {} end "
            "function turn() for _, side in ipairs(sides) do choose(side, {1, 2}) end return [[a]] end");
    const char *summary = text_at(report, "verdict/summary");
    cr_expect(strstr(summary, "first play by b and random play by the other 4 sides."), "%s", summary);
}

Test(report, an_exact_report_has_no_sampling_fields) {
    const ek_value *report = ask(EK_TASK_SOLVE, "{}");
    const char *paths[] = {"games", "seed", "verdict/interval", "outcomes/fish/count", "measures/turns/interval"};
    for (size_t i = 0; i < EK_COUNT(paths); i++) cr_expect_null(at(report, paths[i]), "%s", paths[i]);
    cr_expect_leq(number_at(report, "error_bound"), 1e-9);
}

Test(report, an_edge_right_at_the_tolerance_is_fair) {
    cr_expect_str_eq(text_at(ask(EK_TASK_SOLVE, "{" BENT_COIN ", 'heads': 51}"), "verdict/status"), "fair");
    cr_expect_str_eq(text_at(ask(EK_TASK_SOLVE, "{" BENT_COIN ", 'heads': 52}"), "verdict/status"), "unfair");
    cr_expect_eq(at(ask(EK_TASK_SOLVE, "{" BENT_COIN "}"), "verdict/favours")->kind, EK_NULL);
}

Test(report, too_few_games_leave_the_verdict_undecided) {
    const ek_value *report = ask(EK_TASK_SIMULATE, "{'caught_roll': 'nothing', 'games': 200, 'seed': 1}");
    cr_expect_str_eq(text_at(report, "verdict/status"), "undecided");
}

Test(report, games_past_the_cap_are_unfinished_and_leave_the_measures) {
    const ek_value *report = ask(EK_TASK_SIMULATE, "{'max_turns': 20, 'games': 5000, 'seed': 1}");
    cr_expect_eq(number_at(report, "outcomes/unfinished/count") + number_at(report, "outcomes/fish/count") +
                     number_at(report, "outcomes/fishers/count"),
                 5000);
    cr_expect_eq(number_at(report, "measures/turns/max"), 20);
    cr_expect_str_eq(text_at(report, "verdict/status"), "not_applicable");
}

Test(report, endless_play_stays_in_the_total) {
    const ek_value *report = ask(EK_TASK_SOLVE, "{" TRAP "}");
    cr_expect_float_eq(number_at(report, "outcomes/unfinished/probability"), 0.5, 1e-12);
    cr_expect_float_eq(number_at(report, "measures/turns/mean"), 4, 1e-9);
    cr_expect_eq(number_at(report, "measures/turns/median"), 3);
    cr_expect_eq(number_at(report, "measures/turns/p90"), 9);
    cr_expect_eq(at(report, "measures/turns/max")->kind, EK_NULL);
    expect_says(text_at(report, "verdict/summary"), "50.0% never end");
}

Test(report, a_measure_that_some_games_lack_gives_its_share_and_a_quantile_on_the_dot) {
    const ek_value *prize = at(ask(EK_TASK_SOLVE, "{" BENT_COIN ", 'heads': 30}"), "measures/prize");
    cr_expect_float_eq(number_at(prize, "share"), 0.3, 1e-12);
    cr_expect_eq(number_at(prize, "median"), 5);
    cr_expect_eq(number_at(prize, "p90"), 9);
}

Test(report, precision_plays_enough_games_and_few_more) {
    const ek_value *report = ask(EK_TASK_SIMULATE, "{'precision': 0.001, 'seed': 1}");
    double needed = 1.96 * 1.96 * fishers_win * (1 - fishers_win) / 1e-6;
    cr_expect(ek_is_true(at(report, "precision_met")));
    cr_expect(number_at(report, "games") > 0.99 * needed && number_at(report, "games") < 1.5 * needed);
    cr_expect_leq(number_at(report, "outcomes/fish/interval/1") - number_at(report, "outcomes/fish/probability"),
                  0.001);
}

Test(report, games_caps_precision) {
    const ek_value *report = ask(EK_TASK_SIMULATE, "{'precision': 0.001, 'games': 7777, 'seed': 1}");
    cr_expect_eq(number_at(report, "games"), 7777);
    cr_expect_not(ek_is_true(at(report, "precision_met")));
}

Test(report, a_target_gives_its_miss_and_status) {
    const char *request = "{'target': {'outcome': 'Fish', 'probability': %g}, 'games': %d, 'seed': 1}";
    cr_expect_float_eq(number_at(ask(EK_TASK_SOLVE, request, 0.7, 1), "target/miss"), 0.7 - 1 + fishers_win, 1e-9);
    cr_expect_str_eq(text_at(ask(EK_TASK_SIMULATE, request, 0.7, 1000), "target/status"), "missed");
    cr_expect_str_eq(text_at(ask(EK_TASK_SIMULATE, request, 0.41, 100), "target/status"), "undecided");
    cr_expect_str_eq(text_at(ask(EK_TASK_SIMULATE, request, 0.41, 100000), "target/status"), "met");
    expect_problem(try_to_ask(EK_TASK_SOLVE, "{'target': {'outcome': 'fsh', 'probability': 0.5}}"), 400,
                   "target.outcome", "Did you mean \"fish\"");
}

Test(report, a_fault_in_a_script_comes_with_a_seed_that_replays_it) {
    const char *scripts[] = {RARE_FAULT("2"), RARE_FAULT("1000000000")};
    for (size_t i = 0; i < EK_COUNT(scripts); i++) {
        const ek_value *problem = try_to_ask(EK_TASK_SIMULATE, "{%s, 'seed': 1}", scripts[i]);
        expect_problem(problem, 400, "script", "oops");
        expect_problem(try_to_ask(EK_TASK_REPLAY, "{%s, 'seed': %.0f}", scripts[i], number_at(problem, "seed")), 400,
                       "script", "oops");
    }
}

Test(report, strategies_are_checked_against_the_game) {
    expect_problem(try_to_ask(EK_TASK_SIMULATE, "{'strategy': 'frnot'}"), 400, "strategy", "Did you mean \"front\"");
    expect_problem(try_to_ask(EK_TASK_SIMULATE, "{'strategy': 'best:101'}"), 400, "strategy", "0 to 100");
    expect_problem(try_to_ask(EK_TASK_SIMULATE, "{'strategy': {'cat': 'best'}}"), 400, "strategy.cat",
                   "fish or fishers");
    expect_problem(try_to_ask(EK_TASK_SIMULATE, "{" TRAP ", 'strategy': 'mcts:0'}"), 400, "strategy", "from 1 to");
    expect_problem(try_to_ask(EK_TASK_SOLVE, "{" TRAP ", 'strategy': 'mcts'}"), 400, "strategy", "no exact answer");
}

Test(report, a_player_who_never_or_always_slips_is_best_or_random) {
    const char *request = "{'preset': 'box', 'strategy': '%s', 'games': 2000, 'seed': 1}";
    for (ek_task task = EK_TASK_SIMULATE; task <= EK_TASK_SOLVE; task++) {
        expect_same(ask(task, request, "best:100"), ask(task, request, "best"));
        expect_same(ask(task, request, "best:0"), ask(task, request, "random"));
    }
}

Test(report, a_simulation_warns_of_a_forced_win) {
    const ek_value *report = ask(EK_TASK_SIMULATE, "{'game': 'five-colours', 'games': 1000, 'seed': 1}");
    cr_expect_str_eq(text_at(report, "verdict/warning/forced_win"), "second");
    expect_says(text_at(report, "verdict/summary"), "the second player has a forced win");
}

Test(report, a_fault_past_the_cap_on_turns_does_not_stop_a_simulation) {
    const ek_value *report =
        ask(EK_TASK_SIMULATE,
            "{'script': 'sides = {`a`} function setup() return {n = 0} end function "
            "turn(state) state.n = state.n + 1 assert(state.n < 50) end', 'max_turns': 10, 'games': 100}");
    cr_expect_eq(number_at(report, "outcomes/unfinished/count"), 100);
}
