/* The mirror strategies that hold, and why the others fail. */
#include <string.h>

#include "base/text/text.h"
#include "cli/draw/parts.h"
#include "cli/draw/tasks.h"
#include "cli/terminal/figures.h"
#include "cli/terminal/listing.h"

/* Each pair once: "red↔green blue↔yellow". */
static const char *pairing(ek_screen *screen, const ek_value *map) {
    const char *pairs = "";
    EK_EACH (colour, map) {
        const char *partner = ek_text(colour, "");
        const ek_value *earlier = ek_first(map);
        while (earlier != colour && strcmp(earlier->name, partner) != 0) earlier = earlier->next;
        if (earlier == colour && strcmp(colour->name, partner) != 0)
            pairs = ek_compose(screen, "%s%s%s↔%s", pairs, *pairs != '\0' ? " " : "", colour->name, partner);
    }
    return *pairs != '\0' || ek_first(map) == NULL ? pairs : "unchanged";
}

static bool differs_only_in_colours(const ek_value *a, const ek_value *b) {
    return ek_get(a, "colour_map") != NULL && ek_value_equal(ek_get(a, "side"), ek_get(b, "side")) &&
           ek_value_equal(ek_get(a, "board_map"), ek_get(b, "board_map")) &&
           ek_value_equal(ek_get(a, "guarantees"), ek_get(b, "guarantees"));
}

static bool has_earlier_twin(const ek_value *mirrors, const ek_value *mirror) {
    const ek_value *earlier = mirrors->first;
    while (earlier != mirror && !differs_only_in_colours(earlier, mirror)) earlier = earlier->next;
    return earlier != mirror;
}

static void add_guarantee(ek_listing *listing, const ek_value *mirror) {
    ek_screen *screen = listing->screen;
    if (ek_get(mirror, "games") == NULL)
        ek_listing_add_text(listing, EK_GOOD, ek_text_at(mirror, "guarantees"));
    else
        ek_listing_add_text(listing, EK_UNSURE,
                            ek_compose(screen, "%s: won %s of %s", ek_text_at(mirror, "guarantees"),
                                       ek_figure(screen, ek_get(mirror, "won")),
                                       ek_figure(screen, ek_get(mirror, "games"))));
}

/* There can be hundreds of pairings, so a row stands for all those of one side and one map of the board. */
static void draw_mirrors(ek_screen *screen, const ek_value *reply, const char *name, const char *heading) {
    const ek_value *mirrors = ek_get(reply, name);
    int64_t left_out = ek_integer(ek_get(ek_get(reply, "unlisted"), name), 0);
    if (ek_first(mirrors) == NULL) return;
    ek_listing listing = {.screen = screen};
    ek_listing_add_column(&listing, "Side", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(&listing, "Copies by", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(&listing, "Board", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(&listing, "Colours", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(&listing, "First move", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(&listing, "Guarantees", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(&listing, "Why it fails", EK_PROSE_COLUMN, 0);
    EK_EACH (mirror, mirrors) {
        if (has_earlier_twin(mirrors, mirror)) {
            left_out++;
            continue;
        }
        ek_listing_add_row(&listing);
        ek_listing_add_text(&listing, EK_PLAIN, ek_text_at(mirror, "side"));
        ek_listing_add_text(&listing, EK_PLAIN, ek_text_at(mirror, "option_map"));
        ek_listing_add_text(&listing, EK_PLAIN, ek_text_at(mirror, "board_map"));
        ek_listing_add_text(&listing, EK_PLAIN, pairing(screen, ek_get(mirror, "colour_map")));
        ek_listing_add_text(&listing, EK_PLAIN, ek_text_at(mirror, "first_move"));
        add_guarantee(&listing, mirror);
        ek_listing_add_text(&listing, EK_DIM, ek_text_at(mirror, "reason"));
    }
    ek_gap(screen);
    ek_paragraph(screen, EK_BOLD, heading, 0);
    ek_listing_print(&listing);
    if (left_out > 0)
        ek_paragraph(
            screen, EK_DIM,
            ek_compose(screen, "And %s more%s; see format=json.", ek_grouped((uint64_t)left_out).text,
                       ek_get(mirrors->first, "colour_map") != NULL ? ", with other pairings of the colours" : ""),
            2);
}

void ek_draw_symmetry(ek_screen *screen, const ek_value *reply) {
    ek_draw_title(screen, reply, "mirror strategies");
    ek_paragraph(screen, EK_PLAIN, ek_text_at(reply, "summary"), 0);
    draw_mirrors(screen, reply, "strategies",
                 ek_get(ek_first(ek_get(reply, "strategies")), "games") != NULL ? "These may hold" : "These hold");
    draw_mirrors(screen, reply, "rejected", "These fail");
    EK_EACH (note, ek_get(reply, "notes")) {
        ek_gap(screen);
        ek_paragraph(screen, EK_UNSURE, ek_text(note, ""), 0);
    }
}
