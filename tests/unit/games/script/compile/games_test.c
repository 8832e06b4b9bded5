/* Whole games, in Lua and compiled. */
#include <criterion/criterion.h>
#include <glob.h>
#include <stdlib.h>

#include "unit/games/script/compile/twins.h"

static void expect_files_alike(const char *pattern) {
    glob_t found;
    cr_assert_eq(glob(pattern, 0, NULL, &found), 0, "nothing matches %s", pattern);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *source = read_source(found.gl_pathv[i]);
        expect_compiled_alike((twin_request){.name = found.gl_pathv[i], .source = source, .games = 10});
        free(source);
    }
    globfree(&found);
}

Test(compiled_games, the_bundled_games_play_alike) { expect_files_alike("src/games/script/bundled/*.lua"); }
Test(compiled_games, the_games_of_the_tests_play_alike) { expect_files_alike("tests/games/*.lua"); }
Test(compiled_games, the_games_of_the_benchmark_play_alike) { expect_files_alike("tests/bench/games/*.lua"); }

Test(compiled_games, the_corners_of_the_language_play_alike) {
    optimises = true;
    char *source = read_source("tests/games/compile/language.lua");
    expect_compiled_alike((twin_request){.name = "language", .source = source, .games = 30});
    free(source);
}

/* The heap is emptied, the answers are dropped and the texts are forgotten many times over. */
Test(compiled_games, a_long_game_with_much_garbage_plays_alike) {
    expect_compiled_alike(
        (twin_request){.name = "garbage",
                       .games = 3,
                       .max_turns = 1500,
                       .source = "sides = {'one'} function setup() return {n = 0, names = {}} end "
                                 "function turn(s) "
                                 "  for i = 1, 30 do s.n = s.n + roll(3) s.names[i % 4] = {'name ' .. s.n} end "
                                 "  if s.n > 80000 then return 'one', {[s.names[1][1]] = 1} end "
                                 "end"});
}
