#include "study/tasks/tune/tune_reply.h"

#include <stdlib.h>
#include <string.h>

#include "base/text/text.h"
#include "base/value/path.h"
#include "sheet/rewrite.h"
#include "study/tasks/rows.h"
#include "study/tasks/tune/summary.h"
#include "study/words.h"

typedef struct {
    ek_plan *plan;
    const ek_candidates *all;
    ek_rows *rows;
    ek_value *candidates;
    ek_bytes summary;
    ek_warnings warnings;
    ek_text_map described; /* the candidates so far, since both searches may have found one */
    bool has_best;
} draft;

static const ek_value *changed_table(const ek_request *request, const ek_trial_spec *spec, const char *rule,
                                     ek_arena *arena) {
    ek_value *table = ek_put_copy(arena, NULL, NULL, ek_get(request->rules, rule));
    for (size_t i = 0; table != NULL && i < spec->change_count; i++) {
        const ek_change *change = &spec->changes[i];
        if (change->kind != EK_CHANGE_RULE || strcmp(change->name, rule) != 0) continue;
        if (change->path == NULL) return NULL;
        ek_path_set(arena, table, change->path, change->value);
    }
    return table;
}

/* The user's own text of each table, with this candidate's cells. A case's own changes stay out of it, and a candidate
 * that replaces a whole table has no text for it. */
static void put_tables(ek_arena *arena, ek_value *object, const ek_request *request, const ek_trial_spec *spec) {
    ek_value *tables = request->sheet_count > 0 ? ek_put_object(arena, object, "tables") : NULL;
    for (size_t i = 0; i < request->sheet_count; i++) {
        const ek_sheet *sheet = request->sheets[i];
        ek_arena scratch = {0};
        ek_bytes text = {0};
        if (ek_sheet_rewrite(sheet, changed_table(request, spec, sheet->rule, &scratch), &text))
            ek_put_words(arena, tables, sheet->rule, &text);
        arena->failed |= scratch.failed;
        ek_bytes_free(&text);
        ek_arena_free(&scratch);
    }
}

/* Adds it to the candidates; or as `nearest`, where `parent` is not NULL. */
static bool put_candidate(draft *reply, const ek_candidate *candidate, ek_value *parent, ek_error *error) {
    ek_plan *plan = reply->plan;
    ek_arena *arena = &plan->reply.arena;
    ek_case_results results = ek_read_cases(plan, candidate->index, arena, error);
    if (results.report == NULL) return false;
    ek_trial_spec spec = ek_spec_without_case(plan, candidate->index, arena);
    ek_bytes words = {0};
    ek_describe_changes(&words, &results.reports[0]->conditions, &spec, ek_baseline_conditions(reply->all));
    if (!reply->has_best) {
        bool is_as_given = candidate == reply->all->items;
        ek_add_tune_summary(&reply->summary, plan->request, reply->all, is_as_given ? NULL : candidate, &results,
                            ek_bytes_text(&words));
        for (size_t i = 0; i < results.count; i++) ek_gather_warnings(&reply->warnings, results.reports[i]->warnings);
        reply->has_best = true;
    }
    ek_end_first_sentence(&words);
    const char *description = ek_keep_words(arena, &words);
    bool is_repeated = plan->request->axis_count == 0 &&
                       ek_text_map_add(&reply->described, arena, NULL, description, candidate) != NULL;
    ek_value *object = NULL;
    if (parent != NULL) {
        object = ek_put_object(arena, parent, "nearest");
        ek_put_changes(arena, object, "changes", &spec);
        ek_put_text(arena, object, "description", description);
        ek_put_cases(arena, object, plan, &results);
    } else if (!is_repeated) {
        object = ek_rows_add(reply->rows, reply->candidates, plan, &results, description, NULL);
    }
    if (object != NULL) put_tables(arena, object, plan->request, &spec);
    return true;
}

/* Some neighbours are bound to be impossible, so the summary speaks only of other faults, or of rows asked for. */
static void put_skipped(draft *reply, ek_value *parent) {
    const ek_candidates *all = reply->all;
    ek_arena *arena = &reply->plan->reply.arena;
    ek_error fault = {0};
    ek_plan_result(reply->plan, all->first_skipped, arena, &fault);
    ek_trial_spec spec = ek_plan_spec(reply->plan, all->first_skipped, arena);
    ek_value *skipped = ek_put_object(arena, parent, "skipped");
    ek_put_integer(arena, skipped, "count", (int64_t)all->skipped);
    ek_value *example = ek_put_object(arena, ek_put_list(arena, skipped, "examples"), NULL);
    ek_put_changes(arena, example, "changes", &spec);
    ek_put_error(arena, example, "error", &fault);
    if (all->has_telling_fault || reply->plan->request->axis_count > 0)
        ek_bytes_format(&reply->summary, " %s of the rule sets could not be measured%s %s",
                        ek_grouped(all->skipped).text, all->skipped == 1 ? ":" : ". For one:", fault.detail);
}

static void note_checks(ek_result *reply, const ek_candidates *all, ek_candidate *const *ranked, size_t count) {
    reply->misses_checks = all->items->checks != EK_MET;
    for (size_t i = 0; i < count; i++) reply->misses_checks &= ranked[i]->checks != EK_MET;
    if (!reply->misses_checks) return;
    ek_result_add_unmet(reply, NULL, "No rules that were tried meet every bound of require.");
    ek_result_add_unmet_checks(reply, NULL, all->baseline.report);
}

static bool put_results(draft *reply, ek_value *parent, bool *is_met, const ek_budget *budget, ek_error *error) {
    const ek_candidates *all = reply->all;
    size_t listed, count, shown = 0;
    ek_candidate **ranked = ek_candidates_rank(all, &listed, &count);
    if (ranked == NULL) return ek_fail_memory(error);
    bool fine = true;
    for (; fine && shown < listed && reply->rows->count < reply->plan->request->top; shown++)
        fine = put_candidate(reply, ranked[shown], NULL, error) && ek_plan_check(reply->plan, budget, error);
    *is_met = ek_candidate_succeeds(all->items) || (listed > 0 && ranked[0]->target == EK_MET);
    if (fine && !*is_met) fine = put_candidate(reply, count > 0 ? ranked[0] : all->items, parent, error);
    if (fine && !reply->has_best) ek_add_tune_summary(&reply->summary, reply->plan->request, all, NULL, NULL, "");
    if (fine) note_checks(&reply->plan->reply, all, ranked, shown);
    free(ranked);
    return fine;
}

bool ek_write_tune_reply(ek_plan *plan, const ek_candidates *all, bool was_seeded, const ek_budget *budget,
                         ek_error *error) {
    const ek_request *request = plan->request;
    ek_arena *arena = &plan->reply.arena;
    ek_value *rest = ek_put_object(arena, NULL, NULL);
    ek_put_cases(arena, ek_put_object(arena, rest, "baseline"), plan, &all->baseline);
    draft reply = {plan, all, ek_rows_new(&plan->reply, request, all->count < request->top ? all->count : request->top),
                   .candidates = ek_put_list(arena, rest, "candidates")};
    if (reply.rows == NULL) return ek_fail_memory(error);
    for (size_t i = 0; i < all->baseline.count; i++)
        ek_gather_warnings(&reply.warnings, all->baseline.reports[i]->warnings);
    bool is_met = false, fine = put_results(&reply, rest, &is_met, budget, error);
    if (all->skipped > 0) put_skipped(&reply, rest);

    ek_value *document = plan->reply.document = ek_put_object(arena, NULL, NULL);
    ek_put_text(arena, document, "game", request->game->name);
    ek_put_words(arena, document, "summary", &reply.summary);
    ek_put_boolean(arena, document, "target_met", is_met);
    ek_put_integer(arena, document, "tried", (int64_t)all->measured);
    if (was_seeded) ek_put_integer(arena, document, "seed", (int64_t)request->seed);
    ek_put_copy(arena, document, "varied", reply.rows->varied);
    ek_move_members(document, rest);
    ek_put_reply_warnings(arena, document, request, reply.warnings.first);
    ek_warnings_free(&reply.warnings);
    return fine;
}
