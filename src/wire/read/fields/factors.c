#include "wire/read/fields/factors.h"

#include <string.h>

#include "base/text.h"
#include "wire/read/fields/rules.h"
#include "wire/read/fields/strategy.h"
#include "wire/read/values/rule_value.h"
#include "wire/read/values/scalar.h"

typedef struct {
    ek_decoder *decoder;
    const char *field;
    ek_factors *factors;
} sorting;

/* A side that only some rows have keeps its typed spelling, so sides are compared loosely. */
static bool is_same_factor(const ek_change *one, const ek_change *other) {
    if (one->kind == EK_CHANGE_SIDE_STRATEGY) return ek_name_matches(one->label, other->label);
    return strcmp(one->label, other->label) == 0;
}

static bool add_factor(const sorting *sort, ek_factor named, const char *rest, const ek_value *value) {
    ek_factors *factors = sort->factors;
    size_t at = 0;
    while (at < factors->count && !is_same_factor(&named.change, &factors->factors[at].change)) at++;
    if (at == EK_MAX_FACTORS)
        return ek_fail(sort->decoder->error, EK_BAD_REQUEST, sort->field, "%s can change at most %d things at once.",
                       sort->field, EK_MAX_FACTORS);
    if (at == factors->count) {
        named.field = ek_join_field(&sort->decoder->scratch, sort->field, named.change.label);
        factors->factors[factors->count++] = named;
    }
    return ek_given_add(sort->decoder, &factors->factors[at].given, rest, value, sort->field, named.change.label);
}

enum { PRESET, STRATEGY, RULES };
static const char *const OWN_NAMES[] = {[PRESET] = "preset", [STRATEGY] = "strategy", [RULES] = "rules"};

static bool add_rule(const sorting *sort, const char *typed, const ek_value *value) {
    const char *rest;
    const ek_rule *rule = ek_find_rule(sort->decoder, typed, sort->field, &rest);
    if (rule == NULL) return ek_error_append(sort->decoder->error, " A row can also change preset and strategy.");
    bool clashes = ek_name_find(rule->name, OWN_NAMES, EK_COUNT(OWN_NAMES)) >= 0;
    const char *label = clashes ? ek_join_field(&sort->decoder->request->arena, "rules", rule->name) : rule->name;
    return add_factor(sort,
                      (ek_factor){.change = {.kind = EK_CHANGE_RULE, .label = label, .name = rule->name}, .rule = rule},
                      rest, value);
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
    if (own < 0) return add_rule(sort, member->name, member);
    if (own == PRESET)
        return add_factor(sort, (ek_factor){.change = {.kind = EK_CHANGE_PRESET, .label = "preset", .name = "preset"}},
                          rest, member);

    bool (*add_part)(const sorting *, const char *, const ek_value *) = own == RULES ? add_rule : add_side;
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
    const char *field = ek_join_field(&sort->decoder->scratch, sort->field, "rules");
    return !ek_is_given(member) || ek_fail_value(sort->decoder, member, field, "an object of rules");
}

bool ek_read_factors(ek_decoder *decoder, const ek_value *object, const char *field, ek_factors *factors) {
    sorting sort = {decoder, field, factors};
    factors->count = 0;
    EK_EACH (member, object)
        if (!sort_member(&sort, member)) return false;
    return true;
}

static const ek_value *read_setting(ek_decoder *decoder, const ek_factor *factor, const ek_given *given) {
    ek_arena *arena = &decoder->request->arena;
    if (factor->change.kind == EK_CHANGE_RULE)
        return ek_read_rule_value(decoder, factor->rule, given, factor->field, NULL);
    if (factor->change.kind == EK_CHANGE_STRATEGY)
        return ek_spell_strategy(decoder, ek_read_strategy(decoder, given->value, factor->field));
    if (factor->change.kind == EK_CHANGE_PRESET) {
        const ek_preset *preset = ek_read_preset(decoder, given->value, factor->field);
        return preset == NULL ? NULL : ek_made(decoder, ek_put_text(arena, NULL, NULL, preset->name));
    }
    const char *name = ek_read_name(decoder, given->value, factor->field, "a strategy's name, such as \"best\"");
    return name == NULL ? NULL : ek_spell_strategy(decoder, &(ek_value){.kind = EK_TEXT, .text = name});
}

bool ek_read_change(ek_decoder *decoder, const ek_factor *factor, const ek_given *given, ek_change *change) {
    if (!ek_budget_check(decoder->budget, decoder->error)) return false;
    *change = factor->change;
    change->value = read_setting(decoder, factor, given);
    return change->value != NULL;
}
