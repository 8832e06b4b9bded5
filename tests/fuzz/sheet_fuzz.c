/* A table as CSV. What is accepted comes back unchanged; and with every number and switch changed, it reads back as
 * just that table. */
#include "fuzz/request_checks.h"
#include "sheet/rewrite.h"

static ek_value *model_in(ek_arena *arena, bool by_name) {
    ek_value *model = by_name ? ek_put_object(arena, NULL, NULL) : ek_put_list(arena, NULL, NULL);
    ek_value *record = ek_put_object(arena, model, by_name ? "elf" : NULL);
    ek_put_integer(arena, record, "n", 1);
    ek_put_real(arena, record, "r", 0.5);
    ek_put_boolean(arena, record, "b", true);
    ek_put_text(arena, record, "t", "x");
    return model;
}

static void check_sheet(const char *text, bool by_name, ek_arena *arena) {
    ek_error error;
    ek_sheet_context context = {"cards", "tables.cards", arena, &(ek_budget){0}, &error};
    const ek_sheet *sheet = ek_read_sheet(&context, text, model_in(arena, by_name), arena);
    if (sheet == NULL) {
        check_refusal(&error);
        return;
    }
    ek_bytes out = {0};
    demand(ek_sheet_rewrite(sheet, sheet->table, &out) && strcmp(ek_bytes_text(&out), text) == 0,
           "An unchanged table was rewritten.");
    ek_value *table = ek_put_copy(arena, NULL, NULL, sheet->table);
    for (ek_value *record = table->first; record != NULL; record = record->next) {
        ek_get_mutable(record, "n")->integer ^= 1;
        ek_get_mutable(record, "r")->real = 0.25;
        ek_get_mutable(record, "b")->boolean ^= true;
    }
    out.size = 0;
    demand(ek_sheet_rewrite(sheet, table, &out), "A changed table was not written.");
    const ek_sheet *again = ek_read_sheet(&context, ek_bytes_text(&out), model_in(arena, by_name), arena);
    demand(again != NULL && ek_value_equal(again->table, table), ek_bytes_text(&out));
    ek_bytes_free(&out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!ek_utf8_valid((const char *)data, size)) return 0;
    ek_arena arena = {0};
    const char *text = ek_arena_text_n(&arena, (const char *)data, size);
    check_sheet(text, false, &arena);
    check_sheet(text, true, &arena);
    ek_arena_free(&arena);
    return 0;
}
