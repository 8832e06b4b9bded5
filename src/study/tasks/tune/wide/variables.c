#include "study/tasks/tune/wide/variables.h"

#include <math.h>
#include <stdlib.h>

enum { FARTHEST_LEVEL = 100000000 };

typedef struct ek_variable_meaning {
    ek_change change; /* with the present value */
    enum { WHOLE, FRACTION, SWITCH, LISTED, NAMED } kind;
    double per_unit;        /* levels, for a fraction */
    const ek_value *values; /* listed numbers, in order from the lowest level; or the one name */
    double min, max;
} meaning;

/* With no bound declared, a count is unlikely to be meant to reach 0 or change its sign, or to grow manyfold. */
static void settle_range(meaning *means, const ek_rule *rule, double present, bool stays_near) {
    double unit = means->kind == WHOLE ? 1 : 0, outward = fmax(present != 0 ? 2 * fabs(present) : 1, 10 * unit);
    double low = present < 0 ? present - outward : present > 1 ? unit : 0, high = present < 0 ? 0 : present + outward;
    if (means->kind == FRACTION && present > 0 && present < 1) high = 1;
    means->min = isfinite(rule->min) ? rule->min : fmin(low, rule->max);
    means->max = isfinite(rule->max) ? rule->max : fmax(high, means->min);
    if (stays_near && means->kind == WHOLE) means->max = fmin(means->max, present + fmax(fabs(present), 10));
}

/* A fraction moves in round steps, of which its range has some hundreds. */
static double levels_per_unit(double span) {
    double per_unit = 1;
    while (span * per_unit < 100 && per_unit < 1e12) per_unit *= 10;
    while (span * per_unit >= 1000 && per_unit > 1e-12) per_unit /= 10;
    return per_unit;
}

static int32_t level_of(double level) { return (int32_t)fmax(-FARTHEST_LEVEL, fmin(level, FARTHEST_LEVEL)); }

static ek_variable number_variable(meaning *means, const ek_rule *rule, double present, bool stays_near) {
    settle_range(means, rule, present, stays_near);
    means->per_unit = means->kind == WHOLE ? 1 : levels_per_unit(means->max - means->min);
    double size = fabs(present) * means->per_unit;
    ek_variable variable = {.low = level_of(ceil((means->min - present) * means->per_unit - 1e-9)),
                            .high = level_of(floor((means->max - present) * means->per_unit + 1e-9)),
                            .pivot = means->min > 0 && present > 0 ? size : 0,
                            .size = 1 / (size > 0 ? size : means->per_unit)};
    double span = (double)variable.high - variable.low,
           typical = fmax(size / 5, fmin(span / 10, fmax(size, 2 * means->per_unit)));
    variable.stride = level_of(fmax(1, round(fmin(span / 5, typical))));
    return variable;
}

static int by_number(const void *a, const void *b) {
    double x = ek_number(a, 0), y = ek_number(b, 0);
    return (x > y) - (x < y);
}

/* The present value takes its place among the listed ones, as level 0, even where the range leaves it out. */
static ek_variable listed_variable(meaning *means, const ek_rule *rule, double present, ek_arena *arena) {
    ek_value *values = ek_arena_alloc(arena, rule->value_count + 1, sizeof *values);
    int32_t count = 0, below = 0;
    if (values == NULL) return (ek_variable){0};
    values[count++] = *means->change.value;
    for (size_t i = 0; i < rule->value_count; i++) {
        double number = ek_number(&rule->values[i], present);
        if (number == present || number < rule->min || number > rule->max) continue;
        values[count++] = rule->values[i];
        below += number < present;
    }
    qsort(values, (size_t)count, sizeof *values, by_number);
    means->values = values + below;
    double step = count > 1 ? (ek_number(&values[count - 1], 0) - ek_number(values, 0)) / (count - 1) : 0;
    return (ek_variable){.low = -below + (present < rule->min && count > 1),
                         .high = count - 1 - below - (present > rule->max && count > 1),
                         .stride = 1 + count / 10,
                         .size = step / (present != 0 ? fabs(present) : 1)};
}

static bool add(ek_variables *variables, ek_variable variable, meaning means) {
    if (variable.low > variable.high || (variable.low == 0 && variable.high == 0)) return true;
    if (variables->count == EK_MOST_VARIABLES) return false;
    variables->items[variables->count] = variable;
    variables->meanings[variables->count++] = means;
    return true;
}

/* False where there are too many. */
static bool add_adjustable(ek_variables *variables, const ek_rule *rule, meaning means, bool stays_near,
                           ek_arena *arena) {
    ek_variable flag = {.high = 1, .stride = 1, .size = 1};
    const ek_value *present = means.change.value;
    double number = ek_number(present, NAN);
    if (present->kind == EK_BOOLEAN) {
        means.kind = SWITCH;
        return add(variables, flag, means);
    }
    if (!isnan(number)) {
        means.kind = rule->value_count > 0 ? LISTED : rule->type == EK_RULE_INTEGER ? WHOLE : FRACTION;
        ek_variable variable = means.kind == LISTED ? listed_variable(&means, rule, number, arena)
                                                    : number_variable(&means, rule, number, stays_near);
        return add(variables, variable, means);
    }
    means.kind = NAMED;
    flag.group = (unsigned)variables->count + 1;
    for (size_t i = 0; i < rule->value_count; i++) {
        means.values = &rule->values[i];
        if (!ek_value_equal(means.values, present) && !add(variables, flag, means)) return false;
    }
    return true;
}

bool ek_list_variables(const ek_request *request, const ek_value *rules, bool stays_near, ek_arena *arena,
                       ek_variables *variables, ek_error *error) {
    *variables = (ek_variables){ek_arena_alloc(arena, EK_MOST_VARIABLES, sizeof *variables->items),
                                ek_arena_alloc(arena, EK_MOST_VARIABLES, sizeof *variables->meanings), 0};
    if (arena->failed) return ek_fail_memory(error);
    for (size_t i = 0; i < request->adjust_count; i++) {
        const ek_adjustable *adjustable = &request->adjust[i];
        meaning means = {.change = adjustable->change};
        if (means.change.value->kind == EK_NULL) means.change.value = ek_get(rules, means.change.name);
        if (means.change.value == NULL || add_adjustable(variables, &adjustable->rule, means, stays_near, arena) ||
            request->adjust_is_default)
            continue;
        return ek_fail(error, EK_BAD_REQUEST, "adjust",
                       "adjust has over %d numbers, switches and listed names to choose from. Name fewer.",
                       EK_MOST_VARIABLES);
    }
    return true;
}

/* A fraction is rounded well below its step, so that 0.1 and two steps of 0.1 give 0.3. */
static const ek_value *value_at(const meaning *means, int32_t level, ek_arena *arena) {
    const ek_value *present = means->change.value;
    double fine = 1e6 * fmax(1, means->per_unit);
    switch (means->kind) {
    case WHOLE: return ek_put_integer(arena, NULL, NULL, ek_integer(present, 0) + level);
    case SWITCH: return ek_put_boolean(arena, NULL, NULL, !present->boolean);
    case LISTED: return &means->values[level];
    case NAMED: return means->values;
    default: break;
    }
    double real = round((ek_number(present, 0) + level / means->per_unit) * fine) / fine;
    return ek_put_real(arena, NULL, NULL, fmax(means->min, fmin(real, means->max)));
}

void ek_changes_at(const ek_variables *variables, const int32_t *levels, ek_arena *arena, ek_trial_spec *spec) {
    ek_change *changes = ek_arena_alloc(arena, variables->count, sizeof *changes);
    spec->changes = changes;
    spec->change_count = 0;
    for (size_t j = 0; changes != NULL && j < variables->count; j++) {
        if (levels[j] == 0) continue;
        changes[spec->change_count] = variables->meanings[j].change;
        changes[spec->change_count++].value = value_at(&variables->meanings[j], levels[j], arena);
    }
}
