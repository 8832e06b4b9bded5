#include <criterion/criterion.h>
#include <string.h>

#include "base/text/text.h"
#include "games/race/setup.h"
#include "races.h"

TestSuite(race_rules, .timeout = 120);

static void expect_refusal(const race_rules *rules, const char *field, const char *words) {
    ek_error error = {0};
    cr_assert_null(try_race(rules, &error));
    cr_expect_eq(error.code, EK_BAD_REQUEST);
    cr_expect_str_eq(error.field, field);
    cr_expect_not_null(strstr(error.detail, words), "%s", error.detail);
}

static void expect_echo(const race_rules *rules, const char *name, const char *echo) {
    ek_setup *setup = open_race(rules);
    ek_bytes words = {0};
    ek_value_describe(ek_get(setup->rules, name), &words);
    cr_expect_str_eq(ek_bytes_text(&words), echo);
    ek_bytes_free(&words);
    ek_setup_free(setup);
}

Test(race_rules, the_fish_start_in_the_middle_of_any_river) {
    expect_echo(&(race_rules){0}, "fish_start", "6");
    expect_echo(&(race_rules){.length = 12}, "fish_start", "6");
    expect_echo(&(race_rules){.length = 1}, "fish_start", "1");
}

Test(race_rules, lists_are_echoed_as_given) {
    expect_echo(&(race_rules){.starts = {8, 5, 6, 7}}, "fish_start", "8, 5, 6, 7");
    expect_echo(&(race_rules){.names = {"красный", "=1+1", "<b>"}}, "colours", "красный, =1+1, <b>");
}

Test(race_rules, every_colour_has_a_default_name_of_its_own) {
    ek_setup *setup = open_race(&(race_rules){.colours = RACE_MAX_COLOURS});
    const char *const *names = race_setup_of(setup)->colour_names;
    for (int face = 0; face < RACE_MAX_COLOURS; face++) {
        cr_expect_eq(ek_name_find(names[face], names, RACE_MAX_COLOURS), face);
    }
    ek_setup_free(setup);
}

static bool is_choiceless(const race_rules *rules) {
    ek_setup *setup = open_race(rules);
    bool choiceless = setup->choiceless;
    ek_setup_free(setup);
    return choiceless;
}

Test(race_rules, a_choice_takes_any_fish_and_three_fish) {
    cr_expect(is_choiceless(&(race_rules){0}));
    cr_expect(is_choiceless(&(race_rules){.colours = 4, .safe_roll = "any_fish"}));
    cr_expect_not(is_choiceless(&(race_rules){.colours = 5, .safe_roll = "any_fish"}));
}

Test(race_rules, the_fishers_must_leave_a_colour_for_a_fish) {
    expect_refusal(&(race_rules){.fishers = 6}, "rules.fishers", "at most 5, or colours to at least 7");
    expect_refusal(&(race_rules){.names = {"red", "blue"}}, "rules.fishers", "Set fishers to 1,");
}

Test(race_rules, a_start_beyond_the_river_is_refused) {
    expect_refusal(&(race_rules){.start = 12}, "rules.fish_start", "from 1 to 11");
    expect_refusal(&(race_rules){.starts = {1, 2, 3, 40}}, "rules.fish_start", "Strip 40");
}

Test(race_rules, a_list_of_starts_needs_one_for_each_fish) {
    expect_refusal(&(race_rules){.starts = {5, 6, 7}}, "rules.fish_start", "There are 4 fish");
}

Test(race_rules, a_list_of_colours_needs_2_to_64_names) {
    expect_refusal(&(race_rules){.names = {"red"}}, "rules.colours", "2 to 64 names");
    race_rules rules = {0};
    for (size_t i = 0; i <= RACE_MAX_COLOURS; i++) rules.names[i] = "red";
    expect_refusal(&rules, "rules.colours", "this one has 65");
}

Test(race_rules, a_blank_name_is_refused) {
    expect_refusal(&(race_rules){.names = {"red", "", "blue"}}, "rules.colours", "Colour 2 has an empty name");
    expect_refusal(&(race_rules){.names = {"red", "blue", "  "}}, "rules.colours", "Colour 3 has an empty name");
}

Test(race_rules, a_repeated_name_is_refused_in_any_spelling) {
    expect_refusal(&(race_rules){.names = {"red", "blue", "Red "}}, "rules.colours", "Colours 1 and 3");
}

Test(race_rules, an_overlong_name_is_refused) {
    char name[RACE_MAX_NAME + 2] = {0};
    memset(name, 'x', RACE_MAX_NAME + 1);
    expect_refusal(&(race_rules){.names = {"red", "blue", name}}, "rules.colours", "at most 120");
}
