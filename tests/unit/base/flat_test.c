#include <criterion/criterion.h>
#include <string.h>

#include "base/value/flat_forms.h"

static ek_atom text(ek_flat *flat, const char *text) {
    return (ek_atom){.symbol = ek_flat_symbol(flat, text, strlen(text))};
}

/* {7, ["1"] = true, name = NAME} */
static void add_card(ek_flat *flat, const char *name) {
    size_t table = ek_flat_add(flat, (ek_flat_node){.kind = EK_FLAT_TABLE});
    ek_flat_add(flat, (ek_flat_node){EK_FLAT_INTEGER, EK_FLAT_INTEGER, 0, {.integer = 1}, {.integer = 7}});
    ek_flat_add(flat, (ek_flat_node){EK_FLAT_TEXT, EK_FLAT_BOOLEAN, 0, text(flat, "1"), {.integer = 1}});
    ek_flat_add(flat, (ek_flat_node){EK_FLAT_TEXT, EK_FLAT_TEXT, 0, text(flat, "name"), text(flat, name)});
    ek_flat_end_table(flat, table);
}

Test(flat, a_table_is_named_written_and_converted_with_every_key) {
    ek_flat flat = {0};
    ek_bytes words = {0};
    ek_arena arena = {0};
    add_card(&flat, "a\nb");
    ek_flat_name(flat.nodes, &words);
    ek_flat_write(flat.nodes, &words);
    cr_expect_str_eq(ek_bytes_text(&words), "a?b{7, [\"1\"] = true, name = \"a?b\"}");
    const ek_value *value = ek_put_flat(&arena, NULL, NULL, flat.nodes);
    cr_expect(ek_integer(ek_get(value, "[1]"), 0) == 7 && ek_is_true(ek_get(value, "1")));
    ek_arena_free(&arena);
    ek_bytes_free(&words);
    ek_flat_free(&flat);
}

Test(flat, a_key_reads_back_as_the_same_value) {
    ek_flat flat = {0}, copy = {0};
    ek_bytes key = {0};
    add_card(&flat, "witch");
    add_card(&flat, "which");
    ek_flat_key(flat.nodes, &key);
    ek_reader reader = {.data = key.data, .left = key.size};
    ek_flat_from_key(&reader, &copy);
    cr_expect(reader.left == 0 && ek_flat_hash(copy.nodes) == ek_flat_hash(flat.nodes));
    cr_expect_neq(ek_flat_hash(copy.nodes), ek_flat_hash(ek_flat_next(flat.nodes)));
    ek_bytes_free(&key);
    ek_flat_free(&flat);
    ek_flat_free(&copy);
}
