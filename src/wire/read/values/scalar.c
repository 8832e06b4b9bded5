#include "wire/read/values/scalar.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "wire/read/values/members.h"

static const char DIGITS[] = "0123456789";

enum { LONGEST_NUMBER = 64, LONGEST_SHOWN = 60 };

const ek_value *ek_split_commas(ek_arena *arena, const char *text) {
    static const ek_value empty = {.kind = EK_LIST};
    ek_value *list = ek_put_list(arena, NULL, NULL);
    if (list == NULL || ek_trimmed(text, strlen(text)).length == 0) return &empty;
    for (const char *end = text; *end != '\0'; text = end + 1) {
        end = strchrnul(text, ',');
        ek_text_span piece = ek_trimmed(text, (size_t)(end - text));
        ek_put_alias(arena, list, NULL,
                     &(ek_value){.kind = EK_TEXT, .text = ek_arena_text_n(arena, piece.start, piece.length)});
    }
    return list;
}

const ek_value *ek_as_list(ek_arena *arena, const ek_value *value) {
    if (value->kind == EK_LIST) return value;
    if (value->kind == EK_TEXT) return ek_split_commas(arena, value->text);
    ek_value *list = ek_put_list(arena, NULL, NULL);
    ek_put_alias(arena, list, NULL, value);
    return list;
}

const char *ek_quote(ek_arena *arena, const ek_value *value) {
    if (value->kind == EK_LIST) return value->count == 0 ? "an empty list" : "a list";
    if (value->kind == EK_OBJECT) return value->count == 0 ? "an empty object" : "an object";
    if (value->kind == EK_TEXT && value->text[0] == '\0') return "empty";
    if (value->kind == EK_TEXT)
        return ek_arena_format(arena, "\"%.*s%s\"", LONGEST_SHOWN, value->text,
                               strlen(value->text) > LONGEST_SHOWN ? "..." : "");
    ek_bytes json = {0};
    ek_wire_json(value, &json);
    const char *shown = ek_arena_text(arena, ek_bytes_text(&json));
    ek_bytes_free(&json);
    return shown;
}

static ek_value from_real(double real) {
    if (!isfinite(real)) return (ek_value){.kind = EK_NULL};
    /* From 2^53 on, a real may have been rounded, so it does not count as whole. */
    if (real == floor(real) && fabs(real) < 0x1p53) return (ek_value){.kind = EK_INTEGER, .integer = (int64_t)real};
    return (ek_value){.kind = EK_REAL, .real = real};
}

static ek_value from_text(const char *text) {
    ek_text_span typed = ek_trimmed(text, strlen(text));
    char number[LONGEST_NUMBER + 1] = "";
    if (typed.length == 0 || typed.length > LONGEST_NUMBER) return (ek_value){.kind = EK_NULL};
    memcpy(number, typed.start, typed.length);
    char *exponent = strpbrk(number, "eE");
    if (exponent != NULL && exponent[1] == ' ') exponent[1] = '+'; /* 1e+6, after a query string's decoding */
    if (strspn(number, "0123456789+-.eE") < typed.length) return (ek_value){.kind = EK_NULL};

    char *end;
    errno = 0;
    long long integer = strtoll(number, &end, 10);
    if (*end == '\0' && errno == 0) return (ek_value){.kind = EK_INTEGER, .integer = integer};
    double real = strtod(number, &end);
    return from_real(*end == '\0' ? real : NAN);
}

ek_value ek_as_number(const ek_value *value) {
    if (value->kind == EK_INTEGER) return (ek_value){.kind = EK_INTEGER, .integer = value->integer};
    return value->kind == EK_TEXT ? from_text(value->text) : from_real(value->kind == EK_REAL ? value->real : NAN);
}

ek_value ek_as_boolean(const ek_value *value) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    ek_value number = ek_as_number(value);
    int64_t index = value->kind == EK_BOOLEAN ? value->boolean : ek_integer(&number, -1);
    if (index > 1) index = -1;
    if (index < 0 && value->kind == EK_TEXT) index = ek_name_find(value->text, words, EK_COUNT(words));
    return index < 0 ? (ek_value){.kind = EK_NULL} : (ek_value){.kind = EK_BOOLEAN, .boolean = index % 2 == 1};
}

/* Whether `mark` stands between digits and three more that start with a 0, as no item of a list would. */
static bool groups_thousands(const char *text, char mark) {
    for (const char *at = strchr(text, mark); at != NULL; at = strchr(at + 1, mark))
        if (at > text && strchr(DIGITS, at[-1]) != NULL && at[1] == '0' && strspn(at + 1, DIGITS) == 3) return true;
    return false;
}

bool ek_check_grouping(ek_decoder *decoder, const ek_value *value, const char *field, bool whole) {
    if (value->kind != EK_TEXT) return true;
    bool by_point = whole && strpbrk(value->text, "eE") == NULL && groups_thousands(value->text, '.');
    if (!by_point && !groups_thousands(value->text, ',')) return true;
    return ek_fail(decoder->error, EK_BAD_REQUEST, field,
                   "%s is ambiguous as %s. Write a number with no separator between thousands, as in 1000.", field,
                   ek_quote(&decoder->scratch, value));
}

bool ek_fail_value(ek_decoder *decoder, const ek_value *value, const char *field, const char *wanted) {
    if (ek_is_repeated(decoder, value)) return ek_fail_twice(decoder, field);
    ek_fail(decoder->error, EK_BAD_REQUEST, field, "%s must be %s, not %s.", field, wanted,
            ek_quote(&decoder->scratch, value));
    const char *text = ek_text(value, "");
    if (strchr(text, ',') != NULL && text[strspn(text, "0123456789,.- ")] == '\0')
        ek_error_append(decoder->error, " A comma in a number is ambiguous: write 1500, or 1.5.");
    return false;
}

bool ek_read_whole(ek_decoder *decoder, const ek_value *value, const char *field, uint64_t min, uint64_t max,
                   uint64_t *whole) {
    if (!ek_check_grouping(decoder, value, field, true)) return false;
    ek_value number = ek_as_number(value);
    if (number.kind == EK_INTEGER && number.integer >= (int64_t)min && number.integer <= (int64_t)max) {
        *whole = (uint64_t)number.integer;
        return true;
    }
    ek_fail_value(
        decoder, value, field,
        ek_arena_format(&decoder->scratch, "a whole number from %s to %s", ek_grouped(min).text, ek_grouped(max).text));
    return false;
}

bool ek_read_real(ek_decoder *decoder, const ek_value *value, const char *field, ek_real_range range, double *real) {
    ek_value number = ek_as_number(value);
    *real = ek_number(&number, NAN);
    bool inside = range.open ? *real > range.min && *real < range.max : *real >= range.min && *real <= range.max;
    return inside || ek_fail_value(decoder, value, field, range.wanted);
}

bool ek_read_boolean(ek_decoder *decoder, const ek_value *value, const char *field, bool *boolean) {
    ek_value truth = ek_as_boolean(value);
    *boolean = ek_is_true(&truth);
    return truth.kind == EK_BOOLEAN || ek_fail_value(decoder, value, field, "true or false");
}

int ek_read_keyword(ek_decoder *decoder, const ek_value *value, const char *field, const char *const *keywords,
                    size_t count) {
    if (ek_is_repeated(decoder, value)) {
        ek_fail_twice(decoder, field);
        return -1;
    }
    const char *typed = value->kind == EK_TEXT ? value->text : ek_quote(&decoder->scratch, value);
    int index = ek_name_find(typed, keywords, count);
    if (index < 0) index = ek_name_find(ek_trim(&decoder->scratch, typed), keywords, count);
    if (index >= 0) return index;
    ek_fail(decoder->error, EK_BAD_REQUEST, field, "%s cannot be %s.", field, ek_quote(&decoder->scratch, value));
    ek_suggest_name(decoder->error, typed, keywords, count);
    return -1;
}

const char *ek_read_name(ek_decoder *decoder, const ek_value *value, const char *field, const char *wanted) {
    const char *name = ek_trim(&decoder->request->arena, ek_text(value, ""));
    if (*name != '\0') return name;
    ek_fail_value(decoder, value, field, wanted);
    return NULL;
}

const ek_value *ek_read_names(ek_decoder *decoder, const ek_value *value, const char *field, const char *wanted) {
    ek_arena *arena = &decoder->request->arena;
    const ek_value *items = ek_as_list(&decoder->scratch, value);
    ek_value *names = ek_put_list(arena, NULL, NULL);
    EK_EACH (item, items) {
        bool is_number_or_truth = item->kind > EK_NULL && item->kind < EK_TEXT;
        const char *name =
            is_number_or_truth ? ek_quote(&decoder->scratch, item) : ek_read_name(decoder, item, field, wanted);
        if (name == NULL || !ek_decoder_check(decoder, 0)) return NULL;
        ek_put_text(arena, names, NULL, name);
    }
    return ek_made(decoder, names);
}
