#include "cli/draw/parts.h"

#include <math.h>
#include <string.h>

#include "cli/terminal/figures.h"

/* A script's tables can fill a screen, and the JSON has them whole. */
enum { LONGEST_RULES = 300 };

static void draw_settings(ek_screen *screen, const char *label, const ek_value *settings) {
    if (ek_first(settings) == NULL) return;
    char shown[LONGEST_RULES + sizeof "…"];
    const char *pairs = ek_pairs(screen, settings);
    size_t length = strnlen(pairs, LONGEST_RULES);
    while (((uint8_t)pairs[length] & 0xc0) == 0x80) length--;
    snprintf(shown, sizeof shown, "%.*s%s", (int)length, pairs, pairs[length] != '\0' ? "…" : "");
    ek_print(screen, EK_DIM, label);
    ek_print_wrapped(screen, EK_DIM, shown, screen->column);
    ek_end_line(screen);
}

void ek_draw_title(ek_screen *screen, const ek_value *reply, const char *what) {
    const ek_value *seed = ek_get(reply, "seed");
    const char *seeded = ek_integer(seed, -1) >= 0 ? ek_compose(screen, ", seed %s", ek_words(screen, seed)) : "";
    ek_print_wrapped(screen, EK_BOLD, ek_text_at(reply, "game"), 0);
    ek_print_wrapped(screen, EK_PLAIN, ek_compose(screen, ": %s%s", what, seeded), 2);
    ek_end_line(screen);
    draw_settings(screen, "rules: ", ek_get(reply, "rules"));
    draw_settings(screen, "play:  ", ek_get(reply, "strategy"));
    draw_settings(screen, "ban:   ", ek_get(reply, "ban"));
    if (ek_get(reply, "maximise") != NULL)
        ek_paragraph(screen, EK_DIM, ek_compose(screen, "aim:   to maximise %s", ek_text_at(reply, "maximise")), 0);
    if (ek_get(reply, "minimise") != NULL)
        ek_paragraph(screen, EK_DIM, ek_compose(screen, "aim:   to minimise %s", ek_text_at(reply, "minimise")), 0);
    ek_gap(screen);
}

void ek_draw_heading(ek_screen *screen, const char *text) {
    ek_gap(screen);
    ek_paragraph(screen, EK_BOLD, text, 0);
}

ek_style ek_status_style(const char *status) {
    if (strcmp(status, "fair") == 0 || strcmp(status, "met") == 0) return EK_GOOD;
    if (strcmp(status, "unfair") == 0 || strcmp(status, "missed") == 0) return EK_BAD;
    return strcmp(status, "undecided") == 0 ? EK_UNSURE : EK_DIM;
}

ek_style ek_outcome_style(const char *name, size_t index) {
    if (strcmp(name, "draw") == 0 || strcmp(name, "unfinished") == 0) return EK_DIM;
    return (ek_style)(EK_SERIES + index % EK_SERIES_COUNT);
}

const char *ek_interval_heading(ek_screen *screen, const ek_value *reply) {
    double confidence = ek_number_at(reply, "confidence");
    return isnan(confidence) ? "Interval" : ek_compose(screen, "%.10g%% interval", 100 * confidence);
}

ek_listing ek_chance_listing(ek_screen *screen, const ek_value *reply, const char *name_heading,
                             const char *chance_heading) {
    ek_listing listing = {.screen = screen};
    ek_listing_add_column(&listing, name_heading, EK_TEXT_COLUMN, 0);
    ek_listing_add_column(&listing, chance_heading, EK_FIGURE_COLUMN, 0);
    ek_listing_add_column(&listing, ek_interval_heading(screen, reply), EK_FIGURE_COLUMN, 1);
    ek_listing_add_column(&listing, "", EK_BAR_COLUMN, 2);
    return listing;
}

void ek_add_chance(ek_listing *listing, const char *name, const ek_value *chance, int decimals, ek_style style) {
    double probability = ek_number_at(chance, "probability");
    ek_listing_add_row(listing);
    ek_listing_add_text(listing, EK_PLAIN, name);
    ek_listing_add_text(listing, EK_BOLD, ek_percent(listing->screen, probability, decimals));
    ek_listing_add_text(listing, EK_DIM, ek_percent_interval(listing->screen, ek_get(chance, "interval"), decimals));
    ek_listing_add_bar(listing, &(ek_bar_part){probability, style, NULL}, 1);
}
