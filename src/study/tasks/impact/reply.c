#include "study/tasks/impact/reply.h"

#include "study/scores/contrast.h"
#include "study/tasks/impact/summary.h"
#include "study/words.h"

static const struct {
    const char *name, *low, *high;
    size_t offset;
} figures[] = {
#define FIGURE(name)                                                                                                   \
    { #name, #name ".low", #name ".high", offsetof(ek_option_impact, name) }
    FIGURE(offered), FIGURE(taken), FIGURE(wins_when_taken), FIGURE(ban_cost), FIGURE(force_cost),
#undef FIGURE
};

static ek_estimate figure_of(const ek_option_impact *option, size_t index) {
    return option == NULL ? EK_UNKNOWN : *(const ek_estimate *)((const char *)option + figures[index].offset);
}

static void put_option(ek_arena *arena, ek_value *list, const ek_conditions *conditions,
                       const ek_option_impact *option) {
    ek_value *entry = ek_put_object(arena, list, NULL);
    if (option->tag[0] == '\0') ek_put_null(arena, entry, "tag");
    if (option->tag[0] != '\0') ek_put_text(arena, entry, "tag", option->tag);
    ek_put_text(arena, entry, "name", option->name);
    ek_value *sides = ek_put_list(arena, entry, "sides");
    for (size_t side = 0; side < conditions->side_count; side++)
        if (option->sides >> side & 1) ek_put_text(arena, sides, NULL, conditions->sides[side].name);
    for (size_t i = 0; i < EK_COUNT(figures); i++) ek_put_figure(arena, entry, figures[i].name, figure_of(option, i));
    ek_put_text(arena, entry, "verdict", ek_option_verdict_names[option->verdict]);
    if (option->overruled > 0) ek_put_real(arena, entry, EK_OVERRULED_PICKS, option->overruled);
    if (option->fault != NULL) ek_put_text(arena, entry, "error", option->fault);
}

static void put_findings(ek_arena *arena, ek_value *object, const ek_request *request,
                         const ek_impact_findings *found) {
    ek_bytes words = {0};
    ek_summarise_impact(found, &words);
    ek_put_words(arena, object, "summary", &words);
    ek_put_conditions(arena, object, &found->free_play->conditions);
    ek_put_text(arena, object, "method", ek_scores_method(found->games > 0, found->free_play->is_equilibrium));
    if (found->games > 0) {
        ek_put_integer(arena, object, "games", (int64_t)found->games);
        ek_put_integer(arena, object, "seed", (int64_t)request->seed);
        ek_put_real(arena, object, "confidence", request->confidence);
    }
    ek_value *list = ek_put_list(arena, object, "options");
    for (size_t i = 0; i < found->option_count; i++)
        put_option(arena, list, &found->free_play->conditions, &found->options[i]);
    if (found->survey->left_out > 0)
        ek_put_integer(arena, object, "options_left_out", (int64_t)found->survey->left_out);
    EK_EACH (detail, found->survey->details) ek_put_copy(arena, object, detail->name, detail);
}

typedef struct {
    const ek_impact_findings *findings;
    const ek_option_impact *option; /* NULL for a rule set that has none */
} csv_line;

typedef struct {
    const ek_value *varied;
    csv_line *lines;
} csv_lines;

static void add_cell(ek_columns *columns, const char *name, ek_value cell) {
    columns->items[columns->count++] = (ek_column){.name = name, .cell = cell, .is_listed = true};
}

static ek_value text_cell(const char *text) {
    return (ek_value){.kind = text != NULL ? EK_TEXT : EK_NULL, .text = text};
}

static ek_value real_cell(double real) { return (ek_value){.kind = isfinite(real) ? EK_REAL : EK_NULL, .real = real}; }

static ek_columns columns_of_line(const ek_row_table *table, size_t index, ek_arena *arena) {
    const csv_lines *all = table->rows;
    csv_line line = index < table->row_count ? all->lines[index] : (csv_line){0};
    const ek_option_impact *option = line.option;
    ek_columns columns = {ek_arena_alloc(arena, table->key_count + 3 * EK_COUNT(figures) + 2, sizeof(ek_column)), 0};
    if (columns.items == NULL) return columns;
    EK_EACH (label, all->varied) {
        const ek_value *change = line.findings != NULL ? ek_get(line.findings->changes, label->text) : NULL;
        add_cell(&columns, label->text, change != NULL ? *change : text_cell(NULL));
    }
    add_cell(&columns, "tag", text_cell(option != NULL ? option->tag : NULL));
    add_cell(&columns, "name", text_cell(option != NULL ? option->name : NULL));
    add_cell(&columns, "verdict", text_cell(option != NULL ? ek_option_verdict_names[option->verdict] : NULL));
    for (size_t i = 0; i < EK_COUNT(figures); i++) {
        add_cell(&columns, figures[i].name, real_cell(figure_of(option, i).value));
        add_cell(&columns, figures[i].low, real_cell(figure_of(option, i).low));
        add_cell(&columns, figures[i].high, real_cell(figure_of(option, i).high));
    }
    bool failed = line.findings != NULL && line.findings->fault.code != EK_OK;
    add_cell(&columns, "error",
             text_cell(failed           ? line.findings->fault.detail
                       : option != NULL ? option->fault
                                        : NULL));
    return columns;
}

static void make_table(const ek_impact_findings *rows, size_t count, const ek_value *varied, ek_result *reply) {
    size_t room = count;
    for (size_t row = 0; row < count; row++) room += rows[row].option_count;
    csv_lines *all = ek_arena_alloc(&reply->arena, 1, sizeof *all);
    csv_line *lines = ek_arena_alloc(&reply->arena, room, sizeof *lines);
    if (all == NULL || lines == NULL || varied == NULL) return;
    *all = (csv_lines){varied, lines};
    reply->table = (ek_row_table){.rows = all, .key_count = varied->count + 2, .columns = columns_of_line};
    for (const ek_impact_findings *row = rows; row < rows + count; row++) {
        if (row->fault.code != EK_OK) lines[reply->table.row_count++] = (csv_line){row, NULL};
        for (size_t i = 0; i < row->option_count; i++)
            lines[reply->table.row_count++] = (csv_line){row, &row->options[i]};
    }
}

static ek_value *list_varied(const ek_impact_findings *rows, size_t count, ek_arena *arena) {
    ek_value *varied = ek_put_list(arena, NULL, NULL), *seen = ek_put_object(arena, NULL, NULL);
    for (size_t row = 0; row < count; row++) {
        EK_EACH (change, rows[row].changes) {
            if (ek_get(seen, change->name) != NULL) continue;
            ek_put_null(arena, seen, change->name);
            ek_put_text(arena, varied, NULL, change->name);
        }
    }
    return varied;
}

static void put_rows(ek_arena *arena, ek_value *document, const ek_request *request, const ek_impact_findings *rows,
                     size_t count) {
    ek_value *list = ek_put_list(arena, document, "rows");
    for (const ek_impact_findings *row = rows; row < rows + count; row++) {
        ek_value *object = ek_put_object(arena, list, NULL);
        ek_put_copy(arena, object, "changes", row->changes);
        if (row->fault.code != EK_OK) ek_put_error(arena, object, "error", &row->fault);
        if (row->fault.code == EK_OK) put_findings(arena, object, request, row);
    }
}

void ek_write_impact(const ek_request *request, const ek_impact_findings *rows, size_t count,
                     const ek_warning *warnings, ek_result *reply) {
    ek_arena *arena = &reply->arena;
    ek_value *document = reply->document = ek_put_object(arena, NULL, NULL), *varied = list_varied(rows, count, arena);
    ek_put_text(arena, document, "game", request->game->name);
    if (request->axis_count == 0) {
        put_findings(arena, document, request, rows);
    } else {
        ek_bytes words = {0};
        ek_summarise_impact_rows(rows, count, &words);
        ek_put_words(arena, document, "summary", &words);
        ek_put_copy(arena, document, "varied", varied);
        put_rows(arena, document, request, rows, count);
    }
    ek_put_reply_warnings(arena, document, request, warnings);
    make_table(rows, count, varied, reply);
}
