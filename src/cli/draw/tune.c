/* The candidates of a tune. */
#include "cli/draw/comparison.h"
#include "cli/draw/parts.h"
#include "cli/draw/tasks.h"
#include "cli/terminal/figures.h"

static void add_candidate(ek_comparison *rows, const char *rank, const char *changes, const ek_value *row) {
    ek_listing_add_row(&rows->listing);
    ek_listing_add_text(&rows->listing, EK_DIM, rank);
    ek_listing_add_text(&rows->listing, rank != NULL ? EK_BOLD : EK_DIM, changes);
    ek_comparison_add_figures(rows, row);
}

static void draw_descriptions(ek_screen *screen, const ek_value *candidates) {
    ek_listing listing = {.screen = screen};
    ek_listing_add_column(&listing, "", EK_FIGURE_COLUMN, 0);
    ek_listing_add_column(&listing, "", EK_PROSE_COLUMN, 0);
    size_t rank = 0;
    EK_EACH (row, candidates) {
        ek_listing_add_row(&listing);
        ek_listing_add_text(&listing, EK_DIM, ek_compose(screen, "%zu", ++rank));
        ek_listing_add_text(&listing, EK_PLAIN, ek_text_at(row, "description"));
    }
    ek_gap(screen);
    ek_listing_print(&listing);
}

void ek_draw_tune(ek_screen *screen, const ek_value *reply) {
    const ek_value *baseline = ek_get(reply, "baseline"), *candidates = ek_get(reply, "candidates");
    ek_comparison rows = {.listing.screen = screen};
    ek_draw_title(screen, ek_get(baseline, "game") != NULL ? baseline : reply, "tuned");
    ek_paragraph(screen, EK_PLAIN, ek_text_at(reply, "summary"), 0);
    ek_gap(screen);
    ek_comparison_note_rows(&rows, candidates);
    ek_comparison_note_row(&rows, baseline);
    ek_listing_add_column(&rows.listing, "", EK_FIGURE_COLUMN, 0);
    ek_listing_add_column(&rows.listing, "Change", EK_TEXT_COLUMN, 0);
    ek_comparison_add_columns(&rows);
    add_candidate(&rows, NULL, "as it is", baseline);
    size_t rank = 0;
    EK_EACH (row, candidates) {
        const char *changes = ek_pairs(screen, ek_get(row, "changes"));
        add_candidate(&rows, ek_compose(screen, "%zu", ++rank), *changes != '\0' ? changes : "none", row);
    }
    ek_listing_print(&rows.listing);
    draw_descriptions(screen, candidates);
    ek_comparison_draw_notes(screen, &rows);
}
