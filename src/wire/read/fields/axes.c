#include "wire/read/fields/axes.h"

#include <ctype.h>
#include <string.h>

#include "wire/read/fields/levels.h"
#include "wire/read/syntax/form.h"
#include "wire/read/values/scalar.h"

/* The rows, or the cases: a list of whole sets of changes, times every combination of some factors' levels. */
typedef struct {
    const char *list_field, *factors_field;
    const ek_value *list; /* or NULL */
    bool *is_dotted;      /* for each of the list, whether it was put together from dotted names; or NULL */
    bool may_nest;        /* dotted names in the list may replace a table */
    ek_factors factors;
    ek_levels levels[EK_MAX_FACTORS];
    ek_factors listed; /* the first things that the list changes */
    double size;
} design;

/* A query spells the list as variants.0.tie=draw&variants.1.fishers=3. Any other object is left as it is. */
static bool list_numbered(ek_decoder *decoder, design *plan) {
    ek_arena *arena = &decoder->scratch;
    ek_given *slots = ek_decoder_alloc(decoder, arena, EK_MAX_PAIRS, sizeof *slots);
    plan->is_dotted = ek_decoder_alloc(decoder, arena, EK_MAX_PAIRS, sizeof *plan->is_dotted);
    ek_value *list = ek_put_list(arena, NULL, NULL);
    if (arena->failed) return ek_fail_memory(decoder->error);
    EK_EACH (member, plan->list) {
        ek_dotted name = ek_split_name(arena, member->name);
        ek_value number = ek_as_number(&(ek_value){.kind = EK_TEXT, .text = name.head});
        if (number.kind != EK_INTEGER || number.integer < 0 || number.integer >= EK_MAX_PAIRS) return true;
        if (!ek_given_add(decoder, &slots[number.integer], name.rest, member, plan->list_field, name.head))
            return false;
    }
    for (size_t i = 0; i < EK_MAX_PAIRS; i++) {
        if (slots[i].value == NULL) continue;
        plan->is_dotted[list->count] = slots[i].joined != NULL;
        ek_put_alias(arena, list, NULL, slots[i].value);
    }
    if (list->count > 0) plan->list = list;
    return true;
}

static bool count_list(ek_decoder *decoder, design *plan) {
    if (plan->list->kind == EK_OBJECT && !list_numbered(decoder, plan)) return false;
    if (plan->list->kind != EK_LIST || plan->list->count == 0)
        return ek_fail_value(decoder, plan->list, plan->list_field,
                             "a list of objects, each with the rules that it changes");
    plan->size *= plan->list->count;
    return true;
}

static bool count_factors(ek_decoder *decoder, const ek_value *object, design *plan) {
    if (object->kind == EK_OBJECT &&
        !ek_read_factors(decoder, object, plan->factors_field, EK_DOTS_LEAD_TO_RANGE, &plan->factors))
        return false;
    if (plan->factors.count == 0)
        return ek_fail_value(decoder, object, plan->factors_field, "an object that lists values for at least one rule");
    for (size_t i = 0; i < plan->factors.count; i++) {
        if (!ek_count_levels(decoder, &plan->factors.factors[i], &plan->levels[i])) return false;
        plan->size *= plan->levels[i].count;
    }
    return true;
}

static bool count_design(ek_decoder *decoder, const ek_value *list, const ek_value *factors, design *plan) {
    plan->list = list;
    plan->size = 1;
    return (list == NULL || count_list(decoder, plan)) && (factors == NULL || count_factors(decoder, factors, plan));
}

static bool check_apart(ek_decoder *decoder, const ek_factor *factor, const char *field, const ek_factors *others,
                        const char *other_field) {
    for (size_t i = 0; i < others->count; i++)
        if (ek_factors_overlap(&others->factors[i], factor))
            return ek_fail(decoder->error, EK_BAD_REQUEST, factor->field,
                           "%s is changed by both %s and %s. Leave it to one of them.", factor->change.label,
                           other_field, field);
    return true;
}

static void note_listed(design *plan, const ek_factor *factor) {
    size_t at = 0;
    while (at < plan->listed.count && strcmp(plan->listed.factors[at].change.label, factor->change.label) != 0) at++;
    if (at == plan->listed.count && at < EK_MAX_FACTORS) plan->listed.factors[plan->listed.count++] = *factor;
}

static bool read_variant(ek_decoder *decoder, design *plan, const ek_value *object, size_t index, ek_variant *variant) {
    const char *field = ek_arena_format(&decoder->scratch, "%s[%zu]", plan->list_field, index);
    bool nests = plan->may_nest && (decoder->nests_dotted_keys || (plan->is_dotted != NULL && plan->is_dotted[index]));
    ek_factors factors;
    if (object->kind != EK_OBJECT) return ek_fail_value(decoder, object, field, "an object of rules and their values");
    if (!ek_read_factors(decoder, object, field, nests ? EK_DOTS_NEST : EK_DOTS_LEAD_IN, &factors)) return false;
    ek_change *changes = ek_decoder_alloc(decoder, &decoder->request->arena, factors.count, sizeof *changes);
    if (changes == NULL) return false;
    *variant = (ek_variant){.changes = changes};
    for (const ek_factor *factor = factors.factors; factor < factors.factors + factors.count; factor++) {
        if (factor->rule == NULL && !ek_is_given(factor->given.value)) continue;
        note_listed(plan, factor);
        if (!check_apart(decoder, factor, plan->list_field, &plan->factors, plan->factors_field) ||
            !ek_read_change(decoder, factor, &factor->given, &changes[variant->count++]))
            return false;
    }
    return ek_decoder_check(decoder, 0);
}

static bool read_list(ek_decoder *decoder, design *plan, ek_axis *axis) {
    ek_variant *variants = ek_decoder_alloc(decoder, &decoder->request->arena, plan->list->count, sizeof *variants);
    if (variants == NULL) return false;
    *axis = (ek_axis){.variants = variants};
    EK_EACH (object, plan->list) {
        if (!read_variant(decoder, plan, object, axis->count, &variants[axis->count])) return false;
        axis->count++;
    }
    return true;
}

static bool list_design(ek_decoder *decoder, design *plan, const ek_axis **listed, size_t *count) {
    if (plan->list == NULL && plan->factors.count == 0) return true;
    ek_axis *axes = ek_decoder_alloc(decoder, &decoder->request->arena, plan->factors.count + 1, sizeof *axes);
    *listed = axes;
    if (axes == NULL || (plan->list != NULL && !read_list(decoder, plan, &axes[(*count)++]))) return false;
    for (size_t i = 0; i < plan->factors.count; i++)
        if (!ek_list_levels(decoder, &plan->factors.factors[i], &plan->levels[i], &axes[(*count)++])) return false;
    return true;
}

static bool check_size(ek_decoder *decoder, double rows, const char *field) {
    uint64_t limit = decoder->budget->limits.rows;
    if (rows <= (double)limit) return true;
    ek_fail(decoder->error, EK_BEYOND_LIMIT, field,
            "This makes %s%s rows, and the limit is %s. Vary fewer rules, or take longer steps.",
            rows < 1e15 ? "" : "over ", ek_grouped((uint64_t)(rows < 1e15 ? rows : 1e15)).text, ek_grouped(limit).text);
    return rows <= (double)ek_job_limits.rows && ek_offer_remedies(decoder->budget, 0, decoder->error);
}

static bool check_cases_apart(ek_decoder *decoder, const design *rows, const design *cases) {
    const ek_factors *changed = cases->list != NULL ? &cases->listed : &cases->factors;
    for (const ek_factor *factor = changed->factors; factor < changed->factors + changed->count; factor++)
        if (!check_apart(decoder, factor, "across", &rows->factors, "vary") ||
            !check_apart(decoder, factor, "across", &rows->listed, "variants"))
            return false;
    return true;
}

static bool is_list_of_changes(const ek_value *value) {
    return value->kind == EK_LIST || (ek_first(value) != NULL && isdigit((uint8_t)value->first->name[0]));
}

bool ek_read_axes(ek_decoder *decoder, const ek_value *variants, const ek_value *vary, const ek_value *across) {
    ek_request *request = decoder->request;
    design *rows = ek_decoder_alloc(decoder, &decoder->scratch, 2, sizeof *rows);
    if (rows == NULL) return false;
    design *cases = rows + 1;
    rows->list_field = "variants";
    rows->factors_field = "vary";
    rows->may_nest = true;
    cases->list_field = cases->factors_field = "across";
    bool lists_cases = across != NULL && is_list_of_changes(across);
    if (!count_design(decoder, variants, vary, rows) ||
        !count_design(decoder, lists_cases ? across : NULL, lists_cases ? NULL : across, cases))
        return false;
    const char *largest = cases->size > rows->size ? "across" : vary != NULL ? "vary" : "variants";
    return check_size(decoder, rows->size * cases->size, largest) &&
           list_design(decoder, rows, &request->axes, &request->axis_count) &&
           list_design(decoder, cases, &request->cases, &request->case_axis_count) &&
           check_cases_apart(decoder, rows, cases);
}
