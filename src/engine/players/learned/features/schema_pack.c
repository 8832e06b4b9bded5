#include "engine/players/learned/features/schema_pack.h"

#include <stdlib.h>

static void pack_flags(ek_bytes *out, const bool *flags, size_t count) {
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++) bits |= (uint64_t)flags[i] << i;
    ek_pack_unsigned(out, bits);
}

static void unpack_flags(ek_reader *reader, bool *const *flags, size_t count) {
    uint64_t bits = ek_unpack_unsigned(reader);
    for (size_t i = 0; i < count; i++) *flags[i] = bits >> i & 1;
}

static uint32_t unpack_below(ek_reader *reader, uint64_t limit) {
    uint64_t number = ek_unpack_unsigned(reader);
    reader->failed |= number >= limit;
    return reader->failed ? 0 : (uint32_t)number;
}

static double unpack_within(ek_reader *reader, double least) {
    double number = ek_unpack_real(reader);
    reader->failed |= !(number >= least && number < 1e30);
    return reader->failed ? 1 : number;
}

static void pack_pattern(const learned_pattern *p, size_t sides, ek_bytes *out) {
    const bool flags[] = {p->is_indexed, p->by_position, p->as_bag,        p->by_count,
                          p->has_length, p->has_usual,   p->is_remembered, p->is_index};
    pack_flags(out, flags, sizeof flags / sizeof *flags);
    const uint64_t numbers[] = {p->family, p->usual, p->key_seats, p->value_seats, p->items, p->coarseness, p->lead};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) ek_pack_unsigned(out, numbers[i]);
    ek_pack_signed(out, p->highest_key);
    ek_pack_signed(out, p->highest);
    ek_pack_real(out, p->centre);
    ek_pack_real(out, p->scale);
    ek_pack_real(out, p->value_weight);
    for (size_t side = 0; side < sides; side++) ek_pack_unsigned(out, p->marks[side]);
}

static void unpack_pattern(ek_reader *reader, const learned_schema *schema, learned_pattern *p) {
    bool *const flags[] = {&p->is_indexed, &p->by_position, &p->as_bag,        &p->by_count,
                           &p->has_length, &p->has_usual,   &p->is_remembered, &p->is_index};
    unpack_flags(reader, flags, sizeof flags / sizeof *flags);
    p->family = ek_unpack_unsigned(reader);
    p->usual = ek_unpack_unsigned(reader);
    p->key_seats = (uint8_t)unpack_below(reader, SEATS_YES + 1);
    p->value_seats = (uint8_t)unpack_below(reader, SEATS_YES + 1);
    p->items = unpack_below(reader, schema->pattern_count);
    p->coarseness = unpack_below(reader, 64);
    p->lead = (uint8_t)unpack_below(reader, schema->lead_count + 1);
    p->highest_key = (int16_t)ek_unpack_signed(reader);
    p->highest = (int16_t)ek_unpack_signed(reader);
    p->centre = (float)unpack_within(reader, -1e30);
    p->scale = (float)unpack_within(reader, 0);
    p->value_weight = (float)unpack_within(reader, 0);
    for (size_t side = 0; side < schema->sides; side++) p->marks[side] = ek_unpack_unsigned(reader);
}

static void pack_fields(const learned_schema *schema, ek_bytes *out) {
    uint64_t *names = calloc(SCHEMA_MAX_FIELDS, sizeof *names);
    out->failed |= names == NULL;
    if (names == NULL) return;
    learned_dictionary_list(&schema->field_numbers, names);
    ek_pack_unsigned(out, schema->field_numbers.count);
    for (size_t i = 0; i < schema->field_numbers.count; i++) {
        ek_pack_unsigned(out, names[i]);
        ek_pack_unsigned(out, schema->fields[i + 1].pattern);
        ek_pack_unsigned(out, (uint64_t)schema->fields[i + 1].number);
    }
    free(names);
}

static void unpack_fields(ek_reader *reader, learned_schema *schema) {
    for (uint32_t left = unpack_below(reader, SCHEMA_MAX_FIELDS + 1); left > 0 && !reader->failed; left--) {
        uint32_t number = learned_dictionary_add(&schema->field_numbers, ek_unpack_unsigned(reader));
        reader->failed |= number == 0;
        schema->fields[number].pattern = unpack_below(reader, schema->pattern_count);
        schema->fields[number].number = (int32_t)unpack_below(reader, INT32_MAX);
    }
}

void learned_schema_pack(const learned_schema *schema, ek_bytes *out) {
    const bool flags[] = {schema->is_unequal, schema->is_turned, schema->is_small, schema->has_few_tags,
                          schema->has_indexes};
    pack_flags(out, flags, sizeof flags / sizeof *flags);
    for (size_t i = 0; i < SCHEMA_MAX_DICE; i++) ek_pack_unsigned(out, schema->dice[i]);
    ek_pack_unsigned(out, schema->choosers);
    ek_pack_unsigned(out, schema->longest_game);
    ek_pack_real(out, schema->nodes_per_view);
    ek_pack_real(out, schema->decisions_per_game);
    ek_pack_real(out, schema->work_per_game);
    ek_pack_unsigned(out, schema->lead_count);
    for (size_t i = 0; i < schema->lead_count; i++) ek_pack_real(out, schema->lead_scales[i]);
    ek_pack_unsigned(out, schema->pattern_count);
    for (size_t i = 0; i < schema->pattern_count; i++) pack_pattern(&schema->patterns[i], schema->sides, out);
    pack_fields(schema, out);
}

bool learned_schema_unpack(ek_reader *reader, learned_schema *schema) {
    bool *const flags[] = {&schema->is_unequal, &schema->is_turned, &schema->is_small, &schema->has_few_tags,
                           &schema->has_indexes};
    unpack_flags(reader, flags, sizeof flags / sizeof *flags);
    for (size_t i = 0; i < SCHEMA_MAX_DICE; i++) schema->dice[i] = ek_unpack_unsigned(reader);
    schema->choosers = unpack_below(reader, UINT64_C(1) << schema->sides);
    schema->longest_game = ek_unpack_unsigned(reader);
    schema->nodes_per_view = (float)unpack_within(reader, 0);
    schema->decisions_per_game = (float)unpack_within(reader, 0);
    schema->work_per_game = unpack_within(reader, 1);
    schema->lead_count = unpack_below(reader, SCHEMA_MAX_LEADS + 1);
    for (size_t i = 0; i < schema->lead_count; i++) schema->lead_scales[i] = (float)unpack_within(reader, 0);
    schema->pattern_count = unpack_below(reader, SCHEMA_MAX_PATTERNS + 1);
    for (size_t i = 0; i < schema->pattern_count; i++) unpack_pattern(reader, schema, &schema->patterns[i]);
    unpack_fields(reader, schema);
    return !reader->failed;
}
