#include "wire/read/fields/rules.h"

#include <string.h>

#include "base/text/text.h"
#include "wire/read/fields/tables.h"
#include "wire/read/values/rule_path.h"
#include "wire/read/values/rule_value.h"
#include "wire/read/values/scalar.h"
#include "wire/read/values/table_value.h"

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

const char *ek_rule_label(ek_decoder *decoder, const ek_rule *rule, const char *name) {
    static const char *const taken[] = {"preset", "strategy", "rules"};
    return ek_name_find(rule->name, taken, EK_COUNT(taken)) >= 0
               ? ek_join_field(&decoder->request->arena, "rules", name)
               : name;
}

static bool offer_sweep(ek_decoder *decoder, const ek_rule *rule, const ek_value *refused) {
    const char *text = ek_text(refused, "");
    bool lists = (refused->kind == EK_LIST && !ek_is_repeated(decoder, refused)) || strchr(text, ',') != NULL;
    bool has_several = strstr(text, "..") != NULL || (lists && rule->items == EK_NO_ITEMS && rule->type < EK_RULE_LIST);
    return decoder->error->code == EK_BAD_REQUEST && has_several &&
           ek_error_append(decoder->error, " To compare several values, sweep with vary.%s.", rule->name);
}

/* A job keeps dotted names that dropped entries, so that its reply has the same warning. */
static bool read_rule(ek_decoder *decoder, const ek_rule *rule, const ek_given *given) {
    ek_arena *scratch = &decoder->scratch;
    const char *field = ek_join_field(scratch, "rules", rule->name);
    if (ek_is_table_text(rule, given->value)) return ek_read_table(decoder, rule, given->value, field);
    const ek_value *before = ek_present_value(decoder, rule);
    const ek_value *value = ek_read_rule_value(decoder, rule, given, field, decoder->rules);
    if (value == NULL) return offer_sweep(decoder, rule, given->value);
    if (!ek_note_replaced(decoder, rule->name, given, before, value)) {
        ek_put_alias(scratch, decoder->portable_rules, rule->name, value);
        return true;
    }
    EK_EACH (member, given->joined)
        ek_put_alias(scratch, decoder->portable_rules, ek_join_field(scratch, rule->name, member->name), member);
    return true;
}

bool ek_read_given_rules(ek_decoder *decoder, const ek_value *rules) {
    const ek_game *game = decoder->request->game;
    if (rules->kind != EK_OBJECT) return ek_fail_value(decoder, rules, "rules", "an object of rules and their values");
    ek_given *slots = ek_decoder_alloc(decoder, &decoder->scratch, game->rule_count, sizeof *slots);
    if (slots == NULL) return false;
    EK_EACH (member, rules) {
        const char *rest;
        const ek_rule *rule = ek_find_rule(decoder, member->name, "rules", &rest);
        if (rule == NULL) return false;
        if (!ek_given_add(decoder, &slots[rule - game->rules], rest, member, "rules", rule->name))
            return ek_offer_set(decoder, rule);
    }
    for (size_t i = 0; i < game->rule_count; i++)
        if (ek_is_given(slots[i].value) && !read_rule(decoder, &game->rules[i], &slots[i])) return false;
    return true;
}

bool ek_read_tables(ek_decoder *decoder, const ek_value *tables) {
    if (tables->kind != EK_OBJECT)
        return ek_fail_value(decoder, tables, "tables",
                             "an object of CSV texts by rule, such as {\"cards\": \"name,cost\\nsmithy,4\"}");
    EK_EACH (table, tables) {
        const char *rest, *field = ek_join_field(&decoder->scratch, "tables", table->name);
        const ek_rule *rule = ek_find_rule(decoder, table->name, "tables", &rest);
        if (rule == NULL) return false;
        if (rest != NULL)
            return ek_fail(decoder->error, EK_BAD_REQUEST, field,
                           "tables takes whole rules. To change one value, write set.%s.", table->name);
        if (ek_is_given(table) && !ek_read_table(decoder, rule, table, field)) return false;
    }
    return true;
}
