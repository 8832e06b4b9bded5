#include "wire/changes.h"

#include <string.h>

#include "base/text.h"
#include "wire/rule_value.h"
#include "wire/scalar.h"
#include "wire/spelling.h"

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

static bool read_side_strategy(ek_decoder *decoder, const ek_value *sides, const ek_value *side, const char *field,
                               ek_value *lineup) {
    const char *name = ek_trim(&decoder->scratch, side->name);
    field = ek_join_field(&decoder->scratch, field, name);
    for (const ek_value *earlier = sides->first; earlier != side; earlier = earlier->next)
        if (strcmp(ek_trim(&decoder->scratch, earlier->name), name) == 0) return ek_fail_twice(decoder, field);
    if (!ek_is_given(side)) return true;
    const char *strategy = ek_read_name(decoder, side, field, "a strategy's name, such as \"best\"");
    if (strategy != NULL) ek_put_text(&decoder->request->arena, lineup, name, strategy);
    return strategy != NULL;
}

static const ek_value *made(ek_decoder *decoder, const ek_value *value) {
    if (value == NULL) ek_fail_memory(decoder->error);
    return value;
}

const ek_value *ek_read_strategy(ek_decoder *decoder, const ek_value *value, const char *field) {
    ek_arena *arena = &decoder->request->arena;
    if (value->kind != EK_OBJECT) {
        const char *name =
            ek_read_name(decoder, value, field, "a name such as \"best\", or an object of names by side");
        return name == NULL ? NULL : made(decoder, ek_put_text(arena, NULL, NULL, name));
    }
    if (value->count > EK_MAX_SIDES + 1) {
        ek_fail(decoder->error, EK_BAD_REQUEST, field, "%s names %u sides, but a game has at most %d.", field,
                value->count, EK_MAX_SIDES);
        return NULL;
    }
    ek_value *lineup = ek_put_object(arena, NULL, NULL);
    EK_EACH (side, value)
        if (!read_side_strategy(decoder, value, side, field, lineup)) return NULL;
    return made(decoder, lineup);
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

typedef struct {
    ek_decoder *decoder;
    const char *field;
    ek_knobs *knobs;
} sorting;

/* A side that only some rows have keeps its typed spelling, so sides are compared loosely. */
static bool is_same_knob(const ek_change *one, const ek_change *other) {
    if (one->kind == EK_CHANGE_SIDE_STRATEGY) return ek_name_matches(one->label, other->label);
    return strcmp(one->label, other->label) == 0;
}

static bool turn(const sorting *sort, ek_knob named, const char *rest, const ek_value *value) {
    ek_knobs *knobs = sort->knobs;
    size_t at = 0;
    while (at < knobs->count && !is_same_knob(&named.change, &knobs->knobs[at].change)) at++;
    if (at == EK_MAX_KNOBS)
        return ek_fail(sort->decoder->error, EK_BAD_REQUEST, sort->field, "%s can change at most %d things at once.",
                       sort->field, EK_MAX_KNOBS);
    if (at == knobs->count) {
        named.field = ek_join_field(&sort->decoder->scratch, sort->field, named.change.label);
        knobs->knobs[knobs->count++] = named;
    }
    return ek_given_add(sort->decoder, &knobs->knobs[at].given, rest, value, sort->field, named.change.label);
}

enum { PRESET, STRATEGY, RULES };
static const char *const OWN_NAMES[] = {[PRESET] = "preset", [STRATEGY] = "strategy", [RULES] = "rules"};

static bool turn_rule(const sorting *sort, const char *typed, const ek_value *value) {
    const char *rest;
    const ek_rule *rule = ek_find_rule(sort->decoder, typed, sort->field, &rest);
    if (rule == NULL) return ek_error_append(sort->decoder->error, " A row can also change preset and strategy.");
    bool clashes = ek_name_find(rule->name, OWN_NAMES, EK_COUNT(OWN_NAMES)) >= 0;
    const char *label = clashes ? ek_join_field(&sort->decoder->request->arena, "rules", rule->name) : rule->name;
    return turn(sort, (ek_knob){.change = {EK_CHANGE_RULE, label, rule->name, NULL}, .rule = rule}, rest, value);
}

static bool turn_side(const sorting *sort, const char *typed, const ek_value *value) {
    ek_arena *arena = &sort->decoder->request->arena;
    const char *side = ek_spell_side(sort->decoder, typed);
    if (side == NULL) return false;
    ek_change change = {EK_CHANGE_SIDE_STRATEGY, ek_join_field(arena, "strategy", side), side, NULL};
    return turn(sort, (ek_knob){.change = change}, NULL, value);
}

static bool sort_member(const sorting *sort, const ek_value *member) {
    const char *rest;
    int own = ek_find_member(&sort->decoder->scratch, member->name, OWN_NAMES, EK_COUNT(OWN_NAMES), &rest);
    if (own < 0) return turn_rule(sort, member->name, member);
    if (own == PRESET)
        return turn(sort, (ek_knob){.change = {EK_CHANGE_PRESET, "preset", "preset", NULL}}, rest, member);

    bool (*turn_part)(const sorting *, const char *, const ek_value *) = own == RULES ? turn_rule : turn_side;
    if (rest != NULL) return turn_part(sort, rest, member);
    if (member->kind == EK_OBJECT) {
        EK_EACH (part, member)
            if (!turn_part(sort, part->name, part)) return false;
        return true;
    }
    if (own == STRATEGY)
        return turn(sort, (ek_knob){.change = {EK_CHANGE_STRATEGY, "strategy", "strategy", NULL}}, NULL, member);
    const char *field = ek_join_field(&sort->decoder->scratch, sort->field, "rules");
    return !ek_is_given(member) || ek_fail_value(sort->decoder, member, field, "an object of rules");
}

bool ek_read_knobs(ek_decoder *decoder, const ek_value *object, const char *field, ek_knobs *knobs) {
    sorting sort = {decoder, field, knobs};
    knobs->count = 0;
    EK_EACH (member, object)
        if (!sort_member(&sort, member)) return false;
    return true;
}

static const ek_value *read_setting(ek_decoder *decoder, const ek_knob *knob, const ek_given *given) {
    ek_arena *arena = &decoder->request->arena;
    if (knob->change.kind == EK_CHANGE_RULE) return ek_read_rule_value(decoder, knob->rule, given, knob->field, NULL);
    if (knob->change.kind == EK_CHANGE_STRATEGY)
        return ek_spell_strategy(decoder, ek_read_strategy(decoder, given->value, knob->field));
    if (knob->change.kind == EK_CHANGE_PRESET) {
        const ek_preset *preset = ek_read_preset(decoder, given->value, knob->field);
        return preset == NULL ? NULL : made(decoder, ek_put_text(arena, NULL, NULL, preset->name));
    }
    const char *name = ek_read_name(decoder, given->value, knob->field, "a strategy's name, such as \"best\"");
    return name == NULL ? NULL : ek_spell_strategy(decoder, &(ek_value){.kind = EK_TEXT, .text = name});
}

bool ek_read_change(ek_decoder *decoder, const ek_knob *knob, const ek_given *given, ek_change *change) {
    if (!ek_budget_check(decoder->budget, decoder->error)) return false;
    *change = knob->change;
    change->value = read_setting(decoder, knob, given);
    return change->value != NULL;
}
