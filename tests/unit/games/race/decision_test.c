/* What the fish side is told of its choice. */
#include <criterion/criterion.h>

#include "races.h"

TestSuite(race_decision, .timeout = 120);

typedef struct {
    ek_oracle base;
    ek_flat shown;
    size_t option_count;
} recorder;

static ek_answer roll_first_fish(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    (void)oracle, (void)stream, (void)faces;
    return 2;
}

static ek_answer record(ek_oracle *oracle, const ek_decision *decision) {
    recorder *self = (recorder *)oracle;
    ek_error error;
    self->option_count = decision->option_count;
    cr_assert(decision->details->tag(decision, &self->shown, &error));
    cr_assert(decision->details->option(decision, 0, &self->shown, &error));
    cr_assert(decision->details->view(decision, &self->shown, &error));
    return 0;
}

Test(race_decision, an_option_names_its_fish_and_the_view_shows_the_river) {
    ek_setup *setup = open_race(&(race_rules){.starts = {11, 7, 3, 9}, .safe_roll = "any_fish"});
    race_instance instance = {.base.setup = setup};
    recorder oracle = {.base = {.roll = roll_first_fish, .choose = record}};
    ek_ending ending;
    ek_race_game.begin(&instance.base, &oracle.base, &ending, NULL);
    for (int turn = 0; turn < 2; turn++) ek_race_game.turn(&instance.base, &oracle.base, &ending, NULL);

    const ek_flat_node *tag = oracle.shown.nodes, *option = ek_flat_next(tag), *view = ek_flat_next(option);
    cr_expect_eq(oracle.option_count, 3);
    cr_expect_eq(tag->kind, EK_FLAT_NIL);
    cr_expect_str_eq(option[1].value.symbol->text, "orange");
    cr_expect_eq(option[2].value.integer, 3);
    cr_expect_str_eq(view[1].key.symbol->text, "boat");
    cr_expect_eq(view[2].value.integer, 4, "four fish");
    cr_expect_eq(view[5].value.integer, 12, "the first is in the sea");
    ek_flat_free(&oracle.shown);
    ek_setup_free(setup);
}

static ek_answer play_front(ek_oracle *oracle, const ek_decision *decision) {
    (void)oracle, (void)decision;
    return ek_answer_own(RACE_FRONT);
}

static bool all_but_the_last(ek_oracle *oracle, size_t option) {
    (void)oracle;
    return option != 2;
}

Test(race_decision, an_own_strategy_passes_over_a_banned_fish) {
    ek_setup *setup = open_race(&(race_rules){.starts = {11, 7, 3, 9}, .safe_roll = "any_fish"});
    race_instance instance = {.base.setup = setup};
    ek_oracle oracle = {.roll = roll_first_fish, .choose = play_front, .offers = all_but_the_last};
    ek_ending ending;
    ek_race_game.begin(&instance.base, &oracle, &ending, NULL);
    for (int turn = 0; turn < 2; turn++) ek_race_game.turn(&instance.base, &oracle, &ending, NULL);
    cr_expect_eq(instance.fish[1].strip, 8);
    cr_expect_eq(instance.fish[3].strip, 9);
    ek_setup_free(setup);
}
