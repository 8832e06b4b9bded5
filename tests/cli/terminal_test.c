/* The program as a person sees it. */
#include <signal.h>

#include "cli/running.h"
#include "engine/rules.h"

CLI_SUITE(terminal);

/* Without colour, and with each run of spaces as one. */
static const char *shown(const char *arguments) {
    run finished = on_terminal(100, formatted("NO_COLOR=1 evenkeel %s", arguments));
    ASSERT_EXIT(finished, 0);
    char *text = (char *)formatted("%s", finished.output), *end = text;
    for (const char *at = text; *at != '\0'; at++)
        if (at[0] != ' ' || at[1] != ' ') *end++ = *at;
    *end = '\0';
    return text;
}

Test(terminal, an_exact_report_has_the_verdict_bars_and_histograms) {
    const char *text = shown("solve");
    ASSERT_CONTAINS(text, "UNFAIR The fishers win 59.4%");
    ASSERT_CONTAINS(text, "\n fish 40.5656% ████████████████▎\n fishers 59.4344% ███████████████████████▊\n");
    ASSERT_CONTAINS(text, "\n turns 26.30 8.510 6 26 38 –\n");
    ASSERT_CONTAINS(text, "\n 4 34.7% ████████████████████████████████████████\n");
    ASSERT_CONTAINS(text, "\n 10 20 30 40 50\n");
    ASSERT_LACKS(text, "interval");
}

Test(terminal, a_simulation_shows_its_seed_and_the_intervals_of_its_json) {
    reply json = json_of(in_pipe("evenkeel simulate games=1000 seed=5 confidence=0.9"));
    const char *text = shown("simulate games=1000 seed=5 confidence=0.9");
    ASSERT_CONTAINS(text, "1,000 games, seed 5\n");
    ASSERT_CONTAINS(text, "Outcome Chance 90% interval\n");
    ASSERT_CONTAINS(text, formatted("fish %.1f%% %.1f–%.1f%%", 100 * number_at(json, "outcomes.fish.probability"),
                                    100 * number_at(json, "outcomes.fish.interval.0"),
                                    100 * number_at(json, "outcomes.fish.interval.1")));
}

Test(terminal, what_is_merely_unlikely_is_not_shown_as_impossible) {
    write_file(scratch_path("rare.lua"), "sides = { 'a', 'b' } function setup() return {} end\n"
                                         "function turn() return sides[spin { 1, 999999999 }] end");
    const char *text = shown("solve rare.lua");
    ASSERT_CONTAINS(text, "a <0.0001%");
    ASSERT_CONTAINS(text, "b >99.9999%");
}

Test(terminal, a_field_that_had_no_effect_is_named) {
    ASSERT_CONTAINS(shown("solve board_length=3 games=5"), "Had no effect here: games.");
}

Test(terminal, a_sweep_has_a_line_for_each_row_and_for_each_error) {
    const char *text = shown("sweep vary.fishers=2,6 require.edge.max=1 2>/dev/null; true");
    ASSERT_CONTAINS(text, "\n 2 40.6% 59.4% █");
    ASSERT_CONTAINS(text, "▒ 18.9% unfair met 26.30\n 6 With 6 fishers");
    ASSERT_CONTAINS(text, "Every figure is exact.");
}

Test(terminal, a_tune_sets_its_candidates_beside_the_game_as_it_is) {
    const char *text = shown("tune vary.caught_roll=nothing");
    ASSERT_CONTAINS(text, "\n as it is 40.6% 59.4%");
    ASSERT_CONTAINS(text, "\n 1 caught_roll=nothing 49.6% 50.4%");
}

Test(terminal, cases_are_drawn_as_a_matrix) {
    const char *text = shown("sweep across.board_length=3,4 across.tie=fish,draw tolerance=1");
    ASSERT_CONTAINS(text, "\n board_length \\ tie fish draw\n 3 ");
    ASSERT_CONTAINS(text, "\n board_length=4 tie=draw ");
    text = shown("tune vary.caught_roll=nothing across.board_length=11");
    ASSERT_CONTAINS(text, "\n Case As it is 1\n board_length=11 !40.6% 49.6%\n");
}

Test(terminal, every_task_shows_its_warnings) {
    write_file(scratch_path("map.lua"),
               "rules = { map = { a = 1, b = 2 } } sides = { 'a', 'b' } function setup() return {} end\n"
               "function turn() return sides[roll(2)] end");
    const char *commands[] = {"simulate games=10", "solve", "sweep vary.strategy=random", "tune", "replay",
                              "profile games=10"};
    for (size_t i = 0; i < EK_COUNT(commands); i++)
        ASSERT_CONTAINS(shown(formatted("%s map.lua map.a=5", commands[i])), "\nWarning: map.a replaced");
}

Test(terminal, groups_an_equilibrium_and_a_training_are_drawn) {
    ASSERT_CONTAINS(shown("solve board_length=11 by=outcome"), "\n fishers 59.4% ");
    const char *text = shown("solve game=kuhn-poker strategy=best maximise=chips explain=true");
    ASSERT_CONTAINS(text, "The mean of chips is proven to lie from -0.05");
    ASSERT_CONTAINS(text, "\n 33.3% With card 1, first ");
    ASSERT_CONTAINS(shown("simulate game=pig goal=5 strategy=learned:200 games=10"),
                    "Training\n Games Against random\n 0 ");
}

Test(terminal, options_and_a_tournament_are_drawn_as_tables) {
    const char *text = shown("impact game=pig goal=10 options=roll");
    ASSERT_CONTAINS(text, "\n roll 38.9 0.0 1.234 100% 79.3% essential\n");
    ASSERT_CONTAINS(shown("tournament game=pig goal=10 strategies=random,best"),
                    "\n 1 best 50.0% 73.9% 100%\n 2 random 26.1% 50.0% 0%\n");
}

Test(terminal, a_river_is_drawn_move_by_move) {
    const char *text = shown("replay board_length=3 colours=5 fish_start=1,3,3 seed=1");
    ASSERT_CONTAINS(text, "\n start ► ● ~ 2 │\n");
    ASSERT_LACKS(text, "length=3 boat=");
}

Test(terminal, a_board_is_drawn_with_its_top_rank_first) {
    const char *command =
        "replay game=five-colours width=2 height=2 colours=2 borders=no 'opening=a1 red,b1 blue,a2 blue,b2 red'";
    ASSERT_CONTAINS(shown(command), "\n 2 │B R │\n 1 │R B │\n ────\n a b\n");
    ASSERT_CONTAINS(on_terminal(100, formatted("evenkeel %s", command)).output, "\033[38;5;16;48;5;196mR ");
}

Test(terminal, an_explained_replay_draws_the_chances_and_marks_the_swing) {
    write_file(scratch_path("toss.lua"),
               "sides = { 'a', 'b' } function setup() return { n = 0 } end\n"
               "function turn(s) s.n = s.n + 1 if s.n == 2 then return sides[roll(2)] end end");
    const char *text = shown("replay toss.lua explain=true seed=1");
    ASSERT_CONTAINS(text, "\n start 50.0% 50.0% n=0\n 1 50.0% 50.0% ");
    ASSERT_CONTAINS(text, "a: chance to win (exact)\n");
    ASSERT_CONTAINS(text, "\n 50% ┤⠤⠤⠤⠤⠤⠤⠤⠤");
    ASSERT_CONTAINS(text, "─▲\n 0 1 2\n");
    ASSERT_CONTAINS(text, "▲ Turn 2 swung the game most");
}

Test(terminal, a_profile_has_the_ladder_and_the_drama) {
    const char *text = shown("profile preset=box games=100");
    ASSERT_CONTAINS(text, "Skill of fish: +0.2 points over random\n");
    ASSERT_CONTAINS(text, "\n best 36.3872% █");
    ASSERT_CONTAINS(text, "Drama, from exact chances in 100 games\n");
}

Test(terminal, a_profile_for_points_gives_its_gain_in_those) {
    const char *text = shown("profile game=five-dice preset=chance maximise=points games=50");
    ASSERT_CONTAINS(text, "points over random\n");
    ASSERT_CONTAINS(text, "a gain of 5.83");
    ASSERT_CONTAINS(text, "\n best 23.33");
}

Test(terminal, a_symmetry_check_names_the_pairing) {
    ASSERT_CONTAINS(shown("symmetry game=five-colours"), "\n second half_turn red↔green blue↔yellow win\n");
}

Test(terminal, a_games_page_has_each_rule) {
    ASSERT_CONTAINS(shown("games"), "\n five-colours ");
    ASSERT_CONTAINS(shown("games fish-race"), "\n tie = fish (fish, fishers, draw)\n");
}

Test(terminal, a_format_that_is_asked_for_is_kept) {
    cr_expect_eq(number_at(json_of(on_terminal(80, "evenkeel simulate games=5 format=json")), "games"), 5);
    cr_expect_str_eq(text_at(json_of(on_terminal(80, "evenkeel games format=json")), "games.0.name"), "fish-race");
}

Test(terminal, colour_is_on_unless_it_is_turned_off) {
    ASSERT_CONTAINS(on_terminal(80, "evenkeel simulate games=5000 seed=1").output, "\033[1;31mUNFAIR\033[0m");
    ASSERT_LACKS(on_terminal(80, "NO_COLOR=1 evenkeel simulate games=5").output, "\033");
    ASSERT_LACKS(on_terminal(80, "TERM=dumb evenkeel simulate games=5").output, "\033");
}

Test(terminal, a_failure_is_a_sentence_without_json) {
    run failed = on_terminal(100, "NO_COLOR=1 evenkeel simulate games=0");
    cr_expect_str_eq(failed.output, "evenkeel: games must be a whole number from 1 to 1,000,000,000,000, not \"0\".\n");
}

Test(terminal, nothing_is_wider_than_the_terminal) {
    const char *commands[] = {
        "simulate games=2000 board_length=200 precision=0.1 target=fair",
        "sweep board_length=3 vary.tie=fish,draw vary.fishers=2,6 vary.preset=box",
        "tune board_length=3 vary.colours=[[\\\"a-very-long-name-for-a-colour\\\",\\\"b\\\",\\\"c\\\"]]",
        "sweep across.board_length=3,4 across.tie=fish,fishers,draw",
        "replay board_length=30 colours=12 seed=1",
        "replay board_length=3 explain=true seed=1",
        "replay game=five-colours width=70 height=2 seed=1",
        "replay game=pig goal=10 seed=1",
        "symmetry game=five-colours width=2 height=2",
        "profile preset=box board_length=3 games=100",
        "games fish-race",
        "sweep --help"};
    const unsigned widths[] = {24, 47, 80};
    for (size_t i = 0; i < EK_COUNT(commands) * EK_COUNT(widths); i++) {
        unsigned width = widths[i % EK_COUNT(widths)];
        run finished = on_terminal(width, formatted("NO_COLOR=1 evenkeel %s", commands[i / EK_COUNT(widths)]));
        ASSERT_EXIT(finished, 0);
        cr_expect_leq(widest_line(finished.output), width, "Over %u columns:\n%.3000s", width, finished.output);
    }
}

Test(terminal, wide_characters_keep_the_columns_in_line) {
    write_file(scratch_path("wide.lua"), "sides = { '赤赤赤赤', 'abcdefgh' } function setup() return {} end\n"
                                         "function turn() return sides[roll(2)] end");
    const char *text = on_terminal(100, "NO_COLOR=1 evenkeel solve wide.lua").output;
    ASSERT_CONTAINS(text, "\n  赤赤赤赤  50.0000%");
    ASSERT_CONTAINS(text, "\n  abcdefgh  50.0000%");
}

Test(terminal, a_users_escape_codes_stay_text) {
    write_file(scratch_path("loud.lua"),
               "rules = { motto = 'x' } sides = { 'a' } function setup() return { s = rules.motto } end\n"
               "function turn() say(rules.motto) return 'a' end");
    write_file(scratch_path("loud.json"), "{\"motto\": \"\\u001b[2J\\r\\u009b\\u202e\"}");
    const char *text = shown("replay loud.lua loud.json");
    ASSERT_CONTAINS(text, "motto=\\x1b[2J\\x0d\\x9b\\u202e");
    cr_expect(strpbrk(text, "\033\r") == NULL && strstr(text, "\xc2\x9b") == NULL);
    ASSERT_LACKS(in_pipe("evenkeel simulate loud.json \"$(printf '\\033[2J=1')\" --script loud.lua").errors, "\033");
}

Test(terminal, ctrl_c_stops_long_work_and_clears_its_progress_bar) {
    run stopped = interrupted("export NO_COLOR=1; exec evenkeel simulate games=1e12 --workers 1", " games, ");
    ASSERT_EXIT(stopped, 128 + SIGINT);
    ASSERT_CONTAINS(stopped.output, "───   0%  ");
    ASSERT_CONTAINS(stopped.output, "\r\033[K\nInterrupted: these are partial figures");
    ASSERT_CONTAINS(stopped.output, "UNFAIR  The fishers win 59.");
    ASSERT_CONTAINS(stopped.output, "evenkeel: Cancelled.\n");
}

Test(terminal, ctrl_c_puts_nothing_in_a_file) {
    run stopped = interrupted("exec evenkeel simulate games=1e12 --workers 1 > partial.json", " games, ");
    ASSERT_EXIT(stopped, 128 + SIGINT);
    cr_expect_str_empty(in_pipe("cat partial.json").output);
}
