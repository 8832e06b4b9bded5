#include "cli/draw/pictures/board.h"

#include <ctype.h>
#include <string.h>

#include "cli/terminal/figures.h"
#include "cli/terminal/palette.h"

/* MARGIN holds a rank's number and the left border. */
enum { MOST_COLOURS = 9, MOST_BOARDS = 4, MARGIN = 7, AFTER = 3 };

typedef struct {
    const ek_value *state;
    const char *caption;
} snapshot;

typedef struct {
    ek_screen *screen;
    snapshot boards[MOST_BOARDS];
    size_t count;
    size_t width, height;
    size_t first, end; /* the files being drawn, where the board is wider than the screen */
    size_t cell;       /* columns a cell */
    const ek_value *colours, *borders;
    char letters[MOST_COLOURS + 1];
} gallery;

/* Each colour gets the first letter of its name that is still free. */
static void choose_letters(gallery *shown) {
    size_t count = 0;
    EK_EACH (colour, shown->colours) {
        const char *name = ek_text(colour, "");
        while (*name != '\0' && (!isalpha((uint8_t)*name) || strchr(shown->letters, toupper((uint8_t)*name)) != NULL))
            name++;
        if (count < MOST_COLOURS) shown->letters[count++] = (char)(*name != '\0' ? toupper((uint8_t)*name) : '?');
    }
}

static size_t board_width(const gallery *shown) { return MARGIN + (shown->end - shown->first) * shown->cell + AFTER; }

static void draw_colour(const gallery *shown, size_t colour, size_t width) {
    ek_screen *screen = shown->screen;
    unsigned number = ek_colour_number(ek_text(ek_at(shown->colours, colour), ""), colour);
    ek_print_coded(screen, ek_compose(screen, "38;5;16;48;5;%u", number),
                   ek_compose(screen, "%-*c", (int)width, shown->letters[colour]));
}

static void draw_cell(const gallery *shown, char cell) {
    size_t colour = (size_t)(cell - '1');
    if (colour < strlen(shown->letters))
        draw_colour(shown, colour, shown->cell);
    else
        ek_print(shown->screen, EK_DIM,
                 ek_compose(shown->screen, "%s%s", cell == 'x' ? "×" : "·", shown->cell == 2 ? " " : ""));
}

static void draw_border(const gallery *shown, const char *side, const char *heavy, const char *light, size_t length) {
    ek_screen *screen = shown->screen;
    const char *colour = ek_text_at(shown->borders, side);
    if (*colour == '\0')
        ek_print(screen, EK_DIM, ek_repeat(screen, light, length));
    else
        ek_print_coded(screen, ek_compose(screen, "38;5;%u", ek_colour_number(colour, 0)),
                       ek_repeat(screen, heavy, length));
}

static void draw_rank(const gallery *shown, const ek_value *state, size_t row) {
    const char *cells = ek_text(ek_at(ek_get(state, "cells"), row), "");
    size_t length = strlen(cells);
    ek_print(shown->screen, EK_DIM, ek_compose(shown->screen, "%*zu ", MARGIN - 2, shown->height - row));
    draw_border(shown, shown->first == 0 ? "left" : "", "┃", "│", 1);
    for (size_t file = shown->first; file < shown->end && file < length; file++) draw_cell(shown, cells[file]);
    draw_border(shown, shown->end == shown->width ? "right" : "", "┃", "│", 1);
}

/* Files past z have two letters, one above the other: `upper` draws the first. */
static void draw_files(const gallery *shown, bool upper) {
    size_t start = shown->screen->column;
    for (size_t file = shown->first; file < shown->end; file++) {
        char letter = (char)('a' + (upper ? file / 26 - 1 : file % 26));
        ek_pad_to(shown->screen, start + (file - shown->first) * shown->cell);
        if (!upper || file >= 26) ek_print(shown->screen, EK_DIM, (char[]){letter, '\0'});
    }
}

/* Lines are counted from the caption; the top border is next, then the ranks, the bottom border and the files. */
static void draw_line(const gallery *shown, const snapshot *board, size_t start, size_t line) {
    size_t span = (shown->end - shown->first) * shown->cell;
    if (line >= 2 && line < shown->height + 2) {
        ek_pad_to(shown->screen, start);
        draw_rank(shown, board->state, line - 2);
        return;
    }
    ek_pad_to(shown->screen, start + MARGIN);
    if (line == 0)
        ek_print(shown->screen, EK_PLAIN, board->caption);
    else if (line <= shown->height + 2)
        draw_border(shown, line == 1 ? "top" : "bottom", "━", "─", span);
    else
        draw_files(shown, line == shown->height + 3 && shown->end > 26);
}

static void draw_band(const gallery *shown) {
    ek_gap(shown->screen);
    for (size_t line = 0; line < shown->height + (shown->end > 26 ? 5 : 4); line++) {
        for (size_t i = 0; i < shown->count; i++) draw_line(shown, &shown->boards[i], i * board_width(shown), line);
        ek_end_line(shown->screen);
    }
}

/* Evenly spaced turns, up to the last. On a large board only some states have their cells. */
static void choose_boards(gallery *shown, const ek_value *replay, size_t most) {
    const ek_value *moves = ek_get(replay, "moves");
    snapshot latest = {ek_get(replay, "start"), "start"};
    size_t played = 0, total = moves != NULL ? moves->count : 0;
    EK_EACH (move, moves) {
        if (ek_first(ek_get(ek_get(move, "state"), "cells")) != NULL)
            latest = (snapshot){ek_get(move, "state"),
                                ek_compose(shown->screen, "turn %s", ek_words(shown->screen, ek_get(move, "turn")))};
        bool due = ++played * most >= (shown->count + 1) * total;
        if (due && played < total && shown->count + 1 < most) shown->boards[shown->count++] = latest;
    }
    shown->boards[shown->count++] = latest;
}

static void draw_key(const gallery *shown) {
    ek_screen *screen = shown->screen;
    ek_value *words = ek_put_list(&screen->arena, NULL, NULL);
    for (size_t i = 0; shown->letters[i] != '\0'; i++)
        ek_put_format(&screen->arena, words, NULL, "%c %s", shown->letters[i], ek_text(ek_at(shown->colours, i), ""));
    const char *borders = ek_words(screen, ek_first(shown->borders) != NULL ? shown->borders : NULL);
    ek_gap(screen);
    ek_paragraph(screen, EK_DIM,
                 ek_compose(screen, "%s, × dead.%s", ek_words(screen, words),
                            *borders != '\0' ? ek_compose(screen, " Borders are %s.", borders) : ""),
                 2);
}

static void draw_boards(ek_screen *screen, const ek_value *replay) {
    const ek_value *start = ek_get(replay, "start");
    gallery shown = {.screen = screen, .colours = ek_get(start, "colours"), .borders = ek_get(start, "borders")};
    shown.end = shown.width = (size_t)ek_integer(ek_get(start, "width"), 0);
    shown.height = (size_t)ek_integer(ek_get(start, "height"), 0);
    size_t room = screen->width - MARGIN - 1;
    shown.cell = 2 * shown.width <= room ? 2 : 1;
    size_t most = screen->width / board_width(&shown);
    choose_letters(&shown);
    choose_boards(&shown, replay, most < 1 ? 1 : most < MOST_BOARDS ? most : MOST_BOARDS);
    for (; shown.first < shown.width; shown.first = shown.end) {
        shown.end = shown.width - shown.first > room ? shown.first + room : shown.width;
        draw_band(&shown);
    }
    draw_key(&shown);
}

const ek_picture ek_board_picture = {.name = "board", .draw_after = draw_boards};
