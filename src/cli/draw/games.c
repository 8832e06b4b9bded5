#include "cli/draw/games.h"

#include <string.h>

#include "cli/terminal/figures.h"
#include "cli/terminal/listing.h"

void ek_draw_games(ek_screen *screen, const ek_value *reply) {
    ek_listing listing = {.screen = screen};
    ek_listing_add_column(&listing, "Game", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(&listing, "About", EK_PROSE_COLUMN, 0);
    EK_EACH (game, ek_get(reply, "games")) {
        ek_listing_add_row(&listing);
        ek_listing_add_text(&listing, EK_ACCENT, ek_text_at(game, "name"));
        ek_listing_add_text(&listing, EK_PLAIN, ek_text(ek_get(game, "description"), ek_text_at(game, "title")));
    }
    ek_listing_print(&listing);
    ek_gap(screen);
    ek_paragraph(screen, EK_DIM, "\"evenkeel games NAME\" gives a game's rules, and game=NAME plays it.", 0);
}

static const char *range_in_words(ek_screen *screen, const ek_value *rule) {
    const char *min = ek_words(screen, ek_get(rule, "min")), *max = ek_words(screen, ek_get(rule, "max"));
    if (*min != '\0' && *max != '\0') return ek_compose(screen, "%s to %s", min, max);
    if (*min != '\0' || *max != '\0') return ek_compose(screen, "%s%s or %s", min, max, *min != '\0' ? "more" : "less");
    return strcmp(ek_text_at(rule, "type"), "boolean") == 0 ? "true, false" : ek_text_at(rule, "type");
}

static const char *values_in_words(ek_screen *screen, const ek_value *rule) {
    if (ek_get(rule, "values") != NULL) return ek_words(screen, ek_get(rule, "values"));
    const char *range = range_in_words(screen, rule);
    if (ek_get(rule, "items") == NULL) return range;
    if (strcmp(ek_text_at(rule, "type"), "list") != 0) return ek_compose(screen, "%s, or a list", range);
    return strcmp(range, "list") == 0 ? "a list" : ek_compose(screen, "a list, each %s", range);
}

static void draw_rule(ek_screen *screen, const ek_value *rule) {
    const char *derived = ek_text_at(rule, "derived");
    ek_pad_to(screen, 2);
    ek_print_wrapped(screen, EK_ACCENT, rule->name, 2);
    ek_print_wrapped(screen, EK_PLAIN, ek_compose(screen, " = %s", ek_words(screen, ek_get(rule, "default"))), 6);
    ek_print_wrapped(screen, EK_DIM, ek_compose(screen, "  (%s)", values_in_words(screen, rule)), 6);
    ek_end_line(screen);
    ek_paragraph(screen, EK_PLAIN, ek_text_at(rule, "meaning"), 6);
    if (*derived != '\0') ek_paragraph(screen, EK_DIM, ek_compose(screen, "Default: %s.", derived), 6);
}

static void add_fact(ek_listing *listing, const char *name, const char *fact) {
    ek_listing_add_row(listing);
    ek_listing_add_text(listing, EK_DIM, name);
    ek_listing_add_text(listing, EK_PLAIN, fact);
}

void ek_draw_game(ek_screen *screen, const ek_value *game) {
    static const char *const lists[] = {"sides", "outcomes", "choosers", "strategies", "measures"};
    const char *name = ek_text_at(game, "name"), *title = ek_text(ek_get(game, "title"), name);
    ek_paragraph(screen, EK_BOLD, strcmp(name, title) == 0 ? name : ek_compose(screen, "%s: %s", name, title), 0);
    ek_paragraph(screen, EK_PLAIN, ek_text_at(game, "description"), 0);
    ek_listing listing = {.screen = screen};
    ek_listing_add_column(&listing, "", EK_TEXT_COLUMN, 0);
    ek_listing_add_column(&listing, "", EK_PROSE_COLUMN, 0);
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        add_fact(&listing, lists[i], ek_words(screen, ek_get(game, lists[i])));
    EK_EACH (preset, ek_get(game, "presets"))
        add_fact(&listing, ek_compose(screen, "preset=%s", preset->name),
                 preset->count > 0 ? ek_pairs(screen, preset) : "the defaults");
    ek_gap(screen);
    ek_listing_print(&listing);
    if (ek_first(ek_get(game, "rules")) == NULL) return;
    ek_gap(screen);
    ek_paragraph(screen, EK_BOLD, "Rules", 0);
    EK_EACH (rule, ek_get(game, "rules")) draw_rule(screen, rule);
}
