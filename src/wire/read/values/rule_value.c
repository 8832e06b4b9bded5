#include "wire/read/values/rule_value.h"

#include <stdlib.h>
#include <string.h>

#include "base/text/text.h"
#include "wire/read/values/rule_path.h"
#include "wire/read/values/scalar.h"
#include "wire/read/values/table_value.h"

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

static const ek_value *as_declared(ek_decoder *decoder, const ek_rule *rule, const ek_given *given, const char *field) {
    const ek_value *value = given->value;
    bool numeric = rule->type == EK_RULE_INTEGER || rule->type == EK_RULE_REAL;
    bool takes_list = rule->type == EK_RULE_LIST || rule->items != EK_NO_ITEMS;
    if (rule->type == EK_RULE_TABLE) return ek_read_table_value(decoder, &rule->initial, given, field);
    bool lists_numbers_as_names = numeric && rule->items == EK_TEXT_ITEMS && all_numbers(value);
    if (ek_is_repeated(decoder, value) && (!takes_list || lists_numbers_as_names)) {
        ek_fail_twice(decoder, field);
        return NULL;
    }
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
    enum { MOST_ITEMS = 200000, BYTES_PER_ITEM = 250 };
    size_t items = count_items(value);
    decoder->list_items += items;
    if (decoder->list_items <= MOST_ITEMS) return ek_decoder_check(decoder, items * BYTES_PER_ITEM);
    return ek_fail(decoder->error, EK_BEYOND_LIMIT, field,
                   "The lists and tables in a request may hold %s items in all. Make them shorter.",
                   ek_grouped(MOST_ITEMS).text);
}

const ek_value *ek_read_rule_value(ek_decoder *decoder, const ek_rule *rule, const ek_given *given, const char *field,
                                   ek_value *parent) {
    const ek_value *value = given->value, *culprit;
    if (ek_is_given(value)) {
        value = check_size(decoder, value, field) ? as_declared(decoder, rule, given, field) : NULL;
        if (value == NULL || !ek_rule_check(rule, value, field, decoder->error) ||
            !ek_check_parts(decoder, rule, value, field, &culprit))
            return NULL;
    }
    return ek_made(decoder, ek_put_copy(&decoder->request->arena, parent, parent == NULL ? NULL : rule->name, value));
}
