#include "sheet/cell.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text/text.h"
#include "engine/rules.h"
#include "sheet/number.h"

/* In pairs, false first. The last are what spreadsheets write in other languages. */
static const char *const TRUTHS[] = {"false",  "true",      "no",    "yes",  "n",      "y",    "0",   "1",
                                     "off",    "on",        "f",     "t",    "",       "x",    "-",   "✓",
                                     "falsch", "wahr",      "nein",  "ja",   "faux",   "vrai", "non", "oui",
                                     "falso",  "verdadero", "falso", "vero", "onwaar", "waar"};

static const char FORMULA_STARTS[] = "=+-@";

static int truth_index(const char *text) {
    for (int i = 0; i < (int)EK_COUNT(TRUTHS); i++)
        if (strcasecmp(text, TRUTHS[i]) == 0) return i;
    return -1;
}

static bool is_percentage(const char *text) { return *text != '\0' && text[strlen(text) - 1] == '%'; }

/* For "1,250" or "1.250" in a file whose other numbers do not settle it. Semicolons go with decimal commas, and that
 * reading is taken only where it also suits the column: a fraction, or else thousands. */
static char likely_mark(ek_sheet_dialect dialect, const ek_sheet_column *column, const char *text) {
    if (dialect.decimal_mark != '\0') return dialect.decimal_mark;
    char mark = dialect.delimiter == ';' ? ',' : '.';
    bool reads_as_fraction = strchr(text, mark) != NULL, takes_fractions = (column->holds & EK_HOLDS_REAL) != 0;
    return (char)(reads_as_fraction == takes_fractions ? mark : '\0');
}

/* Moving the point in the text is exact, where dividing by 100 would round twice. */
static ek_value hundredth(ek_value number) {
    char text[48];
    snprintf(text, sizeof text, "%.14e", ek_number(&number, 0));
    char *exponent = strchr(text, 'e');
    snprintf(exponent, 8, "e%d", (int)strtol(exponent + 1, NULL, 10) % 1000 - 2);
    return (ek_value){.kind = EK_REAL, .real = strtod(text, NULL)};
}

static const char *read_number(ek_sheet_dialect dialect, const ek_sheet_column *column, const char *text,
                               ek_arena *arena, ek_value *value) {
    bool percent = is_percentage(text), takes_fractions = (column->holds & EK_HOLDS_REAL) != 0 || column->holds == 0;
    const char *digits = percent ? ek_trim(arena, ek_arena_text_n(arena, text, strlen(text) - 1)) : text;
    *value = ek_sheet_number(digits, likely_mark(dialect, column, digits));
    if (value->kind == EK_NULL && ek_sheet_number(digits, '.').kind != EK_NULL)
        return "is ambiguous, since its mark may group thousands or start a fraction. Write it as 1250, or as 1.25.";
    if (value->kind == EK_NULL && *text == '=') return "is a formula. Export the sheet's values instead.";
    if (value->kind == EK_NULL) return takes_fractions ? "is not a number." : "is not a whole number.";
    if (percent && (!takes_fractions || column->exceeds_one))
        return "is ambiguous here, since 25% may mean 25 or 0.25. Write a plain number.";
    if (percent) *value = hundredth(*value);
    if (value->kind == EK_REAL && !takes_fractions)
        return "is not a whole number, as the script's default for this column is.";
    /* A script can tell 2 from 2.0. */
    if (column->holds == EK_HOLDS_REAL) *value = (ek_value){.kind = EK_REAL, .real = ek_number(value, 0)};
    return NULL;
}

/* Where the default has several kinds, or shows none, the text decides. */
static const char *read_scalar(ek_sheet_dialect dialect, const ek_sheet_column *column, const char *text,
                               ek_arena *arena, ek_value *value) {
    bool takes_text = column->holds == 0 || (column->holds & EK_HOLDS_TEXT) != 0;
    const char *cause = "is neither true nor false. Write TRUE or FALSE, or yes or no.";
    if (*text == '\'' && text[1] != '\0' && (!takes_text || strchr(FORMULA_STARTS, text[1]) != NULL)) text++;
    if (column->holds == 0 || (column->holds & (EK_HOLDS_WHOLE | EK_HOLDS_REAL)) != 0) {
        cause = read_number(dialect, column, text, arena, value);
        if (cause == NULL) return NULL;
    }
    int truth = (column->holds & EK_HOLDS_TRUTH) != 0 ? truth_index(text) : -1;
    if (truth >= 0 && (!takes_text || truth < 4))
        *value = (ek_value){.kind = EK_BOOLEAN, .boolean = truth % 2 == 1};
    else if (takes_text)
        *value = (ek_value){.kind = EK_TEXT, .text = text};
    else
        return ek_arena_format(arena, "\"%.60s\" %s", text, cause);
    return NULL;
}

/* Commas part the items only where nothing else does, since they may be decimal commas. */
static char list_separator(const char *text) {
    const char *found = strpbrk(text, ";|\n");
    return (char)(found != NULL ? *found : ',');
}

static const char *read_list(ek_sheet_dialect dialect, const ek_sheet_column *column, const char *text, ek_arena *arena,
                             ek_value *list) {
    char separator = list_separator(text);
    for (const char *end = text; *end != '\0'; text = end + 1) {
        end = strchrnul(text, separator);
        ek_text_span typed = ek_trimmed(text, (size_t)(end - text));
        ek_value item;
        if (typed.length == 0) continue;
        const char *cause =
            read_scalar(dialect, column, ek_arena_text_n(arena, typed.start, typed.length), arena, &item);
        if (cause != NULL) return cause;
        ek_put_copy(arena, list, NULL, &item);
    }
    return NULL;
}

const char *ek_read_cell(ek_sheet_dialect dialect, const ek_sheet_column *column, const char *text, ek_arena *arena,
                         ek_value *record) {
    if (column->is_list) return read_list(dialect, column, text, arena, ek_put_list(arena, record, column->name));
    if (*text == '\0' && (column->holds & (EK_HOLDS_TEXT | EK_HOLDS_TRUTH)) == 0)
        return "the cell is empty, and every entry of the script's default has a number there. Write one, such as 0.";
    ek_value value;
    const char *cause = read_scalar(dialect, column, text, arena, &value);
    if (cause == NULL) ek_put_copy(arena, record, column->name, &value);
    return cause;
}

/* In the words and the letter case of the cell that it replaces. */
static void add_truth(bool truth, const char *before, ek_bytes *out) {
    int index = truth_index(before);
    bool is_word = index >= 0 && *before != '\0' && *TRUTHS[index ^ 1] != '\0' && *TRUTHS[index ^ 1] != '-';
    const char *word = is_word ? TRUTHS[(index & ~1) + truth] : truth ? "TRUE" : "FALSE";
    bool all_capitals = isupper((uint8_t)before[0]) && !islower((uint8_t)before[1]);
    for (size_t i = 0; word[i] != '\0'; i++) {
        bool capital = i == 0 ? isupper((uint8_t)before[0]) : all_capitals;
        ek_bytes_add_byte(out, (uint8_t)(capital ? toupper((uint8_t)word[i]) : word[i]));
    }
}

/* 1.125 gets a fourth decimal, or it could be read back as thousands. */
static void add_real(ek_sheet_dialect dialect, double real, bool percent, ek_bytes *out) {
    char text[40];
    snprintf(text, sizeof text, "%.15g", percent ? 100 * real : real);
    if (!percent && strtod(text, NULL) != real) snprintf(text, sizeof text, "%.17g", real);
    char *point = strchr(text, '.');
    bool is_ambiguous = point != NULL && ek_decimal_mark_shown(text) == '\0';
    if (point != NULL && (dialect.decimal_mark == ',' || (dialect.decimal_mark == '\0' && dialect.delimiter == ';')))
        *point = ',';
    ek_bytes_format(out, "%s%s%s", text, is_ambiguous ? "0" : "", percent ? "%" : "");
}

/* It keeps a currency that stands before or after the digits. */
static void add_number(ek_sheet_dialect dialect, const ek_value *value, const char *before, ek_bytes *out) {
    static const char *const currencies[] = {"$", "€", "£", "¥"};
    const char *currency = "", *digit = strpbrk(before, "0123456789"), *at = NULL;
    for (size_t i = 0; at == NULL && digit != NULL && i < EK_COUNT(currencies); i++)
        if ((at = strstr(before, currencies[i])) != NULL) currency = currencies[i];
    if (at != NULL && at < digit) ek_bytes_add_text(out, currency);
    if (value->kind == EK_REAL || is_percentage(before))
        add_real(dialect, ek_number(value, 0), is_percentage(before), out);
    else
        ek_value_describe(value, out);
    if (at != NULL && at > digit) ek_bytes_format(out, "%s%s", isdigit((uint8_t)at[-1]) ? "" : " ", currency);
}

static void add_value(ek_sheet_dialect dialect, const ek_value *value, const char *before, ek_bytes *out) {
    if (value->kind == EK_BOOLEAN) {
        add_truth(value->boolean, before, out);
    } else if (value->kind == EK_INTEGER || value->kind == EK_REAL) {
        add_number(dialect, value, before, out);
    } else if (value->kind == EK_TEXT) {
        ek_value_describe(value, out);
    }
    char separator = list_separator(before);
    EK_EACH (item, value)
        if (separator == ',' && (item->kind == EK_REAL || strchr(ek_text(item, ""), ',') != NULL)) separator = ';';
    EK_EACH (item, value) {
        add_value(dialect, item, "", out);
        if (item->next != NULL) ek_bytes_format(out, "%c%s", separator, separator == '\n' ? "" : " ");
    }
}

void ek_write_cell(ek_sheet_dialect dialect, const ek_value *value, const char *before, bool quoted, ek_bytes *out) {
    ek_bytes cell = {0};
    if (value != NULL) add_value(dialect, value, before, &cell);
    const char *text = ek_bytes_text(&cell);
    char first = text[strspn(text, " \t\r\n")];
    bool is_text = value != NULL && value->kind >= EK_TEXT;
    quoted |= strchr(text, dialect.delimiter) != NULL || strpbrk(text, "\"\r\n") != NULL;
    if (quoted) ek_bytes_add_byte(out, '"');
    if (is_text && first != '\0' && strchr(FORMULA_STARTS, first) != NULL) ek_bytes_add_byte(out, '\'');
    for (; *text != '\0'; text++) {
        if (*text == '"') ek_bytes_add_byte(out, '"');
        ek_bytes_add_byte(out, (uint8_t)*text);
    }
    if (quoted) ek_bytes_add_byte(out, '"');
    out->failed |= cell.failed;
    ek_bytes_free(&cell);
}
