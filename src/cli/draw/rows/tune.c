/* The candidates of a tune. */
#include "cli/draw/parts.h"
#include "cli/draw/rows/cases.h"
#include "cli/draw/rows/comparison.h"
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

static void draw_cases(ek_screen *screen, const ek_value *baseline, const ek_value *candidates) {
    enum { MOST_SHOWN = 10 };
    const ek_value *rows[MOST_SHOWN] = {baseline};
    const char *headings[MOST_SHOWN] = {"As it is"};
    size_t count = 1;
    for (const ek_value *row = ek_first(candidates); row != NULL && count < MOST_SHOWN; row = row->next) {
        headings[count] = ek_compose(screen, "%zu", count);
        rows[count++] = row;
    }
    ek_draw_cases_by_row(screen, rows, headings, count);
}

static void draw_tables_note(ek_screen *screen, const ek_value *candidates) {
    const ek_value *table = ek_first(ek_get(ek_first(candidates), "tables"));
    if (table == NULL) return;
    ek_paragraph(
        screen, EK_DIM,
        ek_compose(screen, "The JSON has each candidate's table as CSV: jq -j '.candidates[0].tables.%s'", table->name),
        0);
}

void ek_draw_tune(ek_screen *screen, const ek_value *reply) {
    const ek_value *baseline = ek_get(reply, "baseline"), *candidates = ek_get(reply, "candidates");
    ek_comparison rows = {.listing.screen = screen};
    const ek_value *seed = ek_get(baseline, "seed") == NULL ? ek_get(reply, "seed") : NULL;
    ek_draw_title(screen, ek_get(baseline, "game") != NULL ? baseline : reply,
                  seed != NULL ? ek_compose(screen, "tuned, seed %s", ek_words(screen, seed)) : "tuned");
    ek_paragraph(screen, EK_PLAIN, ek_text_at(reply, "summary"), 0);
    ek_gap(screen);
    ek_comparison_note_rows(&rows, candidates);
    ek_comparison_note_row(&rows, baseline);
    ek_listing_add_column(&rows.listing, "", EK_FIGURE_COLUMN, 0);
    ek_listing_add_column(&rows.listing, "Change", EK_TEXT_COLUMN, 0);
    ek_comparison_add_columns(&rows);
    add_candidate(&rows, NULL, "as it is", baseline);
    size_t rank = 0;
    const ek_value *nearest = ek_get(reply, "nearest");
    EK_EACH (row, candidates) {
        const char *changes = ek_pairs(screen, ek_get(row, "changes"));
        add_candidate(&rows, ek_compose(screen, "%zu", ++rank), *changes != '\0' ? changes : "none", row);
    }
    if (rank == 0 && ek_first(ek_get(nearest, "changes")) != NULL)
        add_candidate(&rows, NULL, ek_pairs(screen, ek_get(nearest, "changes")), nearest);
    ek_listing_print(&rows.listing);
    draw_descriptions(screen, candidates);
    draw_cases(screen, baseline, candidates);
    ek_comparison_draw_notes(screen, &rows);
    draw_tables_note(screen, candidates);
}
