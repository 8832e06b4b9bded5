#include "study/report/judgement/target.h"

#include <math.h>

#include "base/text/text.h"
#include "study/report/judgement/unfinished.h"

static int find_outcome(const ek_setup *setup, const char *typed, ek_error *error) {
    const char *names[EK_MAX_OUTCOMES + 1];
    for (size_t i = 0; i <= setup->outcome_count; i++) names[i] = ek_outcome_name(setup, i);
    int found = ek_name_find(typed, names, setup->outcome_count + 1);
    if (found >= 0) return found;
    ek_fail(error, EK_BAD_REQUEST, "target.outcome", "This game has no outcome \"%.80s\".", typed);
    ek_suggest_name(error, typed, names, setup->outcome_count + 1);
    return -1;
}

static size_t target_outcome(const ek_evidence *evidence) {
    ek_error unused;
    int found = find_outcome(evidence->setup, evidence->request->target.outcome, &unused);
    return found < 0 ? 0 : (size_t)found;
}

bool ek_target_vet(const ek_request *request, const ek_setup *setup, ek_error *error) {
    ek_target target = request->target;
    if (target.kind == EK_TARGET_FAIR && setup->side_count < 2)
        return ek_fail(error, EK_BAD_REQUEST, "target",
                       "A game with one side cannot be fair or unfair. Aim at a win rate instead, such as "
                       "{\"outcome\": \"%s\", \"probability\": 0.6}.",
                       setup->outcomes[0]);
    return target.kind != EK_TARGET_OUTCOME || find_outcome(setup, target.outcome, error) >= 0;
}

static ek_estimate miss_of(const ek_evidence *evidence, bool counts_unfinished) {
    ek_target target = evidence->request->target;
    if (target.kind == EK_TARGET_FAIR) {
        /* Against a forced win the edge is 1, whatever the play that was measured. */
        if (evidence->forced_win != NULL && evidence->spec->heeds_forced_wins) return ek_exactly(1);
        return counts_unfinished ? ek_edge_range(evidence) : ek_edge_estimate(evidence);
    }
    ek_estimate share =
        (counts_unfinished ? ek_outcome_range : ek_outcome_estimate)(evidence, target_outcome(evidence));
    double below = target.probability - share.low, above = share.high - target.probability;
    return (ek_estimate){fabs(share.value - target.probability), fmax(0, -fmin(below, above)), fmax(below, above)};
}

ek_estimate ek_miss_estimate(const ek_evidence *evidence) { return miss_of(evidence, false); }

ek_estimate ek_miss_range(const ek_evidence *evidence) { return miss_of(evidence, true); }

ek_target_result ek_judge_target(const ek_evidence *evidence) {
    ek_target target = evidence->request->target;
    if (target.kind == EK_NO_TARGET) return (ek_target_result){0};
    ek_estimate miss = ek_miss_range(evidence);
    ek_standing standing = ek_judge(evidence, miss, 0, ek_tolerance(evidence->request, evidence->setup->side_count));
    /* A game that is seldom won has little edge, yet nobody would call it fair. */
    if (target.kind == EK_TARGET_FAIR && ek_is_mostly_unwon(evidence)) standing = EK_MISSED;
    const char *outcome =
        target.kind == EK_TARGET_OUTCOME ? ek_outcome_name(evidence->setup, target_outcome(evidence)) : NULL;
    return (ek_target_result){true, outcome, target.probability, miss.value, standing};
}

bool ek_target_is_out_of_reach(const ek_request *request, const ek_setup *setup, const ek_tally *tally) {
    /* Fewer games would rank the near misses poorly. The level allows for looking many times. */
    static const uint64_t fewest_games = 4000;
    ek_request strict = *request;
    strict.confidence = 0.999;
    ek_figures figures;
    ek_outcomes_from_tally(tally, &figures);
    ek_evidence evidence = {.request = &strict, .setup = setup, .figures = &figures};
    return figures.games >= fewest_games && ek_miss_estimate(&evidence).low > ek_tolerance(&strict, setup->side_count);
}
