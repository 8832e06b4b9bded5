#include "wire/read/fields/adjust.h"

#include <string.h>

#include "wire/read/fields/rules.h"
#include "wire/read/values/members.h"
#include "wire/read/values/range.h"
#include "wire/read/values/rule_path.h"
#include "wire/read/values/scalar.h"

typedef struct {
    ek_decoder *decoder;
    ek_adjustable *items;
    size_t count;
} selection;

/* One name in `adjust`. */
typedef struct {
    const char *field;
    const ek_value *range; /* or NULL */
    bool is_pattern;       /* it may name several things, and passes over those that cannot move */
    size_t found;
} entry;

static bool is_numeric(const ek_rule *rule) { return rule->type == EK_RULE_INTEGER || rule->type == EK_RULE_REAL; }

static bool is_set_by_cases(const ek_decoder *decoder, const ek_change *change) {
    const ek_request *request = decoder->request;
    for (size_t axis = 0; axis < request->case_axis_count; axis++)
        for (size_t i = 0; i < request->cases[axis].count; i++) {
            const ek_variant *variant = &request->cases[axis].variants[i];
            for (const ek_change *other = variant->changes; other < variant->changes + variant->count; other++)
                if (other->kind == EK_CHANGE_RULE && strcmp(other->name, change->name) == 0 &&
                    (other->path == NULL || change->path == NULL || strcmp(other->path, change->path) == 0))
                    return true;
        }
    return false;
}

/* NULL where it can move. */
static const char *obstacle(const ek_decoder *decoder, const entry *named, const ek_adjustable *item) {
    const ek_rule *rule = &item->rule;
    if (!is_numeric(rule) && named->range != NULL) return "is no number, so it has no range";
    if (!is_numeric(rule) && rule->type != EK_RULE_BOOLEAN && rule->value_count == 0)
        return "is neither a number, a switch, nor one of some listed values";
    if (rule->fixed && named->is_pattern) return "has tune = false";
    return is_set_by_cases(decoder, &item->change) ? "is set by across" : NULL;
}

/* A name of its own overrides what a pattern said of the same value. */
static bool add_item(selection *chosen, entry *named, ek_adjustable item) {
    ek_decoder *decoder = chosen->decoder;
    if (!ek_decoder_check(decoder, 0)) return false;
    const char *reason = obstacle(decoder, named, &item);
    if (reason != NULL)
        return named->is_pattern || ek_fail(decoder->error, EK_BAD_REQUEST, named->field,
                                            "%s cannot be adjusted: it %s.", item.change.label, reason);
    named->found++;
    size_t at = 0;
    while (at < chosen->count && chosen->items[at].change.value != item.change.value) at++;
    if (at < chosen->count && (named->is_pattern || named->range == NULL)) return true;
    if (at == EK_MOST_ADJUSTED && decoder->request->adjust_is_default) return true;
    if (at == EK_MOST_ADJUSTED)
        return ek_fail(decoder->error, EK_BAD_REQUEST, named->field,
                       "adjust can move %d values at once, and this names more. Name fewer.", EK_MOST_ADJUSTED);
    if (named->range != NULL && !ek_read_bounds(decoder, named->range, named->field, &item.rule)) return false;
    chosen->items[at] = item;
    chosen->count += at == chosen->count;
    return true;
}

/* A table stands for every value within it. */
static bool add_matches(selection *chosen, entry *named, const ek_rule *rule, const ek_path_match *match) {
    ek_decoder *decoder = chosen->decoder;
    const ek_value *table = ek_present_value(decoder, rule);
    for (; match != NULL; match = match->next) {
        if (match->value->kind >= EK_LIST) {
            named->is_pattern = true;
            const char *within = ek_join_field(&decoder->scratch, match->path, "*");
            if (!add_matches(chosen, named, rule, ek_path_find(&decoder->paths, table, within))) return false;
            continue;
        }
        ek_rule declared = ek_rule_at(decoder, rule, table, match);
        if (decoder->request->arena.failed) return ek_fail_memory(decoder->error);
        ek_change change = {.kind = EK_CHANGE_RULE,
                            .label = ek_rule_label(decoder, rule, declared.name),
                            .name = rule->name,
                            .value = match->value,
                            .path = declared.name + strlen(rule->name) + 1};
        if (!add_item(chosen, named, (ek_adjustable){change, declared})) return false;
    }
    return true;
}

static bool add_rule(selection *chosen, entry *named, const ek_rule *rule, const char *path) {
    ek_decoder *decoder = chosen->decoder;
    const ek_value *value = ek_present_value(decoder, rule);
    if (path == NULL && value->kind < EK_LIST) {
        ek_change change = {.kind = EK_CHANGE_RULE,
                            .label = ek_rule_label(decoder, rule, rule->name),
                            .name = rule->name,
                            .value = value};
        return add_item(chosen, named, (ek_adjustable){change, *rule});
    }
    named->is_pattern |= path == NULL;
    return add_matches(chosen, named, rule, ek_path_find(&decoder->paths, value, path != NULL ? path : "*"));
}

static bool add_name(selection *chosen, const char *name, const ek_value *range) {
    ek_decoder *decoder = chosen->decoder;
    const ek_game *game = decoder->request->game;
    entry named = {ek_join_field(&decoder->scratch, "adjust", name), range, strchr(name, '*') != NULL, 0};
    ek_dotted dotted = ek_split_name(&decoder->scratch, name);
    if (strchr(dotted.head, '*') == NULL) {
        const ek_rule *rule = ek_find_rule(decoder, name, "adjust", &dotted.rest);
        if (rule == NULL ||
            (dotted.rest != NULL && ek_expand_rule_path(decoder, rule, dotted.rest, named.field) == NULL) ||
            !add_rule(chosen, &named, rule, dotted.rest))
            return false;
    }
    for (size_t i = 0; strchr(dotted.head, '*') != NULL && i < game->rule_count; i++)
        if (ek_pattern_matches(dotted.head, game->rules[i].name) &&
            !add_rule(chosen, &named, &game->rules[i], dotted.rest))
            return false;
    if (named.found > 0) return ek_decoder_check(decoder, 0);
    ek_fail(decoder->error, EK_BAD_REQUEST, named.field, "\"%.80s\" names no number or switch that a tune may move.",
            name);
    return strchr(dotted.head, '*') != NULL &&
           ek_suggest_name(decoder->error, dotted.head, decoder->rule_names, game->rule_count);
}

/* Whether the last part of a name is an end of its range, as in adjust.goal.from=10, rather than a step of a path. */
static bool ends_in_range_part(ek_decoder *decoder, const char *name) {
    const char *dot = strrchr(name, '.'), *path = NULL;
    const ek_game *game = decoder->request->game;
    if (dot == NULL || !ek_is_range_part(dot + 1)) return false;
    int rule = ek_find_member(&decoder->scratch, name, decoder->rule_names, game->rule_count, &path);
    return rule < 0 || path == NULL ||
           ek_path_find(&decoder->paths, ek_present_value(decoder, &game->rules[rule]), path) == NULL;
}

static bool add_ranges(selection *chosen, const ek_value *object) {
    ek_decoder *decoder = chosen->decoder;
    ek_arena *scratch = &decoder->scratch;
    if (object->count > 2 * EK_MOST_ADJUSTED)
        return ek_fail(decoder->error, EK_BAD_REQUEST, "adjust", "adjust can move %d values at once. Name fewer.",
                       EK_MOST_ADJUSTED);
    const char *names[2 * EK_MOST_ADJUSTED];
    ek_given ranges[2 * EK_MOST_ADJUSTED] = {0};
    size_t count = 0;
    EK_EACH (member, object) {
        const char *part = ends_in_range_part(decoder, member->name) ? strrchr(member->name, '.') + 1 : NULL;
        names[count] =
            part == NULL ? member->name : ek_arena_text_n(scratch, member->name, (size_t)(part - 1 - member->name));
        size_t at = 0;
        while (strcmp(names[at], names[count]) != 0) at++;
        count += at == count;
        if (!ek_given_add(decoder, &ranges[at], part, member, "adjust", names[at])) return false;
    }
    for (size_t i = 0; i < count; i++) {
        ek_value truth = ek_as_boolean(ranges[i].value);
        bool is_open = !ek_is_given(ranges[i].value) ||
                       (ranges[i].value->kind == EK_OBJECT && ranges[i].value->count == 0) ||
                       (ek_is_true(&truth) && ek_as_number(ranges[i].value).kind == EK_NULL);
        if (!add_name(chosen, names[i], is_open ? NULL : ranges[i].value)) return false;
    }
    return true;
}

static bool add_entries(selection *chosen, const ek_value *adjust) {
    static const char wanted[] = "a list of rules or paths, such as [\"cards.*.cost\"], or an object of their ranges";
    ek_decoder *decoder = chosen->decoder;
    const ek_value *entries = ek_as_list(&decoder->scratch, adjust);
    EK_EACH (item, entries) {
        const char *name = item->kind != EK_OBJECT ? ek_read_name(decoder, item, "adjust", wanted) : NULL;
        if (item->kind == EK_OBJECT ? !add_ranges(chosen, item) : name == NULL || !add_name(chosen, name, NULL))
            return false;
    }
    return chosen->count > 0 || ek_fail_value(decoder, adjust, "adjust", wanted);
}

/* The plain rules, and those values in tables that the script's rule_info speaks of. */
static bool add_defaults(selection *chosen) {
    const ek_game *game = chosen->decoder->request->game;
    entry named = {.field = "adjust", .is_pattern = true};
    for (size_t i = 0; i < game->rule_count; i++)
        if (game->rules[i].type < EK_RULE_LIST && !add_rule(chosen, &named, &game->rules[i], NULL)) return false;
    for (size_t i = 0; i < game->rule_count; i++)
        for (size_t k = 0; k < game->rules[i].part_count && chosen->count < EK_MOST_ADJUSTED; k++)
            if (!add_rule(chosen, &named, &game->rules[i], game->rules[i].parts[k].name)) return false;
    return true;
}

bool ek_read_adjust(ek_decoder *decoder, const ek_value *adjust) {
    ek_request *request = decoder->request;
    selection chosen = {.decoder = decoder,
                        .items = ek_decoder_alloc(decoder, &request->arena, EK_MOST_ADJUSTED, sizeof *chosen.items)};
    request->adjust_is_default = adjust == NULL;
    if (chosen.items == NULL || !(adjust != NULL ? add_entries(&chosen, adjust) : add_defaults(&chosen))) return false;
    request->adjust = chosen.items;
    request->adjust_count = chosen.count;
    return true;
}
