#include "wire/read/fields/tables.h"

#include <string.h>

#include "sheet/sheet.h"
#include "wire/read/syntax/encoding.h"
#include "wire/read/values/members.h"
#include "wire/read/values/rule_path.h"
#include "wire/read/values/scalar.h"

static bool has_lines(const char *text) { return strpbrk(text, "\r\n") != NULL; }

static bool names_file(const char *text) { return !has_lines(text) && (*text == '@' || ek_is_table_file(text)); }

bool ek_is_table_text(const ek_rule *rule, const ek_value *value) {
    return value->kind == EK_TEXT && ek_holds_records(&rule->initial) &&
           (has_lines(value->text) || names_file(value->text));
}

static const char *read_file(ek_decoder *decoder, const ek_rule *rule, const char *path, const char *field) {
    const char *bytes;
    size_t size;
    if (decoder->input->read_file == NULL) {
        ek_fail(decoder->error, EK_BAD_REQUEST, field,
                "\"%.80s\" is the name of a file, but a server reads none. Send the file's text, as curl's -F "
                "%s=@%.80s does.",
                path, rule->name, path);
        return NULL;
    }
    if (!decoder->input->read_file(path, &decoder->scratch, &bytes, &size, decoder->error)) return NULL;
    return ek_decode_table(bytes, size, field, &decoder->scratch, decoder->error);
}

bool ek_offer_set(ek_decoder *decoder, const ek_rule *rule) {
    return decoder->error->code == EK_BAD_REQUEST && rule->type >= EK_RULE_LIST &&
           ek_error_append(decoder->error, " To change one value in that table, start its path with set.%s.",
                           rule->name);
}

static void fail_twice(ek_decoder *decoder, const ek_rule *rule) {
    ek_fail_twice(decoder, rule->name);
    ek_offer_set(decoder, rule);
}

static const char *text_of(ek_decoder *decoder, const ek_rule *rule, const ek_value *value, const char *field) {
    if (!ek_holds_records(&rule->initial))
        ek_fail(decoder->error, EK_BAD_REQUEST, field,
                "%s cannot come from CSV. That takes a rule whose default shows the columns: a list of records, or "
                "records by name, such as {{name = \"smithy\", cost = 4}}.",
                rule->name);
    else if (ek_get(decoder->rules, rule->name) != NULL)
        fail_twice(decoder, rule);
    else if (value->kind != EK_TEXT)
        ek_fail_value(decoder, value, field, "the text of a CSV file");
    else if (names_file(value->text))
        return read_file(decoder, rule, value->text + (*value->text == '@'), field);
    else if (ek_check_not_workbook(value->text, strlen(value->text), field, decoder->error))
        return value->text;
    return NULL;
}

static bool check_cells(ek_decoder *decoder, const ek_rule *rule, const ek_sheet *sheet, const char *field) {
    const ek_value *culprit = NULL;
    if (ek_check_parts(decoder, rule, sheet->table, field, &culprit)) return true;
    const ek_sheet_row *row = sheet->rows;
    EK_EACH (record, culprit != NULL ? sheet->table : NULL) {
        for (const ek_sheet_cell *cell = row->cells; cell < row->cells + sheet->cells_per_row; cell++)
            if (ek_column_value(cell->column, record) == culprit)
                return ek_fail(decoder->error, EK_BAD_REQUEST, field, "%s, row %zu, column %s (%s): %s", rule->name,
                               row->number, ek_column_letters(&decoder->scratch, cell->place), cell->column->heading,
                               decoder->error->detail);
        row++;
    }
    return false;
}

static bool add_sheet(ek_decoder *decoder, const ek_sheet *sheet) {
    ek_request *request = decoder->request;
    const ek_sheet **sheets =
        ek_decoder_alloc(decoder, &request->arena, request->sheet_count + 1, sizeof(const ek_sheet *));
    if (sheets == NULL) return false;
    for (size_t i = 0; i < request->sheet_count; i++) sheets[i] = request->sheets[i];
    sheets[request->sheet_count++] = sheet;
    request->sheets = sheets;
    ek_put_alias(&request->arena, decoder->rules, sheet->rule, sheet->table);
    ek_put_alias(&decoder->scratch, decoder->portable_rules, sheet->rule,
                 &(ek_value){.kind = EK_TEXT, .text = sheet->text});
    EK_EACH (unused, sheet->unused)
        ek_note_unused(decoder, ek_arena_format(&decoder->scratch, "tables.%s.%s", sheet->rule, unused->text));
    return ek_decoder_check(decoder, 0);
}

bool ek_read_table(ek_decoder *decoder, const ek_rule *rule, const ek_value *value, const char *field) {
    enum { BYTES_HELD_PER_BYTE = 40 };
    const char *text = text_of(decoder, rule, value, field);
    if (text == NULL || !ek_decoder_check(decoder, strlen(text) * BYTES_HELD_PER_BYTE)) return false;
    ek_arena grid = {0};
    ek_sheet_context context = {rule->name, field, &grid, decoder->budget, decoder->error};
    const ek_sheet *sheet = ek_read_sheet(&context, text, &rule->initial, &decoder->request->arena);
    decoder->scratch.failed |= grid.failed;
    ek_arena_free(&grid);
    return sheet != NULL && check_cells(decoder, rule, sheet, field) && add_sheet(decoder, sheet);
}
