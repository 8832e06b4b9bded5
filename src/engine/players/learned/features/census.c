#include "engine/players/learned/features/census.h"

#include <stdlib.h>
#include <string.h>

#include "engine/players/learned/features/keys.h"

learned_census *learned_census_new(learned_schema *schema, const char *const *side_names) {
    learned_census *census = calloc(1, sizeof *census);
    if (census == NULL) return NULL;
    census->schema = schema;
    census->side_names = side_names;
    for (size_t side = 0; side < schema->sides; side++)
        census->side_hashes[side] = ek_text_hash(side_names[side], strlen(side_names[side]));
    census->patterns[PATTERN_OPTIONS].in_option = true;
    return census;
}

void learned_census_start_game(learned_census *census) {
    census->games++;
    census->last_chooser = -1;
    census->viewers = 0;
}

static uint32_t add_pattern(learned_census *census, uint32_t parent) {
    uint32_t pattern = parent == PATTERN_UNKNOWN ? PATTERN_UNKNOWN : learned_schema_add_pattern(census->schema);
    if (pattern == PATTERN_UNKNOWN) return pattern;
    census->patterns[pattern].parent = parent;
    census->patterns[pattern].in_option = census->patterns[parent].in_option;
    return pattern;
}

static uint32_t items_of(learned_census *census, uint32_t table) {
    learned_pattern *own = &census->schema->patterns[table];
    if (own->items == PATTERN_UNKNOWN) own->items = add_pattern(census, table);
    census->patterns[own->items].is_item = true;
    return own->items;
}

/* The pattern under this key, made if need be. */
static uint32_t pattern_at(learned_census *census, uint32_t parent, uint64_t key) {
    learned_schema *schema = census->schema;
    uint32_t pattern = learned_schema_field(schema, parent, key)->pattern;
    if (pattern != PATTERN_UNKNOWN || schema->field_numbers.count == SCHEMA_MAX_FIELDS) return pattern;
    pattern = add_pattern(census, parent);
    if (pattern == PATTERN_UNKNOWN) return pattern;
    schema->patterns[pattern].family = key;
    census->failed |= !learned_schema_add_field(schema, parent, key, (learned_field){pattern, 0});
    return pattern;
}

static learned_field field_of(learned_census *census, uint32_t parent, const ek_flat_node *entry) {
    uint64_t key = learned_atom(entry->key_kind, entry->key);
    if (entry->key_kind != EK_FLAT_TEXT) return (learned_field){pattern_at(census, parent, key), 0};
    learned_field field = *learned_schema_field(census->schema, parent, key);
    if (field.pattern != PATTERN_UNKNOWN || parent == PATTERN_UNKNOWN) return field;
    learned_key read = learned_read_key(entry->key.symbol, census->side_names, census->schema->sides);
    field = (learned_field){pattern_at(census, parent, read.family), read.number};
    if (field.pattern == PATTERN_UNKNOWN) return field;
    census->patterns[field.pattern].names_side_by_key = read.names_side;
    census->failed |= !learned_schema_add_field(census->schema, parent, key, field);
    return field;
}

static void count_value(census_pattern *counts, uint64_t value) {
    size_t at = 0;
    while (at < counts->value_count && counts->values[at].value != value) at++;
    if (at == CENSUS_MAX_VALUES) {
        counts->has_more_values = true;
        return;
    }
    counts->value_count += at == counts->value_count;
    counts->values[at].value = value;
    counts->values[at].count++;
    counts->values[at].now++;
}

static void count_number(census_pattern *counts, const ek_flat_node *node) {
    double number = learned_number(node);
    if (counts->numbers == 0 || number < counts->low) counts->low = number;
    if (counts->numbers == 0 || number > counts->high) counts->high = number;
    counts->numbers++;
    counts->sum += number;
    counts->total += number;
    counts->has_fractions |= node->kind == EK_FLAT_REAL;
}

static uint64_t count_leaf(learned_census *census, const ek_flat_node *node, census_pattern *counts) {
    uint64_t value = learned_atom(node->kind, node->value);
    counts->leaves++;
    count_value(counts, value);
    if (learned_is_number(node)) count_number(counts, node);
    for (size_t side = 0; node->kind == EK_FLAT_TEXT && side < census->schema->sides; side++) {
        if (value != census->side_hashes[side]) continue;
        counts->names_side = true;
        if (counts->in_option) return NAME_SEAT;
    }
    return value;
}

static void count_key(learned_census *census, census_pattern *counts, int64_t key, uint64_t digest) {
    if (!counts->has_keys || key < counts->lowest_key) counts->lowest_key = key;
    if (!counts->has_keys || key > counts->highest_key) counts->highest_key = key;
    counts->has_keys = true;
    if (key >= 1 && (uint64_t)key <= census->schema->sides) counts->digests[key - 1] += digest;
}

/* Flat values are no deeper than a state may be. */
static uint64_t count(learned_census *census, const ek_flat_node *node, uint32_t pattern) {
    census_pattern *counts = &census->patterns[pattern];
    if (node->kind != EK_FLAT_TABLE) return count_leaf(census, node, counts);
    uint64_t digest = NAME_TABLE;
    size_t length = 0;
    for (const ek_flat_node *entry = node + 1; entry < ek_flat_next(node); entry = ek_flat_next(entry)) {
        bool is_item = entry->key_kind == EK_FLAT_INTEGER;
        learned_field field =
            is_item ? (learned_field){items_of(census, pattern), 0} : field_of(census, pattern, entry);
        uint64_t key = learned_atom(entry->key_kind, entry->key);
        uint64_t own = learned_digest(learned_name(learned_name(0, key), count(census, entry, field.pattern)));
        count_key(census, &census->patterns[field.pattern], is_item ? entry->key.integer : field.number, own);
        if (is_item) counts->has_gaps |= key != ++length;
        digest += own;
    }
    if (counts->tables++ == 0 || length < counts->shortest) counts->shortest = length;
    if (length > counts->longest) counts->longest = length;
    return digest;
}

/* Credits what has changed to the turn's last chooser, or at its first choice to `side`, which is -1 between turns. */
static void compare_open_view(const learned_census *census, census_pattern *counts, int side) {
    size_t sides = census->schema->sides;
    int last = census->viewers == 0 ? -1 : census->last_chooser >= 0 ? census->last_chooser : side;
    for (size_t key = 0; key < sides; key++) {
        if (last >= 0 && counts->digests[key] != counts->digests_before[key]) {
            counts->changes[learned_relative_seat(key, (size_t)last, sides)]++;
            counts->changers |= 1U << last;
        }
        counts->digests_before[key] = counts->digests[key];
        counts->digests[key] = 0;
    }
    for (census_value *value = counts->values; value < counts->values + counts->value_count; value++) {
        if (last >= 0 && value->now > value->before) value->made[last]++;
        if (side >= 0) value->present[side] += value->now > 0;
        value->before = value->now;
        value->now = 0;
    }
}

static void compare_own_view(const learned_census *census, census_pattern *counts, size_t side) {
    if (census->viewers >> side & 1) {
        counts->rises += counts->total > counts->totals_before[side];
        counts->falls += counts->total < counts->totals_before[side];
    }
    counts->totals_before[side] = counts->total;
    counts->total = 0;
}

static uint64_t count_view(learned_census *census, const ek_flat_node *view, int side) {
    uint64_t digest = count(census, view, PATTERN_VIEW);
    for (uint32_t pattern = 0; pattern < census->schema->pattern_count; pattern++) {
        census_pattern *counts = &census->patterns[pattern];
        if (counts->in_option || pattern == PATTERN_TAG) continue;
        if (census->schema->has_views && side >= 0) compare_own_view(census, counts, (size_t)side);
        if (!census->schema->has_views) compare_open_view(census, counts, side);
    }
    census->last_chooser = side;
    census->viewers |= side >= 0 ? 1U << side : 1;
    return digest;
}

void learned_census_end_turn(learned_census *census, const ek_flat_node *state) { count_view(census, state, -1); }

uint64_t learned_census_view(learned_census *census, const ek_flat_node *view, size_t side) {
    return count_view(census, view, (int)side);
}

uint64_t learned_census_tag(learned_census *census, const ek_flat_node *tag) { return count(census, tag, PATTERN_TAG); }

uint64_t learned_census_option(learned_census *census, const ek_flat_node *tag, const ek_flat_node *option) {
    return count(census, option, pattern_at(census, PATTERN_OPTIONS, learned_tag_key(tag)));
}
