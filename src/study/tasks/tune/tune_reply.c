#include "base/text.h"
#include "study/report/words.h"
#include "study/tasks/rows.h"
#include "study/tasks/tune/tune.h"

static void add_goal(ek_bytes *words, const ek_value *baseline, ek_standing checks) {
    const ek_value *target = ek_get(baseline, "target");
    const char *outcome = ek_text(ek_get(target, "outcome"), NULL);
    if (outcome == NULL) {
        ek_bytes_add_text(words, "a fair game");
    } else {
        ek_add_percent(words, ek_number(ek_get(target, "probability"), 0));
        ek_bytes_format(words, " for %s", outcome);
    }
    if (ek_get(baseline, "checks") != NULL)
        ek_bytes_add_text(words, checks == EK_MET ? " within the required bounds"
                                                  : ", though a required bound is too close to call");
}

static void add_shortfall(ek_bytes *words, const ek_tune *tune, const ek_candidate *best, const char *change) {
    ek_bytes_format(words, "None of the %s rule sets tried %s ", ek_grouped(tune->measured).text,
                    best != NULL && best->target == EK_UNDECIDED ? "is sure to give" : "gives");
    add_goal(words, tune->baseline, EK_MET);
    ek_bytes_add_byte(words, '.');
    if (best == NULL) return;
    ek_bytes_format(words, " The nearest is to %s, %s", change,
                    best->unwon ? "but then most games have no winner." : "which is off by ");
    if (best->unwon) return;
    ek_add_points(words, best->miss);
    ek_bytes_add_text(words, best->target == EK_UNDECIDED ? "; more games would settle it." : ".");
}

/* `best` is the first candidate, or NULL; `change` and `verdict` are its words. */
static void add_summary(ek_bytes *words, const ek_tune *tune, const ek_candidate *best, const char *change,
                        const char *verdict) {
    if (ek_candidate_succeeds(tune->tried)) {
        ek_bytes_add_text(words, "These rules already give ");
        add_goal(words, tune->baseline, tune->tried->checks);
        ek_bytes_format(words, ". %s", ek_text(ek_get(ek_get(tune->baseline, "verdict"), "summary"), ""));
    } else if (best != NULL && best->target == EK_MET) {
        ek_bytes_add_text(words, "To get ");
        add_goal(words, tune->baseline, best->checks);
        ek_bytes_format(words, ", %s. %s", change, verdict);
    } else if (tune->measured + tune->skipped == 0) {
        ek_bytes_add_text(words, "This game has no rule to tune. Name the values to try in vary.");
    } else {
        add_shortfall(words, tune, best, change);
    }
}

static bool put_candidate(ek_plan *plan, const ek_tune *tune, const ek_candidate *candidate, ek_value *candidates,
                          ek_value *varied, ek_bytes *summary, ek_error *error) {
    ek_arena *arena = &plan->reply_arena;
    ek_value *report = ek_plan_answer(plan, candidate->index, arena, error);
    if (report == NULL) return false;
    ek_trial_spec spec = ek_tune_spec(plan, candidate->id, arena);
    const char *verdict = ek_text(ek_get(ek_get(report, "verdict"), "summary"), "");
    ek_bytes words = {0};
    ek_describe_changes(&words, report, &spec, tune->baseline);
    if (summary->size == 0) add_summary(summary, tune, candidate, ek_bytes_text(&words), verdict);
    ek_end_first_sentence(&words);
    ek_note_varied(arena, varied, spec.changes, spec.change_count);
    ek_put_row(arena, candidates, &spec, ek_bytes_text(&words), report);
    bool failed = words.failed;
    ek_bytes_free(&words);
    return !failed || ek_fail_memory(error);
}

/* Some neighbours are bound to be impossible, so the summary speaks only of other faults, or of rows asked for. */
static void put_skipped(ek_plan *plan, const ek_tune *tune, ek_value *reply, ek_bytes *summary) {
    ek_arena *arena = &plan->reply_arena;
    ek_error fault = {0};
    ek_plan_answer(plan, tune->first_skipped, arena, &fault);
    ek_trial_spec spec = ek_tune_spec(plan, ek_plan_id(plan, tune->first_skipped), arena);
    ek_value *skipped = ek_put_object(arena, reply, "skipped");
    ek_put_integer(arena, skipped, "count", (int64_t)tune->skipped);
    ek_put_error(arena, ek_put_row(arena, ek_put_list(arena, skipped, "examples"), &spec, NULL, NULL), "error", &fault);
    if (tune->has_telling_fault || plan->request->axis_count > 0)
        ek_bytes_format(summary, " %s of the rule sets could not be measured%s %s", ek_grouped(tune->skipped).text,
                        tune->skipped == 1 ? ":" : ". For one:", fault.detail);
}

bool ek_tune_reply(ek_plan *plan, const ek_tune *tune, ek_candidate *const *ranked, size_t count,
                   const ek_budget *budget, ek_error *error) {
    ek_arena *arena = &plan->reply_arena;
    ek_value *reply = ek_put_object(arena, NULL, NULL), *rest = ek_put_object(arena, NULL, NULL);
    ek_put_boolean(arena, rest, "target_met",
                   ek_candidate_succeeds(tune->tried) || (count > 0 && ranked[0]->target == EK_MET));
    ek_put_integer(arena, rest, "tried", (int64_t)tune->measured);
    ek_value *varied = ek_put_list(arena, rest, "varied");
    ek_note_all_varied(arena, varied, plan->request);
    ek_put_copy(arena, rest, "baseline", tune->baseline);
    ek_value *candidates = ek_put_list(arena, rest, "candidates");
    ek_bytes summary = {0};
    ek_account account = ek_account_open(budget, SIZE_MAX, "The reply");
    bool fine = true;
    plan->checks_met = tune->tried->checks == EK_MET;
    for (size_t i = 0; fine && i < count; i++) {
        fine = put_candidate(plan, tune, ranked[i], candidates, varied, &summary, error) &&
               ek_budget_check(budget, error) && ek_account_charge(&account, arena->size - account.held, error);
        plan->checks_met = plan->checks_met || ranked[i]->checks == EK_MET;
    }
    ek_account_close(&account);
    if (count == 0) add_summary(&summary, tune, NULL, "", "");
    if (tune->skipped > 0) put_skipped(plan, tune, rest, &summary);
    ek_put_text(arena, reply, "game", plan->request->game->name);
    ek_put_words(arena, reply, "summary", &summary);
    ek_move_members(reply, rest);
    plan->reply = reply;
    return fine && (!arena->failed || ek_fail_memory(error));
}
