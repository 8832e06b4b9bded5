#include <criterion/criterion.h>
#include <string.h>

#include "base/value/path.h"
#include "base/value/search.h"

static ek_arena arena;
static ek_error error;

static void free_arena(void) { ek_arena_free(&arena); }

TestSuite(paths, .timeout = 60, .fini = free_arena);

/* The costs are 1, 2, 3 and so on. */
static ek_value *cards(void) {
    static const char *const names[] = {"smithy", "Sea Witch", "Mr. Fox", "twin", "twin", "7", NULL};
    ek_value *list = ek_put_list(&arena, NULL, NULL);
    for (int i = 0; i < 7; i++) {
        ek_value *card = ek_put_object(&arena, list, NULL);
        if (names[i] != NULL) ek_put_text(&arena, card, "name", names[i]);
        ek_put_integer(&arena, card, "cost", i + 1);
    }
    return list;
}

/* Every path that is found must lead to the same value by its exact spelling. */
static const char *expanded(const char *pattern) {
    const ek_value *table = cards();
    const ek_path_match *match =
        ek_path_expand(&(ek_path_finder){.arena = &arena}, "cards", table, pattern, "set", &error);
    const char *paths = match != NULL ? "" : error.detail;
    for (; match != NULL; match = match->next) {
        cr_expect_eq(ek_path_get(table, match->path), match->value, "%s", match->path);
        paths = ek_arena_format(&arena, "%s%s%s", paths, *paths != '\0' ? "|" : "", match->path);
    }
    return paths;
}

static const char *described(const ek_value *table, const char *path) {
    ek_bytes words = {0};
    ek_path_describe("cards", table, path, &words);
    const char *text = ek_arena_text(&arena, ek_bytes_text(&words));
    ek_bytes_free(&words);
    return text;
}

Test(paths, an_item_goes_by_its_name_or_its_position) {
    cr_expect_str_eq(expanded("smithy.cost"), "smithy.cost");
    cr_expect_str_eq(expanded("sea-witch.COST"), "Sea Witch.cost");
    cr_expect_str_eq(expanded("mr. fox.cost"), "Mr. Fox.cost");
    cr_expect_str_eq(expanded("2.cost"), "2.cost");
    cr_expect_eq(ek_integer(ek_path_get(cards(), "2.cost"), 0), 2);
    cr_expect_eq(ek_integer(ek_path_get(cards(), "7.cost"), 0), 6);
}

Test(paths, a_star_stands_for_any_part_of_a_name) {
    cr_expect_str_eq(expanded("*.cost"), "smithy.cost|Sea Witch.cost|Mr. Fox.cost|4.cost|5.cost|7.cost|07.cost");
    cr_expect_str_eq(expanded("s*.c*t"), "smithy.cost|Sea Witch.cost");
    cr_expect_str_eq(expanded("*witch.*"), "Sea Witch.name|Sea Witch.cost");
}

Test(paths, one_that_leads_nowhere_gets_the_nearest_name) {
    cr_expect(strstr(expanded("smity.cost"), "cards has no \"smity\". Did you mean \"smithy\"?") != NULL);
    cr_expect(strstr(expanded("*.cots"), "cards.* has no \"cots\". Did you mean \"cost\"?") != NULL);
    cr_expect(strstr(expanded("8.cost"), "from 1 to 7") != NULL);
    cr_expect(strstr(expanded("twin.cost"), "More than one") != NULL);
    cr_expect(strstr(expanded("smithy.cost.x"), "cards.smithy.cost is a single value") != NULL);
    cr_expect_null(ek_path_get(cards(), "0.cost"));
}

Test(paths, setting_one_value_keeps_the_rest) {
    ek_value *table = cards();
    cr_expect(ek_path_set(&arena, table, "Mr. Fox.cost", &(ek_value){.kind = EK_INTEGER, .integer = 9}));
    cr_expect(ek_integer(ek_path_get(table, "3.cost"), 0) == 9 && !ek_value_equal(table, cards()));
    cr_expect(ek_path_set(&arena, table, "3.cost", &(ek_value){.kind = EK_INTEGER, .integer = 3}));
    cr_expect(ek_value_equal(table, cards()));
    cr_expect(!ek_path_set(&arena, table, "smithy.art", &(ek_value){.kind = EK_INTEGER}));
}

Test(paths, a_path_reads_as_words) {
    cr_expect_str_eq(described(cards(), "smithy.cost"), "smithy's cost");
    cr_expect_str_eq(described(cards(), "1.cost"), "smithy's cost");
    cr_expect_str_eq(described(cards(), "smithy"), "smithy in cards");
    cr_expect_str_eq(described(cards(), "07.cost"), "cost in entry 7 of cards");
}

Test(paths, large_objects_are_equal_in_any_order) {
    enum { COUNT = 1000 };
    ek_value *up = ek_put_object(&arena, NULL, NULL), *down = ek_put_object(&arena, NULL, NULL);
    for (int i = 0; i < COUNT; i++) {
        ek_put_integer(&arena, up, ek_arena_format(&arena, "%d", i), i);
        ek_put_integer(&arena, down, ek_arena_format(&arena, "%d", COUNT - 1 - i), COUNT - 1 - i);
    }
    cr_expect(ek_value_equal(up, down));
    ek_get_mutable(down, "500")->integer = 0;
    cr_expect(!ek_value_equal(up, down));
}
