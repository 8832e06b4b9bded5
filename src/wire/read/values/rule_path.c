#include "wire/read/values/rule_path.h"

#include <math.h>
#include <string.h>

#include "wire/read/values/members.h"
#include "wire/read/values/range.h"

/* Keys in the decoder's `table_facts`, each scoped by a value. */
static const char STUDIED[] = "studied", PART[] = "part", FRACTIONAL[] = "fractional";

const ek_value *ek_present_value(const ek_decoder *decoder, const ek_rule *rule) {
    const ek_value *given = ek_get(decoder->rules, rule->name);
    const ek_preset *preset = decoder->request->preset;
    for (size_t i = 0; given == NULL && preset != NULL && i < preset->rule_count; i++)
        if (strcmp(preset->rules[i].name, rule->name) == 0) given = &preset->rules[i];
    return given != NULL ? given : &rule->initial;
}

const ek_path_match *ek_expand_rule_path(ek_decoder *decoder, const ek_rule *rule, const char *path,
                                         const char *field) {
    if (!ek_decoder_check(decoder, 0)) return NULL;
    return ek_path_expand(&decoder->paths, rule->name, ek_present_value(decoder, rule), path, field, decoder->error);
}

const char *ek_cut_range_part(ek_decoder *decoder, const ek_rule *rule, const char *path, const char **part) {
    const char *dot = strrchr(path, '.');
    if (dot == NULL || !ek_is_range_part(dot + 1) ||
        ek_path_find(&decoder->paths, ek_present_value(decoder, rule), path) != NULL)
        return path;
    *part = dot + 1;
    return ek_arena_text_n(&decoder->scratch, path, (size_t)(dot - path));
}

static void note(ek_decoder *decoder, const void *scope, const char *key, const void *fact) {
    ek_text_map_add(&decoder->table_facts, &decoder->scratch, scope, key, fact);
}

/* A fraction anywhere in a column, or in a list, lets all its numbers be fractions. Columns are scoped by the rule. */
static void note_fractions(ek_decoder *decoder, const ek_rule *rule, const ek_value *table, bool is_nested) {
    bool has_real_item = false;
    EK_EACH (child, table) {
        has_real_item |= child->kind == EK_REAL && child->name == NULL;
        if (child->kind == EK_REAL && child->name != NULL && is_nested) note(decoder, rule, child->name, child);
        note_fractions(decoder, rule, child, true);
    }
    EK_EACH (item, has_real_item ? table : NULL) note(decoder, item, FRACTIONAL, item);
}

/* Every part that names a value bounds it, and the last one has the say on the rest. */
static void note_part(ek_decoder *decoder, const ek_value *value, const ek_rule *part) {
    ek_rule *merged = (ek_rule *)ek_text_map_get(&decoder->table_facts, value, PART),
            earlier = merged != NULL ? *merged : *part;
    if (merged == NULL) merged = ek_arena_alloc(&decoder->scratch, 1, sizeof *merged);
    if (merged == NULL) return;
    *merged = *part;
    merged->min = fmax(part->min, earlier.min);
    merged->max = fmin(part->max, earlier.max);
    if (part->value_count == 0) {
        merged->values = earlier.values;
        merged->value_count = earlier.value_count;
    }
    note(decoder, value, PART, merged);
}

static void study_table(ek_decoder *decoder, const ek_rule *rule, const ek_value *table) {
    if (ek_text_map_add(&decoder->table_facts, &decoder->scratch, table, STUDIED, table) != NULL) return;
    note_fractions(decoder, rule, &rule->initial, false);
    note_fractions(decoder, rule, table, false);
    for (size_t i = 0; i < rule->part_count; i++)
        for (const ek_path_match *match = ek_path_find(&decoder->paths, table, rule->parts[i].name); match != NULL;
             match = match->next)
            note_part(decoder, match->value, &rule->parts[i]);
}

static ek_rule_type type_at(const ek_decoder *decoder, const ek_rule *rule, const ek_path_match *match) {
    static const ek_rule_type types[] = {
        [EK_NULL] = EK_RULE_TABLE,  [EK_BOOLEAN] = EK_RULE_BOOLEAN, [EK_INTEGER] = EK_RULE_INTEGER,
        [EK_REAL] = EK_RULE_REAL,   [EK_TEXT] = EK_RULE_TEXT,       [EK_LIST] = EK_RULE_TABLE,
        [EK_OBJECT] = EK_RULE_TABLE};
    const ek_value *value = match->value;
    bool is_column = value->name != NULL && strcmp(match->path, value->name) != 0;
    const void *fraction = is_column ? ek_text_map_get(&decoder->table_facts, rule, value->name)
                                     : ek_text_map_get(&decoder->table_facts, value, FRACTIONAL);
    return value->kind == EK_INTEGER && fraction != NULL ? EK_RULE_REAL : types[value->kind];
}

ek_rule ek_rule_at(ek_decoder *decoder, const ek_rule *rule, const ek_value *table, const ek_path_match *match) {
    study_table(decoder, rule, table);
    const ek_rule *part = ek_text_map_get(&decoder->table_facts, match->value, PART);
    ek_rule declared = part != NULL ? *part : (ek_rule){.min = rule->min, .max = rule->max, .fixed = rule->fixed};
    if (declared.type != EK_RULE_LIST) declared.type = type_at(decoder, rule, match);
    declared.name = ek_join_field(&decoder->request->arena, rule->name, match->path);
    declared.initial = *match->value;
    declared.initial.next = NULL;
    return declared;
}

bool ek_check_parts(ek_decoder *decoder, const ek_rule *rule, const ek_value *table, const char *field,
                    const ek_value **culprit) {
    for (const ek_rule *part = rule->parts; part != NULL && part < rule->parts + rule->part_count; part++) {
        if (!ek_decoder_check(decoder, 0)) return false;
        const ek_path_match *match = ek_path_find(&decoder->paths, table, part->name);
        while (match != NULL && ek_rule_check(part, match->value, field, decoder->error)) match = match->next;
        if (match == NULL) continue;
        ek_rule named = *part;
        named.name = ek_join_field(&decoder->scratch, rule->name, match->path);
        *culprit = match->value;
        return ek_rule_check(&named, match->value, field, decoder->error);
    }
    return true;
}
