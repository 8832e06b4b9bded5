#include "cli/terminal/screen.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

#include "base/text/text.h"

/* Prose is hard to read in lines longer than PROSE_WIDTH. */
enum { NARROWEST = 20, USUAL_WIDTH = 80, PROSE_WIDTH = 100 };

static size_t width_of(FILE *stream) {
    struct winsize size = {0};
    const char *columns = getenv("COLUMNS");
    long width = columns != NULL ? strtol(columns, NULL, 10) : 0;
    if (width <= 0 && ioctl(fileno(stream), TIOCGWINSZ, &size) == 0) width = size.ws_col;
    return width <= 0 || width > 10000 ? USUAL_WIDTH : width < NARROWEST ? NARROWEST : (size_t)width;
}

ek_screen ek_screen_open(FILE *stream) {
    const char *no_colour = getenv("NO_COLOR"), *kind = getenv("TERM");
    ek_screen screen = {.stream = stream, .is_terminal = isatty(fileno(stream)) == 1, .width = width_of(stream)};
    screen.colour =
        screen.is_terminal && (no_colour == NULL || *no_colour == '\0') && (kind == NULL || strcmp(kind, "dumb") != 0);
    return screen;
}

bool ek_screen_close(ek_screen *screen, ek_error *error) {
    size_t size = screen->text.size;
    bool whole = !screen->text.failed && !screen->arena.failed;
    bool written =
        whole && fwrite(ek_bytes_text(&screen->text), 1, size, screen->stream) == size && fflush(screen->stream) == 0;
    int reason = errno;
    ek_bytes_free(&screen->text);
    ek_arena_free(&screen->arena);
    if (!whole) return ek_fail_memory(error);
    return written || ek_fail(error, EK_INTERNAL, NULL, "Cannot write the answer: %s.", strerror(reason));
}

/* One character as it is shown. */
typedef struct {
    char text[12];
    size_t width;
    size_t length; /* in the source */
} glyph;

/* The output is UTF-8 whatever the user's locale, so widths come from a locale of our own. Only the main thread draws.
 */
static size_t columns_for(uint32_t code) {
    static locale_t unicode;
    if (unicode == NULL) unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    if (unicode == NULL) return 1;
    locale_t before = uselocale(unicode);
    int columns = wcwidth((wchar_t)code);
    uselocale(before);
    return columns < 0 ? 1 : (size_t)columns;
}

/* Controls, line separators, and the marks that would reverse the figures after a name. */
static bool is_unsafe(uint32_t code) {
    return code < ' ' || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

static glyph glyph_at(const char *text) {
    size_t length = ek_utf8_character(text, strnlen(text, 4));
    if (length == 0) return (glyph){"?", 1, 1};
    uint32_t code = (uint8_t)text[0] & (length == 1 ? 0x7fU : 0x7fU >> length);
    for (size_t i = 1; i < length; i++) code = code << 6 | ((uint8_t)text[i] & 0x3fU);
    glyph shown = {.length = length};
    if (is_unsafe(code)) {
        shown.width = (size_t)snprintf(shown.text, sizeof shown.text, code < 0x100 ? "\\x%02x" : "\\u%04x", code);
    } else {
        memcpy(shown.text, text, length);
        shown.width = length == 1 ? 1 : columns_for(code);
    }
    return shown;
}

/* How many of the first `length` bytes fit in `room` columns, and the columns that they take. */
static size_t fitting(const char *text, size_t length, size_t room, size_t *width) {
    size_t at = 0;
    for (*width = 0; at < length;) {
        glyph shown = glyph_at(text + at);
        if (*width + shown.width > room) break;
        *width += shown.width;
        at += shown.length;
    }
    return at;
}

size_t ek_text_width(const char *text) {
    size_t width;
    fitting(text, strlen(text), SIZE_MAX, &width);
    return width;
}

static const char *codes_for(ek_style style) {
    static const char *const codes[EK_SERIES + EK_SERIES_COUNT] = {
        "",         "1",       "2",        "1;32",     "1;31",    "1;33",     "36",      "38;5;33",
        "38;5;208", "38;5;36", "38;5;170", "38;5;178", "38;5;75", "38;5;167", "38;5;106"};
    return codes[style];
}

static void print_part(ek_screen *screen, const char *codes, const char *text, size_t length) {
    bool coloured = screen->colour && *codes != '\0' && length > 0;
    if (coloured) ek_bytes_format(&screen->text, "\033[%sm", codes);
    for (size_t at = 0; at < length;) {
        glyph shown = glyph_at(text + at);
        ek_bytes_add_text(&screen->text, shown.text);
        screen->column += shown.width;
        at += shown.length;
    }
    if (coloured) ek_bytes_add_text(&screen->text, "\033[0m");
}

void ek_print_coded(ek_screen *screen, const char *codes, const char *text) {
    print_part(screen, codes, text, strlen(text));
}

void ek_print(ek_screen *screen, ek_style style, const char *text) { ek_print_coded(screen, codes_for(style), text); }

void ek_print_cut(ek_screen *screen, ek_style style, const char *text, size_t width) {
    size_t length = strlen(text), used;
    bool fits = fitting(text, length, width, &used) == length;
    if (width == 0) return;
    print_part(screen, codes_for(style), text, fits ? length : fitting(text, length, width - 1, &used));
    if (!fits) ek_print(screen, style, "…");
}

/* The bytes of `text` that go on a line with `room` columns left: whole words, unless one word alone is too long. */
static size_t line_length(const char *text, size_t room, bool line_is_empty) {
    size_t width, length = fitting(text, strnlen(text, 16 * room + 16), room, &width);
    if (text[length] == '\0') return length;
    size_t at_space = length;
    while (at_space > 0 && text[at_space] != ' ') at_space--;
    if (at_space > 0 || !line_is_empty) return at_space;
    return length > 0 ? length : glyph_at(text).length;
}

void ek_print_wrapped(ek_screen *screen, ek_style style, const char *text, size_t indent) {
    size_t edge = screen->width < PROSE_WIDTH ? screen->width : PROSE_WIDTH;
    if (indent + NARROWEST / 2 > edge) indent = 4;
    while (*text != '\0') {
        size_t room = edge > screen->column ? edge - screen->column : 0;
        size_t length = line_length(text, room, screen->column <= indent);
        print_part(screen, codes_for(style), text, length);
        text += length + strspn(text + length, " ");
        if (*text == '\0') break;
        ek_end_line(screen);
        ek_pad_to(screen, indent);
    }
}

void ek_paragraph(ek_screen *screen, ek_style style, const char *text, size_t indent) {
    if (text == NULL || *text == '\0') return;
    ek_pad_to(screen, indent);
    ek_print_wrapped(screen, style, text, indent);
    ek_end_line(screen);
}

void ek_pad_to(ek_screen *screen, size_t column) {
    for (; screen->column < column; screen->column++) ek_bytes_add_byte(&screen->text, ' ');
}

void ek_end_line(ek_screen *screen) {
    ek_bytes *text = &screen->text;
    while (text->size > 0 && text->data[text->size - 1] == ' ') text->size--;
    ek_bytes_add_byte(text, '\n');
    screen->column = 0;
}

void ek_gap(ek_screen *screen) {
    const ek_bytes *text = &screen->text;
    if (screen->column > 0) ek_end_line(screen);
    if (text->size >= 2 && text->data[text->size - 2] != '\n') ek_end_line(screen);
}
