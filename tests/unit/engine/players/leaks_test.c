/* Scripts that leak what a player could not see, and sound ones that look much like them. */
#include <criterion/criterion.h>
#include <string.h>

#include "engine/players/leaks/leaks.h"
#include "games/registry.h"

TestSuite(leaks, .timeout = 120);

static const ek_budget budget = {.limits = {.states = 1000000, .solve_bytes = 256 * EK_MIB}};

#define GAME(setup, turn) "sides = {'a', 'b'} function setup() " setup " end function turn(s) " turn " end "
#define TURN(turn) GAME("return {}", turn)
#define SHUFFLE "for i = #d, 2, -1 do local j = roll(i) d[i], d[j] = d[j], d[i] end "
#define GUESS(draw)                                                                                                    \
    "local high = choose('a', {'higher', 'lower'}) == 'higher' local card = " draw " "                                 \
    "if (card > s.up) ~= high then return 'b' end s.up = card if #s.deck < 3 then return 'a' end"

static void expect_codes(const char *source, const char *strategy, const char *codes) {
    ek_error error;
    const ek_game *game = ek_registry_load_script(source, strlen(source), &budget, &error);
    ek_setup *setup = game != NULL ? ek_setup_open(game, NULL, &budget, &error) : NULL;
    ek_lineup lineup;
    cr_assert(setup != NULL &&
                  ek_lineup_resolve(setup, &(ek_value){.kind = EK_TEXT, .text = strategy}, "", &lineup, &error),
              "%s", error.detail);
    ek_preparation *prepared = ek_prepare(&(ek_policy_request){.setup = setup, .lineup = &lineup}, &budget, &error);
    ek_players players = {.setup = setup, .lineup = &lineup, .prepared = prepared};
    ek_warnings warnings = {0};
    cr_assert(prepared != NULL && ek_warn_of_leaks(&players, 1000, &warnings, &budget, &error), "%s", error.detail);
    ek_bytes found = {0};
    for (const ek_warning *warning = warnings.first; warning != NULL; warning = warning->next)
        ek_bytes_add_text(&found, warning->code);
    cr_expect_str_eq(ek_bytes_text(&found), codes, "%s gives \"%s\" for %s", strategy, ek_bytes_text(&found), source);
    ek_bytes_free(&found);
    ek_warnings_free(&warnings);
    ek_preparation_free(prepared);
    ek_setup_free(setup);
    ek_game_release(game);
}

static void expect_of_skill(const char *source, const char *codes) {
    expect_codes(source, "best", codes);
    expect_codes(source, "mcts:100", codes);
    expect_codes(source, "random", "");
}

Test(leaks, a_shuffled_deck_in_the_state) {
    expect_of_skill(GAME("local d = {1, 2, 3, 4, 5} " SHUFFLE "return {deck = d, up = table.remove(d)}",
                         GUESS("table.remove(s.deck)")),
                    "sees-setup");
    expect_of_skill(
        GAME("return {boxes = shuffle{0, 0, 1}}", "return s.boxes[choose('a', {1, 2, 3})] == 1 and 'a' or 'b'"),
        "sees-setup");
    expect_of_skill(GAME("return {deck = {}, up = 3}",
                         "if #s.deck == 0 then s.deck = shuffle{1, 2, 4, 5} end " GUESS("table.remove(s.deck)")),
                    "sees-setup");
}

Test(leaks, none_where_cards_are_drawn_by_a_roll_or_a_roll_places_a_count) {
    expect_of_skill(GAME("local d = {1, 2, 3, 4, 5} " SHUFFLE "return {deck = d, up = table.remove(d)}",
                         GUESS("table.remove(s.deck, roll(#s.deck))")),
                    "");
    expect_of_skill(GAME("local s = {bag = {2, 2, 2}, hand = {0, 0, 0}} for _ = 1, 2 do local k = take(s.bag) "
                         "s.hand[k] = s.hand[k] + 1 end return s",
                         "return s.hand[choose('a', {1, 2, 3})] >= roll(2) and 'a' or 'b'"),
                    "");
    expect_of_skill(GAME("local d = {1, 2, 3, 4} return {hand = {table.remove(d, roll(4)), table.remove(d, roll(3))}}",
                         "return s.hand[choose('a', {1, 2})] >= roll(4) and 'a' or 'b'"),
                    "");
    expect_of_skill(
        GAME("return {at = {roll(3), roll(3)}}", "return s.at[choose('a', {1, 2})] >= roll(3) and 'a' or 'b'"), "");
}

Test(leaks, a_sealed_choice) {
    expect_of_skill(TURN("return choose('a', {1, 2, 3}) == choose('b', {1, 2, 3}) and 'b' or 'a'"), "sees-choice");
}

Test(leaks, none_where_the_choice_shows_or_changes_no_pick) {
    expect_of_skill(TURN("s.call = choose('a', {1, 2}) return s.call == choose('b', {1, 2}) and 'b' or 'a'"), "");
    expect_of_skill(TURN("local call = choose('a', {1, 2}) return call == choose('b', {1, 2}, call) and 'b' or 'a'"),
                    "");
    expect_of_skill(TURN("local a, b = choose('a', {1, 2}), choose('b', {0, 9}) return a + roll(2) > b and 'a' or 'b'"),
                    "");
    expect_of_skill(TURN("return choose('a', {1, 2}) == choose('b', {1, 2}) and 'b' or 'a'") "hidden = false", "");
}

Test(leaks, a_roll_in_a_local) {
    expect_of_skill(TURN("local die = roll(6) return choose('a', {1, 2, 3, 4, 5, 6}) == die and 'a' or 'b'"),
                    "sees-roll");
    expect_of_skill(
        TURN(
            "local x, y = roll(3), roll(3) s.sum = x + y return choose('a', {true, false}) == (x == y) and 'a' or 'b'"),
        "sees-roll");
    expect_of_skill(TURN("local d = dice(2, 3) return choose('a', {1, 2, 3}) == d[1] and 'a' or 'b'"), "sees-roll");
}

Test(leaks, none_where_the_roll_shows_or_does_not_matter) {
    expect_of_skill(TURN("s.die = roll(3) return choose('a', {1, 2, 3}) == s.die and 'a' or 'b'"), "");
    expect_of_skill(TURN("local die = roll(3) return choose('a', {die, 4}) == roll(4) and 'a' or 'b'"), "");
    expect_of_skill(
        TURN("local weather = roll(3) return choose('a', {1, 2}) == roll(2) and 'a' or 'b', {weather = weather}"), "");
    expect_of_skill(TURN("local die = roll(2) choose('a', {die}) return choose('a', {1, 2}) == die and 'a' or 'b'"),
                    "");
}

Test(leaks, an_own_strategy_among_secrets_without_a_view) {
#define SECRET TURN("return choose('a', {'a', 'b'})") "hidden = true strategies = {own = function() return 'a' end} "
    expect_codes(SECRET, "own", "sees-secrets");
    expect_codes(SECRET, "random", "");
    expect_codes(SECRET "function view() return {} end", "own", "");
}
