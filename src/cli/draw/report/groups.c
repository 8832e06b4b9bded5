#include "cli/draw/report/groups.h"

#include <string.h>

#include "cli/draw/parts.h"
#include "cli/terminal/figures.h"

enum { MOST_MEASURES = 12 };

static const char *value_in_words(ek_screen *screen, const ek_value *report, const ek_value *value) {
    int64_t width = ek_integer(ek_get(report, "group_width"), 1);
    if (value == NULL || value->kind == EK_NULL) return "none";
    if (width == 1 || value->kind != EK_INTEGER) return ek_words(screen, value);
    return ek_compose(screen, "%s to %s", ek_words(screen, value),
                      ek_words(screen, &(ek_value){.kind = EK_INTEGER, .integer = value->integer + width - 1}));
}

static bool is_shown(const ek_value *report, const ek_value *outcome) {
    return strcmp(ek_text_at(report, "by"), "outcome") != 0 && ek_number_at(outcome, "probability") > 0;
}

void ek_draw_groups(ek_screen *screen, const ek_value *report) {
    const ek_value *groups = ek_get(report, "groups"), *measures = ek_get(report, "measures"),
                   *unshown = ek_at(measures, MOST_MEASURES);
    if (ek_first(groups) == NULL) return;
    ek_listing listing = {.screen = screen};
    ek_listing_add_column(&listing, ek_text_at(report, "by"), EK_TEXT_COLUMN, 0);
    ek_listing_add_column(&listing, "Of games", EK_FIGURE_COLUMN, 0);
    EK_EACH (outcome, ek_get(report, "outcomes"))
        if (is_shown(report, outcome))
            ek_listing_add_column(&listing, outcome->name, EK_FIGURE_COLUMN, (unsigned)listing.column_count / 4);
    for (const ek_value *measure = ek_first(measures); measure != unshown; measure = measure->next)
        ek_listing_add_column(&listing, measure->name, EK_FIGURE_COLUMN, (unsigned)listing.column_count);
    EK_EACH (group, groups) {
        size_t index = 0;
        ek_listing_add_row(&listing);
        ek_listing_add_text(&listing, EK_PLAIN, value_in_words(screen, report, ek_get(group, "value")));
        ek_listing_add_text(&listing, EK_BOLD, ek_percent(screen, ek_number_at(group, "share"), 1));
        EK_EACH (outcome, ek_get(report, "outcomes")) {
            double chance = ek_number(ek_get(ek_get(ek_get(group, "outcomes"), outcome->name), "probability"), 0);
            ek_style style = ek_outcome_style(outcome->name, index++);
            if (is_shown(report, outcome)) ek_listing_add_text(&listing, style, ek_percent(screen, chance, 1));
        }
        for (const ek_value *measure = ek_first(measures); measure != unshown; measure = measure->next)
            ek_listing_add_text(&listing, EK_PLAIN,
                                ek_figure(screen, ek_get(ek_get(ek_get(group, "measures"), measure->name), "mean")));
    }
    ek_draw_heading(screen, ek_compose(screen, "By %s, with the mean of each measure", ek_text_at(report, "by")));
    ek_listing_print(&listing);
}
