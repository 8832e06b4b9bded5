/* Strategies against each other. */
#include <math.h>

#include "cli/draw/parts.h"
#include "cli/draw/tasks.h"
#include "cli/terminal/figures.h"

static double end_of(const ek_value *cell, size_t end) {
    return ek_number(ek_at(ek_get(cell, "interval"), end), ek_number_at(cell, "mean"));
}

void ek_draw_tournament(ek_screen *screen, const ek_value *reply) {
    const ek_value *ranking = ek_get(reply, "ranking"), *matrix = ek_get(reply, "matrix"), *mix = ek_get(reply, "mix");
    ek_listing listing = {.screen = screen};
    double widest = 0;
    size_t rank = 0;
    ek_listing_add_column(&listing, "", EK_FIGURE_COLUMN, 0);
    ek_listing_add_column(&listing, "Strategy", EK_TEXT_COLUMN, 0);
    EK_EACH (name, ranking) ek_listing_add_column(&listing, ek_text(name, ""), EK_FIGURE_COLUMN, 0);
    ek_listing_add_column(&listing, "In the mix", EK_FIGURE_COLUMN, 0);
    EK_EACH (name, ranking) {
        ek_listing_add_row(&listing);
        ek_listing_add_text(&listing, EK_DIM, ek_compose(screen, "%zu", ++rank));
        ek_listing_add_text(&listing, ek_value_equal(name, ek_get(reply, "dominant")) ? EK_BOLD : EK_PLAIN,
                            ek_text(name, ""));
        EK_EACH (rival, ranking) {
            const ek_value *cell = ek_get(ek_get(matrix, ek_text(name, "")), ek_text(rival, ""));
            widest = fmax(widest, end_of(cell, 1) - end_of(cell, 0));
            ek_listing_add_text(&listing, rival == name ? EK_DIM : EK_PLAIN,
                                ek_percent(screen, ek_number_at(cell, "mean"), 1));
        }
        ek_listing_add_text(&listing, EK_ACCENT,
                            ek_first(mix) != NULL ? ek_percent(screen, ek_number(ek_get(mix, ek_text(name, "")), 0), 0)
                                                  : NULL);
    }
    ek_draw_title(screen, reply, "a tournament");
    ek_paragraph(screen, EK_PLAIN, ek_text_at(reply, "summary"), 0);
    ek_gap(screen);
    ek_listing_print(&listing);
    ek_gap(screen);
    ek_paragraph(
        screen, EK_DIM,
        ek_compose(screen, "Each row's share of the wins against each column.%s",
                   widest > 1e-6 ? ek_compose(screen, " The widest interval spans %.1f points.", 100 * widest) : ""),
        0);
}
