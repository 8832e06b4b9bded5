#include "study/tasks/axes.h"

#include <stdio.h>

#include "base/text/text.h"

enum { ROWS_VETTED = 16 };

uint64_t ek_combination_count(const ek_axis *axes, size_t axis_count) {
    uint64_t count = 1;
    for (size_t i = 0; i < axis_count; i++)
        if (__builtin_mul_overflow(count, axes[i].count, &count)) return UINT64_MAX;
    return count;
}

void ek_add_combination(const ek_axis *axes, size_t axis_count, uint64_t number, ek_arena *arena, ek_trial_spec *spec) {
    const ek_variant **picked = ek_arena_alloc(arena, axis_count, sizeof(const ek_variant *));
    size_t count = spec->change_count;
    for (size_t i = axis_count; picked != NULL && i-- > 0; number /= axes[i].count) {
        picked[i] = &axes[i].variants[number % axes[i].count];
        count += picked[i]->count;
    }
    ek_change *changes = ek_arena_alloc(arena, count, sizeof *changes);
    if (picked == NULL || changes == NULL) return;
    for (size_t i = 0; i < spec->change_count; i++) changes[i] = spec->changes[i];
    for (size_t i = 0; i < axis_count; i++)
        for (size_t k = 0; k < picked[i]->count; k++) changes[spec->change_count++] = picked[i]->changes[k];
    spec->changes = changes;
}

static bool are_coprime(uint64_t a, uint64_t b) { return b == 0 ? a == 1 : are_coprime(b, a % b); }

/* Strides of the golden ratio spread evenly at every scale. */
uint64_t ek_scatter_stride(uint64_t rows) {
    uint64_t stride = rows * 618 / 1000;
    while (!are_coprime(rows, stride)) stride++;
    return stride;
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
    for (size_t at = 0; at < request->axis_count + request->case_axis_count; at++) {
        bool is_case = at >= request->axis_count;
        const ek_axis *axis = is_case ? &request->cases[at - request->axis_count] : &request->axes[at];
        bool is_vary = is_one_name(axis);
        for (size_t i = 0; i < axis->count; i++) {
            for (size_t k = 0; k < axis->variants[i].count; k++) {
                const ek_change *change = &axis->variants[i].changes[k];
                if (change->kind != EK_CHANGE_STRATEGY && change->kind != EK_CHANGE_SIDE_STRATEGY) continue;
                char field[sizeof error->field];
                if (is_vary) snprintf(field, sizeof field, "%s.%s", is_case ? "across" : "vary", change->label);
                if (!is_vary)
                    snprintf(field, sizeof field, "%s[%zu].%s", is_case ? "across" : "variants", i, change->label);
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
bool ek_vet_axes(const ek_request *request, const ek_budget *budget, ek_error *error) {
    uint64_t rows = ek_combination_count(request->axes, request->axis_count);
    uint64_t cases = ek_combination_count(request->cases, request->case_axis_count);
    if (!ek_vet_row_count(rows, budget, error)) return false;
    bool blamed = false;
    for (uint64_t i = 0, tries = rows < ROWS_VETTED ? rows : ROWS_VETTED; i < tries; i++) {
        ek_arena scratch = {0};
        ek_trial_spec spec = ek_trial_spec_of(request);
        ek_add_combination(request->axes, request->axis_count, i == 0 ? 0 : i * (rows - 1) / (tries - 1), &scratch,
                           &spec);
        ek_add_combination(request->cases, request->case_axis_count, i % cases, &scratch, &spec);
        ek_trial trial;
        ek_error fault;
        bool opened = ek_open_trial(request, &spec, &trial, budget, &fault);
        bool spelt_right = trial.setup == NULL || vet_strategies(request, trial.setup, error);
        ek_trial_close(&trial);
        ek_arena_free(&scratch);
        if (opened || !spelt_right) return spelt_right;
        if (!blamed && ek_is_request_fault(&fault)) *error = fault;
        blamed = blamed || ek_is_request_fault(&fault);
    }
    return !blamed;
}
