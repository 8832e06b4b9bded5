/* What every game in the registry must show of its decisions. */
#include <criterion/criterion.h>
#include <string.h>

#include "base/value/flat_forms.h"
#include "games/registry.h"

TestSuite(decisions, .timeout = 300);

enum { GAMES = 2, TURNS = 40 };

static const ek_budget budget = {.limits = {.solve_bytes = 64 * EK_MIB}};

/* Answers at random, or by the first own strategy, and writes down what it is shown. */
typedef struct {
    ek_oracle oracle;
    ek_random random;
    bool looks, plays_own;
    size_t side_count, decisions, confirmed;
    ek_flat flat;
    ek_bytes shown;
} witness;

static ek_answer roll(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    (void)stream;
    return (ek_answer)ek_random_below(&((witness *)oracle)->random, faces);
}

static ek_answer spin(ek_oracle *oracle, ek_stream stream, const uint64_t *weights, size_t count) {
    (void)stream;
    return (ek_answer)ek_random_weighted(&((witness *)oracle)->random, weights, count);
}

static int rank_of_key(const ek_flat_node *entry) {
    return entry->key_kind == EK_FLAT_BOOLEAN ? 2 : entry->key_kind == EK_FLAT_TEXT;
}

static bool key_precedes(const ek_flat_node *a, const ek_flat_node *b) {
    if (rank_of_key(a) != rank_of_key(b)) return rank_of_key(a) < rank_of_key(b);
    return a->key_kind == EK_FLAT_TEXT ? strcmp(a->key.symbol->text, b->key.symbol->text) < 0
                                       : a->key.integer < b->key.integer;
}

static bool is_well_formed(const ek_flat_node *value) {
    const ek_symbol *symbol = value->value.symbol;
    if (value->kind == EK_FLAT_TEXT && symbol->hash != ek_text_hash(symbol->text, symbol->length)) return false;
    if (value->kind != EK_FLAT_TABLE) return value->span == 0;
    int64_t entries = 0;
    const ek_flat_node *last = NULL;
    EK_FLAT_EACH (entry, value) {
        if (!is_well_formed(entry) || (last != NULL && !key_precedes(last, entry))) return false;
        last = entry;
        entries++;
    }
    return entries == value->value.integer;
}

/* Gives the number of values. */
static size_t write_down(witness *self) {
    size_t values = 0;
    const ek_flat_node *end = self->flat.nodes + self->flat.count;
    for (const ek_flat_node *value = self->flat.nodes; value < end; value = ek_flat_next(value), values++) {
        if (value->key_kind != EK_FLAT_NIL || !is_well_formed(value)) cr_assert_fail("a value is malformed");
        ek_flat_key(value, &self->shown);
    }
    ek_flat_clear(&self->flat);
    return values;
}

static ek_answer choose(ek_oracle *oracle, const ek_decision *decision) {
    witness *self = (witness *)oracle;
    ek_error error;
    cr_assert(decision->side < self->side_count && decision->option_count > 0 && decision->details != NULL);
    if (self->looks) {
        cr_assert(ek_decision_flatten(decision, &self->flat, &error), "%s", error.detail);
        cr_assert_eq(write_down(self), 2 + decision->option_count);
    }
    self->decisions++;
    return self->plays_own ? ek_answer_own(0) : roll(oracle, EK_STREAM_STRATEGY, decision->option_count);
}

static ek_answer confirm(ek_oracle *oracle, const ek_decision *decision, size_t option) {
    cr_assert_lt(option, decision->option_count);
    ((witness *)oracle)->confirmed++;
    return (ek_answer)option;
}

/* Appends the state after each turn to `states`. With `reloads`, the game moves to another instance before each. */
static void play(const ek_setup *setup, witness *self, bool reloads, ek_bytes *states) {
    const ek_game *game = setup->game;
    ek_error error;
    ek_lineup lineup = {0};
    for (size_t side = 0; self->plays_own && side < setup->side_count; side++)
        lineup.sides[side] = ek_own_strategy_at(0);
    ek_instance *instances[2] = {game->open_instance(setup, &lineup, &budget, &error),
                                 game->open_instance(setup, &lineup, &budget, &error)};
    self->oracle = (ek_oracle){.roll = roll, .spin = spin, .choose = choose, .confirm = confirm};
    self->random = ek_random_stream(1, EK_STREAM_DICE, 0);
    self->side_count = setup->side_count;
    for (int played = 0; played < GAMES; played++) {
        ek_ending ending;
        ek_instance *instance = instances[0];
        ek_step step = game->begin(instance, &self->oracle, &ending, &error);
        for (int turn = 1; turn <= TURNS && step == EK_STEP_PLAYING; turn++) {
            size_t start = states->size;
            cr_assert(game->save(instance, states, &error));
            if (reloads) instance = instances[turn % 2];
            if (reloads) cr_assert(game->load(instance, states->data + start, states->size - start, &error));
            for (size_t side = 0; self->looks && game->view != NULL && side < setup->side_count; side++)
                cr_assert(game->view(instance, side, &self->flat, &error) && write_down(self) == 1);
            step = game->turn(instance, &self->oracle, &ending, &error);
        }
        cr_assert_neq(step, EK_STEP_FAILED, "%s: %s", game->name, error.detail);
    }
    game->close_instance(instances[0]);
    game->close_instance(instances[1]);
    ek_flat_free(&self->flat);
}

static bool are_equal(const ek_bytes *a, const ek_bytes *b) {
    return a->size == b->size && (a->size == 0 || memcmp(a->data, b->data, a->size) == 0);
}

static void check_setup(const ek_setup *setup) {
    const char *name = setup->game->name;
    witness blind = {.looks = false}, seeing = {.looks = true}, moving = {.looks = true}, own = {.plays_own = true};
    ek_bytes states[4] = {{0}};
    play(setup, &blind, false, &states[0]);
    play(setup, &seeing, false, &states[1]);
    play(setup, &moving, true, &states[2]);
    cr_expect(are_equal(&states[0], &states[1]), "looking at a decision changes %s", name);
    cr_expect(are_equal(&seeing.shown, &moving.shown), "%s shows more than its state holds", name);
    if (setup->game->strategy_count > 0) play(setup, &own, false, &states[3]);
    cr_expect_eq(own.confirmed, own.decisions, "%s does not tell what its own strategy picks", name);
    for (size_t i = 0; i < EK_COUNT(states); i++) ek_bytes_free(&states[i]);
    ek_bytes_free(&seeing.shown);
    ek_bytes_free(&moving.shown);
}

static void check_rules(const ek_game *game, const ek_preset *preset) {
    ek_arena arena = {0};
    ek_error error;
    ek_value *rules = ek_put_object(&arena, NULL, NULL);
    for (size_t i = 0; preset != NULL && i < preset->rule_count; i++)
        ek_put_copy(&arena, rules, preset->rules[i].name, &preset->rules[i]);
    ek_setup *setup = ek_setup_open(game, rules, &budget, &error);
    cr_assert_not_null(setup, "%s", error.detail);
    if (setup != NULL) check_setup(setup);
    ek_setup_free(setup);
    ek_arena_free(&arena);
}

Test(decisions, are_well_formed_follow_from_the_state_and_change_nothing) {
    for (size_t index = 0; index < ek_registry_count(); index++) {
        ek_error error;
        const ek_game *game = ek_registry_open(index, &budget, &error);
        cr_assert_not_null(game, "%s", error.detail);
        check_rules(game, NULL);
        for (size_t i = 0; game != NULL && i < game->preset_count; i++) check_rules(game, &game->presets[i]);
        ek_game_release(game);
    }
}
