#include <stdio.h>

#include "engine/players/learned/features/encoder.h"
#include "engine/players/learned/features/keys.h"
#include "engine/players/learned/training/survey.h"
#include "table.h"

TestSuite(features, .timeout = 120);

/* A digest of the opening as each side would see it, for a game in which the lot decides who has what. */
static uint64_t opening_as_seen_by(table *t, const learned_schema *schema, uint64_t seed, size_t side) {
    ek_error error;
    ek_ending ending;
    ek_flat flat = {0};
    static const ek_lineup at_random;
    ek_match *match = ek_match_new(&(ek_players){.setup = t->setup, .lineup = &at_random}, 100, &test_budget, &error);
    cr_assert_eq(ek_match_begin(match, seed, &ending, &error), EK_STEP_PLAYING);
    cr_assert(t->game->view(ek_match_instance(match), side, &flat, &error));
    learned_encoder *encoder = calloc(1, sizeof *encoder);
    cr_assert(learned_encoder_open(encoder, schema));
    learned_encoder_start(encoder, side);
    uint64_t digest = learned_encode_view(encoder, flat.nodes);
    learned_encoder_free(encoder);
    free(encoder);
    ek_flat_free(&flat);
    ek_match_free(match);
    return digest;
}

static uint64_t seed_whose_first_roll_is(uint64_t result) {
    for (uint64_t seed = 0;; seed++) {
        ek_random dice = ek_random_stream(seed, EK_STREAM_DICE, 0);
        if (ek_random_below(&dice, 2) == result) return seed;
    }
}

/* Whether the opening that red's lot gives looks to red as blue's does to blue. `give` hands side `who` something. */
static bool is_turned(const char *state, const char *give) {
    char script[1000];
    snprintf(script, sizeof script,
             "sides = {`red`, `blue`} local function give(s, who) %s end "
             "function setup() local s = %s s.n, s.mover = 0, roll(2) give(s, s.mover) return s end "
             "function turn(s) choose(sides[s.mover], {1, 2}) s.n = s.n + 1 give(s, s.mover) s.mover = 3 - s.mover "
             "if s.n == 5 then return `draw` end end",
             give, state);
    table t;
    open_table(&t, script, 1);
    ek_error error;
    learned_schema *schema = learned_survey(&t.request, 1, &test_budget, &error);
    cr_assert_not_null(schema, "%s", error.detail);
    uint64_t reds = seed_whose_first_roll_is(0), own = opening_as_seen_by(&t, schema, reds, 0);
    cr_expect_neq(own, opening_as_seen_by(&t, schema, reds, 1));
    bool alike = own == opening_as_seen_by(&t, schema, seed_whose_first_roll_is(1), 1);
    learned_schema_free(schema);
    close_table(&t);
    return alike;
}

Test(features, the_state_is_turned_to_the_movers_seat_however_it_is_written) {
    cr_expect(is_turned("{gold = {0, 0}}", "s.gold[who] = s.gold[who] + 1"));
    cr_expect(is_turned("{red = {}, blue = {}}", "table.insert(s[sides[who]], `coin`)"));
    cr_expect(is_turned("{redGold = 0, blueGold = 0}", "local key = sides[who] .. `Gold` s[key] = s[key] + 1"));
    cr_expect(is_turned("{gold1 = 0, gold2 = 0}", "local key = `gold` .. who s[key] = s[key] + 1"));
    cr_expect(is_turned("{board = {}}", "s.board[s.n + 1] = who == 1 and `X` or `O`"));
    cr_expect(is_turned("{board = {0, 0, 0, 0, 0, 0}}", "s.board[s.n + 1] = 3 - 2 * who"));
    cr_expect(is_turned("{}", "s.holder = sides[who]"));
}

Test(features, a_pair_that_belongs_to_no_side_is_still_read_as_it_is) {
    cr_expect_not(is_turned("{at = {0, 0}}", "s.at = s.n == 0 and {who - 1, 2 - who} or {roll(6), roll(6)}"));
}

static learned_key key_of(const char *text) {
    const char *const sides[] = {"p1", "p10", "red"};
    return learned_read_key(&(ek_symbol){.length = strlen(text), .text = text}, sides, 3);
}

Test(features, a_key_names_a_side_only_as_a_whole_word) {
    cr_expect(key_of("p10_hand").names_side && key_of("p10_hand").number == 2);
    cr_expect_eq(key_of("p10_hand").family, key_of("RED_hand").family);
    cr_expect_neq(key_of("red_hand").family, key_of("red_deck").family);
    cr_expect(!key_of("hundred").names_side && !key_of("redraws").names_side && !key_of("p12").names_side);
    cr_expect(key_of("3,14").family == key_of("10,2").family && key_of("3,14").number == 0);
}

Test(features, the_dictionary_keeps_its_numbers_as_it_grows) {
    learned_dictionary dictionary;
    cr_assert(learned_dictionary_open(&dictionary));
    size_t wrong = 0;
    for (uint32_t i = 1; i <= 5000; i++) wrong += learned_dictionary_add(&dictionary, learned_name(7, i)) != i;
    for (uint32_t i = 1; i <= 10000; i++)
        wrong += learned_dictionary_find(&dictionary, learned_name(7, i)) != (i <= 5000 ? i : 0);
    cr_expect_eq(wrong, 0);
    learned_dictionary_free(&dictionary);
}
