/* A state as it changes from turn to turn: each one is checked, and its bytes agree with what a replay shows. */
#include <string.h>

#include "fixture.h"

TestSuite(changes, .timeout = 120);

/* Four turns that only count, and then `change` in one turn alone. */
#define LATE(change, undo)                                                                                             \
    SCRIPT("local fixed = 1", "{n = 0, x = 1, p = {1}, q = {1, nil, 3}}",                                              \
           "s.n = s.n + 1 if s.n == 5 then " change " elseif s.n == 6 then " undo " end return s.n == 9 and 'a'")

Test(changes, a_fault_that_the_next_turn_would_mend_is_found) {
    expect_fault(LATE("s.x = 0.5", "s.x = 1"), 3, "state.x is 0.5");
    expect_fault(LATE("s.q[2] = roll", "s.q[2] = nil"), 3, "state.q[2] is a function");
    expect_fault(LATE("s.q = s.p", "s.q = {}"), 3, "already holds");
    expect_fault(LATE("s.x = nil s[0.5] = 1", "s[0.5] = nil"), 3, "a fraction as a key");
    expect_fault(LATE("fixed = 2", "fixed = 1"), 3, "\"fixed\", a local");
    expect_fault(LATE("fixed = 1.0", "fixed = 1"), 3, "\"fixed\", a local");
}

Test(changes, a_late_fault_has_the_state_at_the_start_of_its_turn) {
    played game = play_both_ways(SCRIPT("", "{n = 0}", "s.n = s.n + 1 if s.n == 5 then s.n = 0.5 end"), NULL, NULL);
    cr_expect_str_eq(game.error.state, "{n = 4}");
}

Test(changes, a_late_whole_float_becomes_an_integer) {
    expect_outcome(LATE("s.x = 8 / 2", "assert(math.type(s.x) == 'integer')"), "a");
}

Test(changes, a_global_that_is_read_without_its_guard_still_cannot_be_set) {
    expect_fault(TURN("roll = 1"), 3, "sets the global");
    expect_fault(TURN("local x x, roll = 1, 2"), 3, "sets the global");
    expect_fault(TURN("function roll() end"), 3, "sets the global");
    expect_fault(TURN("_G['ro' .. 'll'] = 1"), 3, "sets the global");
    expect_fault(TURN("_ENV['ro' .. 'll'] = 1"), 3, "sets the global");
    expect_fault(SCRIPT("rules = {n = 1}", "{}", "(function() rules = {} end)()"), 3, "sets the global");
}

static const char wanderer[] =
    SCRIPT("local fixed = {{}, {}} local keys = {1, 2, 3, 5, 0, 'x', 'y', true} "
           "local values = {0, 1, 119, -8, 2.0, true, false, 'x', 'y', 120, 1000, fixed[1], fixed[2]} "
           "local function value(kind) "
           "  if kind > 5 then return values[roll(kind > 12 and 9 or #values)] end "
           "  if kind > 2 then return kind == 3 and {} or {roll(2), roll(2)} end "
           "  if kind == 2 and roll(9) == 1 then return 't' .. roll(2) end "
           "end",
           "{{1, 2}, 2, 3, x = 1}",
           "local t, key = s, keys[roll(#keys)] "
           "if type(s[1]) == 'table' and s[1] ~= fixed[1] and s[1] ~= fixed[2] and roll(2) == 1 then t = s[1] end "
           "local moved = value(roll(30)) "
           "if roll(9) == 1 then moved, t[key], key = t[key], nil, keys[roll(#keys)] end "
           "t[key] = moved");

typedef struct {
    ek_bytes saved, shown;
} sighting;

static void look_at(ek_instance *table, sighting *seen) {
    ek_arena arena = {0};
    ek_error error;
    ek_value *holder = ek_put_object(&arena, NULL, NULL);
    seen->saved.size = seen->shown.size = 0;
    cr_assert(table->setup->game->save(table, &seen->saved, &error) &&
              table->setup->game->show_state(table, &arena, holder, "state", &error));
    ek_value_pack(holder, &seen->shown);
    ek_arena_free(&arena);
}

static bool loads_as_seen(ek_instance *table, const sighting *wanted, sighting *found) {
    ek_error error;
    if (!table->setup->game->load(table, wanted->saved.data, wanted->saved.size, &error)) return false;
    look_at(table, found);
    return found->shown.size == wanted->shown.size &&
           memcmp(found->shown.data, wanted->shown.data, found->shown.size) == 0;
}

/* Each state goes to another table, and every third turn is taken back. */
Test(changes, random_changes_are_all_saved_and_taken_back) {
    enum { TURNS = 3000, NOW = 0, BEFORE, FOUND };
    ek_setup *setup = open_script(wanderer, NULL);
    ek_lineup lineup = lineup_of(setup, NULL);
    ek_ending ending;
    ek_error error = {0};
    ek_match *match = ek_match_new(&(ek_players){.setup = setup, .lineup = &lineup}, TURNS, &plain_budget, &error);
    ek_instance *live = ek_match_instance(match),
                *other = setup->game->open_instance(setup, &lineup, &plain_budget, &error);
    sighting seen[3] = {0};
    for (uint64_t turn = 0; turn < TURNS; turn++) {
        if (turn % 50 == 0) cr_assert_eq(ek_match_begin(match, turn, &ending, &error), EK_STEP_PLAYING);
        look_at(live, &seen[BEFORE]);
        cr_assert_eq(ek_match_turn(match, &ending, &error), EK_STEP_PLAYING, "%s", error.detail);
        look_at(live, &seen[NOW]);
        cr_assert(loads_as_seen(other, &seen[NOW], &seen[FOUND]), "turn %lu was saved wrongly", turn);
        if (turn % 3 == 0) cr_assert(loads_as_seen(live, &seen[BEFORE], &seen[FOUND]), "turn %lu stayed", turn);
    }
    for (size_t i = 0; i < EK_COUNT(seen); i++) {
        ek_bytes_free(&seen[i].saved);
        ek_bytes_free(&seen[i].shown);
    }
    setup->game->close_instance(other);
    ek_match_free(match);
    close_script(setup);
}

static ek_bytes saved_after_setup(const char *source) {
    ek_setup *setup = open_script(source, NULL);
    ek_error error;
    ek_ending ending;
    ek_bytes saved = {0};
    ek_instance *instance = setup->game->open_instance(setup, &(ek_lineup){0}, &plain_budget, &error);
    cr_assert_eq(setup->game->begin(instance, &(ek_oracle){0}, &ending, &error), EK_STEP_PLAYING);
    cr_assert(setup->game->save(instance, &saved, &error));
    setup->game->close_instance(instance);
    close_script(setup);
    return saved;
}

#define FILLED(range)                                                                                                  \
    SCRIPT("local function fill(t) for i = " range " do t[i], t[-i] = {i}, i end return t end", "{fill{}, 5}",         \
           "return s[1][200][1] + s[1][-130] + s[2] == 335 and 'a'")

Test(changes, a_long_table_has_the_same_bytes_however_it_was_filled) {
    ek_bytes upwards = saved_after_setup(FILLED("1, 200")), downwards = saved_after_setup(FILLED("200, 1, -1"));
    cr_expect(upwards.size == downwards.size && memcmp(upwards.data, downwards.data, upwards.size) == 0);
    ek_bytes_free(&upwards);
    ek_bytes_free(&downwards);
    expect_outcome(FILLED("1, 200"), "a");
    expect_outcome(FILLED("200, 1, -1"), "a");
}
