#include "wire/read/fields/rules.h"

#include <string.h>

#include "base/text.h"
#include "wire/read/values/rule_value.h"
#include "wire/read/values/scalar.h"

const ek_preset *ek_read_preset(ek_decoder *decoder, const ek_value *value, const char *field) {
    const ek_game *game = decoder->request->game;
    if (game->preset_count == 0) {
        ek_fail(decoder->error, EK_BAD_REQUEST, field, "%s has no presets. Leave %s out.", game->name, field);
        return NULL;
    }
    const char **names = ek_decoder_alloc(decoder, &decoder->scratch, game->preset_count, sizeof *names);
    if (names == NULL) return NULL;
    for (size_t i = 0; i < game->preset_count; i++) names[i] = game->presets[i].name;
    int index = ek_read_keyword(decoder, value, field, names, game->preset_count);
    return index < 0 ? NULL : &game->presets[index];
}

const ek_rule *ek_find_rule(ek_decoder *decoder, const char *typed, const char *field, const char **rest) {
    const ek_game *game = decoder->request->game;
    int index = ek_find_member(&decoder->scratch, typed, decoder->rule_names, game->rule_count, rest);
    if (index >= 0) return &game->rules[index];
    ek_fail(decoder->error, EK_BAD_REQUEST, ek_join_field(&decoder->scratch, field, typed),
            "%s has no rule named \"%.80s\"%s.", game->source != NULL ? "This game" : game->name, typed,
            game->rule_count == 0 ? ", nor any other" : "");
    if (game->rule_count > 0)
        ek_suggest_name(decoder->error, ek_split_name(&decoder->scratch, typed).head, decoder->rule_names,
                        game->rule_count);
    return NULL;
}

static bool read_rule(ek_decoder *decoder, const ek_rule *rule, const ek_given *given, ek_value *rules) {
    const char *field = ek_join_field(&decoder->scratch, "rules", rule->name);
    if (ek_read_rule_value(decoder, rule, given, field, rules) != NULL) return true;
    if (decoder->error->code != EK_BAD_REQUEST) return false;
    const char *text = ek_text(given->value, "");
    bool lists = given->value->kind == EK_LIST || strchr(text, ',') != NULL;
    if (strstr(text, "..") != NULL || (lists && rule->items == EK_NO_ITEMS && rule->type < EK_RULE_LIST))
        ek_error_append(decoder->error, " To compare several values, sweep with vary.%s.", rule->name);
    return false;
}

bool ek_read_given_rules(ek_decoder *decoder, const ek_value *rules) {
    const ek_game *game = decoder->request->game;
    if (rules->kind != EK_OBJECT) return ek_fail_value(decoder, rules, "rules", "an object of rules and their values");
    ek_given *slots = ek_decoder_alloc(decoder, &decoder->scratch, game->rule_count, sizeof *slots);
    if (slots == NULL) return false;
    EK_EACH (member, rules) {
        const char *rest;
        const ek_rule *rule = ek_find_rule(decoder, member->name, "rules", &rest);
        if (rule == NULL || !ek_given_add(decoder, &slots[rule - game->rules], rest, member, "rules", rule->name))
            return false;
    }
    ek_value *checked = ek_put_object(&decoder->request->arena, NULL, NULL);
    for (size_t i = 0; i < game->rule_count; i++)
        if (ek_is_given(slots[i].value) && !read_rule(decoder, &game->rules[i], &slots[i], checked)) return false;
    decoder->request->rules = checked;
    return true;
}
