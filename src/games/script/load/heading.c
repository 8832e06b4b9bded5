#include "games/script/load/heading.h"

#include <string.h>

#include "base/bytes.h"
#include "games/script/load/tokens.h"

enum { LONGEST_TITLE = 80 };

static const char spaces[] = " \t\r\n\v\f";

/* Adds the words of the comment line at `*at`, and moves to the next line. False where there is no such line. */
static bool take_comment_line(const char **at, ek_bytes *words) {
    const char *start = *at + strspn(*at, " \t");
    if (strncmp(start, "--", 2) != 0 || script_long_bracket_end(start + 2) != NULL) return false;
    start += strspn(start, "-");
    start += strspn(start, " \t");
    const char *end = start + strcspn(start, "\r\n");
    *at = end + (*end == '\r');
    *at += **at == '\n';
    while (end > start && strchr(spaces, end[-1]) != NULL) end--;
    if (end > start && words->size > 0) ek_bytes_add_byte(words, ' ');
    ek_bytes_add(words, start, (size_t)(end - start));
    return true;
}

void script_read_heading(const char *text, ek_arena *arena, const char **title, const char **description) {
    ek_bytes words = {0};
    const char *at = text + strspn(text, spaces);
    while (words.size == 0 && take_comment_line(&at, &words)) continue;
    if (words.size > 0 && words.size <= LONGEST_TITLE) {
        *title = ek_arena_text(arena, ek_bytes_text(&words));
        words.size = 0;
    }
    while (take_comment_line(&at, &words)) continue;
    if (words.size > 0) *description = ek_arena_text(arena, ek_bytes_text(&words));
    arena->failed |= words.failed;
    ek_bytes_free(&words);
}
