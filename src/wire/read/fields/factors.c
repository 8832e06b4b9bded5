#include "wire/read/fields/factors.h"

#include <string.h>

#include "base/text/text.h"
#include "wire/read/fields/rules.h"
#include "wire/read/fields/strategy.h"
#include "wire/read/values/rule_path.h"
#include "wire/read/values/rule_value.h"
#include "wire/read/values/scalar.h"
#include "wire/read/values/table_value.h"

typedef struct {
    ek_decoder *decoder;
    const char *field;
    ek_dots dots;
    ek_factors *factors;
} sorting;

bool ek_factors_overlap(const ek_factor *one, const ek_factor *other) {
    const char *a = one->change.path, *b = other->change.path;
    if (a == NULL && b == NULL) return strcmp(one->change.label, other->change.label) == 0;
    if (one->change.kind != other->change.kind || strcmp(one->change.name, other->change.name) != 0) return false;
    if (a == NULL || b == NULL || one->place == other->place) return true;
    size_t a_length = strlen(a), b_length = strlen(b);
    if (a_length < b_length) return one->place->kind >= EK_LIST && strncmp(a, b, a_length) == 0 && b[a_length] == '.';
    return other->place->kind >= EK_LIST && strncmp(a, b, b_length) == 0 && a[b_length] == '.';
}

/* A side that only some rows have keeps its typed spelling, so sides are compared loosely. */
static bool is_same_factor(const ek_factor *one, const ek_factor *other) {
    if (one->change.kind == EK_CHANGE_SIDE_STRATEGY) return ek_name_matches(one->change.label, other->change.label);
    return one->place != NULL ? one->place == other->place : strcmp(one->change.label, other->change.label) == 0;
}

static bool add_factor(const sorting *sort, ek_factor named, const char *rest, const ek_value *value) {
    ek_factors *factors = sort->factors;
    size_t at = 0;
    for (; at < factors->count && !is_same_factor(&named, &factors->factors[at]); at++)
        if (ek_factors_overlap(&named, &factors->factors[at]))
            return ek_fail(sort->decoder->error, EK_BAD_REQUEST, sort->field,
                           "%s changes both %s and %s, and one is a part of the other. Leave one out.", sort->field,
                           factors->factors[at].change.label, named.change.label);
    if (at == EK_MAX_FACTORS)
        return ek_fail(sort->decoder->error, EK_BAD_REQUEST, sort->field, "%s can change at most %d things at once.",
                       sort->field, EK_MAX_FACTORS);
    if (at == factors->count) {
        named.field = ek_join_field(&sort->decoder->scratch, sort->field, named.change.label);
        factors->factors[factors->count++] = named;
    }
    return ek_given_add(sort->decoder, &factors->factors[at].given, rest, value, sort->field, named.change.label);
}

enum { PRESET, STRATEGY, RULES, SET };
static const char *const OWN_NAMES[] = {[PRESET] = "preset", [STRATEGY] = "strategy", [RULES] = "rules", [SET] = "set"};

static bool add_path(const sorting *sort, const ek_rule *rule, const char *path, const ek_value *value) {
    ek_decoder *decoder = sort->decoder;
    const char *rest = NULL, *field = ek_arena_format(&decoder->scratch, "%s.%s.%.200s", sort->field, rule->name, path);
    if (sort->dots == EK_DOTS_LEAD_TO_RANGE) path = ek_cut_range_part(decoder, rule, path, &rest);
    const ek_path_match *match = ek_expand_rule_path(decoder, rule, path, field);
    if (match == NULL) return false;
    if (match->next != NULL)
        return ek_fail(decoder->error, EK_BAD_REQUEST, field,
                       "%s names several values. Name one at a time, such as %s.%s.", field, rule->name, match->path);
    ek_rule *declared = ek_decoder_alloc(decoder, &decoder->scratch, 1, sizeof *declared);
    if (declared == NULL) return false;
    *declared = ek_rule_at(decoder, rule, ek_present_value(decoder, rule), match);
    ek_change change = {.kind = EK_CHANGE_RULE,
                        .label = ek_rule_label(decoder, rule, declared->name),
                        .name = rule->name,
                        .path = declared->name + strlen(rule->name) + 1};
    if (decoder->request->arena.failed) return ek_fail_memory(decoder->error);
    return add_factor(sort, (ek_factor){.change = change, .rule = declared, .place = match->value}, rest, value);
}

static bool add_rule(const sorting *sort, const char *typed, const ek_value *value) {
    const char *rest;
    const ek_rule *rule = ek_find_rule(sort->decoder, typed, sort->field, &rest);
    if (rule == NULL) return ek_error_append(sort->decoder->error, " A row can also change preset and strategy.");
    if (rest != NULL && rule->type >= EK_RULE_LIST && sort->dots != EK_DOTS_NEST) {
        sort->decoder->has_dotted_paths |= sort->dots == EK_DOTS_LEAD_IN;
        return add_path(sort, rule, rest, value);
    }
    ek_change change = {
        .kind = EK_CHANGE_RULE, .label = ek_rule_label(sort->decoder, rule, rule->name), .name = rule->name};
    return add_factor(sort, (ek_factor){.change = change, .rule = rule}, rest, value);
}

/* Under `set`, dots are always a path. */
static bool add_set(const sorting *sort, const char *typed, const ek_value *value) {
    sorting paths = *sort;
    if (paths.dots == EK_DOTS_NEST) paths.dots = EK_DOTS_LEAD_IN;
    bool had_paths = sort->decoder->has_dotted_paths, added = add_rule(&paths, typed, value);
    sort->decoder->has_dotted_paths = had_paths;
    return added;
}

static bool add_side(const sorting *sort, const char *typed, const ek_value *value) {
    ek_arena *arena = &sort->decoder->request->arena;
    const char *side = ek_spell_side(sort->decoder, typed);
    if (side == NULL) return false;
    ek_change change = {.kind = EK_CHANGE_SIDE_STRATEGY, .label = ek_join_field(arena, "strategy", side), .name = side};
    return add_factor(sort, (ek_factor){.change = change}, NULL, value);
}

static bool sort_member(const sorting *sort, const ek_value *member) {
    const char *rest;
    int own = ek_find_member(&sort->decoder->scratch, member->name, OWN_NAMES, EK_COUNT(OWN_NAMES), &rest);
    bool yields =
        own == SET && ek_name_find("set", sort->decoder->rule_names, sort->decoder->request->game->rule_count) >= 0;
    if (own < 0 || yields) return add_rule(sort, member->name, member);
    if (own == PRESET)
        return add_factor(sort, (ek_factor){.change = {.kind = EK_CHANGE_PRESET, .label = "preset", .name = "preset"}},
                          rest, member);

    bool (*add_part)(const sorting *, const char *, const ek_value *) = own == RULES ? add_rule
                                                                        : own == SET ? add_set
                                                                                     : add_side;
    if (rest != NULL) return add_part(sort, rest, member);
    if (member->kind == EK_OBJECT) {
        EK_EACH (part, member)
            if (!add_part(sort, part->name, part)) return false;
        return true;
    }
    if (own == STRATEGY)
        return add_factor(sort,
                          (ek_factor){.change = {.kind = EK_CHANGE_STRATEGY, .label = "strategy", .name = "strategy"}},
                          NULL, member);
    const char *field = ek_join_field(&sort->decoder->scratch, sort->field, OWN_NAMES[own]);
    return !ek_is_given(member) || ek_fail_value(sort->decoder, member, field, "an object of rules");
}

bool ek_read_factors(ek_decoder *decoder, const ek_value *object, const char *field, ek_dots dots,
                     ek_factors *factors) {
    sorting sort = {decoder, field, dots, factors};
    factors->count = 0;
    EK_EACH (member, object)
        if (!sort_member(&sort, member)) return false;
    return true;
}

/* At a path, a null leaves the value as it is. */
static const ek_value *read_rule_setting(ek_decoder *decoder, const ek_factor *factor, const ek_given *given) {
    if (factor->place != NULL && !ek_is_given(given->value))
        return ek_made(decoder, ek_put_copy(&decoder->request->arena, NULL, NULL, factor->place));
    const ek_value *value = ek_read_rule_value(decoder, factor->rule, given, factor->field, NULL);
    if (value != NULL && given->joined != NULL && factor->place == NULL)
        ek_note_replaced(decoder, factor->rule->name, given, ek_present_value(decoder, factor->rule), value);
    return value;
}

static const ek_value *read_preset_setting(ek_decoder *decoder, const ek_factor *factor, const ek_given *given) {
    const ek_preset *preset = ek_read_preset(decoder, given->value, factor->field);
    if (preset != NULL && decoder->patched_table == NULL)
        return ek_made(decoder, ek_put_text(&decoder->request->arena, NULL, NULL, preset->name));
    if (preset != NULL)
        ek_fail(decoder->error, EK_BAD_REQUEST, factor->field,
                "The presets differ in %s, but set would give every row the same table. Put its paths in vary instead, "
                "each with one value.",
                decoder->patched_table);
    return NULL;
}

static const ek_value *read_setting(ek_decoder *decoder, const ek_factor *factor, const ek_given *given) {
    if (factor->change.kind == EK_CHANGE_RULE) return read_rule_setting(decoder, factor, given);
    if (factor->change.kind == EK_CHANGE_PRESET) return read_preset_setting(decoder, factor, given);
    if (factor->change.kind == EK_CHANGE_STRATEGY)
        return ek_spell_strategy(decoder, ek_read_strategy(decoder, given->value, factor->field));
    const char *name = ek_read_name(decoder, given->value, factor->field, "a strategy's name, such as \"best\"");
    return name == NULL ? NULL : ek_spell_strategy(decoder, &(ek_value){.kind = EK_TEXT, .text = name});
}

bool ek_read_change(ek_decoder *decoder, const ek_factor *factor, const ek_given *given, ek_change *change) {
    if (!ek_decoder_check(decoder, 0)) return false;
    *change = factor->change;
    change->value = read_setting(decoder, factor, given);
    return change->value != NULL;
}
