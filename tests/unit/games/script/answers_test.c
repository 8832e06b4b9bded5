/* Scripts against known figures, through the state graph and through direct play. */
#include <math.h>
#include <string.h>

#include "fixture.h"
#include "games/race/race.h"

TestSuite(answers, .timeout = 120);

static const double nine_places = 1e-9, six_places = 1e-6;

typedef struct {
    ek_figures figures;   /* without names and points */
    double turns, points; /* means */
    ek_error error;
} solved;

static solved solve_with(const ek_setup *setup, const ek_lineup *lineup) {
    solved answer = {.turns = NAN};
    ek_arena arena = {0};
    ek_chain *chain =
        ek_chain_build(setup, lineup, &(ek_chain_options){.uses = EK_CHAIN_SOLVE}, &plain_budget, &answer.error);
    if (chain != NULL) ek_chain_solve(chain, EK_SOLVE_QUANTILES, &arena, &answer.figures, &plain_budget, &answer.error);
    for (size_t i = 0; i < answer.figures.measure_count; i++) {
        if (strcmp(answer.figures.measures[i].name, EK_TURNS) == 0) answer.turns = answer.figures.measures[i].mean;
        if (strcmp(answer.figures.measures[i].name, "points") == 0) answer.points = answer.figures.measures[i].mean;
    }
    ek_chain_free(chain);
    ek_arena_free(&arena);
    return answer;
}

/* Closes the setup. */
static solved solve(ek_setup *setup, const char *strategy) {
    ek_lineup lineup = lineup_of(setup, strategy);
    solved answer = solve_with(setup, &lineup);
    close_script(setup);
    cr_assert_eq(answer.error.code, EK_OK, "%s", answer.error.detail);
    return answer;
}

static double first_wins(const char *source, const char *strategy) {
    return solve(open_script(source, NULL), strategy).figures.outcomes[0];
}

/* Direct play. Closes the setup; the caller frees the tally. */
static ek_tally simulate(ek_setup *setup, uint64_t games, uint64_t max_turns) {
    ek_tally tally = {0};
    ek_error error;
    ek_block block = {.seed = 1, .games = games, .max_turns = max_turns};
    const ek_lineup random = {0};
    cr_assert(
        ek_match_play_block(&(ek_players){.setup = setup, .lineup = &random}, &block, &tally, &plain_budget, &error),
        "%s", error.detail);
    close_script(setup);
    return tally;
}

static void expect_share(uint64_t count, uint64_t games, double probability) {
    double deviation = sqrt(probability * (1 - probability) / (double)games);
    cr_expect_float_eq((double)count / (double)games, probability, 4 * deviation + 1e-12);
}

Test(answers, first_orchard) {
    cr_expect_float_eq(solve(open_bundled("first-orchard", NULL), "best").figures.outcomes[0], 0.631357307,
                       nine_places);
    solved random = solve(open_bundled("first-orchard", NULL), NULL);
    cr_expect_float_eq(random.figures.outcomes[0], 0.596632016, nine_places);
    cr_expect_float_eq(random.turns, 21.558013, six_places);
}

Test(answers, chutes_and_ladders) {
    cr_expect_float_eq(solve(open_bundled("chutes-and-ladders", "players = 1"), NULL).turns, 39.225122, six_places);
    solved two = solve(open_bundled("chutes-and-ladders", NULL), NULL);
    cr_expect_float_eq(two.figures.outcomes[0], 0.507911594, nine_places);
    cr_expect_float_eq(two.turns, 52.154002, six_places);
}

Test(answers, hi_ho_cherry_o) {
    cr_expect_float_eq(solve(open_bundled("hi-ho-cherry-o", "players = 1"), NULL).turns, 15.801979, six_places);
}

Test(answers, craps) {
    solved craps = solve(open_bundled("craps", NULL), NULL);
    cr_expect_float_eq(craps.figures.outcomes[0], 244.0 / 495, nine_places);
    cr_expect_float_eq(craps.turns, 557.0 / 165, nine_places);
}

Test(answers, shut_the_box) {
    cr_expect_float_eq(solve(open_bundled("shut-the-box", NULL), "best").figures.outcomes[0], 0.071431622, nine_places);
}

enum { PIG_GOAL = 20 };

/* Value iteration on the chance of the player who is about to roll, by their score, the other's, and the pot. */
static double plain_pig(void) {
    static double chance[PIG_GOAL][PIG_GOAL][PIG_GOAL];
    for (int round = 0; round < 100; round++)
        for (int mine = PIG_GOAL - 1; mine >= 0; mine--)
            for (int theirs = PIG_GOAL - 1; theirs >= 0; theirs--)
                for (int pot = PIG_GOAL - 1 - mine; pot >= 0; pot--) {
                    double sum = 1 - chance[theirs][mine][0];
                    for (int grown = pot + 2; grown <= pot + 6; grown++)
                        sum += mine + grown >= PIG_GOAL
                                   ? 1
                                   : fmax(chance[mine][theirs][grown], 1 - chance[theirs][mine + grown][0]);
                    chance[mine][theirs][pot] = sum / 6;
                }
    return chance[0][0][0];
}

Test(answers, pig_under_best_play_by_both) {
    cr_expect_float_eq(solve(open_bundled("pig", "goal = 20"), "best").figures.outcomes[0], plain_pig(), nine_places);
}

static void expect_race_as_built_in(const char *rules, const char *strategy) {
    ek_setup *scripted = open_bundled("fish-race-script", rules);
    ek_arena arena = {0};
    ek_error error;
    ek_value *given = ek_put_copy(&arena, NULL, NULL, scripted->rules);
    if (ek_integer(ek_get(given, "fish_start"), 0) == 0) ek_remove(given, "fish_start");
    ek_setup *built_in = ek_setup_open(&ek_race_game, given, &plain_budget, &error);
    cr_assert_not_null(built_in, "%s", error.detail);
    ek_lineup lineup = lineup_of(built_in, strategy);
    solved wanted = solve_with(built_in, &lineup), got = solve(scripted, strategy);
    for (size_t outcome = 0; outcome < built_in->outcome_count; outcome++)
        cr_expect_float_eq(got.figures.outcomes[outcome], wanted.figures.outcomes[outcome], nine_places, "%s", rules);
    cr_expect_float_eq(got.turns, wanted.turns, six_places, "%s", rules);
    ek_setup_free(built_in);
    ek_arena_free(&arena);
}

Test(answers, the_scripted_race_equals_the_built_in_one) {
    expect_race_as_built_in("", NULL);
    expect_race_as_built_in("caught_roll = 'nothing', fish_start = 7", NULL);
    expect_race_as_built_in("board_length = 6, colours = 8, fishers = 3, tie = 'fishers'", NULL);
    expect_race_as_built_in("board_length = 1, colours = 2, fishers = 1", NULL);
    static const char *const strategies[] = {"random", "front", "back", "best"};
    for (size_t i = 0; i < EK_COUNT(strategies); i++)
        expect_race_as_built_in("safe_roll = 'any_fish', tie = 'draw'", strategies[i]);
}

static double most_points(const char *rules) {
    ek_setup *setup = open_bundled("five-dice", rules);
    ek_lineup lineup = lineup_of(setup, "best");
    lineup.objective.measure = "points";
    solved answer = solve_with(setup, &lineup);
    close_script(setup);
    cr_assert_eq(answer.error.code, EK_OK, "%s", answer.error.detail);
    return answer.points;
}

/* The last figure, which takes both bonuses and a joker, is from a plain recursion over the open boxes. */
Test(answers, five_dice) {
    cr_expect_float_eq(most_points("boxes = {'chance'}"), 70.0 / 3, nine_places);
    cr_expect_float_eq(most_points("boxes = {'sixes', 'five_alike', 'short_run'}, upper_goal = 18"), 65.831728368,
                       six_places);
}

Test(answers, handfuls_have_the_chances_of_their_dice_and_cards) {
    cr_expect_float_eq(first_wins(TURN("return dice(3, 6)[2] >= 5 and 'a' or 'b'"), NULL), 7.0 / 27, nine_places);
    cr_expect_float_eq(first_wins(TURN("return dice(2, {'x', 'y', 'x'})[2] == 'x' and 'a' or 'b'"), NULL), 4.0 / 9,
                       nine_places);
    cr_expect_float_eq(first_wins(TURN("return dice_sum(3, 6) == 10 and 'a' or 'b'"), NULL), 27.0 / 216, nine_places);
    cr_expect_float_eq(first_wins(TURN("return dice_sum(4, {-1, 0, 1}) == 0 and 'a' or 'b'"), NULL), 19.0 / 81,
                       nine_places);
    cr_expect_float_eq(first_wins(TURN("return deal({ace = 4, rest = 48}, 2).ace == 2 and 'a' or 'b'"), NULL),
                       1.0 / 221, nine_places);
    cr_expect_float_eq(first_wins(TURN("return table.concat(shuffle{1, 2, 3, 4}) == '3142' and 'a' or 'b'"), NULL),
                       1.0 / 24, nine_places);
}

Test(answers, direct_play_agrees_with_the_graph) {
    enum { GAMES = 2000 };
    static const char *const small[][2] = {
        {"first-orchard"},
        {"chutes-and-ladders", "squares = 30"},
        {"hi-ho-cherry-o"},
        {"pig", "goal = 12"},
        {"craps"},
        {"shut-the-box"},
        {"fish-race-script"},
    };
    for (size_t i = 0; i < EK_COUNT(small); i++) {
        const char *name = small[i][0], *rules = small[i][1];
        ek_tally tally = simulate(open_bundled(name, rules), GAMES, 10000);
        expect_share(tally.outcomes[0], GAMES, solve(open_bundled(name, rules), NULL).figures.outcomes[0]);
        ek_tally_free(&tally);
    }
}

Test(answers, a_game_that_ends_very_slowly_is_still_exact) {
    const char *source = SCRIPT("", "{on = false}", "s.on = not s.on return ({false, 'a', 'b'})[spin{1e6, 1, 3}]");
    ek_setup *setup = open_script(source, NULL);
    solved answer = solve(setup, NULL);
    cr_expect_float_eq(answer.figures.outcomes[0], 0.25, nine_places);
    cr_expect_float_eq(answer.turns, 250001, 1e-3);
}

Test(answers, best_ends_the_game_where_waiting_is_as_good) {
    solved answer =
        solve(open_script(TURN("if choose('a', {'wait', 'end'}) == 'end' then return 'draw' end"), NULL), "best");
    cr_expect_float_eq(answer.figures.outcomes[2], 1, nine_places);
}

Test(answers, both_sides_may_choose_within_one_turn_after_a_roll) {
    const char *source = TURN("local die = roll(3) local offer = choose('a', {1, 2}) "
                              "return choose('b', {offer, 3}) == die and 'b' or 'a'");
    cr_expect_float_eq(first_wins(source, "best"), 2.0 / 3, nine_places);
}

Test(answers, nobody_may_play_best_in_a_game_with_secrets) {
    ek_setup *setup = open_script(SCRIPT("hidden = true", "{}", "return choose('a', sides)"), NULL);
    ek_lineup lineup;
    ek_error error;
    cr_expect_not(ek_lineup_resolve(setup, &(ek_value){.kind = EK_TEXT, .text = "best"}, "strategy", &lineup, &error));
    cr_expect_eq(ek_error_http_status(error.code), 422);
    close_script(setup);
}

Test(answers, endless_play_is_unfinished_and_no_draw) {
    const char *source = SCRIPT("", "{stuck = roll(4) == 1}", "if not s.stuck then return 'a' end");
    solved answer = solve(open_script(source, NULL), NULL);
    cr_expect_float_eq(answer.figures.unfinished, 0.25, nine_places);
    ek_tally tally = simulate(open_script(source, NULL), 1000, 20);
    expect_share(tally.unfinished, 1000, 0.25);
    cr_expect_eq(tally.outcomes[2], 0);
    ek_tally_free(&tally);
}

Test(answers, a_die_that_rolls_again_without_bound_is_not_cut_off) {
    const char *source =
        TURN("local sixes = 0 while roll(6) == 6 do sixes = sixes + 1 end return sides[sixes % 2 + 1]");
    ek_setup *setup = open_script(source, NULL);
    cr_expect_eq(solve_with(setup, &(ek_lineup){0}).error.code, EK_BEYOND_LIMIT);
    ek_tally tally = simulate(setup, 10000, 1);
    expect_share(tally.outcomes[0], 10000, 6.0 / 7);
    ek_tally_free(&tally);
}

Test(answers, zero_and_huge_weights_count_as_they_are) {
    cr_expect_float_eq(first_wins(TURN("return ({'draw', 'a', 'b'})[spin{0, 1 << 60, 3 << 60}]"), NULL), 0.25,
                       nine_places);
    cr_expect_float_eq(first_wins(TURN("assert(spin{0, 1, 0} == 2) return take{a = 3, b = 1, c = 0}"), NULL), 0.75,
                       nine_places);
}

Test(answers, a_game_may_end_on_its_first_turn_with_a_negative_measure) {
    ek_tally tally = simulate(open_script(TURN("return 'b', {debt = -2^31}"), NULL), 3, 10);
    cr_expect_eq(ek_tally_find(&tally, "debt")->max, -2147483648);
    cr_expect_eq(ek_tally_find(&tally, EK_TURNS)->max, 1);
    ek_tally_free(&tally);
}

Test(answers, each_who_shares_a_win_has_an_equal_chance) {
    solved answer =
        solve(open_script(SCRIPT("sides = {'a', 'b', 'c', 'd'}", "{}", "return {'d', 'a', 'c'}"), NULL), NULL);
    const double wanted[] = {1.0 / 3, 0, 1.0 / 3, 1.0 / 3};
    for (size_t side = 0; side < 4; side++)
        cr_expect_float_eq(answer.figures.outcomes[side], wanted[side], nine_places);
}
