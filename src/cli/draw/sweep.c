/* The rows of a sweep. */
#include "cli/draw/comparison.h"
#include "cli/draw/parts.h"
#include "cli/draw/tasks.h"
#include "cli/terminal/figures.h"
#include "wire/write/csv.h"

enum { MOST_LABELS = EK_MAX_LISTING_COLUMNS / 2 };

void ek_draw_sweep(ek_screen *screen, const ek_value *reply) {
    const ek_value *all = ek_get(reply, "rows"), *varied = ek_get(reply, "varied");
    ek_comparison rows = {.listing.screen = screen};
    unsigned count = all != NULL ? all->count : 0;
    ek_draw_title(screen, reply, ek_compose(screen, "%u row%s", count, count == 1 ? "" : "s"));
    ek_comparison_note_rows(&rows, all);
    const ek_value *unshown = ek_at(varied, MOST_LABELS);
    for (const ek_value *label = ek_first(varied); label != unshown; label = label->next)
        ek_listing_add_column(&rows.listing, ek_text(label, ""), EK_TEXT_COLUMN, 0);
    ek_comparison_add_columns(&rows);
    EK_EACH (row, all) {
        ek_listing_add_row(&rows.listing);
        for (const ek_value *label = ek_first(varied); label != unshown; label = label->next)
            ek_listing_add_text(&rows.listing, EK_PLAIN, ek_words(screen, ek_row_setting(row, ek_text(label, ""))));
        ek_comparison_add_figures(&rows, row);
    }
    ek_listing_print(&rows.listing);
    ek_comparison_draw_notes(screen, &rows);
}
