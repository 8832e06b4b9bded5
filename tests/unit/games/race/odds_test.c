/* Simulated races against exact answers. */
#include <criterion/criterion.h>
#include <math.h>

#include "plain_odds.h"

TestSuite(race_odds, .timeout = 120);

static double mean_of(const ek_measure_tally *measure) { return (double)measure->sum / (double)measure->count; }

static double error_of_mean(const ek_measure_tally *measure) {
    double games = (double)measure->count;
    return sqrt(((double)measure->sum_of_squares / games - mean_of(measure) * mean_of(measure)) / games);
}

static const struct {
    race_rules rules;
    double outcomes[RACE_OUTCOME_COUNT], turns;
} known[] = {
    {{0}, {0.405655722, 0.594344278, 0}, 26.300639},
    {{.tie = "draw"}, {0.223163764, 0.594344278, 0.182491958}, 26.300639},
    {{.tie = "fishers"}, {0.223163764, 0.776836236, 0}, 26.300639},
    {{.caught_roll = "nothing"}, {0.496174140, 0.503825860, 0}, 28.726078},
    {{.start = 7}, {0.635403351, 0.364596649, 0}, 27.555132},
    {{.length = 13}, {0.408152462, 0.591847538, 0}, 31.395796},
    {{.length = 31}, {0.421855632, 0.578144368, 0}, 79.180427},
    {{.length = 15, .colours = 8}, {0.335867586, 0.664132414, 0}, 48.131386},
    {{.safe_roll = "any_fish", .tie = "draw"}, {0.361685466, 0.517869848, 0.120444686}, 24.653949},
    {{.safe_roll = "any_fish", .tie = "draw", .strategy = "back"}, {0.357020602, 0.529470000, 0.113509398}, 24.815938},
    {{.safe_roll = "any_fish", .tie = "draw", .strategy = "front"}, {0.363872344, 0.505475097, 0.130652560}, 24.474915},
};

static void expect_known_answer(size_t row, ek_tally tally) {
    const char *rules = describe_rules(&known[row].rules);
    const ek_measure_tally *turns = ek_tally_find(&tally, EK_TURNS);
    cr_expect_lt(misfit(tally.outcomes, known[row].outcomes, RACE_OUTCOME_COUNT), MAX_MISFIT, "%s", rules);
    cr_expect_float_eq(mean_of(turns), known[row].turns, MAX_MISFIT * error_of_mean(turns), "%s", rules);
    ek_tally_free(&tally);
}

Test(race_odds, the_kernel_gives_the_known_answers) {
    for (size_t row = 0; row < EK_COUNT(known); row++) {
        ek_block block = {.seed = row, .games = 2000000, .max_turns = NO_CAP, .simd = true};
        expect_known_answer(row, play_by_kernel(&known[row].rules, NULL, block));
    }
}

Test(race_odds, the_instance_gives_the_known_answers) {
    for (size_t row = 0; row < EK_COUNT(known); row++) {
        ek_block block = {.seed = row, .games = 20000, .max_turns = NO_CAP};
        expect_known_answer(row, play_by_instance(&known[row].rules, block));
    }
}

Test(race_odds, the_default_race_has_the_known_catches) {
    static const double chances[] = {0.088491954, 0.134671810, 0.182491958, 0.247110308, 0.347233970};
    ek_block block = {.seed = 1, .games = 10000000, .max_turns = NO_CAP, .simd = true};
    ek_tally tally = play_by_kernel(&(race_rules){0}, NULL, block);
    uint64_t counts[EK_COUNT(chances)];
    for (int caught = 0; caught <= 4; caught++) {
        counts[caught] = games_with(&tally, "caught", caught);
        cr_expect_eq(games_with(&tally, "saved", 4 - caught), counts[caught]);
    }
    cr_expect_lt(misfit(counts, chances, EK_COUNT(chances)), MAX_MISFIT);
    ek_tally_free(&tally);
}

static race_rules small_rules(ek_random *random) {
    race_rules rules = random_rules(random, 12, 8);
    while (plain_positions(&rules) > 20000) rules = random_rules(random, 12, 8);
    return rules;
}

static double misfit_and_free(ek_tally tally, const plain_odds *odds) {
    double score = misfit_with_odds(&tally, odds);
    ek_tally_free(&tally);
    return score;
}

Test(race_odds, the_kernel_and_the_instance_match_a_plain_calculation) {
    ek_random random = ek_random_stream(1, EK_STREAM_DICE, 0);
    for (uint64_t seed = 0; seed < 120; seed++) {
        race_rules rules = small_rules(&random);
        plain_odds odds = find_plain_odds(&rules);
        ek_block block = {.seed = seed, .games = 200000, .max_turns = PLAIN_TURNS, .simd = true};
        cr_expect_lt(misfit_and_free(play_by_kernel(&rules, NULL, block), &odds), MAX_MISFIT, "%s",
                     describe_rules(&rules));
        block.games = 3000;
        cr_expect_lt(misfit_and_free(play_by_instance(&rules, block), &odds), MAX_MISFIT, "%s", describe_rules(&rules));
    }
}

Test(race_odds, the_scalar_backend_matches_a_plain_calculation) {
    ek_random random = ek_random_stream(2, EK_STREAM_DICE, 0);
    for (uint64_t seed = 0; seed < 30; seed++) {
        race_rules rules = small_rules(&random);
        rules.safe_roll = "nothing";
        plain_odds odds = find_plain_odds(&rules);
        ek_block block = {.seed = seed, .games = 20000, .max_turns = PLAIN_TURNS};
        cr_expect_lt(misfit_and_free(play_by_kernel(&rules, &race_scalar_backend, block), &odds), MAX_MISFIT, "%s",
                     describe_rules(&rules));
    }
}

Test(race_odds, the_comparison_tells_one_strategy_from_another) {
    race_rules rules = {.length = 4, .safe_roll = "any_fish", .starts = {2, 3, 4, 4}, .strategy = "front"};
    plain_odds odds = find_plain_odds(&rules);
    rules.strategy = "random";
    ek_block block = {.games = 200000, .max_turns = PLAIN_TURNS, .simd = true};
    cr_expect_gt(misfit_and_free(play_by_kernel(&rules, NULL, block), &odds), 2 * MAX_MISFIT);
}

static void expect_kernel_like_instance(const race_rules *rules, uint64_t games) {
    ek_block block = {.seed = 3, .games = games, .max_turns = NO_CAP, .simd = true};
    ek_tally instance = play_by_instance(rules, block), kernel = play_by_kernel(rules, NULL, block);
    static const char *const measures[] = {EK_TURNS, "caught"};
    for (size_t i = 0; i < EK_COUNT(measures); i++) {
        const ek_measure_tally *slow = ek_tally_find(&instance, measures[i]),
                               *fast = ek_tally_find(&kernel, measures[i]);
        double error = hypot(error_of_mean(slow), error_of_mean(fast));
        cr_expect_leq(fabs(mean_of(slow) - mean_of(fast)), MAX_MISFIT * error, "%s", describe_rules(rules));
    }
    ek_tally_free(&instance);
    ek_tally_free(&kernel);
}

Test(race_odds, random_choices_among_many_fish_match_the_instance) {
    for (unsigned colours = 9; colours <= 64; colours += 11) {
        expect_kernel_like_instance(&(race_rules){.length = 5, .colours = colours, .start = 4, .safe_roll = "any_fish"},
                                    2000);
    }
}

Test(race_odds, the_largest_race_matches_the_instance) {
    expect_kernel_like_instance(&(race_rules){.length = 1000, .colours = 64, .fishers = 2, .caught_roll = "nothing"},
                                150);
}

/* One fish, one strip, two faces: each game is a coin toss, so blocks are binomial unless their streams are related. */
Test(race_odds, neighbouring_seeds_and_blocks_are_independent) {
    enum { BLOCKS = 2000, GAMES = 1024 };
    race_rules toss = {.length = 1, .colours = 2, .fishers = 1};
    for (int by_seed = 0; by_seed <= 1; by_seed++) {
        double squares = 0, products = 0, previous = 0;
        for (uint64_t i = 0; i < BLOCKS; i++) {
            ek_block block = {by_seed ? i : 0, by_seed ? 0 : i * GAMES, GAMES, NO_CAP, true};
            ek_tally tally = play_by_kernel(&toss, NULL, block);
            double score = ((double)tally.outcomes[RACE_FISH_WIN] - GAMES / 2.0) / sqrt(GAMES / 4.0);
            squares += score * score;
            products += score * previous;
            previous = score;
            ek_tally_free(&tally);
        }
        cr_expect_float_eq(squares / BLOCKS, 1, MAX_MISFIT * sqrt(2.0 / BLOCKS));
        cr_expect_float_eq(products / BLOCKS, 0, MAX_MISFIT * sqrt(1.0 / BLOCKS));
    }
}
