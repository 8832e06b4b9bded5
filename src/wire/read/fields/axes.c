#include "wire/read/fields/axes.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "wire/read/fields/factors.h"
#include "wire/read/syntax/form.h"
#include "wire/read/values/range.h"
#include "wire/read/values/scalar.h"

/* The values to try for one name in `vary`. Each item is one value, or a range where its count is not 0. */
typedef struct {
    const ek_value *items;
    ek_range *ranges;
    double count;
} alternatives;

static bool is_numeric(const ek_factor *factor) {
    return factor->rule != NULL && (factor->rule->type == EK_RULE_INTEGER || factor->rule->type == EK_RULE_REAL);
}

static const ek_value *list_of(ek_decoder *decoder, const ek_value *value) {
    if (value->kind == EK_LIST) return value;
    if (value->kind == EK_TEXT) return ek_split_commas(&decoder->scratch, value->text);
    ek_value *list = ek_put_list(&decoder->scratch, NULL, NULL);
    ek_put_alias(&decoder->scratch, list, NULL, value);
    return list;
}

static bool count_alternatives(ek_decoder *decoder, const ek_factor *factor, alternatives *found) {
    const ek_value *given = factor->given.value;
    bool numeric = is_numeric(factor);
    if (numeric && !ek_check_grouping(decoder, given, factor->field, factor->rule->type == EK_RULE_INTEGER))
        return false;
    found->items = list_of(decoder, given);
    if (found->items == NULL) return ek_fail_memory(decoder->error);
    if (found->items->count == 0 || given->kind == EK_NULL || (given->kind == EK_OBJECT && !numeric))
        return ek_fail_value(decoder, given, factor->field,
                             numeric ? "a list of values to try, or a range such as 7..15" : "a list of values to try");
    found->ranges = ek_decoder_alloc(decoder, &decoder->scratch, found->items->count, sizeof *found->ranges);
    if (found->ranges == NULL) return false;
    ek_range *range = found->ranges;
    EK_EACH (item, found->items) {
        if (numeric && ek_is_range(item) && !ek_read_range(decoder, factor->rule, item, factor->field, range))
            return false;
        found->count += range->count > 0 ? (double)range->count : 1;
        range++;
    }
    return true;
}

/* For "7-15", "7:15" and the like. Returns false. */
static bool offer_range(ek_decoder *decoder, const ek_factor *factor, const ek_value *refused) {
    bool is_words = is_numeric(factor) && refused->kind == EK_TEXT && ek_as_number(refused).kind == EK_NULL;
    return is_words && ek_error_append(decoder->error, " A range is written as 7..15.");
}

static bool list_alternatives(ek_decoder *decoder, const ek_factor *factor, const alternatives *found, ek_axis *axis) {
    ek_arena *arena = &decoder->request->arena;
    ek_variant *variants = ek_decoder_alloc(decoder, arena, (size_t)found->count, sizeof *variants);
    ek_change *changes = ek_decoder_alloc(decoder, arena, (size_t)found->count, sizeof *changes);
    if (variants == NULL || changes == NULL) return false;
    *axis = (ek_axis){.variants = variants};
    const ek_range *range = found->ranges;
    EK_EACH (item, found->items) {
        for (uint64_t i = 0; i == 0 || i < range->count; i++, axis->count++) {
            ek_value value = range->count > 0 ? ek_range_at(range, i) : *item;
            if (!ek_read_change(decoder, factor, &(ek_given){.value = &value}, &changes[axis->count]))
                return offer_range(decoder, factor, &value);
            variants[axis->count] = (ek_variant){&changes[axis->count], 1};
        }
        range++;
    }
    return true;
}

/* A query spells the list as variants.0.tie=draw&variants.1.fishers=3. */
static const ek_value *list_numbered(ek_decoder *decoder, const ek_value *object) {
    ek_given *slots = ek_decoder_alloc(decoder, &decoder->scratch, EK_MAX_PAIRS, sizeof *slots);
    if (slots == NULL) return NULL;
    EK_EACH (member, object) {
        ek_dotted name = ek_split_name(&decoder->scratch, member->name);
        ek_value number = ek_as_number(&(ek_value){.kind = EK_TEXT, .text = name.head});
        if (number.kind != EK_INTEGER || number.integer < 0 || number.integer >= EK_MAX_PAIRS) return object;
        if (!ek_given_add(decoder, &slots[number.integer], name.rest, member, "variants", name.head)) return NULL;
    }
    ek_value *list = ek_put_list(&decoder->scratch, NULL, NULL);
    for (size_t i = 0; i < EK_MAX_PAIRS; i++)
        if (slots[i].value != NULL) ek_put_alias(&decoder->scratch, list, NULL, slots[i].value);
    return list != NULL ? list : object;
}

static bool check_not_varied(ek_decoder *decoder, const ek_factor *factor, const ek_factors *varied) {
    for (size_t i = 0; i < varied->count; i++)
        if (strcmp(varied->factors[i].change.label, factor->change.label) == 0)
            return ek_fail(decoder->error, EK_BAD_REQUEST, factor->field,
                           "%s is changed by both vary and variants. Leave it to one of them.", factor->change.label);
    return true;
}

static bool read_variant(ek_decoder *decoder, const ek_value *object, size_t index, const ek_factors *varied,
                         ek_variant *variant) {
    const char *field = ek_arena_format(&decoder->scratch, "variants[%zu]", index);
    ek_factors factors;
    if (object->kind != EK_OBJECT) return ek_fail_value(decoder, object, field, "an object of rules and their values");
    if (!ek_read_factors(decoder, object, field, &factors)) return false;
    ek_change *changes = ek_decoder_alloc(decoder, &decoder->request->arena, factors.count, sizeof *changes);
    if (changes == NULL) return false;
    *variant = (ek_variant){.changes = changes};
    for (const ek_factor *factor = factors.factors; factor < factors.factors + factors.count; factor++) {
        if (factor->rule == NULL && !ek_is_given(factor->given.value)) continue;
        if (!check_not_varied(decoder, factor, varied) ||
            !ek_read_change(decoder, factor, &factor->given, &changes[variant->count++]))
            return false;
    }
    return true;
}

static bool read_variants(ek_decoder *decoder, const ek_value *list, const ek_factors *varied, ek_axis *axis) {
    ek_variant *variants = ek_decoder_alloc(decoder, &decoder->request->arena, list->count, sizeof *variants);
    if (variants == NULL) return false;
    *axis = (ek_axis){.variants = variants};
    EK_EACH (object, list) {
        if (!read_variant(decoder, object, axis->count, varied, &variants[axis->count])) return false;
        axis->count++;
    }
    return true;
}

static const ek_value *variant_list(ek_decoder *decoder, const ek_value *variants) {
    const ek_value *list = variants->kind == EK_OBJECT ? list_numbered(decoder, variants) : variants;
    if (list == NULL || (list->kind == EK_LIST && list->count > 0)) return list;
    ek_fail_value(decoder, variants, "variants", "a list of objects, each with the rules that it changes");
    return NULL;
}

static bool read_varied(ek_decoder *decoder, const ek_value *vary, ek_factors *varied) {
    varied->count = 0;
    if (vary == NULL) return true;
    if (vary->kind == EK_OBJECT && !ek_read_factors(decoder, vary, "vary", varied)) return false;
    return varied->count > 0 ||
           ek_fail_value(decoder, vary, "vary", "an object that lists values for at least one rule");
}

static bool check_rows(ek_decoder *decoder, double rows, const char *field) {
    uint64_t limit = decoder->budget->limits.rows;
    if (rows <= (double)limit) return true;
    ek_fail(decoder->error, EK_BEYOND_LIMIT, field,
            "This makes %s%s rows, and the limit is %s. Vary fewer rules, or take longer steps.",
            rows < 1e15 ? "" : "over ", ek_grouped((uint64_t)(rows < 1e15 ? rows : 1e15)).text, ek_grouped(limit).text);
    return rows <= (double)ek_job_limits.rows && ek_offer_remedies(decoder->budget, 0, decoder->error);
}

bool ek_read_axes(ek_decoder *decoder, const ek_value *variants, const ek_value *vary) {
    ek_factors varied;
    alternatives found[EK_MAX_FACTORS] = {0};
    if (variants != NULL && (variants = variant_list(decoder, variants)) == NULL) return false;
    if (!read_varied(decoder, vary, &varied)) return false;
    double rows = variants != NULL ? variants->count : 1;
    for (size_t i = 0; i < varied.count; i++) {
        if (!count_alternatives(decoder, &varied.factors[i], &found[i])) return false;
        rows *= found[i].count;
    }
    if (!check_rows(decoder, rows, vary != NULL ? "vary" : "variants")) return false;

    ek_request *request = decoder->request;
    ek_axis *axes = ek_decoder_alloc(decoder, &request->arena, varied.count + 1, sizeof *axes);
    if (axes == NULL) return false;
    request->axes = axes;
    if (variants != NULL && !read_variants(decoder, variants, &varied, &axes[request->axis_count++])) return false;
    for (size_t i = 0; i < varied.count; i++)
        if (!list_alternatives(decoder, &varied.factors[i], &found[i], &axes[request->axis_count++])) return false;
    return true;
}
