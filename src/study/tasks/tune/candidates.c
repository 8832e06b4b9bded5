#include "study/tasks/tune/candidates.h"

#include <stdlib.h>
#include <string.h>

#include "study/tasks/rows.h"
#include "study/words.h"

void ek_candidates_ask(ek_candidates *all, ek_plan *plan, ek_candidate candidate, const ek_trial_spec *spec) {
    if (all->count == all->capacity) {
        ek_candidate *items = ek_arena_alloc(&plan->arena, 2 * all->count + 64, sizeof *items);
        if (items == NULL) return;
        if (all->count > 0) memcpy(items, all->items, all->count * sizeof *items);
        all->items = items;
        all->capacity = 2 * all->count + 64;
    }
    candidate.index = ek_ask_cases(plan, spec);
    all->items[all->count++] = candidate;
}

void ek_candidates_count(ek_candidates *all, const ek_case_results *results, const ek_error *fault) {
    if (results->report != NULL) {
        all->measured++;
    } else if (all->skipped++ == 0 || (fault->code != EK_BAD_REQUEST && !all->has_telling_fault)) {
        all->first_skipped = results->first + results->worst;
        all->has_telling_fault = fault->code != EK_BAD_REQUEST;
    }
}

static bool read_one(ek_candidates *all, ek_plan *plan, ek_candidate *candidate, ek_error *error) {
    ek_arena scratch = {0};
    bool is_baseline = candidate == all->items;
    ek_case_results results = ek_read_cases(plan, candidate->index, is_baseline ? &plan->arena : &scratch, error);
    if (is_baseline) all->baseline = results;
    if (results.report != NULL) {
        ek_trial_spec spec = ek_spec_without_case(plan, candidate->index, &scratch);
        ek_candidate_read(candidate, &results, &spec, ek_baseline_conditions(all));
    }
    if (!is_baseline && (!candidate->is_recheck || results.report == NULL)) ek_candidates_count(all, &results, error);
    bool failed = scratch.failed;
    ek_arena_free(&scratch);
    return failed ? ek_fail_memory(error) : all->baseline.report != NULL;
}

bool ek_candidates_read(ek_candidates *all, ek_plan *plan, const ek_budget *budget, ek_error *error) {
    for (; all->read < all->count; all->read++)
        if (!ek_budget_check(budget, error) || !read_one(all, plan, &all->items[all->read], error)) return false;
    return true;
}

ek_candidate **ek_candidates_rank(const ek_candidates *all, size_t *listed, size_t *count) {
    ek_candidate **ranked = calloc(all->count, sizeof(ek_candidate *));
    *listed = *count = 0;
    for (int misses_checks = 0; ranked != NULL && misses_checks <= 1; misses_checks++) {
        *listed = *count;
        for (ek_candidate *candidate = all->items + 1; candidate < all->items + all->count; candidate++)
            if (candidate->answered && !candidate->is_outdated && (candidate->checks == EK_MISSED) == misses_checks)
                ranked[(*count)++] = candidate;
        qsort(ranked + *listed, *count - *listed, sizeof(ek_candidate *), ek_candidate_order);
    }
    return ranked;
}

void ek_show_best_so_far(const ek_candidates *all, ek_plan *plan, const ek_trial_spec *spec, double miss, bool is_met) {
    ek_arena *arena = &plan->arena;
    ek_value *preview = ek_put_object(arena, NULL, NULL);
    ek_put_integer(arena, preview, "tried", (int64_t)all->measured);
    ek_value *best = ek_put_object(arena, preview, "best");
    ek_conditions now = {.rules = ek_put_changes(arena, best, "changes", spec)};
    ek_bytes words = {0};
    ek_describe_changes(&words, &now, spec, ek_baseline_conditions(all));
    ek_end_first_sentence(&words);
    ek_put_words(arena, best, "description", &words);
    ek_put_real(arena, best, "miss", miss);
    ek_put_boolean(arena, best, "seems_met", is_met);
    plan->preview = preview;
}
