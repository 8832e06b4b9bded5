#include <criterion/criterion.h>

#include "base/text/text.h"

TestSuite(text, .timeout = 60);

static const char *const names[] = {"board_length", "colours", "fishers"};

Test(text, case_spaces_dashes_and_american_spelling_name_the_same_thing) {
    cr_expect_eq(ek_name_find(" Board  Length\t", names, 3), 0);
    cr_expect_eq(ek_name_find("board-length\xc2\xa0", names, 3), 0);
    cr_expect_eq(ek_name_find("COLORS", names, 3), 1);
    cr_expect_eq(ek_name_find("fisher", names, 3), -1);
}

Test(text, a_spelling_that_fits_two_names_finds_neither) {
    const char *const twins[] = {"Goal", "goal"};
    cr_expect_eq(ek_name_find("goal", twins, 2), 1);
    cr_expect_eq(ek_name_find("GOAL", twins, 2), -1);
}

Test(text, only_a_near_miss_gets_a_suggestion) {
    ek_error error;
    ek_fail(&error, EK_BAD_REQUEST, NULL, "No.");
    ek_suggest_name(&error, "baord_lenght", names, 3);
    cr_expect_str_eq(error.detail, "No. Did you mean \"board_length\"? Choose from board_length, colours or fishers.");
    ek_fail(&error, EK_BAD_REQUEST, NULL, "No.");
    ek_suggest_name(&error, "weather", names, 3);
    cr_expect_null(strstr(error.detail, "Did you mean"));
}

Test(text, overlong_forms_surrogates_and_cut_characters_are_not_utf8) {
    cr_expect(ek_utf8_valid("Пять \xf0\x9f\x90\x9f", 13));
    cr_expect_not(ek_utf8_valid("\xc0\xaf", 2));
    cr_expect_not(ek_utf8_valid("\xed\xa0\x80", 3));
    cr_expect_not(ek_utf8_valid("\xf4\x90\x80\x80", 4));
    cr_expect_not(ek_utf8_valid("\xe2\x82", 2));
}

Test(text, an_overlong_detail_is_cut_between_characters) {
    ek_bytes text = {0};
    for (int i = 0; i < 500; i++) ek_bytes_add_text(&text, "€");
    ek_error error;
    ek_fail(&error, EK_BAD_REQUEST, NULL, "%s", ek_bytes_text(&text));
    cr_expect_not_null(strstr(error.detail, "€..."));
    cr_expect_null(strchr(error.detail, '?'));
    ek_bytes_free(&text);
}

Test(text, digits_are_grouped_in_threes) {
    cr_expect_str_eq(ek_grouped(0).text, "0");
    cr_expect_str_eq(ek_grouped(999).text, "999");
    cr_expect_str_eq(ek_grouped(UINT64_MAX).text, "18,446,744,073,709,551,615");
}
