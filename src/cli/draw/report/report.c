#include "cli/draw/report/report.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "cli/draw/parts.h"
#include "cli/draw/report/groups.h"
#include "cli/draw/report/players.h"
#include "cli/terminal/charts.h"
#include "cli/terminal/figures.h"
#include "cli/terminal/listing.h"

/* A script may have hundreds of counters, and the table has them all. */
enum { MOST_CHARTS = 12 };

static const char *method_in_words(ek_screen *screen, const ek_value *report) {
    const ek_value *games = ek_get(report, "games"), *states = ek_get(report, "states");
    if (games != NULL)
        return ek_compose(screen, "%s game%s", ek_figure(screen, games), ek_integer(games, 0) == 1 ? "" : "s");
    if (strcmp(ek_text_at(report, "method"), "equilibrium") == 0) return "an equilibrium";
    if (ek_get(report, "proof") != NULL) return ek_compose(screen, "proven by %s", ek_text_at(report, "proof"));
    return ek_integer(states, 0) > 1 ? ek_compose(screen, "exact, over %s states", ek_figure(screen, states)) : "exact";
}

static void draw_labelled(ek_screen *screen, ek_style style, const char *label, const char *sentence) {
    ek_print(screen, style, label);
    ek_pad_to(screen, screen->column + 2);
    ek_print_wrapped(screen, EK_PLAIN, sentence, screen->width < 60 ? 2 : screen->column);
    ek_end_line(screen);
}

static void draw_verdict(ek_screen *screen, const ek_value *verdict) {
    const char *status = ek_text_at(verdict, "status"), *summary = ek_text_at(verdict, "summary");
    char label[16] = "";
    for (size_t i = 0; status[i] != '\0' && i + 1 < sizeof label; i++) label[i] = (char)toupper((uint8_t)status[i]);
    if (strcmp(status, "not_applicable") == 0)
        ek_paragraph(screen, EK_PLAIN, summary, 0);
    else
        draw_labelled(screen, ek_get(verdict, "warning") != NULL ? EK_UNSURE : ek_status_style(status), label, summary);
    ek_gap(screen);
}

static void draw_outcomes(ek_screen *screen, const ek_value *report) {
    const ek_value *outcomes = ek_get(report, "outcomes");
    ek_listing listing = ek_chance_listing(screen, report, "Outcome", "Chance");
    size_t index = 0;
    EK_EACH (outcome, outcomes)
        ek_add_chance(&listing, outcome->name, outcome, ek_percent_decimals(outcomes),
                      ek_outcome_style(outcome->name, index++));
    ek_listing_print(&listing);
    ek_gap(screen);
}

/* The summary has the edge itself. */
static void draw_edge(ek_screen *screen, const ek_value *report) {
    const ek_value *verdict = ek_get(report, "verdict");
    const char *interval =
        ek_percent_interval(screen, ek_get(verdict, "interval"), ek_percent_decimals(ek_get(report, "outcomes")));
    if (*interval == '\0' || strcmp(ek_text_at(verdict, "status"), "not_applicable") == 0) return;
    ek_paragraph(screen, EK_DIM,
                 ek_compose(screen, "The edge's %s is %s.", ek_interval_heading(screen, report), interval), 2);
}

static void add_check(ek_listing *listing, const char *status, const char *sentence) {
    ek_listing_add_row(listing);
    ek_listing_add_text(listing, ek_status_style(status), status);
    ek_listing_add_text(listing, EK_PLAIN, sentence);
}

static void draw_checks(ek_screen *screen, const ek_value *report) {
    const ek_value *target = ek_get(report, "target"), *precise = ek_get(report, "precision_met");
    ek_listing listing = {.screen = screen};
    ek_listing_add_column(&listing, "", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(&listing, "", EK_PROSE_COLUMN, 0);
    if (precise != NULL)
        add_check(&listing, ek_is_true(precise) ? "met" : "missed",
                  ek_is_true(precise) ? "The precision asked for." : "The precision asked for needs more games.");
    if (target != NULL)
        add_check(&listing, ek_text_at(target, "status"),
                  ek_compose(screen, "The target is %.2f points away.", 100 * ek_number_at(target, "miss")));
    EK_EACH (check, ek_get(report, "checks"))
        add_check(&listing, ek_text_at(check, "status"), ek_text_at(check, "summary"));
    ek_gap(screen);
    ek_listing_print(&listing);
}

static void draw_proof(ek_screen *screen, const ek_value *report) {
    const char *best_move = ek_text_at(report, "best_move");
    ek_gap(screen);
    if (*best_move != '\0') ek_paragraph(screen, EK_BOLD, ek_compose(screen, "Best move: %s", best_move), 2);
    ek_listing listing = {.screen = screen};
    ek_listing_add_column(&listing, "Winner", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(&listing, "After", EK_PROSE_COLUMN, 0);
    size_t index = 0;
    EK_EACH (outcome, ek_get(report, "outcomes")) {
        ek_value *moves = ek_put_list(&screen->arena, NULL, NULL);
        ek_style style = ek_outcome_style(outcome->name, index++);
        EK_EACH (move, ek_get(report, "moves"))
            if (strcmp(ek_text_at(move, "winner"), outcome->name) == 0)
                ek_put_text(&screen->arena, moves, NULL, ek_text_at(move, "move"));
        if (ek_first(moves) == NULL) continue;
        ek_listing_add_row(&listing);
        ek_listing_add_text(&listing, style, outcome->name);
        ek_listing_add_text(&listing, EK_PLAIN, ek_words(screen, moves));
    }
    ek_gap(screen);
    ek_listing_print(&listing);
}

static void draw_measures(ek_screen *screen, const ek_value *report) {
    static const struct {
        const char *name, *heading;
        unsigned expendable;
    } figures[] = {
        {"stddev", "Std dev", 5}, {"min", "Min", 4}, {"median", "Median", 1}, {"p90", "p90", 2}, {"max", "Max", 4}};
    enum { FIGURE_COUNT = sizeof figures / sizeof *figures };
    ek_listing listing = {.screen = screen};
    ek_listing_add_column(&listing, "Measure", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(&listing, "Mean", EK_FIGURE_COLUMN, 0);
    ek_listing_add_column(&listing, ek_interval_heading(screen, report), EK_FIGURE_COLUMN, 3);
    for (size_t i = 0; i < FIGURE_COUNT; i++)
        ek_listing_add_column(&listing, figures[i].heading, EK_FIGURE_COLUMN, figures[i].expendable);
    ek_listing_add_column(&listing, "Of games", EK_FIGURE_COLUMN, 0);
    EK_EACH (measure, ek_get(report, "measures")) {
        double share = ek_number_at(measure, "share");
        ek_listing_add_row(&listing);
        ek_listing_add_text(&listing, EK_PLAIN, measure->name);
        ek_listing_add_text(&listing, EK_BOLD, ek_figure(screen, ek_get(measure, "mean")));
        ek_listing_add_text(&listing, EK_DIM, ek_interval(screen, ek_get(measure, "interval")));
        for (size_t i = 0; i < FIGURE_COUNT; i++)
            ek_listing_add_text(&listing, EK_PLAIN, ek_figure(screen, ek_get(measure, figures[i].name)));
        ek_listing_add_text(&listing, EK_PLAIN, share < 1 ? ek_percent(screen, share, 1) : NULL);
    }
    ek_gap(screen);
    ek_listing_print(&listing);
    const ek_value *measures = ek_get(report, "measures"), *unshown = ek_at(measures, MOST_CHARTS);
    for (const ek_value *measure = ek_first(measures); measure != unshown; measure = measure->next)
        ek_draw_distribution(screen, measure);
}

void ek_draw_report(ek_screen *screen, const ek_value *report) {
    ek_draw_title(screen, report, method_in_words(screen, report));
    draw_verdict(screen, ek_get(report, "verdict"));
    draw_outcomes(screen, report);
    draw_edge(screen, report);
    draw_checks(screen, report);
    draw_proof(screen, report);
    draw_measures(screen, report);
    ek_draw_groups(screen, report);
    ek_draw_players(screen, report);
}
