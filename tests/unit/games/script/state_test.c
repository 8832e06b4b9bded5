#include <string.h>

#include "fixture.h"

TestSuite(state, .timeout = 120);

static ek_answer first_answer(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    (void)oracle, (void)stream, (void)faces;
    return 0;
}

static ek_answer last_answer(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    (void)oracle, (void)stream;
    return (ek_answer)faces - 1;
}

static ek_answer stop(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    (void)oracle, (void)stream, (void)faces;
    return EK_STOP;
}

/* `setup` makes one state after rolling 1, and the other after rolling 2, each on a table of its own. */
static bool encode_alike(const char *source) {
    ek_setup *setup = open_script(source, NULL);
    const ek_game *game = setup->game;
    ek_oracle oracles[] = {{.roll = first_answer}, {.roll = last_answer}};
    ek_instance *tables[2];
    ek_bytes saved[2] = {0};
    ek_ending ending;
    ek_error error;
    for (size_t i = 0; i < 2; i++) {
        tables[i] = game->open_instance(setup, &(ek_lineup){0}, &plain_budget, &error);
        cr_assert_eq(game->begin(tables[i], &oracles[i], &ending, &error), EK_STEP_PLAYING, "%s", error.detail);
        cr_assert(game->save(tables[i], &saved[i], &error));
    }
    bool alike = saved[0].size == saved[1].size && memcmp(saved[0].data, saved[1].data, saved[0].size) == 0;
    for (size_t i = 0; i < 2; i++) {
        game->close_instance(tables[i]);
        ek_bytes_free(&saved[i]);
    }
    close_script(setup);
    return alike;
}

#define EITHER(top, one, other) SCRIPT(top, "roll(2) == 1 and " one " or " other, "")
#define FILLED                                                                                                         \
    "local function filled(from, to, step) local t = {} "                                                              \
    "for i = from, to, step do t[i], t['k' .. i] = i, {i} end return t end"

Test(state, equal_states_give_equal_bytes) {
    cr_expect(encode_alike(EITHER("", "{x = 1, y = 2, 5, 6}", "{[2] = 6, y = 2.0, [1] = 5, x = 1}")));
    cr_expect(encode_alike(EITHER("", "{'word'}", "{'wo' .. 'rd'}")));
    cr_expect(encode_alike(EITHER(FILLED, "filled(-5, 300, 1)", "filled(300, -5, -1)")));
    cr_expect(encode_alike(EITHER("local t = {p = {}, q = {}, r = {}}", "{t.q}", "{t.q}")));
}

Test(state, different_states_give_different_bytes) {
    cr_expect_not(encode_alike(EITHER("", "{1}", "{'1'}")));
    cr_expect_not(encode_alike(EITHER("", "{[1] = 1}", "{['1'] = 1}")));
    cr_expect_not(encode_alike(EITHER("", "{x = false}", "{}")));
    cr_expect_not(encode_alike(EITHER("", "{{1}, 2}", "{{1, 2}}")));
    cr_expect_not(encode_alike(EITHER("", "{1, nil, 3}", "{1, 3}")));
    cr_expect_not(encode_alike(EITHER("local t = {{}, {}}", "{t[1]}", "{t[2]}")));
}

Test(state, every_kind_of_value_survives_a_load) {
    expect_outcome(SCRIPT("",
                          "{math.mininteger, math.maxinteger, -9, -8, 119, 120, [0] = '', [false] = 'a\\0\\255', "
                          "[math.mininteger] = ('x'):rep(300), deep = {{true}}}",
                          "assert(s[1] == math.mininteger and s[2] == math.maxinteger and s[3] == -9 and s[4] == -8) "
                          "assert(s[5] == 119 and s[6] == 120 and s[0] == '' and s[false] == 'a\\0\\255') "
                          "return #s[math.mininteger] == 300 and s.deep[1][1] and 'a'"),
                   "a");
}

Test(state, a_whole_float_becomes_an_integer_between_turns) {
    expect_outcome(SCRIPT("", "{n = 8 / 2}", "return tostring(s.n) == '4' and 'a' or 'b'"), "a");
}

Test(state, a_constant_table_in_the_state_keeps_its_identity) {
    expect_outcome(SCRIPT("local cards = {{cost = 1}, {cost = 2}}", "{held = cards[2], again = cards[2]}",
                          "return s.held == cards[2] and s.again.cost == 2 and 'a' or 'b'"),
                   "a");
}

Test(state, what_is_no_state_is_refused_with_its_path) {
    expect_fault(TURN("s.pot = {1, 1 / 2}"), 3, "after turn, state.pot[2] is 0.5");
    expect_fault(TURN("s.x = 0 / 0 return 'a'"), 3, "state.x is");
    expect_fault(TURN("s.f = roll"), 3, "state.f is a function");
    expect_fault(TURN("s[0.5] = 1"), 3, "a fraction as a key");
    expect_fault(TURN("s[{}] = 1"), 3, "a table or a function as a key");
    expect_fault(TURN("s.me = s"), 3, "state.me is a table that the state already holds");
    expect_fault(TURN("s.p = {} s.q = s.p"), 3, "state.q is a table that the state already holds");
    expect_fault(TURN("for i = 1, 99 do s[i] = {} end s[100] = s[1]"), 3, "state[100] is a table that");
    expect_fault(SCRIPT("", "{n = 1.5}", ""), 2, "after setup, state.n is 1.5");
    expect_fault(SCRIPT("", "7", ""), 2, "setup must return");
}

Test(state, tables_may_be_32_deep) {
    expect_outcome(TURN("if s[1] then return 'a' end for i = 2, 32 do s[1] = {s[1]} end"), "a");
    expect_fault(TURN("for i = 2, 33 do s[1] = {s[1]} end"), 3, "more than 32 deep");
}

/* The graph loads each state over whatever the last branch left, and `n` says what all the rest must hold. */
Test(state, loading_over_another_state_leaves_none_of_it) {
    ek_setup *setup = open_script(
        SCRIPT("local fixed = {} local kinds = {1, -1000, 1000, true, false, 'a', 'x1', 'x2', fixed, 0, 0, 0} "
               "local function value(n) return n == 10 and {} or n == 11 and {1} or n == 12 and {2} or kinds[n] end "
               "local function same(v, n) if n < 10 then return v == kinds[n] end return v[1] == value(n)[1] end",
               "{1, n = 1, p = {q = 1}}",
               "assert(same(s[1], s.n) and same(s.p[s.n == 2 and 'r' or 'q'], s.n) and not (s.p.q and s.p.r)) "
               "s.n = roll(12) s[1], s.p = value(s.n), {[s.n == 2 and 'r' or 'q'] = value(s.n)}"),
        NULL);
    ek_error error;
    ek_chain *chain =
        ek_chain_build(setup, &(ek_lineup){0}, &(ek_chain_options){.uses = EK_CHAIN_PLAY}, &plain_budget, &error);
    cr_expect_not_null(chain, "%s", error.detail);
    ek_chain_free(chain);
    close_script(setup);
}

Test(state, a_stopped_turn_leaves_nothing_behind) {
    ek_setup *setup = open_script(
        SCRIPT("local busy = false", "{}", "assert(not busy) busy = true roll(2) busy = false return 'a'"), NULL);
    const ek_game *game = setup->game;
    ek_oracle stopping = {.roll = stop}, playing = {.roll = first_answer};
    ek_ending ending;
    ek_error error = {0};
    ek_instance *table = game->open_instance(setup, &(ek_lineup){0}, &plain_budget, &error);
    game->begin(table, &playing, &ending, &error);
    cr_expect_eq(game->turn(table, &stopping, &ending, &error), EK_STEP_STOPPED);
    cr_expect_eq(error.code, EK_OK);
    game->begin(table, &playing, &ending, &error);
    cr_expect_eq(game->turn(table, &playing, &ending, &error), EK_STEP_ENDED, "%s", error.detail);
    game->close_instance(table);
    close_script(setup);
}
