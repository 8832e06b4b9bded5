#include "study/tasks/tune/tune_reply.h"

#include "base/text.h"
#include "study/tasks/rows.h"
#include "study/words.h"

static void add_goal(ek_bytes *words, const ek_report *baseline, ek_standing checks) {
    if (baseline->target.outcome == NULL) {
        ek_bytes_add_text(words, "a fair game");
    } else {
        ek_add_percent(words, baseline->target.probability);
        ek_bytes_format(words, " for %s", baseline->target.outcome);
    }
    if (baseline->check_count > 0)
        ek_bytes_add_text(words, checks == EK_MET ? " within the required bounds"
                                                  : ", though a required bound is too close to call");
}

static void add_shortfall(ek_bytes *words, const ek_tune_findings *findings, const ek_candidate *best,
                          const char *change) {
    ek_bytes_format(words, "None of the %s rule sets tried %s ", ek_grouped(findings->measured).text,
                    best != NULL && best->target == EK_UNDECIDED ? "is sure to give" : "gives");
    add_goal(words, findings->baseline, EK_MET);
    ek_bytes_add_byte(words, '.');
    if (best == NULL) return;
    const char *flaw = best->unwon                 ? "but then most games have no winner."
                       : best->hangs_on_unfinished ? "but then too many games are unfinished to tell."
                                                   : NULL;
    ek_bytes_format(words, " The nearest is to %s, %s", change, flaw != NULL ? flaw : "which is off by ");
    if (flaw != NULL) return;
    ek_add_points(words, best->miss);
    ek_bytes_add_text(words, best->target == EK_UNDECIDED ? "; more games would settle it." : ".");
}

/* `best` is the first candidate, or NULL; `change` and `verdict` are its words. */
static void add_summary(ek_bytes *words, const ek_tune_findings *findings, const ek_candidate *best, const char *change,
                        const char *verdict) {
    if (ek_candidate_succeeds(findings->as_given)) {
        ek_bytes_add_text(words, "These rules already give ");
        add_goal(words, findings->baseline, findings->as_given->checks);
        ek_bytes_format(words, ". %s", findings->baseline->verdict.summary);
    } else if (best != NULL && best->target == EK_MET) {
        ek_bytes_add_text(words, "To get ");
        add_goal(words, findings->baseline, best->checks);
        ek_bytes_format(words, ", %s. %s", change, verdict);
    } else if (findings->measured + findings->skipped == 0) {
        ek_bytes_add_text(words, "This game has no rule to tune. Name the values to try in vary.");
    } else {
        add_shortfall(words, findings, best, change);
    }
}

typedef struct {
    ek_plan *plan;
    const ek_tune_findings *findings;
    ek_rows *rows;
    ek_value *candidates;
    ek_bytes summary;
    ek_warnings warnings;
} draft;

static bool put_candidate(draft *reply, const ek_candidate *candidate, ek_error *error) {
    ek_arena *arena = &reply->plan->reply.arena;
    const ek_report *report = ek_plan_result(reply->plan, candidate->index, arena, error);
    if (report == NULL) return false;
    ek_trial_spec spec = ek_plan_spec(reply->plan, candidate->index, arena);
    ek_bytes words = {0};
    ek_describe_changes(&words, report, &spec, reply->findings->baseline);
    if (reply->rows->count == 0) {
        add_summary(&reply->summary, reply->findings, candidate, ek_bytes_text(&words), report->verdict.summary);
        ek_gather_warnings(&reply->warnings, report->warnings);
    }
    ek_end_first_sentence(&words);
    ek_rows_add(reply->rows, reply->candidates, &spec, ek_keep_words(arena, &words), report, NULL);
    return true;
}

/* Some neighbours are bound to be impossible, so the summary speaks only of other faults, or of rows asked for. */
static void put_skipped(draft *reply, ek_value *parent) {
    const ek_tune_findings *findings = reply->findings;
    ek_arena *arena = &reply->plan->reply.arena;
    ek_error fault = {0};
    ek_plan_result(reply->plan, findings->first_skipped, arena, &fault);
    ek_trial_spec spec = ek_plan_spec(reply->plan, findings->first_skipped, arena);
    ek_value *skipped = ek_put_object(arena, parent, "skipped");
    ek_put_integer(arena, skipped, "count", (int64_t)findings->skipped);
    ek_value *example = ek_put_object(arena, ek_put_list(arena, skipped, "examples"), NULL);
    ek_put_changes(arena, example, "changes", &spec);
    ek_put_error(arena, example, "error", &fault);
    if (findings->has_telling_fault || reply->plan->request->axis_count > 0)
        ek_bytes_format(&reply->summary, " %s of the rule sets could not be measured%s %s",
                        ek_grouped(findings->skipped).text, findings->skipped == 1 ? ":" : ". For one:", fault.detail);
}

static void note_checks(ek_result *reply, const ek_tune_findings *findings, ek_candidate *const *ranked, size_t count) {
    reply->misses_checks = findings->as_given->checks != EK_MET;
    for (size_t i = 0; i < count; i++) reply->misses_checks &= ranked[i]->checks != EK_MET;
    if (!reply->misses_checks) return;
    ek_result_add_unmet(reply, NULL, "No rules that were tried meet every bound of require.");
    ek_result_add_unmet_checks(reply, NULL, findings->baseline);
}

bool ek_write_tune_reply(ek_plan *plan, const ek_tune_findings *findings, ek_candidate *const *ranked, size_t count,
                         const ek_budget *budget, ek_error *error) {
    ek_arena *arena = &plan->reply.arena;
    ek_value *rest = ek_put_object(arena, NULL, NULL);
    ek_put_row_report(arena, ek_put_object(arena, rest, "baseline"), plan->request->game, findings->baseline);
    draft reply = {plan, findings, ek_rows_new(&plan->reply, plan->request, count),
                   .candidates = ek_put_list(arena, rest, "candidates")};
    if (reply.rows == NULL) return ek_fail_memory(error);
    ek_gather_warnings(&reply.warnings, findings->baseline->warnings);
    bool fine = true;
    for (size_t i = 0; fine && i < count; i++)
        fine = put_candidate(&reply, ranked[i], error) && ek_plan_check(plan, budget, error);
    if (count == 0) add_summary(&reply.summary, findings, NULL, "", "");
    if (findings->skipped > 0) put_skipped(&reply, rest);
    note_checks(&plan->reply, findings, ranked, count);

    ek_value *document = plan->reply.document = ek_put_object(arena, NULL, NULL);
    ek_put_text(arena, document, "game", plan->request->game->name);
    ek_put_words(arena, document, "summary", &reply.summary);
    ek_put_boolean(arena, document, "target_met",
                   ek_candidate_succeeds(findings->as_given) || (count > 0 && ranked[0]->target == EK_MET));
    ek_put_integer(arena, document, "tried", (int64_t)findings->measured);
    ek_put_copy(arena, document, "varied", reply.rows->varied);
    ek_move_members(document, rest);
    ek_put_reply_warnings(arena, document, plan->request, reply.warnings.first);
    ek_warnings_free(&reply.warnings);
    return fine;
}
