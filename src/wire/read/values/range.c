#include "wire/read/values/range.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wire/read/values/members.h"
#include "wire/read/values/scalar.h"

enum { FROM, TO, STEP, PART_COUNT };
static const char *const PART_NAMES[PART_COUNT] = {"from", "to", "step"};

/* Up to here every whole number, and every sum of two, is exact as a real. */
static const double LARGEST_END = 1e15;

bool ek_is_range(const ek_value *value) { return value->kind == EK_OBJECT || strstr(ek_text(value, ""), "..") != NULL; }

static bool fail_shape(ek_decoder *decoder, const char *field, const char *fault) {
    return ek_fail(decoder->error, EK_BAD_REQUEST, field,
                   "%s Write a range as 7..15, or give its from, to and step, as in {\"from\": 7, \"to\": 15, "
                   "\"step\": 2}.",
                   fault);
}

static bool split_text(ek_decoder *decoder, const ek_value *value, const char *field, ek_given parts[PART_COUNT]) {
    ek_arena *arena = &decoder->scratch;
    const char *dots = strstr(value->text, "..");
    parts[FROM].value =
        ek_put_text(arena, NULL, NULL, ek_arena_text_n(arena, value->text, (size_t)(dots - value->text)));
    parts[TO].value = ek_put_text(arena, NULL, NULL, dots + 2);
    if (arena->failed) return ek_fail_memory(decoder->error);
    /* "1...5" could end at 5 or at 0.5. */
    if (dots[2] != '.' && ek_as_number(parts[FROM].value).kind != EK_NULL &&
        ek_as_number(parts[TO].value).kind != EK_NULL)
        return true;
    return fail_shape(decoder, field, ek_arena_format(arena, "%s is no range.", ek_quote(arena, value)));
}

static bool read_part(ek_decoder *decoder, const ek_value *value, const char *field, bool whole, double *number) {
    const char *wanted = whole ? "a whole number of at most 15 digits" : "a number of at most 15 digits";
    if (!ek_check_grouping(decoder, value, field, whole) ||
        !ek_read_real(decoder, value, field, (ek_real_range){-LARGEST_END, LARGEST_END, true, wanted}, number))
        return false;
    return !whole || *number == floor(*number) || ek_fail_value(decoder, value, field, wanted);
}

static bool read_parts(ek_decoder *decoder, const ek_value *value, const char *field, bool whole,
                       double numbers[PART_COUNT]) {
    ek_arena *arena = &decoder->scratch;
    ek_given parts[PART_COUNT] = {0};
    bool is_text = value->kind == EK_TEXT;
    if (is_text ? !split_text(decoder, value, field, parts)
                : !ek_sort_members(decoder, value, PART_NAMES, PART_COUNT, field, parts))
        return false;
    for (size_t i = 0; i < PART_COUNT; i++) {
        const char *part = is_text ? field : ek_join_field(arena, field, PART_NAMES[i]);
        if (ek_is_given(parts[i].value)) {
            if (!read_part(decoder, parts[i].value, part, whole, &numbers[i])) return false;
        } else if (i != STEP) {
            return fail_shape(decoder, part, ek_arena_format(arena, "%s is missing.", part));
        } else if (numbers[FROM] != floor(numbers[FROM]) || numbers[TO] != floor(numbers[TO])) {
            return fail_shape(decoder, part, "A range whose ends are not whole numbers needs a step.");
        }
    }
    return true;
}

/* Only the bounds: a rule that lists its values is checked value by value. */
static bool check_end(ek_decoder *decoder, const ek_rule *rule, double end, const char *field) {
    ek_value real = {.kind = EK_REAL, .real = end};
    ek_value number = ek_as_number(&real);
    return (end >= rule->min && end <= rule->max) || ek_rule_check(rule, &number, field, decoder->error);
}

static bool check_ends(ek_decoder *decoder, const ek_rule *rule, double from, double to, const char *field) {
    if (from > to)
        return ek_fail(decoder->error, EK_BAD_REQUEST, field,
                       "%s runs backwards, from %.15g to %.15g. Put the lower end first.", field, from, to);
    return check_end(decoder, rule, from, field) && check_end(decoder, rule, to, field);
}

/* Rounds away the sum's own error, which is in step with its terms: 0.1 + 2 * 0.1 must give 0.3. */
static double value_at(const ek_range *range, uint64_t index) {
    double offset = (double)index * range->step, real = range->from + offset;
    if (index == 0 || real == floor(real)) return real;
    int decimals = 14 - (int)ceil(log10(fmax(fabs(range->from), offset)));
    char text[400];
    snprintf(text, sizeof text, "%.*f", decimals > 0 ? decimals : 0, real);
    return strtod(text, NULL);
}

bool ek_read_range(ek_decoder *decoder, const ek_rule *rule, const ek_value *value, const char *field,
                   ek_range *range) {
    double numbers[PART_COUNT] = {[STEP] = 1};
    if (!read_parts(decoder, value, field, rule->type == EK_RULE_INTEGER, numbers)) return false;
    double from = numbers[FROM], to = numbers[TO], step = numbers[STEP];
    if (step <= 0)
        return ek_fail(decoder->error, EK_BAD_REQUEST, ek_join_field(&decoder->scratch, field, "step"),
                       "%s.step must be above 0, not %.15g.", field, step);
    if (!check_ends(decoder, rule, from, to, field)) return false;

    *range = (ek_range){from, to, step, (uint64_t)fmin(floor((to - from) / step), 1e18) + 1};
    /* (0.3 - 0.1) / 0.1 falls just short of 2, yet 0.3 was meant to be in the range. */
    if (value_at(range, range->count - 1) < to && value_at(range, range->count) <= to) range->count++;
    return true;
}

bool ek_read_bounds(ek_decoder *decoder, const ek_value *value, const char *field, ek_rule *rule) {
    ek_given parts[PART_COUNT] = {0};
    double ends[] = {[FROM] = rule->min, [TO] = rule->max};
    if (!ek_is_range(value))
        return ek_fail_value(decoder, value, field, "a range, such as 1..8 or {\"from\": 1, \"to\": 8}");
    if (value->kind == EK_TEXT ? !split_text(decoder, value, field, parts)
                               : !ek_sort_members(decoder, value, PART_NAMES, STEP, field, parts))
        return false;
    for (size_t i = FROM; i <= TO; i++) {
        const char *part = value->kind == EK_TEXT ? field : ek_join_field(&decoder->scratch, field, PART_NAMES[i]);
        if (ek_is_given(parts[i].value) &&
            !(read_part(decoder, parts[i].value, part, rule->type == EK_RULE_INTEGER, &ends[i]) &&
              check_end(decoder, rule, ends[i], field)))
            return false;
    }
    if (!check_ends(decoder, rule, ends[FROM], ends[TO], field)) return false;
    rule->min = ends[FROM];
    rule->max = ends[TO];
    return true;
}

bool ek_is_range_part(const char *name) { return ek_name_find(name, PART_NAMES, PART_COUNT) >= 0; }

ek_value ek_range_at(const ek_range *range, uint64_t index) {
    return (ek_value){.kind = EK_REAL, .real = fmax(range->from, fmin(range->to, value_at(range, index)))};
}
