#include "sheet/number.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/rules.h"

enum { LONGEST = 64 };

static const char DIGITS[] = "0123456789";

/* With a plain character for each sign that people and programs write otherwise: '_' for those that group digits, and
 * '$' for any currency. It gives 0 for what is no part of a number. */
static char next_character(const char **text) {
    static const struct {
        const char *typed;
        char plain;
    } signs[] = {{"\u2212", '-'}, {"\u2013", '-'}, {" ", '_'},      {"\u00a0", '_'}, {"\u202f", '_'}, {"\u2009", '_'},
                 {"'", '_'},      {"\u2019", '_'}, {"\u20ac", '$'}, {"\u00a3", '$'}, {"\u00a5", '$'}};
    const uint8_t *bytes = (const uint8_t *)*text;
    for (size_t i = 0; bytes[0] != '\0' && !isdigit(bytes[0]) && i < EK_COUNT(signs); i++) {
        if (strncmp(*text, signs[i].typed, strlen(signs[i].typed)) != 0) continue;
        *text += strlen(signs[i].typed);
        return signs[i].plain;
    }
    bool is_full_width = bytes[0] == 0xef && bytes[1] == 0xbc && bytes[2] > 0x80 && bytes[2] < 0xa0;
    char plain = (char)(is_full_width ? bytes[2] - 0x60 : bytes[0]);
    *text += is_full_width ? 3 : 1;
    return (char)(strchr("0123456789+-.,eE$()", plain) != NULL ? plain : '\0');
}

/* Accountants write a negative number as (5) or 5-, and a currency at either end. */
static bool normalise(const char *text, char plain[LONGEST + 2]) {
    char typed[LONGEST + 1] = "";
    for (size_t length = 0; *text != '\0'; length++)
        if (length == LONGEST || (typed[length] = next_character(&text)) == '\0') return false;
    size_t start = strspn(typed, "(+-$_"), end = strlen(typed), minuses = 0, brackets = 0;
    while (end > start && strchr(")-$_", typed[end - 1]) != NULL) end--;
    for (size_t i = 0; typed[i] != '\0'; i++) {
        minuses += (i < start || i >= end) && (typed[i] == '-' || typed[i] == '(');
        brackets += typed[i] == '(' || typed[i] == ')';
    }
    snprintf(plain, LONGEST + 2, "%s%.*s", minuses > 0 ? "-" : "", (int)(end - start), typed + start);
    return minuses <= 1 && brackets % 2 == 0 && strpbrk(plain, DIGITS) != NULL;
}

static char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

static char mark_shown(const char *plain) {
    const char *digits = plain + strspn(plain, "+-"), *first = strpbrk(digits, ".,"), *last = first;
    if (first == NULL) return '\0';
    while (strpbrk(last + 1, ".,") != NULL) last = strpbrk(last + 1, ".,");
    if (first != last) return (char)(*first == *last ? other_mark(*last) : *last);
    size_t before = strspn(digits, DIGITS);
    bool could_group = before >= 1 && before <= 3 && digits + before == first && *digits != '0' &&
                       strspn(first + 1, DIGITS) == 3 && first[4] == '\0';
    return (char)(could_group ? '\0' : *first);
}

/* A mark that groups has one to three digits before it, and just three after. */
static bool remove_groups(char *plain, char mark) {
    char *out = plain;
    size_t run = 0;
    bool in_fraction = false;
    for (const char *at = plain; *at != '\0'; at++) {
        bool groups = *at == '_' || *at == other_mark(mark);
        if (groups && (in_fraction || run < 1 || run > 3 || strspn(at + 1, DIGITS) != 3)) return false;
        in_fraction |= *at == mark;
        run = isdigit((uint8_t)*at) ? run + 1 : 0;
        if (!groups) *out++ = (char)(*at == mark ? '.' : *at);
    }
    *out = '\0';
    return true;
}

ek_value ek_sheet_number(const char *text, char mark) {
    static const ek_value none = {.kind = EK_NULL};
    char plain[LONGEST + 2], *end;
    if (!normalise(text, plain)) return none;
    if (mark_shown(plain) != '\0') mark = mark_shown(plain);
    if (mark == '\0' && strpbrk(plain, ".,") != NULL) return none;
    if (!remove_groups(plain, (char)(mark != '\0' ? mark : '.'))) return none;
    errno = 0;
    long long whole = strtoll(plain, &end, 10);
    if (*end == '\0' && errno == 0) return (ek_value){.kind = EK_INTEGER, .integer = whole};
    double real = strtod(plain, &end);
    if (*end != '\0' || !isfinite(real)) return none;
    if (real == floor(real) && fabs(real) < 0x1p53) return (ek_value){.kind = EK_INTEGER, .integer = (int64_t)real};
    return (ek_value){.kind = EK_REAL, .real = real};
}

char ek_decimal_mark_shown(const char *text) {
    char plain[LONGEST + 2];
    if (!normalise(text, plain) || ek_sheet_number(text, '\0').kind == EK_NULL) return '\0';
    return mark_shown(plain);
}
