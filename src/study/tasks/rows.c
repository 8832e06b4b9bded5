#include "study/tasks/rows.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

enum { ROWS_VETTED = 16 };

uint64_t ek_row_count(const ek_request *request) {
    uint64_t rows = 1;
    for (size_t i = 0; i < request->axis_count; i++)
        if (__builtin_mul_overflow(rows, request->axes[i].count, &rows)) return UINT64_MAX;
    return rows;
}

static uint64_t common_divisor(uint64_t a, uint64_t b) { return b == 0 ? a : common_divisor(b, a % b); }

/* Strides of the golden ratio spread evenly at every scale. */
void ek_ask_rows(ek_plan *plan) {
    uint64_t rows = ek_row_count(plan->request), stride = rows * 618 / 1000;
    while (common_divisor(rows, stride) != 1) stride++;
    for (uint64_t i = 0; i < rows; i++) ek_plan_ask(plan, i * stride % rows);
}

bool ek_row_changes(const ek_request *request, uint64_t row, ek_arena *arena, ek_trial_spec *spec) {
    uint64_t rows = ek_row_count(request);
    const ek_variant **picked = ek_arena_alloc(arena, request->axis_count, sizeof(const ek_variant *));
    if (row >= rows || picked == NULL) return false;
    size_t count = 0;
    for (size_t i = 0; i < request->axis_count; i++) {
        const ek_axis *axis = &request->axes[i];
        rows /= axis->count;
        picked[i] = &axis->variants[row / rows % axis->count];
        count += picked[i]->count;
    }
    ek_change *changes = ek_arena_alloc(arena, count, sizeof *changes);
    if (changes == NULL) return false;
    spec->changes = changes;
    spec->change_count = count;
    for (size_t i = 0; i < request->axis_count; i++)
        for (size_t k = 0; k < picked[i]->count; k++) *changes++ = picked[i]->changes[k];
    return true;
}

bool ek_is_request_fault(const ek_error *fault) {
    static const char *const fields[] = {"strategy", "require", "target", "script"};
    for (size_t i = 0; i < EK_COUNT(fields) && fault->code != EK_BEYOND_LIMIT; i++)
        if (strncmp(fault->field, fields[i], strlen(fields[i])) == 0) return true;
    return false;
}

static bool is_one_name(const ek_axis *axis) {
    for (size_t i = 0; i < axis->count; i++)
        if (axis->variants[i].count != 1 ||
            strcmp(axis->variants[i].changes->label, axis->variants->changes->label) != 0)
            return false;
    return true;
}

/* Only the names of strategies are checked here: which sides there are may depend on the row. */
static bool vet_strategy(const ek_setup *setup, const ek_value *choice, const char *field, ek_error *error) {
    ek_lineup lineup;
    if (choice != NULL && choice->kind == EK_OBJECT) {
        EK_EACH (entry, choice) {
            if (!vet_strategy(setup, entry, field, error)) return false;
        }
        return true;
    }
    return ek_lineup_resolve(setup, choice, field, &lineup, error) || error->code != EK_BAD_REQUEST;
}

static bool vet_strategies(const ek_request *request, const ek_setup *setup, ek_error *error) {
    for (const ek_axis *axis = request->axes; axis < request->axes + request->axis_count; axis++) {
        bool is_vary = is_one_name(axis);
        for (size_t i = 0; i < axis->count; i++) {
            for (size_t k = 0; k < axis->variants[i].count; k++) {
                const ek_change *change = &axis->variants[i].changes[k];
                if (change->kind != EK_CHANGE_STRATEGY && change->kind != EK_CHANGE_SIDE_STRATEGY) continue;
                char field[sizeof error->field];
                if (is_vary) snprintf(field, sizeof field, "vary.%s", change->label);
                if (!is_vary) snprintf(field, sizeof field, "variants[%zu].%s", i, change->label);
                if (!vet_strategy(setup, change->value, field, error)) return false;
            }
        }
    }
    return true;
}

bool ek_vet_row_count(uint64_t rows, const ek_budget *budget, ek_error *error) {
    if (rows <= budget->limits.rows) return true;
    ek_fail(error, EK_BEYOND_LIMIT, "vary", "This would be %s%s rows, past the limit of %s. Vary fewer values.",
            rows == UINT64_MAX ? "over " : "", ek_grouped(rows).text, ek_grouped(budget->limits.rows).text);
    return rows <= ek_job_limits.rows ? ek_offer_remedies(budget, 0, error) : false;
}

/* Opens a spread of rows until one works. If none does, and one was stopped by the rest of the request rather than by
 * its rules, the request is at fault. */
bool ek_rows_vet(const ek_plan *plan, const ek_budget *budget, ek_error *error) {
    uint64_t rows = ek_row_count(plan->request), tries = rows < ROWS_VETTED ? rows : ROWS_VETTED;
    if (!ek_vet_row_count(rows, budget, error)) return false;
    bool blamed = false;
    for (uint64_t i = 0; i < tries; i++) {
        ek_trial trial;
        ek_error fault;
        bool opened = ek_plan_open_trial(plan, i == 0 ? 0 : i * (rows - 1) / (tries - 1), &trial, budget, &fault);
        bool spelt_right = trial.setup == NULL || vet_strategies(plan->request, trial.setup, error);
        ek_trial_close(&trial);
        if (opened || !spelt_right) return spelt_right;
        if (fault.code == EK_POSTPONED || (!blamed && ek_is_request_fault(&fault))) *error = fault;
        if (fault.code == EK_POSTPONED) return false;
        blamed = blamed || ek_is_request_fault(&fault);
    }
    return !blamed;
}

ek_value *ek_put_row(ek_arena *arena, ek_value *rows, const ek_trial_spec *spec, const char *description,
                     ek_value *report) {
    ek_value *row = ek_put_object(arena, rows, NULL), *changes = ek_put_object(arena, row, "changes");
    for (size_t i = 0; i < spec->change_count; i++) {
        ek_remove(changes, spec->changes[i].label);
        ek_put_copy(arena, changes, spec->changes[i].label, spec->changes[i].value);
    }
    if (description != NULL) ek_put_text(arena, row, "description", description);
    ek_move_members(row, report);
    return row;
}

void ek_note_varied(ek_arena *arena, ek_value *varied, const ek_change *changes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bool known = false;
        EK_EACH (label, varied) known = known || strcmp(label->text, changes[i].label) == 0;
        if (!known) ek_put_text(arena, varied, NULL, changes[i].label);
    }
}

void ek_note_all_varied(ek_arena *arena, ek_value *varied, const ek_request *request) {
    for (const ek_axis *axis = request->axes; axis < request->axes + request->axis_count; axis++)
        for (size_t i = 0; i < axis->count; i++)
            ek_note_varied(arena, varied, axis->variants[i].changes, axis->variants[i].count);
}
