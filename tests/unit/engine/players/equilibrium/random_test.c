/* The solver against a linear program, on seeded random games. */
#include "fixture.h"
#include "random_games.h"

TestSuite(random_games, .timeout = 120, .fini = forget_answer);

static void check_games(uint64_t seed, int games, int depth, problem asked, const double slips[2]) {
    static random_game game;
    ek_random random = ek_random_stream(seed, EK_STREAM_DICE, 0);
    ek_bytes source = {0};
    for (int i = 0; i < games; i++) {
        make_random_game(&random, depth, &game);
        source.size = 0;
        write_random_game(&game, &source);
        asked.source = ek_bytes_text(&source);
        asked.maximise = i % 2 ? "points" : NULL;
        double value = value_by_linear_program(&game, (game_aim){i % 2, {slips[0], slips[1]}});
        if (slips[0] < 1 && slips[1] < 1) {
            expect_value(asked, value);
        } else {
            const answer *found = solve(asked);
            cr_expect_float_eq(i % 2 ? mean_of(found, "points") : edge_of(found), value, 1e-9, "%s", asked.source);
        }
        if (i < 4) expect_play_agrees(solve(asked), 1000);
    }
    ek_bytes_free(&source);
}

Test(random_games, small_equilibria_have_the_linear_programs_value) {
    check_games(1, 120, 6, (problem){.precision = 1e-9}, (double[]){0, 0});
}

Test(random_games, larger_equilibria_have_the_linear_programs_value) {
    check_games(2, 24, 10, (problem){.precision = 1e-5}, (double[]){0, 0});
}

Test(random_games, so_do_those_of_sides_that_slip) {
    check_games(3, 30, 6, (problem){.strategies = {"best:70", "best:90"}, .precision = 1e-7}, (double[]){0.3, 0.1});
}

Test(random_games, a_best_response_has_the_linear_programs_value) {
    check_games(4, 30, 8, (problem){.strategies = {"best", "random"}}, (double[]){0, 1});
    check_games(5, 30, 8, (problem){.strategies = {"random", "best"}}, (double[]){1, 0});
}
