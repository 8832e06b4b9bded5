#include "wire/read/fields/set.h"

#include <string.h>

#include "wire/read/fields/rules.h"
#include "wire/read/values/rule_path.h"
#include "wire/read/values/rule_value.h"
#include "wire/read/values/scalar.h"

typedef struct {
    ek_decoder *decoder;
    ek_text_map values; /* the new value for each place, which is its scope */
    ek_text_map rules;  /* those that have any, as scopes */
} patch;

static bool set_place(patch *changes, const ek_rule *rule, const ek_path_match *match, const ek_value *typed) {
    ek_decoder *decoder = changes->decoder;
    ek_rule declared = ek_rule_at(decoder, rule, ek_present_value(decoder, rule), match);
    const char *field = ek_join_field(&decoder->scratch, "set", declared.name);
    const ek_value *value = ek_read_rule_value(decoder, &declared, &(ek_given){.value = typed}, field, NULL);
    if (value == NULL) return false;
    ek_text_map_add(&changes->rules, &decoder->scratch, rule, "", rule);
    return ek_text_map_add(&changes->values, &decoder->scratch, match->value, "", value) == NULL ||
           ek_fail_twice(decoder, field);
}

/* An object goes on with the path, so {"cards": {"smithy": {"cost": 5}}} keeps the rest too. */
static bool set_path(patch *changes, const ek_rule *rule, const char *path, const ek_value *value) {
    ek_decoder *decoder = changes->decoder;
    ek_arena *scratch = &decoder->scratch;
    if (path != NULL) {
        const char *field = ek_arena_format(scratch, "set.%s.%.200s", rule->name, path);
        const ek_path_match *match = ek_expand_rule_path(decoder, rule, path, field);
        if (match == NULL) return false;
        for (; match != NULL && value->kind != EK_OBJECT && ek_is_given(value); match = match->next)
            if (!set_place(changes, rule, match, value)) return false;
    }
    EK_EACH (member, value->kind == EK_OBJECT ? value : NULL)
        if (!set_path(changes, rule, ek_join_field(scratch, path, member->name), member)) return false;
    return true;
}

/* A tune's `changes` can be pasted into `set`, so it takes whole rules too. */
static bool set_whole(ek_decoder *decoder, const ek_rule *rule, const ek_value *value) {
    const char *field = ek_join_field(&decoder->scratch, "set", rule->name);
    if (!ek_is_given(value)) return true;
    if (ek_get(decoder->rules, rule->name) != NULL) return ek_fail_twice(decoder, rule->name);
    return ek_read_rule_value(decoder, rule, &(ek_given){.value = value}, field, decoder->rules) != NULL;
}

/* Copies `value` with the changes in place. False if one of them lies within another. */
static bool put_patched(const patch *changes, ek_value *parent, const char *name, const ek_value *value,
                        bool is_replaced) {
    ek_arena *arena = &changes->decoder->request->arena;
    const ek_value *changed = ek_text_map_get(&changes->values, value, "");
    if (changed != NULL && is_replaced) return false;
    ek_value *copy = NULL;
    if (!is_replaced)
        copy = ek_put_alias(arena, parent, name,
                            changed != NULL         ? changed
                            : value->kind < EK_LIST ? value
                                                    : &(ek_value){.kind = value->kind});
    EK_EACH (child, value)
        if (!put_patched(changes, copy, child->name, child, is_replaced || changed != NULL)) return false;
    return true;
}

static bool is_in_a_preset(const ek_game *game, const ek_rule *rule) {
    for (const ek_preset *preset = game->presets; preset != NULL && preset < game->presets + game->preset_count;
         preset++)
        for (size_t i = 0; i < preset->rule_count; i++)
            if (strcmp(preset->rules[i].name, rule->name) == 0) return true;
    return false;
}

static bool apply(const patch *changes, const ek_rule *rule) {
    ek_decoder *decoder = changes->decoder;
    const ek_value *before = ek_present_value(decoder, rule);
    if (ek_get(decoder->rules, rule->name) == NULL && is_in_a_preset(decoder->request->game, rule))
        decoder->patched_table = rule->name;
    ek_remove(decoder->rules, rule->name);
    return put_patched(changes, decoder->rules, rule->name, before, false) ||
           ek_fail(decoder->error, EK_BAD_REQUEST, "set",
                   "set changes a part of %s, and also a value within that part. Leave one out.", rule->name);
}

/* Whole rules come first, so that paths lead into them. */
static bool read_members(patch *changes, const ek_value *set, bool whole_rules) {
    ek_decoder *decoder = changes->decoder;
    EK_EACH (member, set) {
        const char *path;
        const ek_rule *rule = ek_find_rule(decoder, member->name, "set", &path);
        if (rule == NULL || !ek_decoder_check(decoder, 0)) return false;
        bool is_whole = path == NULL && member->kind != EK_OBJECT;
        if (is_whole != whole_rules) continue;
        if (!(is_whole ? set_whole(decoder, rule, member) : set_path(changes, rule, path, member))) return false;
    }
    return true;
}

bool ek_read_set(ek_decoder *decoder, const ek_value *set) {
    const ek_game *game = decoder->request->game;
    patch changes = {.decoder = decoder};
    if (set->kind != EK_OBJECT)
        return ek_fail_value(decoder, set, "set",
                             "an object of paths and their values, such as {\"cards.smithy.cost\": 5}");
    if (!read_members(&changes, set, true) || !read_members(&changes, set, false)) return false;
    for (size_t i = 0; i < game->rule_count; i++)
        if (ek_text_map_get(&changes.rules, &game->rules[i], "") != NULL && !apply(&changes, &game->rules[i]))
            return false;
    return true;
}
