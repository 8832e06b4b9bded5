/* The race turn by turn, with the dice and choices set by each test. */
#include <criterion/criterion.h>

#include "races.h"

enum { RED, GREEN, BLUE, YELLOW, ORANGE, PINK };

static ek_setup *setup;
static ek_instance *instance;
static ek_ending ending;
static ek_error error;
static ek_bytes words, saved;
static ek_arena arena;
static ek_answer next_face, next_choice;
static size_t options_offered;

static void clean_up(void) {
    ek_race_game.close_instance(instance);
    ek_setup_free(setup);
    ek_bytes_free(&words);
    ek_bytes_free(&saved);
    ek_arena_free(&arena);
}

TestSuite(race_instance, .fini = clean_up, .timeout = 120);

static ek_answer answer_roll(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    (void)oracle;
    cr_expect(stream == EK_STREAM_DICE && faces == race_setup_of(setup)->colours);
    return next_face;
}

static ek_answer answer_choice(ek_oracle *oracle, const ek_decision *decision) {
    size_t side = decision->side, options = decision->option_count;
    (void)oracle;
    cr_expect_str_eq(setup->outcomes[side], "fish");
    options_offered = options;
    return next_choice;
}

static void listen(ek_oracle *oracle, const char *text) {
    (void)oracle;
    ek_bytes_format(&words, "%s%s", words.size > 0 ? " " : "", text);
}

static ek_oracle oracle = {.roll = answer_roll, .choose = answer_choice, .say = listen};

static void begin(const race_rules *rules) {
    static const ek_lineup lineup;
    setup = open_race(rules);
    instance = ek_race_game.open_instance(setup, &lineup, &no_limits, &error);
    cr_assert_eq(ek_race_game.begin(instance, &oracle, &ending, &error), EK_STEP_PLAYING);
}

static ek_step roll(ek_answer face) {
    words.size = 0;
    next_face = face;
    return ek_race_game.turn(instance, &oracle, &ending, &error);
}

static void expect_turn(ek_answer face, const char *text) {
    roll(face);
    cr_expect_str_eq(ek_bytes_text(&words), text);
}

static const ek_value *view(void) {
    ek_value *parent = ek_put_object(&arena, NULL, NULL);
    cr_assert(ek_race_game.show_state(instance, &arena, parent, "state", &error));
    return ek_get(parent, "state");
}

static void expect_fish(size_t number, const char *colour, int64_t strip, const char *status) {
    const ek_value *fish = ek_at(ek_get(view(), "fish"), number);
    cr_expect_str_eq(ek_text(ek_get(fish, "colour"), ""), colour);
    cr_expect_eq(ek_integer(ek_get(fish, "strip"), -1), strip);
    cr_expect_str_eq(ek_text(ek_get(fish, "status"), ""), status);
}

Test(race_instance, a_fish_swims_on_its_colour) {
    begin(&(race_rules){0});
    expect_turn(YELLOW, "The die shows yellow: the yellow fish swims to strip 7.");
}

Test(race_instance, the_boat_catches_every_fish_on_its_strip) {
    begin(&(race_rules){.starts = {2, 2, 5, 2}});
    expect_turn(RED, "The die shows red: the boat moves to strip 1.");
    expect_turn(GREEN, "The die shows green: the boat moves to strip 2 and catches the blue, yellow and pink fish.");
}

Test(race_instance, a_caught_fish_moves_the_boat) {
    begin(&(race_rules){.starts = {1, 5, 5, 5}});
    roll(RED);
    expect_turn(BLUE, "The die shows blue, whose fish is caught: the boat moves to strip 2.");
}

Test(race_instance, a_caught_fish_may_do_nothing) {
    begin(&(race_rules){.starts = {1, 5, 5, 5}, .caught_roll = "nothing"});
    roll(RED);
    expect_turn(BLUE, "The die shows blue, whose fish is caught: nothing moves.");
}

Test(race_instance, a_safe_fish_does_nothing) {
    begin(&(race_rules){.start = 11});
    expect_turn(BLUE, "The die shows blue: the blue fish reaches the sea.");
    expect_turn(BLUE, "The die shows blue, whose fish is safe: nothing moves.");
}

static void begin_with_blue_safe(void) {
    begin(&(race_rules){.starts = {11, 8, 3, 3}, .safe_roll = "any_fish"});
    roll(BLUE);
}

Test(race_instance, the_options_are_the_swimming_fish_by_strip_and_then_colour) {
    begin_with_blue_safe();
    next_choice = 1;
    expect_turn(BLUE, "The die shows blue, whose fish is safe: the pink fish is picked instead, and swims to strip 4.");
    cr_expect_eq(options_offered, 3);
}

Test(race_instance, front_and_back_pick_the_outermost_fish) {
    begin_with_blue_safe();
    next_choice = ek_answer_own(RACE_FRONT);
    roll(BLUE);
    expect_fish(1, "yellow", 9, "swimming");
    next_choice = ek_answer_own(RACE_BACK);
    roll(BLUE);
    expect_fish(2, "orange", 4, "swimming");
}

Test(race_instance, the_oracle_can_stop_a_roll_or_a_choice) {
    begin_with_blue_safe();
    next_choice = EK_STOP;
    cr_expect_eq(roll(BLUE), EK_STEP_STOPPED);
    cr_expect_eq(roll(EK_STOP), EK_STEP_STOPPED);
}

Test(race_instance, an_even_split_goes_by_the_tie_rule) {
    begin(&(race_rules){.length = 1, .names = {"Ann", "cod", "eel"}, .fishers = 1, .tie = "draw"});
    cr_expect_eq(roll(1), EK_STEP_PLAYING);
    cr_assert_eq(roll(0), EK_STEP_ENDED);
    cr_expect_str_eq(setup->outcomes[ending.outcome], "draw");
    cr_expect_str_eq(ek_bytes_text(&words), "The die shows Ann: the boat moves to strip 1 and catches the eel fish. "
                                            "With 1 fish caught and 1 safe, it is a draw.");
}

Test(race_instance, the_view_shows_the_river_and_the_last_roll) {
    begin(&(race_rules){.starts = {1, 11, 6, 6}});
    cr_expect_eq(ek_get(view(), "roll")->kind, EK_NULL);
    roll(RED), roll(YELLOW), roll(GREEN);
    cr_expect_eq(ek_integer(ek_get(view(), "length"), -1), 11);
    cr_expect_eq(ek_integer(ek_get(view(), "boat"), -1), 2);
    cr_expect_str_eq(ek_text(ek_get(view(), "roll"), ""), "green");
    expect_fish(0, "blue", 1, "caught");
    expect_fish(1, "yellow", 12, "safe");
    expect_fish(2, "orange", 6, "swimming");
}

static void save(void) { cr_assert(ek_race_game.save(instance, &saved, &error)); }

Test(race_instance, a_loaded_game_plays_on_to_the_same_ending) {
    begin(&(race_rules){.length = 1000, .starts = {1, 1000, 2, 2}});
    roll(RED), roll(YELLOW), save();
    ek_race_game.begin(instance, &oracle, &ending, &error);
    cr_assert(ek_race_game.load(instance, saved.data, saved.size, &error));
    cr_assert_eq(roll(BLUE), EK_STEP_ENDED);
    cr_expect_str_eq(setup->outcomes[ending.outcome], "fishers");
    cr_expect_eq(ending.measures[RACE_CAUGHT_MEASURE].value, 3);
    cr_expect_eq(ending.measures[RACE_SAVED_MEASURE].value, 1);
}

Test(race_instance, where_a_fish_was_caught_is_not_saved) {
    begin(&(race_rules){.starts = {1, 6, 6, 6}});
    roll(RED), roll(RED), save();
    size_t size = saved.size;
    ek_race_game.begin(instance, &oracle, &ending, &error);
    roll(BLUE), roll(RED), roll(GREEN), save();
    cr_assert_eq(saved.size, 2 * size);
    cr_expect_arr_eq(saved.data, saved.data + size, size);
}

Test(race_instance, a_truncated_state_is_refused) {
    begin(&(race_rules){0});
    save();
    cr_expect_not(ek_race_game.load(instance, saved.data, saved.size - 1, &error));
}
