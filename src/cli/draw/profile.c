/* How much of a game is skill, and how much drama it has. */
#include <math.h>

#include "cli/draw/parts.h"
#include "cli/draw/tasks.h"
#include "cli/terminal/figures.h"
#include "cli/terminal/listing.h"

static const char *gain_in_words(ek_screen *screen, const ek_value *side) {
    const ek_value *interval = ek_get(side, "gain_interval");
    double gain = ek_number_at(side, "gain");
    if (isnan(gain)) return "";
    if (ek_get(side, "measure") != NULL)
        return ek_compose(screen, ": a gain of %s%s %s over random",
                          ek_is_true(ek_get(side, "gain_is_lower_bound")) ? "at least " : "",
                          ek_figure(screen, ek_get(side, "gain")), ek_text_at(side, "measure"));
    const char *words = ek_compose(screen, ": %s%+.1f points over random",
                                   ek_is_true(ek_get(side, "gain_is_lower_bound")) ? "at least " : "", 100 * gain);
    if (interval == NULL) return words;
    return ek_compose(screen, "%s (%+.1f to %+.1f)", words, 100 * ek_number(ek_at(interval, 0), NAN),
                      100 * ek_number(ek_at(interval, 1), NAN));
}

static void fill_with_chances(ek_listing *listing, const ek_value *reply, const ek_value *ladder, ek_style style) {
    *listing = ek_chance_listing(listing->screen, reply, "Strategy", "Wins");
    EK_EACH (rung, ladder)
        ek_add_chance(listing, ek_text_at(rung, "strategy"), rung, ek_percent_decimals(ladder), style);
}

static void fill_with_means(ek_listing *listing, const ek_value *reply, const ek_value *ladder) {
    ek_listing_add_column(listing, "Strategy", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(listing, "Mean", EK_FIGURE_COLUMN, 0);
    ek_listing_add_column(listing, ek_interval_heading(listing->screen, reply), EK_FIGURE_COLUMN, 1);
    EK_EACH (rung, ladder) {
        ek_listing_add_row(listing);
        ek_listing_add_text(listing, EK_PLAIN, ek_text_at(rung, "strategy"));
        ek_listing_add_text(listing, EK_BOLD, ek_figure(listing->screen, ek_get(rung, "mean")));
        ek_listing_add_text(listing, EK_DIM, ek_interval(listing->screen, ek_get(rung, "mean_interval")));
    }
}

static void draw_ladder(ek_screen *screen, const ek_value *reply, const ek_value *side, ek_style style) {
    ek_listing listing = {.screen = screen};
    if (ek_get(side, "measure") != NULL) {
        fill_with_means(&listing, reply, ek_get(side, "ladder"));
    } else {
        fill_with_chances(&listing, reply, ek_get(side, "ladder"), style);
    }
    ek_gap(screen);
    ek_paragraph(screen, EK_BOLD, ek_compose(screen, "Skill of %s%s", side->name, gain_in_words(screen, side)), 0);
    ek_listing_print(&listing);
    ek_paragraph(screen, EK_UNSURE, ek_text_at(ek_get(side, "error"), "detail"), 2);
}

static void add_measure(ek_listing *listing, const char *name, const char *mean, const char *interval,
                        const char *meaning) {
    ek_listing_add_row(listing);
    ek_listing_add_text(listing, EK_PLAIN, name);
    ek_listing_add_text(listing, EK_BOLD, mean);
    ek_listing_add_text(listing, EK_DIM, interval);
    ek_listing_add_text(listing, EK_DIM, meaning);
}

static void add_count(ek_listing *listing, const char *name, const ek_value *mean, const ek_value *interval,
                      const char *meaning) {
    add_measure(listing, name, ek_figure(listing->screen, mean), ek_interval(listing->screen, interval), meaning);
}

static void add_share(ek_listing *listing, const ek_value *drama, const char *name, const char *meaning) {
    const ek_value *measure = ek_get(drama, name);
    add_measure(listing, name, ek_percent(listing->screen, ek_number_at(measure, "mean"), 1),
                ek_percent_interval(listing->screen, ek_get(measure, "interval"), 1), meaning);
}

static void draw_drama(ek_screen *screen, const ek_value *reply) {
    const ek_value *drama = ek_get(reply, "drama");
    ek_listing listing = {.screen = screen};
    ek_listing_add_column(&listing, "Measure", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(&listing, "Mean", EK_FIGURE_COLUMN, 0);
    ek_listing_add_column(&listing, ek_interval_heading(screen, reply), EK_FIGURE_COLUMN, 1);
    ek_listing_add_column(&listing, "", EK_PROSE_COLUMN, 2);
    const ek_value *changes = ek_get(drama, "lead_changes");
    add_count(&listing, "decisions", ek_get(reply, "decisions"), ek_get(reply, "decisions_interval"),
              "real choices in a game");
    add_count(&listing, "lead_changes", ek_get(changes, "mean"), ek_get(changes, "interval"),
              "times that the favourite changes");
    add_share(&listing, drama, "comeback", "of winners had seen their chance halved");
    add_share(&listing, drama, "decided_at", "of the way through, the winner is clear");
    ek_gap(screen);
    ek_paragraph(screen, EK_BOLD,
                 ek_compose(screen, "Drama, from %s chances in %s games", ek_text_at(drama, "chances"),
                            ek_figure(screen, ek_get(drama, "games"))),
                 0);
    ek_listing_print(&listing);
}

void ek_draw_profile(ek_screen *screen, const ek_value *reply) {
    ek_draw_title(screen, reply, "luck, skill and drama");
    ek_paragraph(screen, EK_PLAIN, ek_text_at(reply, "summary"), 0);
    size_t index = 0;
    EK_EACH (side, ek_get(reply, "skill")) draw_ladder(screen, reply, side, ek_outcome_style(side->name, index++));
    draw_drama(screen, reply);
}
