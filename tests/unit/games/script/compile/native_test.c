/* The C compiler's process, the cache of its output, and whole blocks of games. */
#include <criterion/criterion.h>
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/match.h"
#include "engine/players/registry.h"
#include "games/script/compile/native/cache.h"
#include "unit/games/script/compile/twins.h"

static const char tiny[] = "sides = {'one'} function setup() return {} end function turn(s) return 'one' end";

/* Gives the tally's bytes. */
static ek_bytes play_block(const ek_setup *setup, const ek_lineup *lineup, uint64_t games, uint64_t max_turns) {
    ek_tally *tally = calloc(1, sizeof *tally);
    ek_error error = {0};
    ek_bytes packed = {0};
    cr_assert(ek_match_play_block(&(ek_players){.setup = setup, .lineup = lineup},
                                  &(ek_block){.seed = 5, .games = games, .max_turns = max_turns}, tally, &unhurried,
                                  &error),
              "%s", error.detail);
    ek_tally_pack(tally, &packed);
    ek_tally_free(tally);
    free(tally);
    return packed;
}

static ek_compilation play_once(const ek_game *game, const ek_value *rules) {
    ek_error error = {0};
    ek_setup *setup = ek_setup_open(game, rules, &unhurried, &error);
    cr_assert_not_null(setup, "%s", error.detail);
    ek_bytes tally = play_block(setup, &(ek_lineup){0}, 1, 10);
    ek_compilation compilation = game->compilation(setup);
    ek_bytes_free(&tally);
    ek_setup_free(setup);
    return compilation;
}

/* Here compiled code draws from the streams itself. Some games are handed back, and some reach the cap on turns. */
Test(native, a_block_has_the_same_tally) {
    optimises = true;
    const ek_game *game =
        load_script("sides = {'one', 'two'} function setup() return {n = roll(3)} end "
                    "function turn(s) "
                    "  s.n = s.n + choose('one', {1, 2, 3}) + choose('two', {0, 1}) + choose('two', {0}) + spin{1, 2} "
                    "  if roll(40) == 1 then s.n = tostring(s.n) + 0 end "
                    "  if s.n > 30 then return {'one', 'two'}, {n = s.n} end "
                    "end "
                    "strategies = {own = function(s, options) return options[roll(#options)] end}");
    ek_setup *plain = open_setup_in(EK_COMPILE_OFF, game, NULL), *fast = open_setup_in(EK_COMPILE_ALWAYS, game, NULL);
    ek_lineup lineups[] = {{.sides = {{0}}}, {.sides = {{.player = &ek_own_player}}}};
    for (size_t i = 0; i < EK_COUNT(lineups); i++) {
        ek_bytes expected = play_block(plain, &lineups[i], 500, 7), found = play_block(fast, &lineups[i], 500, 7);
        cr_expect(expected.size == found.size && memcmp(expected.data, found.data, found.size) == 0);
        ek_bytes_free(&expected);
        ek_bytes_free(&found);
    }
    cr_expect(game->compilation(fast).compiled);
    ek_setup_free(plain);
    ek_setup_free(fast);
    ek_game_release(game);
}

Test(native, other_values_of_the_rules_find_the_same_code) {
    char *source = read_source("tests/bench/games/guilds.lua");
    const ek_game *game = load_script(source);
    use_compile_mode(EK_COMPILE_ALWAYS);
    for (int64_t row = 1; row <= 5; row++) {
        ek_arena arena = {0};
        ek_value *rules = ek_put_object(&arena, NULL, NULL);
        ek_put_integer(&arena, rules, "players", row);
        ek_put_integer(&arena, rules, "manors", 300 * row);
        cr_expect(play_once(game, rules).compiled);
        ek_arena_free(&arena);
    }
    cr_expect_eq(cache_count().builds, 1);
    ek_game_release(game);
    free(source);
}

static void count_lines(void *context, const char *sentence) {
    cr_expect_not_null(strstr(sentence, "Scripts play in Lua"));
    ++*(int *)context;
}

static void expect_lua_to_play(const char *command, const char *reason) {
    int lines = 0;
    ek_compile_configure((ek_compile_settings){EK_COMPILE_ALWAYS, command, count_lines, &lines});
    const char *sources[] = {tiny, "sides = {'one'} function setup() return {1} end function turn(s) end"};
    for (size_t i = 0; i < EK_COUNT(sources); i++) {
        const ek_game *game = load_script(sources[i]);
        ek_compilation compilation = play_once(game, NULL);
        cr_expect_not(compilation.compiled || compilation.pending);
        cr_expect_not_null(strstr(compilation.reason, reason), "%s", compilation.reason);
        ek_game_release(game);
    }
    ek_compile_configure((ek_compile_settings){0});
    cr_expect_eq(lines, 1);
}

Test(native, without_a_compiler_lua_plays_and_the_log_says_so_once) {
    expect_lua_to_play("no-such-cc", "no C compiler");
}
Test(native, so_too_where_the_compiler_fails) { expect_lua_to_play("false", "failed"); }
Test(native, so_too_where_its_output_is_no_library) { expect_lua_to_play("true", "could not be loaded"); }

static size_t open_files(void) {
    DIR *folder = opendir("/proc/self/fd");
    size_t count = 0;
    cr_assert_not_null(folder);
    while (readdir(folder) != NULL) count++;
    closedir(folder);
    return count;
}

Test(native, the_cache_unloads_old_code) {
    ek_compile_configure((ek_compile_settings){.mode = EK_COMPILE_ALWAYS, .command = "cc -O0"});
    size_t files = open_files();
    for (int i = 0; i < CACHE_IDLE_MODULES + 4; i++) {
        char source[200];
        snprintf(source, sizeof source, "sides = {'one'} function setup() return {%d} end function turn(s) end", i);
        const ek_game *game = load_script(source);
        cr_expect(play_once(game, NULL).compiled);
        ek_game_release(game);
    }
    /* The thread that built the last one may still hold it. */
    cr_expect_leq(cache_count().modules, CACHE_IDLE_MODULES + 1);
    cr_expect_leq(open_files(), files + CACHE_IDLE_MODULES + 1);
}

Test(native, short_work_starts_no_compiler) {
    const ek_game *game = load_script(tiny);
    use_compile_mode(EK_COMPILE_AUTO);
    ek_compilation compilation = play_once(game, NULL);
    cr_expect(compilation.pending && !compilation.compiled);
    cr_expect_eq(cache_count().builds, 0);
    ek_game_release(game);
}

Test(native, long_work_moves_to_compiled_code_by_itself) {
    const ek_game *game = load_script(tiny);
    ek_setup *setup = open_setup_in(EK_COMPILE_AUTO, game, NULL);
    for (double deadline = ek_now() + 120; !game->compilation(setup).compiled && ek_now() < deadline;) {
        ek_bytes tally = play_block(setup, &(ek_lineup){0}, 1000, 10);
        ek_bytes_free(&tally);
    }
    cr_expect(game->compilation(setup).compiled);
    ek_setup_free(setup);
    ek_game_release(game);
}

static atomic_bool cancelled;

static ek_answer cancel(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    (void)oracle, (void)stream, (void)faces;
    cancelled = true;
    return 0;
}

Test(native, a_long_turn_ends_in_a_look_at_the_budget) {
    const ek_game *game = load_script("sides = {'one'} function setup() return {} end "
                                      "function turn(s) roll(2) for i = 1, 1000000 do end end");
    ek_setup *setup = open_setup_in(EK_COMPILE_ALWAYS, game, NULL);
    ek_budget budget = {.cancelled = &cancelled};
    ek_lineup lineup = {0};
    ek_error error = {0};
    ek_ending ending;
    ek_oracle oracle = {.roll = cancel};
    ek_instance *instance = game->open_instance(setup, &lineup, &budget, &error);
    cr_assert_eq(game->begin(instance, &oracle, &ending, &error), EK_STEP_PLAYING);
    cr_expect_eq(game->turn(instance, &oracle, &ending, &error), EK_STEP_FAILED);
    cr_expect_eq(error.code, EK_CANCELLED);
    cr_expect(game->compilation(setup).compiled);
    game->close_instance(instance);
    ek_setup_free(setup);
    ek_game_release(game);
}

static ek_answer first_face(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    (void)oracle, (void)stream, (void)faces;
    return 0;
}

/* Compiled code trusts its types, so a state of other types must go to Lua, or be refused. */
Test(native, a_damaged_state_fares_as_in_lua) {
    const ek_game *game = load_script("sides = {'one'} local cards = {{cost = 1}} "
                                      "function setup() return {list = {1, 2}, card = cards[1], name = 'a' .. 1} end "
                                      "function turn(s) roll(s.list[2] + s.card.cost + #s.name) end");
    ek_setup *setups[] = {open_setup_in(EK_COMPILE_OFF, game, NULL), open_setup_in(EK_COMPILE_ALWAYS, game, NULL)};
    ek_lineup lineup = {0};
    ek_error error = {0};
    ek_ending ending;
    ek_oracle oracle = {.roll = first_face};
    ek_instance *both[2];
    ek_bytes state = {0};
    for (int i = 0; i < 2; i++) both[i] = game->open_instance(setups[i], &lineup, &unhurried, &error);
    cr_assert(game->begin(both[1], &oracle, &ending, &error) == EK_STEP_PLAYING && game->save(both[1], &state, &error));
    for (size_t damage = 0; damage < state.size * 256; damage++) {
        uint8_t *byte = &state.data[damage / 256], kept = *byte;
        *byte = (uint8_t)damage;
        int results[2];
        for (int i = 0; i < 2; i++)
            results[i] = game->load(both[i], state.data, state.size, &error)
                             ? (int)game->turn(both[i], &oracle, &ending, &error)
                             : -1;
        cr_assert_eq(results[0], results[1], "byte %zu as %u", damage / 256, *byte);
        *byte = kept;
    }
    for (int i = 0; i < 2; i++) {
        game->close_instance(both[i]);
        ek_setup_free(setups[i]);
    }
    ek_bytes_free(&state);
    ek_game_release(game);
}
