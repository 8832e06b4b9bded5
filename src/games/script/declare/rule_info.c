#include "games/script/declare/rule_info.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text/text.h"
#include "base/value/search.h"
#include "games/script/declare/named_table.h"
#include "games/script/declare/names.h"
#include "games/script/declare/rule_reader.h"
#include "games/script/load/program.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/meter.h"
#include "games/script/sandbox/vm.h"

static double read_bound(const script_rule_reader *read, const ek_rule *rule, const ek_value *bound,
                         const char *place) {
    if (rule->type != EK_RULE_INTEGER && rule->type != EK_RULE_REAL && rule->items != EK_INTEGER_ITEMS)
        script_raise_at(read->lua, read->line, "%s has a %s, but the rule is not a number or a list of integers.",
                        place, bound->name);
    double number = ek_number(bound, NAN);
    if (isnan(number)) script_raise_at(read->lua, read->line, "%s.%s must be a number.", place, bound->name);
    return number;
}

static void read_values(const script_rule_reader *read, ek_rule *rule, const ek_value *list, const char *place) {
    if (list->kind != EK_LIST || list->count == 0 || rule->type >= EK_RULE_LIST)
        script_raise_at(read->lua, read->line,
                        "%s.values must list at least one value, for a rule that is a number, a boolean or a string.",
                        place);
    ek_value *values = script_alloc(read->lua, read->script, list->count, sizeof *values);
    const char *values_place = ek_arena_format(&read->script->arena, "%s.values", place);
    size_t count = 0;
    EK_EACH (item, list) {
        values[count] = *item;
        values[count].next = NULL;
        script_check_value(read, rule, &values[count++], values_place);
    }
    rule->values = values;
    rule->value_count = count;
}

static void apply_info(const script_rule_reader *read, ek_rule *rule, const ek_value *info, const char *place) {
    static const char *const keys[] = {"min", "max", "meaning", "values", "tune"};
    EK_EACH (member, info) {
        if (strcmp(member->name, "min") == 0) {
            rule->min = read_bound(read, rule, member, place);
        } else if (strcmp(member->name, "max") == 0) {
            rule->max = read_bound(read, rule, member, place);
        } else if (strcmp(member->name, "meaning") == 0) {
            rule->meaning = ek_text(member, NULL);
            if (rule->meaning == NULL) script_raise_at(read->lua, read->line, "%s.meaning must be a string.", place);
        } else if (strcmp(member->name, "tune") == 0) {
            if (member->kind != EK_BOOLEAN)
                script_raise_at(read->lua, read->line, "%s.tune must be true or false.", place);
            rule->fixed = !member->boolean;
        } else if (strcmp(member->name, "values") != 0) {
            script_fail(script_vm_of(read->lua)->error, read->line, "%s has the unknown key \"%s\".", place,
                        member->name);
            script_halt_suggesting(read->lua, member->name, keys, EK_COUNT(keys));
        }
    }
    if (rule->min > rule->max) script_raise_at(read->lua, read->line, "%s has a min above its max.", place);
    if (ek_get(info, "values") != NULL) read_values(read, rule, ek_get(info, "values"), place);
}

/* The values that a path names share one type. Whole numbers beside fractions count as fractions. */
static bool find_part_type(const ek_rule *table, const ek_path_match *matches, ek_rule *part, ek_error *error) {
    *part = script_rule_with_default(part->name, matches->value);
    part->initial.next = NULL;
    for (const ek_path_match *match = matches; match != NULL; match = match->next) {
        ek_rule other = script_rule_with_default(NULL, match->value);
        if (other.type == part->type && other.items == part->items) continue;
        if (other.type <= EK_RULE_REAL && part->type <= EK_RULE_REAL) {
            part->type = EK_RULE_REAL;
        } else if (other.type >= EK_RULE_LIST && part->type >= EK_RULE_LIST) {
            part->type = EK_RULE_TABLE;
            part->items = EK_NO_ITEMS;
        } else {
            return ek_fail(error, EK_BAD_REQUEST, NULL, "%s.%s and %s.%s are values of different kinds.", table->name,
                           matches->path, table->name, match->path);
        }
    }
    return true;
}

static bool check_part_defaults(const ek_rule *table, const ek_path_match *matches, ek_rule *part, ek_error *error) {
    char name[256];
    ek_rule named = *part;
    named.name = name;
    for (const ek_path_match *match = matches; match != NULL; match = match->next) {
        snprintf(name, sizeof name, "the default of %s.%s", table->name, match->path);
        if (!ek_rule_check(&named, match->value, NULL, error)) return false;
    }
    return true;
}

typedef bool match_visitor(const ek_rule *table, const ek_path_match *matches, ek_rule *part, ek_error *error);

/* False, with the reason in the run's error, if the path leads nowhere. It raises if `visit` fails. */
static bool visit_matches(const script_rule_reader *read, const ek_rule *table, ek_rule *part, match_visitor *visit,
                          const char *place) {
    ek_error *error = script_vm_of(read->lua)->error;
    ek_arena scratch = {0};
    ek_path_finder finder = {.arena = &scratch};
    const ek_path_match *matches = ek_path_expand(&finder, table->name, &table->initial, part->name, NULL, error);
    bool failed = matches != NULL && !visit(table, matches, part, error), no_memory = scratch.failed;
    ek_arena_free(&scratch);
    if (no_memory) script_halt(read->lua, EK_STEP_FAILED);
    if (failed) script_raise_at(read->lua, read->line, "in %s, %s", place, error->detail);
    script_meter_check(read->lua);
    return matches != NULL;
}

static bool add_part(const script_rule_reader *read, ek_rule *table, const char *path, const ek_value *info,
                     const char *place) {
    ek_rule part = {.name = path};
    if (!visit_matches(read, table, &part, find_part_type, place)) return false;
    apply_info(read, &part, info, place);
    visit_matches(read, table, &part, check_part_defaults, place);
    ek_rule *parts = (ek_rule *)table->parts;
    if ((table->part_count & (table->part_count - 1)) == 0) { /* the room doubles, and is now full */
        parts = script_alloc(read->lua, read->script, 2 * table->part_count, sizeof *parts);
        for (size_t i = 0; i < table->part_count; i++) parts[i] = table->parts[i];
    }
    parts[table->part_count++] = part;
    table->parts = parts;
    return true;
}

static void apply_entry(const script_rule_reader *read, const ek_value *info) {
    ek_arena *arena = &read->script->arena;
    const char *path = strchr(info->name, '.'), *place = ek_arena_format(arena, "rule_info.%s", info->name);
    const char *head = ek_arena_text_n(arena, info->name, strcspn(info->name, "."));
    bool named = false, found = false;
    for (ek_rule *rule = read->rules; rule < read->rules + read->count; rule++) {
        if (strchr(head, '*') != NULL ? !ek_pattern_matches(head, rule->name) : strcmp(head, rule->name) != 0) continue;
        named = true;
        if (path == NULL) apply_info(read, rule, info, place);
        found |= path == NULL || add_part(read, rule, path + 1, info, place);
    }
    if (!named) script_find_rule(read, head, "rule_info");
    if (!found) script_raise_at(read->lua, read->line, "in %s, %s", place, script_vm_of(read->lua)->error->detail);
}

/* A rule's own name may hold a `*`, and is then no pattern. */
static ek_rule *rule_named(const script_rule_reader *read, const char *name) {
    for (size_t i = 0; i < read->count; i++)
        if (strcmp(read->names[i], name) == 0) return &read->rules[i];
    return NULL;
}

void script_read_rule_info(script_rule_reader *read) {
    script_named_table table = script_push_named_table(read->lua, read->script, "rule_info", SCRIPT_PATH_NAME);
    read->line = table.line;
    /* Patterns come first, so that an entry for one rule or value can add to them. */
    for (int patterns = 1; patterns >= 0; patterns--) {
        for (size_t i = 0; i < table.count; i++) {
            ek_rule *rule = rule_named(read, table.names[i]);
            if ((rule == NULL && strchr(table.names[i], '*') != NULL) != patterns) continue;
            const ek_value *info = script_read_entry(read, &table, "rule_info", i);
            if (read->script->arena.failed) return;
            if (rule != NULL)
                apply_info(read, rule, info, ek_arena_format(&read->script->arena, "rule_info.%s", rule->name));
            else
                apply_entry(read, info);
        }
    }
    for (size_t i = 0; i < read->count; i++)
        script_check_value(read, &read->rules[i], &read->rules[i].initial, "the defaults");
}
