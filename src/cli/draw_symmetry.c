/* The mirror strategies that hold, and why the others fail. */
#include <string.h>

#include "cli/draw.h"
#include "cli/figures.h"
#include "cli/listing.h"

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

static void draw_mirrors(ek_screen *screen, const char *heading, const ek_value *mirrors, bool hold) {
    if (ek_first(mirrors) == NULL) return;
    ek_listing listing = {.screen = screen};
    ek_listing_add_column(&listing, "Side", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(&listing, "Board", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(&listing, "Colours", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(&listing, hold ? "Guarantees" : "Why it fails", EK_PROSE_COLUMN, 0);
    EK_EACH (mirror, mirrors) {
        ek_listing_add_row(&listing);
        ek_listing_add_text(&listing, EK_PLAIN, ek_text_at(mirror, "side"));
        ek_listing_add_text(&listing, EK_PLAIN, ek_text_at(mirror, "board_map"));
        ek_listing_add_text(&listing, EK_PLAIN, pairing(screen, ek_get(mirror, "colour_map")));
        ek_listing_add_text(&listing, hold ? EK_GOOD : EK_DIM, ek_text_at(mirror, hold ? "guarantees" : "reason"));
    }
    ek_gap(screen);
    ek_paragraph(screen, EK_BOLD, heading, 0);
    ek_listing_print(&listing);
}

void ek_draw_symmetry(ek_screen *screen, const ek_value *reply) {
    ek_draw_title(screen, reply, "mirror strategies");
    ek_paragraph(screen, EK_PLAIN, ek_text_at(reply, "summary"), 0);
    draw_mirrors(screen, "These hold", ek_get(reply, "strategies"), true);
    draw_mirrors(screen, "These fail", ek_get(reply, "rejected"), false);
}
