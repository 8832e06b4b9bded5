#include "fixture.h"

#include <criterion/criterion.h>
#include <string.h>

#include "games/colours/colours.h"

const char *const full_board_rules[4] = {"first_loses", "second_loses", "draw", "last_mover_wins"};
const char *const outcome_names[3] = {"first", "second", "draw"};
ek_budget budget;
ek_error error;
ek_arena arena;

typedef struct holding {
    struct holding *next;
    ek_setup *setup;
    ek_tally *tally;
} holding;

static holding *holdings;

static void hold(ek_setup *setup, ek_tally *tally) {
    holding *held = ek_arena_alloc(&arena, 1, sizeof *held);
    *held = (holding){holdings, setup, tally};
    holdings = held;
}

void tidy_up(void) {
    for (; holdings != NULL; holdings = holdings->next) {
        ek_setup_free(holdings->setup);
        if (holdings->tally != NULL) ek_tally_free(holdings->tally);
    }
    ek_arena_free(&arena);
}

__attribute__((constructor)) static void set_limits(void) { budget.limits = ek_direct_limits; }

rules with_defaults(rules given) {
    if (given.width == 0) given.width = 8;
    if (given.height == 0) given.height = 8;
    if (given.colours == 0) given.colours = 4;
    if (given.full_board == NULL) given.full_board = full_board_rules[0];
    if (given.opening == NULL) given.opening = "";
    return given;
}

const char *describe(rules given) {
    given = with_defaults(given);
    return ek_arena_format(&arena, "width=%d height=%d colours=%d borders=%s full_board=%s opening=%s", given.width,
                           given.height, given.colours, given.no_borders ? "false" : "true", given.full_board,
                           given.opening);
}

const ek_setup *try_open(rules given) {
    given = with_defaults(given);
    ek_value *values = ek_put_object(&arena, NULL, NULL);
    ek_put_integer(&arena, values, "width", given.width);
    ek_put_integer(&arena, values, "height", given.height);
    ek_put_integer(&arena, values, "colours", given.colours);
    ek_put_boolean(&arena, values, "borders", !given.no_borders);
    ek_put_text(&arena, values, "full_board", given.full_board);
    ek_value *opening = ek_put_list(&arena, values, "opening");
    for (const char *move = given.opening; *move != '\0';) {
        size_t length = strcspn(move, ",");
        ek_put_text(&arena, opening, NULL, ek_arena_text_n(&arena, move, length));
        move += length + (move[length] == ',');
    }
    ek_setup *setup = ek_setup_open(&ek_colours_game, values, &budget, &error);
    hold(setup, NULL);
    return setup;
}

const ek_setup *open_rules(rules given) {
    const ek_setup *setup = try_open(given);
    if (setup == NULL) cr_assert_fail("%s: %s", describe(given), error.detail);
    return setup;
}

const ek_lineup *lineup_of(const ek_setup *setup, const char *first, const char *second) {
    ek_value *choice = ek_put_object(&arena, NULL, NULL);
    ek_put_text(&arena, choice, "first", first);
    ek_put_text(&arena, choice, "second", second);
    ek_lineup *lineup = ek_arena_alloc(&arena, 1, sizeof *lineup);
    if (!ek_lineup_resolve(setup, choice, "strategy", lineup, &error)) cr_assert_fail("%s", error.detail);
    return lineup;
}

static ek_tally *new_tally(void) {
    ek_tally *tally = ek_arena_alloc(&arena, 1, sizeof *tally);
    hold(NULL, tally);
    return tally;
}

const ek_tally *play_live(const ek_setup *setup, const ek_lineup *lineup, uint64_t games, uint64_t max_turns) {
    ek_preparation *prepared = ek_prepare(&(ek_policy_request){.setup = setup, .lineup = lineup}, &budget, &error);
    if (prepared == NULL) return NULL;
    cr_assert_null(ek_preparation_chain(prepared));
    ek_players players = {.setup = setup, .lineup = lineup, .prepared = prepared};
    ek_tally *tally = new_tally();
    ek_block block = {.seed = 1, .games = games, .max_turns = max_turns};
    bool played = ek_match_play_block(&players, &block, tally, &budget, &error);
    ek_preparation_free(prepared);
    return played ? tally : NULL;
}

const ek_tally *play_in_kernel(const ek_setup *setup, const ek_lineup *lineup, uint64_t games, uint64_t max_turns) {
    cr_assert_gt(setup->game->kernel->block_games(setup, lineup, max_turns), 0);
    ek_tally *tally = new_tally();
    ek_block block = {.seed = 1, .games = games, .max_turns = max_turns};
    return setup->game->kernel->play(setup, lineup, &block, tally, &budget, &error) ? tally : NULL;
}

double share(const ek_tally *tally, size_t outcome) {
    cr_assert_not_null(tally, "%s", error.detail);
    return (double)tally->outcomes[outcome] / (double)ek_tally_games(tally);
}

double mean(const ek_tally *tally, const char *measure) {
    const ek_measure_tally *found = ek_tally_find(tally, measure);
    cr_assert_not_null(found, "no measure %s", measure);
    return (double)found->sum / (double)found->count;
}

const ek_value *prove_best(const ek_setup *setup, ek_proof_method method, bool explain) {
    ek_proof proof;
    ek_proof_options options = {method, explain};
    bool proven = ek_prove(setup, lineup_of(setup, "best", "best"), options, &arena, &proof, &budget, &error);
    return proven ? proof.details : NULL;
}

const char *text_at(const ek_value *object, const char *name) { return ek_text(ek_get(object, name), "(none)"); }
