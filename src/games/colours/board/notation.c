#include "games/colours/board/notation.h"

#include <stdio.h>
#include <string.h>

#include "base/text/text.h"

const char *const ek_paint_names[EK_MAX_PAINTS] = {"red",    "blue",   "green", "yellow",
                                                   "purple", "orange", "brown", "pink"};
const char *const ek_direction_names[EK_NEIGHBOURS] = {"left", "top", "right", "bottom"};
const char *const ek_colours_outcomes[EK_DRAW + 1] = {"first", "second", "draw"};

enum { LETTERS = 26, FAR_OFF_THE_BOARD = 100000, LONGEST_WORD = 40 };

ek_spelling ek_spell_cell(const ek_grid *grid, unsigned cell) {
    unsigned column = ek_grid_column(grid, cell);
    char file[] = {(char)('a' + column / LETTERS - 1), (char)('a' + column % LETTERS), '\0'};
    ek_spelling spelling;
    snprintf(spelling.text, sizeof spelling.text, "%s%u", file + (column < LETTERS), ek_grid_row(grid, cell) + 1);
    return spelling;
}

ek_spelling ek_spell_move(const ek_grid *grid, ek_move move) {
    ek_spelling spelling = ek_spell_cell(grid, move.cell);
    size_t length = strlen(spelling.text);
    snprintf(spelling.text + length, sizeof spelling.text - length, " %s", ek_paint_names[move.colour]);
    return spelling;
}

static bool is_letter(char character) { return (character | ' ') >= 'a' && (character | ' ') <= 'z'; }
static bool is_digit(char character) { return character >= '0' && character <= '9'; }

static const char *skip_separators(const char *text) {
    static const char no_break_space[] = "\xc2\xa0";
    for (;;) {
        text += strspn(text, " \t\r\n:=-_/,;@");
        if (strncmp(text, no_break_space, 2) != 0) return text;
        text += 2;
    }
}

/* A run of letters, and the text from the next word on. */
typedef struct {
    const char *start, *rest;
    size_t length;
} word;

static word read_word(const char *text) {
    word read = {.start = skip_separators(text)};
    while (is_letter(read.start[read.length])) read.length++;
    read.rest = skip_separators(read.start + read.length);
    return read;
}

static unsigned capped(unsigned number) { return number < FAR_OFF_THE_BOARD ? number : FAR_OFF_THE_BOARD; }

/* The file and rank count from 1. */
typedef struct {
    unsigned file, rank;
    word colour;
} parts;

static bool split(const char *typed, parts *found) {
    word file = read_word(typed);
    bool colour_first = !is_digit(*file.rest);
    if (colour_first) {
        found->colour = file;
        file = read_word(file.rest);
    }
    const char *rest = file.rest;
    if (file.length == 0 || !is_digit(*rest)) return false;
    for (size_t i = 0; i < file.length; i++)
        found->file = capped(found->file * LETTERS + (unsigned)((file.start[i] | ' ') - 'a' + 1));
    for (; is_digit(*rest); rest++) found->rank = capped(found->rank * 10 + (unsigned)(*rest - '0'));
    if (colour_first) return *skip_separators(rest) == '\0';
    found->colour = read_word(rest);
    return found->colour.length > 0 && *found->colour.rest == '\0';
}

static bool read_colour(const ek_grid *grid, word typed, unsigned *colour, ek_error *error) {
    char name[LONGEST_WORD + 1];
    snprintf(name, sizeof name, "%.*s", typed.length < LONGEST_WORD ? (int)typed.length : LONGEST_WORD, typed.start);
    int index = ek_name_find(name, ek_paint_names, EK_MAX_PAINTS);
    *colour = (unsigned)index;
    if (index >= 0 && *colour < grid->colours) return true;
    if (index >= 0)
        return ek_fail(error, EK_BAD_REQUEST, NULL, "uses %s, which needs colours to be at least %d; it is %u.",
                       ek_paint_names[index], index + 1, grid->colours);
    ek_fail(error, EK_BAD_REQUEST, NULL, "has the unknown colour \"%s\".", name);
    return ek_suggest_name(error, name, ek_paint_names, grid->colours);
}

bool ek_read_move(const ek_grid *grid, const char *typed, ek_move *move, ek_error *error) {
    parts found = {0};
    if (!split(typed, &found))
        return ek_fail(error, EK_BAD_REQUEST, NULL, "is not a move. Give a cell and a colour, such as \"b2 red\".");
    if (found.file > grid->width || found.rank < 1 || found.rank > grid->height)
        return ek_fail(error, EK_BAD_REQUEST, NULL, "is off the board, whose cells run from a1 to %s.",
                       ek_spell_cell(grid, ek_grid_cell(grid, grid->width - 1, grid->height - 1)).text);
    unsigned colour;
    if (!read_colour(grid, found.colour, &colour, error)) return false;
    *move = ek_move_at(ek_grid_cell(grid, found.file - 1, found.rank - 1), colour);
    return true;
}

static unsigned neighbour_painted(const ek_board *board, ek_move move) {
    for (unsigned direction = 0; direction < EK_NEIGHBOURS; direction++) {
        unsigned cell = ek_grid_neighbour(&board->grid, move.cell, direction);
        if (board->paint[cell] == move.colour + 1) return cell;
    }
    return EK_NO_CELL;
}

ek_illegality ek_why_illegal(const ek_board *board, ek_move move) {
    const ek_grid *grid = &board->grid;
    const char *colour = ek_paint_names[move.colour];
    ek_spelling cell = ek_spell_cell(grid, move.cell);
    ek_illegality why;
    if (board->paint[move.cell] != 0) {
        snprintf(why.text, sizeof why.text, "%s is already %s", cell.text, ek_paint_names[board->paint[move.cell] - 1]);
    } else if (move.colour < EK_NEIGHBOURS && ek_grid_borders_on(grid, move.cell, move.colour)) {
        snprintf(why.text, sizeof why.text, "%s touches the %s border along the %s", cell.text, colour,
                 ek_direction_names[move.colour]);
    } else {
        snprintf(why.text, sizeof why.text, "%s touches %s, which is %s", cell.text,
                 ek_spell_cell(grid, neighbour_painted(board, move)).text, colour);
    }
    return why;
}
