#include "wire/read/fields/levels.h"

#include "wire/read/values/scalar.h"

static bool is_numeric(const ek_factor *factor) {
    return factor->rule != NULL && (factor->rule->type == EK_RULE_INTEGER || factor->rule->type == EK_RULE_REAL);
}

bool ek_count_levels(ek_decoder *decoder, const ek_factor *factor, ek_levels *found) {
    const ek_value *given = factor->given.value;
    bool numeric = is_numeric(factor);
    if (numeric && !ek_check_grouping(decoder, given, factor->field, factor->rule->type == EK_RULE_INTEGER))
        return false;
    found->items = ek_as_list(&decoder->scratch, given);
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

bool ek_list_levels(ek_decoder *decoder, const ek_factor *factor, const ek_levels *found, ek_axis *axis) {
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
