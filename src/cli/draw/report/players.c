#include "cli/draw/report/players.h"

#include <math.h>
#include <string.h>

#include "cli/draw/parts.h"
#include "cli/terminal/figures.h"

enum { MOST_SITUATIONS = 40 };

/* Rounded outwards, so that what is shown is proven too. */
static void draw_equilibrium(ek_screen *screen, const ek_value *equilibrium) {
    const ek_value *value = ek_get(equilibrium, "value");
    const char *of = ek_text(ek_get(equilibrium, "of"), "edge");
    if (value == NULL) return;
    double low = floor(ek_number(ek_at(value, 0), NAN) * 1e5) / 1e5 + 0,
           high = ceil(ek_number(ek_at(value, 1), NAN) * 1e5) / 1e5 + 0;
    ek_draw_heading(screen, "Equilibrium");
    ek_paragraph(screen, EK_PLAIN,
                 ek_compose(screen, "%s%s is proven to lie from %.5f to %.5f.",
                            strcmp(of, "edge") == 0 ? "The first side's chance less the second's" : "The mean of ",
                            strcmp(of, "edge") == 0 ? "" : of, low, high),
                 2);
}

static void draw_policy(ek_screen *screen, const ek_value *report) {
    const ek_value *policy = ek_get(report, "policy"), *unshown = ek_at(policy, MOST_SITUATIONS);
    if (ek_first(policy) == NULL) return;
    ek_listing listing = {.screen = screen};
    int64_t left_out =
        ek_integer(ek_get(report, "policy_left_out"), 0) + (unshown != NULL ? policy->count - MOST_SITUATIONS : 0);
    ek_listing_add_column(&listing, "Reached", EK_FIGURE_COLUMN, 0);
    ek_listing_add_column(&listing, "Play", EK_PROSE_COLUMN, 0);
    for (const ek_value *situation = policy->first; situation != unshown; situation = situation->next) {
        ek_listing_add_row(&listing);
        ek_listing_add_text(&listing, EK_DIM, ek_percent(screen, ek_number_at(situation, "reach"), 1));
        ek_listing_add_text(&listing, EK_PLAIN, ek_text_at(situation, "summary"));
    }
    ek_draw_heading(screen, "Strategy, from the likeliest situation");
    ek_listing_print(&listing);
    if (left_out > 0)
        ek_paragraph(screen, EK_DIM,
                     ek_compose(screen, "And %s rarer ones; format=json has more.",
                                ek_figure(screen, &(ek_value){.kind = EK_INTEGER, .integer = left_out})),
                     2);
}

/* The curve is a chance to win, or a mean where the players aim at a measure. */
static void draw_learning(ek_screen *screen, const ek_value *report) {
    const ek_value *learning = ek_get(report, "learning"), *curve = ek_get(learning, "curve");
    if (ek_first(curve) == NULL) return;
    double lowest = 0, highest = 1;
    EK_EACH (point, curve) {
        lowest = fmin(lowest, ek_number_at(point, "against_random"));
        highest = fmax(highest, ek_number_at(point, "against_random"));
    }
    bool is_chance =
        lowest == 0 && highest == 1 && ek_get(report, "maximise") == NULL && ek_get(report, "minimise") == NULL;
    ek_listing listing = {.screen = screen};
    ek_listing_add_column(&listing, "Games", EK_FIGURE_COLUMN, 0);
    ek_listing_add_column(&listing, "Against random", EK_FIGURE_COLUMN, 0);
    ek_listing_add_column(&listing, "", EK_BAR_COLUMN, 1);
    EK_EACH (point, curve) {
        const ek_value *result = ek_get(point, "against_random");
        ek_listing_add_row(&listing);
        ek_listing_add_text(&listing, EK_DIM, ek_figure(screen, ek_get(point, "games")));
        ek_listing_add_text(&listing, EK_PLAIN,
                            is_chance ? ek_percent(screen, ek_number(result, NAN), 1) : ek_figure(screen, result));
        ek_listing_add_bar(
            &listing, &(ek_bar_part){(ek_number(result, lowest) - lowest) / (highest - lowest), EK_ACCENT, NULL}, 1);
    }
    ek_draw_heading(screen, "Training");
    ek_listing_print(&listing);
}

void ek_draw_players(ek_screen *screen, const ek_value *report) {
    draw_equilibrium(screen, ek_get(report, "equilibrium"));
    draw_policy(screen, report);
    draw_learning(screen, report);
}
