/* What it costs to go without each option, and to always take it. */
#include <math.h>
#include <string.h>

#include "cli/draw/parts.h"
#include "cli/draw/tasks.h"
#include "cli/terminal/figures.h"

static double mean_of(const ek_value *figure) { return ek_number(figure, ek_number_at(figure, "mean")); }

/* A cost is in points of the chance to win, or in the measure that the players aim at. */
static void add_cost(ek_listing *listing, const ek_value *cost, bool is_measure) {
    ek_screen *screen = listing->screen;
    const ek_value *interval = ek_get(cost, "interval");
    double scale = is_measure ? 1 : 100, mean = scale * mean_of(cost);
    double low = scale * ek_number(ek_at(interval, 0), NAN), high = scale * ek_number(ek_at(interval, 1), NAN);
    int decimals = is_measure ? 2 : 1;
    ek_listing_add_text(listing, low <= 0 && high >= 0 ? EK_DIM : EK_BOLD,
                        isnan(mean) ? NULL : ek_compose(screen, "%.*f", decimals, fabs(mean) < 1e-6 ? 0 : mean));
    ek_listing_add_text(listing, EK_DIM,
                        high - low > 1e-6 ? ek_compose(screen, "%.*f to %.*f", decimals, low, decimals, high) : NULL);
}

static const char *verdict_in_words(const ek_value *option) {
    const char *verdict = ek_text_at(option, "verdict");
    if (strcmp(verdict, "never_worth_taking") == 0) return "not worth it";
    if (strcmp(verdict, "only_looks_strong") == 0) return "only looks strong";
    return strcmp(verdict, "ordinary") == 0 ? NULL : verdict;
}

static void draw_options(ek_screen *screen, const ek_value *options, bool is_measure) {
    ek_listing listing = {.screen = screen};
    ek_listing_add_column(&listing, "Tag", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(&listing, "Option", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(&listing, "Ban cost", EK_FIGURE_COLUMN, 0);
    ek_listing_add_column(&listing, "Interval", EK_FIGURE_COLUMN, 1);
    ek_listing_add_column(&listing, "Force cost", EK_FIGURE_COLUMN, 0);
    ek_listing_add_column(&listing, "Interval", EK_FIGURE_COLUMN, 4);
    ek_listing_add_column(&listing, "Offered", EK_FIGURE_COLUMN, 5);
    ek_listing_add_column(&listing, "Taken", EK_FIGURE_COLUMN, 2);
    ek_listing_add_column(&listing, "Then wins", EK_FIGURE_COLUMN, 3);
    ek_listing_add_column(&listing, "", EK_TEXT_COLUMN, 0);
    EK_EACH (option, options) {
        const ek_value *tag = ek_get(option, "tag");
        ek_listing_add_row(&listing);
        ek_listing_add_text(&listing, EK_DIM, tag != NULL && tag->kind != EK_NULL ? ek_words(screen, tag) : NULL);
        ek_listing_add_text(&listing, EK_PLAIN, ek_words(screen, ek_get(option, "name")));
        add_cost(&listing, ek_get(option, "ban_cost"), is_measure);
        add_cost(&listing, ek_get(option, "force_cost"), is_measure);
        ek_listing_add_text(&listing, EK_PLAIN, ek_figure(screen, ek_get(ek_get(option, "offered"), "mean")));
        ek_listing_add_text(&listing, EK_PLAIN, ek_percent(screen, mean_of(ek_get(option, "taken")), 1));
        ek_listing_add_text(&listing, EK_PLAIN, ek_percent(screen, mean_of(ek_get(option, "wins_when_taken")), 1));
        ek_listing_add_text(&listing, EK_UNSURE, verdict_in_words(option));
    }
    ek_listing_print(&listing);
    EK_EACH (option, options)
        if (ek_get(option, "error") != NULL)
            ek_paragraph(screen, EK_BAD,
                         ek_compose(screen, "%s: %s", ek_text_at(option, "name"), ek_text_at(option, "error")), 2);
}

void ek_draw_impact(ek_screen *screen, const ek_value *reply) {
    const ek_value *described = ek_get(reply, "rows") != NULL ? ek_first(ek_get(reply, "rows")) : reply;
    const char *aim = ek_text(ek_get(described, "maximise"), ek_text(ek_get(described, "minimise"), NULL));
    ek_draw_title(screen, reply, "what each option is worth");
    ek_paragraph(screen, EK_PLAIN, ek_text_at(reply, "summary"), 0);
    ek_gap(screen);
    draw_options(screen, ek_get(reply, "options"), aim != NULL);
    EK_EACH (row, ek_get(reply, "rows")) {
        ek_draw_heading(screen, ek_pairs(screen, ek_get(row, "changes")));
        ek_paragraph(screen, EK_BAD, ek_text_at(ek_get(row, "error"), "detail"), 2);
        draw_options(screen, ek_get(row, "options"), aim != NULL);
    }
    ek_gap(screen);
    ek_paragraph(screen, EK_DIM,
                 ek_compose(screen,
                            "A cost is what one side loses, in %s, when it may never take the option, or must always. "
                            "Offered is times a game. \"Then wins\" is only a correlation.",
                            aim != NULL ? aim : "points of its chance to win"),
                 0);
}
