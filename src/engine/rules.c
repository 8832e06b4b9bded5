#include "engine/rules.h"

#include <math.h>

static void describe_range(const ek_rule *rule, ek_bytes *out) {
    if (isfinite(rule->min) && isfinite(rule->max)) {
        ek_bytes_format(out, " from %.15g to %.15g", rule->min, rule->max);
    } else if (isfinite(rule->min)) {
        ek_bytes_format(out, " of at least %.15g", rule->min);
    } else if (isfinite(rule->max)) {
        ek_bytes_format(out, " of at most %.15g", rule->max);
    }
}

static void describe_items(const ek_rule *rule, ek_bytes *out) {
    ek_bytes_add_text(out, rule->items == EK_INTEGER_ITEMS ? "a list of whole numbers" : "a list of texts");
    if (rule->items == EK_INTEGER_ITEMS && rule->type == EK_RULE_LIST) describe_range(rule, out);
}

static void describe_rule(const ek_rule *rule, ek_bytes *out) {
    for (size_t i = 0; i < rule->value_count; i++) {
        if (i > 0) ek_bytes_add_text(out, i + 1 < rule->value_count ? ", " : " or ");
        ek_value_describe(&rule->values[i], out);
    }
    if (rule->value_count > 0) return;
    switch (rule->type) {
    case EK_RULE_INTEGER:
    case EK_RULE_REAL:
        ek_bytes_add_text(out, rule->type == EK_RULE_INTEGER ? "a whole number" : "a number");
        describe_range(rule, out);
        break;
    case EK_RULE_BOOLEAN: ek_bytes_add_text(out, "true or false"); break;
    case EK_RULE_TEXT: ek_bytes_add_text(out, "text"); break;
    case EK_RULE_LIST: describe_items(rule, out); return;
    case EK_RULE_TABLE: ek_bytes_add_text(out, "a list or an object"); return;
    }
    if (rule->items == EK_NO_ITEMS) return;
    ek_bytes_add_text(out, ", or ");
    describe_items(rule, out);
}

static bool in_range(const ek_rule *rule, const ek_value *value) {
    double number = ek_number(value, NAN);
    return number >= rule->min && number <= rule->max;
}

static bool item_fits(const ek_rule *rule, const ek_value *item) {
    return rule->items == EK_TEXT_ITEMS ? item->kind == EK_TEXT : item->kind == EK_INTEGER && in_range(rule, item);
}

static bool fits(const ek_rule *rule, const ek_value *value) {
    switch (rule->type) {
    case EK_RULE_INTEGER: return value->kind == EK_INTEGER && in_range(rule, value);
    case EK_RULE_REAL: return in_range(rule, value);
    case EK_RULE_BOOLEAN: return value->kind == EK_BOOLEAN;
    case EK_RULE_TEXT: return value->kind == EK_TEXT;
    case EK_RULE_TABLE: return value->kind == EK_LIST || value->kind == EK_OBJECT;
    default: return false;
    }
}

static bool is_listed(const ek_rule *rule, const ek_value *value) {
    for (size_t i = 0; i < rule->value_count; i++)
        if (ek_value_equal(&rule->values[i], value)) return true;
    return rule->value_count == 0;
}

static bool refuse(const ek_rule *rule, const ek_value *value, const char *field, ek_error *error) {
    ek_bytes wanted = {0}, given = {0};
    describe_rule(rule, &wanted);
    ek_value_describe(value, &given);
    const char *quote = value->kind == EK_TEXT ? "\"" : "";
    const char *shown = value->kind == EK_LIST ? "a list" : value->kind == EK_OBJECT ? "an object" : NULL;
    ek_fail(error, EK_BAD_REQUEST, field, "%s must be %.500s, not %s%.100s%s.", rule->name, ek_bytes_text(&wanted),
            quote, shown != NULL ? shown : ek_bytes_text(&given), quote);
    ek_bytes_free(&wanted);
    ek_bytes_free(&given);
    return false;
}

bool ek_rule_check(const ek_rule *rule, const ek_value *value, const char *field, ek_error *error) {
    if (value->kind != EK_LIST || rule->items == EK_NO_ITEMS)
        return (fits(rule, value) && is_listed(rule, value)) || refuse(rule, value, field, error);
    size_t place = 1;
    EK_EACH (item, value) {
        if (!item_fits(rule, item)) {
            refuse(rule, item, field, error);
            return ek_error_append(error, " That is item %zu of the list.", place);
        }
        place++;
    }
    return true;
}
