/* The rows of a sweep. */
#include <string.h>

#include "base/value/path.h"
#include "cli/draw/parts.h"
#include "cli/draw/rows/cases.h"
#include "cli/draw/rows/comparison.h"
#include "cli/draw/tasks.h"
#include "cli/terminal/figures.h"

enum { MOST_LABELS = EK_MAX_LISTING_COLUMNS / 2 };

/* One name where every side plays alike, as a request would give it. */
static const ek_value *briefly(const ek_value *lineup) {
    EK_EACH (side, lineup)
        if (!ek_value_equal(side, lineup->first)) return lineup;
    return ek_first(lineup);
}

/* What a row has for one of the `varied` labels: its own change, or else what it kept. NULL if unknown. */
static const ek_value *setting_of(const ek_value *row, const char *label) {
    const ek_value *change = ek_get(ek_get(row, "changes"), label);
    if (change != NULL && change->kind != EK_NULL) return change;
    if (strcmp(label, "preset") == 0) return NULL;
    if (strcmp(label, "strategy") == 0) return briefly(ek_get(row, "strategy"));
    if (strncmp(label, "strategy.", 9) == 0) return ek_get(ek_get(row, "strategy"), label + 9);
    return ek_path_get(ek_get(row, "rules"), strncmp(label, "rules.", 6) == 0 ? label + 6 : label);
}

static void draw_matrix(ek_screen *screen, const ek_value *all) {
    const ek_value *rows[MOST_LABELS];
    const char *headings[MOST_LABELS];
    size_t count = 0;
    for (const ek_value *row = ek_first(all); row != NULL && count < MOST_LABELS && ek_get(row, "cases") != NULL;
         row = row->next) {
        const ek_value *changes = ek_get(row, "changes");
        headings[count] =
            changes != NULL && changes->count == 1 ? ek_words(screen, changes->first) : ek_pairs(screen, changes);
        rows[count++] = row;
    }
    ek_draw_cases_by_row(screen, rows, headings, count);
}

void ek_draw_sweep(ek_screen *screen, const ek_value *reply) {
    const ek_value *all = ek_get(reply, "rows"), *varied = ek_get(reply, "varied");
    ek_comparison rows = {.listing.screen = screen};
    unsigned count = all != NULL ? all->count : 0;
    const ek_value *only_cases = count == 1 ? ek_get(all->first, "cases") : NULL;
    if (only_cases != NULL) count = only_cases->count;
    ek_draw_title(screen, reply,
                  ek_compose(screen, "%u %s%s", count, only_cases != NULL ? "case" : "row", count == 1 ? "" : "s"));
    ek_paragraph(screen, EK_PLAIN, ek_text_at(reply, "summary"), 0);
    ek_gap(screen);
    if (only_cases != NULL) {
        ek_draw_cases(screen, all->first);
        return;
    }
    ek_comparison_note_rows(&rows, all);
    const ek_value *unshown = ek_at(varied, MOST_LABELS);
    for (const ek_value *label = ek_first(varied); label != unshown; label = label->next)
        ek_listing_add_column(&rows.listing, ek_text(label, ""), EK_TEXT_COLUMN, 0);
    ek_comparison_add_columns(&rows);
    EK_EACH (row, all) {
        ek_listing_add_row(&rows.listing);
        for (const ek_value *label = ek_first(varied); label != unshown; label = label->next)
            ek_listing_add_text(&rows.listing, EK_PLAIN, ek_words(screen, setting_of(row, ek_text(label, ""))));
        ek_comparison_add_figures(&rows, row);
    }
    ek_listing_print(&rows.listing);
    draw_matrix(screen, all);
    ek_comparison_draw_notes(screen, &rows);
}
