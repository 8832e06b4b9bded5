#include <criterion/criterion.h>

#include "base/value/value.h"

static ek_arena arena;
static ek_bytes bytes;

static void clean_up(void) {
    ek_arena_free(&arena);
    ek_bytes_free(&bytes);
}

TestSuite(value, .timeout = 60, .fini = clean_up);

static ek_value *sample(void) {
    ek_value *object = ek_put_object(&arena, NULL, NULL), *list = ek_put_list(&arena, object, "list");
    ek_put_integer(&arena, list, NULL, INT64_MIN);
    ek_put_real(&arena, list, NULL, 0.1);
    ek_put_boolean(&arena, object, "flag", true);
    ek_put_text(&arena, object, "name", "Пять");
    return object;
}

Test(value, only_whole_bytes_unpack_and_they_give_the_same_value) {
    ek_value_pack(sample(), &bytes);
    for (size_t size = 0; size < bytes.size; size++)
        cr_expect_null(ek_value_unpack(&arena, NULL, NULL, &(ek_reader){bytes.data, size, false}));
    cr_expect(
        ek_value_equal(sample(), ek_value_unpack(&arena, NULL, NULL, &(ek_reader){bytes.data, bytes.size, false})));
}

Test(value, endless_nesting_is_refused) {
    for (int depth = 0; depth < 100000; depth++) ek_bytes_add(&bytes, (uint8_t[]){EK_LIST, 1}, 2);
    cr_expect_null(ek_value_unpack(&arena, NULL, NULL, &(ek_reader){bytes.data, bytes.size, false}));
}

Test(value, the_order_of_members_does_not_count_but_their_values_do) {
    ek_value *other = sample();
    ek_remove(other, "flag");
    cr_expect_not(ek_value_equal(sample(), other));
    ek_value *flag = ek_put_boolean(&arena, other, "flag", true);
    cr_expect(ek_value_equal(sample(), other));
    flag->boolean = false;
    cr_expect_not(ek_value_equal(sample(), other));
}

Test(value, a_description_reads_as_words) {
    ek_value_describe(sample(), &bytes);
    cr_expect_str_eq(ek_bytes_text(&bytes), "list: (-9223372036854775808, 0.1), flag: true, name: Пять");
}
