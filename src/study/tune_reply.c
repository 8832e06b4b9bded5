#include "evenkeel/text.h"
#include "study/rows.h"
#include "study/tune.h"
#include "study/words.h"

static void add_goal(ek_bytes *words, const ek_value *baseline) {
    const ek_value *target = ek_get(baseline, "target");
    const char *outcome = ek_text(ek_get(target, "outcome"), NULL);
    if (outcome == NULL) {
        ek_bytes_add_text(words, "a fair game");
    } else {
        ek_add_percent(words, ek_number(ek_get(target, "probability"), 0));
        ek_bytes_format(words, " for %s", outcome);
    }
    if (ek_get(baseline, "checks") != NULL) ek_bytes_add_text(words, " within the required bounds");
}

static void add_shortfall(ek_bytes *words, const ek_tune *tune, const ek_candidate *best, const char *change) {
    ek_bytes_format(words, "None of the %s rule sets tried %s ", ek_grouped(tune->distinct).text,
                    best != NULL && best->target == EK_UNDECIDED ? "is sure to give" : "gives");
    add_goal(words, tune->baseline);
    ek_bytes_add_byte(words, '.');
    if (best == NULL) return;
    ek_bytes_format(words, " The nearest is to %s, which is off by ", change);
    ek_add_points(words, best->miss);
    ek_bytes_add_text(words, best->target == EK_UNDECIDED ? "; more games would settle it." : ".");
}

/* `best` is the first candidate, or NULL; `change` and `verdict` are its words. */
static void add_summary(ek_bytes *words, const ek_tune *tune, const ek_candidate *best, const char *change,
                        const char *verdict) {
    if (ek_candidate_succeeds(tune->tried)) {
        ek_bytes_add_text(words, "These rules already give ");
        add_goal(words, tune->baseline);
        ek_bytes_format(words, ". %s", ek_text(ek_get(ek_get(tune->baseline, "verdict"), "summary"), ""));
    } else if (best != NULL && best->target == EK_MET) {
        ek_bytes_add_text(words, "To get ");
        add_goal(words, tune->baseline);
        ek_bytes_format(words, ", %s. %s", change, verdict);
    } else if (tune->distinct == 0) {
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

bool ek_tune_reply(ek_plan *plan, const ek_tune *tune, ek_candidate *const *ranked, size_t count, ek_error *error) {
    ek_arena *arena = &plan->reply_arena;
    ek_value *reply = ek_put_object(arena, NULL, NULL), *rest = ek_put_object(arena, NULL, NULL);
    ek_put_boolean(arena, rest, "target_met",
                   ek_candidate_succeeds(tune->tried) || (count > 0 && ranked[0]->target == EK_MET));
    ek_put_integer(arena, rest, "tried", (int64_t)tune->distinct);
    ek_value *varied = ek_put_list(arena, rest, "varied");
    ek_note_all_varied(arena, varied, plan->request);
    ek_put_copy(arena, rest, "baseline", tune->baseline);
    ek_value *candidates = ek_put_list(arena, rest, "candidates");
    ek_bytes summary = {0};
    bool fine = true;
    plan->checks_met = tune->tried->checks == EK_MET;
    for (size_t i = 0; fine && i < count; i++) {
        fine = put_candidate(plan, tune, ranked[i], candidates, varied, &summary, error);
        plan->checks_met = plan->checks_met || ranked[i]->checks == EK_MET;
    }
    if (count == 0) add_summary(&summary, tune, NULL, "", "");
    ek_put_text(arena, reply, "game", plan->request->game->name);
    ek_put_words(arena, reply, "summary", &summary);
    ek_move_members(reply, rest);
    plan->reply = reply;
    return fine && (!arena->failed || ek_fail_memory(error));
}
