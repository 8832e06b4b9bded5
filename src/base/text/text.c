#include "base/text/text.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_FOLDED = 2 * 64, MOST_NAMES_SHOWN = 60 };

/* Counts a no-break space too, which comes along when a name is pasted from a document. */
static size_t space_length(const char *text) {
    if (*text == ' ' || (*text >= '\t' && *text <= '\r')) return 1;
    return strncmp(text, "\xc2\xa0", 2) == 0 ? 2 : 0;
}

ek_text_span ek_trimmed(const char *start, size_t length) {
    const char *end = start + length;
    while (start < end && space_length(start) > 0 && space_length(start) <= (size_t)(end - start))
        start += space_length(start);
    while (start < end && (space_length(end - 1) == 1 || (end - start >= 2 && space_length(end - 2) == 2)))
        end -= space_length(end - 1) == 1 ? 1 : 2;
    return (ek_text_span){start, (size_t)(end - start)};
}

const char *ek_trim(ek_arena *arena, const char *text) {
    ek_text_span inner = ek_trimmed(text, strlen(text));
    return ek_arena_text_n(arena, inner.start, inner.length);
}

/* Writes the one spelling that all of a name's spellings share, and gives its length; or -1 if it is too long. */
static int fold(const char *name, char folded[LONGEST_FOLDED + 2]) {
    int length = 0;
    for (bool after_space = false; *name != '\0';) {
        size_t space = space_length(name);
        if (space > 0) {
            name += space;
            after_space = length > 0;
            continue;
        }
        if (length + 2 > LONGEST_FOLDED) return -1;
        char letter = *name++;
        if (letter >= 'A' && letter <= 'Z') letter = (char)(letter - 'A' + 'a');
        if (letter == '-') letter = '_';
        if (after_space && letter != '_' && folded[length - 1] != '_') folded[length++] = '_';
        after_space = false;
        if (letter == 'r' && length >= 4 && memcmp(folded + length - 4, "colo", 4) == 0) folded[length++] = 'u';
        folded[length++] = letter;
    }
    folded[length] = '\0';
    return length;
}

bool ek_name_matches(const char *typed, const char *name) {
    if (strcmp(typed, name) == 0) return true;
    char a[LONGEST_FOLDED + 2], b[LONGEST_FOLDED + 2];
    return fold(typed, a) >= 0 && fold(name, b) >= 0 && strcmp(a, b) == 0;
}

const char *ek_name_key(ek_arena *arena, const char *name) {
    char folded[LONGEST_FOLDED + 2];
    return fold(name, folded) < 0 || strcmp(folded, name) == 0 ? name : ek_arena_text(arena, folded);
}

/* After a mismatch only the latest star has to take more, so this never backtracks far. */
static bool glob(const char *pattern, const char *name) {
    const char *after_star = NULL, *resume = NULL;
    while (*name != '\0') {
        if (*pattern == '*') {
            after_star = ++pattern;
            resume = name;
        } else if (*pattern == *name) {
            pattern++;
            name++;
        } else if (after_star != NULL) {
            pattern = after_star;
            name = ++resume;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

bool ek_pattern_matches(const char *pattern, const char *name) {
    char a[LONGEST_FOLDED + 2], b[LONGEST_FOLDED + 2];
    return glob(pattern, name) || (fold(pattern, a) >= 0 && fold(name, b) >= 0 && glob(a, b));
}

int ek_name_find(const char *typed, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(typed, names[i]) == 0) return (int)i;
    int found = -1;
    char a[LONGEST_FOLDED + 2], b[LONGEST_FOLDED + 2];
    if (fold(typed, a) < 0) return -1;
    for (size_t i = 0; i < count; i++) {
        if (fold(names[i], b) < 0 || strcmp(a, b) != 0) continue;
        if (found >= 0) return -1;
        found = (int)i;
    }
    return found;
}

static int lesser(int a, int b) { return a < b ? a : b; }

/* Letters added, dropped, replaced or swapped with a neighbour. Three rows of the usual table are enough. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int rows[3][LONGEST_FOLDED + 2] = {{0}};
    for (int j = 0; j <= b_length; j++) rows[0][j] = j;
    for (int i = 1; i <= a_length; i++) {
        int *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (int j = 1; j <= b_length; j++) {
            row[j] = lesser(lesser(above[j], row[j - 1]) + 1, above[j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = lesser(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

const char *ek_closest_name(const char *typed, const char *const *names, size_t count) {
    char a[LONGEST_FOLDED + 2] = "", b[LONGEST_FOLDED + 2] = "";
    int a_length = fold(typed, a), allowed = a_length <= 4 ? 1 : a_length <= 9 ? 2 : 3, least = allowed + 1;
    const char *closest = NULL;
    for (size_t i = 0; i < count && a_length > 0; i++) {
        int b_length = fold(names[i], b);
        if (b_length < 0) continue;
        int distance = abs(a_length - b_length) > allowed ? allowed + 1 : edit_distance(a, a_length, b, b_length);
        if (a_length >= 4 && strstr(b, a) != NULL) distance = lesser(distance, allowed);
        if (distance < least) {
            least = distance;
            closest = names[i];
        }
    }
    return closest;
}

bool ek_suggest_name(ek_error *error, const char *typed, const char *const *names, size_t count) {
    const char *closest = ek_closest_name(typed, names, count);
    if (closest != NULL) ek_error_append(error, " Did you mean \"%s\"?", closest);
    size_t shown = count <= MOST_NAMES_SHOWN ? count : MOST_NAMES_SHOWN / 4;
    for (size_t i = 0; i < shown; i++) {
        const char *before = i == 0 ? " Choose from " : i + 1 < count ? ", " : " or ";
        ek_error_append(error, "%s%s%s", before, names[i], i + 1 == count ? "." : "");
    }
    return shown < count && ek_error_append(error, " or %s more.", ek_grouped(count - shown).text);
}

ek_grouped_text ek_grouped(uint64_t number) {
    char reversed[sizeof(ek_grouped_text)];
    size_t length = 0;
    do {
        if (length % 4 == 3) reversed[length++] = ',';
        reversed[length++] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    ek_grouped_text grouped = {""};
    for (size_t i = 0; i < length; i++) grouped.text[i] = reversed[length - 1 - i];
    return grouped;
}
