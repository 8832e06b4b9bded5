#include "study/tasks/tune/near/neighbourhood.h"

#include <math.h>

/* Steps up come before steps down. */
static int step_order(ek_rule_step a, ek_rule_step b) {
    if (a.rule != b.rule) return a.rule < b.rule ? -1 : 1;
    return ((uint32_t)a.offset > (uint32_t)b.offset) - ((uint32_t)a.offset < (uint32_t)b.offset);
}

int ek_neighbour_order(ek_neighbour a, ek_neighbour b) {
    int order = step_order(a.second, b.second);
    return order != 0 ? order : step_order(a.first, b.first);
}

static const ek_value *centre_of(const ek_neighbourhood *around, size_t rule) {
    return ek_get(around->rules, around->game->rules[rule].name);
}

/* A list of whole numbers, such as each piece's start, moves as one. */
static const ek_value *first_number(const ek_value *value) {
    if (value != NULL && value->kind == EK_LIST) value = value->first;
    return isnan(ek_number(value, NAN)) ? NULL : value;
}

bool ek_rule_slides(const ek_neighbourhood *around, size_t rule) {
    const ek_rule *declared = &around->game->rules[rule];
    bool numeric = declared->type == EK_RULE_INTEGER || declared->type == EK_RULE_REAL;
    return numeric && declared->value_count == 0 && first_number(centre_of(around, rule)) != NULL;
}

/* A real rule moves in round steps of a hundredth to a tenth of its range, or of its size. */
static double unit_of(const ek_rule *rule, double centre) {
    if (rule->type == EK_RULE_INTEGER) return 1;
    double scale = isfinite(rule->max - rule->min) ? (rule->max - rule->min) / 2 : fabs(centre), unit = 1;
    if (scale == 0) return 0.1;
    while (unit * 10 > scale && unit > 1e-12) unit /= 10;
    while (unit * 100 <= scale) unit *= 10;
    return unit;
}

static double moved(const ek_rule *rule, double centre, int32_t offset) {
    double unit = unit_of(rule, centre), fine = 1e6 * round(1 / fmin(unit, 1));
    return rule->type == EK_RULE_INTEGER ? centre + offset : round((centre + offset * unit) * fine) / fine;
}

int32_t ek_allowed_offset(const ek_neighbourhood *around, ek_rule_step step) {
    const ek_rule *rule = &around->game->rules[step.rule];
    const ek_value *centre = centre_of(around, step.rule);
    double offset = fmax(-EK_FARTHEST_OFFSET, fmin(step.offset, EK_FARTHEST_OFFSET));
    for (const ek_value *item = first_number(centre); item != NULL;
         item = centre->kind == EK_LIST ? item->next : NULL) {
        double value = ek_number(item, 0), unit = unit_of(rule, value);
        /* With no declared minimum, a count is unlikely to be meant to go negative. */
        double min = isinf(rule->min) && value >= 0 ? 0 : fmax(rule->min, -(double)EK_MAX_SEED);
        double max = fmin(rule->max, (double)EK_MAX_SEED);
        offset =
            fmax(fmin(0, ceil((min - value) / unit - 1e-9)), fmin(offset, fmax(0, floor((max - value) / unit + 1e-9))));
    }
    return (int32_t)offset;
}

static ek_value *slid_value(const ek_rule *rule, const ek_value *centre, int32_t offset, ek_arena *arena) {
    if (centre->kind == EK_LIST) {
        ek_value *list = ek_put_list(arena, NULL, NULL);
        EK_EACH (item, centre) ek_put_integer(arena, list, NULL, ek_integer(item, 0) + offset);
        return list;
    }
    if (rule->type == EK_RULE_INTEGER) return ek_put_integer(arena, NULL, NULL, ek_integer(centre, 0) + offset);
    return ek_put_real(arena, NULL, NULL, fmax(rule->min, fmin(moved(rule, ek_number(centre, 0), offset), rule->max)));
}

/* NULL for a step that the rule does not allow, or that changes nothing. */
static const ek_value *value_after(const ek_neighbourhood *around, ek_rule_step step, ek_arena *arena) {
    if (step.rule >= around->game->rule_count || step.offset == 0) return NULL;
    const ek_rule *rule = &around->game->rules[step.rule];
    const ek_value *centre = centre_of(around, step.rule);
    if (rule->fixed) return NULL;
    if (ek_rule_slides(around, step.rule))
        return ek_allowed_offset(around, step) == step.offset ? slid_value(rule, centre, step.offset, arena) : NULL;
    if (rule->value_count == 0)
        return rule->type == EK_RULE_BOOLEAN && step.offset == 1
                   ? ek_put_boolean(arena, NULL, NULL, !ek_is_true(centre))
                   : NULL;
    if (step.offset < 0 || (size_t)step.offset > rule->value_count) return NULL;
    const ek_value *value = &rule->values[step.offset - 1];
    return ek_value_equal(value, centre) ? NULL : value;
}

static ek_change change_of(const ek_neighbourhood *around, ek_rule_step step, ek_arena *arena) {
    const char *name = around->game->rules[step.rule].name;
    return (ek_change){.kind = EK_CHANGE_RULE, .label = name, .name = name, .value = value_after(around, step, arena)};
}

void ek_neighbour_changes(const ek_neighbourhood *around, ek_neighbour neighbour, ek_arena *arena,
                          ek_trial_spec *spec) {
    ek_change *changes = ek_arena_alloc(arena, 2, sizeof *changes);
    if (changes == NULL) return;
    spec->changes = changes;
    changes[spec->change_count++] = change_of(around, neighbour.first, arena);
    if (neighbour.second.offset != 0) changes[spec->change_count++] = change_of(around, neighbour.second, arena);
}

static void add_if_allowed(const ek_neighbourhood *around, ek_rule_step step, ek_bytes *neighbours) {
    ek_arena scratch = {0};
    if (value_after(around, step, &scratch) != NULL) ek_add_neighbour(neighbours, (ek_neighbour){.first = step});
    ek_arena_free(&scratch);
}

/* One and two units each way; and, since two units hardly move a large number, a tenth and a quarter of it. */
static void add_slides(const ek_neighbourhood *around, size_t rule, ek_bytes *neighbours) {
    double centre = ek_number(first_number(centre_of(around, rule)), 0);
    double units = fmin(fabs(centre) / unit_of(&around->game->rules[rule], centre), EK_FARTHEST_OFFSET);
    const int32_t distances[] = {1, 2, (int32_t)(units / 10), (int32_t)(units / 4)};
    for (size_t i = 0; i < EK_COUNT(distances); i++) {
        if (i >= 2 && distances[i] <= 2) continue;
        add_if_allowed(around, (ek_rule_step){rule, -distances[i]}, neighbours);
        add_if_allowed(around, (ek_rule_step){rule, distances[i]}, neighbours);
    }
}

void ek_first_neighbours(const ek_neighbourhood *around, ek_bytes *neighbours) {
    for (size_t rule = 0; rule < around->game->rule_count; rule++) {
        if (ek_rule_slides(around, rule)) {
            add_slides(around, rule, neighbours);
            continue;
        }
        size_t values = around->game->rules[rule].value_count;
        for (int32_t offset = 1; (offset == 1 || (size_t)offset <= values) && offset <= EK_FARTHEST_OFFSET; offset++)
            add_if_allowed(around, (ek_rule_step){rule, offset}, neighbours);
    }
}

double ek_change_size(const ek_value *from, const ek_value *to) {
    if (ek_value_equal(from, to)) return 0;
    double before = ek_number(first_number(from), NAN), after = ek_number(first_number(to), NAN);
    if (isnan(before) || isnan(after) || before == after) return 1;
    return fabs(after - before) / (before == 0 ? 1 : fabs(before));
}
