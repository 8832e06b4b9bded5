#include <string.h>

#include "base/text.h"
#include "cli/figures.h"
#include "cli/pictures.h"
#include "engine/rules.h"

/* With more fish than SHOWN_FISH, those in the boat and in the sea are counted rather than drawn. */
enum { SHOWN_FISH = 8, COUNT_WIDTH = 3, FEWEST_PLACES = 6 };

unsigned ek_paint_number(const char *name, size_t index) {
    static const char *const names[] = {"red",   "blue", "green", "yellow", "purple", "orange",
                                        "brown", "pink", "white", "grey",   "cyan",   "black"};
    static const unsigned numbers[] = {196, 33, 34, 220, 135, 208, 130, 212, 252, 245, 44, 240};
    int known = ek_name_find(name, names, EK_COUNT(names));
    return numbers[known >= 0 ? (size_t)known : index % EK_COUNT(numbers)];
}

typedef struct {
    const ek_value *fish;
    size_t length;  /* of the river, in strips */
    size_t places;  /* drawn for the boat's start and the strips; fewer than those where the room is short */
    size_t spacing; /* columns a place */
    size_t pen;     /* columns for the caught fish, and again for the safe ones */
} river;

static river measure(const ek_value *state, size_t room) {
    river drawn = {.fish = ek_get(state, "fish"), .length = (size_t)ek_integer(ek_get(state, "length"), 0)};
    if (ek_first(drawn.fish) == NULL) return drawn;
    drawn.pen = drawn.fish->count <= SHOWN_FISH ? drawn.fish->count : COUNT_WIDTH;
    size_t water = room > 2 * drawn.pen + 3 ? room - 2 * drawn.pen - 3 : 0;
    drawn.spacing = water >= 2 * (drawn.length + 1) ? 2 : 1;
    drawn.places = water > drawn.length ? drawn.length + 1 : water >= FEWEST_PLACES ? water : 0;
    return drawn;
}

size_t ek_river_width(const ek_value *state, size_t room) {
    river drawn = measure(state, room);
    return drawn.places == 0 ? 0 : drawn.places * drawn.spacing + 2 * drawn.pen + 3;
}

static bool is_in(const ek_value *fish, const char *status) { return strcmp(ek_text_at(fish, "status"), status) == 0; }

static void draw_fish(ek_screen *screen, const ek_value *fish, size_t index, const char *glyph) {
    ek_print_coded(screen, ek_compose(screen, "38;5;%u", ek_paint_number(ek_text_at(fish, "colour"), index)), glyph);
}

static void draw_pen(ek_screen *screen, const river *drawn, const char *status, const char *glyph) {
    size_t end = screen->column + drawn->pen, index = 0, count = 0;
    EK_EACH (fish, drawn->fish) {
        if (is_in(fish, status) && drawn->fish->count <= SHOWN_FISH) draw_fish(screen, fish, index, glyph);
        count += is_in(fish, status);
        index++;
    }
    if (drawn->fish->count > SHOWN_FISH && count > 0)
        ek_print(screen, EK_PLAIN, ek_compose(screen, "%zu%s", count, glyph));
    ek_pad_to(screen, end);
}

static size_t place_of(const river *drawn, const ek_value *strip) {
    return (size_t)ek_integer(strip, 0) * drawn->places / (drawn->length + 1);
}

static void draw_place(ek_screen *screen, const river *drawn, size_t place, size_t boat) {
    const ek_value *found = NULL;
    size_t count = 0, index = 0, found_index = 0;
    EK_EACH (fish, drawn->fish) {
        if (!is_in(fish, "caught") && !is_in(fish, "safe") && place_of(drawn, ek_get(fish, "strip")) == place) {
            found = fish;
            found_index = index;
            count++;
        }
        index++;
    }
    if (place == boat)
        ek_print(screen, EK_BOLD, "►");
    else if (count == 1)
        draw_fish(screen, found, found_index, "●");
    else if (count > 1)
        ek_print(screen, EK_BOLD, count < 10 ? ek_compose(screen, "%zu", count) : "+");
    else
        ek_print(screen, EK_DIM, place < boat ? " " : "~");
}

void ek_draw_river(ek_screen *screen, const ek_value *state, size_t room) {
    river drawn = measure(state, room);
    if (drawn.places == 0) return;
    draw_pen(screen, &drawn, "caught", "×");
    size_t start = screen->column + 1, boat = place_of(&drawn, ek_get(state, "boat"));
    for (size_t place = 0; place < drawn.places; place++) {
        ek_pad_to(screen, start + place * drawn.spacing);
        draw_place(screen, &drawn, place, boat);
    }
    ek_pad_to(screen, start + drawn.places * drawn.spacing);
    ek_print(screen, EK_DIM, "│ ");
    draw_pen(screen, &drawn, "safe", "●");
}

void ek_draw_river_key(ek_screen *screen, const ek_value *state) {
    if (ek_first(ek_get(state, "fish")) == NULL) return;
    ek_paragraph(screen, EK_DIM, "► is the boat, ● a fish, a digit several, and × a caught one. The sea lies past │.",
                 0);
    ek_gap(screen);
}
