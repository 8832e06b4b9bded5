#include "cli/draw/rows/comparison.h"

#include <math.h>
#include <string.h>

#include "cli/draw/parts.h"
#include "cli/terminal/figures.h"

enum { DECIMALS = 1 };

/* Shades as well as colours, so that the parts of a bar can be told apart without colour. */
static const char *const SHADES[] = {"█", "▒", "▓"};

void ek_comparison_note_row(ek_comparison *rows, const ek_value *row) {
    size_t index = 0;
    EK_EACH (outcome, ek_get(row, "outcomes")) {
        size_t at = 0, place = index++;
        while (at < rows->outcome_count && strcmp(rows->outcomes[at], outcome->name) != 0) at++;
        bool is_extra = ek_outcome_style(outcome->name, place) == EK_DIM;
        if (at < rows->outcome_count || at == EK_MOST_COMPARED ||
            (is_extra && ek_number_at(outcome, "probability") == 0))
            continue;
        rows->outcomes[rows->outcome_count++] = outcome->name;
        rows->keys[at] = (ek_bar_part){0, ek_outcome_style(outcome->name, place), is_extra ? "░" : SHADES[place % 3]};
    }
    if (ek_get(row, "games") != NULL) rows->simulated = row;
    rows->has_exact |= strcmp(ek_text_at(row, "method"), "exact") == 0;
    const ek_value *target = ek_get(row, "target");
    bool agrees =
        ek_status_style(ek_text_at(target, "status")) == ek_status_style(ek_text_at(ek_get(row, "verdict"), "status"));
    rows->shows_target |= target != NULL && (ek_get(target, "outcome") != NULL || !agrees);
    rows->has_equilibrium |= strcmp(ek_text_at(row, "method"), "equilibrium") == 0;
    rows->has_warning |= ek_get(ek_get(row, "verdict"), "warning") != NULL;
}

/* The row with the most outcomes comes first, so that where the rules set the sides they all stay in order. */
void ek_comparison_note_rows(ek_comparison *rows, const ek_value *list) {
    const ek_value *fullest = NULL;
    size_t most = 0;
    EK_EACH (row, list) {
        const ek_value *outcomes = ek_get(row, "outcomes");
        if (outcomes == NULL || outcomes->count <= most) continue;
        most = outcomes->count;
        fullest = row;
    }
    ek_comparison_note_row(rows, fullest);
    EK_EACH (row, list) ek_comparison_note_row(rows, row);
}

void ek_comparison_add_columns(ek_comparison *rows) {
    ek_listing *listing = &rows->listing;
    rows->first_outcome_column = listing->column_count;
    for (size_t i = 0; i < rows->outcome_count; i++)
        ek_listing_add_column(listing, rows->outcomes[i], EK_FIGURE_COLUMN, i < 2 ? 0 : i == 2 ? 1 : 2);
    ek_listing_add_column(listing, "", EK_BAR_COLUMN, 4);
    ek_listing_add_column(listing, "Edge", EK_FIGURE_COLUMN, 1);
    ek_listing_add_column(listing, "Verdict", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(listing, "Forced win", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(listing, "Target", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(listing, "Require", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(listing, "Turns", EK_FIGURE_COLUMN, 3);
    ek_listing_add_column(listing, "Aim", EK_FIGURE_COLUMN, 0);
    ek_listing_add_column(listing, "Worst case", EK_TEXT_COLUMN, 0);
}

static const char *worst_check(const ek_value *row) {
    const char *worst = "";
    EK_EACH (check, ek_get(row, "checks")) {
        const char *status = ek_text_at(check, "status");
        if (strcmp(worst, "missed") != 0 && (*worst == '\0' || strcmp(status, "met") != 0)) worst = status;
    }
    return worst;
}

static void add_status(ek_listing *listing, const char *status) {
    ek_listing_add_text(listing, ek_status_style(status), strcmp(status, "not_applicable") == 0 ? NULL : status);
}

void ek_comparison_add_figures(ek_comparison *rows, const ek_value *row) {
    ek_listing *listing = &rows->listing;
    ek_screen *screen = listing->screen;
    const ek_value *verdict = ek_get(row, "verdict"), *turns = ek_get(ek_get(ek_get(row, "measures"), "turns"), "mean");
    if (ek_get(row, "error") != NULL) {
        ek_listing_add_note(listing, EK_BAD, ek_text_at(ek_get(row, "error"), "detail"));
        return;
    }
    const char *about = rows->has_exact && ek_get(row, "games") != NULL ? "~" : "";
    for (size_t i = 0; i < rows->outcome_count; i++) {
        double chance = ek_number(ek_get(ek_get(ek_get(row, "outcomes"), rows->outcomes[i]), "probability"), 0);
        rows->keys[i].share = chance;
        ek_listing_add_text(listing, rows->keys[i].style,
                            ek_compose(screen, "%s%s", about, ek_percent(screen, chance, DECIMALS)));
    }
    ek_listing_add_bar(listing, rows->keys, rows->outcome_count);
    double edge = ek_number_at(verdict, "edge");
    ek_listing_add_text(listing, EK_PLAIN, isnan(edge) ? NULL : ek_percent(screen, edge, DECIMALS));
    add_status(listing, ek_text_at(verdict, "status"));
    ek_listing_add_text(listing, EK_UNSURE, ek_text_at(ek_get(verdict, "warning"), "forced_win"));
    add_status(listing, rows->shows_target ? ek_text_at(ek_get(row, "target"), "status") : "");
    add_status(listing, worst_check(row));
    ek_listing_add_text(listing, EK_PLAIN, turns != NULL ? ek_figure(screen, turns) : NULL);
    const ek_value *aim =
        ek_get(ek_get(row, "measures"), ek_text(ek_get(row, "maximise"), ek_text_at(row, "minimise")));
    ek_listing_add_text(listing, EK_BOLD, aim != NULL ? ek_figure(screen, ek_get(aim, "mean")) : NULL);
    ek_listing_add_text(listing, EK_DIM, ek_pairs(screen, ek_get(row, "worst_case")));
}

void ek_comparison_draw_notes(ek_screen *screen, const ek_comparison *rows) {
    ek_value *hidden = ek_put_list(&screen->arena, NULL, NULL);
    for (size_t i = 0; i < rows->outcome_count; i++)
        if (rows->listing.columns[rows->first_outcome_column + i].width == 0)
            ek_put_text(&screen->arena, hidden, NULL, rows->outcomes[i]);
    ek_gap(screen);
    if (ek_first(hidden) != NULL)
        ek_paragraph(
            screen, EK_DIM,
            ek_compose(screen, "No room for the chances of %s; format=csv has them.", ek_words(screen, hidden)), 0);
    if (rows->simulated != NULL)
        ek_paragraph(screen, EK_DIM,
                     ek_compose(screen, "%s simulated, from seed %s; the JSON and the CSV give their intervals.",
                                rows->has_exact ? "Rows with ~ are" : "These are",
                                ek_words(screen, ek_get(rows->simulated, "seed"))),
                     0);
    else if (rows->has_equilibrium)
        ek_paragraph(screen, EK_DIM, "These are the figures of the equilibrium strategies that were found.", 0);
    else if (rows->has_exact)
        ek_paragraph(screen, EK_DIM, "Every figure is exact.", 0);
    if (rows->has_warning)
        ek_paragraph(screen, EK_DIM,
                     "A side with a forced win always wins under best play, however even the row looks.", 0);
}
