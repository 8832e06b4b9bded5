#include "cli/draw/pictures/track.h"

#include <string.h>

#include "cli/terminal/figures.h"
#include "cli/terminal/palette.h"

/* With more pieces than SHOWN_PIECES, the caught and the safe ones are counted rather than drawn. */
enum { SHOWN_PIECES = 8, COUNT_WIDTH = 3, FEWEST_PLACES = 6 };

typedef struct {
    const ek_value *pieces;
    size_t length;  /* of the track, in spaces */
    size_t places;  /* drawn for the chaser's start and the spaces; fewer than those where the room is short */
    size_t spacing; /* columns a place */
    size_t pen;     /* columns for the caught pieces, and again for the safe ones */
} track;

static track measure(const ek_value *state, size_t room) {
    track drawn = {.pieces = ek_get(state, "fish"), .length = (size_t)ek_integer(ek_get(state, "length"), 0)};
    if (ek_first(drawn.pieces) == NULL) return drawn;
    drawn.pen = drawn.pieces->count <= SHOWN_PIECES ? drawn.pieces->count : COUNT_WIDTH;
    size_t inside = room > 2 * drawn.pen + 3 ? room - 2 * drawn.pen - 3 : 0;
    drawn.spacing = inside >= 2 * (drawn.length + 1) ? 2 : 1;
    drawn.places = inside > drawn.length ? drawn.length + 1 : inside >= FEWEST_PLACES ? inside : 0;
    return drawn;
}

static size_t line_width(const ek_value *state, size_t room) {
    track drawn = measure(state, room);
    return drawn.places == 0 ? 0 : drawn.places * drawn.spacing + 2 * drawn.pen + 3;
}

static bool is_in(const ek_value *piece, const char *status) {
    return strcmp(ek_text_at(piece, "status"), status) == 0;
}

static void draw_piece(ek_screen *screen, const ek_value *piece, size_t index, const char *glyph) {
    ek_print_coded(screen, ek_compose(screen, "38;5;%u", ek_colour_number(ek_text_at(piece, "colour"), index)), glyph);
}

static void draw_pen(ek_screen *screen, const track *drawn, const char *status, const char *glyph) {
    size_t end = screen->column + drawn->pen, index = 0, count = 0;
    EK_EACH (piece, drawn->pieces) {
        if (is_in(piece, status) && drawn->pieces->count <= SHOWN_PIECES) draw_piece(screen, piece, index, glyph);
        count += is_in(piece, status);
        index++;
    }
    if (drawn->pieces->count > SHOWN_PIECES && count > 0)
        ek_print(screen, EK_PLAIN, ek_compose(screen, "%zu%s", count, glyph));
    ek_pad_to(screen, end);
}

static size_t place_of(const track *drawn, const ek_value *space) {
    return (size_t)ek_integer(space, 0) * drawn->places / (drawn->length + 1);
}

static void draw_place(ek_screen *screen, const track *drawn, size_t place, size_t chaser) {
    const ek_value *found = NULL;
    size_t count = 0, index = 0, found_index = 0;
    EK_EACH (piece, drawn->pieces) {
        if (!is_in(piece, "caught") && !is_in(piece, "safe") && place_of(drawn, ek_get(piece, "strip")) == place) {
            found = piece;
            found_index = index;
            count++;
        }
        index++;
    }
    if (place == chaser)
        ek_print(screen, EK_BOLD, "►");
    else if (count == 1)
        draw_piece(screen, found, found_index, "●");
    else if (count > 1)
        ek_print(screen, EK_BOLD, count < 10 ? ek_compose(screen, "%zu", count) : "+");
    else
        ek_print(screen, EK_DIM, place < chaser ? " " : "~");
}

static void draw_line(ek_screen *screen, const ek_value *state, size_t room) {
    track drawn = measure(state, room);
    if (drawn.places == 0) return;
    draw_pen(screen, &drawn, "caught", "×");
    size_t start = screen->column + 1, chaser = place_of(&drawn, ek_get(state, "boat"));
    for (size_t place = 0; place < drawn.places; place++) {
        ek_pad_to(screen, start + place * drawn.spacing);
        draw_place(screen, &drawn, place, chaser);
    }
    ek_pad_to(screen, start + drawn.places * drawn.spacing);
    ek_print(screen, EK_DIM, "│ ");
    draw_pen(screen, &drawn, "safe", "●");
}

static void draw_key(ek_screen *screen, const ek_value *state) {
    if (ek_first(ek_get(state, "fish")) == NULL) return;
    ek_paragraph(screen, EK_DIM, "► is the boat, ● a fish, a digit several, and × a caught one. The sea lies past │.",
                 0);
    ek_gap(screen);
}

const ek_picture ek_track_picture = {
    .name = "river", .line_width = line_width, .draw_line = draw_line, .draw_key = draw_key};
