#include <math.h>

#include "ask.h"

TestSuite(profile, .timeout = 300, .fini = forget_replies);

#define BEST_OF_THREE                                                                                                  \
    "'script': 'sides = {`a`, `b`} function setup() return {a = 0, b = 0} end function turn(state) "                   \
    "local side = sides[roll(2)] state[side] = state[side] + 1 if state[side] == 2 then return side end end'"

/* Twenty turns that mean nothing, then a toss. */
#define LONG_WAIT                                                                                                      \
    "'script': 'sides = {`a`, `b`} function setup() return {n = 0} end function turn(state) "                          \
    "state.n = state.n + 1 if state.n == 20 then return sides[roll(2)] end end'"

/* Option n wins n times in 4. `secret` goes first in the script. */
#define PICK_A_DIE(secret)                                                                                             \
    "'script': '" secret " sides = {`a`, `b`} function setup() return {} end function turn() "                         \
    "return roll(4) <= choose(`a`, {1, 2, 3}) and `a` or `b` end "                                                     \
    "strategies = {low = function() return 1 end, high = function() return 3 end}'"

static void expect_within_interval(const ek_value *measure, double truth) {
    cr_expect(number_at(measure, "interval/0") <= truth && truth <= number_at(measure, "interval/1"), "%g in %s", truth,
              json_of(measure));
}

Test(profile, in_the_box_race_the_dice_decide) {
    const ek_value *reply = ask(EK_TASK_PROFILE, "{'preset': 'box', 'games': 1000}");
    expect_says(text_at(reply, "summary"),
                "Perfect choices gain the fish 0.2 points over random ones, so the dice decide.");
    cr_expect_eq(count_at(reply, "skill"), 1);
    cr_expect_lt(number_at(reply, "skill/fish/ladder/0/probability"), 0.36);
    cr_expect_float_eq(number_at(reply, "skill/fish/ladder/1/probability"), 0.361685466, 1e-9);
    cr_expect_float_eq(number_at(reply, "skill/fish/ladder/2/probability"), 0.363872344, 1e-9);
}

Test(profile, the_default_race_has_no_decisions) {
    const ek_value *reply = ask(EK_TASK_PROFILE, "{'games': 1000}");
    cr_expect(number_at(reply, "decisions") == 0 && count_at(reply, "skill") == 0);
    expect_says(text_at(reply, "summary"), "no choices");
}

Test(profile, first_orchards_gain_is_the_known_one) {
    const ek_value *skill = at(ask(EK_TASK_PROFILE, "{'game': 'first-orchard', 'games': 10}"), "skill");
    cr_expect_float_eq(number_at(ek_first(skill), "gain"), 0.034725291, 1e-9);
}

Test(profile, the_best_of_three_has_its_known_drama_by_either_method) {
    const char *requests[] = {"'games': 100000", "'method': 'simulation', 'games': 100"};
    for (size_t i = 0; i < EK_COUNT(requests); i++) {
        const ek_value *drama =
            at(ask(EK_TASK_PROFILE, "{" BEST_OF_THREE ", %s, 'seed': 1, 'confidence': 0.99}", requests[i]), "drama");
        cr_expect_str_eq(text_at(drama, "chances"), i == 0 ? "exact" : "estimated");
        expect_within_interval(at(drama, "comeback"), 0.25);
        expect_within_interval(at(drama, "lead_changes"), 0.25);
        cr_expect_eq(number_at(drama, "lead_changes/mean"), number_at(drama, "comeback/mean"));
        cr_expect_eq(number_at(drama, "decided_at/mean"), 1);
    }
}

Test(profile, noise_is_not_counted_as_lead_changes) {
    const ek_value *drama =
        at(ask(EK_TASK_PROFILE, "{" LONG_WAIT ", 'method': 'simulation', 'games': 12, 'seed': 1}"), "drama");
    cr_expect_eq(number_at(drama, "lead_changes/mean"), 0);
    cr_expect_eq(number_at(drama, "comeback/mean"), 0);
}

/* The plain version of the drama measures, from a replay's chances. */
typedef struct {
    double lead_changes, comeback, decided_at, wins;
} sums;

static void add_replay(sums *total, const ek_value *replay) {
    const char *winner = text_at(replay, "outcome"), *favourite = NULL;
    const ek_value *chances = at(replay, "start_chances"), *move = ek_first(at(replay, "moves"));
    double start = ek_number(ek_get(chances, winner), NAN), lowest = 1, last_below = -1, turn = 0;
    for (;; turn++, chances = ek_get(move, "chances"), move = move->next) {
        double lead = number_at(chances, "fish") - number_at(chances, "fishers");
        const char *leader = fabs(lead) < 1e-9 ? favourite : lead > 0 ? "fish" : "fishers";
        total->lead_changes += favourite != NULL && strcmp(leader, favourite) != 0;
        favourite = leader;
        lowest = fmin(lowest, ek_number(ek_get(chances, winner), 1));
        if (ek_number(ek_get(chances, winner), 1) < 0.9) last_below = turn;
        if (move == NULL) break;
    }
    if (isnan(start)) return;
    total->wins++;
    total->comeback += lowest <= start / 2;
    total->decided_at += (last_below + 1) / turn;
}

#define SMALL_BOX "'preset': 'box', 'board_length': 5, 'strategy': 'best:80'"

Test(profile, the_drama_agrees_with_replays_whose_chances_keep_their_mean) {
    enum { REPLAYS = 1200, TURNS = 12 };
    sums total = {0};
    double drift[TURNS] = {0}, squares[TURNS] = {0};
    for (int seed = 0; seed < REPLAYS; seed++) {
        const ek_value *replay = ask(EK_TASK_REPLAY, "{" SMALL_BOX ", 'explain': true, 'seed': %d}", seed);
        add_replay(&total, replay);
        double before = number_at(replay, "start_chances/fish");
        for (size_t turn = 0; turn < TURNS && turn < count_at(replay, "moves"); turn++) {
            double change = number_at(ek_at(at(replay, "moves"), turn), "chances/fish") - before;
            drift[turn] += change;
            squares[turn] += change * change;
            before += change;
        }
        forget_replies();
    }
    for (size_t turn = 0; turn < TURNS; turn++) cr_expect_lt(fabs(drift[turn]), 3.5 * sqrt(squares[turn]));
    const ek_value *drama = at(ask(EK_TASK_PROFILE, "{" SMALL_BOX ", 'seed': 1}"), "drama");
    cr_expect_float_eq(total.lead_changes / REPLAYS, number_at(drama, "lead_changes/mean"), 0.11);
    cr_expect_float_eq(total.comeback / total.wins, number_at(drama, "comeback/mean"), 0.04);
    cr_expect_float_eq(total.decided_at / total.wins, number_at(drama, "decided_at/mean"), 0.025);
    cr_expect_float_eq(total.wins / REPLAYS, number_at(drama, "comeback/share"), 0.04);
}

Test(profile, estimates_agree_with_the_exact_profile) {
    const ek_value *exact = ask(EK_TASK_PROFILE, "{'preset': 'box', 'board_length': 5, 'seed': 1}");
    const ek_value *rough = ask(EK_TASK_PROFILE, "{'preset': 'box', 'board_length': 5, 'seed': 1, 'games': 120, "
                                                 "'method': 'simulation', 'confidence': 0.99}");
    EK_EACH (measure, at(exact, "drama")) {
        if (measure->kind == EK_OBJECT)
            expect_within_interval(ek_get(at(rough, "drama"), measure->name), number_at(measure, "mean"));
    }
    cr_expect(number_at(rough, "decisions_interval/0") <= number_at(exact, "decisions") &&
              number_at(exact, "decisions") <= number_at(rough, "decisions_interval/1"));
    expect_says(text_at(rough, "summary"), "estimated");
}

Test(profile, estimated_chances_in_a_replay_are_within_their_margin) {
    const char *request = "{" SMALL_BOX ", 'explain': true, 'seed': 3, 'confidence': 0.9999, 'method': '%s'}";
    const ek_value *exact = ask(EK_TASK_REPLAY, request, "auto"), *rough = ask(EK_TASK_REPLAY, request, "simulation");
    cr_expect_str_eq(text_at(rough, "chances_method"), "estimated");
    cr_assert_eq(count_at(exact, "moves"), count_at(rough, "moves"));
    for (size_t i = 0; i < count_at(exact, "moves"); i++)
        cr_expect_float_eq(number_at(ek_at(at(rough, "moves"), i), "chances/fish"),
                           number_at(ek_at(at(exact, "moves"), i), "chances/fish"), number_at(rough, "chances_margin"));
}

Test(profile, the_turning_point_is_the_largest_swing) {
    const ek_value *replay = ask(EK_TASK_REPLAY, "{" LONG_WAIT ", 'explain': true, 'seed': 1}");
    cr_expect_eq(number_at(replay, "turning_point/turn"), 20);
    cr_expect_str_eq(text_at(replay, "turning_point/side"), text_at(replay, "outcome"));
    cr_expect(number_at(replay, "turning_point/from") == 0.5 && number_at(replay, "turning_point/to") == 1);
}

Test(profile, a_hidden_games_ladder_has_random_and_its_own_strategies) {
    const ek_value *skill = at(ask(EK_TASK_PROFILE, "{" PICK_A_DIE("hidden = true") "}"), "skill/a");
    cr_expect_str_eq(json_of(at(skill, "ladder")), "[{\"strategy\":\"random\",\"probability\":0.5},"
                                                   "{\"strategy\":\"low\",\"probability\":0.25},"
                                                   "{\"strategy\":\"high\",\"probability\":0.75}]");
    cr_expect_float_eq(number_at(skill, "gain"), 0.25, 1e-12);
}

Test(profile, without_a_solve_the_ladder_has_own_strategies_searches_and_learned) {
    const ek_value *reply =
        ask(EK_TASK_PROFILE, "{" PICK_A_DIE("") ", 'method': 'simulation', 'games': 200, 'seed': 1}");
    const ek_value *skill = at(reply, "skill/a");
    cr_expect_str_eq(text_at(skill, "ladder/2/strategy"), "high");
    cr_expect_str_eq(text_at(skill, "ladder/4/strategy"), "mcts");
    cr_expect_str_eq(text_at(skill, "ladder/5/strategy"), "learned:2000");
    expect_within_interval(at(skill, "ladder/5"), 0.75);
    cr_expect(number_at(skill, "gain_interval/0") > 0.1 && number_at(skill, "gain_interval/0") < 0.25);
    cr_expect_gt(number_at(skill, "gain_interval/1"), 0.25);
    cr_expect(ek_is_true(at(skill, "gain_is_lower_bound")));
}

Test(profile, five_colours_is_searched_and_not_learned) {
    const ek_value *ladder =
        at(ask(EK_TASK_PROFILE, "{'game': 'five-colours', 'games': 10, 'seed': 1}"), "skill/first/ladder");
    cr_assert_eq(ladder->count, 4);
    cr_expect(strncmp(text_at(ladder, "3/strategy"), "mcts", 4) == 0);
}

Test(profile, learned_is_on_the_ladder_of_a_game_with_views) {
    const ek_value *skill =
        at(ask(EK_TASK_PROFILE,
               "{" PICK_A_DIE("function view() return {} end") ", 'method': 'simulation', 'games': 50, 'seed': 1}"),
           "skill/a");
    cr_expect_eq(count_at(skill, "ladder"), 4);
    cr_expect_str_eq(text_at(skill, "ladder/3/strategy"), "learned:500");
}

/* A fair walk to 6 steps either way, in which the chance to win is (at + 6) / 12. */
#define TUG_OF_WAR                                                                                                     \
    "'script': 'sides = {`a`, `b`} function setup() return {at = 0} end function turn(s) s.at = s.at + 2 * roll(2) - " \
    "3 "                                                                                                               \
    "if s.at == 6 then return `a` elseif s.at == -6 then return `b` end end'"

Test(profile, drama_by_learned_chances_covers_the_exact_drama) {
    const ek_value *exact = at(ask(EK_TASK_PROFILE, "{" TUG_OF_WAR ", 'seed': 1}"), "drama");
    const ek_value *learned =
        at(ask(EK_TASK_PROFILE, "{" TUG_OF_WAR ", 'method': 'simulation', 'games': 400, 'seed': 1}"), "drama");
    cr_expect_eq(number_at(learned, "games"), 400);
    cr_expect(number_at(learned, "calibration/error") < 0.06 && number_at(learned, "calibration/typical_miss") < 0.04);
    EK_EACH (measure, exact) {
        if (measure->kind == EK_OBJECT)
            expect_within_interval(ek_get(learned, measure->name), number_at(measure, "mean"));
    }
}

Test(profile, a_replay_of_learned_play_is_explained_by_learned_chances) {
    const ek_value *replay =
        ask(EK_TASK_REPLAY, "{" PICK_A_DIE("") ", 'strategy': 'learned:1000', 'explain': true, 'seed': 1}");
    cr_expect_float_eq(number_at(replay, "start_chances/a"), 0.75, number_at(replay, "chances_margin"));
    cr_expect_lt(number_at(replay, "chances_margin"), 0.06);
    cr_expect_not_null(at(replay, "calibration"));
}

Test(profile, a_rung_that_sees_secrets_is_warned_of) {
    const ek_value *reply = ask(EK_TASK_PROFILE, "{" PICK_A_DIE("hidden = true") "}");
    cr_expect_str_eq(text_at(reply, "warnings/0/code"), "sees-secrets");
    cr_expect_null(at(ask(EK_TASK_PROFILE, "{" PICK_A_DIE("hidden = false") "}"), "warnings"));
}

Test(profile, under_an_objective_skill_is_in_its_measure) {
    const char *request = "{'script': 'sides = {`a`} function setup() return {} end function turn() "
                          "return `a`, {cost = choose(`a`, {1, 2, 6}) + roll(3)} end', 'minimise': 'cost', "
                          "'method': '%s', 'games': 100, 'seed': 1}";
    const ek_value *exact = ask(EK_TASK_PROFILE, request, "auto");
    cr_expect_float_eq(number_at(exact, "skill/a/ladder/2/mean"), 3, 1e-9);
    expect_says(text_at(exact, "summary"), "2.00 in cost over random ones, so skill decides");
    const ek_value *rough = at(ask(EK_TASK_PROFILE, request, "simulation"), "skill/a");
    cr_expect(number_at(rough, "gain_interval/0") > 1 && number_at(rough, "gain_interval/0") < 2 &&
              number_at(rough, "gain_interval/1") > 2);
}

Test(profile, only_a_roll_that_is_made_lets_the_dice_decide) {
    const char *request = "{'script': 'sides = {`a`} function setup() return {} end "
                          "function turn(s) if %s then roll(2) end return `a` end', 'games': 10}";
    expect_says(text_at(ask(EK_TASK_PROFILE, request, "true"), "summary"), "no choices, so the dice decide.");
    expect_says(text_at(ask(EK_TASK_PROFILE, request, "s.never"), "summary"), "no choices.");
}

Test(profile, a_game_that_never_ends_or_that_nobody_wins_says_so) {
    const char *request = "{'script': 'sides = {`a`, `b`} function setup() return {} end function turn() %s end', "
                          "'method': '%s', 'max_turns': 200, 'games': 300, 'seed': 1}";
    const char *methods[] = {"auto", "simulation"};
    for (size_t i = 0; i < EK_COUNT(methods); i++) {
        expect_says(text_at(ask(EK_TASK_PROFILE, request, "", methods[i]), "summary"), "came to an end");
        const ek_value *drawn = ask(EK_TASK_PROFILE, request, "return `draw`", methods[i]);
        expect_says(text_at(drawn, "summary"), "had a winner");
        cr_expect_eq(at(drawn, "drama/comeback/mean")->kind, EK_NULL);
    }
    expect_says(text_at(ask(EK_TASK_PROFILE, request, "if roll(2000) == 1 then return `a` end", "auto"), "summary"),
                "rarely ends");
}

Test(profile, chances_follow_mcts_where_that_is_affordable_and_else_say_that_they_do_not) {
    const char *request = "{'game': 'five-colours', 'width': %d, 'height': 5, 'strategy': {'first': 'mcts:%d'}, "
                          "'explain': true, 'seed': 1, 'max_turns': 1}";
    const ek_value *followed = ask(EK_TASK_REPLAY, request, 5, 200);
    cr_expect_gt(number_at(followed, "start_chances/first"), 0.9);
    cr_expect_null(at(followed, "chances_assume"));
    cr_expect_str_eq(text_at(ask(EK_TASK_REPLAY, request, 50, 1000), "chances_assume"), "random");
}

Test(profile, a_cap_that_cuts_games_short_holds_for_the_ladder_too) {
    const ek_value *reply = ask(EK_TASK_PROFILE, "{'preset': 'box', 'max_turns': 15, 'games': 1000, 'seed': 1}");
    cr_expect_eq(number_at(reply, "skill/fish/ladder/0/probability"), 0);
}
