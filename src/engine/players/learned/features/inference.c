#include "engine/players/learned/features/inference.h"

#include <string.h>

enum {
    ENOUGH_CASES = 20,   /* to trust a share */
    SHORT_LIST = 6,      /* whose positions are read even if its length varies */
    MAX_EXACT_RANGE = 64 /* room for a pack of cards, whose numbers are names */
};

static learned_seats key_seats(const census_pattern *counts, size_t sides) {
    if (counts->names_side_by_key) return SEATS_YES;
    if (sides < 2 || !counts->has_keys || counts->lowest_key != 1 || counts->highest_key != (int64_t)sides)
        return SEATS_NO;
    if (counts->in_option) return SEATS_NO;
    double all = 0, most = 0, by_chance = 1 / (double)sides;
    for (size_t offset = 0; offset < sides; offset++) {
        all += counts->changes[offset];
        if (counts->changes[offset] > most) most = counts->changes[offset];
    }
    bool follows_mover = all >= ENOUGH_CASES * (double)sides && most / all > by_chance + 0.3 * (1 - by_chance);
    return follows_mover && counts->changers == (1U << sides) - 1 ? SEATS_YES : SEATS_PERHAPS;
}

/* The side that has at least `share` of the cases, or -1. */
static int main_side(const uint32_t *cases, size_t sides, double share) {
    double all = 0;
    for (size_t side = 0; side < sides; side++) all += cases[side];
    for (size_t side = 0; side < sides && all >= ENOUGH_CASES; side++)
        if (cases[side] >= share * all) return (int)side;
    return -1;
}

/* Whether each side has one value of its own: one that its moves bring about, or that is there when it chooses. */
static bool find_marks(const census_pattern *counts, size_t sides, bool by_presence, uint64_t *marks) {
    if (counts->has_more_values || counts->value_count > sides + 1) return false;
    unsigned found = 0;
    for (const census_value *value = counts->values; value < counts->values + counts->value_count; value++) {
        int side = by_presence ? main_side(value->present, sides, 0.95) : main_side(value->made, sides, 0.85);
        if (side < 0) continue;
        if (found >> side & 1) return false;
        found |= 1U << side;
        marks[side] = value->value;
    }
    return found == (1U << sides) - 1;
}

static learned_seats value_seats(const learned_census *census, const census_pattern *counts, uint64_t *marks) {
    size_t sides = census->schema->sides;
    if (sides < 2) return SEATS_NO;
    if (counts->names_side) {
        memcpy(marks, census->side_hashes, sizeof census->side_hashes);
        return SEATS_YES;
    }
    if (find_marks(counts, sides, true, marks) || find_marks(counts, sides, false, marks)) return SEATS_YES;
    for (size_t side = 0; side < sides; side++) marks[side] = side + 1;
    bool fits = counts->numbers > 0 && (counts->low == 0 || counts->low == 1) && counts->high == (double)sides;
    return fits && !counts->has_fractions ? SEATS_PERHAPS : SEATS_NO;
}

static int32_t within_indexes(double number) { return number < 0 || number >= SCHEMA_MAX_INDEX ? -9 : (int32_t)number; }

static void infer_numbers(const learned_census *census, const census_pattern *counts, learned_pattern *pattern) {
    /* An entry that is left out of a sparse table most often means 0. */
    bool is_sparse = counts->is_item && census->patterns[counts->parent].has_gaps;
    double range = counts->high - (is_sparse && counts->low > 0 ? 0 : counts->low);
    double size = counts->high < 0 ? -counts->high : counts->high;
    pattern->centre = is_sparse ? 0 : (float)(counts->sum / (double)counts->numbers);
    pattern->scale = (float)(3 / (range >= 3 || (counts->has_fractions && range > 0) ? range : size > 3 ? size : 3));
    pattern->highest = within_indexes(counts->high);
    pattern->value_weight = range > 12 ? 0.5F : 1;
    if (range > MAX_EXACT_RANGE)
        while (pattern->coarseness < 62 && range > (double)(UINT64_C(1) << pattern->coarseness) * 32)
            pattern->coarseness++;
    /* A count that only ever runs one way tells its own past. */
    uint64_t changes = counts->rises + counts->falls,
             fewer = counts->rises < counts->falls ? counts->rises : counts->falls;
    bool is_counter = changes > 2 * census->games * census->schema->sides && fewer * 10 < changes;
    pattern->is_remembered = !is_counter && pattern->coarseness == 0;
}

/* Only then can a value go unsaid. Otherwise, as in a set of flags, being there is all that it has to say. */
static bool is_always_there(const learned_census *census, const census_pattern *counts) {
    for (; counts->parent != PATTERN_UNKNOWN; counts = &census->patterns[counts->parent]) {
        double keys = (double)counts->highest_key - (double)counts->lowest_key + 1;
        const census_pattern *parent = &census->patterns[counts->parent];
        if ((double)(counts->leaves + counts->tables) != keys * (double)parent->tables || parent->leaves > 0)
            return false;
    }
    return true;
}

/* The commonest value, or else the first, since whatever skilled play leaves alone stays as it began. */
static void find_usual(size_t sides, const census_pattern *counts, learned_pattern *pattern) {
    uint64_t usual = counts->values[0].value;
    for (size_t i = 1; i < counts->value_count; i++)
        if (counts->values[i].count * 5 >= counts->leaves * 3) usual = counts->values[i].value;
    for (size_t side = 0; side < sides && pattern->value_seats != SEATS_NO; side++)
        if (usual == pattern->marks[side]) return;
    if (counts->numbers > 0 && (counts->has_fractions || counts->numbers < counts->leaves)) return;
    pattern->has_usual = true;
    pattern->usual = usual;
    if (counts->numbers > 0) pattern->centre = (float)(int64_t)usual;
}

static void infer_leaves(const learned_census *census, const census_pattern *counts, learned_pattern *pattern) {
    pattern->value_seats = (uint8_t)value_seats(census, counts, pattern->marks);
    if (counts->numbers > 0) infer_numbers(census, counts, pattern);
    if (!counts->in_option && is_always_there(census, counts)) find_usual(census->schema->sides, counts, pattern);
}

/* Whether it lies within one side's part of the view. */
static bool is_owned(const learned_census *census, uint32_t pattern) {
    while (pattern >= PATTERN_ROOTS && census->schema->patterns[pattern].key_seats != SEATS_YES)
        pattern = census->patterns[pattern].parent;
    return pattern >= PATTERN_ROOTS;
}

static void infer_list(const learned_census *census, const census_pattern *counts, learned_pattern *pattern) {
    const census_pattern *items = &census->patterns[pattern->items];
    learned_pattern *item = &census->schema->patterns[pattern->items];
    bool varies = !counts->has_gaps && counts->shortest != counts->longest;
    bool are_leaves = items->tables == 0, are_few = are_leaves && items->value_count <= 3;
    bool are_marks = item->value_seats == SEATS_YES;
    pattern->by_position =
        !varies || are_marks || item->key_seats == SEATS_YES ||
        (!counts->in_option && (counts->longest <= SHORT_LIST || (are_few && counts->longest <= 16)));
    bool are_amounts = items->numbers > 0 && !are_marks && (counts->has_gaps || items->has_more_values);
    pattern->as_bag = item->key_seats != SEATS_YES && (varies || (are_leaves && !are_amounts && counts->longest > 1));
    pattern->by_count = counts->longest > 2 && (counts->longest <= SHORT_LIST || are_marks);
    /* A side's long list is a deck or a hand, whose order says little. */
    pattern->has_length = varies && (counts->longest <= SHORT_LIST || !is_owned(census, pattern->items));
    /* Items slide along such a list, and the bag remembers them better. */
    if (varies) item->is_remembered = false;
}

static void find_indexes(const learned_census *census) {
    learned_schema *schema = census->schema;
    for (uint32_t number = PATTERN_ROOTS; number < schema->pattern_count; number++) {
        const census_pattern *counts = &census->patterns[number];
        if (!counts->in_option || counts->numbers == 0 || counts->has_fractions || counts->high < 2) continue;
        for (uint32_t item = PATTERN_ROOTS; item < schema->pattern_count; item++) {
            const census_pattern *items = &census->patterns[item];
            if (items->in_option || !items->is_item || schema->patterns[item].highest_key < 2 ||
                !learned_may_index(&schema->patterns[number], &schema->patterns[item]))
                continue;
            schema->patterns[number].is_index = schema->patterns[item].is_indexed = schema->has_indexes = true;
        }
    }
}

/* Whether a view has one value of this pattern for each side. */
static bool is_one_a_side(const learned_census *census, uint32_t pattern) {
    size_t seats = 0;
    for (; pattern >= PATTERN_ROOTS; pattern = census->patterns[pattern].parent) {
        const census_pattern *counts = &census->patterns[pattern];
        bool is_seat = census->schema->patterns[pattern].key_seats != SEATS_NO;
        if (!is_seat && counts->lowest_key != counts->highest_key) return false;
        seats += is_seat;
    }
    return seats == 1 && pattern == PATTERN_VIEW;
}

static void find_leads(const learned_census *census) {
    learned_schema *schema = census->schema;
    for (uint32_t number = PATTERN_ROOTS; number < schema->pattern_count; number++) {
        const census_pattern *counts = &census->patterns[number];
        if (schema->lead_count == SCHEMA_MAX_LEADS || counts->numbers == 0 || counts->high - counts->low < 3 ||
            !is_one_a_side(census, number))
            continue;
        schema->lead_scales[schema->lead_count++] = schema->patterns[number].scale;
        schema->patterns[number].lead = (uint8_t)schema->lead_count;
    }
}

void learned_infer_patterns(const learned_census *census) {
    learned_schema *schema = census->schema;
    for (uint32_t number = PATTERN_VIEW; number < schema->pattern_count; number++) {
        const census_pattern *counts = &census->patterns[number];
        learned_pattern *pattern = &schema->patterns[number];
        pattern->key_seats = (uint8_t)key_seats(counts, schema->sides);
        pattern->highest_key = within_indexes((double)counts->highest_key);
        if (counts->leaves > 0) infer_leaves(census, counts, pattern);
        schema->is_turned |= pattern->key_seats == SEATS_YES;
        schema->is_turned |= pattern->value_seats == SEATS_YES && counts->is_item;
    }
    for (uint32_t number = PATTERN_VIEW; number < schema->pattern_count; number++)
        if (schema->patterns[number].items != PATTERN_UNKNOWN)
            infer_list(census, &census->patterns[number], &schema->patterns[number]);
    find_indexes(census);
    find_leads(census);
}
