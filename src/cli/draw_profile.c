/* How much of a game is skill, and how much drama it has. */
#include <math.h>

#include "cli/draw.h"
#include "cli/figures.h"
#include "cli/listing.h"

static void draw_ladder(ek_screen *screen, const ek_value *reply, const ek_value *side, ek_style style) {
    const ek_value *ladder = ek_get(side, "ladder");
    int decimals = ek_percent_decimals(ladder);
    double gain = ek_number_at(side, "gain");
    ek_listing listing = {.screen = screen};
    ek_listing_add_column(&listing, "Strategy", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(&listing, "Wins", EK_FIGURE_COLUMN, 0);
    ek_listing_add_column(&listing, ek_interval_heading(screen, reply), EK_FIGURE_COLUMN, 1);
    ek_listing_add_column(&listing, "", EK_BAR_COLUMN, 2);
    EK_EACH (rung, ladder) {
        double chance = ek_number_at(rung, "probability");
        ek_listing_add_row(&listing);
        ek_listing_add_text(&listing, EK_PLAIN, ek_text_at(rung, "strategy"));
        ek_listing_add_text(&listing, EK_BOLD, ek_percent(screen, chance, decimals));
        ek_listing_add_text(&listing, EK_DIM, ek_percent_interval(screen, ek_get(rung, "interval"), decimals));
        ek_listing_add_bar(&listing, &(ek_bar_part){chance, style, NULL}, 1);
    }
    ek_gap(screen);
    ek_paragraph(screen, EK_BOLD,
                 ek_compose(screen, "Skill of %s%s", side->name,
                            isnan(gain) ? "" : ek_compose(screen, ": %+.1f points over random", 100 * gain)),
                 0);
    ek_listing_print(&listing);
}

static void add_measure(ek_listing *listing, const char *name, const ek_value *measure, bool is_share,
                        const char *meaning) {
    ek_screen *screen = listing->screen;
    const ek_value *mean = ek_first(measure) != NULL ? ek_get(measure, "mean") : measure;
    const ek_value *interval = ek_get(measure, "interval");
    ek_listing_add_row(listing);
    ek_listing_add_text(listing, EK_PLAIN, name);
    ek_listing_add_text(listing, EK_BOLD,
                        is_share ? ek_percent(screen, ek_number(mean, NAN), 1) : ek_figure(screen, mean));
    ek_listing_add_text(listing, EK_DIM,
                        is_share ? ek_percent_interval(screen, interval, 1) : ek_interval(screen, interval));
    ek_listing_add_text(listing, EK_DIM, meaning);
}

static void draw_drama(ek_screen *screen, const ek_value *reply) {
    const ek_value *drama = ek_get(reply, "drama");
    const char *chances = ek_text_at(drama, "chances");
    ek_listing listing = {.screen = screen};
    ek_listing_add_column(&listing, "Measure", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(&listing, "Mean", EK_FIGURE_COLUMN, 0);
    ek_listing_add_column(&listing, ek_interval_heading(screen, reply), EK_FIGURE_COLUMN, 1);
    ek_listing_add_column(&listing, "", EK_PROSE_COLUMN, 2);
    add_measure(&listing, "decisions", ek_get(reply, "decisions"), false, "real choices in a game");
    add_measure(&listing, "lead_changes", ek_get(drama, "lead_changes"), false, "times that the favourite changes");
    add_measure(&listing, "comeback", ek_get(drama, "comeback"), true, "wins after the chance had halved");
    add_measure(&listing, "decided_at", ek_get(drama, "decided_at"), true, "of the game played when it is settled");
    ek_gap(screen);
    ek_paragraph(screen, EK_BOLD, *chances != '\0' ? ek_compose(screen, "Drama, from %s chances", chances) : "Drama",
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
