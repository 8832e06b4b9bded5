#include "cli/draw/rows/cases.h"

#include "cli/draw/parts.h"
#include "cli/draw/rows/comparison.h"
#include "cli/terminal/figures.h"

enum { MOST_LEVELS = 24 };

/* The target's outcome, or else the first side. */
static const ek_value *outcome_shown(const ek_value *report) {
    const ek_value *outcomes = ek_get(report, "outcomes"),
                   *aimed_at = ek_get(outcomes, ek_text_at(ek_get(report, "target"), "outcome"));
    return aimed_at != NULL ? aimed_at : ek_first(outcomes);
}

/* Its colour tells the status, and a mark does so without colour. */
static void add_chance(ek_listing *listing, const ek_value *report) {
    const char *status =
        ek_text(ek_get(ek_get(report, "target"), "status"), ek_text_at(ek_get(report, "verdict"), "status"));
    ek_style style = ek_status_style(status);
    const char *chance = ek_percent(listing->screen, ek_number_at(outcome_shown(report), "probability"), 1);
    ek_listing_add_text(listing, style,
                        report == NULL ? NULL
                                       : ek_compose(listing->screen, "%s%s",
                                                    style == EK_BAD      ? "!"
                                                    : style == EK_UNSURE ? "?"
                                                                         : "",
                                                    chance));
}

static void draw_key(ek_screen *screen, const ek_value *report) {
    const ek_value *outcome = outcome_shown(report);
    if (outcome != NULL)
        ek_paragraph(screen, EK_DIM,
                     ek_compose(screen, "The chance of %s. ! marks a case that misses, and ? one too close to call.",
                                outcome->name),
                     2);
}

typedef struct {
    const ek_value *values[MOST_LEVELS];
    size_t count;
} levels;

/* MOST_LEVELS where there is no room. */
static size_t level_of(levels *known, const ek_value *value) {
    size_t at = 0;
    while (at < known->count && !ek_value_equal(known->values[at], value)) at++;
    if (at == known->count && at < MOST_LEVELS) known->values[known->count++] = value;
    return at;
}

static void draw_matrix(ek_screen *screen, const ek_value *cases) {
    const ek_value *first = ek_get(ek_first(cases), "changes"), *grid[MOST_LEVELS][MOST_LEVELS] = {{NULL}};
    levels down = {.count = 0}, across = {.count = 0};
    if (first == NULL || first->count != 2) return;
    EK_EACH (report, cases) {
        const ek_value *changes = ek_get(report, "changes"), *a = ek_get(changes, first->first->name),
                       *b = ek_get(changes, first->last->name);
        if (a == NULL || b == NULL || changes->count != 2) return;
        size_t row = level_of(&down, a), column = level_of(&across, b);
        if (row == MOST_LEVELS || column == MOST_LEVELS) return;
        grid[row][column] = report;
    }
    ek_listing listing = {.screen = screen};
    ek_listing_add_column(&listing, ek_compose(screen, "%s \\ %s", first->first->name, first->last->name),
                          EK_TEXT_COLUMN, 0);
    for (size_t column = 0; column < across.count; column++)
        ek_listing_add_column(&listing, ek_words(screen, across.values[column]), EK_FIGURE_COLUMN, 0);
    for (size_t row = 0; row < down.count; row++) {
        ek_listing_add_row(&listing);
        ek_listing_add_text(&listing, EK_PLAIN, ek_words(screen, down.values[row]));
        for (size_t column = 0; column < across.count; column++) add_chance(&listing, grid[row][column]);
    }
    ek_listing_print(&listing);
    draw_key(screen, cases->first);
    ek_gap(screen);
}

void ek_draw_cases(ek_screen *screen, const ek_value *row) {
    const ek_value *cases = ek_get(row, "cases");
    ek_comparison rows = {.listing.screen = screen};
    draw_matrix(screen, cases);
    ek_comparison_note_rows(&rows, cases);
    ek_listing_add_column(&rows.listing, "Case", EK_TEXT_COLUMN, 0);
    ek_comparison_add_columns(&rows);
    EK_EACH (report, cases) {
        ek_listing_add_row(&rows.listing);
        ek_listing_add_text(&rows.listing, EK_PLAIN, ek_pairs(screen, ek_get(report, "changes")));
        ek_comparison_add_figures(&rows, report);
    }
    ek_listing_print(&rows.listing);
    ek_comparison_draw_notes(screen, &rows);
}

void ek_draw_cases_by_row(ek_screen *screen, const ek_value *const *rows, const char *const *headings, size_t count) {
    const ek_value *next[EK_MAX_LISTING_COLUMNS];
    if (count == 0 || count >= EK_MAX_LISTING_COLUMNS || ek_first(ek_get(rows[0], "cases")) == NULL) return;
    ek_listing listing = {.screen = screen};
    ek_listing_add_column(&listing, "Case", EK_TEXT_COLUMN, 0);
    for (size_t i = 0; i < count; i++) {
        ek_listing_add_column(&listing, headings[i], EK_FIGURE_COLUMN, i < 2 ? 0 : (unsigned)i);
        next[i] = ek_first(ek_get(rows[i], "cases"));
    }
    EK_EACH (first, ek_get(rows[0], "cases")) {
        ek_listing_add_row(&listing);
        ek_listing_add_text(&listing, EK_PLAIN, ek_pairs(screen, ek_get(first, "changes")));
        for (size_t i = 0; i < count; i++) {
            add_chance(&listing, next[i]);
            if (next[i] != NULL) next[i] = next[i]->next;
        }
    }
    ek_gap(screen);
    ek_listing_print(&listing);
    draw_key(screen, ek_first(ek_get(rows[0], "cases")));
    if (listing.columns[count].width == 0)
        ek_paragraph(screen, EK_DIM, "Some columns had no room; format=json has them all.", 2);
}
