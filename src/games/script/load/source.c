#include "games/script/load/source.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_STRING_MENTION = 32, LONGEST_TITLE = 80 };

static const char spaces[] = " \t\r\n\v\f";

typedef struct {
    const char *at;
    int line;
    bool after_dot;   /* the next name is a field */
    bool after_local; /* the next name is a new variable */
    bool after_function;
    ek_bytes mentions;
} scanner;

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_newline(char c) { return c == '\n' || c == '\r'; }
static bool in_name(char c) { return c == '_' || is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/* The end of the long bracket, such as [==[ ... ]==], that opens at `at`; NULL if none does. */
static const char *long_bracket_end(const char *at) {
    if (*at != '[') return NULL;
    size_t level = strspn(at + 1, "=");
    if (at[1 + level] != '[') return NULL;
    for (at += 2 + level; *at != '\0'; at++)
        if (*at == ']' && strspn(at + 1, "=") == level && at[1 + level] == ']') return at + 2 + level;
    return at;
}

static const char *quoted_end(const char *at) {
    char quote = *at++;
    while (*at != '\0' && *at != quote) at += at[0] == '\\' && at[1] != '\0' ? 2 : 1;
    return *at == '\0' ? at : at + 1;
}

/* Past any spaces and comments. */
static const char *next_token(const char *at) {
    for (;;) {
        at += strspn(at, spaces);
        if (at[0] != '-' || at[1] != '-') return at;
        const char *end = long_bracket_end(at + 2);
        at = end != NULL ? end : at + strcspn(at, "\r\n");
    }
}

/* Counts lines as Lua does: CR LF and LF CR are one break. */
static void advance(scanner *scan, const char *to) {
    for (const char *at = scan->at; at < to; at++) {
        if (!is_newline(*at)) continue;
        scan->line++;
        if (at + 1 < to && is_newline(at[1]) && at[1] != *at) at++;
    }
    scan->at = to;
}

static void mention(scanner *scan, const char *text, size_t length, bool assigned) {
    script_mention found = {.text = text, .length = length, .line = scan->line, .assigned = assigned};
    ek_bytes_add(&scan->mentions, &found, sizeof found);
}

static bool is_word(const char *text, size_t length, const char *word) {
    return length == strlen(word) && memcmp(text, word, length) == 0;
}

static const char *scan_name(scanner *scan) {
    const char *start = scan->at, *end = start;
    while (in_name(*end)) end++;
    size_t length = (size_t)(end - start);
    const char *next = next_token(end);
    bool target = *next == ',' || (next[0] == '=' && next[1] != '=') || scan->after_function;
    bool is_local = is_word(start, length, "local");
    bool is_function = is_word(start, length, "function");
    if (!is_local && !is_function) mention(scan, start, length, target && !scan->after_dot && !scan->after_local);
    scan->after_local = is_local || (is_function && scan->after_local);
    scan->after_function = is_function;
    scan->after_dot = false;
    return end;
}

static const char *scan_other(scanner *scan) {
    const char *start = scan->at, *end = long_bracket_end(start);
    scan->after_dot = scan->after_local = scan->after_function = false;
    if (end != NULL) return end;
    if (*start == '"' || *start == '\'') {
        end = quoted_end(start);
        size_t length = (size_t)(end - start) - 2;
        if (length <= LONGEST_STRING_MENTION) mention(scan, start + 1, length, false);
        return end;
    }
    if (is_digit(*start)) {
        for (end = start; in_name(*end) || *end == '.';) end++;
        return end;
    }
    size_t dots = strspn(start, ".");
    scan->after_dot = dots == 1;
    return start + (dots > 0 ? dots : 1);
}

static int compare_names(const script_mention *a, const script_mention *b) {
    if (a->length != b->length) return a->length < b->length ? -1 : 1;
    return memcmp(a->text, b->text, a->length);
}

static int compare_mentions(const void *left, const void *right) {
    const script_mention *a = left, *b = right;
    int order = compare_names(a, b);
    return order != 0 ? order : (a->text > b->text) - (a->text < b->text);
}

void script_source_scan(const char *text, ek_arena *arena, script_source *source, ek_bytes *rewritten) {
    scanner scan = {.at = text, .line = 1};
    const char *copied = text;
    for (advance(&scan, next_token(text)); *scan.at != '\0'; advance(&scan, next_token(scan.at))) {
        if (*scan.at == '#') {
            ek_bytes_add(rewritten, copied, (size_t)(scan.at - copied));
            ek_bytes_add_text(rewritten, " true^");
            copied = scan.at + 1;
        }
        advance(&scan, in_name(*scan.at) && !is_digit(*scan.at) ? scan_name(&scan) : scan_other(&scan));
    }
    ek_bytes_add_text(rewritten, copied);

    size_t count = scan.mentions.size / sizeof(script_mention);
    script_mention *mentions = ek_arena_alloc(arena, count + 1, sizeof *mentions);
    arena->failed |= scan.mentions.failed;
    if (!arena->failed && count > 0) {
        memcpy(mentions, scan.mentions.data, scan.mentions.size);
        qsort(mentions, count, sizeof *mentions, compare_mentions);
        *source = (script_source){.mentions = mentions, .mention_count = count};
    }
    ek_bytes_free(&scan.mentions);
}

const script_mention *script_source_find(const script_source *source, const char *name, size_t *count) {
    script_mention wanted = {.text = name, .length = strlen(name)};
    size_t low = 0, high = source->mention_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_names(&source->mentions[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    while (high < source->mention_count && compare_names(&source->mentions[high], &wanted) == 0) high++;
    *count = high - low;
    return *count > 0 ? &source->mentions[low] : NULL;
}

bool script_source_mentions(const script_source *source, const char *name) {
    size_t count = 0;
    return script_source_find(source, name, &count) != NULL;
}

bool script_source_reaches_globals(const script_source *source) {
    return script_source_mentions(source, "_G") || script_source_mentions(source, "_ENV");
}

/* Adds the words of the comment line at `*at`, and moves to the next line. False where there is no such line. */
static bool take_comment_line(const char **at, ek_bytes *words) {
    const char *start = *at + strspn(*at, " \t");
    if (strncmp(start, "--", 2) != 0 || long_bracket_end(start + 2) != NULL) return false;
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

void script_source_heading(const char *text, ek_arena *arena, const char **title, const char **description) {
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
