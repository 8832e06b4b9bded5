#include "study/tasks/tune/summary.h"

#include "base/text/text.h"
#include "study/words.h"

static void add_goal(ek_bytes *words, const ek_case_results *baseline, ek_standing checks) {
    const ek_target_result *target = &baseline->report->target;
    if (target->outcome == NULL) {
        ek_bytes_add_text(words, "a fair game");
    } else {
        ek_add_percent(words, target->probability);
        ek_bytes_format(words, " for %s", target->outcome);
    }
    if (baseline->count > 1)
        ek_bytes_format(words, baseline->count == 2 ? " in both cases" : " in all %s cases",
                        ek_grouped(baseline->count).text);
    if (baseline->report->check_count > 0)
        ek_bytes_add_text(words, checks == EK_MET ? " within the required bounds"
                                                  : ", though a required bound is too close to call");
}

static void add_worst_case(ek_bytes *words, const ek_request *request, const ek_case_results *results) {
    if (results->count == 1) return;
    ek_bytes_add_text(words, " The worst case is where ");
    ek_describe_case(request, results->worst, words);
    ek_bytes_add_byte(words, '.');
}

static void add_shortfall(ek_bytes *words, const ek_candidates *all, const ek_candidate *best, const char *change) {
    bool is_open = best != NULL && best->target == EK_UNDECIDED && best->checks != EK_MISSED;
    if (all->measured > 1)
        ek_bytes_format(words, "None of the %s rule sets tried ", ek_grouped(all->measured).text);
    else
        ek_bytes_add_text(words, "Nothing that was tried ");
    ek_bytes_add_text(words, is_open ? "is sure to give " : "gives ");
    add_goal(words, &all->baseline, EK_MET);
    ek_bytes_add_byte(words, '.');
    if (best == NULL) return;
    const char *flaw = best->checks == EK_MISSED   ? "but then a required bound is missed."
                       : best->unwon               ? "but then most games have no winner."
                       : best->hangs_on_unfinished ? "but then too many games are unfinished to tell."
                                                   : NULL;
    ek_bytes_format(words, " The nearest is to %s, %s", change, flaw != NULL ? flaw : "which is off by ");
    if (flaw != NULL) return;
    ek_add_points(words, best->miss);
    ek_bytes_add_text(words, is_open ? "; more games would settle it." : ".");
}

void ek_add_tune_summary(ek_bytes *words, const ek_request *request, const ek_candidates *all, const ek_candidate *best,
                         const ek_case_results *results, const char *change) {
    if (ek_candidate_succeeds(all->items)) {
        ek_bytes_add_text(words, "These rules already give ");
        add_goal(words, &all->baseline, all->items->checks);
        ek_bytes_add_byte(words, '.');
        add_worst_case(words, request, &all->baseline);
        ek_bytes_format(words, " %s", all->baseline.report->verdict.summary);
    } else if (best != NULL && ek_candidate_succeeds(best)) {
        ek_bytes_add_text(words, "To get ");
        add_goal(words, &all->baseline, best->checks);
        ek_bytes_format(words, ", %s.", change);
        add_worst_case(words, request, results);
        ek_bytes_format(words, " %s", results->report->verdict.summary);
    } else if (all->measured + all->skipped == 0) {
        ek_bytes_add_text(
            words,
            "This game has no rule to tune. Name the values to try in vary, or the values of a table in adjust.");
    } else {
        add_shortfall(words, all, best, change);
        if (best != NULL) add_worst_case(words, request, results);
        if (request->adjust_is_default && request->adjust_count == EK_MOST_ADJUSTED)
            ek_bytes_format(words, " Only the first %d values were searched; name others in adjust.", EK_MOST_ADJUSTED);
    }
}
