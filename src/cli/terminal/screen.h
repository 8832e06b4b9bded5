/* Text for a terminal, built in memory. Whatever is added as text is made safe: a name from a request or a script
 * can move no cursor and set no colour. */
#ifndef EK_CLI_TERMINAL_SCREEN_H
#define EK_CLI_TERMINAL_SCREEN_H

#include <stdio.h>

#include "base/error.h"

typedef enum {
    EK_PLAIN,
    EK_BOLD,
    EK_DIM,
    EK_GOOD,
    EK_BAD,
    EK_UNSURE,
    EK_ACCENT,
    EK_SERIES, /* this and the next EK_SERIES_COUNT - 1 tell sides apart */
    EK_SERIES_COUNT = 8
} ek_style;

typedef struct {
    FILE *stream;
    bool is_terminal, colour;
    size_t width;
    size_t column; /* of the next character */
    ek_bytes text;
    ek_arena arena; /* for whatever drawing needs */
} ek_screen;

ek_screen ek_screen_open(FILE *stream);

/* Writes the text to the stream, and frees the screen. */
bool ek_screen_close(ek_screen *screen, ek_error *error);

/* The columns that ek_print takes for `text`. */
size_t ek_text_width(const char *text);

void ek_print(ek_screen *screen, ek_style style, const char *text);

/* `codes` are the parameters of an SGR escape, such as "38;5;196"; they must not come from a user. */
void ek_print_coded(ek_screen *screen, const char *codes, const char *text);

/* Ends with an ellipsis where the text is wider than `width`. */
void ek_print_cut(ek_screen *screen, ek_style style, const char *text, size_t width);

/* Goes on from the present column, and breaks between words; new lines start at `indent`. */
void ek_print_wrapped(ek_screen *screen, ek_style style, const char *text, size_t indent);

/* The same from the start of a line to its end. It prints nothing for NULL. */
void ek_paragraph(ek_screen *screen, ek_style style, const char *text, size_t indent);

void ek_pad_to(ek_screen *screen, size_t column);
void ek_end_line(ek_screen *screen);

/* Leaves one empty line after whatever has been printed. */
void ek_gap(ek_screen *screen);

#define ek_compose(screen, ...) ek_arena_format(&(screen)->arena, __VA_ARGS__)

#endif
