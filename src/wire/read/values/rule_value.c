#include "wire/read/values/rule_value.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "wire/read/syntax/json_reader.h"
#include "wire/read/values/scalar.h"

/* The functions here work in the scratch arena. They pass on unchanged what they cannot make sense of, so that
 * ek_rule_check says what the rule takes; NULL means that they have filled the error themselves. */

static const ek_value *keep(ek_decoder *decoder, ek_value made, const ek_value *otherwise) {
    const ek_value *kept = made.kind == EK_NULL ? NULL : ek_put_alias(&decoder->scratch, NULL, NULL, &made);
    return kept != NULL ? kept : otherwise;
}

static const ek_value *as_number(ek_decoder *decoder, const ek_value *value, bool real) {
    ek_value number = ek_as_number(value);
    /* A script can tell 2 from 2.0, and the way that a number was typed must not change the answer. */
    if (real && number.kind == EK_INTEGER) number = (ek_value){.kind = EK_REAL, .real = (double)number.integer};
    return keep(decoder, number, value);
}

/* The names are freed at once, since a sweep asks for each of its rows. */
static const ek_value *as_keyword(ek_decoder *decoder, const ek_rule *rule, const ek_value *value, const char *field) {
    const char **keywords = calloc(rule->value_count, sizeof *keywords);
    if (keywords == NULL) {
        ek_fail_memory(decoder->error);
        return NULL;
    }
    for (size_t i = 0; i < rule->value_count; i++) keywords[i] = ek_text(&rule->values[i], "");
    int index = ek_read_keyword(decoder, value, field, keywords, rule->value_count);
    free(keywords);
    return index < 0 ? NULL : &rule->values[index];
}

static const ek_value *as_list(ek_decoder *decoder, const ek_rule *rule, const ek_value *items) {
    ek_arena *arena = &decoder->scratch;
    ek_value *list = ek_put_list(arena, NULL, NULL);
    EK_EACH (item, items) {
        if (rule->items == EK_INTEGER_ITEMS)
            ek_put_alias(arena, list, NULL, as_number(decoder, item, false));
        else if (item->kind == EK_TEXT)
            ek_put_text(arena, list, NULL, ek_trim(arena, item->text));
        else
            ek_put_alias(arena, list, NULL, item);
    }
    return list != NULL ? list : items;
}

static bool all_numbers(const ek_value *list) {
    EK_EACH (item, list)
        if (ek_as_number(item).kind == EK_NULL) return false;
    return true;
}

/* The part of a table's default that shows what kind of thing belongs where `child` is. */
static const ek_value *model_for(const ek_value *model, const ek_value *child, const ek_value *same_place) {
    enum { LARGEST_RECORD = 256 }; /* a larger table holds one kind of thing, and would be slow to search */
    if (model == NULL || model->kind < EK_LIST) return model;
    const ek_value *namesake =
        child->name == NULL || model->count > LARGEST_RECORD ? same_place : ek_get(model, child->name);
    return namesake != NULL ? namesake : ek_first(model);
}

/* A table has no declaration but its default, so text becomes a number, a truth value or a list where the default has
 * one. `guess` allows numbers where the default is silent. */
static void put_table(ek_decoder *decoder, ek_value *parent, const char *name, const ek_value *value,
                      const ek_value *model, bool guess) {
    ek_value_kind wanted = model != NULL ? model->kind : guess ? EK_INTEGER : EK_NULL;
    if (value->kind == EK_TEXT && (wanted == EK_LIST || (wanted == EK_OBJECT && model->count == 0))) {
        value = ek_split_commas(&decoder->scratch, value->text);
        guess = true;
    }
    if (value->kind < EK_LIST) {
        if (wanted == EK_INTEGER || wanted == EK_REAL || value->kind == EK_REAL)
            value = as_number(decoder, value, wanted == EK_REAL);
        if (wanted == EK_BOOLEAN && value->kind == EK_TEXT) value = keep(decoder, ek_as_boolean(value), value);
        ek_put_alias(&decoder->scratch, parent, name, value);
        return;
    }
    ek_value *table = ek_put_alias(&decoder->scratch, parent, name, &(ek_value){.kind = value->kind});
    const ek_value *same_place = ek_first(model);
    EK_EACH (child, value) {
        put_table(decoder, table, child->name, child, model_for(model, child, same_place), guess);
        if (same_place != NULL) same_place = same_place->next;
    }
}

static bool put_nested(ek_decoder *decoder, ek_value *table, const ek_value *member, const char *field) {
    ek_arena *arena = &decoder->scratch;
    ek_dotted name = ek_split_name(arena, member->name);
    for (size_t depth = 0; name.rest != NULL && depth < EK_MAX_JSON_DEPTH / 4; depth++) {
        ek_value *inner = ek_get_mutable(table, name.head);
        if (inner != NULL && inner->kind != EK_OBJECT) break;
        table = inner != NULL ? inner : ek_put_object(arena, table, name.head);
        name = ek_split_name(arena, name.rest);
    }
    const char *place = ek_join_field(arena, field, member->name);
    if (ek_get(table, name.head) != NULL) return ek_fail_twice(decoder, place);
    if (name.rest != NULL)
        return ek_fail(decoder->error, EK_BAD_REQUEST, place, "This name has too many dots. Give %s as JSON.", field);
    ek_put_copy(arena, table, name.head, member);
    return true;
}

/* Dots nest only in names that came with the rule's own, as in `ladders.4=14`; in a JSON table they are data. */
static const ek_value *nest(ek_decoder *decoder, const ek_value *joined, const char *field) {
    enum { MOST_DOTTED_NAMES = 1000 };
    if (joined->count > MOST_DOTTED_NAMES) {
        ek_fail(decoder->error, EK_BAD_REQUEST, field, "%s comes in too many parts. Give it as one object.", field);
        return NULL;
    }
    ek_value *table = ek_put_object(&decoder->scratch, NULL, NULL);
    EK_EACH (member, joined)
        if (!put_nested(decoder, table, member, field)) return NULL;
    return table != NULL ? table : joined;
}

static const ek_value *as_table(ek_decoder *decoder, const ek_rule *rule, const ek_given *given, const char *field) {
    const ek_value *value = given->joined != NULL ? nest(decoder, given->value, field) : given->value;
    if (value == NULL) return NULL;
    ek_value holder = {.kind = EK_LIST};
    put_table(decoder, &holder, NULL, value, &rule->initial, false);
    return holder.first != NULL ? holder.first : value;
}

static const ek_value *as_declared(ek_decoder *decoder, const ek_rule *rule, const ek_given *given, const char *field) {
    const ek_value *value = given->value;
    bool numeric = rule->type == EK_RULE_INTEGER || rule->type == EK_RULE_REAL;
    bool takes_list = rule->type == EK_RULE_LIST || rule->items != EK_NO_ITEMS;
    if (rule->type == EK_RULE_TABLE) return as_table(decoder, rule, given, field);
    if (value->kind == EK_LIST) return takes_list ? as_list(decoder, rule, value) : value;
    if ((numeric || rule->items == EK_INTEGER_ITEMS) &&
        !ek_check_grouping(decoder, value, field, rule->type != EK_RULE_REAL))
        return NULL;
    if (takes_list && value->kind == EK_TEXT && (rule->type == EK_RULE_LIST || strchr(value->text, ',') != NULL)) {
        const ek_value *items = ek_split_commas(&decoder->scratch, value->text);
        /* Where a number or a list of names will do, "4,5" was hardly meant as two names. */
        if (!numeric || rule->items == EK_INTEGER_ITEMS || !all_numbers(items)) return as_list(decoder, rule, items);
    }
    if (numeric) return as_number(decoder, value, rule->type == EK_RULE_REAL);
    if (rule->type == EK_RULE_BOOLEAN) return keep(decoder, ek_as_boolean(value), value);
    return rule->type == EK_RULE_TEXT && rule->value_count > 0 ? as_keyword(decoder, rule, value, field) : value;
}

static size_t count_items(const ek_value *value) {
    size_t count = 0;
    for (const char *comma = ek_text(value, ""); (comma = strchr(comma, ',')) != NULL; comma++) count++;
    EK_EACH (child, value) count += 1 + count_items(child);
    return count;
}

/* An item takes one byte to type and some 250 to read, so a body's size alone is too loose a bound on memory. */
static bool check_size(ek_decoder *decoder, const ek_value *value, const char *field) {
    enum { MOST_ITEMS = 200000 };
    decoder->list_items += count_items(value);
    return decoder->list_items <= MOST_ITEMS ||
           ek_fail(decoder->error, EK_BEYOND_LIMIT, field,
                   "The lists and tables in a request may hold %s items in all. Make them shorter.",
                   ek_grouped(MOST_ITEMS).text);
}

const ek_value *ek_read_rule_value(ek_decoder *decoder, const ek_rule *rule, const ek_given *given, const char *field,
                                   ek_value *parent) {
    const ek_value *value = given->value;
    if (ek_is_given(value)) {
        value = check_size(decoder, value, field) ? as_declared(decoder, rule, given, field) : NULL;
        if (value == NULL || !ek_rule_check(rule, value, field, decoder->error)) return NULL;
    }
    value = ek_put_copy(&decoder->request->arena, parent, parent == NULL ? NULL : rule->name, value);
    if (value == NULL) ek_fail_memory(decoder->error);
    return value;
}
