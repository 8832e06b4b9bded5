#include "sheet/number.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/rules.h"

enum { LONGEST = 64 };

static const char DIGITS[] = "0123456789";

/* Copies the text with a plain minus sign, and with '_' for each space or apostrophe that groups digits. */
static bool normalise(const char *text, char plain[LONGEST + 1]) {
    static const struct {
        const char *typed;
        char plain;
    } signs[] = {{"\u2212", '-'}, {"\u2013", '-'}, {" ", '_'}, {"\u00a0", '_'},
                 {"\u202f", '_'}, {"\u2009", '_'}, {"'", '_'}, {"\u2019", '_'}};
    size_t length = 0;
    while (*text != '\0' && length < LONGEST) {
        size_t sign = 0;
        while (sign < EK_COUNT(signs) && strncmp(text, signs[sign].typed, strlen(signs[sign].typed)) != 0) sign++;
        if (sign == EK_COUNT(signs) && strchr("0123456789+-.,eE", *text) == NULL) return false;
        plain[length++] = (char)(sign < EK_COUNT(signs) ? signs[sign].plain : *text);
        text += sign < EK_COUNT(signs) ? strlen(signs[sign].typed) : 1;
    }
    plain[length] = '\0';
    return *text == '\0' && strpbrk(plain, DIGITS) != NULL;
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
    char plain[LONGEST + 1], *end;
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
    char plain[LONGEST + 1];
    if (!normalise(text, plain) || ek_sheet_number(text, '\0').kind == EK_NULL) return '\0';
    return mark_shown(plain);
}
