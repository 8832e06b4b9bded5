/* One game, a line for each move. */
#include <math.h>
#include <string.h>

#include "cli/draw/parts.h"
#include "cli/draw/pictures/picture.h"
#include "cli/draw/tasks.h"
#include "cli/terminal/charts.h"
#include "cli/terminal/figures.h"

enum { TURN_WIDTH = 6, CHANCE_WIDTH = 6, SHORTEST_TEXT = 30 };

typedef struct {
    ek_screen *screen;
    const ek_picture *picture;
    size_t picture_room; /* 0 where a line has no picture */
    size_t chances_column, text_column;
    const ek_value *sides; /* the chances at the start, where there is room to list them move by move */
    bool shows_states;
} page;

static size_t chance_width(const ek_value *side) {
    size_t width = ek_text_width(side->name);
    return (width < CHANCE_WIDTH ? CHANCE_WIDTH : width > 2 * CHANCE_WIDTH ? 2 * CHANCE_WIDTH : width) + 2;
}

static page lay_out(ek_screen *screen, const ek_value *replay) {
    const ek_picture *picture = ek_picture_of(replay);
    page layout = {
        .screen = screen, .picture = picture, .chances_column = TURN_WIDTH + 2, .shows_states = picture == NULL};
    size_t room = screen->width > TURN_WIDTH + SHORTEST_TEXT ? screen->width * 2 / 5 : 0;
    size_t width =
        picture != NULL && picture->line_width != NULL ? picture->line_width(ek_get(replay, "start"), room) : 0;
    if (width > 0) {
        layout.picture_room = room;
        layout.chances_column += width + 2;
    }
    size_t end = layout.chances_column;
    EK_EACH (side, ek_get(replay, "start_chances")) end += chance_width(side);
    if (end + SHORTEST_TEXT <= screen->width) layout.sides = ek_get(replay, "start_chances");
    layout.text_column = layout.sides != NULL ? end : layout.chances_column;
    return layout;
}

/* With NULL for `chances`, the sides' names. */
static void draw_chance_columns(const page *layout, const ek_value *chances) {
    ek_screen *screen = layout->screen;
    size_t end = layout->chances_column, index = 0;
    EK_EACH (side, layout->sides) {
        const char *text = chances == NULL ? side->name : ek_percent(screen, ek_number_at(chances, side->name), 1);
        size_t room = chance_width(side) - 2, width = ek_text_width(text);
        ek_pad_to(screen, end + (width < room ? room - width : 0));
        ek_print_cut(screen, ek_outcome_style(side->name, index++), text, room);
        end += room + 2;
    }
}

static void draw_move(const page *layout, const char *turn, const char *text, const ek_value *state,
                      const ek_value *chances) {
    ek_screen *screen = layout->screen;
    ek_print(screen, EK_DIM, ek_compose(screen, "%*s  ", TURN_WIDTH, turn));
    if (layout->picture_room > 0) layout->picture->draw_line(screen, state, layout->picture_room);
    if (chances != NULL) draw_chance_columns(layout, chances);
    ek_pad_to(screen, layout->text_column);
    ek_print_wrapped(screen, EK_PLAIN, text, layout->text_column);
    if (layout->shows_states && ek_first(state) != NULL) {
        const char *pairs = ek_pairs(screen, state);
        if (*text != '\0') ek_pad_to(screen, screen->column + 2);
        if (*text != '\0' && screen->column + ek_text_width(pairs) > screen->width) ek_end_line(screen);
        ek_pad_to(screen, layout->text_column);
        ek_print_cut(screen, EK_DIM, pairs, screen->width - screen->column);
    }
    ek_end_line(screen);
}

static void draw_moves(ek_screen *screen, const ek_value *replay) {
    page layout = lay_out(screen, replay);
    if (layout.picture_room > 0) layout.picture->draw_key(screen, ek_get(replay, "start"));
    if (layout.sides != NULL) {
        draw_chance_columns(&layout, NULL);
        ek_end_line(screen);
    }
    if (layout.picture_room > 0 || layout.shows_states || layout.sides != NULL || ek_get(replay, "start_text") != NULL)
        draw_move(&layout, "start", ek_text_at(replay, "start_text"), ek_get(replay, "start"), layout.sides);
    EK_EACH (move, ek_get(replay, "moves"))
        draw_move(&layout, ek_words(screen, ek_get(move, "turn")), ek_text_at(move, "text"), ek_get(move, "state"),
                  ek_get(move, "chances"));
}

static void draw_side_chances(ek_screen *screen, const ek_value *replay, const ek_value *side, ek_style style) {
    const ek_value *moves = ek_get(replay, "moves");
    if (ek_first(moves) == NULL) return;
    double *chances = ek_arena_alloc(&screen->arena, moves->count + 1, sizeof *chances);
    if (chances == NULL) return;
    size_t count = 0, marked = 0;
    double margin = ek_number_at(replay, "chances_margin");
    chances[count++] = ek_number(side, NAN);
    EK_EACH (move, moves) {
        if (ek_value_equal(ek_get(move, "turn"), ek_get(ek_get(replay, "turning_point"), "turn"))) marked = count;
        chances[count++] = ek_number_at(ek_get(move, "chances"), side->name);
    }
    ek_gap(screen);
    ek_paragraph(screen, EK_BOLD,
                 ek_compose(screen, "%s: chance to win (%s%s)", side->name, ek_text_at(replay, "chances_method"),
                            isnan(margin) ? "" : ek_compose(screen, ", within %.1f points", 100 * margin)),
                 2);
    size_t first_turn = (size_t)ek_integer(ek_get(moves->first, "turn"), 1) - 1;
    ek_draw_chances(screen, chances, count, first_turn, marked, style);
}

static void draw_explanation(ek_screen *screen, const ek_value *replay) {
    const ek_value *swing = ek_get(replay, "turning_point");
    size_t index = 0;
    EK_EACH (side, ek_get(replay, "start_chances"))
        draw_side_chances(screen, replay, side, ek_outcome_style(side->name, index++));
    if (ek_first(swing) == NULL) return;
    ek_gap(screen);
    ek_print(screen, EK_UNSURE, "  ▲ ");
    ek_print_wrapped(screen, EK_PLAIN,
                     ek_compose(screen, "Turn %s swung the game most: it took %s from %s to %s.",
                                ek_words(screen, ek_get(swing, "turn")), ek_text_at(swing, "side"),
                                ek_percent(screen, ek_number_at(swing, "from"), 1),
                                ek_percent(screen, ek_number_at(swing, "to"), 1)),
                     4);
}

void ek_draw_replay(ek_screen *screen, const ek_value *reply) {
    const char *seat = ek_text(ek_get(reply, "seen_by"), NULL);
    ek_draw_title(screen, reply, seat != NULL ? ek_compose(screen, "one game, as %s sees it", seat) : "one game");
    draw_moves(screen, reply);
    const ek_picture *picture = ek_picture_of(reply);
    if (picture != NULL && picture->draw_after != NULL) picture->draw_after(screen, reply);
    draw_explanation(screen, reply);
    ek_gap(screen);
    ek_paragraph(screen, EK_BOLD, ek_text_at(reply, "summary"), 0);
    ek_paragraph(screen, EK_DIM, ek_pairs(screen, ek_get(reply, "measures")), 0);
}
