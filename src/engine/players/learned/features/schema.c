#include "engine/players/learned/features/schema.h"

#include <stdlib.h>

static const learned_pattern cautious = {.by_position = true, .is_remembered = true, .scale = 0.1F, .value_weight = 1};

learned_schema *learned_schema_new(size_t sides, bool has_views) {
    learned_schema *schema = calloc(1, sizeof *schema);
    if (schema == NULL) return NULL;
    schema->sides = sides;
    schema->has_views = has_views;
    while (schema->pattern_count < PATTERN_ROOTS) learned_schema_add_pattern(schema);
    if (learned_dictionary_open(&schema->field_numbers)) return schema;
    learned_schema_free(schema);
    return NULL;
}

learned_schema *learned_schema_copy(const learned_schema *schema) {
    learned_schema *copy = malloc(sizeof *copy);
    if (copy == NULL) return NULL;
    *copy = *schema;
    if (learned_dictionary_copy(&copy->field_numbers, &schema->field_numbers)) return copy;
    learned_schema_free(copy);
    return NULL;
}

void learned_schema_free(learned_schema *schema) {
    if (schema == NULL) return;
    learned_dictionary_free(&schema->field_numbers);
    free(schema);
}

uint32_t learned_schema_add_pattern(learned_schema *schema) {
    if (schema->pattern_count == SCHEMA_MAX_PATTERNS) return PATTERN_UNKNOWN;
    schema->patterns[schema->pattern_count] = cautious;
    return schema->pattern_count++;
}

bool learned_schema_add_field(learned_schema *schema, uint32_t parent, uint64_t key, learned_field field) {
    if (schema->field_numbers.count == SCHEMA_MAX_FIELDS) return true;
    uint32_t number = learned_dictionary_add(&schema->field_numbers, learned_name(parent, key));
    if (number != 0) schema->fields[number] = field;
    return number != 0;
}
